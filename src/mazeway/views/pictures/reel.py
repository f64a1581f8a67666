"""What a picture shows at each moment: a still takes one, and an animation takes many."""

import math
from dataclasses import replace

import numpy as np

from mazeway import wording
from mazeway.cells import as_cells
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.playback.marks import Mark
from mazeway.playback.timeline import Timeline
from mazeway.results import Route, Trace
from mazeway.views.basemap import Cells
from mazeway.views.captions import (
    counted,
    entry_names,
    frontier_label,
    obstruction,
    outcome,
    race_titles,
    tally,
)
from mazeway.views.film import Film
from mazeway.views.levels import Unfolding
from mazeway.views.options import SaveOptions, check_step
from mazeway.views.pictures.panel import FrontierRow, Panel
from mazeway.views.scene import grid_of, numbered, plain_scene

_MOST_LISTED_CELLS = 100 * 100
"""On a larger map, nobody could find a cell by its name, so the frontier is not listed."""
_MOST_ENTRIES = 30
_MOST_PATH_PANELS, _MOST_PANEL_CELLS = 100, 40_000
"""With more paths, or more cells in all their maps, the paths share one map."""


def waypoints_on(grid: Grid, options: SaveOptions, scale: int = 1) -> Cells:
    given = options.waypoints
    cells = () if given is None else as_cells(given, "waypoint", grid.shape)
    return Unfolding(grid.shape, scale).places(cells).reshape(-1, 2)


class RouteReel:
    """A path that grows by a cell at each beat. A grid is a route without a path."""

    heat_of = "step"

    def __init__(self, shown: Grid | Route, scale: int, options: SaveOptions) -> None:
        self.scene = plain_scene(shown, scale)
        self.waypoints = waypoints_on(grid_of(shown), options, scale)
        self.path, self.caption = np.empty((0, len(grid_of(shown).shape)), np.int32), ""
        if isinstance(shown, Route):
            self.path, self.caption = shown.path, obstruction(shown) or outcome(shown)
            if options.numbers or options.heat:
                self.scene = numbered(self.scene, shown.path, first=0)
        self.beats = len(self.path)

    def panels(self, beat: int) -> list[Panel]:
        scene = self.scene.with_path(self.path[:beat])
        if scene.values is not None:
            scene = replace(scene, values=np.where(scene.values < beat, scene.values, np.nan))
        if beat >= self.beats:
            scene = replace(scene, waypoints=self.waypoints)
        return [Panel(scene, caption=self.caption)]

    def still(self, step: int | None) -> tuple[str, list[Panel]]:
        """A title for all the panels, if they need one, and the panels."""
        beat = self.beats if step is None else check_step(step, max(self.beats - 1, 0)) + 1
        return "", self.panels(beat)


class TraceReel:
    """Searches that each visit a cell at each beat."""

    heat_of = "visit"

    def __init__(self, traces: list[Trace], scale: int, options: SaveOptions) -> None:
        self.options = options
        self.films = [Film(Timeline(trace), scale) for trace in traces]
        self.titles = race_titles(traces)
        self.waypoints = waypoints_on(traces[0].grid, options, scale)
        self.beats = max(len(film.timeline.visits) for film in self.films) + 1  # For the result.
        self.values = [
            numbered(film.result, trace.visited, first=1).values
            if options.numbers or options.heat
            else None
            for film, trace in zip(self.films, traces, strict=True)
        ]
        self.value_range = 1, max(len(trace.visited) for trace in traces)
        if options.scores and not any(film.timeline.script.measure for film in self.films):
            raise MazeError(
                "the costs inside your own function are not known, so there are no scores to "
                f"write: use {wording.option('numbers')} for the order of its visits"
            )

    def panels(self, beat: int, lists_frontier: bool = True) -> list[Panel]:
        panels = []
        for film, title, values in zip(self.films, self.titles, self.values, strict=True):
            timeline = film.timeline
            position = timeline.after_visits(beat)
            scene = film.scene(position)
            if values is not None:
                so_far = np.where(scene.marks >= Mark.BACKTRACKED.value, values, np.nan)
                scene = replace(scene, values=so_far, value_range=self.value_range)
            if self.options.scores and timeline.script.measure:
                scene = replace(scene, scores=film.scores(position))
            if beat >= self.beats:
                scene = replace(scene, waypoints=self.waypoints)
            frontiers = _frontier_rows(timeline, position) if lists_frontier else []
            panels.append(Panel(scene, title, tally(timeline, position), frontiers))
        return panels

    def still(self, step: int | None) -> tuple[str, list[Panel]]:
        """A title for all the panels, if they need one, and the panels."""
        if step is not None:
            return "", self.panels(check_step(step, self.beats - 1))
        film = self.films[0]
        paths, timeline = film.timeline.trace.paths, film.timeline
        is_alone = len(self.films) == 1 and set(self.options.given) <= {"title", "labels"}
        most = min(_MOST_PATH_PANELS, _MOST_PANEL_CELLS // film.result.marks.size)
        if not (is_alone and 1 < len(paths) <= most):
            return "", self.panels(self.beats, lists_frontier=False)
        return f"{self.titles[0]}: {tally(timeline, timeline.end)}", [
            Panel(film.result.with_path(path), caption=f"{place}: {counted(len(path) - 1, 'step')}")
            for place, path in enumerate(paths, 1)
        ]


Reel = RouteReel | TraceReel


def _frontier_rows(timeline: Timeline, position: int) -> list[FrontierRow]:
    if math.prod(timeline.trace.grid.shape) > _MOST_LISTED_CELLS:
        return []
    rows = []
    for side, frontier in enumerate(timeline.script.frontiers):
        waiting = timeline.waiting(position, side)
        names = entry_names(timeline, waiting[:_MOST_ENTRIES])
        label = frontier_label(timeline, side, len(waiting))
        mark = Mark.VISITED if timeline.trace.frontier == "calls" else Mark.FRONTIER
        rows.append(FrontierRow(label, names, len(waiting), mark, is_ordered=bool(frontier.first)))
    return rows
