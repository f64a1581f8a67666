"""Settles whether it matters that a file's items may be either walls or floor."""

from mazeway.errors import MazeError
from mazeway.formats.reading import Items
from mazeway.grid import Grid
from mazeway.search.routes import solve


def with_items_blocked(grid: Grid, items: Items) -> Grid:
    """Blocked, they leave a route that is safe. It is the answer if it is as cheap as any."""
    if grid.start is None or len(grid.goals) != 1:
        raise items.doubt()
    try:
        blocked = grid.replace(walls=grid.walls | items.cells.reshape(grid.shape))
        around, through = solve(blocked), solve(grid)
    except MazeError:  # An endpoint is on an item or a wall.
        raise items.doubt() from None
    if not around or around.cost > through.cost * (1 + 1e-9):
        raise items.doubt()
    return blocked
