"""Moving AI maps and scenarios."""

import numpy as np
import pytest

import mazeway as mw
from mazeway.formats.scenarios import load_scenarios

MAP = "type octile\nheight 2\nwidth 4\nmap\n.GS.\n@OTW\n"


@pytest.mark.parametrize(
    "text", [MAP, MAP.replace("\n", " \r\n\r\n"), MAP.upper(), "Arena\n" + MAP]
)
def test_terrain(text):
    grid = mw.parse(text)
    assert grid.walls.tolist() == [[0, 0, 0, 0], [1, 1, 1, 1]]
    with pytest.raises(mw.MazeError, match="no start"):
        mw.solve(grid)


def test_the_legend_can_be_overridden():
    assert mw.parse(MAP, wall_chars="S", free_chars="W").walls.tolist() == [
        [0, 0, 1, 0],
        [1, 1, 1, 0],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAP[:-5], "height 2, but 1 rows"),
        (MAP[:-2], "line 6 has 3 cells"),
        (MAP + "....", "3 rows"),
        (MAP[:22], "header is incomplete"),
        (MAP.replace("T", "?"), r"'\?' at line 6, column 3"),
    ],
)
def test_bad_maps(text, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.parse(text)


@pytest.fixture
def scenarios(tmp_path):
    def load(*rows, **keywords):
        (tmp_path / "my map.map").write_text(MAP)
        (tmp_path / "a.scen").write_text("\n".join(["version 1", *rows]))
        return load_scenarios(tmp_path / "a.scen", **keywords)

    return load


@pytest.mark.parametrize("name", ["my map.map", "old/place/my map.map", r"C:\maps\my map.map"])
def test_scenarios(scenarios, name):
    found = scenarios(f"0\t{name}\t4\t2\t1\t0\t3\t0\t2", "", f"0 {name} 4 2 0 0 1 0 1")
    assert (found.starts.tolist(), found.goals.tolist()) == ([[0, 1], [0, 0]], [[0, 3], [0, 1]])
    assert (found.lengths.tolist(), found.grid.moves) == ([2, 1], 8)


@pytest.mark.parametrize(
    ("lengths", "tolerances"),
    [(["244.95", "3"], [0.01, 0.01]), (["2.82843", "1234.5"], [1e-5, 0.01])],
)
def test_tolerance_follows_the_printed_precision(scenarios, lengths, tolerances):
    found = scenarios(*(f"0 my map.map 4 2 0 0 1 0 {length}" for length in lengths))
    assert found.tolerances == pytest.approx(tolerances)


def test_published_quirks(scenarios):
    found = scenarios(
        *(f"0 my map.map 4 2 {rest}" for rest in ("0 1 1 0 1", "0 0 3 0 0", "1 0 1 0 0"))
    )
    assert (found.skipped, found.lines.tolist()) == (1, [3, 4])
    assert found.lengths.tolist() == [float("inf"), 0]


def test_voxel_maps_and_their_scenarios(tmp_path):
    (tmp_path / "a.3dmap").write_text("voxel 4 3 2\n1 0 0\n3 2 1\n")
    (tmp_path / "a.3dscen").write_text("version 1\na.3dmap\n0 0 0 2 0 1 3 1.2\n")
    found = load_scenarios(tmp_path / "a.3dscen")
    assert np.argwhere(found.grid.walls).tolist() == [[0, 0, 1], [1, 2, 3]]
    assert (found.grid.shape, found.grid.moves, found.goals.tolist()) == (
        (2, 3, 4),
        26,
        [[1, 0, 2]],
    )
    assert mw.solve(found.grid, found.starts[0], found.goals[0]).cost == pytest.approx(3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("voxel 2 2 2\n0 0 2", "0 0 2 is outside"),
        ("voxel 2 2 2\n0 0 1\n1 1", "cut short"),
        ("voxel 9999 9999 9999", "past the limit"),
    ],
)
def test_bad_voxel_maps(text, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.parse(text)


def test_published_voxel_scenarios(shared):
    found = load_scenarios(shared / "voxels/Simple.3dmap.3dscen")
    for index in range(0, len(found.lengths), 1000):
        cost = mw.solve(found.grid, found.starts[index], found.goals[index]).cost
        assert abs(cost - found.lengths[index]) <= found.tolerances[index] < 1e-4


def test_the_map_can_be_named(scenarios, tmp_path):
    assert scenarios("0 x.map 4 2 0 0 1 0 1", map_path=tmp_path / "my map.map").grid.shape == (2, 4)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no scenarios"),
        (["0 my map.map 4 2 0 0 1"], "line 2 is not a scenario"),
        (["0 my map.map 4 2 0 0 1 0 nan"], "line 2 is not a scenario"),
        (["0 my map.map 2 4 0 0 1 0 1"], "width 2 and height 4"),
        (["0 my map.map 4 2 0 0 4 0 1"], "goal x=4, y=0 is outside"),
        (["0 my map.map 4 2 0 1 1 0 1"], "every scenario has an endpoint on a wall"),
        (["0 gone.map 4 2 0 0 1 0 1"], "'gone.map' is not in the same folder"),
        (["0 a.map 4 2 0 0 1 0 1", "0 b.map 4 2 0 0 1 0 1"], "2 maps"),
    ],
)
def test_bad_scenarios(scenarios, rows, message):
    with pytest.raises(mw.MazeError, match=message):
        scenarios(*rows)
