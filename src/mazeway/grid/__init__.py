"""The grid: cells, the rules of movement, and default endpoints."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.cells import Cell, Shape, as_cells, as_inside, cell_list
from mazeway.errors import MazeError, ReadOnlyError
from mazeway.grid import arrays, graph, world
from mazeway.grid import endpoints as ends
from mazeway.grid.arrays import Kept, Portal, check_shape
from mazeway.grid.description import Description, are_equal, check_rules_fit, describe, keywords_of
from mazeway.grid.edits import checked_edit
from mazeway.grid.rules import Rule, answers_of
from mazeway.kernels.model.board import MAX_CELLS, Board, plain_board
from mazeway.kernels.model.edits import Avoiding, attach_index, edit
from mazeway.moves import SQRT2, Movement, Moves, Order, move_order, movement_for
from mazeway.source import Source

__all__ = ["MAX_CELLS", "Grid", "Progress", "check_shape", "checked_grid"]

Progress = Callable[[float], object]

NO_SOURCE = Source()


class Grid:
    """A map to search. Name the array by keyword, since libraries disagree on what 0 means.

    >>> Grid(walls=[[0, 1], [0, 0]])
    Grid(shape=(2, 2), moves=4)

    Args:
        walls: True or 1 is blocked. Any of the arrays may have three axes: levels, rows, columns.
        free: True or 1 is open.
        codes: 0 free, 1 wall, 2 start, 3 goal.
        costs: The cost of entering each cell; inf is blocked. It may come with any of the above.
        exits: The ways out of each cell, a sum of U=1, D=2, L=4 and R=8.
        start, goal: Default endpoints. `goal` is one cell or several.
        order: The default neighbour order, for the algorithms that have one.
        moves: 4 (the default), 8, "hex", "knight" or a list of offsets; in 3D, 6, 18 or 26.
        corners: Whether a diagonal may cut corners: "never", "one" or "always".
        diagonal_cost: The length of a diagonal, from 1 to 2.
        wrap: Whether opposite edges join.
        portals: One-way links, each (from_cell, to_cell, cost).
        pricing: A move costs its length times the cell entered ("enter"), or times the "mean"
            of its two cells.
        spacing: A cell's size along each axis, or one number.
        resolution, origin: A cell's size in metres, and the (x, y) or (x, y, yaw) of the map's
            lower left corner.
        allowed_moves, move_costs: What `with_rule` works out, for each move and cell.
        source: What a reader of files knows about the map, such as its name.
    """

    board: Board
    movement: Movement
    source: Source
    start: Cell | None = None
    order: Order | None = None
    portals: tuple[Portal, ...] = ()
    pricing: str = "enter"
    _goals: tuple[Cell, ...] = ()

    def __init__(
        self,
        unnamed: None = None,
        /,  # The rest are keywords. A `*` to say so would make Python look up each default.
        walls: ArrayLike | None = None,
        free: ArrayLike | None = None,
        codes: ArrayLike | None = None,
        costs: ArrayLike | None = None,
        exits: ArrayLike | None = None,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        order: Order | None = None,
        moves: Moves | None = None,
        corners: str = "never",
        diagonal_cost: float = SQRT2,
        wrap: bool = False,
        portals: Iterable[Portal] | None = None,
        pricing: str = "enter",
        spacing: float | Sequence[float] | None = None,
        resolution: float | None = None,
        origin: Sequence[float] | None = None,
        allowed_moves: ArrayLike | None = None,
        move_costs: ArrayLike | None = None,
        source: Source | None = None,
    ) -> None:
        if unnamed is not None:
            raise MazeError(arrays.NAME_THE_ARRAY)
        own, source = self.__dict__, source or NO_SOURCE  # attributes are otherwise read-only
        board = None
        only = walls if costs is None else costs if walls is None else None
        is_alone = free is None and codes is None and exits is None
        if is_alone and type(only) is np.ndarray and only.ndim == 2:  # the usual case, kept quick
            movement = movement_for(2, moves, corners, diagonal_cost, wrap, spacing)
            board = plain_board(only, costs is None, movement.table, pricing)
        if board is None:
            layers = arrays.checked_layers(
                walls=walls, free=free, codes=codes, costs=costs, exits=exits
            )
            shape = next(iter(layers.values())).shape
            movement = movement_for(len(shape), moves, corners, diagonal_cost, wrap, spacing)
            board = arrays.new_board(shape, movement, pricing)
            own["pricing"] = pricing
            if len(shape) == 3 and (source.frame or resolution is not None):
                raise MazeError("resolution and origin need a 2D grid; in 3D, use spacing")
            if codes is not None:
                layers["walls"], marked_start, marked_goals = arrays.split_codes(layers["codes"])
                start = marked_start if start is None else start
                goal = marked_goals if goal is None else goal
            name = "free" if "free" in layers else "walls"
            arrays.add_walls(board, layers.get(name), name)
            if "costs" in layers:
                has_walls = name in layers and not isinstance(walls, Kept)
                arrays.add_costs(board, layers["costs"], isinstance(costs, Kept), has_walls)
            if "exits" in layers:
                board.set_exits(arrays.checked_exits(layers["exits"], movement))
        own["board"], own["movement"], own["source"] = board, movement, source
        if allowed_moves is not None or move_costs is not None:
            arrays.add_rules(board, allowed_moves, move_costs, movement)
        if portals is not None:
            own["portals"] = arrays.add_portals(board, portals)
        if start is not None:
            own["start"] = as_inside(start, "start", self.shape)
        if goal is not None:
            own["_goals"] = tuple(cell_list(goal, "goal", self.shape))
        if order is not None:
            listed = tuple(movement.offsets[move] for move in move_order(movement, order, ""))
            own["order"] = order.upper() if isinstance(order, str) else listed
        if resolution is not None or origin is not None:
            frame = world.placed(source.frame, resolution, origin)
            own["source"] = dataclasses.replace(source, frame=frame)

    # What the grid holds

    @property
    def shape(self) -> Shape:
        return self.board.shape

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Which cells are blocked now, by a wall or a cost of inf. Later updates do not show."""
        walls: NDArray[np.bool_] = self.board.walls
        return walls

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """The cost of each cell now, with inf on walls; None if no costs were ever given."""
        costs: NDArray[np.float64] | None = self.board.visible_costs
        return costs

    @property
    def exits(self) -> NDArray[np.uint8] | None:
        exits: NDArray[np.uint8] | None = self.board.exits
        return exits

    @property
    def goals(self) -> list[Cell]:
        return list(self._goals)

    @property
    def moves(self) -> int | str | tuple[Cell, ...]:
        return self.movement.moves

    @property
    def corners(self) -> str:
        return self.movement.corners

    @property
    def diagonal_cost(self) -> float:
        return self.movement.diagonal_cost

    @property
    def wrap(self) -> bool:
        return self.movement.wrap

    @property
    def spacing(self) -> tuple[float, ...]:
        return self.movement.spacing

    @property
    def two_way(self) -> bool:
        """Whether every move and portal has a way straight back."""
        links = {portal[:2] for portal in self.portals}
        return all((b, a) in links for a, b in links) and self.board.moves_are_two_way()

    @property
    def prepared(self) -> bool:
        """Whether the grid has an index from `prepare`."""
        return self.board.index is not None

    def irregularities(self) -> list[str]:
        """What this grid lacks to be plain open ground, in words, such as "equal costs"."""
        lowest, highest = self.board.cost_range
        forbids, prices = self.board.rules
        needs = {
            "equal costs": lowest < highest or prices,
            "no thin walls": self.exits is not None,
            "no portals": self.portals,
            "no wrap": self.wrap,
            "no rule": forbids,
            "equal spacing": len(set(self.spacing)) > 1,
        }
        return [need for need, is_lacking in needs.items() if is_lacking]

    def require_2d(self, what: str) -> None:
        """Refuse a 3D grid, for a feature that has only rows and columns."""
        if len(self.shape) != 2:
            raise MazeError(f"{what} needs a 2D grid, but this one has shape {self.shape}")

    # Copying and storing

    def description(self) -> Description:
        """All that the grid consists of, as arrays and plain data.

        Each entry is a keyword of the constructor, but for `frame`, the place in the world.
        """
        return describe(self, self.board)

    @classmethod
    def from_description(
        cls, description: Description, source: Source = NO_SOURCE, **changes: Any
    ) -> Grid:
        """The grid that `description` gave, with any keywords of the constructor changed."""
        check_rules_fit(description, changes)
        return cls(**keywords_of(description, source, changes))

    def replace(self, **changes: Any) -> Grid:
        """A new grid with some of the constructor's keywords changed."""
        description, source = self.description(), changes.pop("source", self.source)
        if source is not self.source:
            del description["frame"]  # the new source tells it
        return Grid.from_description(description, source, **changes)

    def equals(self, other: Grid) -> bool:
        """Whether the other grid has the same map, rules and endpoints."""
        return are_equal(self, checked_grid(other))

    def copy(self) -> Grid:
        """An independent grid. It shares memory with this one until either is updated."""
        twin = object.__new__(Grid)
        twin.__dict__.update(self.__dict__)
        return twin

    def __copy__(self) -> Grid:
        return self.copy()

    def __getstate__(self) -> tuple[dict[str, Any], Source, Any]:
        board = self.board
        return describe(self, board), self.source, board.index

    def __setstate__(self, state: tuple[dict[str, Any], Source, Any]) -> None:
        description, source, index = state
        self.__dict__.update(Grid.from_description(description, source).__dict__)
        self.board.index = index

    def __setattr__(self, name: str, value: object) -> None:
        raise ReadOnlyError(
            f"a grid's {name} cannot be set; use grid.update for cells, or grid.replace(...) "
            "for a new grid"
        )

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __repr__(self) -> str:
        return f"Grid(shape={self.shape}, moves={self.moves!r})"

    # Changes

    def update(
        self,
        cells: ArrayLike,
        wall: ArrayLike | None = None,
        cost: ArrayLike | None = None,
        exits: ArrayLike | None = None,
    ) -> None:
        """Change the wall, cost or exits of one cell or many: to one value, or to one for each.

        Walls and costs are two layers, and changing one leaves the other alone. The exception is
        that `wall=False` opens a cell that costs inf, at a cost of 1. Any index is dropped.
        """
        numbers = self.numbers(cells, "cell")
        values = checked_edit(self.board, self.movement, len(numbers), wall, cost, exits)
        edit(self.__dict__, numbers, *values)

    def inflate(
        self, radius: float = 0, soft_cost: float = 0, footprint: Sequence[int] | None = None
    ) -> Grid:
        """A new grid for an agent with a size.

        Args:
            radius: A cell is blocked when a wall's centre lies within this of its own. It is in
                the units of `spacing` if that is set, else in metres if the grid has a
                resolution, else in cells.
            soft_cost: Adds a cost that fades with distance from the walls.
            footprint: The cells that a rectangular body covers along each axis. A cell then
                stands for the body's top left corner.
        """
        from mazeway.grid.inflation import inflated

        size = radius, soft_cost, footprint
        description, hint = inflated(self.description(), self.walls, self.movement.offsets, *size)
        return Grid.from_description(description, dataclasses.replace(self.source, wall_hint=hint))

    def with_rule(self, values: ArrayLike, rule: Rule) -> Grid:
        """A new grid whose moves depend on the cells at both ends.

        >>> steps = Grid(walls=[[0, 0, 0]]).with_rule([[0, 1, 3]], lambda a, b, _: b - a <= 1)
        >>> steps.neighbours((0, 1)), steps.neighbours((0, 2))
        ([(0, 0)], [(0, 1)])

        `rule(here, there, length)` is called once for each direction, with arrays of `values` at
        the cells left and entered, and the move's length. It returns booleans (may this move be
        made?) or numbers (the move's whole cost; inf forbids it). Portals are not affected.
        """
        old = self.copy()
        description, grid = old.description(), None
        for move, answer in enumerate(answers_of(rule, values, old.walls, old.movement)):
            if answer.dtype != bool:
                description |= {"walls": old.walls, "costs": None, "move_costs": None}
            grid = grid or Grid.from_description(description, old.source)
            if answer.dtype == bool:
                grid.board.allow(move, answer)
            else:
                arrays.add_move_costs(grid.board, grid.movement, move, answer)
        return checked_grid(grid)

    def prepare(self, seconds: float | None = None, progress: Progress | None = None) -> Grid:
        """Build an index, in at most about `seconds`, so that later queries are far faster."""
        from mazeway.index import build_index

        board = self.board  # held, so that an update meanwhile goes to a copy
        index = build_index(board, seconds, progress)
        if board.index is not index:
            attach_index(self.__dict__, board, index)
        return self

    # The grid as a graph

    neighbours, move_cost, links = graph.neighbours, graph.move_cost, graph.links
    nearest_open, to_scipy = graph.nearest_open, graph.to_scipy

    # The grid in the world

    to_cell, to_world = world.to_cell, world.to_world

    @property
    def resolution(self) -> float | None:
        """Metres a cell, on a map that has a place in the world; else None."""
        return self.source.frame.resolution if self.source.frame else None

    @property
    def origin(self) -> tuple[float, float, float] | None:
        """The (x, y, yaw) of such a map's lower left corner; else None."""
        frame = self.source.frame
        return (frame.x, frame.y, frame.yaw) if frame else None

    # For the searches

    endpoints, wall_error = ends.endpoints, ends.wall_error

    def number(self, cell: Any, what: str) -> int:
        """The kernels' number for one cell."""
        return self.board.number(cell) or self.board.number(as_inside(cell, what, self.shape))

    def numbers(self, cells: Any, what: str) -> NDArray[np.intc]:
        """The kernels' numbers for one cell, many, or a mask."""
        numbers: NDArray[np.intc] = self.board.indices(cells)
        return self.board.indices(as_cells(cells, what, self.shape)) if numbers is None else numbers

    def avoiding(self, board: Board, cells: Any, exempt: Any) -> AbstractContextManager[Board]:
        """A `with` block for a board that also blocks `cells`, but not the `exempt` numbers."""
        if cells is None:
            return nullcontext(board)
        return Avoiding(board, self.numbers(cells, "avoid"), exempt)


def checked_grid(grid: Any) -> Grid:
    """The first argument of a public call."""
    if not isinstance(grid, Grid):
        raise MazeError(
            f"expected a Grid, not {type(grid).__name__}; make one with "
            "mazeway.Grid(walls=array), mazeway.load(path) or mazeway.parse(text)"
        )
    return grid
