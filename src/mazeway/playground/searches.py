"""Runs the searches that the page asks for, within limits of work."""

import math
import time
from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import pairwise, permutations
from typing import Any

import mazeway
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.playground import refusals
from mazeway.playground.mazes import read_grid
from mazeway.playground.message import Message, Number
from mazeway.results import Trace
from mazeway.search.algorithms import ALGORITHMS, HEURISTICS, Algorithm, algorithm_named
from mazeway.search.counting import OutOfReachError
from mazeway.search.routes import TraceTooLongError
from mazeway.views.replay.contents import MAX_SEARCHES
from mazeway.views.replay.flat_map import FlatMap
from mazeway.views.replay.searches import describe_inflated, describe_trace

MAX_EVENTS = 8_000_000
"""For all the searches of a race together."""
ENDLESS_EVENTS = 100_000
"""For a search that does not end with one route, and so may go on almost for ever."""
COUNT_SECONDS = 3
COUNT_BYTES = 256 << 20

OPTIONS: dict[str, Any] = {"order": str, "heuristic": str, "nearest": bool} | dict.fromkeys(
    ["max_depth", "max_cost", "turn_cost", "weight"], Number
)

Function = Callable[..., Any]
Offered = dict[str, Algorithm]
"""What a request may ask for, by the name that the page knows it by."""


def offered(functions: Sequence[Function]) -> Offered:
    """The user's own functions, and then ours."""
    own = {
        f"own-{number}-{algorithm.name}": algorithm
        for number, algorithm in enumerate(map(algorithm_named, functions), 1)
    }
    return own | ALGORITHMS


def choices(offered: Offered) -> dict[str, Any]:
    """What the page's list of searches offers, and opens with."""
    own = [name for name, algorithm in offered.items() if algorithm.function]
    return {
        "algorithms": {
            name: {
                "title": algorithm.title,
                "options": [*algorithm.options, *["smooth"] * algorithm.solves],
            }
            for name, algorithm in offered.items()
        },
        "usualSearches": [{"algorithm": name} for name in own or ["bfs"]],
        "orders": ["".join(letters) for letters in permutations("UDLR")],
        "heuristics": HEURISTICS,
        "maxSearches": MAX_SEARCHES,
    }


class Race:
    """The searches that one request asks for, and the maze that they run on."""

    def __init__(self, offered: Offered, message: Message) -> None:
        self.offered = offered
        self.wishes = [Message.of(wish) for wish in message.get("searches", list)]
        if not 1 <= len(self.wishes) <= MAX_SEARCHES:
            raise MazeError(f"a race has from 1 to {MAX_SEARCHES} searches, not {len(self.wishes)}")
        self.drawn = read_grid(message)
        self.grid = _inflated(self.drawn, message)
        self.terrain = None if self.grid is self.drawn else describe_inflated(self.grid, self.drawn)

    def algorithm(self, wish: Message) -> Algorithm:
        name = wish.get("algorithm", str)
        if name not in self.offered:
            raise MazeError(f"this playground has no search called {name!r:.60}; reload the page")
        return self.offered[name]

    def run(self, wish: Message) -> tuple[Trace, dict[str, Any]]:
        """The trace, and the notes that the player shows with it."""
        algorithm, options = self.algorithm(wish), wish.given(**OPTIONS)
        if problem := wish.get("problem", str | None):
            raise MazeError(problem)
        refusals.check_endpoints(self.grid, self.drawn, algorithm, options)
        limit = MAX_EVENTS // len(self.wishes) if algorithm.solves else ENDLESS_EVENTS
        trace = self._trace(algorithm, options, limit)
        notes = self._smoothed(trace) if wish.get("smooth", bool | None) else {}
        if trace.truncated and "max_depth" in options:
            notes["totalNote"] = (
                "No total: too many paths to list, and a count takes no depth limit"
            )
        return trace, notes

    def _trace(self, algorithm: Algorithm, options: dict[str, Any], limit: int) -> Trace:
        try:
            # A user's function has a limit that follows the maze, and ends an endless one sooner.
            if algorithm.function:
                trace = mazeway.trace(self.grid, algorithm=algorithm.function, **options)
            else:
                trace = mazeway.trace(self.grid, algorithm=algorithm.name, limit=limit, **options)
            if trace.truncated or len(trace.events) <= limit:
                return trace
        except TraceTooLongError:
            pass
        except MazeError as error:
            raise refusals.of_search(error, self.grid, algorithm) from None
        raise MazeError(
            f"this search takes more than the limit of {limit:,} steps, too many to keep; "
            "move the goal nearer, or race fewer searches"
        )

    def _smoothed(self, trace: Trace) -> dict[str, Any]:
        try:
            waypoints = mazeway.smooth(self.grid, trace.route)
        except MazeError as error:
            raise refusals.of_smoothing(error) from None
        length = sum(math.dist(*leg) for leg in pairwise(waypoints.tolist()))
        return {
            "waypoints": FlatMap(self.grid).numbers(waypoints).tolist(),
            "smoothed": f"smoothed to length {length:.2f}" if len(waypoints) else "",
        }


def search(offered: Offered, message: Message) -> dict[str, Any]:
    """A search that is refused gets its own error, and the rest of the race still runs."""
    race = Race(offered, message)
    results = []
    for wish in race.wishes:
        algorithm = race.algorithm(wish)
        try:
            trace, notes = race.run(wish)
        except MazeError as error:
            remedy = error.remedy if isinstance(error, refusals.RefusalError) else None
            said = str(error)
            if not algorithm.function:  # whose message begins with its name, as the user spelt it
                said = said[:1].upper() + said[1:]
            results.append({"title": algorithm.title, "error": said, "remedy": remedy})
            continue
        if not len(trace.route.path) and algorithm.solves and not algorithm.function:
            notes["remedy"] = refusals.settling_for_nearest(algorithm)
        results.append(describe_trace(trace, race.drawn) | notes)
    return {"searches": results, "terrain": race.terrain}


def count(message: Message) -> dict[str, Any]:
    return total(_inflated(read_grid(message), message))


def _inflated(grid: Grid, message: Message) -> Grid:
    if not any(message.agent.values()):
        return grid
    in_cells = Grid.from_description(grid.description() | {"frame": None})  # not in metres
    refusals.check_agent(grid)
    return in_cells.inflate(**{"radius": 0, **message.agent})


def total(grid: Grid) -> dict[str, str]:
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
