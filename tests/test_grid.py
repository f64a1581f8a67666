"""Making, changing and copying grids."""

import copy
import math
import pickle
from fractions import Fraction

import numpy as np
import oracle
import pytest

import mazeway as mw
from mazeway.source import Source, WorldFrame

FRAME = WorldFrame(0.5, 0, 0, 0)
WALLS = np.array([[0, 1, 0, 0], [0, 1, 0, 1], [0, 0, 0, 0]])


@pytest.mark.parametrize(
    "keywords",
    [
        *({"walls": WALLS.astype(kind)} for kind in (bool, "u1", "i1", ">i4", "f2", "f8")),
        *({"costs": np.where(WALLS, np.inf, 1).astype(kind)} for kind in ("f2", "f4", ">f4", "g")),
        {"walls": WALLS.tolist()},
        {"walls": np.asfortranarray(WALLS == 1)},
        {"walls": np.repeat(WALLS == 1, 2, axis=1)[:, ::2]},
        {"walls": (WALLS * 255).astype("u1").view(bool)},
        {"free": 1 - WALLS},
        {"codes": WALLS},
        {"walls": WALLS, "costs": np.where(WALLS, np.nan, 1)},
    ],
)
def test_every_form_of_one_array_gives_the_same_grid(keywords):
    grid = mw.Grid(**keywords)
    assert grid.walls.tolist() == (WALLS == 1).tolist()
    assert mw.solve(grid).cells == [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (2, 3)]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "name the array by keyword"),
        ({"walls": WALLS, "free": WALLS}, "name the array by keyword"),
        ({"walls": []}, "empty"),
        ({"walls": [[0, 0], [0]]}, "row 1 has 1 cells"),
        ({"walls": [0, 1]}, "rows and columns"),
        ({"walls": ["#.", ".."]}, "mazeway.parse"),
        ({"walls": [[2, 0, 1], [0, 0, 3]]}, r"2 at \(0, 0\).*codes="),
        ({"free": np.array([[1, 255]], "u1")}, r"255 at \(0, 1\)"),
        ({"walls": [[0, math.nan]]}, "nan at"),
        ({"walls": np.ma.masked_equal(WALLS, 1)}, "masked"),
        ({"walls": np.broadcast_to(False, (30_000, 30_000))}, "limit of 536,870,912 cells"),
        ({"codes": [[2, 2, 3]]}, "two starts"),
        ({"codes": [[2, 7, 3]]}, r"7 at \(0, 1\)"),
        ({"costs": [[1, 0, 1], [1, 1, 1]]}, "is 0 a wall"),
        ({"costs": [[1, -1]]}, r"-1 at \(0, 1\)"),
        ({"costs": [[1, math.nan]]}, "nan at"),
        ({"costs": [[1, -math.inf]]}, "-inf at"),
        ({"costs": [[1e308, 1e308]]}, "overflow"),
        ({"walls": WALLS, "costs": [[1]]}, "shape"),
        ({"exits": [[16]]}, "U=1"),
        ({"exits": [[15]], "moves": "hex"}, "need moves=4 or 8"),
        ({"walls": WALLS, "moves": 6}, "moves must be"),
        ({"walls": WALLS, "moves": [(0, 1), (0, 0)]}, "zero offset"),
        ({"walls": WALLS, "moves": "hex", "wrap": True}, "even number of rows"),
        ({"walls": WALLS, "corners": "sometimes"}, "corners must be"),
        ({"walls": WALLS, "diagonal_cost": 3}, "from 1 to 2"),
        ({"walls": WALLS, "portals": [((0, 0), (0, 1), 1)]}, "portal 0 has an end on the wall"),
        ({"walls": WALLS, "portals": [((0, 0), (0, 2), -1)]}, "cost of portal 0"),
        ({"walls": WALLS, "start": (3, 0)}, "outside the grid"),
        ({"walls": WALLS, "order": "UUUU"}, "each of U, D, L and R"),
    ],
)
def test_bad_input_names_its_cause(keywords, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.Grid(**keywords)


def test_the_grid_keeps_its_own_copy():
    walls = np.zeros((2, 2), bool)
    grid = mw.Grid(walls=walls)
    walls[0, 1] = True
    assert not grid.walls.any()
    with pytest.raises(ValueError, match="read-only"):
        grid.walls[0, 0] = True


def test_a_default_corner_on_a_wall_says_that_it_was_assumed():
    with pytest.raises(mw.MazeError, match="no goal is marked"):
        mw.solve(mw.Grid(walls=[[0, 1]]))


def test_negative_zero_is_zero():
    grid = mw.Grid(walls=[[0, 0, 0]], costs=[[-0.0, -0.0, 1]])
    assert mw.distances(grid, (0, 0), max_cost=-0.0).tolist() == [[0, 0, math.inf]]
    assert mw.solve(grid, algorithm="greedy").cost == 1


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_clone_is_equal_and_independent(clone):
    for seed in range(60):
        grid = mw.Grid(**oracle.random_spec(seed))
        first = tuple(np.argwhere(~grid.walls)[0])
        twin = clone(grid)
        field = mw.distances(grid, first)
        grid.update(first, wall=True)
        assert np.array_equal(mw.distances(twin, first), field)
        assert clone(grid).walls[first]


def test_results_pickle():
    grid = mw.Grid(walls=WALLS)
    route, search, field = pickle.loads(
        pickle.dumps([mw.solve(grid), mw.trace(grid), mw.flow(grid, (2, 3))])
    )
    assert route.cells == search.route.cells == field.route((0, 0)).cells


def test_an_update_copies_the_board_only_while_something_else_holds_it():
    grid = mw.Grid(walls=WALLS)
    route, board = mw.solve(grid), id(grid.board)
    grid.update((0, 2), wall=True)
    assert id(route.grid.board) == board
    held = grid.walls
    grid.update((0, 2), wall=False)
    assert (held[0, 2], grid.walls[0, 2]) == (True, False)


def test_preparing_a_copy_leaves_the_original_alone():
    grid = mw.Grid(walls=WALLS)
    assert (grid.copy().prepare().prepared, grid.prepared) == (True, False)


def test_a_door_keeps_its_cost_while_shut():
    grid = mw.Grid(costs=[[1, 5, 1, math.inf]], goal=(0, 2))
    grid.update((0, 1), wall=True)
    assert not mw.solve(grid)
    grid.update([(0, 1), (0, 3)], wall=False)
    assert grid.costs.tolist() == [[1, 5, 1, 1]]


def test_a_wall_written_as_zero_does_not_open_as_a_free_cell():
    tiles = np.array([[1, 0, 1, 1]])
    grid = mw.Grid(walls=tiles == 0, costs=tiles)
    grid.update((0, 2), cost=0)
    grid.update((0, 2), wall=True)
    for twin in (pickle.loads(pickle.dumps(grid)), grid):
        twin.update([(0, 1), (0, 2)], wall=False)
        assert twin.costs.tolist() == [[1, 1, 0, 1]]


def test_a_wall_with_a_cost_that_could_overflow_opens_at_one():
    grid = mw.Grid(walls=[[0, 1]], costs=[[1, np.finfo(float).max]])
    grid.update((0, 1), wall=False)
    assert mw.solve(grid).cost == 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("number", [np.float32(2), np.float16(2), Fraction(2)])
def test_any_real_number_will_do(number):
    grid = mw.Grid(walls=[[0, 0, 0, 0, 0, 1]], goal=(0, 2))
    assert mw.solve(grid, max_cost=number, turn_cost=number).cost == 2
    assert grid.inflate(number).walls.sum() == 3


@pytest.mark.parametrize(
    "call",
    [
        lambda grid: grid.replace(walls=[[0, 1], [0]]),
        lambda grid: grid.replace(moves=np.array(8)),
        lambda grid: grid.replace(order=np.array(8)),
        lambda grid: grid.replace(portals=np.array(8)),
        lambda grid: grid.replace(wrap=np.array([True, False])),
        lambda grid: mw.solve(grid, (0, 0), (0, 2), np.array([2, 2])),
        lambda grid: mw.solve(grid, (0, 0), (0, 2), turn_cost=WALLS),
        lambda grid: mw.solve(grid, nearest="no"),
        lambda grid: mw.count_paths(grid, shortest="no"),
        lambda grid: mw.all_paths(grid, shortest=WALLS),
        lambda grid: mw.explore(0, lambda state: None, lambda state: False),
        lambda grid: mw.generate(5, 5, loops=10**400),
    ],
)
def test_an_argument_of_the_wrong_kind_is_refused(call):
    with pytest.raises(mw.MazeError, match=r"must|ragged|dead end|unknown"):
        call(mw.Grid(walls=WALLS))


def test_errors_on_a_robot_map_speak_of_metres():
    grid = mw.Grid(walls=WALLS, source=Source(frame=FRAME, needs_endpoints=True))
    with pytest.raises(mw.MazeError, match=r"no start or goal.*grid.to_cell"):
        mw.solve(grid)
    with pytest.raises(mw.MazeError, match=r"\(0, 1\) is on a wall, at x=0.75, y=1.25 metres"):
        mw.solve(grid, (0, 1), (0, 0))


def test_opening_a_narrow_maze_allows_diagonals():
    grid = mw.Grid(walls=[[0, 0, 0], [0, 1, 0], [0, 0, 0]], moves=8)
    assert mw.solve(grid).cost == 4
    grid.update((1, 1), wall=False)
    assert mw.solve(grid).cost == pytest.approx(2 * math.sqrt(2))


def test_jps_is_allowed_again_once_costs_are_even():
    grid = mw.Grid(walls=np.zeros((3, 3)), moves=8)
    grid.update((1, 1), cost=4)
    grid.update((1, 1), cost=1)
    assert mw.solve(grid, algorithm="jps").cost == pytest.approx(2 * math.sqrt(2))


@pytest.mark.parametrize(
    "edit", [{}, {"cost": -1}, {"cost": math.nan}, {"cost": [1, 2, 3]}, {"wall": 2}, {"wall": "no"}]
)
def test_a_bad_update_changes_nothing(edit):
    grid = mw.Grid(walls=WALLS)
    with pytest.raises(mw.MazeError):
        grid.update([(0, 0), (0, 1)], **edit)
    assert (grid.walls.tolist(), grid.costs) == ((WALLS == 1).tolist(), None)
