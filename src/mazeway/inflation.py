"""Grow the walls by an agent's radius, so that the agent can be planned for as a point."""

import numpy as np
from numpy.typing import NDArray

from mazeway.kernels.clearance import squared_clearance
from mazeway.quantities import as_cost

# A radius of 0.15 m at 0.05 m a cell must reach 3 cells, though the floats divide to 2.99...
ROUNDING = 1e-9
# Wider than any grid, and still finite when squared.
WIDEST = 1e12


def inflate(
    walls: NDArray[np.bool_],
    costs: NDArray[np.float64] | None,
    radius: float,
    soft_cost: float,
    wrap: bool,
) -> tuple[NDArray[np.bool_], NDArray[np.float64] | None]:
    """New walls and costs. A cell is blocked when a wall's centre is within `radius` of its own.

    An open cell at distance d from the nearest wall costs soft_cost × (max(radius, 1) / d)² more:
    up to `soft_cost` beside the new walls, and a quarter of that twice as far out.
    """
    reach = min(as_cost(radius, "radius"), WIDEST) ** 2
    soft_cost = as_cost(soft_cost, "soft_cost")
    clearance = squared_clearance(walls, wrap)
    blocked = clearance <= reach * (1 + ROUNDING)
    if not soft_cost:
        return blocked, costs
    clearance[blocked] = np.inf
    priced = np.divide(max(reach, 1), clearance, out=clearance)
    priced *= soft_cost
    priced += 1 if costs is None else costs
    return blocked, priced
