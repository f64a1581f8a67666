"""Best-first search over any states, for puzzles whose state is more than a cell."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from mazeway.errors import MazeError
from mazeway.kernels.states import StateSearch
from mazeway.quantities import as_count

State = TypeVar("State", bound=Hashable)

MAX_STATES = 5_000_000


@dataclass(frozen=True)
class Exploration(Generic[State]):
    """What `explore` found. True when it reached a goal."""

    found: bool
    states: list[State]
    """Every state from the start to the goal; empty when no goal was reached."""
    cost: float
    """The sum of the moves' costs; inf when no goal was reached."""
    expanded: int
    """How many states the search took from its frontier."""

    def __bool__(self) -> bool:
        return self.found


def explore(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, float]]],
    is_goal: Callable[[State], object],
    estimate: Callable[[State], float] | None = None,
    max_states: int = MAX_STATES,
) -> Exploration[State]:
    """Find the cheapest way from `start` to a state that `is_goal` accepts.

    States are any hashable values. `successors(state)` yields (state, cost) pairs, with
    costs of 0 or more. `estimate(state)` speeds the search up; the result is the cheapest as
    long as it never overstates the cost that remains. Meeting more than `max_states` states
    is an error, so that an endless puzzle does not fill the memory.

    >>> explore(1, lambda n: [(n + 1, 1), (n * 3, 1)], lambda n: n == 10).states
    [1, 3, 9, 10]
    """
    if not (
        callable(successors) and callable(is_goal) and (estimate is None or callable(estimate))
    ):
        raise MazeError(
            "successors, is_goal and estimate must be functions of one state, "
            "such as is_goal=lambda state: state == goal"
        )
    search = StateSearch(estimate, min(as_count(max_states, "max_states", 1), 2**31 - 1))
    states, cost, expanded = search.run(start, successors, is_goal)
    return Exploration(bool(states), states, cost, expanded)
