"""Rebuilds the state of a search at any step from its events."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazeway.events import Event, Reason
from mazeway.results import Trace
from mazeway.search.algorithms import ALGORITHMS
from mazeway.views.scene import Cells, Mark, Scene, plain_scene, positions

Steps = NDArray[np.intp]


class Timeline:
    """The counters and the frontier of a trace. At step n, the first n events have happened."""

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


class Film:
    """The scenes of a timeline at one scale. Going forwards costs only the events in between."""

    def __init__(self, timeline: Timeline, scale: int = 1) -> None:
        self.timeline = timeline
        self.empty = plain_scene(timeline.trace.route, scale)
        self._marks = self.empty.marks.copy()
        self._marked = range(0)

    def scene(self, step: int) -> Scene:
        timeline, scale = self.timeline, self.empty.terrain.scale
        if step >= timeline.end:
            return self._summary()
        if timeline.structure != "calls":
            current = timeline.cells(timeline.visits[: timeline.visits_by(step)][-1:], scale)
            marks = self._marks_of(range(step))
            return replace(self.empty, marks=marks, path=positions(), current=current)
        this_round = timeline.rounds[timeline.rounds < step].max(initial=0)
        marks = self._marks_of(range(this_round, step))
        calls = timeline.cells(timeline.waiting(step)[::-1], scale)
        marks[tuple(calls.T)] = Mark.VISITED
        return replace(self.empty, marks=marks, path=calls, current=calls[-1:])

    def _summary(self) -> Scene:
        """The route, and every cell that was ever visited."""
        timeline = self.timeline
        if timeline.structure != "calls":
            return replace(self.empty, marks=self._marks_of(range(timeline.end)))
        marks = self.empty.marks.copy()
        marks[tuple(timeline.cells(timeline.visits, self.empty.terrain.scale).T)] = Mark.VISITED
        return replace(self.empty, marks=marks)

    def _marks_of(self, steps: range) -> NDArray[np.uint8]:
        if steps.start != self._marked.start or steps.stop < self._marked.stop:
            self._marks.fill(Mark.NONE)
            self._marked = range(steps.start, steps.start)
        self._apply(self.timeline.events[self._marked.stop : steps.stop])
        self._marked = steps
        return self._marks.copy()

    def _apply(self, events: NDArray[np.void]) -> None:
        kinds, algorithm = events["kind"], self.timeline.trace.algorithm
        marks = np.zeros(len(events), np.uint8)
        if self.timeline.structure != "calls":
            marks[kinds == Event.DISCOVER] = Mark.FRONTIER
            marks[kinds == Event.VISIT] = Mark.VISITED
        elif not self.timeline.is_all_paths:  # There, backtracking leaves no mark.
            marks[kinds == Event.BACKTRACK] = Mark.ABANDONED
        if algorithm == "bidirectional":
            marks[(kinds == Event.VISIT) & (events["layer"] == 1)] = Mark.GOAL_SIDE
        self._raise(events["row"][marks > 0], events["col"][marks > 0], marks[marks > 0])
        self._scan(events[kinds == Event.SCAN])

    def _scan(self, scans: NDArray[np.void]) -> None:
        """Walk along all the lines at once, from their far ends."""
        rows, cols = scans["row"], scans["col"]
        home_rows, home_cols = scans["parent_row"], scans["parent_col"]
        while len(rows):
            self._raise(rows, cols, np.uint8(Mark.SCANNED))
            away = (rows != home_rows) | (cols != home_cols)
            rows, cols, home_rows, home_cols = (a[away] for a in (rows, cols, home_rows, home_cols))
            rows, cols = rows + np.sign(home_rows - rows), cols + np.sign(home_cols - cols)

    def _raise(
        self, rows: NDArray[np.int32], cols: NDArray[np.int32], marks: NDArray[np.uint8] | np.uint8
    ) -> None:
        scale = self.empty.terrain.scale
        cells = rows // scale * self._marks.shape[1] + cols // scale
        np.maximum.at(self._marks.reshape(-1), cells, marks)
