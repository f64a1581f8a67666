"""Runs the searches that the page asks for, within limits of work."""

import math
import time
from decimal import Decimal
from itertools import pairwise, permutations
from typing import Any

import mazeway
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.playground.mazes import read_grid
from mazeway.playground.message import Message, Number
from mazeway.results import Trace
from mazeway.search.algorithms import ALGORITHMS, ORDERED
from mazeway.search.counting import OutOfReachError
from mazeway.search.routes import TraceTooLongError
from mazeway.views.replay import scene_page
from mazeway.views.replay.scene import MAX_SEARCHES, Scene, describe_grid, describe_trace

MAX_EVENTS = 8_000_000
"""For all the searches of a race together."""
ALL_PATHS_EVENTS = 100_000
COUNT_SECONDS = 3
COUNT_BYTES = 256 << 20

CHOICES = {
    "algorithms": {
        **{name: [*ALGORITHMS[name].options, "smooth"] for name in ALGORITHMS},
        "all-paths": ORDERED,
    },
    "orders": ["".join(letters) for letters in permutations("UDLR")],
    "maxSearches": MAX_SEARCHES,
}
"""What the page offers. `algorithms` has the options that each takes."""

DETAILS = {
    "max_depth": "depth limit {}",
    "max_cost": "cost limit {:g}",
    "turn_cost": "turn cost {:g}",
    "nearest": "or nearest",
}


def search(message: Message) -> dict[str, Any]:
    """A search that is refused gets its own error, and the rest of the race still runs."""
    drawn = read_grid(message)
    grid = _inflated(drawn, message)
    results = []
    wishes = _wishes(message)
    for wish in wishes:
        try:
            trace, details = _run(grid, wish, len(wishes))
            results.append({**describe_trace(trace), **details})
        except MazeError as error:
            results.append({"algorithm": wish.get("algorithm", str), "error": str(error)})
    inflated = None if grid is drawn else describe_grid(grid, rounded=True)
    return {"searches": results, "inflated": inflated}


def replay(message: Message) -> dict[str, Any]:
    grid = _inflated(read_grid(message), message)
    scene = Scene(message.get("name", str))
    wishes = _wishes(message)
    for wish in wishes:
        trace, details = _run(grid, wish, len(wishes))
        if trace.truncated and "totalNote" not in details:
            details |= _total(grid)
        scene.add(trace, **details)
    return {"text": scene_page(scene, **message.given(labels=str, heat=bool))}


def count(message: Message) -> dict[str, Any]:
    return _total(_inflated(read_grid(message), message))


def _wishes(message: Message) -> list[Message]:
    wishes = message.get("searches", list)
    if not 1 <= len(wishes) <= MAX_SEARCHES:
        raise MazeError(f"a race has from 1 to {MAX_SEARCHES} searches, not {len(wishes)}")
    return [Message.of(wish) for wish in wishes]


def _inflated(grid: Grid, message: Message) -> Grid:
    agent = message.given(radius=Number, soft_cost=Number)
    return grid.inflate(**{"radius": 0, **agent}) if any(agent.values()) else grid


def _run(grid: Grid, wish: Message, racers: int) -> tuple[Trace, dict[str, Any]]:
    """The trace, and what the player shows with it."""
    algorithm = wish.get("algorithm", str)
    options = wish.given(
        order=str, max_depth=Number, max_cost=Number, nearest=bool, turn_cost=Number
    )
    limit = ALL_PATHS_EVENTS if algorithm == "all-paths" else MAX_EVENTS // racers
    try:
        trace = mazeway.trace(grid, algorithm=algorithm, limit=limit, **options)
    except TraceTooLongError:
        raise MazeError(
            f"this search takes more than the limit of {limit:,} events, too many to keep; "
            "move the goal nearer, or race fewer searches"
        ) from None
    shown = [name for name in DETAILS if options.get(name, False) is not False]
    details: dict[str, Any] = {"details": [DETAILS[name].format(options[name]) for name in shown]}
    if trace.truncated and "max_depth" in options:
        details["totalNote"] = "No total: too many paths to list, and a count takes no depth limit"
    if wish.get("smooth", bool | None):
        waypoints = details["waypoints"] = mazeway.smooth(grid, trace.route).tolist()
        length = sum(math.dist(*leg) for leg in pairwise(waypoints))
        details["details"] += [f"smoothed to length {length:.2f}"] if waypoints else []
    return trace, details


def _total(grid: Grid) -> dict[str, str]:
    """The exact number of paths, in digits, or the reason why there is none."""
    deadline = time.monotonic() + COUNT_SECONDS

    def watch_the_clock(_: float) -> None:
        if time.monotonic() > deadline:
            raise TimeoutError

    try:
        total = mazeway.count_paths(grid, max_memory=COUNT_BYTES, progress=watch_the_clock)
    except (TimeoutError, OutOfReachError):
        limits = f"{COUNT_SECONDS} seconds and {COUNT_BYTES >> 20} MB"
        return {"totalNote": f"No total within {limits}: try `mazeway count`"}
    except MazeError as error:
        return {"totalNote": f"No total: {error}"}
    return {"total": f"{Decimal(total):,}"}  # An int refuses to print past 4,300 digits.
