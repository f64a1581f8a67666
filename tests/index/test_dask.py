"""The recipe in docs/many-queries.md, on a local cluster of processes."""

import numpy as np
from dask.distributed import Client

import mazeway as mw


def test_workers_answer_from_the_index_that_they_were_sent(terrain):
    def answers(queries, grid):
        routes = mw.solve_many(grid, queries[:, 0], queries[:, 1], threads=1)
        return [(grid.prepared, route.cost, route.expanded, route.cells) for route in routes]

    grid, starts, goals = terrain
    queries = np.stack([starts, goals], axis=1)
    with Client(n_workers=2, dashboard_address=None) as client:
        shared = client.scatter(grid.prepare(), broadcast=True, hash=False)
        parts = client.gather(client.map(answers, np.array_split(queries, 4), grid=shared))
    assert [answer for part in parts for answer in part] == answers(queries, grid)
