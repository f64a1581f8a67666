"""`smooth`: a route as straight lines at any angle."""

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import as_cells
from mazeway.errors import MazeError
from mazeway.grid import Grid, checked_grid
from mazeway.kernels.sight import String
from mazeway.results import Route


def smooth(grid: Grid, route: Route) -> NDArray[np.int32]:
    """The cells of a route at which it must bend, ends included, shaped (n, 2).

    >>> from mazeway import parse, solve
    >>> grid = parse("S##\\n.##\\n..G")
    >>> smooth(grid, solve(grid)).tolist()
    [[0, 0], [2, 0], [2, 2]]

    The lines between their centres touch no wall, not even at a corner, and are together never
    longer than the route. They pass each wall on the side that the route suggests, so another
    any-angle way may be shorter. Without a route, there are no waypoints.
    """
    grid = checked_grid(grid).copy()
    check_smoothable(grid)
    if not isinstance(route, Route):
        raise MazeError(f"smooth needs a Route, as solve returns, not {type(route).__name__}")
    path = as_cells(route.path, "the route's cell", grid.shape).astype(np.intc, order="C")
    if not len(path):
        return path
    string = String(grid.walls, path)
    if (snag := string.first_snag()) is not None:
        raise MazeError(
            f"the route touches a wall of this grid at {tuple(path[snag].tolist())}; "
            "solve on the grid as it is now, and smooth that route"
        )
    waypoints: NDArray[np.int32] = path[string.pull()]
    return waypoints


def check_smoothable(grid: Grid) -> None:
    """A straight line is a fair shortcut only where all open ground is alike."""
    needs = ["moves=4 or 8"] if grid.moves not in (4, 8) else []
    needs += ['corners="never"'] if grid.corners != "never" else []
    needs += grid.irregularities()
    if needs:
        raise MazeError(
            f"smooth needs {' and '.join(needs)}; on this grid, follow the route's path"
        )
