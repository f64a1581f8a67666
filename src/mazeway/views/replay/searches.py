"""One search as the player takes it, in JSON. `player/search.js` reads it back."""

from typing import Any

import numpy as np

from mazeway.events import EVENT_DTYPE, Event
from mazeway.grid import Grid
from mazeway.playback.timeline import Timeline
from mazeway.playback.words import details
from mazeway.results import Route, Trace
from mazeway.views.captions import counted
from mazeway.views.replay.flat_map import FlatMap
from mazeway.views.replay.packing import pack
from mazeway.views.replay.recording import describe_events


def describe_trace(trace: Trace, maze: Grid) -> dict[str, Any]:
    """`maze` is the grid that the page draws under the search."""
    timeline, flat, route = Timeline(trace), FlatMap(maze), trace.route
    script = timeline.script
    cell_costs = maze.costs if script.measure == "cost" and not flat.has_levels else None
    described = {
        "title": trace.title,
        "details": details(trace),
        "script": {**script._asdict(), "code": None, "lines": script.lines},
        "counters": timeline.counters,
        "marks": sorted(timeline.marks),
        "headings": timeline.headings,
        "truncated": trace.truncated,
        "ending": _ending(timeline),
        "events": describe_events(timeline, flat, cell_costs),
        "route": {
            "found": route.found,
            "moves": route.steps,
            "cost": route.cost if len(route.path) else None,
            "path": pack({"moves": np.diff(flat.numbers(route.path), prepend=0)}),
            "stops": [] if route.stops is None else flat.numbers(route.stops).tolist(),
        },
    }
    if route.avoided is not None:
        avoided = np.zeros(flat.unfolding.shape, bool)
        avoided.flat[flat.numbers(route.avoided)] = True
        described["terrain"] = {**pack({"walls": avoided}), "blockedAs": "avoided"}
    return described


def describe_inflated(inflated: Grid, drawn: Grid) -> dict[str, Any]:
    """The ground that an agent with a size meets. Its costs have only the digits that are shown."""
    layers: dict[str, Any] = {"walls": inflated.walls}
    if (costs := inflated.costs) is not None:
        layers["costs"] = np.where(costs < 0.1, costs, costs.round(2))
    has_grown = bool((inflated.walls != drawn.walls).any())
    return {**pack(layers, tabled=["costs"]), "blockedAs": "too near a wall" * has_grown}


def walk(route: Route) -> Trace:
    """A route as a search that visits its cells in turn."""
    events = np.zeros(len(route.path), EVENT_DTYPE)
    events["kind"] = Event.VISIT
    events["cost"] = np.arange(len(events))
    for axis, places in zip(("col", "row", "level"), route.path.T[::-1], strict=False):
        events[axis], events[f"parent_{axis}"] = places, np.append(-1, places)[:-1]
    return Trace(route, events, "route", frontier="calls", title="Route")


def _ending(timeline: Timeline) -> str:
    """What follows the last step's sentence."""
    trace = timeline.trace
    if trace.truncated:
        return "The recording stops here"
    if timeline.script.every_path or trace.algorithm == "route":
        return ""
    visits = counted(len(timeline.visits), "visit")
    return f"That took {visits}" if trace.route.found else f"No route, after {visits}"
