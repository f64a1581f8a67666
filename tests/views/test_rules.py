"""Views of a route whose grid has changed, and of the less common rules."""

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.views.basemap import basemap_of
from mazeway.views.palette import LIGHT, rgb


def row_of(length, **rules):
    return mw.Grid(walls=np.zeros((1, length), bool), **rules)


@pytest.fixture
def where(tmp_path):
    """Save a PNG, and give which of its pixels have a colour."""

    def find(shown, color, **options):
        mw.save(shown, tmp_path / "x.png", **options)
        return (np.asarray(Image.open(tmp_path / "x.png").convert("RGB")) == rgb(color)).all(-1)

    return find


@pytest.mark.parametrize(("col", "line"), [(0, "│▒ + E│"), (1, "│S ▒ E│"), (2, "│S + ▒│")])
@pytest.mark.parametrize("options", [{}, {"numbers": True}])
def test_a_wall_built_on_a_route_shows(col, line, options, where):
    grid = row_of(3)
    route = mw.solve(grid)
    grid.update((0, col), wall=True)
    lines = mw.render(route).splitlines()
    assert (lines[1], lines[-1]) == (line, f"a new wall blocks the route at (0,{col})")
    assert where(route, LIGHT.wall, **options).sum() >= 55 * 55


def test_a_thin_wall_built_across_a_route_shows(where):
    grid = mw.Grid(exits=[[8, 12, 4]])
    route = mw.solve(grid)
    grid.update((0, 1), exits=4)
    assert mw.render(route).endswith("blocks the route at (0,2)")
    grid.update((0, 2), exits=0)
    middle = where(route, LIGHT.path).sum(1).argmax()
    assert np.count_nonzero(np.diff(where(route, LIGHT.wall)[middle].astype(int)) > 0) == 3


def test_a_goal_on_a_wall_still_shows_with_nearest():
    route = mw.solve(mw.Grid(walls=[[0, 0, 1]]), (0, 0), (0, 2), nearest=True)
    assert mw.render(route).splitlines()[1:] == ["│S + E│", "───────"]


def test_avoided_cells_show_in_routes_and_traces(where):
    grid = mw.Grid(walls=np.zeros((2, 3), bool), start=(0, 0), goal=(0, 2))
    for shown in mw.solve(grid, avoid=[(0, 1)]), mw.trace(grid, avoid=[(0, 1), (0, 2)]):
        lines = mw.render(shown).splitlines()
        assert (lines[1], lines[-1]) == ("│S / E│", "/ avoided")
        assert where(shown, LIGHT.avoided).sum() > 45 * 45


def test_a_rule_that_forbids_moves_is_drawn_as_thin_walls_and_arrows():
    heights = [[0, 1, 3, 9]]
    grid = row_of(4).with_rule(heights, lambda here, there, _: (there - here < 2) & (here < 9))
    assert mw.render(grid).splitlines()[1] == "│       <   │   │"


def test_what_cannot_be_drawn_is_noted():
    priced = row_of(2).with_rule([[1, 2]], lambda here, there, length: here + there + length)
    assert mw.render(priced).endswith("a rule sets the cost of each move")
    assert mw.render(row_of(2, spacing=(2, 0.5))).endswith("a cell measures 2 by 0.5")


def test_a_tour_shows_its_stops_and_which_way_it_goes(where):
    path = np.array([(0, col) for col in (1, 0, *range(1, 8))])
    route = mw.Route(True, path, 8, 0, row_of(8), (0, 1), [(0, 7)], stops=path[[1]])
    assert mw.render(route).splitlines()[1] == "│! S + + + + + E│"
    violet = where(route, LIGHT.path)
    middle = np.flatnonzero(violet.sum(1) > 50).mean().round().astype(int)
    assert np.count_nonzero(np.diff(violet[middle].astype(int)) < 0) > 5  # Arrowheads break it.


def test_a_shaped_maze_has_doors_and_nothing_round_it(where):
    mask = np.hypot(*np.indices((9, 9)) - 4) < 3.2
    maze = mw.generate(9, 9, thin=True, mask=mask, seed=1)
    assert (basemap_of(maze).outside == ~mask).all()
    assert where(maze, LIGHT.wall).mean() < 0.1
    row, col = maze.start
    assert mw.render(maze).splitlines()[2 * row][4 * col + 2] == " "
