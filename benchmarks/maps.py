"""The Moving AI maps in ../shared, and queries on them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

import mazeway as mw
from benchmarks.options import options

SHARED = Path(__file__).resolve().parents[2] / "shared"

LARGE = [
    "dao/brc202d",
    "bg512/AR0011SR",
    "mazes/maze512-1-0",
    "mazes/maze512-32-0",
    "random/random512-25-0",
    "rooms/32room_000",
    "street/Paris_0_1024",
    "sc1/Aftershock",
]
HELD_OUT = [  # Never tune on these.
    "bg512/AR0300SR",
    "mazes/maze512-4-0",
    "random/random512-10-0",
    "random/random512-40-0",
    "rooms/8room_000",
    "sc1/IceFloes",
    "street/Boston_0_512",
]

Cell = tuple[int, ...]
Query = tuple[Cell, Cell]


@dataclass(frozen=True, eq=False)
class Map:
    name: str
    walls: np.ndarray
    queries: list[Query]

    def equal_costs(self) -> np.ndarray:
        """As float32 with inf for walls, like the others."""
        return np.where(self.walls, np.float32(np.inf), np.float32(1))

    def integer_costs(self) -> np.ndarray:
        """Seeded costs from 1 to 9."""
        costs = np.random.default_rng(1).integers(1, 10, self.walls.shape)
        return np.where(self.walls, np.inf, costs).astype(np.float32)

    def float_costs(self) -> np.ndarray:
        """Seeded costs from 1 to 10."""
        costs = np.random.default_rng(1).uniform(1, 10, self.walls.shape)
        return np.where(self.walls, np.inf, costs).astype(np.float32)


@cache
def moving_ai(name: str, queries: int = 1000) -> Map:
    """A map with up to so many of its scenarios. Peers get it too, so it is read here."""
    path = SHARED / "maps/movingai" / f"{name}.map"
    terrain = np.array([np.frombuffer(row, np.uint8) for row in path.read_bytes().split()[7:]])
    scenarios = np.loadtxt(f"{path}.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
    sample = scenarios[spread_out(len(scenarios))[:queries]]
    return Map(name, ~np.isin(terrain, list(b".GS")), as_queries(sample))


def chosen_maps(names: Iterable[str]) -> Iterator[Map]:
    """Those of the Moving AI maps that were asked for."""
    return map(moving_ai, filter(options.wants_input, names))


def spread_out(count: int) -> np.ndarray:
    """An order in which the first few, however many, are spread evenly over the whole range.

    Scenario files run from short routes to long, and a slow peer gets only the first few.
    """
    golden_ratio = (1 + 5**0.5) / 2
    ranks = (np.arange(count) * golden_ratio + 0.5) % 1
    return ranks.argsort().argsort()


def as_queries(ends: np.ndarray) -> list[Query]:
    """Each row holds the coordinates of a start and then of a goal."""
    return [(tuple(a), tuple(b)) for a, b in ends.reshape(len(ends), 2, -1).tolist()]


def largest_region(walls: np.ndarray) -> np.ndarray:
    labels = mw.regions(mw.Grid(walls=walls))
    return labels == np.bincount(labels[labels > 0]).argmax()


def random_queries(starts: np.ndarray, goals: np.ndarray, count: int = 1000) -> list[Query]:
    """Seeded pairs of cells, one from each mask."""
    random = np.random.default_rng(0)
    picks = [random.choice(np.flatnonzero(mask), count) for mask in (starts, goals)]
    return as_queries(np.hstack([np.transpose(np.unravel_index(p, starts.shape)) for p in picks]))
