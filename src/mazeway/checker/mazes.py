"""The mazes that a search is tried on, and how to make one of them smaller.

Here a maze is an array of entry costs, with inf for a wall, and its two endpoints.
"""

import random
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.generators import generate
from mazeway.grid import Grid

LARGEST_SIDE = 11
MAZES_A_SIDE = 49
LONG_SIDES = 19, 23, 27
"""Long routes show a limit on depth or steps. These stay within Python's limit on recursion."""


class Maze(NamedTuple):
    costs: NDArray[np.float64]
    start: Cell
    goal: Cell

    def grid(self) -> Grid:
        walls = np.isinf(self.costs)
        costs = None if (self.costs[~walls] == 1).all() else self.costs
        return Grid(walls=walls, costs=costs, start=self.start, goal=self.goal)


def trial_mazes(with_costs: bool, seed: int) -> Iterator[Maze]:
    """From small to large, so that the first failure is quick to find and to shrink."""
    yield Maze(np.ones((1, 2)), (0, 0), (0, 1))
    yield Maze(np.ones((1, 2)), (0, 0), (0, 0))
    yield Maze(np.array([[1, 1, np.inf, 1]]), (0, 0), (0, 3))
    chance = random.Random(seed)
    for side in range(2, LARGEST_SIDE + 1):
        yield Maze(np.ones((side, side)), (0, 0), (side - 1, side - 1))
        for _ in range(MAZES_A_SIDE * (1 + with_costs)):  # mistakes with costs are rarer
            yield random_maze(chance, side, with_costs)
    for side in LONG_SIDES:
        walls = generate(side + 2, side + 2, seed=chance.getrandbits(32)).walls[1:-1, 1:-1]
        yield Maze(np.where(walls, np.inf, 1), (0, 0), (side - 1, side - 1))


def random_maze(chance: random.Random, side: int, with_costs: bool) -> Maze:
    """Corridors with loops, or scattered walls. Where those are dense, there is often no route."""
    shape = side, chance.randint(max(2, side - 3), side + 2)
    draws = np.array([chance.random() for _ in range(2 * shape[0] * shape[1])]).reshape(2, *shape)
    if side > 4 and chance.random() < 0.3:
        carved = generate(side + 2, shape[1] + 2, seed=chance.getrandbits(32), loops=0.3)
        walls = carved.walls[1:-1, 1:-1]
    else:
        walls = draws[0] < chance.choice([0.1, 0.25, 0.25, 0.35])
    dear_share = chance.choice([0, 0.3, 0.6, 1, 1, 1]) if with_costs else 0
    costs = np.where(draws[1] < dear_share, 1 + draws[1] * 1000 // 1 % 9, 1)
    costs[walls] = np.inf
    # The ends of the longest of a few lines, since a short route shows few mistakes.
    cells = [(chance.randrange(shape[0]), chance.randrange(shape[1])) for _ in range(6)]
    start, goal = max(
        zip(cells[:3], cells[3:], strict=True), key=lambda ends: abs(np.subtract(*ends)).sum()
    )
    for cell in start, goal:
        costs[cell] = 1 if walls[cell] else costs[cell]
    return Maze(costs, start, goal)


def simpler_mazes(maze: Maze) -> Iterator[Maze]:
    """Mazes that are one change simpler: with a row or column less, or with a cheaper cell."""
    for axis, size in enumerate(maze.costs.shape):
        for line in range(size if size > 1 else 0):
            costs = np.delete(maze.costs, line, axis)
            start, goal = (shifted(end, axis, line, size) for end in (maze.start, maze.goal))
            keeps_ends = (start == goal) == (maze.start == maze.goal)
            if keeps_ends and np.isfinite(costs[start] + costs[goal]):
                yield Maze(costs, start, goal)
    for row, col in np.argwhere(maze.costs > 1).tolist():
        costs = maze.costs.copy()
        costs[row, col] = 1
        yield maze._replace(costs=costs)


def shifted(cell: Cell, axis: int, line: int, size: int) -> Cell:
    """Where a cell is once a line has gone. A cell on that line moves to the next."""
    place = list(cell)
    place[axis] = min(cell[axis] - (cell[axis] > line), size - 2)
    return place[0], place[1]
