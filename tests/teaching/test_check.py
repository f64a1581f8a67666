"""`check` passes right searches however they are written, and explains wrong ones."""

import learners
import numpy as np
import pytest
from scipy import ndimage

import mazeway as mw
from mazeway.checker import trial
from mazeway.checker.mazes import trial_mazes


@pytest.mark.parametrize(
    ("name", "promise"),
    [
        ("bfs", "shortest"),
        ("bfs_of_paths", "shortest"),
        ("bfs_shuffled", "shortest"),
        ("flood_from_the_goal", "shortest"),
        ("iterative_deepening", "shortest"),
        ("dfs", "any"),
        ("dfs_recursive", "any"),
        ("astar", "cheapest"),
        ("dijkstra", "cheapest"),
        ("dijkstra", "shortest"),
        ("label_correcting", "cheapest"),
    ],
)
def test_a_right_search_passes(name, promise, capsys):
    report = mw.check(getattr(learners, name), promise)
    assert (report.passed, report.grid, report.failure) == (True, None, None), report
    assert report
    assert report.mazes > 300
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("name", "promise", "failure", "words", "most_cells"),
    [
        ("drops_the_start", "any", "missing-start", "Put the start first", 2),
        ("forgets_to_reverse", "any", "missing-start", "backwards", 2),
        ("drops_the_goal", "any", "missing-goal", "not at the goal (0, 1)", 2),
        ("counts_steps", "any", "not-a-route", "returned 1,", 2),
        ("ignores_walls", "any", "illegal-step", "through a wall", 3),
        ("returns_the_visits", "any", "illegal-step", "not every cell that was visited", 4),
        ("tests_only_neighbours", "any", "missed-route", "when the start is the goal", 1),
        ("never_backtracks", "any", "missed-route", "found no route, but", 6),
        ("gives_up_early", "any", "missed-route", "found no route, but", 300),
        ("assumes_a_route", "any", "exception", "(`cell = parents[cell]`): KeyError", 3),
        ("recurses_for_ever", "any", "exception", "round in circles", 4),
        ("remembers_nothing", "any", "never-ends", "again and again", 4),
        ("parents_in_a_circle", "any", "never-ends", "`while cell in parents:", 2),
        ("waits_on_an_empty_queue", "any", "never-ends", "empty() before get()", 3),
        ("marks_too_late", "shortest", "repeated-visits", "again and again", 16),
        ("shares_its_default", "any", "keeps-state", "seen=set()", 2),
        ("dfs", "shortest", "not-shortest", "but the shortest has", 20),
        ("dfs_recursive", "shortest", "not-shortest", "but the shortest has", 6),
        ("bfs", "cheapest", "not-cheapest", "fourth parameter", 6),
        ("overestimates", "cheapest", "not-cheapest", "but the cheapest costs", 16),
        ("never_improves", "cheapest", "not-cheapest", "but the cheapest costs", 16),
    ],
)
def test_a_wrong_search_is_explained_on_a_small_maze(
    name, promise, failure, words, most_cells, monkeypatch
):
    monkeypatch.setattr(trial, "PATIENCE_SECONDS", 0.3)
    report = mw.check(getattr(learners, name), promise)
    assert (report.passed, bool(report), report.failure) == (False, False, failure), report
    assert words in report.reason
    assert report.grid.walls.size <= most_cells
    assert mw.render(report.grid) in str(report)


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_reported_maze_shows_the_fault_whatever_the_seed(seed):
    grid = mw.check(learners.overestimates, "cheapest", seed).grid
    assert mw.solve(grid, algorithm=learners.overestimates).cost > mw.solve(grid).cost


def test_the_mazes_cover_the_hard_cases_and_follow_the_seed():
    mazes = list(trial_mazes(with_costs=True, seed=0))
    labels = [ndimage.label(np.isfinite(maze.costs))[0] for maze in mazes]
    assert sum(at[m.start] != at[m.goal] for m, at in zip(mazes, labels, strict=True)) > 30
    assert any(maze.start == maze.goal for maze in mazes)
    assert sum(maze.grid().costs is not None for maze in mazes) > 100
    same, other = (list(trial_mazes(True, seed))[-9].costs for seed in (0, 1))
    assert np.array_equal(same, mazes[-9].costs)
    assert not np.array_equal(other, same)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((learners.bfs, "best"), "any, shortest, cheapest"),
        (("bfs",), "must be a function"),
        ((lambda grid: None,), r"function of \(start, goal, neighbours\)"),
        ((learners.bfs, "any", "x"), "seed"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.check(*arguments)
