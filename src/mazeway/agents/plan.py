"""What `solve_agents` returns."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from mazeway.grid import Grid

Status = Literal["found", "impossible", "gave up"]


@dataclass(frozen=True, eq=False, repr=False)
class Plan:
    """Paths on which no two agents collide. It is false if none were found."""

    status: Status
    """Without a plan: "impossible" if the search proved that there is none, or else "gave up"."""
    paths: NDArray[np.int32]
    """Each agent's cell at each step, shaped (agents, makespan + 1, dimensions).

    Without a plan, the shape is (agents, 0, dimensions).
    """
    lower_bound: int
    """The sum of costs if each agent were alone. No plan costs less."""
    grid: Grid
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]

    @property
    def found(self) -> bool:
        return self.status == "found"

    @cached_property
    def costs(self) -> NDArray[np.int64] | None:
        """For each agent, the step from which it stays on its goal; None without a plan."""
        if not self.found:
            return None
        is_away = np.zeros(self.paths.shape[:2], bool)
        for axis in range(self.paths.shape[2]):
            is_away |= self.paths[:, :, axis] != self.paths[:, -1:, axis]
        return arrivals(is_away)

    @property
    def sum_of_costs(self) -> int | None:
        return None if self.costs is None else int(self.costs.sum())

    @property
    def makespan(self) -> int | None:
        """The step at which the last agent arrives; None without a plan."""
        return self.paths.shape[1] - 1 if self.found else None

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        outcome = f"sum_of_costs={self.sum_of_costs}, makespan={self.makespan}"
        outcome = outcome if self.found else f"status={self.status!r}"
        return f"Plan(found={self.found}, agents={len(self.starts)}, {outcome})"


def arrivals(is_away: NDArray[np.bool_]) -> NDArray[np.int64]:
    """The step after the last at which each agent is away from its goal."""
    return np.where(is_away.any(axis=1), is_away.shape[1] - is_away[:, ::-1].argmax(axis=1), 0)
