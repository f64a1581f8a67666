"""The scene of a search at any position in its timeline."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazeway.events import Event
from mazeway.playback.marks import Mark
from mazeway.playback.steps import KEEP
from mazeway.playback.timeline import Timeline
from mazeway.views.basemap import Cells
from mazeway.views.scene import Moves, Scene, Scores, plain_scene


class Film:
    """The scenes of a timeline at one scale. Going forwards costs only the events in between."""

    def __init__(self, timeline: Timeline, scale: int = 1) -> None:
        self.timeline = timeline
        self.result = plain_scene(timeline.trace.route, scale)
        """The map and the route, with no marks."""
        self._basemap = self.result.basemap
        self._marks = self.result.marks.copy()
        self._marked = range(0)

    def scene(self, position: int) -> Scene:
        """Once the search has ended: its route, and every cell that it ever visited."""
        timeline = self.timeline
        marks = self._marks_of(self._round(position))
        if position >= timeline.end:
            if timeline.is_depth_first:
                marks[tuple(self._place(timeline.visits).T)] = Mark.VISITED
            return replace(self.result, marks=marks, other_paths=self._moves_of_all_paths())
        branch = timeline.branch(position) if timeline.is_depth_first else timeline.visits[:0]
        current = timeline.currents[max(position - 1, 0) : position]
        scene = self.result.with_path(timeline.coordinates(branch))
        marks[tuple(scene.path.T)] = Mark.VISITED
        return replace(
            scene, marks=marks, current=self._place(current[current >= 0]), retraces=False
        )

    def scores(self, position: int) -> Scores:
        """From the latest event that marked each cell."""
        timeline, events = self.timeline, self._round(position)
        marks = timeline.cell_marks[events.start : events.stop]
        marking = events.start + np.flatnonzero(marks != KEEP)
        numbers = [timeline.costs[marking]]
        if timeline.script.estimate:
            numbers += [timeline.estimates(marking), timeline.priorities[marking]]
        scores = np.full((len(numbers), *self._basemap.shape), np.nan)
        rows, cols = self._place(marking).T
        scores[:, rows, cols] = np.where(marks[marks != KEEP] == Mark.NONE, np.nan, numbers)
        return Scores(*scores)

    def _round(self, position: int) -> range:
        """The events since the search last forgot everything."""
        rounds = self.timeline.rounds
        return range(rounds[rounds < position].max(initial=0), position)

    def _place(self, events: NDArray[np.integer]) -> Cells:
        return self._basemap.place(self.timeline.coordinates(events))

    def _marks_of(self, events: range) -> NDArray[np.uint8]:
        if events.start != self._marked.start or events.stop < self._marked.stop:
            self._marks.fill(Mark.NONE)
            self._marked = range(events.start, events.start)
        self._apply(self._marked.stop, events.stop)
        self._marked = events
        return self._marks.copy()

    def _apply(self, first: int, stop: int) -> None:
        timeline, marks = self.timeline, self.timeline.cell_marks[first:stop]
        if timeline.is_depth_first:
            # Keep what a visit leaves once the search has turned back. `scene` adds the branch.
            left = Mark.NONE if timeline.script.every_path else Mark.BACKTRACKED
            marks = np.where(marks == Mark.VISITED.value, np.int8(left), marks)
        marking = np.flatnonzero(marks != KEEP)
        cells, marks = timeline.coordinates(first + marking), marks[marking]
        if self._basemap.unfolding.is_exact:
            self._marks[tuple(self._basemap.place(cells).T)] = marks
        else:
            self._raise(cells, marks.astype(np.uint8))
        self._scan(first + np.flatnonzero(timeline.kinds[first:stop] == Event.SCAN))

    def _scan(self, scans: NDArray[np.intp]) -> None:
        """Walk along all the lines at once, from their far ends."""
        cells, homes = self.timeline.coordinates(scans), self.timeline.coordinates(scans, "parent_")
        while len(cells):
            self._raise(cells, np.uint8(Mark.SCANNED))
            away = (cells != homes).any(1)
            cells, homes = cells[away], homes[away]
            cells += np.sign(homes - cells)

    def _raise(self, cells: NDArray[np.int32], marks: NDArray[np.uint8] | np.uint8) -> None:
        for rows, cols in self._basemap.unfolding.places(cells).swapaxes(1, 2):
            np.maximum.at(self._marks.reshape(-1), rows * self._marks.shape[1] + cols, marks)

    def _moves_of_all_paths(self) -> Moves:
        """The distinct moves of the paths found, if there are several."""
        paths = self.timeline.trace.paths
        if len(paths) < 2:
            return self.result.other_paths
        shape = self._basemap.shape
        places = self._basemap.unfolding.places(np.concatenate(paths))
        cells = places[..., 0] * shape[1] + places[..., 1]
        joins = np.cumsum([len(path) for path in paths[:-1]]) - 1
        moves = np.unique(np.delete(cells[:, :-1] << 32 | cells[:, 1:], joins, axis=1))
        ends = np.column_stack(np.divmod(moves, 1 << 32))
        return np.stack(np.unravel_index(ends, shape), axis=-1)
