"""Checks of plans for many agents. Nothing here calls mazeway.

`check_plan` is the validator that every plan in the tests and benchmarks goes through.
`has_plan` is a brute-force search over the joint states of a few agents.
"""

from dataclasses import dataclass
from itertools import combinations, product

import numpy as np


@dataclass
class Rules:
    shape: tuple
    moves: np.ndarray
    """Every legal move, shaped (moves, 2, dimensions): the cell left and the cell entered."""
    diagonals: tuple = ()
    """The offsets of the moves that can cross."""
    wrap: bool = False

    def number(self, cells):
        return np.ravel_multi_index(tuple(np.moveaxis(cells, -1, 0)), self.shape)

    def midpoint(self, here, there):
        """Twice the middle of a diagonal move; None for any other."""
        plain = tuple(b - a for a, b in zip(here, there, strict=True))
        offset = tuple(
            -np.sign(part) if self.wrap and size > 2 and abs(part) == size - 1 else part
            for part, size in zip(plain, self.shape, strict=True)
        )
        if offset not in self.diagonals:
            return None
        return tuple(
            (2 * a + d) % (2 * n) for a, d, n in zip(here, offset, self.shape, strict=True)
        )

    def collide(self, one, other):
        """Whether two moves, each (here, there), cannot be made in the same step."""
        if one[1] == other[1] or one == other[::-1]:
            return True
        middle = self.midpoint(*one)
        return middle is not None and middle == self.midpoint(*other)


def straight_rules(walls):
    """Moves along the axes, between open cells."""
    pairs = []
    for axis, offset in enumerate(np.eye(walls.ndim, dtype=int)):
        both_open = ~np.delete(walls, -1, axis) & ~np.delete(walls, 0, axis)
        cells = np.argwhere(both_open)
        pairs += [np.stack([cells, cells + offset], 1), np.stack([cells + offset, cells], 1)]
    return Rules(walls.shape, np.concatenate(pairs))


def check_plan(rules, paths, starts, goals):
    """Assert that the paths solve the problem, and return their sum of costs."""
    paths = np.asarray(paths)
    assert np.array_equal(paths[:, 0], starts), "an agent does not begin at its start"
    assert np.array_equal(paths[:, -1], goals), "an agent does not end at its goal"
    size = int(np.prod(rules.shape))
    at = rules.number(paths).T  # a row for each step
    here, there = at[:-1], at[1:]
    legal = rules.number(rules.moves[:, 0]) * size + rules.number(rules.moves[:, 1])
    assert np.isin((here * size + there)[here != there], legal).all(), "a move is not legal"
    assert np.diff(np.sort(at)).all(), "two agents share a cell"
    links = np.minimum(here, there) * size + np.maximum(here, there)
    assert np.diff(np.sort(links)).all(), "two agents swap cells"
    for step in range(len(here) if rules.diagonals else 0):
        middles = [rules.midpoint(*move) for move in paths[:, step : step + 2].tolist()]
        middles = [middle for middle in middles if middle is not None]
        assert len(set(middles)) == len(middles), "two agents cross"
    has_moves_left = np.logical_or.accumulate((here != there)[::-1])
    return int(has_moves_left.sum())


def has_plan(rules, starts, goals):
    options = {}
    for here, there in rules.moves.tolist():
        options.setdefault(tuple(here), set()).add(tuple(there))
    clashes = {}

    def clash(pair):
        if pair not in clashes:
            clashes[pair] = rules.collide(*pair)
        return clashes[pair]

    seen, pending = {tuple(starts)}, [tuple(starts)]
    while pending and tuple(goals) not in seen:
        now = pending.pop()
        for then in product(*({cell} | options.get(cell, set()) for cell in now)):
            moves = zip(now, then, strict=True)
            if then not in seen and not any(map(clash, combinations(moves, 2))):
                seen.add(then)
                pending.append(then)
    return tuple(goals) in seen
