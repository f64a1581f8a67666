"""Listing paths

`all_paths` runs to its end, making a NumPy array of each path, against rustworkx's
`all_simple_paths` on a graph that is built beforehand. The numbers of paths must agree, and on the
smaller inputs so must the sets. Memory is the rise in a fresh process's peak while it lists.
"""

from collections.abc import Iterator

import numpy as np
import rustworkx

import mazeway as mw
from benchmarks.measure import OURS, Figure, Heat, Race, Result, heat, peak_bytes


def run() -> Iterator[Result]:
    grids = {
        "open 6×6": mw.Grid(walls=np.zeros((6, 6))),
        "open 4×4, 8-way": mw.Grid(walls=np.zeros((4, 4)), moves=8),
        "wilson 21×21, 20% loops": mw.generate(21, 21, "wilson", 11, loops=0.2),
    }
    yield Race("List every path", [race(*case) for case in grids.items()], 2, each_floor=2)
    setup = "import mazeway as mw; grid = mw.Grid(walls=[[0] * 6] * 6)"
    megabytes = peak_bytes(setup, "for path in mw.all_paths(grid): pass") / 1e6
    yield Figure("List the 1,262,816 paths of the open 6×6: memory", megabytes, "MB", at_most=2)


def race(case: str, grid: mw.Grid) -> Heat:
    tails, heads, _ = grid.board.edges()
    graph = rustworkx.PyDiGraph()
    graph.extend_from_edge_list(list(zip(tails.tolist(), heads.tolist(), strict=True)))
    numbering = [grid.shape[1], 1]
    start, (goal,) = grid.endpoints()
    ends = (np.array([start, goal]) @ numbering).tolist()
    work = {
        OURS: lambda: sum(1 for _ in mw.all_paths(grid)),
        "rustworkx": lambda: rustworkx.all_simple_paths(graph, *ends),
    }
    theirs = work["rustworkx"]()
    assert work[OURS]() == len(theirs), case
    if len(theirs) < 100_000:
        assert sorted((path @ numbering).tolist() for path in mw.all_paths(grid)) == sorted(theirs)
    return heat(case, work)
