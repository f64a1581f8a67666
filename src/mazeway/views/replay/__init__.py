"""The browser's player, and the one-file page that replays a search with it."""

from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.replay.contents import Replay


def replay_page(
    shown: Grid | Route | Trace | list[Trace],
    *,
    numbers: bool = False,
    heat: bool = False,
    scores: bool = False,
    speed: float | None = None,
    title: str | None = None,
) -> str:
    """One HTML page that needs no network. Several traces race on one timeline.

    `numbers` and `heat` show the order of visits, and `scores` shows g, h and f.
    `speed` is in cells visited a second.
    """
    replay = Replay(title or "")
    for item in shown if isinstance(shown, list) else [shown]:
        replay.add(item)
    # A route is played as a walk, in which a cell's cost is the number of moves so far.
    numbered = "costs" if isinstance(shown, Route) else "numbers"
    labels = "scores" if scores else numbered if numbers else "marks"
    return replay.page(labels, bool(heat), speed and float(speed) * replay.steps_a_visit)
