import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

import mazeway as mw
from mazeway import save_field
from mazeway.source import Backdrop, Source
from mazeway.views.palette import HEAT, LIGHT, rgb
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.symbols import WAYPOINT_COLOR

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def saved(tmp_path):
    def save(shown, suffix=".png", **options):
        mw.save(shown, tmp_path / f"out{suffix}", **options)
        data = (tmp_path / f"out{suffix}").read_bytes()
        return ElementTree.fromstring(data) if suffix == ".svg" else Image.open(io.BytesIO(data))

    return save


def where(image, color):
    return (np.asarray(image.convert("RGB")) == rgb(color)).all(-1)


def cell_colors(image, shape, at=(0.5, 0.5)):
    """The colour at one spot in each cell of a picture of one framed map."""
    frame = where(image, LIGHT.muted)
    top, bottom = np.flatnonzero(frame.sum(1) > frame.sum(1).max() * 0.9)
    left, right = np.flatnonzero(frame[top + 1 : bottom].all(0))
    ys = top + 1 + (np.arange(shape[0]) + at[0]) * (bottom - top - 1) / shape[0]
    xs = left + 1 + (np.arange(shape[1]) + at[1]) * (right - left - 1) / shape[1]
    return np.asarray(image.convert("RGB"))[np.ix_(ys.astype(int), xs.astype(int))]


def cells_in(colors, color):
    return set(map(tuple, np.argwhere((colors == rgb(color)).all(-1)).tolist()))


def durations(gif):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]


@pytest.mark.parametrize("suffix", [".png", ".gif"])
def test_each_cell_has_its_colour(saved, corridors, suffix):
    search = mw.trace(corridors, algorithm="dfs")
    *_, image = ImageSequence.all_frames(saved(search, suffix))
    corner, middle, side = (
        cell_colors(image, corridors.shape, at) for at in [(0.06, 0.06), (0.5, 0.5), (0.5, 0.18)]
    )
    assert cells_in(corner, LIGHT.wall) == set(map(tuple, np.argwhere(corridors.walls).tolist()))
    assert cells_in(corner, LIGHT.visited) == set(map(tuple, search.visited.tolist()))
    assert cells_in(corner, LIGHT.frontier) == {(2, 3), (0, 5)}
    assert cells_in(corner, LIGHT.floor) == {(0, 6), (1, 6), (2, 6), (3, 6)}
    assert cells_in(middle, LIGHT.path) == set(search.route.cells[1:-1])
    assert (cells_in(side, LIGHT.start), cells_in(side, LIGHT.goal)) == ({(0, 0)}, {(4, 6)})


def test_visited_and_frontier_differ_in_more_than_colour(saved, corridors):
    image = saved(mw.trace(corridors, algorithm="bfs"))
    corner, middle, ring = (
        cell_colors(image, corridors.shape, at) for at in [(0.06, 0.06), (0.5, 0.5), (0.5, 0.31)]
    )
    is_inked = {
        name: ((middle[cell] != corner[cell]).any(), (ring[cell] != corner[cell]).any())
        for name, cell in {"visited": (0, 3), "frontier": (1, 6), "floor": (2, 6)}.items()
    }
    assert is_inked == {"visited": (1, 0), "frontier": (0, 1), "floor": (0, 0)}


def test_heat_darkens_in_visit_order(saved, corridors):
    search = mw.trace(corridors, algorithm="bfs")
    colors = cell_colors(saved(search, heat=True), corridors.shape, (0.06, 0.06))
    lightness = colors[tuple(search.visited.T)] @ [0.3, 0.59, 0.11]
    assert (np.diff(lightness) < 0).all()


def test_numbers_are_the_visit_order(saved, corridors):
    search = mw.trace(corridors, algorithm="bfs")
    texts = saved(search, ".svg", numbers=True).iter(f"{SVG}text")
    placed = sorted((float(t.get("y")), float(t.get("x")), t.text) for t in texts)
    by_place = sorted(enumerate(search.visited.tolist(), 1), key=lambda pair: pair[1])
    assert [text for *_, text in placed if text.isdigit()] == [str(n) for n, _ in by_place]


def test_numbers_that_cannot_be_read_are_refused(saved):
    with pytest.raises(mw.MazeError, match=r"numbers.*heat"):
        saved(mw.trace(mw.Grid(walls=np.zeros((2, 900))), algorithm="bfs"), numbers=True)


