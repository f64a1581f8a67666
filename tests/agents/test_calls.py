"""Bad input, progress and Ctrl-C."""

import os
import signal
import threading

import numpy as np
import pytest

import mazeway as mw

ROOMS = mw.Grid(walls=[[0, 0, 0, 1, 0], [0, 0, 0, 1, 0]])


def busy_hall():
    cells = np.argwhere(np.ones((20, 20)))[::2]
    return mw.Grid(walls=np.zeros((20, 20), bool)), cells, cells[::-1]


@pytest.mark.parametrize(
    ("starts", "goals", "message"),
    [
        ([(0, 0), (0, 1), (0, 0)], [(1, 0), (1, 1), (1, 2)], r"agents 0 and 2 .* start, \(0, 0\)"),
        ([(0, 0), (0, 1), (0, 2)], [(1, 0), (1, 1), (1, 1)], r"agents 1 and 2 .* goal, \(1, 1\)"),
        ([(0, 0), (0, 1)], [(1, 0), (0, 4)], r"agent 1 cannot reach its goal \(0, 4\)"),
        ([(0, 0), (0, 3)], [(1, 0), (1, 1)], r"agent 1's start \(0, 3\) is on a wall"),
        ([(0, 0), (0, 1)], [(1, 0), (7, 1)], r"\(7, 1\) is outside"),
        ([(0, 0), (0, 1)], [(1, 0)], "2 starts but 1 goal"),
        ({(0, 0), (0, 1)}, [(1, 0), (1, 1)], "no order"),
    ],
)
def test_bad_agents_are_named(starts, goals, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.solve_agents(ROOMS, starts, goals)


@pytest.mark.parametrize(
    "option",
    [{"seconds": -1}, {"seconds": np.inf}, {"seed": 0.5}, {"threads": 0}, {"progress": 1}],
)
def test_bad_options_are_named(option):
    with pytest.raises(mw.MazeError, match=next(iter(option))):
        mw.solve_agents(ROOMS, [(0, 0)], [(1, 1)], **option)


def test_terrain_costs_are_refused():
    with pytest.raises(mw.MazeError, match="terrain costs"):
        mw.solve_agents(mw.Grid(costs=[[1, 2, 1]]), [(0, 0)], [(0, 2)])
    slope = ROOMS.with_rule(np.eye(2, 5), lambda here, there, length: length + there)
    with pytest.raises(mw.MazeError, match="rules that return booleans"):
        mw.solve_agents(slope, [(0, 0)], [(0, 2)])
    assert mw.solve_agents(mw.Grid(costs=[[3, 3, np.inf]]), [(0, 0)], [(0, 1)]).sum_of_costs == 1


def test_sizes_past_the_limits_are_refused():
    with pytest.raises(mw.MazeError, match="65,000 steps"):
        mw.solve_agents(mw.Grid(walls=np.zeros((1, 70_000), bool)), [(0, 0)], [(0, 69_999)])
    cells = np.argwhere(np.ones((50, 50)))
    with pytest.raises(mw.MazeError, match="at most 2,000 agents"):
        mw.solve_agents(mw.Grid(walls=np.zeros((1000, 1000), bool)), cells, cells)


def test_a_plan_keeps_the_map_and_the_agents_as_they_were():
    grid, starts = ROOMS.copy(), np.array([(0, 0)])
    plan = mw.solve_agents(grid, starts, [(0, 2)])
    grid.update((0, 1), wall=True)
    starts[0] = 1
    assert not plan.grid.walls[0, 1]
    assert plan.starts.tolist() == [[0, 0]]


@pytest.mark.parametrize("seconds", [0, 0.1])
def test_progress_rises_to_one_in_the_calling_thread(seconds):
    shares, threads = [], set()

    def note(share):
        shares.append(share)
        threads.add(threading.current_thread())

    mw.solve_agents(*busy_hall(), seconds, progress=note)
    assert 0 <= shares[0] < shares[-1] == 1
    assert shares == sorted(shares)
    assert threads == {threading.current_thread()}


@pytest.mark.skipif(os.name == "nt", reason="a process cannot send itself Ctrl-C on Windows")
def test_ctrl_c_stops_every_thread():
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        mw.solve_agents(*busy_hall(), seconds=30)
    timer.join()
    assert not [thread for thread in threading.enumerate() if thread.name == "mazeway"]
