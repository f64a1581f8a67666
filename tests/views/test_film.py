"""The marks at each moment, against a plain replay of one event at a time."""

import random

import numpy as np
import pytest

import mazeway as mw
from mazeway import Event
from mazeway.playback.marks import Mark
from mazeway.playback.timeline import Timeline
from mazeway.views.film import Film


def replay(search):
    """Yield {cell: mark} and the line of a depth-first search, before each event."""
    marks, way = {}, []
    is_deep = search.frontier in ("stack", "calls")
    left = Mark.NONE if search.algorithm == "all-paths" else Mark.BACKTRACKED
    for event in search.events:
        yield {cell: mark for cell, mark in marks.items() if mark}, list(way)
        kind, cell = event["kind"], (int(event["row"]), int(event["col"]))
        if kind == Event.DEEPEN:
            marks = {}
        elif kind == Event.SCAN:
            home = event["parent_row"], event["parent_col"]
            length = abs(np.subtract(cell, home)).max()
            for passed in np.linspace(home, cell, length + 1).round().astype(int).tolist():
                marks.setdefault(tuple(passed), Mark.SCANNED)
        elif is_deep and kind in (Event.VISIT, Event.BACKTRACK):
            while len(way) > event["cost"]:
                marks[way.pop()] = left
            if kind == Event.VISIT:
                way.append(cell)
                marks[cell] = Mark.VISITED
        elif is_deep or marks.get(cell, 0) <= Mark.FRONTIER:
            if kind in (Event.DISCOVER, Event.IMPROVE):
                marks[cell] = Mark.FRONTIER
            elif kind == Event.VISIT:
                from_goal = search.algorithm == "bidirectional" and event["layer"] == 1
                marks[cell] = Mark.GOAL_SIDE if from_goal else Mark.VISITED


@pytest.mark.parametrize("seed", range(110))
def test_any_moment_in_any_order(random_trace, seed):
    search = random_trace(seed)
    film = Film(Timeline(search))
    states = list(enumerate(replay(search)))
    for position, (marks, way) in random.Random(seed).sample(states, min(len(states), 25)):
        scene = film.scene(position)
        assert {cell: mark for cell, mark in np.ndenumerate(scene.marks) if mark} == marks
        assert list(map(tuple, scene.path.tolist())) == way


@pytest.mark.parametrize("seed", range(44))
def test_the_last_scene_has_the_route_and_all_that_was_visited(random_trace, seed):
    search = random_trace(seed)
    scene = Film(Timeline(search)).scene(len(search.events))
    visited = set(search.events[search.events["kind"] == Event.VISIT][["row", "col"]].tolist())
    assert set(map(tuple, np.argwhere(scene.marks >= Mark.GOAL_SIDE).tolist())) == visited
    assert scene.path.tolist() == search.route.path.tolist()


def test_a_shrunk_scene_keeps_the_highest_mark_and_thin_lines_of_wall():
    walls = np.zeros((9, 10), bool)
    walls[:, 5] = walls[8, 8:] = True
    timeline = Timeline(mw.trace(mw.Grid(walls=walls), (0, 0), (0, 1), algorithm="bfs"))
    scene = Film(timeline, scale=4).scene(timeline.end)
    assert scene.marks.tolist() == [[Mark.VISITED, 0, 0], [0, 0, 0], [0, 0, 0]]
    assert scene.basemap.shades[:, 1].all()
    assert np.argwhere(scene.basemap.walls).tolist() == [[2, 2]]
