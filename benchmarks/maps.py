"""The Moving AI maps in ../shared, and seeded queries on them."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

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

Cell = tuple[int, int]


@dataclass(frozen=True)
class Map:
    name: str
    walls: np.ndarray
    queries: list[tuple[Cell, Cell]]

    def integer_costs(self) -> np.ndarray:
        """Seeded costs from 1 to 9, as float32 with inf for walls."""
        costs = np.random.default_rng(1).integers(1, 10, self.walls.shape)
        return np.where(self.walls, np.inf, costs).astype(np.float32)

    def float_costs(self) -> np.ndarray:
        """Seeded costs from 1 to 10, as float32 with inf for walls."""
        costs = np.random.default_rng(1).uniform(1, 10, self.walls.shape)
        return np.where(self.walls, np.inf, costs).astype(np.float32)


@cache
def moving_ai(name: str, queries: int = 30) -> Map:
    """A map with a seeded sample of its scenarios. Peers get it too, so it is read here."""
    path = SHARED / "maps/movingai" / f"{name}.map"
    terrain = np.array([list(row) for row in path.read_bytes().split()[7:]])
    scenarios = np.loadtxt(f"{path}.scen", int, skiprows=1, usecols=(5, 4, 7, 6))
    sample = np.random.default_rng(0).choice(scenarios, queries, replace=False).tolist()
    return Map(name, ~np.isin(terrain, list(b".GS")), [((a, b), (c, d)) for a, b, c, d in sample])
