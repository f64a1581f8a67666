import zlib
from collections import Counter
from itertools import product

import numpy as np
import pytest
from scipy import ndimage, stats

import mazeway as mw
from mazeway.formats import to_text
from mazeway.generators import GENERATORS, carve

PERFECT = [name for name in GENERATORS if name != "obstacles"]


@pytest.mark.parametrize("algorithm", PERFECT)
@pytest.mark.parametrize("shape", [(3, 5), (5, 3), (3, 41), (21, 41), (20, 30), (6, 4), (101, 7)])
def test_a_perfect_maze_is_a_tree_through_every_room(algorithm, shape):
    for seed in range(5):
        grid = mw.generate(*shape, algorithm, seed)
        free = ~grid.walls
        assert grid.shape == shape
        assert not free[[0, -1]].any()
        assert not free[:, [0, -1]].any()
        rooms = np.argwhere(free[1::2, 1::2]) * 2 + 1
        assert len(rooms) == ((shape[0] - 1) // 2) * ((shape[1] - 1) // 2)
        assert [grid.start, *grid.goals] == [tuple(rooms[0]), tuple(rooms[-1])]
        assert ndimage.label(free)[1] == 1
        assert (free[1:] & free[:-1]).sum() + (free[:, 1:] & free[:, :-1]).sum() == free.sum() - 1


@pytest.mark.parametrize("algorithm", GENERATORS)
def test_the_seed_decides_the_maze_and_it_reads_back(algorithm):
    one, same, other = (mw.generate(21, 31, algorithm, seed) for seed in (1, 1, -(2**63)))
    assert np.array_equal(one.walls, same.walls)
    assert not np.array_equal(one.walls, other.walls)
    assert not np.array_equal(*(mw.generate(21, 31, algorithm).walls for _ in range(2)))
    read = mw.parse(to_text(one))
    assert np.array_equal(read.walls, one.walls)
    assert (read.start, read.goals) == (one.start, one.goals)


@pytest.mark.parametrize("loops", [0.02, 0.5, 1])
def test_loops_opens_that_share_of_the_inner_walls(loops):
    perfect, braided = (mw.generate(101, 101, seed=3, loops=share).walls for share in (0, loops))
    assert np.count_nonzero(perfect != braided) == round(loops * 49 * 49)
    assert not (braided > perfect).any()
    assert braided[::2, ::2].all()
    assert braided[[0, -1]].all()
    assert braided[:, [0, -1]].all()


def test_a_seed_means_the_same_maze_on_every_platform():
    sums = [zlib.crc32(mw.generate(21, 31, name, 1).walls.tobytes()) for name in GENERATORS]
    assert sums == [251936850, 4118739363, 1579054241, 3119074788, 3821629343, 1760107136]


def test_wilson_is_uniform():
    """A 3×3 lattice has 192 spanning trees."""
    mazes = Counter(mw.generate(7, 7, "wilson", seed).walls.tobytes() for seed in range(6000))
    assert len(mazes) == 192
    assert stats.chisquare(list(mazes.values())).pvalue > 0.001


def test_each_algorithm_has_its_known_share_of_dead_ends():
    expected = {"backtracker": 0.10, "prim": 0.36, "kruskal": 0.31, "wilson": 0.29}
    for algorithm, share in expected.items():
        free = (~mw.generate(301, 301, algorithm, 1).walls).astype(int)
        doors = free[:-2, 1:-1] + free[2:, 1:-1] + free[1:-1, :-2] + free[1:-1, 2:]
        assert np.mean(doors[::2, ::2] == 1) == pytest.approx(share, abs=0.012), algorithm


@pytest.mark.parametrize("density", [0, 0.3, 0.8])
def test_obstacles_have_their_density_and_leave_a_route(density):
    for seed in range(20):
        grid = mw.generate(20, 30, "obstacles", seed, density=density)
        assert np.count_nonzero(grid.walls) == round(density * 600)
        assert mw.solve(grid)
    assert mw.solve(mw.generate(1, 2, "obstacles", density=density))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rows": 2}, "at least 3 by 5"),
        ({"rows": 9.5}, "rows must be a whole number"),
        ({"rows": 10**6, "cols": 10**6}, "limit"),
        ({"algorithm": "eller"}, "backtracker, prim"),
        ({"seed": "one"}, "seed must be an integer"),
        ({"loops": 10}, "loops must be a share"),
        ({"loops": float("nan")}, "loops must be a share"),
        ({"density": 0.2}, "cannot honour density"),
        ({"algorithm": "obstacles", "loops": 0.1}, "cannot honour loops"),
        ({"algorithm": "obstacles", "rows": 1, "cols": 1}, "two cells"),
        ({"algorithm": "obstacles", "thin": True}, "cannot honour thin"),
        ({"thin": True, "levels": 3}, "need a 2D maze"),
        ({"thin": True, "rows": 1, "cols": 1}, "two rooms"),
        ({"levels": 0}, "levels must be"),
        ({"mask": np.ones((3, 3))}, r"in the shape \(9, 9\)"),
        ({"mask": np.zeros((9, 9))}, "fewer than two rooms"),
        ({"mask": np.eye(9), "thin": True}, "into 9 pieces"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises(mw.MazeError, match=cause):
        mw.generate(**{"rows": 9, "cols": 9} | options)


def links(grid):
    """The number of open cells, of pieces and of two-way links between cells."""
    free = ~grid.walls
    if grid.exits is None:
        pairs = sum(
            (np.delete(free, 0, axis) & np.delete(free, -1, axis)).sum()
            for axis in range(free.ndim)
        )
        return free.sum(), ndimage.label(free)[1], pairs
    blocks = np.zeros(np.multiply(grid.shape, 2) - 1, bool)
    blocks[::2, ::2] = free
    down, right = (grid.exits & bit != 0 for bit in (2, 8))
    blocks[1::2, ::2] = (down & free)[:-1] & free[1:]
    blocks[::2, 1::2] = (right & free)[:, :-1] & free[:, 1:]
    return free.sum(), ndimage.label(blocks)[1], blocks.sum() - free.sum()


def blob(shape, seed):
    """A ragged shape with holes, in one piece."""
    labels, _ = ndimage.label(np.random.default_rng(seed).random(shape) < 0.75)
    return labels == np.bincount(labels[labels > 0]).argmax()


@pytest.mark.parametrize("algorithm", PERFECT)
@pytest.mark.parametrize("seed", range(6))
def test_a_thin_maze_is_a_tree_that_fills_its_mask_with_a_way_in_and_out(algorithm, seed):
    mask = blob((9, 14), seed) if seed else np.ones((9, 14), bool)
    grid = mw.generate(9, 14, algorithm, seed, thin=True, mask=mask if seed else None)
    assert np.array_equal(~grid.walls, mask)
    assert links(grid) == (mask.sum(), 1, mask.sum() - 1)
    assert grid.two_way
    assert not grid.exits[~mask].any()
    rooms = np.pad(mask, 1)
    beyond = {1: rooms[:-2, 1:-1], 2: rooms[2:, 1:-1], 4: rooms[1:-1, :-2], 8: rooms[1:-1, 2:]}
    gaps = [
        (bit, tuple(cell))
        for bit, is_room in beyond.items()
        for cell in np.argwhere(mask & ~is_room & (grid.exits & bit != 0))
    ]
    assert gaps == [(1, grid.start), (2, *grid.goals)]


@pytest.mark.parametrize("algorithm", PERFECT)
@pytest.mark.parametrize("shape", [(1, 5, 7), (3, 3, 3), (5, 9, 7), (4, 6, 8), (11, 3, 5)])
def test_a_3d_maze_is_a_tree_through_every_room(algorithm, shape):
    for seed in range(3):
        grid = mw.generate(*shape[1:], algorithm, seed, levels=shape[0])
        cells, pieces, pairs = links(grid)
        rooms = ~grid.walls[::2, 1:-1:2, 1:-1:2]
        assert (grid.shape, pieces, pairs, cells) == (shape, 1, cells - 1, 2 * rooms.size - 1)
        assert rooms.all()
        assert mw.solve(grid).path[[0, -1], 0].tolist() == [0, (shape[0] - 1) // 2 * 2]


@pytest.mark.parametrize("algorithm", PERFECT)
def test_a_mask_shapes_a_maze_of_blocks(algorithm):
    rows, cols = np.ogrid[-10:11, -15:16]
    ring = (np.hypot(rows, cols) > 3) & (np.hypot(rows, cols / 1.5) < 10)
    for mask, levels in (ring, None), (np.stack([ring] * 3), 3):
        grid = mw.generate(21, 31, algorithm, 1, mask=mask, levels=levels)
        cells, pieces, pairs = links(grid)
        assert (pieces, pairs) == (1, cells - 1)
        assert grid.walls[~mask].all()
        assert mw.solve(grid)
        braided = mw.generate(21, 31, algorithm, 1, loops=1, mask=mask, levels=levels)
        assert braided.walls[~mask].all()
        assert links(braided)[2] > links(braided)[0]


def test_obstacles_in_3d_leave_a_route():
    for seed in range(10):
        grid = mw.generate(5, 6, "obstacles", seed, density=0.8, levels=4)
        assert np.count_nonzero(grid.walls) == 96
        assert mw.solve(grid).steps == 12


@pytest.mark.parametrize("algorithm", GENERATORS)
@pytest.mark.parametrize("shape", [(9, 11), (3, 7, 7)])
def test_the_recorded_changes_lead_from_a_blank_to_the_maze(algorithm, shape):
    loops = 0 if algorithm == "obstacles" else 0.3
    plain, carving = (
        carve(shape, algorithm, 5, loops, None, None, False, None, records) for records in (0, 1)
    )
    assert np.array_equal(plain.grid.walls, carving.blocks)
    blocks = carving.blocks.copy()
    np.logical_xor.at(blocks.reshape(-1), carving.changes, True)
    if algorithm == "division":
        assert not blocks[..., 1:-1:2, 1:-1][:: len(shape) - 1].any()
    else:
        assert (blocks == (algorithm != "obstacles")).all()


@pytest.mark.parametrize("algorithm", GENERATORS)
def test_every_tiny_size_gives_a_route_or_a_refusal(algorithm):
    for rows, cols, levels in product(range(1, 6), range(1, 6), [None, "thin", 1, 2, 3]):
        options = {"thin": True} if levels == "thin" else {"levels": levels}
        try:
            grid = mw.generate(rows, cols, algorithm, 1, **options)
        except mw.MazeError:
            assert min(rows, cols) < 5 or (algorithm, levels) == ("obstacles", "thin")
        else:
            assert mw.solve(grid).steps
