"""Grids of three dimensions: levels side by side, or three projections."""

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.playback.timeline import Timeline
from mazeway.views import box_width, render_field
from mazeway.views.levels import Unfolding
from mazeway.views.palette import LIGHT, rgb
from mazeway.views.terminal.player import Player
from mazeway.views.terminal.screen import Screen


def house():
    walls = np.array([[[0, 0, 1, 0]], [[1, 0, 0, 0]]], bool)
    return mw.Grid(walls=walls, start=(0, 0, 0), goal=(0, 0, 3))


def volume(shape):
    walls = np.random.default_rng(1).random(shape) < 0.2
    walls[0, 0, 0] = walls[-1, -1, -1] = False
    return mw.Grid(walls=walls, moves=26)


@pytest.mark.parametrize("shape", [(5, 7), (1, 3, 4), (7, 5, 3), (16, 2, 2), (17, 5, 9)])
@pytest.mark.parametrize("scale", [1, 3])
def test_a_cell_is_placed_where_its_value_is_spread(shape, scale):
    unfolding = Unfolding(shape, scale)
    for cell in np.random.default_rng(0).integers(0, shape, (10, len(shape))):
        chosen = np.zeros(shape, bool)
        chosen[tuple(cell)] = True
        spread = unfolding.spread(chosen, False, np.logical_or)
        assert sorted(unfolding.places(cell)[:, 0].tolist()) == np.argwhere(spread).tolist()


def test_the_text_box_marks_changes_of_level():
    assert [line.rstrip() for line in mw.render(mw.solve(house())).splitlines()] == [
        "level 0    level 1",
        "─────────  ─────────",
        "│S ^ ▒ E│  │▒ ^ + v│",
        "─────────  ─────────",
        "^ up a level",
        "v down a level",
    ]
    assert box_width(house()) == 20
    assert "│0 1 ▒ 5│  │▒ 2 3 4│" in render_field(house(), mw.distances(house(), (0, 0, 0)))


def test_a_picture_draws_no_line_from_one_level_to_the_next(tmp_path):
    mw.save(mw.solve(house()), tmp_path / "x.png")
    pixels = np.asarray(Image.open(tmp_path / "x.png").convert("RGB"))
    violet = (pixels == rgb(LIGHT.path)).all(-1)
    through_cells = violet[violet.sum(1).argmax()]
    assert np.count_nonzero(np.diff(np.flatnonzero(through_cells)) > 56) == 1


def test_a_large_volume_has_the_route_in_each_of_three_projections():
    route = mw.solve(volume((20, 6, 9)))
    lines = mw.render(route).splitlines()
    assert lines[0].split() == ["from", "above", "from", "the", "front", "from", "the", "side"]
    front = [line[22 : 22 + 18 : 2] for line in lines[2:22]]
    drawn = {(r, c) for r, line in enumerate(front) for c, sign in enumerate(line) if sign in "S+E"}
    assert drawn == {(level, col) for level, _, col in route.cells}


@pytest.mark.parametrize("shape", [(3, 4, 5), (20, 6, 9)])
def test_every_view_takes_three_dimensions(shape, tmp_path):
    grid = volume(shape)
    searches = [mw.trace(grid, algorithm=name) for name in ("astar", "dfs")]
    mw.save(searches, tmp_path / "x.gif", heat=True, labels=True, speed=1000)
    mw.save(searches, tmp_path / "x.svg", step=2, tree=True)
    mw.save_field(grid, mw.distances(grid, (0, 0, 0)), tmp_path / "x.svg")
    mw.save(searches[0], tmp_path / "x.csv")
    assert (tmp_path / "x.csv").read_text().startswith("visit,level,row,col,")
    mw.save(grid, tmp_path / "x.png")
    assert mw.load(tmp_path / "x.png").equals(grid)
    player = Player([Timeline(searches[0])], None)
    screen, player.beats = Screen(player, color=False, ascii=False), 2
    for size in (120, 50), (30, 14), (20, 12):
        for player.other_view in False, True:
            lines = screen.frame(*size)
            assert len(lines) <= size[1]
            assert max(map(len, lines)) <= size[0]
            assert "&" in "".join(line for line in lines if "│" in line) or size[0] < 100


def test_a_stop_shows_where_a_tour_changes_level(tmp_path):
    mw.save(mw.tour(house(), (0, 0, 0), [(1, 0, 3)], (0, 0, 3)), tmp_path / "x.png")
    pixels = np.asarray(Image.open(tmp_path / "x.png").convert("RGB"))
    upper_level = pixels[: len(pixels) * 2 // 3, pixels.shape[1] // 2 :]
    assert (upper_level == rgb(LIGHT.start)).all(-1).sum() > 200


def test_a_pane_is_not_titled_with_a_list_of_offsets():
    search = mw.trace(house(), (0, 0, 0), (0, 0, 3), "bfs")
    screen = Screen(Player([Timeline(search)], None), color=False, ascii=False)
    assert screen.frame(80, 40)[0].strip() == "bfs: Breadth-first search"


@pytest.mark.parametrize("suffix", [".png", ".gif"])
@pytest.mark.parametrize("option", ["numbers", "scores"])
def test_figures_on_projections_are_refused(tmp_path, suffix, option):
    search = mw.trace(mw.Grid(walls=np.zeros((17, 3, 2), bool)), algorithm="astar")
    with pytest.raises(mw.MazeError, match=f"{option} cannot be written"):
        mw.save(search, tmp_path / f"x{suffix}", **{option: True})
