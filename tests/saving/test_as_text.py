"""Text keeps each part of a grid, or says that it would lose it."""

import re

import numpy as np
import pytest

import mazeway as mw
from mazeway.formats import to_text

WALLS = np.eye(3, 4, 1, dtype=bool)
KEPT = {
    "walls": {},
    "exits": {"exits": np.full((3, 4), 10)},
    "start": {"start": (1, 0)},
    "goal": {"goal": [(0, 3), (2, 0)]},
    "order": {"order": "RDLU"},
}
LOST = {
    "costs": ({"costs": 1 + WALLS}, "costs"),
    "moves": ({"moves": "knight"}, "choice of moves"),
    "corners": ({"moves": 8, "corners": "one"}, "corners"),
    "diagonal_cost": ({"moves": 8, "diagonal_cost": 1}, "diagonal cost"),
    "wrap": ({"wrap": True}, "wrap"),
    "portals": ({"portals": [((0, 0), (2, 2), 1)]}, "portals"),
    "pricing": ({"pricing": "mean"}, "pricing"),
    "spacing": ({"spacing": 2}, "spacing"),
    "frame": ({"resolution": 0.05}, "place in the world"),
    "allowed_moves": ({"allowed_moves": np.zeros((4, 3, 4), bool)}, "rule for each move"),
    "move_costs": ({"move_costs": np.ones((4, 3, 4))}, "rule for each move"),
    "an offset's order": ({"moves": [(0, 1), (1, 0)], "order": [(1, 0), (0, 1)]}, "order"),
    "a goal's place": ({"start": (0, 0), "goal": (0, 0)}, "goal under the start"),
    "a start's place": ({"start": (0, 1)}, "wall under an endpoint"),
}


def test_every_entry_of_the_description_is_tried_here():
    assert mw.Grid(walls=WALLS).description().keys() <= KEPT.keys() | LOST.keys()


@pytest.mark.parametrize("entry", KEPT)
def test_what_text_keeps(entry):
    grid = mw.Grid(walls=WALLS, **KEPT[entry])
    again = mw.parse(to_text(grid))
    assert (again.start, again.goals, again.order) == (grid.start, grid.goals, grid.order)
    assert (again.to_scipy() != grid.to_scipy()).nnz == 0


@pytest.mark.parametrize("entry", LOST)
def test_what_it_would_lose_is_named_and_the_advice_works(entry, tmp_path):
    keywords, noun = LOST[entry]
    grid = mw.Grid(walls=WALLS, **keywords)
    with pytest.raises(
        mw.MazeError, match=f"would lose its [^;]*{noun}.*save it as .npz"
    ) as caught:
        mw.save(grid, tmp_path / "grid.txt")
    mw.save(grid, tmp_path / "grid.npz")
    assert mw.load(tmp_path / "grid.npz").equals(grid)
    plain = eval(re.search(r"Grid\(.*", str(caught.value))[0], {"Grid": mw.Grid, "grid": grid})
    assert mw.parse(to_text(plain)).equals(plain)


@pytest.mark.parametrize("suffix", [".txt", ".png"])
def test_the_room_keeps_its_order(suffix, tmp_path):
    mw.save(mw.load("example:room"), tmp_path / f"room{suffix}")
    assert mw.solve(mw.load(tmp_path / f"room{suffix}"), algorithm="dfs").steps == 16


def test_an_order_of_offsets_is_written_in_letters():
    grid = mw.Grid(walls=WALLS, order=[(0, 1), (1, 0), (0, -1), (-1, 0)])
    assert mw.parse(to_text(grid)).order == "RDLU"


def test_small_grids_and_volumes_read_back():
    for seed in range(300):
        arrays = np.random.default_rng(seed)
        walls = arrays.random(arrays.integers(1, 6, 2 + seed % 2)) < arrays.choice([0, 0.3, 0.8, 1])
        ends = arrays.permutation(np.argwhere(~walls))[: seed % 3]
        order = "LURD" if seed % 5 == 0 else None
        grid = mw.Grid(walls=walls, order=order, **dict(zip(["start", "goal"], ends, strict=False)))
        assert mw.parse(to_text(grid)).equals(grid), to_text(grid)


def test_a_grid_laid_out_like_a_micromouse_maze_gains_no_endpoints():
    exits = np.full((16, 16), 15)
    exits[0] &= ~1
    exits[-1] &= ~2
    exits[:, 0] &= ~4
    exits[:, -1] &= ~8
    exits[-1, :2] = 1, 9
    grid = mw.Grid(exits=exits)
    assert mw.parse(to_text(grid)).equals(grid)
