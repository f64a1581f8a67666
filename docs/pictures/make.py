"""Makes the pictures in the README and the manual. Run it after changing how anything is drawn."""

import contextlib
import runpy
import sys
import tempfile
from collections import deque
from pathlib import Path

import numpy as np
from PIL import Image

import mazeway as mw

HERE = Path(__file__).resolve().parent


def searches(grid, *algorithms):
    return [mw.trace(grid, algorithm=algorithm) for algorithm in algorithms]


def bfs(start, goal, neighbours):
    queue, ways = deque([start]), {start: [start]}
    while queue:
        cell = queue.popleft()
        if cell == goal:
            return ways[cell]
        for other in neighbours(cell):
            if other not in ways:
                ways[other] = [*ways[cell], other]
                queue.append(other)
    return None


def readme():
    maze = mw.generate(15, 15, algorithm="kruskal", seed=17, loops=0.3)
    mw.save(searches(maze, "bfs", "dfs", "astar"), HERE / "search.gif", speed=14)
    rooms = mw.generate(8, 10, algorithm="kruskal", seed=5, thin=True)
    mw.save(searches(rooms, bfs, "astar"), HERE / "own-search.gif", speed=8)


def tutorial():
    corridors, room = mw.load("example:corridors"), mw.load("example:room")
    mw.save(corridors, HERE / "corridors.svg")
    mw.save(searches(corridors, "bfs"), HERE / "bfs.svg", numbers=True)
    mw.save(searches(corridors, "dfs"), HERE / "dfs.svg", numbers=True)
    mw.save(searches(room, "bfs", "dfs"), HERE / "room.gif", numbers=True, speed=6)
    mw.save(searches(corridors, "dfs-recursive"), HERE / "recursive.gif", speed=2)
    mw.save(mw.trace(room, algorithm="dfs", max_depth=4), HERE / "limited.gif", speed=2)
    mw.save(searches(corridors, "all-paths"), HERE / "all-paths.gif", speed=4)


def manual():
    walls = mw.generate(14, 20, algorithm="obstacles", seed=3, density=0.18).walls
    costs = np.ones(walls.shape)
    costs[3:11, 7:13] = 5
    grid = mw.Grid(walls=walls, costs=costs, moves=8)
    mw.save(searches(grid, "bidirectional", "astar"), HERE / "symbols.svg")
    honeycomb = mw.Grid(walls=walls[:7, :14], moves="hex")
    mw.save_field(honeycomb, mw.distances(honeycomb, (3, 5)), HERE / "field.svg")
    room = mw.load("example:room")
    mw.save(
        searches(room, "astar"), HERE / "scores.svg", step=4, scores=True, title="An empty room"
    )
    mw.save(searches(room, "bfs"), HERE / "tree.svg", tree=True, step=5)


def three_dimensions():
    mw.save(mw.solve(mw.generate(9, 9, levels=3, seed=2)), HERE / "levels.svg")
    pick, places = np.random.default_rng(4), np.indices((40, 60, 80)).transpose(1, 2, 3, 0)
    centres = pick.uniform((5, 12, 15), (35, 48, 65), (9, 3))
    rocks = [np.linalg.norm(places - centre, axis=-1) < pick.uniform(7, 13) for centre in centres]
    volume = mw.Grid(walls=np.any(rocks, axis=0), moves=26)
    mw.save(mw.solve(volume, (2, 2, 2), (37, 57, 77)), HERE / "volume.png")


def photo():
    """The photo is simulated, by the code that the tests use."""
    sys.path.append(str(HERE.parents[1] / "tests"))
    from photographed_mazes import photograph

    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("maze.jpg").write_bytes(photograph(3, rooms=14, turn=9, slant=0.09).data)
        mw.save(mw.solve(mw.load("maze.jpg")), "solved.png")
        with Image.open("solved.png") as solved:
            solved.save(HERE / "solved-photo.jpg", quality=85)


def agents():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        plan = runpy.run_path(str(HERE.parents[1] / "examples/agents.py"))["plan"]
    mw.save(plan, HERE / "agents.gif", speed=6)


if __name__ == "__main__":
    readme()
    tutorial()
    manual()
    photo()
    agents()
    three_dimensions()