def test_field(tmp_path):
    grid = mw.Grid(walls=[[0, 0, 0, 1, 0]])
    save_field(grid, mw.distances(grid, (0, 0)), tmp_path / "field.png")
    colors = cell_colors(Image.open(tmp_path / "field.png"), grid.shape, (0.1, 0.1))
    expected = [HEAT[0], HEAT[-1], LIGHT.wall, LIGHT.floor]
    assert colors[0, [0, 2, 3, 4]].tolist() == [list(rgb(color)) for color in expected]


@pytest.mark.parametrize("rule", [{"wrap": True}, {"portals": [((0, 0), (0, 8), 1)]}])
def test_a_leap_is_not_drawn_as_a_walk(saved, rule):
    image = saved(mw.solve(mw.Grid(walls=np.zeros((1, 9)), **rule)))
    widest = where(image, LIGHT.path).sum(1).max()
    assert 0 < widest < image.width / 2


@pytest.mark.parametrize("size", [2, 6, 14, 56])
def test_each_pixel_of_a_honeycomb_belongs_to_the_nearest_cell(size):
    layout = Layout(4, 5, size, hex=True)
    owners = layout.pixels(np.arange(1, 21, dtype=np.uint8).reshape(4, 5), outside=0)
    centres = layout.centres(np.argwhere(np.ones((4, 5))))
    gaps = np.linalg.norm(np.argwhere(owners)[:, None, ::-1] + 0.5 - centres, axis=2)
    assert (gaps[np.arange(len(gaps)), owners[owners > 0] - 1] < gaps.min(1) + 1).all()
    assert len(set(np.bincount(owners.ravel())[1:].tolist())) == 1


@pytest.mark.parametrize("seed", range(55))
def test_every_rule_and_algorithm_can_be_drawn(saved, random_trace, seed):
    search = random_trace(seed)
    options = {"numbers": seed % 2 == 0 and max(search.grid.shape) < 50, "heat": seed % 3 == 0}
    assert where(saved(search, **options), LIGHT.start).any()
    assert saved(search.route, ".svg", **options).find(f"{SVG}path") is not None
    assert saved(search, ".gif", speed=len(search.visited) * 5, **options).n_frames > 1


@pytest.mark.parametrize("shape", [(1, 1), (1, 200_000), (200_000, 1), (300, 300)])
def test_extreme_shapes_make_pictures_of_ordinary_size(saved, shape):
    route = mw.solve(mw.Grid(walls=np.zeros(shape, bool)), algorithm="bfs")
    image = saved(route)
    assert image.width * image.height < 8_000_000
    assert where(image, LIGHT.start).any()
    assert len(ElementTree.tostring(saved(route, ".svg"))) < 500_000


def test_a_gif_has_a_frame_for_each_visit_at_the_speed_asked(saved, corridors):
    search = mw.trace(corridors, algorithm="bfs")
    assert durations(saved(search, ".gif", speed=5))[:-1] == [200] * len(search.visited)


def test_a_gif_of_all_paths_shows_each_path(saved, corridors):
    frames = ImageSequence.Iterator(saved(mw.trace(corridors, algorithm="all-paths"), ".gif"))
    drawn = [cells_in(cell_colors(frame, corridors.shape), LIGHT.path) for frame in frames]
    for path in mw.all_paths(corridors):
        assert set(map(tuple, path[1:-1].tolist())) in drawn


def test_a_long_search_folds_several_visits_into_a_frame(saved):
    search = mw.trace(mw.Grid(walls=np.zeros((100, 100))), algorithm="bfs")
    times = durations(saved(search, ".gif", speed=10_000))[:-1]
    assert (len(times), sum(times)) == (13, 1000)


def test_traces_go_side_by_side(saved, corridors):
    searches = [mw.trace(corridors, algorithm=name) for name in ("bfs", "dfs")]
    texts = [text.text for text in saved(searches, ".svg").iter(f"{SVG}text")]
    assert "Breadth-first search, order UDLR" in texts
    assert {"18 visited, route of 10 steps", "15 visited, route of 14 steps"} <= set(texts)


def test_a_name_stays_text(saved, corridors):
    svg = saved(corridors.replace(source=Source(name="<b>a & b</b>\x07\udcff")), ".svg")
    assert svg.find(f"{SVG}title").text == "<b>a & b</b>??"


