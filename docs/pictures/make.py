"""Makes the pictures in the README and the manual. Run it after changing how anything is drawn."""

import contextlib
import runpy
import tempfile
from pathlib import Path

import numpy as np

import mazeway as mw

HERE = Path(__file__).parent


def searches(grid, *algorithms):
    return [mw.trace(grid, algorithm=algorithm) for algorithm in algorithms]


def readme():
    maze = mw.generate(15, 15, algorithm="kruskal", seed=17, loops=0.3)
    mw.save(searches(maze, "bfs", "dfs", "astar"), HERE / "search.gif", speed=14)


def tutorial():
    corridors, room = mw.load("example:corridors"), mw.load("example:room")
    mw.save(corridors, HERE / "corridors.svg")
    mw.save(searches(corridors, "bfs"), HERE / "bfs.svg", numbers=True)
    mw.save(searches(corridors, "dfs"), HERE / "dfs.svg", numbers=True)
    mw.save(searches(room, "bfs", "dfs"), HERE / "room.gif", numbers=True, speed=6)
    mw.save(searches(corridors, "dfs-recursive"), HERE / "recursive.gif", speed=2)
    mw.save(searches(corridors, "all-paths"), HERE / "all-paths.gif", speed=4)


def manual():
    walls = mw.generate(14, 20, algorithm="obstacles", seed=3, density=0.18).walls
    costs = np.ones(walls.shape)
    costs[3:11, 7:13] = 5
    grid = mw.Grid(walls=walls, costs=costs, moves=8)
    mw.save(searches(grid, "bidirectional", "astar"), HERE / "symbols.svg")
    honeycomb = mw.Grid(walls=walls[:7, :14], moves="hex")
    mw.save_field(honeycomb, mw.distances(honeycomb, (3, 5)), HERE / "field.svg")


def agents():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        plan = runpy.run_path(str(HERE.parents[1] / "examples/agents.py"))["plan"]
    mw.save(plan, HERE / "agents.gif", speed=6)


if __name__ == "__main__":
    readme()
    tutorial()
    manual()
    agents()
