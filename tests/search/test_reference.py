"""The exact paths and visit orders of the textbook searches."""

import json
from pathlib import Path

import pytest

import mazeway as mw

MAZES = json.loads((Path(__file__).parents[1] / "reference/traversals.json").read_text())


@pytest.mark.parametrize("maze", MAZES, ids=lambda maze: maze["name"])
def test_paths_and_visit_orders(maze):
    grid = mw.Grid(walls=[[char == "#" for char in row] for row in maze["rows"]])
    for expected in maze["searches"]:
        question = (grid, maze["start"], maze["goal"], expected["algorithm"], expected["order"])
        search = mw.trace(*question)
        assert search.visited.tolist() == expected["visited"]
        assert search.route.path.tolist() == expected["path"]
        assert mw.solve(*question).path.tolist() == expected["path"]
        assert search.route.expanded == len(expected["visited"])
