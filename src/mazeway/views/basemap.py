"""What stays the same in every view of one grid: walls, costs and the rules that can be drawn."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.grid import Grid
from mazeway.moves import DOWN, LEFT, RIGHT, UP
from mazeway.views.levels import Unfolding
from mazeway.views.palette import LIGHT

Cells = NDArray[np.int64]
"""Places on a flat map, shaped (n, 2)."""
Gaps = tuple[NDArray[np.uint8], NDArray[np.uint8]]
"""The `Gap` beside each room, shaped (rows, cols + 1), and above it, shaped (rows + 1, cols)."""

EXIT_BITS = {(-1, 0): UP, (1, 0): DOWN, (0, -1): LEFT, (0, 1): RIGHT}
DARKEST = 9
"""Floors come in the shades 0 to 9, so that a shade is also one digit."""


class Gap(IntEnum):
    """Which ways one may cross the line between two rooms."""

    SHUT = 0
    ONWARD = 1
    """Only rightwards or downwards."""
    BACK = 2
    OPEN = 3


@dataclass(frozen=True, eq=False, repr=False)
class Basemap:
    """The grid as one flat map. Its arrays and cells are those of `unfolding`."""

    unfolding: Unfolding
    walls: NDArray[np.bool_]
    portals: NDArray[np.int64]
    """Shaped (n, 2, 2): the way in and the way out of each."""
    hex: bool = False
    wrap: bool = False
    reach: int = 1
    """The most rows or columns that one move spans."""
    shades: NDArray[np.uint8] | None = None
    costs: NDArray[np.float64] | None = None
    cost_range: tuple[float, float] | None = None
    """The costs of the lightest and darkest shade. Without it, a shade is a share of wall."""
    gaps: Gaps | None = None
    """Thin walls."""
    outside: NDArray[np.bool_] | None = None
    """The walls that only pad a shaped maze out to a rectangle."""
    notes: tuple[str, ...] = ()
    """The rules that cannot be drawn, in words."""

    @property
    def shape(self) -> tuple[int, int]:
        rows, cols = self.walls.shape
        return rows, cols

    @property
    def shade_colors(self) -> tuple[str, str]:
        """Of the lightest and the darkest shade."""
        return LIGHT.floor, LIGHT.costly if self.cost_range else LIGHT.muted

    def place(self, cells: ArrayLike) -> Cells:
        """Where cells of the grid lie here. Projections repeat the list, once for each."""
        return self.unfolding.places(cells).reshape(-1, 2)

    def holds(self, cells: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Which cells, along the last axis, lie on this map. It may have been cropped."""
        rows, cols = cells[..., 0], cells[..., 1]
        return (rows >= 0) & (rows < self.shape[0]) & (cols >= 0) & (cols < self.shape[1])

    def cropped(self, top: int, left: int, rows: int, cols: int) -> "Basemap":
        window = np.s_[top : top + rows, left : left + cols]
        return replace(
            self,
            walls=self.walls[window],
            portals=self.portals - (top, left),
            shades=None if self.shades is None else self.shades[window],
            costs=None if self.costs is None else self.costs[window],
            outside=None if self.outside is None else self.outside[window],
            gaps=self.gaps
            and (
                self.gaps[0][top : top + rows, left : left + cols + 1],
                self.gaps[1][top : top + rows + 1, left : left + cols],
            ),
        )


