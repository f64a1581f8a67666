"""Moving AI maps and scenarios."""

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
