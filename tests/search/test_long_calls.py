"""Threads, interruption and running out of memory."""

import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazeway as mw

SHUT_IN = np.zeros((700, 700), bool)  # the goal is out of reach, so every cell is searched
SHUT_IN[:, 600] = True
COSTS = np.random.default_rng(0).integers(1, 10, SHUT_IN.shape)
PILLARS = SHUT_IN | np.outer(np.arange(700) % 2, np.arange(1, 701) % 2).astype(bool)
PILLARS[-1, -1] = False

LONG_CALLS = {
    "bfs": lambda **hook: mw.solve(mw.Grid(walls=SHUT_IN), algorithm="bfs", **hook),
    "dfs": lambda **hook: mw.solve(mw.Grid(walls=SHUT_IN), algorithm="dfs", **hook),
    "iddfs": lambda **hook: mw.solve(mw.Grid(walls=SHUT_IN), algorithm="iddfs", **hook),
    "dijkstra": lambda **hook: mw.solve(mw.Grid(walls=SHUT_IN), algorithm="dijkstra", **hook),
    "two stacks": lambda **hook: mw.solve(mw.Grid(walls=PILLARS), **hook),
    "buckets": lambda **hook: mw.solve(mw.Grid(walls=SHUT_IN, costs=COSTS, moves=8), **hook),
    "costs": lambda **hook: mw.solve(mw.Grid(walls=SHUT_IN, costs=COSTS), **hook),
    "distances": lambda **hook: mw.distances(mw.Grid(walls=SHUT_IN), **hook),
    "flow": lambda **hook: mw.flow(mw.Grid(walls=SHUT_IN), (0, 0), **hook),
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_an_interrupted_search_leaves_nothing_behind(call):
    def stop(share):
        assert 0 < share <= 1
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS[call](progress=stop)
    for algorithm in ("auto", "bfs", "dijkstra"):
        assert mw.solve(mw.Grid(walls=SHUT_IN), (0, 0), (50, 50), algorithm).steps == 100


def test_ctrl_c_stops_a_search_that_would_take_hours():
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        LONG_CALLS["iddfs"]()


@pytest.mark.parametrize("rules", [{}, {"moves": 8}, {"costs": COSTS[:80, :80]}])
def test_eight_threads_see_the_door_open_or_shut_and_nothing_between(rules):
    walls = np.zeros((80, 80), bool)
    walls[:-1, 40] = True
    door = [(row, 40) for row in range(3)]
    question = ((0, 0), (0, 79))
    grid = mw.Grid(walls=walls, **rules)
    shut = mw.solve(grid, *question).cost
    grid.update(door, wall=False)
    allowed = {shut, mw.solve(grid, *question).cost}

    def work(number):
        for turn in range(150):
            if number < 2:
                grid.update(door, wall=turn % 2 == 0)
            assert mw.solve(grid, *question, ("auto", "astar")[turn % 2]).cost in allowed

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(work, range(8)))


@pytest.mark.skipif(sys.platform != "linux", reason="needs an address space limit")
@pytest.mark.caps_memory
@pytest.mark.parametrize("algorithm", ["dijkstra", "dfs"])
def test_running_out_of_memory_raises_memory_error(algorithm):
    program = f"""
import resource, numpy as np, mazeway as mw
grid = mw.Grid(walls=np.zeros((5000, 5000), bool))
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 80_000_000,) * 2)
try:
    mw.solve(grid, algorithm={algorithm!r})
except MemoryError:
    print("refused")
print(mw.solve(grid, (0, 0), (0, 2), "bfs").steps)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "refused\n2\n"