def basemap_of(grid: Grid, scale: int = 1) -> Basemap:
    """Where one cell of the map stands for several of the grid, detail gives way to shades."""
    unfolding, walls = Unfolding(grid.shape, scale), grid.walls
    portal_ends = unfolding.places([cell for *ends, _ in grid.portals for cell in ends])
    reach = int(np.abs(grid.movement.offsets).max())
    basemap = Basemap(
        unfolding,
        unfolding.spread(walls, True, np.logical_and),
        portal_ends.reshape(-1, 2, 2),
        hex=grid.moves == "hex" and scale == 1,
        wrap=grid.wrap,
        reach=-(-reach // scale),
        notes=_notes(grid),
    )
    if unfolding.is_projection:
        shares = unfolding.spread(walls, 0)
        return replace(basemap, shades=_shades(shares / (shares.max() or 1)))
    costs = grid.costs
    shades, cost_range = (None, None) if costs is None else _cost_shades(costs, walls)
    if scale > 1:
        darkness = walls * np.uint8(DARKEST) | (0 if shades is None else shades)
        shades = np.ceil(unfolding.spread(darkness, 0)).astype(np.uint8)
        return replace(basemap, shades=shades, cost_range=cost_range)
    if costs is not None and shades is not None:
        shades, costs = unfolding.spread(shades, 0), unfolding.spread(costs, 1)
        basemap = replace(basemap, shades=shades, costs=costs, cost_range=cost_range)
    exits = exits_of(grid)
    return basemap if exits is None else _with_thin_walls(basemap, grid, exits)


def exits_of(grid: Grid) -> NDArray[np.uint8] | None:
    """The ways out of each cell, if the grid is drawn as rooms with thin walls."""
    allowed, offsets = _allowed_moves(grid), grid.movement.offsets
    if allowed is None or grid.moves not in (4, 8):
        return grid.exits
    exits = np.zeros(grid.shape, np.uint8)
    for offset, bit in EXIT_BITS.items():
        exits |= allowed[offsets.index(offset)] * np.uint8(bit)
    return exits if grid.exits is None else exits & grid.exits


def runs(chosen: NDArray[np.bool_]) -> NDArray[np.int64]:
    """Each unbroken run of chosen cells in a row, as x and y at both ends of its top edge."""
    changes = np.argwhere(np.diff(chosen, axis=1, prepend=False, append=False))
    return changes.reshape(-1, 4)[:, [1, 0, 3, 2]].astype(np.int64)


def _allowed_moves(grid: Grid) -> NDArray[np.bool_] | None:
    """For each move and cell, whether the grid's rules allow it. None if they forbid nothing."""
    allowed, costs = grid.board.allowed_moves, grid.board.move_costs
    if costs is not None:
        allowed = np.isfinite(costs) & (True if allowed is None else allowed)
    return None if allowed is None or allowed.all() else allowed


def _notes(grid: Grid) -> tuple[str, ...]:
    size = " by ".join(f"{length:g}" for length in grid.spacing)
    notes = {
        "opposite edges join": grid.wrap,
        f"a cell measures {size}": set(grid.spacing) != {1},
        "a rule sets the cost of each move": grid.board.rules[1],
        "a rule forbids some moves": grid.moves != 4 and _allowed_moves(grid) is not None,
    }
    return tuple(note for note, applies in notes.items() if applies)


def _shades(shares: NDArray[np.floating]) -> NDArray[np.uint8]:
    """Rounded up, so that a share only a little above 0 still shows."""
    return np.ceil(shares * DARKEST).astype(np.uint8)


def _cost_shades(
    costs: NDArray[np.float64], walls: NDArray[np.bool_]
) -> tuple[NDArray[np.uint8], tuple[float, float]] | tuple[None, None]:
    lowest = float(costs.min(where=~walls, initial=np.inf))
    highest = float(costs.max(where=~walls, initial=0))
    if lowest >= highest:
        return None, None
    shares = (np.where(walls, lowest, costs) - lowest) / (highest - lowest)
    return _shades(shares), (lowest, highest)


def _with_thin_walls(basemap: Basemap, grid: Grid, exits: NDArray[np.uint8]) -> Basemap:
    walls = basemap.walls
    is_end = np.zeros(walls.shape, bool)
    is_end[tuple(basemap.place([*grid.goals, *filter(None, [grid.start])]).T)] = True
    beside = _gaps(exits & RIGHT > 0, exits & LEFT > 0, walls, is_end, grid.wrap)
    above = _gaps((exits & DOWN > 0).T, (exits & UP > 0).T, walls.T, is_end.T, grid.wrap).T
    # A shaped maze has no rooms round it. A room that was walled later keeps its exits.
    no_room = walls & (exits == 0)
    is_shaped = no_room[[0, -1]].any() or no_room[:, [0, -1]].any()
    # The cells above its entrance and below its exit are outside too, though a door leads in.
    no_room[:-1] |= walls[:-1] & is_end[1:] & (exits[:-1] == DOWN)
    no_room[1:] |= walls[1:] & is_end[:-1] & (exits[1:] == UP)
    return replace(basemap, gaps=(beside, above), outside=no_room if is_shaped else None)


def _gaps(
    onward: NDArray[np.bool_],
    back: NDArray[np.bool_],
    walls: NDArray[np.bool_],
    is_end: NDArray[np.bool_],
    wrap: bool,
) -> NDArray[np.uint8]:
    """The gaps along each row, given which cells may be left in each direction."""
    onward, back, is_open, is_end = (
        np.pad(cells, ((0, 0), (1, 1)), "wrap" if wrap else "constant")
        for cells in (onward & ~walls, back & ~walls, ~walls, is_end)
    )
    gaps: NDArray[np.uint8] = (onward[:, :-1] & is_open[:, 1:]) * np.uint8(Gap.ONWARD)
    gaps += (back[:, 1:] & is_open[:, :-1]) * np.uint8(Gap.BACK)
    # If only the start and the goals have exits that lead nowhere, those are the maze's doors.
    doors = onward[:, :-1] & ~is_open[:, 1:] | back[:, 1:] & ~is_open[:, :-1]
    if not (doors & ~is_end[:, :-1] & ~is_end[:, 1:]).any():
        # With a whole side open, the maze would look cut short.
        gaps[doors & ~doors.all(0)] = Gap.OPEN
    return gaps
