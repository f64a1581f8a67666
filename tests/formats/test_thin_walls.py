"""Wall art in its styles, and grids written as text and read back."""

import numpy as np
import pytest
from drawn_mazes import carve, exits_of

import mazeway as mw
from mazeway.formats import to_text

JOINTS = " ╵╷│╴┘┐┤╶└┌├─┴┬┼"


def ascii_art(blocks, pitch, post="+"):
    def piece(row, col):
        if col % 2:
            return ("-" if blocks[row, col] else " ") * (pitch - 1)
        return post if row % 2 == 0 else "|" if blocks[row, col] else " "

    rows, cols = blocks.shape
    return ["".join(piece(row, col) for col in range(cols)) for row in range(rows)]


def box_art(blocks, pitch):
    lines = [list(line.replace("-", "─").replace("|", "│")) for line in ascii_art(blocks, pitch)]
    around = np.pad(blocks, 1)
    for row in range(0, blocks.shape[0], 2):
        for col in range(0, blocks.shape[1], 2):
            arms = around[[row, row + 2, row + 1, row + 1], [col + 1, col + 1, col, col + 2]]
            lines[row][col // 2 * pitch] = JOINTS[arms @ [1, 2, 4, 8]]
    return ["".join(line) for line in lines]


def underscore_art(blocks):
    def line(row):
        floors = ["_" if wall else " " for wall in blocks[row + 1, 1::2]]
        sides = ["|" if wall and row > 0 else " " for wall in blocks[row, ::2]]
        return "".join(map(str.__add__, sides, [*floors, ""]))

    return [line(row) for row in range(-1, len(blocks) - 1, 2)]


STYLES = {
    **{f"plus {n}": lambda blocks, n=n: ascii_art(blocks, n) for n in (2, 3, 4, 5)},
    **{f"box {n}": lambda blocks, n=n: box_art(blocks, n) for n in (2, 3, 4)},
    **{f"compact box {n}": lambda blocks, n=n: box_art(blocks, n)[::2] for n in (2, 4)},
    "micromouse": lambda blocks: ascii_art(blocks, 4, "o"),
    "underscores": underscore_art,
}


@pytest.mark.parametrize("style", STYLES)
def test_styles(style):
    for seed in range(30):
        rng = np.random.default_rng(seed)
        rows, cols = rng.integers(4, 9, 2).tolist()
        blocks = carve(rows, cols, seed, loops=0.1)
        start, goal = (0, int(rng.integers(cols))), (int(rng.integers(1, rows)), cols - 1)
        blocks[0, 2 * start[1] + 1] = blocks[2 * goal[0] + 1, -1] = False
        lines = STYLES[style](blocks)
        text = "Maze 4\n\n" * (seed % 2) + "\n".join(" " * (seed % 3) + x.rstrip() for x in lines)
        grid = mw.parse(text)
        assert np.array_equal(grid.exits, exits_of(blocks)), text
        assert (grid.start, grid.goals, grid.walls.any()) == (start, [goal], False), text


@pytest.mark.parametrize(
    ("text", "start", "goals"),
    [
        ("+--+--+\n|     |\n+--+--+", (0, 0), [(0, 1)]),
        ("+--+--+\n|g  s |\n+--+--+", (0, 1), [(0, 0)]),
        ("+--+--+\nE     S\n+--+--+", (0, 1), [(0, 0)]),
        ("+--+--+\n    S |\n+--+--+", (0, 1), [(0, 0)]),
        ("    S\n+--+  +\n|     |\n+  +--+\n E", (0, 1), [(0, 0)]),
        ("+---+---+\n| S . E |\n+---+---+", (0, 0), [(0, 1)]),
        ("+---+\n|S E|\n+---+", (0, 0), [(0, 0)]),
    ],
)
def test_endpoints(text, start, goals):
    assert mw.parse(text).endpoints() == (start, goals)


def test_three_openings_do_not_settle_the_endpoints():
    with pytest.raises(mw.MazeError, match="no start"):
        mw.solve(mw.parse("+  +--+  +\n|        |\n+--+  +--+"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("+--+--+\n|     |\n+--+  +\n|  |  |", "line 4.*cut short"),
        ("+--+--+\n|   | |\n+--+--+", "line 2, column 5 is out of line"),
        ("+--+--+\n|     |\n+- +--+\n|     |\n+--+--+", "line 3.*partly drawn"),
        ("+--+--+\n|  ?  |\n+--+--+", r"'\?' at line 2, column 4"),
        ("+--+--+\n|S  S |\n+--+--+", "2 starts"),
        ("+--+--+\n|     |\n+--+  +\n|     |\n+--+", "line 5.*cut short"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.parse(text)


def random_grid(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 7), rng.integers(2, 7)
    walls = rng.random(shape) < rng.choice([0, 0.3, 0.9])
    ends = [
        divmod(int(n), int(shape[1])) for n in rng.permutation(walls.size)[: rng.integers(2, 5)]
    ]
    walls[tuple(np.transpose(ends))] = False
    exits = [None, None, np.full(shape, 15), rng.integers(0, 16, shape)][seed % 4]
    if seed % 8 == 2:
        exits = exits_of(carve(*shape, seed, loops=0.5))
    return mw.Grid(walls=walls, exits=exits, start=ends[0], goal=sorted(ends[1:]))


def moves(grid):
    return sorted(zip(*(each.tolist() for each in grid.board.edges()), strict=True))


WRITERS = {
    "to_text": to_text,
    "box": mw.render,
    "ascii box": lambda grid: mw.render(grid, ascii=True),
    "route": lambda grid: mw.render(mw.solve(grid)),
    "visited": lambda grid: mw.render(mw.trace(grid, algorithm="bfs"), ascii=True, color=True),
}


@pytest.mark.parametrize("writer", WRITERS)
def test_text_reads_back(writer):
    for seed in range(300):
        grid = random_grid(seed)
        text = WRITERS[writer](grid)
        back = mw.parse(text)
        assert np.array_equal(back.walls, grid.walls), text
        assert (back.start, back.goals, moves(back)) == (grid.start, grid.goals, moves(grid)), text


def test_a_grid_without_endpoints_reads_back_without():
    for walls in ([[1]], [[0, 0]], [[1, 0, 1, 1], [1, 0, 0, 1], [1, 1, 0, 1]]):
        back = mw.parse(to_text(mw.Grid(walls=walls)))
        assert (back.walls.tolist(), back.start, back.goals) == (walls, None, [])


@pytest.mark.parametrize(
    ("keywords", "lost"),
    [
        ({"costs": [[1, 2]]}, "costs"),
        ({"portals": [((0, 0), (0, 1), 1)]}, "portals"),
        ({"wrap": True}, "wrap"),
        ({"moves": 8}, "moves"),
        ({"start": (0, 0), "goal": (0, 0)}, "goal under the start"),
    ],
)
def test_what_text_cannot_hold_is_named(keywords, lost):
    with pytest.raises(mw.MazeError, match=f"would lose its .*{lost}"):
        to_text(mw.Grid(walls=[[0, 0]], **keywords))


@pytest.mark.parametrize(
    "keywords",
    [
        {"walls": np.ones((5, 12), bool)},
        {"walls": [[1], [0]], "exits": [[15], [15]]},
        {"walls": [[1]], "exits": [[0]]},
    ],
)
def test_solid_and_narrow_grids_read_back(keywords):
    grid = mw.Grid(**keywords)
    assert np.array_equal(mw.parse(to_text(grid)).walls, grid.walls)
