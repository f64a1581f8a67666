"""The reader of saved grids, on files that are foreign, newer, oversized or damaged."""

import io
import json
import random
import tracemalloc
import zipfile

import numpy as np
import pytest

import mazeway as mw
from mazeway.formats import read
from mazeway.formats.npz import to_npz

GRID = mw.Grid(
    walls=np.eye(3, 4, 1, dtype=bool),
    costs=np.arange(1, 13).reshape(3, 4) / 7,
    exits=np.full((3, 4), 15),
    start=(0, 0),
    goal=[(2, 0), (2, 2)],
    moves=8,
    order="RDLU",
    portals=[((0, 0), (2, 2), 1.5)],
)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def header(shape, dtype="|b1"):
    file = io.BytesIO()
    fields = {"descr": dtype, "fortran_order": False, "shape": shape}
    np.lib.format.write_array_header_1_0(file, fields)
    return file.getvalue()


def rezipped(manifest=(), keywords=(), method=zipfile.ZIP_DEFLATED, **arrays):
    """GRID's file with some parts replaced, and with checksums that are right."""
    with zipfile.ZipFile(io.BytesIO(to_npz(GRID))) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    fields = json.loads(members["mazeway.json"])
    fields["keywords"].update(keywords)
    members["mazeway.json"] = json.dumps(fields | dict(manifest))
    members |= {f"{name}.npy": data for name, data in arrays.items()}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def claiming(data, name, size):
    """The zip, with its directory giving another unpacked size for one member."""
    place = data.rindex(name.encode()) - 46 + 24
    return data[:place] + size.to_bytes(4, "little") + data[place + 4 :]


def test_numpy_opens_the_file_without_pickles():
    with np.load(io.BytesIO(to_npz(GRID)), allow_pickle=False) as file:
        assert np.array_equal(file["walls"], GRID.walls)
        assert file["costs"][2, 0] == 9 / 7
        assert json.loads(file["mazeway.json"])["keywords"]["start"] == [0, 0]
    assert read(rezipped(), "a.npz").equals(GRID)


@pytest.mark.parametrize("cost", [2, 255, 256, 65_535, 65_536, 0.5, 0.1, 1e-300, 1e200, np.inf])
def test_every_bit_of_a_cost_comes_back(cost):
    grid = mw.Grid(walls=np.zeros((2, 2)), costs=[[1, 0], [1, cost]])
    assert read(to_npz(grid), "a.npz").costs.tolist() == [[1, 0], [1, cost]]


def test_the_callers_keywords_win():
    grid = read(to_npz(GRID), "a.npz", moves=4, goal=(1, 0))
    assert (grid.moves, grid.start, grid.goals) == (4, (0, 0), [(1, 0)])
    with pytest.raises(mw.MazeError, match=r"wall_chars.* does not apply to a saved grid"):
        read(to_npz(GRID), "a.npz", wall_chars="0")


def test_arrays_that_numpy_saved():
    walls, one, two = np.eye(3, dtype=bool)[::-1], io.BytesIO(), io.BytesIO()
    np.savez(one, walls)
    np.savez_compressed(two, floor=~walls, level=walls)
    assert np.array_equal(read(one.getvalue(), "a.npz").walls, walls)
    with pytest.raises(mw.MazeError, match="holds 2 arrays") as caught:
        read(two.getvalue(), "a.npz")
    assert np.array_equal(read(two.getvalue(), "a.npz", **caught.value.offers[1]).walls, walls)


