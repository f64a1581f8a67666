"""The table of visits, in Python and as files."""

import csv
from collections import deque

import numpy as np
import pytest
from oracle import graph_of, random_spec

import mazeway as mw
from mazeway.playback import table

ROOM = mw.Grid(walls=np.zeros((2, 3), bool), start=(0, 0), goal=(1, 2))


@pytest.mark.parametrize("seed", range(10))
def test_the_table_of_bfs_is_the_one_worked_by_hand(seed):
    spec = random_spec(seed, rules=("exits", "wrap"))
    graph = graph_of(spec)
    start, goal = min(graph), max(graph)
    queue, depths, rows = deque([start]), {start: 0}, []
    while queue and not (rows and rows[-1]["cell"] == goal):
        cell = queue.popleft()
        for neighbour, _, _ in graph[cell] * (cell != goal):
            if neighbour not in depths:
                depths[neighbour] = depths[cell] + 1
                queue.append(neighbour)
        rows.append({"cell": cell, "cost": depths[cell], "frontier": list(queue)})
    assert mw.trace(mw.Grid(**spec), start, goal, algorithm="bfs").table() == rows


@pytest.mark.parametrize("algorithm", ["astar", "greedy", "dijkstra", "bidirectional", "jps"])
@pytest.mark.parametrize("levels", [1, 3])
def test_each_row_begins_its_frontier_with_the_next_row(algorithm, levels):
    grid = mw.generate(12, 12, algorithm="obstacles", seed=4).replace(moves=8)
    if levels > 1 and algorithm != "jps":
        grid = mw.Grid(walls=[grid.walls] * levels, moves=18)
    rows = mw.trace(grid, algorithm=algorithm).table()
    assert len(rows) > 5
    assert [row["frontier"][0] for row in rows[:-1]] == [row["cell"] for row in rows[1:]]
    assert [row["priorities"][0] for row in rows[:-1]] == [row["priority"] for row in rows[1:]]


def test_the_frontier_of_a_recursion_is_its_call_stack():
    rows = mw.trace(ROOM, algorithm="dfs-recursive").table()
    assert rows[2] == {"cell": (0, 2), "cost": 2, "frontier": [(0, 2), (0, 1), (0, 0)]}


def test_iterative_deepening_lists_the_visits_of_every_round():
    search = mw.trace(mw.load("example:room"), algorithm="iddfs")
    assert len(search.table()) == search.route.expanded == 455


def test_csv_has_nothing_that_a_spreadsheet_would_reinterpret(tmp_path):
    def mine(start, goal, neighbours):
        neighbours(start)

    mine.__name__ = "=1+1"
    searches = [mw.trace(ROOM, algorithm="astar"), mw.trace(ROOM, algorithm=mine)]
    mw.save(searches, tmp_path / "steps.csv")
    with (tmp_path / "steps.csv").open(newline="") as file:
        rows = list(csv.reader(file))
    assert rows[0] == ["search", "visit", "row", "col", "cost", "estimate", "priority", "frontier"]
    assert rows[1][1:7] == ["1", "0", "0", "0", "3", "3"]
    assert rows[-1] == ["Your =1+1, order UDLR", "1", "0", "0", "", "", "", "[(1,0) (0,1)]"]
    assert not any(text.startswith(tuple("(=+-@")) for row in rows for text in row)


def test_markdown(tmp_path):
    mw.save(mw.trace(ROOM, algorithm="dfs"), tmp_path / "steps.md", title="<b>Q1</b>")
    assert (tmp_path / "steps.md").read_text().splitlines()[:8] == [
        r"# \<b\>Q1\</b\>",
        "",
        "## Depth-first search, order LRUD",
        "",
        "| visit | cell | depth | stack afterwards, top first |",
        "| --- | --- | --- | --- |",
        "| 1 | (0,0) | 0 | (1,0) (0,1) |",
        "| 2 | (1,0) | 1 | (1,1) (0,1) |",
    ]


@pytest.mark.parametrize("algorithm", ["bfs", "dfs-recursive"])
def test_a_trace_of_visits_alone_has_no_table(algorithm):
    with pytest.raises(mw.MazeError, match="without visits_only"):
        mw.trace(ROOM, algorithm=algorithm, visits_only=True).table()


def test_a_table_past_the_limit_is_refused(monkeypatch):
    search = mw.trace(ROOM)
    size = sum(1 + len(row["frontier"]) for row in search.table())
    monkeypatch.setattr(table, "MOST_ENTRIES", size)
    search.table()
    monkeypatch.setattr(table, "MOST_ENTRIES", size - 1)
    with pytest.raises(mw.MazeError, match="trace a smaller map"):
        search.table()
