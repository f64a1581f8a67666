"""Files that earlier versions saved. They must always open, so never write them again."""

import json
from pathlib import Path

import numpy as np
import pytest

import mazeway as mw

DATA = Path(__file__).parent / "data"
RELEASED = json.loads((DATA / "version-0.1" / "expected.json").read_text())


def with_a_closed_portal(grid):
    grid.update(grid.portals[0][1], wall=True)
    return grid


HEIGHTS = np.arange(12).reshape(3, 4) ** 2 % 7
FORMAT_1 = {
    "plain": lambda: mw.Grid(walls=np.eye(3, 4, 2)),
    "level": lambda: with_a_closed_portal(
        mw.Grid(
            walls=np.eye(3, 4, 2),
            costs=np.where(np.eye(3, 4, 3), np.inf, HEIGHTS / 10),
            exits=15 - HEIGHTS,
            start=(0, 0),
            goal=[(2, 3), (2, 0)],
            order="RDLU",
            moves=8,
            corners="one",
            diagonal_cost=1.5,
            wrap=True,
            portals=[((0, 0), (2, 1), 0.25), ((2, 3), (0, 1), 3)],
        )
    ),
    "terrain": lambda: mw.Grid(
        costs=HEIGHTS + 1, pricing="mean", spacing=(30, 22.5), resolution=22.5, origin=(5, -7, 0.5)
    ),
    "slopes": lambda: mw.Grid(
        walls=np.zeros((3, 4)),
        moves=[(0, 1), (1, 0), (1, -2)],
        allowed_moves=[HEIGHTS < 4, HEIGHTS != 1, HEIGHTS > 0],
        move_costs=[1 + HEIGHTS / 4, HEIGHTS, np.where(HEIGHTS == 2, np.inf, 3)],
    ),
    "volume": lambda: mw.Grid(
        walls=HEIGHTS.reshape(2, 2, 3) == 4, moves=18, portals=[((0, 0, 0), (1, 1, 2), 1)]
    ),
}


@pytest.mark.parametrize("suffix", [".txt", ".png"])
@pytest.mark.parametrize("name", RELEASED)
def test_what_version_0_1_saved(name, suffix):
    grid, expected = mw.load(DATA / "version-0.1" / f"{name}{suffix}"), RELEASED[name]
    assert grid.walls.tolist() == expected["walls"]
    assert (list(grid.start), list(map(list, grid.goals))) == (expected["start"], expected["goals"])
    saved = mw.Grid(walls=expected["walls"], exits=expected["exits"])
    assert (grid.to_scipy() != saved.to_scipy()).nnz == 0


@pytest.mark.parametrize("name", [*(f"{name}.npz" for name in FORMAT_1), "level.png", "level.html"])
def test_version_1_of_the_format(name):
    assert mw.load(DATA / "format-1" / name).equals(FORMAT_1[Path(name).stem]())


@pytest.mark.parametrize("suffix", [".npz", ".png", ".html"])
@pytest.mark.parametrize("name", FORMAT_1)
def test_every_kind_of_file_carries_the_whole_grid(name, suffix, tmp_path):
    grid, path = FORMAT_1[name](), tmp_path / f"grid{suffix}"
    mw.save(mw.solve(grid) if suffix == ".html" else grid, path)
    assert mw.load(path).equals(grid)


def test_a_real_map_still_needs_its_endpoints(tmp_path):
    mw.save(mw.parse("type octile\nheight 1\nwidth 3\nmap\n...\n"), tmp_path / "map.npz")
    with pytest.raises(mw.MazeError, match="no start"):
        mw.solve(mw.load(tmp_path / "map.npz"))
