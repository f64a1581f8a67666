"""The PDF, as a PDF reader renders it, and the GIF of a carving."""

import io

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from scipy import ndimage

import mazeway as mw
from mazeway.generators import GENERATORS, carve
from mazeway.views.carving import carving_gif
from mazeway.views.line_art import line_art

DISC = np.hypot(*np.ogrid[-5:6, -5:6]) < 5.5


@pytest.fixture
def pages(tmp_path):
    def pages(shown, **options):
        mw.save(shown, tmp_path / "sheet.pdf", **options)
        with pypdfium2.PdfDocument(tmp_path / "sheet.pdf") as pdf:
            kinds = {item.type for page in pdf for item in page.get_objects()}
            assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in kinds
            return [
                (page.get_textpage().get_text_range(), np.array(page.render(1.5).to_pil()))
                for page in pdf
            ]

    return pages


def has_route(pixels):
    return bool((pixels[..., 2] > pixels[..., 1] + 100.0).any())


def test_the_answers_have_pages_of_their_own_and_ink_is_spared(pages):
    mazes = [mw.generate(9, 9, seed=seed, thin=True) for seed in range(7)]
    sheet = pages(mazes, answers=True, title="Año (1) \\ <b>")
    assert [has_route(pixels) for _, pixels in sheet] == [False, False, True, True]
    assert all(pixels.mean() > 0.95 * 255 for _, pixels in sheet)
    assert "Año (1) \\ <b>" in sheet[0][0]
    assert "Maze 7" in sheet[1][0]
    assert f"Maze 7: route of {mw.solve(mazes[6]).steps} steps" in sheet[3][0]
    assert len(pages(mazes)) == 2


@pytest.mark.parametrize("mask", [None, DISC])
def test_on_paper_a_thin_maze_is_two_walls_with_the_route_between(pages, mask):
    """A perfect maze with one way in and one way out is parted in two by its route."""
    (_, puzzle), (_, key) = pages(mw.generate(11, 11, seed=1, thin=True, mask=mask), answers=True)
    labels, _ = ndimage.label(puzzle.max(axis=2) < 200)
    assert np.count_nonzero(np.bincount(labels.ravel())[1:] > 1000) == 2
    walls = np.isin(labels, np.flatnonzero(np.bincount(labels.ravel()) > 1000)[1:])
    assert has_route(key)
    assert not has_route(key * ndimage.binary_dilation(walls, iterations=3)[..., None])


@pytest.mark.parametrize("seed", range(8))
def test_a_line_is_drawn_exactly_where_there_is_no_move(seed):
    grid = [
        mw.generate(11, 11, seed=seed, loops=0.2, thin=True, mask=DISC),
        mw.generate(6, 9, "obstacles", seed),
        mw.generate(9, 12, seed=seed, loops=0.2),
        mw.generate(11, 11, seed=seed, mask=DISC),
    ][seed % 4]
    art = line_art(grid)
    stride = art.cells_a_room
    rooms = [cell for cell in np.argwhere(~grid.walls) if stride == 1 or (cell % 2).all()]
    for cell in rooms:
        for step in np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]):
            middle = art.centres([cell])[0] + step[::-1] / 2
            is_drawn = ((art.walls[:, :2] <= middle) & (middle <= art.walls[:, 2:])).all(1).any()
            door = (tuple(cell), step[0]) in [(grid.start, -1), (*grid.goals, 1)]
            is_open = tuple(cell + step) in grid.neighbours(cell)
            assert is_drawn != (is_open or (door and grid.exits is not None))


@pytest.mark.parametrize("rules", [{}, {"moves": 8}, {"moves": 8, "corners": "one"}], ids=str)
def test_no_answer_goes_through_a_line(rules):
    for seed in range(40):
        grid = [
            mw.generate(6, 6, "obstacles", seed),
            mw.generate(5, 6, seed=seed, loops=0.5, thin=True),
            mw.generate(9, 12, seed=seed, loops=0.3),
        ][seed % 3].replace(**rules)
        art = line_art(grid)
        points = art.centres(mw.solve(grid).path)
        points = np.vstack([points, (points[1:] + points[:-1]) / 2])[:, None]
        low, high = art.walls[:, :2], art.walls[:, 2:]
        touches = ((low <= points) & (points <= high)).all(2)
        is_mid_line = ((low < points) & (points < high)).any(2)
        assert not (touches & is_mid_line if "corners" in rules else touches).any()


def test_a_routes_stops_and_avoided_cells_are_named(pages):
    room = mw.load("example:room")
    [(text, _)] = pages(
        [mw.tour(room, None, [(1, 8)], (7, 7)), mw.solve(room, avoid=[(4, 4), (5, 5)])]
    )
    assert (text.count("stop"), text.count("avoid")) == (1, 2)


def test_costs_and_a_given_route_are_shown(pages):
    [(text, pixels)] = pages(mw.solve(mw.Grid(costs=[[1, 7.5], [4, 1]], moves=8)))
    assert all(part in text for part in ("7.5", "4", "S", "E", "diagonal"))
    assert has_route(pixels)


@pytest.mark.parametrize(
    ("shown", "options", "message"),
    [
        (lambda grid: grid.replace(wrap=True), {}, "joined edges"),
        (lambda grid: grid.replace(moves="hex"), {}, "moves other than"),
        (lambda grid: grid.replace(portals=[((1, 1), (3, 3), 1)]), {}, "portals"),
        (lambda grid: mw.Grid(exits=[[8, 0]]), {}, "one-way"),
        (lambda grid: mw.generate(5, 5, levels=3), {}, "worksheet"),
        (lambda grid: mw.generate(3, 2001), {}, "too large"),
        (lambda grid: [grid, mw.trace(grid)], {}, "mazes or routes"),
        (lambda grid: grid.replace(spacing=(1, 2)), {}, "spacing"),
        (
            lambda grid: [mw.solve(grid), grid.update((1, 1), wall=True)][0],
            {},
            "solve the maze again",
        ),
        (lambda grid: [], {}, "one or more"),
        (lambda grid: grid, {"title": "迷路"}, "Western Europe, not '迷'"),
        (lambda grid: grid.replace(moves=8, corners="always"), {}, "between two walls"),
    ],
)
def test_what_paper_cannot_show_is_refused(pages, shown, options, message):
    with pytest.raises(mw.MazeError, match=message):
        pages(shown(mw.generate(9, 9)), **options)


@pytest.mark.parametrize("algorithm", GENERATORS)
def test_the_carving_goes_one_way_and_ends_on_the_maze(algorithm):
    carving = carve((7, 9), algorithm, 1, 0, None, None, False, None, records=True)
    with Image.open(io.BytesIO(carving_gif(carving))) as gif:
        dark = []
        for frame in range(gif.n_frames):
            gif.seek(frame)
            dark.append(np.array(gif.convert("RGB"))[28:-12:32, 28:-12:32].max(axis=2) < 50)
    assert np.array_equal(dark[-1], carving.grid.walls)
    adds_walls = algorithm in ("division", "obstacles")
    counts = [walls.sum() for walls in dark]
    assert len(set(counts)) > 2
    assert counts == sorted(counts, reverse=not adds_walls)
