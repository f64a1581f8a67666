"""The short phrases that caption a picture or a pane of the terminal player."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from mazeway.playback.words import cell_name, details, short
from mazeway.results import Route, Trace
from mazeway.views.basemap import EXIT_BITS

if TYPE_CHECKING:  # The text box needs these phrases, and must load quickly.
    from mazeway.playback.timeline import Events, Timeline


def number(value: float) -> str:
    """As short as it can be while neighbouring values still differ."""
    if abs(value) >= 1e9 or 0 < abs(value) < 1:
        return f"{value:.2g}"
    return f"{value + 0:.1f}".removesuffix(".0")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def printable(text: str) -> str:
    """A user's text with no control characters, which a terminal would obey and XML forbids."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def search_title(trace: Trace) -> str:
    """The algorithm and the options that it was given."""
    return printable(", ".join([trace.title, *details(trace)]))


def race_titles(traces: Sequence[Trace]) -> list[str]:
    """A title for each search, with whatever tells it from the others."""
    facts = [_circumstances(trace) for trace in traces]
    differing = [len(set(column)) > 1 for column in zip(*facts, strict=True)]
    titles = [
        ", ".join([search_title(trace), *filter(None, np.compress(differing, phrases))])
        for trace, phrases in zip(traces, facts, strict=True)
    ]
    return [
        f"{title} ({titles[:index].count(title) + 1})" if titles.count(title) > 1 else title
        for index, title in enumerate(titles)
    ]


def _circumstances(trace: Trace) -> list[str]:
    grid, route = trace.grid, trace.route
    moves = grid.moves if isinstance(grid.moves, int | str) else len(grid.movement.offsets)
    return [
        f"{moves} moves",
        f"corners {grid.corners}",
        f"diagonals cost {number(grid.diagonal_cost)}",
        "with costs" * (grid.costs is not None),
        "edges joined" * grid.wrap,
        f"from {cell_name(route.start)}",
        f"to {cell_name(route.goals[0])}" if len(route.goals) == 1 else "to several goals",
    ]


def outcome(route: Route) -> str:
    if route.steps is None:
        return "no route"
    length = counted(route.steps, "step")
    if route.cost != route.steps:
        length += f", cost {route.cost:.6g}"
    return f"route of {length}" if route.found else f"no route; nearest in {length}"


def obstruction(route: Route) -> str:
    """A route's grid can change after the search. Says where a wall now blocks it, if one does."""
    grid, path = route.grid, route.path
    blocked = grid.walls[tuple(path.T)]
    if (exits := grid.exits) is not None:
        offsets = np.diff(path, axis=0)
        bits = sum((offsets == offset).all(1) * bit for offset, bit in EXIT_BITS.items())
        portals = {(way_in, way_out) for way_in, way_out, _ in grid.portals}
        for move in np.flatnonzero(bits & ~exits[tuple(path[:-1].T)]):
            blocked[move + 1] |= tuple(map(tuple, path[move : move + 2].tolist())) not in portals
    if not blocked.any():
        return ""
    return f"a new wall blocks the route at {cell_name(path[blocked.argmax()].tolist())}"


def tally(timeline: "Timeline", position: int) -> str:
    """The work done by this position, and at the end, the result."""
    trace, finished = timeline.trace, position >= timeline.end
    visits, rounds, finds = (
        int(events.searchsorted(np.int32(position)))
        for events in (timeline.visits, timeline.rounds, timeline.finds)
    )
    revisits = len(timeline.visits) > len(trace.visited)
    work = counted(visits, "visit") if revisits else f"{visits:,} visited"
    if len(timeline.rounds):
        work += f" in {counted(rounds, 'round')}"
    if timeline.script.every_path:
        paths = counted(finds, "path")
        return f"{work}, {paths}" + (", cut short" if finished and trace.truncated else "")
    return f"{work}, {outcome(trace.route)}" if finished else work


def frontier_label(timeline: "Timeline", side: int, size: int) -> str:
    name, first = timeline.script.frontiers[side]
    return f"{name} ({size:,}), {f'{first} first' if first else 'in no known order'}"


def entry_names(timeline: "Timeline", entries: "Events") -> list[str]:
    """Entries of the frontier: each one's cell, and on a heap its priority."""
    names = timeline.names(entries)
    if timeline.script.frontiers[0].first != "lowest":
        return names
    priorities = timeline.priorities[entries].tolist()
    return [f"{name}={short(priority)}" for name, priority in zip(names, priorities, strict=True)]
