"""The scene of a search at any step, rebuilt from its events."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazeway.events import Event
from mazeway.views.scene import Mark, Scene, plain_scene, positions
from mazeway.views.timeline import Timeline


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
