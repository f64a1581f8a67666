"""The counters and the frontier of a search at any step, rebuilt from its events."""

import math
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazeway.events import Event, Reason
from mazeway.results import Trace
from mazeway.search.algorithms import ALGORITHMS
from mazeway.views.scene import Cells, positions

Steps = NDArray[np.intp]


class Timeline:
    """At step n, the first n events have happened."""

    def __init__(self, trace: Trace) -> None:
        self.trace = trace
        self.events = trace.events
        self.end = len(trace.events)
        self.kinds = np.ascontiguousarray(trace.events["kind"])
        self.is_all_paths = trace.algorithm == "all-paths"
        self.structure = "calls" if self.is_all_paths else ALGORITHMS[trace.algorithm].frontier
        self.visits = self.steps_of(Event.VISIT)
        self.finds = self.steps_of(Event.FOUND)
        self.rounds = self.steps_of(Event.DEEPEN)

    def steps_of(self, kind: Event) -> Steps:
        return np.flatnonzero(self.kinds == kind.value)

    def cells(self, steps: Steps, scale: int = 1) -> Cells:
        return positions(np.c_[self.events["row"][steps], self.events["col"][steps]], scale)

    def beat(self, number: int) -> range:
        """The events of one visit. Searches that are shown together keep pace by beats."""
        if number >= len(self.visits):
            return range(self.end, self.end)
        is_last = number + 1 == len(self.visits)
        return range(
            self.visits[number] if number else 0, self.end if is_last else self.visits[number + 1]
        )

    def step_after(self, beats: float | Fraction) -> int:
        """The step reached after so many beats. A fraction goes that far through the next."""
        steps = self.beat(int(beats))
        return steps.start + int(beats % 1 * len(steps))

    def telling_step(self, beats: int) -> int:
        """As `step_after`, but a recursive search is caught before it backs out of the cell."""
        if self.structure != "calls" or not 0 < beats <= len(self.visits):
            return self.step_after(beats)
        entered = int(self.visits[beats - 1]) + 1
        return entered + int(Event.FOUND in self.kinds[entered : entered + 1])

    def visits_by(self, step: int) -> int:
        return int(np.searchsorted(self.visits, step))

    def waiting(self, step: int) -> Steps:
        """The events that put the present entries on the frontier, the next to leave first."""
        arrivals, departures = self._stays
        arrived = np.searchsorted(arrivals, step)
        entries: Steps = arrivals[:arrived][departures[:arrived] >= step]
        if self.structure == "heap":
            return entries[np.argsort(self.events["priority"][entries], kind="stable")]
        return entries if self.structure == "queue" else entries[::-1]

    @cached_property
    def _stays(self) -> tuple[Steps, Steps]:
        """For each entry of the frontier, the events at which it arrives and leaves."""
        visit, discover = self.kinds == Event.VISIT, self.kinds == Event.DISCOVER
        if self.structure == "calls":
            arrives, leaves = visit, self.kinds == Event.BACKTRACK
        else:
            arrives = discover | (self.kinds == Event.IMPROVE)
            leaves = visit | (self.events["reason"] == Reason.STALE)
        steps = np.flatnonzero(arrives | leaves)
        arrives = arrives[steps]
        # An entry stays until the next event about its slot.
        if self.structure in ("stack", "calls"):
            slots = np.cumsum(np.where(arrives, 1, -1)) - arrives
        else:
            cell = np.ravel_multi_index(tuple(self.cells(steps).T), self.trace.grid.shape)
            slots = cell << 16 | self.events["layer"][steps]
        by_slot = np.argsort(slots, kind="stable")
        has_next = np.flatnonzero(np.diff(slots[by_slot]) == 0)
        departures = np.full(len(steps), self.end)
        departures[by_slot[has_next]] = steps[by_slot[has_next + 1]]
        return steps[arrives], departures[arrives]


def natural_speed(visits: int, seconds: float) -> float:
    """Visits a second: slow enough to follow a small search, and done within `seconds`."""
    return max(4, math.ceil(visits / seconds))