HUGE = (2**15, 2**15)
REFUSED = {
    "version 2 .* upgrade mazeway": lambda: rezipped({"version": 2, "arrays": None}),
    "rule 'gravity', .* upgrade mazeway": lambda: rezipped(keywords={"gravity": 1}),
    "rule 'source'": lambda: rezipped(keywords={"source": "x"}),
    "version is not": lambda: rezipped({"version": "1"}),
    "lacks .* the walls": lambda: rezipped({"arrays": ["costs"]}),
    "does not hold numbers": lambda: rezipped(costs=npy(np.full((3, 4), print))),
    "not as long as its header": lambda: rezipped(walls=header(HUGE)),
    "costs has the shape": lambda: rezipped(costs=npy(np.zeros((3000, 4000), bool))),
    "other than deflate": lambda: rezipped(method=zipfile.ZIP_BZIP2),
    "limit is 64": lambda: rezipped(**{f"a{i}": b"" for i in range(99)}),
    "room for 32 MiB": lambda: claiming(rezipped(), "mazeway.json", 2**30),
    "room for 6 GiB": lambda: claiming(
        claiming(rezipped(), "walls.npy", 2**32 - 2), "costs.npy", 2**32 - 2
    ),
    "past the limit of 536,870,912 cells": lambda: claiming(
        rezipped(walls=header(HUGE)), "walls.npy", 2**30 + len(header(HUGE))
    ),
    "damaged": lambda: claiming(rezipped(walls=npy(np.zeros(10**7, bool))), "walls.npy", 140),
    "outside the grid": lambda: rezipped(keywords={"portals": [[[0, 0], [9, 9], 1]]}),
    "cost of portal": lambda: rezipped(keywords={"portals": [[[0, 0], [1, 0], -1]]}),
    "costs has nan": lambda: rezipped(costs=npy(np.full((3, 4), np.nan))),
    "exits has 99": lambda: rezipped(exits=npy(np.full((3, 4), 99))),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_bad_file_is_refused_before_it_is_unpacked(message):
    data = REFUSED[message]()
    read(to_npz(GRID), "warm.npz")
    tracemalloc.start()
    try:
        with pytest.raises(mw.MazeError, match=message):
            read(data, "a.npz")
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_a_file_cut_short_anywhere_is_refused():
    data = to_npz(GRID)
    for length in range(0, len(data), 3):
        with pytest.raises(mw.MazeError):
            read(data[:length], "a.npz")


def test_a_changed_byte_is_refused_or_changes_nothing():
    data, pick = to_npz(GRID), random.Random(1)
    refused = 0
    for place in range(len(data)):
        damaged = bytearray(data)
        damaged[place] ^= pick.randint(1, 255)
        try:
            assert read(bytes(damaged), "a.npz").equals(GRID), place
        except mw.MazeError:
            refused += 1
    assert refused > len(data) / 2


ODD_VALUES = [
    *(None, True, -1, 0, 6, 1.5, 10**30, 10**400, float("nan"), float("inf"), "", "mean", "UDLR"),
    *([], [[]], {}, {"x": 1}, [None], ["a", "b"], [0, 0], [0, 0, 0], [-1, 2**31], [[0, 0], [1]]),
    *([[0, 1], [1, 0]], [[[0, 0], [1, 0]]], [[[0, 0], None, 1]], [[[0, 0], [1, 0], "1"]]),
    *([[0, 0, 0, 0]] * 3, [[True] * 4] * 3),
    {"resolution": 0, "x": 0, "y": 0, "yaw": 0},
    {"resolution": 1, "x": "west", "y": None, "yaw": 0},
    {"resolution": 1, "x": 0, "y": 0, "yaw": float("inf")},
    {"resolution": 1, "x": 0, "y": 0, "yaw": 0, "aspect": 0, "unit": []},
]


def assert_refused_or_usable(data):
    try:
        grid = read(data, "a.npz")
        mw.solve(grid)
        if grid.resolution is not None:
            grid.to_cell(*grid.to_world((0, 0)))
        assert read(to_npz(grid), "b.npz").equals(grid)
    except mw.MazeError:
        pass


@pytest.mark.parametrize("name", GRID.description())
def test_any_value_of_any_entry_is_refused_or_usable(name):
    for value in ODD_VALUES:
        assert_refused_or_usable(rezipped(keywords={name: value}))
    names = ["walls", "costs", "exits", name]
    for shape in (3, 4), (8, 3, 4), (2, 3, 4), (0, 3, 4):
        for value in True, np.uint8(255), np.float16(-1), np.nan, np.array(1, ">f8"):
            array = npy(np.full(shape, value, order="F"))
            assert_refused_or_usable(rezipped({"arrays": names}, **{name: array}))


@pytest.mark.parametrize("name", ["version", "arrays", "keywords", "needs_endpoints", "extras"])
def test_any_value_in_the_manifest_is_refused_or_usable(name):
    for value in ODD_VALUES:
        assert_refused_or_usable(rezipped({name: value}))


@pytest.mark.parametrize("name", ["maze.npz", "maze.png"])
def test_assumed_endpoints_are_kept(tmp_path, name):
    grid = mw.parse("10111\n10001\n11101\n10001\n10111")
    mw.save(grid, tmp_path / name)
    again = mw.load(tmp_path / name)
    assert again.equals(grid)
    assert again.endpoints() == ((0, 1), [(4, 1)])
