"""What a picture shows at each moment: a still takes the last, and an animation takes many."""

import math
from dataclasses import replace

import numpy as np

from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.film import Film
from mazeway.views.pictures.sheet import Panel
from mazeway.views.scene import Cells, Mark, numbered, plain_scene
from mazeway.views.timeline import Timeline
from mazeway.views.wording import heading, outcome, tally

END = math.inf


class RouteReel:
    """A path that grows by a cell at each beat. A grid is a route without a path."""

    heat_of = "step"

    def __init__(
        self, shown: Grid | Route, scale: int, with_values: bool, waypoints: Cells
    ) -> None:
        self.scene, self.waypoints = plain_scene(shown, scale), waypoints
        self.beats = len(self.scene.path)
        self.caption = outcome(shown) if isinstance(shown, Route) else ""
        if with_values and isinstance(shown, Route):
            self.scene = numbered(self.scene, shown.path, first=0)

    def panels(self, beat: float) -> list[Panel]:
        scene = replace(self.scene, path=self.scene.path[: int(min(beat, self.beats))])
        if scene.values is not None:
            scene = replace(scene, values=np.where(scene.values < beat, scene.values, np.nan))
        if beat >= self.beats:
            scene = replace(scene, waypoints=self.waypoints)
        return [Panel(scene, caption=self.caption)]


class TraceReel:
    """Searches that each visit a cell at each beat."""

    heat_of = "visit"

    def __init__(
        self, traces: list[Trace], scale: int, with_values: bool, waypoints: Cells
    ) -> None:
        self.waypoints = waypoints
        self.films = [Film(Timeline(trace), scale) for trace in traces]
        self.beats = max(len(film.timeline.visits) for film in self.films) + 1  # For the result.
        self.values = [
            numbered(film.empty, trace.visited, first=1).values if with_values else None
            for film, trace in zip(self.films, traces, strict=True)
        ]
        self.value_range = 1, max(len(trace.visited) for trace in traces)

    def panels(self, beat: float) -> list[Panel]:
        panels = []
        for film, values in zip(self.films, self.values, strict=True):
            timeline = film.timeline
            step = timeline.telling_step(int(min(beat, self.beats)))
            scene = film.scene(step)
            if values is not None:
                so_far = np.where(scene.marks >= Mark.ABANDONED.value, values, np.nan)
                scene = replace(scene, values=so_far, value_range=self.value_range)
            if beat >= self.beats:
                scene = replace(scene, waypoints=self.waypoints)
            panels.append(Panel(scene, heading(timeline.trace), tally(timeline, step)))
        return panels


Reel = RouteReel | TraceReel
