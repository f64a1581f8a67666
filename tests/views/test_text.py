import re

import numpy as np
import pyte
import pytest
from oracle import graph_of, random_spec

import mazeway as mw
from mazeway.views import box_width, render_field

ROUTE = """\
───────────────
│S ▒          │
│+ ▒   ▒   ▒  │
│+ + + + + ▒  │
│▒ ▒ ▒ ▒ + ▒  │
│▒ ▒ ▒ ▒ + + E│
───────────────"""


def cells_showing(box, glyphs):
    lines = box.splitlines()[1:-1]
    return {
        (row, col)
        for row, line in enumerate(lines)
        for col, glyph in enumerate(line[1::2])
        if glyph in glyphs
    }


def test_route(corridors):
    assert mw.render(mw.solve(corridors, algorithm="bfs")) == ROUTE


def test_map_is_the_same_without_the_route(corridors):
    assert mw.render(corridors) == ROUTE.replace("+", " ")


def test_ascii(corridors):
    box = mw.render(mw.solve(corridors, algorithm="bfs"), ascii=True)
    assert box == ROUTE.translate(str.maketrans("▒─│", "#-|"))


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dfs-recursive", "iddfs", "astar"])
def test_trace_shows_exactly_the_visited_cells(corridors, algorithm):
    search = mw.trace(corridors, algorithm=algorithm)
    assert cells_showing(mw.render(search), "S+E") == set(map(tuple, search.visited.tolist()))


def test_no_route_still_shows_the_endpoints():
    assert mw.render(mw.solve(mw.Grid(walls=[[0, 1, 0]]))).splitlines()[1] == "│S ▒ E│"


def test_route_is_drawn_on_the_grid_as_it_is_now_and_a_trace_on_its_copy(corridors):
    route, search = mw.solve(corridors), mw.trace(corridors)
    corridors.update((2, 6), wall=True)
    assert (2, 6) in cells_showing(mw.render(route), "▒")
    assert (2, 6) not in cells_showing(mw.render(search), "▒")


def test_colours_on_a_terminal(corridors):
    screen = pyte.Screen(20, 10)
    box = mw.render(mw.trace(corridors, algorithm="bfs"), color=True)
    pyte.Stream(screen).feed(box.replace("\n", "\r\n") + "\r\nafter")

    def paper(row, col):
        return bytes.fromhex(screen.buffer[row + 1][2 * col + 1].bg)

    assert (paper(2, 6), paper(0, 1)) == (b"\xff\xff\xff", b"\0\0\0")
    assert [np.argmax(list(paper(*cell))) for cell in [(4, 6), (1, 0), (0, 0)]] == [0, 1, 2]
    assert screen.buffer[7][0].bg == "default"


def test_thin_walls_and_one_way_gaps():
    grid = mw.Grid(exits=[[8, 2 | 4, 0], [1 | 8, 1 | 4 | 8, 0]], start=(0, 0), goal=(1, 2))
    assert mw.render(mw.solve(grid)).splitlines() == [
        "┌───────┬───┐",
        "│ S   + │   │",
        "│ ^     └───┤",
        "│     + > E │",
        "└───────────┘",
    ]
    assert mw.render(grid, ascii=True).splitlines()[1:3] == ["| S     |   |", "o ^ o   o---o"]


@pytest.mark.parametrize("seed", range(40))
def test_wall_art_shows_the_legal_moves(seed):
    spec = random_spec(seed, rules=["wrap"])
    shape = spec["walls"].shape
    spec["exits"] = np.random.default_rng(seed).integers(0, 16, shape)
    lines = mw.render(mw.Grid(**spec)).splitlines()
    for (row, col), links in graph_of(spec).items():
        y, x = 2 * row + 1, 4 * col + 2
        sides = [lines[y - 1][x], lines[y + 1][x], lines[y][x - 2], lines[y][x + 2]]
        drawn = {way for way, side in enumerate(sides) if side in (" ", "^v<>"[way])}
        assert drawn == {way for _, _, way in links}


def test_hex_shifts_odd_rows():
    box = mw.render(mw.Grid(walls=[[1, 0], [1, 1], [0, 1]], moves="hex"), ascii=True)
    assert box.splitlines() == ["------", "|#   |", "| # #|", "|  # |", "------"]


def test_small_whole_costs_are_written_as_they_are():
    assert mw.render(mw.Grid(costs=[[1, 5, np.inf, 2]])).splitlines()[1:] == ["│  5 ▒ 2│", "─" * 9]


def test_other_costs_come_with_their_scale():
    lines = mw.render(mw.Grid(costs=[[0.5, 0.6, 90]])).splitlines()
    assert (lines[1], lines[3]) == ("│  1 9│", "costs: blank is 0.5, 9 is up to 90")


def test_portals_and_wrap_are_noted():
    grid = mw.Grid(walls=[[0, 0, 0]], wrap=True, portals=[((0, 0), (0, 2), 1)])
    lines = mw.render(grid).splitlines()
    assert [lines[1], *lines[3:]] == ["│@   @│", "opposite edges join", "@ (0,0) to (0,2)"]


def test_field():
    grid = mw.Grid(costs=[[1, 9, 2.5, np.inf, 1]])
    field = mw.distances(grid, (0, 0))
    line = render_field(grid, field).splitlines()[1]
    assert line == "│   0    9 11.5 ▒▒▒▒     │"
    assert box_width(grid, field) == len(line)


@pytest.mark.parametrize("seed", range(80))
def test_every_form_has_the_promised_width(random_trace, seed):
    search = random_trace(seed)
    for shown in (search, search.route, search.grid):
        plain = mw.render(shown)
        assert {len(line) for line in plain.splitlines()[:3]} == {box_width(shown)}
        assert re.sub(r"\x1b\[[\d;]*m", "", mw.render(shown, color=True)) == plain
        assert mw.render(shown, ascii=True).isascii()
        plain.encode("cp437")


def test_what_cannot_be_drawn_is_refused(corridors):
    with pytest.raises(mw.MazeError, match=r"ndarray.*Grid\(walls="):
        mw.render(corridors.walls)
    with pytest.raises(mw.MazeError, match=r"\(5, 7\).*\(2, 2\)"):
        render_field(corridors, np.zeros((2, 2)))
