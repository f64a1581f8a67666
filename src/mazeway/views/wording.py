"""The short phrases that caption a picture or a pane of the terminal player."""

from typing import TYPE_CHECKING

import numpy as np

from mazeway.results import Route, Trace
from mazeway.views.narration import SCRIPTS
from mazeway.views.scene import Mark

if TYPE_CHECKING:  # The text box needs these phrases, and must load quickly.
    from mazeway.views.timeline import Timeline

MARK_NAMES = {
    Mark.VISITED: "visited",
    Mark.GOAL_SIDE: "visited from the goal",
    Mark.FRONTIER: "frontier",
    Mark.ABANDONED: "backtracked",
    Mark.SCANNED: "scanned",
}


def number(value: float) -> str:
    """As short as it can be while neighbouring values still differ."""
    if value >= 1e9 or 0 < abs(value) < 1:
        return f"{value:.2g}"
    return f"{value:.1f}".removesuffix(".0")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def heading(trace: Trace, title: str = "") -> str:
    """The algorithm, and its order if that is letters: a list of offsets is too long."""
    title = title or SCRIPTS[trace.algorithm].title
    return f"{title}, order {trace.order}" if trace.order and "(" not in trace.order else title


def outcome(route: Route) -> str:
    if route.steps is None:
        return "no route"
    length = counted(route.steps, "step")
    if route.cost != route.steps:
        length += f", cost {route.cost:.6g}"
    return f"route of {length}" if route.found else f"no route; nearest in {length}"


def tally(timeline: "Timeline", step: int) -> str:
    """The work done by this step, and at the end, the result."""
    trace, finished = timeline.trace, step >= timeline.end
    visits = timeline.visits_by(step)
    revisits = len(timeline.visits) > len(trace.visited)
    work = counted(visits, "visit") if revisits else f"{visits:,} visited"
    if timeline.is_all_paths:
        paths = counted(int(np.searchsorted(timeline.finds, step)), "path")
        return f"{work}, {paths}" + (", cut short" if finished and trace.truncated else "")
    return f"{work}, {outcome(trace.route)}" if finished else work