@pytest.mark.parametrize("pitch", [1, 2, 9, 20])
@pytest.mark.parametrize("mode", ["1", "P", "RGB", "LA"])
def test_a_route_goes_on_the_picture_that_it_came_from(saved, corridors, pitch, mode):
    walls = np.kron(corridors.walls, np.ones((pitch, pitch), bool))
    own, file = Image.fromarray(~walls).convert(mode), io.BytesIO()
    if mode == "LA":
        own = Image.merge("LA", [Image.new("L", own.size), Image.fromarray(walls).convert("L")])
    own.save(file, "PNG")
    centres = [(np.arange(length) + 0.5) * pitch for length in corridors.shape]
    grid = corridors.replace(source=Source(backdrop=Backdrop(file.getvalue(), *centres)))
    route = mw.solve(grid)

    pixels = np.asarray(saved(route).convert("RGB"))
    colors = pixels[pitch // 2 :: pitch, pitch // 2 :: pitch]
    assert cells_in(colors, LIGHT.path) == set(route.cells[1:-1])
    assert not pixels[walls].any()
    assert (colors[0, 6] == 255).all()
    assert saved(route, ".svg").find(f"{SVG}image").get("width") == str(7 * pitch)


def read_pixel_by_pixel(walls):
    file = io.BytesIO()
    Image.fromarray(~walls).save(file, "PNG")
    backdrop = Backdrop(file.getvalue(), *(np.arange(length) + 0.5 for length in walls.shape))
    return mw.Grid(walls=walls).replace(source=Source(backdrop=backdrop))


def test_in_wide_corridors_a_route_is_bold_and_still_hides_no_wall(saved):
    walls = np.zeros((80, 200), bool)
    walls[38:42, :150] = True
    route = mw.solve(read_pixel_by_pixel(walls), (20, 20), (60, 20))
    image = saved(route)
    assert where(image, LIGHT.path).sum() > 2 * len(route.path)
    assert where(image, LIGHT.start).sum() > 50
    assert where(image, "#000000")[walls].all()


def test_a_route_on_a_picture_of_small_rooms_keeps_off_their_thin_walls(saved):
    lines = np.arange(61) % 5 == 0
    pixels = read_pixel_by_pixel(lines | lines[:, None]).source.backdrop.image
    backdrop = Backdrop(pixels, *[np.arange(12) * 5 + 3.0] * 2)
    grid = mw.Grid(exits=np.full((12, 12), 15)).replace(source=Source(backdrop=backdrop))
    image = saved(mw.solve(grid, (1, 0), (1, 11)))
    assert where(image, LIGHT.path).any()
    assert where(image, "#000000")[lines].all()


@pytest.mark.parametrize("suffix", [".png", ".gif"])
@pytest.mark.parametrize("search", [mw.solve, mw.trace])
def test_waypoints_are_joined_by_straight_lines(saved, search, suffix):
    shown = search(mw.Grid(walls=np.zeros((7, 7))), algorithm="bfs")
    image = saved(shown, suffix, waypoints=[(0, 0), (3, 3), (3, 6), (6, 6)])
    if suffix == ".gif":
        assert not where(image, WAYPOINT_COLOR)[: image.height * 3 // 4].any()
        image.seek(image.n_frames - 1)
    crossed = {(1, 1), (2, 2), (3, 3), (3, 4), (3, 5), (3, 6), (4, 6), (5, 6)}
    assert cells_in(cell_colors(image, (7, 7)), WAYPOINT_COLOR) == crossed


def test_waypoints_go_on_the_users_picture_too(saved):
    route = mw.solve(read_pixel_by_pixel(np.zeros((200, 200), bool)), (20, 20), (180, 180))
    image = saved(route, waypoints=mw.smooth(route.grid, route))
    assert where(image, WAYPOINT_COLOR).diagonal()[40:160].all()


def test_waypoints_must_lie_on_the_map_of_one_route(saved, corridors):
    trace = mw.trace(corridors)
    for shown, cell, cause in [
        (trace, (9, 9), "outside"),
        ([trace, trace], (0, 0), "one route"),
        (corridors, (0, 0), "needs a search"),
    ]:
        with pytest.raises(mw.MazeError, match=cause):
            saved(shown, waypoints=[cell])


def test_a_sparse_stamp_paints_the_same_pixels_as_a_pasted_one(saved, monkeypatch):
    grid = mw.Grid(walls=mw.generate(40, 40, "obstacles", seed=1).walls, moves=8)
    search = mw.trace(grid, algorithm="astar")
    point_by_point = np.asarray(saved(search, ".png"))
    monkeypatch.setattr("mazeway.views.pictures.raster._SPARSE_SHARE", 0)
    assert (np.asarray(saved(search, ".png")) == point_by_point).all()
