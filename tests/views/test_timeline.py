"""The state at each step, against a plain replay of one event at a time."""

import random

import numpy as np
import pytest

import mazeway as mw
from mazeway import Event, Reason
from mazeway.views.film import Film
from mazeway.views.scene import Mark
from mazeway.views.timeline import Timeline


def replay(search, structure):
    """Yield the frontier, next out first, and {cell: mark} before each event."""
    frontier, marks = [], {}

    def mark(cell, new):
        marks[cell] = max(marks.get(cell, 0), new)

    for kind, reason, layer, row, col, from_row, from_col, _, priority in search.events.tolist():
        order = frontier[::-1] if structure in ("stack", "calls") else frontier
        shown = {cell: Mark.VISITED for cell, _, _ in frontier if structure == "calls"}
        yield [cell for cell, _, _ in sorted(order, key=lambda entry: entry[2])], marks | shown

        cell = row, col
        if structure == "calls":
            if kind == Event.VISIT:
                frontier.append((cell, 0, 0))
            elif kind == Event.BACKTRACK:
                assert frontier.pop()[0] == cell
                mark(cell, Mark.NONE if search.algorithm == "all-paths" else Mark.ABANDONED)
            elif kind == Event.DEEPEN:
                marks = {}
            continue
        if structure == "heap" and kind in (Event.DISCOVER, Event.IMPROVE, Event.VISIT):
            frontier = [entry for entry in frontier if entry[:2] != (cell, layer)]
        elif kind == Event.VISIT or reason == Reason.STALE:
            assert frontier.pop(0 if structure == "queue" else -1)[0] == cell
        if kind in (Event.DISCOVER, Event.IMPROVE):
            frontier.append((cell, layer, priority))
            mark(cell, Mark.FRONTIER)
        elif kind == Event.VISIT:
            from_goal = search.algorithm == "bidirectional" and layer == 1
            mark(cell, Mark.GOAL_SIDE if from_goal else Mark.VISITED)
        elif kind == Event.SCAN:
            length = max(abs(row - from_row), abs(col - from_col))
            for passed in np.linspace((from_row, from_col), cell, length + 1).round().astype(int):
                mark(tuple(passed.tolist()), Mark.SCANNED)


@pytest.mark.parametrize("seed", range(110))
def test_any_step_in_any_order(random_trace, seed):
    search = random_trace(seed)
    timeline = Timeline(search)
    film = Film(timeline)
    states = list(enumerate(replay(search, timeline.structure)))
    for step, (frontier, marks) in random.Random(seed).sample(states, min(len(states), 25)):
        assert list(map(tuple, timeline.cells(timeline.waiting(step)).tolist())) == frontier
        drawn = {cell: mark for cell, mark in np.ndenumerate(film.scene(step).marks) if mark}
        assert drawn == {cell: mark for cell, mark in marks.items() if mark}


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
    assert scene.terrain.shades[:, 1].all()
    assert np.argwhere(scene.terrain.walls).tolist() == [[2, 2]]
