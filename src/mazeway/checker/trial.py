"""Try a search on maze after maze, and shrink the first on which it fails."""

import io
from contextlib import redirect_stdout
from functools import partial
from typing import Any

import numpy as np

from mazeway.checker.mazes import Maze, simpler_mazes, trial_mazes
from mazeway.checker.promises import FEW_VISITS, PROMISES, broken_promise
from mazeway.checker.report import Report
from mazeway.errors import MazeError
from mazeway.generators import as_seed
from mazeway.search.own import Function, name_of, takes_cost
from mazeway.search.own.failures import Failure, OwnSearchError
from mazeway.search.own.watchdog import PATIENCE_SECONDS
from mazeway.wording import option

SHRINKING_PATIENCE_SECONDS = 0.05


class Discard(io.TextIOBase):
    """Takes what the search prints, which over hundreds of mazes would bury the report."""

    def write(self, text: str) -> int:
        return len(text)


def try_out(function: Function, promise: Any, seed: Any) -> Report:
    if not isinstance(promise, str) or promise not in PROMISES:
        raise MazeError(
            f"{option('promise')} must be one of {', '.join(PROMISES)}, not {promise!r:.60}"
        )
    takes_cost(function)  # refuses what is not a search function
    mazes = list(trial_mazes(promise == "cheapest", as_seed(seed)))
    with redirect_stdout(Discard()):
        for tried, maze in enumerate(mazes, 1):
            # Bellman-Ford and iterative deepening may visit a cell once for each cell there is.
            most_visits = FEW_VISITS + int(np.isfinite(maze.costs).sum())
            error = broken_promise(function, promise, maze.grid(), most_visits, PATIENCE_SECONDS)
            if error:
                if tried > 1 and (relapse := second_call_failure(function, promise, mazes[0])):
                    maze, error = mazes[0], relapse
                else:
                    maze, error = shrunk(function, promise, maze, error)
                return Report(
                    False, str(error), tried, error.failure.value, maze.grid(), error.path
                )
    found = f"it found {PROMISES[promise]} wherever there is one"
    return Report(True, f"{name_of(function)} was right on {len(mazes)} mazes: {found}", len(mazes))


def second_call_failure(function: Function, promise: str, solved: Maze) -> OwnSearchError | None:
    """If the search now fails on a maze that it solved, it keeps something between calls."""
    error = broken_promise(function, promise, solved.grid(), FEW_VISITS, PATIENCE_SECONDS)
    if error is None:
        return None
    reason = (
        f"{name_of(function)} solved this maze at first, but not when it was called again. "
        "It may keep something between calls, such as a global set or a default like "
        f"seen=set(); make that afresh in each call. The second time, {error}"
    )
    return OwnSearchError(Failure.KEEPS_STATE, reason, error.path)


def shrunk(
    function: Function, promise: str, maze: Maze, error: OwnSearchError
) -> tuple[Maze, OwnSearchError]:
    """Simplify the maze for as long as the search fails on it in the same way."""
    most_visits = FEW_VISITS if error.failure == Failure.REPEATED_VISITS else 2**62
    attempt = partial(broken_promise, function, promise, most_visits=most_visits)

    def same_failure(maze: Maze, patience: float) -> OwnSearchError | None:
        again = attempt(maze.grid(), patience=patience)
        return again if again and again.failure == error.failure else None

    smallest, skipped = maze, 0
    while True:
        # Go on from the change that last worked: those before it have just been tried in vain.
        choices = list(enumerate(simpler_mazes(smallest)))
        for place, simpler in choices[skipped:] + choices[:skipped]:
            if same_failure(simpler, SHRINKING_PATIENCE_SECONDS):
                smallest, skipped = simpler, place
                break
        else:
            break
    # Shrinking is quick to call a search endless, so its result must be confirmed.
    confirmed = smallest is not maze and same_failure(smallest, PATIENCE_SECONDS)
    return (smallest, confirmed) if confirmed else (maze, error)
