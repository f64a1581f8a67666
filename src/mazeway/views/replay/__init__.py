"""The browser's player, and the one-file page that replays a search with it."""

from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.replay.page import render_page
from mazeway.views.replay.scene import Scene


def replay_page(
    x: Grid | Route | Trace | list[Trace],
    *,
    numbers: bool = False,
    heat: bool = False,
    speed: float | None = None,
) -> str:
    """One HTML page that needs no network. Several traces race on one timeline.

    `numbers` and `heat` show the order of visits; `speed` is in cells visited a second.
    """
    scene = Scene()
    for item in x if isinstance(x, list) else [x]:
        scene.add(item)
    numbered = "costs" if isinstance(x, Route) else "numbers"  # Along a route, depth is the step.
    return scene_page(scene, numbered if numbers else "marks", heat, speed)


def scene_page(
    scene: Scene, labels: str = "marks", heat: bool = False, speed: float | None = None
) -> str:
    display = {"labels": labels, "heat": bool(heat), "speed": speed and float(speed)}
    return render_page(scene.title, {"mazes": scene.mazes, "searches": scene.searches, **display})
