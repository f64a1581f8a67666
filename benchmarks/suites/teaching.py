"""Teaching

`check` is timed on a correct version of Dijkstra's algorithm, written in Python, so it runs
every maze. The memory of `compare --json` is how far the command raises the peak of a process
that has imported mazeway, on a generated maze with loops.
"""

import heapq
import tempfile
from functools import partial
from pathlib import Path

import mazeway as mw
from benchmarks.measure import Figure, best_times, peak_bytes


def dijkstra(start, goal, neighbours, cost):
    frontier, done = [(0, [start])], set()
    while frontier:
        price, path = heapq.heappop(frontier)
        if path[-1] == goal:
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for cell in neighbours(path[-1]):
                heapq.heappush(frontier, (price + cost(path[-1], cell), [*path, cell]))
    return None


def seconds_to_check():
    assert mw.check(dijkstra, "cheapest")
    return best_times({"": partial(mw.check, dijkstra, "cheapest")}, seconds=1)[""]


def megabytes_to_compare():
    with tempfile.TemporaryDirectory() as folder:
        maze, output = str(Path(folder, "maze.txt")), str(Path(folder, "out.json"))
        mw.save(mw.generate(1581, 1581, seed=1, loops=0.1), maze)
        setup = "from contextlib import redirect_stdout\nfrom mazeway.cli import main"
        work = (
            f"with open({output!r}, 'w') as file, redirect_stdout(file):\n"
            f"    assert main(['compare', {maze!r}, '--json']) == 0"
        )
        return peak_bytes(setup, work) / 1e6


def run():
    yield Figure("`check` of a correct search", seconds_to_check, "s", at_most=2)
    yield Figure("`mazeway compare --json` at 1581×1581", megabytes_to_compare, "MB", at_most=500)
