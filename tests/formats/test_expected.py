"""Real files, against answers that were worked out without mazeway."""

import csv

import numpy as np
import pytest

import mazeway as mw
from mazeway.formats.scenarios import load_scenarios


def cells(text):
    return [tuple(map(int, cell.split(","))) for cell in text.split(";")]


@pytest.mark.parametrize("folder", ["ros", "images", "text", "tiled", "made"])
def test_every_row_of_expected(shared, folder):
    with (shared / "maps/expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    assert {row["path"].split("/")[0] for row in rows} == {"ros", "images", "text", "tiled", "made"}
    for row in (row for row in rows if row["path"].startswith(folder)):
        (start,), goals = cells(row["start"]), cells(row["goal"])
        keywords = {"wall_chars": "0"} if "wall_chars='0'" in row["note"] else {}
        if "PROBE" in row["note"]:
            keywords["goal"] = goals
        if "PROBE endpoints" in row["note"]:
            keywords["start"] = start
        grid = mw.load(shared / "maps" / row["path"], **keywords)
        found = grid.shape, grid.endpoints(), mw.solve(grid).steps, grid.exits is not None
        shape = int(row["rows"]), int(row["cols"])
        assert found == (shape, (start, goals), int(row["steps"]), "ROOMS" in row["note"]), row


def test_moving_ai_maps(shared):
    paths = sorted((shared / "maps/movingai").glob("*/*.map"))
    assert len(paths) > 20
    for path in paths:
        terrain = np.array([np.frombuffer(row, np.uint8) for row in path.read_bytes().split()[7:]])
        grid = mw.load(path)
        assert np.array_equal(grid.walls, ~np.isin(terrain, list(b".GS"))), path
        assert (grid.start, grid.goals) == (None, [])


def test_scenarios_match_within_a_tolerance_that_would_catch_a_wrong_route(shared):
    paths = sorted((shared / "maps/movingai").glob("*/*.scen"))
    assert len(paths) > 20
    for path in paths:
        found = load_scenarios(path)
        for index in np.linspace(0, len(found.lengths) - 1, 4, dtype=int):
            cost = mw.solve(found.grid, found.starts[index], found.goals[index]).cost
            assert abs(cost - found.lengths[index]) <= found.tolerances[index] <= 0.011, path


@pytest.mark.parametrize(
    ("name", "layer", "shape", "walls"),
    [
        ("office.tmj", None, (21, 31), 285),
        ("tiled_flipped.tmx", "Tile Layer 1", (2, 2), 4),
        ("tiled_base64_gzip.tmx", "Tile Layer 1", (100, 100), 161),
        ("tiled_base64_zlib_infinite.tmx", "Background", (48, 48), 48 * 48),
    ],
)
def test_tiled_samples(shared, name, layer, shape, walls):
    grid = mw.load(shared / "maps/tiled" / name, layer=layer)
    assert (grid.shape, grid.walls.sum()) == (shape, walls)
