"""The grid: cells, the rules of movement, and default endpoints."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway import arrays, frames, wording
from mazeway.arrays import Kept, Portal, check_shape
from mazeway.cells import Cell, Shape, as_cells, as_inside, cell_list, form_of
from mazeway.errors import MazeError, ReadOnlyError
from mazeway.kernels.model.board import MAX_CELLS, Board, plain_board
from mazeway.kernels.model.edits import Avoiding, attach_index, edit
from mazeway.moves import SQRT2, Movement, Moves, Order, move_order, movement_for
from mazeway.rules import Rule, answers_of
from mazeway.source import Source, WorldFrame

__all__ = ["MAX_CELLS", "Grid", "Progress", "check_shape", "checked_grid"]

Progress = Callable[[float], object]

NO_SOURCE = Source()
MOVEMENT = ("moves", "corners", "diagonal_cost", "wrap", "spacing")
# What a layer holds in every cell when a grid does not have it.
BLANK_LAYERS = {"costs": 1, "exits": 15, "allowed_moves": True}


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
        /,
        *,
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
        source: Source = NO_SOURCE,
    ) -> None:
        if unnamed is not None:
            raise MazeError(arrays.NAME_THE_ARRAY)
        own = self.__dict__
        board = None
        has_only_walls = free is None and codes is None and costs is None and exits is None
        if has_only_walls and type(walls) is np.ndarray and walls.ndim == 2:  # kept quick
            movement = movement_for(2, moves, corners, diagonal_cost, wrap, spacing)
            board = plain_board(walls, movement.table, pricing)
        if board is None:
            layers = arrays.checked_layers(
                walls=walls, free=free, codes=codes, costs=costs, exits=exits
            )
            shape = next(iter(layers.values())).shape
            movement = movement_for(len(shape), moves, corners, diagonal_cost, wrap, spacing)
            board = arrays.new_board(shape, movement, pricing)
            own["pricing"] = pricing
            if len(shape) == 3 and not (source.frame is resolution is None):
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
            frame = frames.placed(source.frame, resolution, origin)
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
        """What a method for plain open ground would have to ask of this grid, in words."""
        lowest, highest = self.board.cost_range
        forbids, prices = self.board.rules
        needs = {
            "equal costs": lowest < highest or prices,
            "no exits": self.exits is not None,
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

    # One description, behind every way of copying or storing a grid

    def description(self) -> dict[str, Any]:
        """All that the grid consists of, as arrays and plain data.

        Each entry is a keyword of the constructor, but for `frame`, the place in the world.
        """
        return self._describe(self.board)

    def _describe(self, board: Board) -> dict[str, Any]:
        frame = self.source.frame
        return {
            "walls": board.wall_layer,
            "costs": board.costs,
            "exits": board.exits,
            "allowed_moves": board.allowed_moves,
            "move_costs": board.move_costs,
            "start": self.start,
            "goal": self._goals,
            "order": self.order,
            **{name: getattr(self.movement, name) for name in MOVEMENT},
            "spacing": None if set(self.spacing) == {1} else self.spacing,
            "portals": self.portals,
            "pricing": self.pricing,
            "frame": frame and dataclasses.asdict(frame),
        }

    @classmethod
    def from_description(
        cls, description: dict[str, Any], source: Source = NO_SOURCE, **changes: Any
    ) -> Grid:
        """The grid that `description` gave, with any keywords of the constructor changed."""
        keywords = dict(description)
        frame = keywords.pop("frame", None)
        if "frame" in description:
            frame = None if frame is None else frames.described_frame(frame)
            source = dataclasses.replace(source, frame=frame)
        if changes.keys() & {"free", "codes"}:
            del keywords["walls"]
        for name in ("walls", "costs", "portals"):
            if keywords.get(name) is not None:
                keywords[name] = Kept(keywords[name])
        grid = cls(**keywords | {"source": source} | changes)
        for name in ("allowed_moves", "move_costs"):
            if keywords.get(name) is not None and name not in changes and changes:
                grid._check_rule_fits(description, name)
        return grid

    def _check_rule_fits(self, description: dict[str, Any], layer: str) -> None:
        before = movement_for(
            len(self.shape), *(description.get(key, getattr(self, key)) for key in MOVEMENT)
        )
        now = self.movement
        is_same = (before.offsets, before.lengths) == (now.offsets, now.lengths)
        is_repriced = layer == "move_costs" and self.pricing != description.get("pricing", "enter")
        if not is_same or now.wrap > before.wrap or is_repriced:
            raise MazeError(
                "this grid has a rule that was worked out for its moves, spacing and pricing; "
                "change those first, then call with_rule"
            )

    def replace(self, **changes: Any) -> Grid:
        """A new grid with some of the constructor's keywords changed."""
        description = self.description()
        if "source" in changes:
            del description["frame"]
        elif changes.get("resolution", 0) is None:
            description["frame"] = None
        return Grid.from_description(description, changes.pop("source", self.source), **changes)

    def copy(self) -> Grid:
        """An independent grid. It shares memory with this one until either is updated."""
        twin = object.__new__(Grid)
        twin.__dict__.update(self.__dict__)
        return twin

    def equals(self, other: Grid) -> bool:
        """Whether the other grid has the same map, rules and endpoints."""
        ours, theirs = self.description(), checked_grid(other).description()

        def is_same(name: str) -> bool:
            one, two = (
                BLANK_LAYERS.get(name) if d[name] is None else d[name] for d in (ours, theirs)
            )
            return bool(np.all(one == two))

        return self.shape == other.shape and self.moves == other.moves and all(map(is_same, ours))

    def __copy__(self) -> Grid:
        return self.copy()

    def __getstate__(self) -> tuple[dict[str, Any], Source, Any]:
        board = self.board
        return self._describe(board), self.source, board.index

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
        values = arrays.checked_edit(self.board, self.movement, len(numbers), wall, cost, exits)
        edit(self.__dict__, numbers, *values)

    def inflate(
        self, radius: float = 0, soft_cost: float = 0, footprint: Sequence[int] | None = None
    ) -> Grid:
        """A new grid for an agent with a size.

        Args:
            radius: A cell is blocked when a wall's centre lies within this of its own. It is in
                metres on a map with a resolution, and otherwise in the units of `spacing`.
            soft_cost: Adds a cost that fades with distance from the walls.
            footprint: The cells that a rectangular body covers along each axis. A cell then
                stands for the body's top left corner.
        """
        from mazeway.inflation import inflated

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
        """Spend time once, at most about `seconds`, so that later queries are far faster."""
        from mazeway.index import build_index

        board = self.board  # held, so that an update meanwhile goes to a copy
        index = build_index(board, seconds, progress)
        if board.index is not index:
            attach_index(self.__dict__, board, index)
        return self

    # The grid as a graph

    def neighbours(self, cell: ArrayLike) -> list[Cell]:
        """The cells one move or portal away, in the grid's order (UDLR by default)."""
        return list(self.links(cell))

    def move_cost(self, cell: ArrayLike, neighbour: ArrayLike) -> float:
        """What it costs to go from a cell to one of its `neighbours`."""
        links = self.links(cell)
        other = self.board.cell(self.number(neighbour, "neighbour"))
        if other not in links:
            here = as_inside(cell, "cell", self.shape)
            raise MazeError(f"no move leads from {here} to {other}; its neighbours are {[*links]}")
        return links[other]

    def links(self, cell: ArrayLike, board: Board | None = None) -> dict[Cell, float]:
        """Each of a cell's neighbours, with its cost. A wall has none."""
        from mazeway.kernels.model.links import links_of

        order = move_order(self.movement, self.order, "UDLR")
        return links_of(board or self.board, self.number(cell, "cell"), order)

    def nearest_open(self, cell: ArrayLike) -> Cell:
        """The cell itself if it is open; else the closest open cell, the lowest among equals."""
        from mazeway.closest import closest_cells

        walls = self.walls
        wanted = np.array([as_inside(cell, "cell", self.shape)])
        for closest in closest_cells(wanted, lambda box: ~walls[box], walls.shape, self.spacing):
            return tuple(closest.tolist())
        raise MazeError("the grid has no open cell")

    def to_scipy(self) -> Any:
        """A SciPy sparse matrix of move costs, in which a cell's number is its flat index.

        Where two links join the same cells, it holds the cheaper. A cost of 0 is stored as such.
        """
        from mazeway.extras import require

        sparse = require("scipy.sparse", "to_scipy")
        tails, heads, costs = self.board.edges()
        if self.portals or self.wrap:
            order = np.lexsort((costs, heads, tails))
            tails, heads, costs = tails[order], heads[order], costs[order]
            is_first = (np.diff(tails, prepend=-1) != 0) | (np.diff(heads, prepend=-1) != 0)
            tails, heads, costs = tails[is_first], heads[is_first], costs[is_first]
        return sparse.csr_array((costs, (tails, heads)), shape=(self.walls.size,) * 2)

    # The grid in the world

    @property
    def resolution(self) -> float | None:
        """Metres a cell, on a map that has a place in the world; else None."""
        return self.source.frame.resolution if self.source.frame else None

    @property
    def origin(self) -> tuple[float, float, float] | None:
        """The (x, y, yaw) of such a map's lower left corner; else None."""
        frame = self.source.frame
        return (frame.x, frame.y, frame.yaw) if frame else None

    def to_cell(self, x: float, y: float) -> Cell:
        """The cell that holds a point of the world."""
        if not (frames.is_finite(x) and frames.is_finite(y)):
            raise MazeError(f"x and y must be finite numbers, not {x!r:.40} and {y!r:.40}")
        row, col = self._frame().to_cell(x, y, self.shape[0])
        if not (0 <= row < self.shape[0] and 0 <= col < self.shape[1]):
            corners = self.to_world([(self.shape[0] - 1, 0), (0, self.shape[1] - 1)]).round(2)
            raise MazeError(
                f"the point ({x:g}, {y:g}) is outside the map, which runs from "
                + " to ".join(f"({x:g}, {y:g})" for x, y in corners)
            )
        return row, col

    def to_world(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The (x, y) of the centre of one cell, or of each of many."""
        points = self._frame().to_world(as_cells(cells, "cell", self.shape), self.shape[0])
        return points.reshape(2) if np.shape(cells) == (2,) else points

    def _frame(self) -> WorldFrame:
        if self.source.frame is None:
            raise MazeError(
                "this grid has no world coordinates; give it a resolution and an origin"
            )
        return self.source.frame

    # For the searches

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

    def endpoints(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        nearest: bool = False,
        board: Board | None = None,
    ) -> tuple[Cell, list[Cell]]:
        """The start and the goals of a search, with defaults filled in, checked.

        Pass the `board` that will be searched: another thread may update the grid meanwhile.
        """
        board = board or self.board
        start = self.start if start is None else start
        goal = (self._goals or None) if goal is None else goal
        first, last = start, goal
        if start is None or goal is None:
            if self.source.needs_endpoints:
                raise self._missing_error(["start"] * (start is None) + ["goal"] * (goal is None))
            corners = (0,) * len(self.shape), tuple(side - 1 for side in self.shape)
            usual = self.source.default_endpoints or corners
            first, last = usual[0] if start is None else start, usual[1] if goal is None else goal
        source = board.cell(self.number(first, "start"))
        goals = list(map(board.cell, dict.fromkeys(self.numbers(last, "goal").tolist())))
        if not goals:
            raise MazeError("goal is empty; give at least one cell")
        if not board.open_cell(source):
            raise self.wall_error("start", source, assumed=start is None)
        for cell in () if nearest else goals:
            if not board.open_cell(cell):
                raise self.wall_error("goal", cell, assumed=goal is None)
        return source, goals

    def _missing_error(self, ends: list[str]) -> MazeError:
        ways = " and ".join(wording.setting(end, (0,) * len(self.shape)) for end in ends)
        problem = (
            f"this map has no {' or '.join(ends)}; give {form_of(len(self.shape))}, as in {ways}"
        )
        if self.resolution:
            is_command = wording.option("start") != "start"
            way = f"{wording.option(ends[0] + '_xy')} X,Y" if is_command else "grid.to_cell(x, y)"
            problem += f", or a point of the world with {way}"
        return MazeError("; ".join(filter(None, [problem, self.source.endpoint_hint])))

    def wall_error(self, what: str, cell: Cell, assumed: bool = False) -> MazeError:
        """The error for an endpoint on a wall."""
        problem = f"{what} {cell} is on a wall; choose an open cell, as {form_of(len(cell))}"
        if frame := self.source.frame:
            x, y = self.to_world(cell)
            problem = (
                f"{what} {cell} is on a wall, at x={x:g}, y={y:g} {frame.unit}; choose an open cell"
            )
        if assumed:
            problem = f"no {what} is marked, and the corner {cell} is a wall; give a {what}"
        return MazeError("; ".join(filter(None, [problem, self.source.wall_hint])))


def checked_grid(grid: Any) -> Grid:
    """The first argument of a public call."""
    if not isinstance(grid, Grid):
        raise MazeError(
            f"expected a Grid, not {type(grid).__name__}; make one with "
            "mazeway.Grid(walls=array), mazeway.load(path) or mazeway.parse(text)"
        )
    return grid
