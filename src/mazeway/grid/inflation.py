"""Grow the walls by an agent's size, so that the agent can be planned for as a point."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import is_sequence, whole_number
from mazeway.errors import MazeError
from mazeway.kernels.clearance import squared_clearance
from mazeway.quantities import as_cost
from mazeway.wording import option

Mask = NDArray[np.bool_]

# A radius of 0.15 m at 0.05 m a cell must reach 3 cells, though the floats divide to 2.99...
SLACK = 1e-9
# In cells: wider than any grid, and still finite when squared.
WIDEST = 1e100


def inflated(
    description: dict[str, Any],
    walls: Mask,
    offsets: Sequence[Sequence[int]],
    radius: float,
    soft_cost: float,
    footprint: Sequence[int] | None,
) -> tuple[dict[str, Any], str]:
    """The description of the new grid, and a hint for when an endpoint falls on its new walls.

    A cell is blocked when a wall's centre is within `radius` of its own. An open cell at distance d
    from the nearest wall costs soft_cost × (r / d)² more, where r is the radius but at least one
    cell: up to `soft_cost` beside the new walls, and a quarter of that twice as far out.
    """
    radius, soft_cost = as_cost(radius, option("radius")), as_cost(soft_cost, option("soft_cost"))
    body = checked_footprint(footprint, walls.ndim)
    if description["exits"] is not None or description["moves"] == "hex":
        raise MazeError("inflate needs square cells and solid walls: no hex moves or thin walls")
    if soft_cost and description["move_costs"] is not None:
        raise MazeError(
            f"{option('soft_cost')} adds to the costs of cells, but this grid's rule gives each "
            "move its whole cost; leave it out, or add the clearance in the rule"
        )
    wrap, costs = description["wrap"], description["costs"]
    blocked = under_body(walls, body, wrap)
    if radius or soft_cost:
        sizes = cell_sizes(description, offsets)
        smallest = min(sizes)
        clearance = squared_clearance(blocked, wrap, [size / smallest for size in sizes])
        reach = min(radius / smallest, WIDEST) ** 2
        blocked = clearance <= reach * (1 + SLACK)
        if soft_cost:
            clearance[blocked] = np.inf
            extra = np.divide(max(reach, 1), clearance, out=clearance)
            extra *= soft_cost
            costs = np.add(extra, 1 if costs is None else costs, out=extra)
    for axis, size in enumerate(() if wrap else body):  # the body must stay on the map
        blocked.swapaxes(0, axis)[max(walls.shape[axis] - size + 1, 0) :] = True
    hint = f"cells within {radius:g} of a wall were blocked by inflate"
    if footprint is not None:
        hint = f"a footprint of {body} with its top left corner there does not fit"
    return description | {"walls": blocked, "costs": costs}, hint


def checked_footprint(footprint: Any, dimensions: int) -> tuple[int, ...]:
    if footprint is None:
        return (1,) * dimensions
    sizes = [whole_number(size) or 0 for size in footprint] if is_sequence(footprint) else []
    if len(sizes) != dimensions or min(sizes) < 1:
        raise MazeError(
            f"footprint must be the body's ({'levels, ' * (dimensions - 2)}rows, cols) in whole "
            f"cells, such as {(2,) * dimensions}, not {footprint!r:.60}"
        )
    return tuple(sizes)


def cell_sizes(description: dict[str, Any], offsets: Sequence[Sequence[int]]) -> list[float]:
    """A cell's size along each axis, in the units of the radius."""
    sizes = list(description["spacing"] or [1] * len(offsets[0]))
    if (frame := description["frame"]) and set(sizes) == {1}:
        sizes = [frame["resolution"]] * len(sizes)
        sizes[-2] *= abs(frame["aspect"])
    if len(sizes) == 3 and not any(offset[0] for offset in offsets):
        sizes[0] = math.inf  # the floors of a building
    return sizes


def under_body(walls: Mask, body: Sequence[int], wrap: bool) -> Mask:
    """The cells from which a box of this size, reaching down and right, would cover a wall."""
    covers = walls.copy()
    for axis, size in enumerate(body):
        lines, covered = covers.swapaxes(0, axis), 1
        while step := min(covered, min(size, len(lines)) - covered):  # doubling
            before = lines.copy("K")
            lines[:-step] |= before[step:]
            if wrap:
                lines[-step:] |= before[:step]
            covered += step
    return covers
