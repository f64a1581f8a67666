"""The true cheapest order of a tour's stops, by integer programming in SciPy."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import coo_array, vstack
from scipy.sparse.csgraph import connected_components


def cheapest_round_trip(costs: np.ndarray) -> float:
    """Give each stop two legs, then forbid whatever loops miss a stop, until none does."""
    count = len(costs)
    one_way = not np.allclose(costs, costs.T)
    tails, heads = np.nonzero(~np.eye(count, dtype=bool) if one_way else np.tri(count, k=-1))
    ones, legs = np.ones(len(tails)), np.arange(len(tails))
    leaving, arriving = (
        coo_array((ones, (ends, legs)), (count, len(legs))) for ends in (tails, heads)
    )
    degrees = (vstack([leaving, arriving]), 1, 1) if one_way else (leaving + arriving, 2, 2)
    rules = [LinearConstraint(*degrees)]
    while True:
        best = milp(
            costs[tails, heads],
            constraints=rules,
            integrality=ones,
            bounds=Bounds(0, 1),
            options={"mip_rel_gap": 0},
        )
        taken = best.x > 0.5
        links = coo_array((ones[taken], (tails[taken], heads[taken])), (count, count))
        loops, loop_of = connected_components(links, directed=False)
        if loops == 1:
            return best.fun
        for inside in loop_of == np.arange(loops)[:, None]:
            rules.append(LinearConstraint(inside[tails] & inside[heads], ub=inside.sum() - 1))
