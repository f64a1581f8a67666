"""A PNG that carries its grid loads as that grid."""

import io

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.formats import read
from mazeway.formats.stamp import stamped


def blank():
    file = io.BytesIO()
    Image.new("RGB", (9, 7), "white").save(file, "PNG")
    return file.getvalue()


GRIDS = {
    "a thick border": mw.Grid(walls=np.pad(np.eye(4, dtype=bool), 3, constant_values=True)),
    "no walls": mw.Grid(walls=np.zeros((3, 8), bool), moves=8, corners="always"),
    "four goals": mw.parse("S...\n.GG.\n.GG."),
    "one-way doors": mw.Grid(exits=[[8, 6], [0, 1]], start=(0, 0), goal=(1, 1)),
    "a room": mw.load("example:room"),
}


@pytest.mark.parametrize("grid", GRIDS.values(), ids=GRIDS)
def test_the_grid_comes_back(grid):
    again = read(stamped(blank(), grid), "grid.png")
    assert np.array_equal(again.walls, grid.walls)
    assert np.array_equal(again.exits, grid.exits)
    assert (again.start, again.goals) == (grid.start, grid.goals)


def test_what_cannot_come_back_is_refused():
    picture = stamped(blank(), mw.Grid(costs=[[1, 5]]))
    with pytest.raises(mw.MazeError, match=r"whose costs cannot .*--cell-size"):
        read(picture, "grid.png")
    assert read(picture, "grid.png", cell_size=1).shape == (7, 9)


def test_an_edited_picture_is_read_by_its_pixels():
    file = io.BytesIO()
    Image.open(io.BytesIO(stamped(blank(), GRIDS["a room"]))).save(file, "PNG")
    assert read(file.getvalue(), "grid.png").shape == (7, 9)
