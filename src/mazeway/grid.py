"""The grid: cells, the rules of movement, and default endpoints."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway import arrays
from mazeway.arrays import Portal, as_array, check_shape
from mazeway.cells import Cell, as_cells, as_inside, cell_list
from mazeway.errors import MazeError
from mazeway.kernels.model.board import MAX_CELLS, Board, plain_board
from mazeway.kernels.model.edits import edit
from mazeway.moves import SQRT2, Movement, Moves, Order, move_order, movement_for
from mazeway.quantities import as_cost
from mazeway.source import Source, WorldFrame

__all__ = ["MAX_CELLS", "Grid", "Progress", "check_shape", "checked_grid"]

Progress = Callable[[float], object]

NO_SOURCE = Source()
EDITING = threading.Lock()


class Grid:
    """A map to search. Name the array by keyword, since libraries disagree on what 0 means.

    >>> Grid(walls=[[0, 1], [0, 0]])
    Grid(shape=(2, 2), moves=4)

    Args:
        walls: True or 1 is blocked.
        free: True or 1 is open.
        codes: 0 free, 1 wall, 2 start, 3 goal.
        costs: The cost of entering each cell; inf is blocked. It may join any of the above.
        exits: The ways out of each cell, a sum of U=1, D=2, L=4 and R=8.
        start, goal: Default endpoints. `goal` is one cell or several.
        order: The default neighbour order, for the algorithms that have one.
        moves: 4, 8, "hex", "knight" or a list of (rows, cols) offsets.
        corners: Whether a diagonal may cut corners: "never", "one" or "always".
        diagonal_cost: The length of a diagonal, from 1 to 2.
        wrap: Whether opposite edges join.
        portals: One-way links, each (from_cell, to_cell, cost).
    """

    board: Board
    movement: Movement
    start: Cell | None = None
    order: Order | None = None
    portals: tuple[Portal, ...] = ()
    source: Source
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
        moves: Moves = 4,
        corners: str = "never",
        diagonal_cost: float = SQRT2,
        wrap: bool = False,
        portals: Iterable[Portal] | None = None,
        source: Source = NO_SOURCE,
    ) -> None:
        self.movement = movement = movement_for(moves, corners, diagonal_cost, wrap)
        self.source = source
        if unnamed is not None:
            raise MazeError(arrays.NAME_THE_ARRAY)
        if codes is not None:
            if walls is not None:
                raise MazeError(arrays.NAME_THE_ARRAY)
            walls, marked_start, marked_goals = arrays.split_codes(as_array(codes, "codes"))
            start = marked_start if start is None else start
            goal = marked_goals if goal is None else goal
        has_only_walls = free is None and costs is None and exits is None
        board = plain_board(walls, movement.table) if has_only_walls else None
        self.board = board or arrays.build_board(walls, free, costs, exits, movement)
        if portals is not None:
            self.portals = arrays.add_portals(self.board, portals)
        if start is not None:
            self.start = as_inside(start, "start", self.shape)
        if goal is not None:
            self._goals = tuple(cell_list(goal, "goal", self.shape))
        if order is not None:
            numbers = move_order(movement, order, "")
            listed = tuple(movement.offsets[move] for move in numbers)
            self.order = order.upper() if isinstance(order, str) else listed

    @property
    def shape(self) -> tuple[int, int]:
        return self.board.shape

    @property
    def walls(self) -> NDArray[np.bool_]:
        """Which cells are blocked now. Read-only; later updates do not show in it."""
        walls: NDArray[np.bool_] = self.board.walls
        return walls

    @property
    def costs(self) -> NDArray[np.float64] | None:
        """A new array of entry costs, with inf on walls; None if no costs were ever given."""
        board = self.board
        return None if board.costs is None else np.where(board.walls, np.inf, board.costs)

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
    def two_way(self) -> bool:
        """Whether every move and portal has a way straight back."""
        links = {portal[:2] for portal in self.portals}
        return all((b, a) in links for a, b in links) and self.board.moves_are_two_way()

    @property
    def prepared(self) -> bool:
        """Whether the grid has an index from `prepare`."""
        return self.board.index is not None

    @property
    def resolution(self) -> float | None:
        """Metres a cell on a ROS map; else None."""
        return self.source.frame.resolution if self.source.frame else None

    def to_cell(self, x: float, y: float) -> Cell:
        """On a ROS map: the cell that holds a point given in metres."""
        if not all(isinstance(part, Real) and abs(part) < 1e100 for part in (x, y)):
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
        """On a ROS map: the (x, y) in metres of the centre of one cell, or of each of many."""
        points = self._frame().to_world(as_cells(cells, "cell", self.shape), self.shape[0])
        return points.reshape(2) if np.shape(cells) == (2,) else points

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
        board, (rows, cols) = board or self.board, self.shape
        start = self.start if start is None else start
        goal = (self._goals or None) if goal is None else goal
        if self.source.needs_endpoints and (start is None or goal is None):
            missing = "start" if start is None else "goal"
            ways = f"--{missing} ROW,COL" + (f" or --{missing}-xy X,Y" if self.resolution else "")
            raise MazeError(f"this map has no {missing}; give one, as in {ways}")
        first = (0, 0) if start is None else as_inside(start, "start", self.shape)
        goals = [(rows - 1, cols - 1)] if goal is None else cell_list(goal, "goal", self.shape)
        if not goals:
            raise MazeError("goal is empty; give at least one cell")
        if not board.open_cell(first):
            raise self.wall_error("start", first, assumed=start is None)
        for cell in () if nearest else goals:
            if not board.open_cell(cell):
                raise self.wall_error("goal", cell, assumed=goal is None)
        return first, goals

    def wall_error(self, what: str, cell: Cell, assumed: bool = False) -> MazeError:
        """The error for an endpoint on a wall."""
        problem = f"{what} {cell} is on a wall; choose an open cell, as (row, col)"
        if self.resolution:
            x, y = self.to_world(cell)
            problem = f"{what} {cell} is on a wall, at x={x:g}, y={y:g} metres; choose an open cell"
        if assumed:
            problem = f"no {what} is marked, and the corner {cell} is a wall; give a {what}"
        return MazeError("; ".join(filter(None, [problem, self.source.wall_hint])))

    def irregularities(self) -> list[str]:
        """What a method for plain open ground would have to ask of this grid, in words."""
        board = self.board
        lowest, highest = board.cost_range
        if lowest < highest:  # updates may have evened the costs out again
            costs = board.costs[~board.walls]
            lowest, highest = costs.min(initial=np.inf), costs.max(initial=0)
        needs = {
            "equal costs": lowest < highest,
            "no exits": board.exits is not None,
            "no portals": self.portals,
            "no wrap": self.wrap,
        }
        return [need for need, is_lacking in needs.items() if is_lacking]

    def description(self) -> dict[str, Any]:
        """All that the grid consists of, as the constructor's keywords: arrays and plain data."""
        keywords = self._keywords(self.board) | {"portals": self.portals}
        del keywords["source"]
        frame = self.source.frame
        keywords["frame"] = asdict(frame) if frame else None
        return keywords

    @classmethod
    def from_description(cls, description: dict[str, Any], source: Source = NO_SOURCE) -> "Grid":
        """The grid that `description` gave. Unlike the constructor, it takes closed portals."""
        keywords = dict(description)
        portals = keywords.pop("portals", None)
        if frame := keywords.pop("frame", None):
            source = replace(source, frame=WorldFrame(**frame))
        grid = cls(**keywords, source=source)
        grid.portals = tuple((tuple(a), tuple(b), float(cost)) for a, b, cost in portals or ())
        arrays.link_portals(grid.board, grid.portals)
        return grid

    def equals(self, other: "Grid") -> bool:
        """Whether the other grid has the same map, rules and endpoints."""
        ours, theirs = self.description(), other.description()
        return all(
            np.array_equal(value, theirs[name])
            if isinstance(value, np.ndarray) or isinstance(theirs[name], np.ndarray)
            else value == theirs[name]
            for name, value in ours.items()
        )

    def require_2d(self, what: str) -> None:
        """Refuse a 3D grid, for a feature that has only rows and columns."""
        if len(self.shape) != 2:
            raise MazeError(f"{what} needs a 2D grid, but this one has shape {self.shape}")

    def copy(self) -> "Grid":
        """An independent grid. It shares memory with this one until either is updated."""
        twin = object.__new__(Grid)
        twin.__dict__.update(self.__dict__)
        return twin

    def replace(self, **changes: Any) -> "Grid":
        """A new grid with some of the constructor's keywords changed."""
        board = self.board
        keywords = self._keywords(board)
        if changes.keys() & {"free", "codes"}:
            del keywords["walls"]
        if "portals" not in changes:  # a portal closes with the cell that it is on
            walls = (
                board.walls if changes.get("walls") is None else as_array(changes["walls"], "walls")
            )
            if walls.shape == self.shape:
                keywords["portals"] = [p for p in self.portals if not (walls[p[0]] or walls[p[1]])]
        return Grid(**keywords | changes)

    def inflate(self, radius: float, soft_cost: float = 0) -> "Grid":
        """A new grid for an agent of that radius: in cells, or in metres on a ROS map.

        A cell is blocked when a wall's centre lies within the radius of its own. `soft_cost`
        adds a cost that fades with distance from the walls, so that routes keep clear.
        """
        from mazeway.inflation import inflate

        radius = as_cost(radius, "radius")
        cells = radius / (self.resolution or 1)
        if self.exits is not None or self.moves == "hex":
            raise MazeError("inflate needs square cells and solid walls: no hex moves or exits")
        board = self.board
        walls, costs = inflate(board.walls, board.costs, cells, soft_cost, self.wrap)
        hint = f"cells within {radius:g} of a wall were blocked by inflate"
        return self.replace(walls=walls, costs=costs, source=replace(self.source, wall_hint=hint))

    def update(
        self, cells: ArrayLike, wall: ArrayLike | None = None, cost: ArrayLike | None = None
    ) -> None:
        """Block, open or reprice one cell or many. `wall` and `cost` are one value or one a cell.

        A finite cost opens a cell, and inf blocks it. The index, if any, is dropped.
        """
        checked = as_cells(cells, "cell", self.shape)
        blocked, costs = arrays.checked_edit(len(checked), wall, cost)
        indices = self.board.indices(checked)
        with EDITING:
            edit(self, indices, blocked, costs)

    def prepare(self, seconds: float | None = None, progress: Progress | None = None) -> "Grid":
        """Spend time once, at most about `seconds`, so that later queries are far faster."""
        from mazeway.index import build_index

        board = self.board  # held, so that an update meanwhile goes to a copy
        index = build_index(board, seconds, progress)
        with EDITING:
            if self.board is board and board.index is not index:
                prepared = board.twin()  # copies of this grid share the board, and stay as they are
                prepared.index = index
                self.board = prepared
        return self

    def __repr__(self) -> str:
        return f"Grid(shape={self.shape}, moves={self.moves!r})"

    def __copy__(self) -> "Grid":
        return self.copy()

    def __getstate__(self) -> tuple[dict[str, Any], tuple[Portal, ...], Any]:
        board = self.board
        return self._keywords(board), self.portals, board.index

    def __setstate__(self, state: tuple[dict[str, Any], tuple[Portal, ...], Any]) -> None:
        keywords, self.portals, index = state
        Grid.__init__(self, **keywords)
        arrays.link_portals(self.board, self.portals)  # unchecked: an update may have walled one in
        self.board.index = index

    def _keywords(self, board: Board) -> dict[str, Any]:
        return {
            "walls": board.walls,
            "costs": board.costs,
            "exits": board.exits,
            "start": self.start,
            "goal": self._goals,
            "order": self.order,
            "moves": self.moves,
            "corners": self.corners,
            "diagonal_cost": self.diagonal_cost,
            "wrap": self.wrap,
            "source": self.source,
        }

    def _frame(self) -> WorldFrame:
        if self.source.frame is None:
            raise MazeError("this grid has no world coordinates; only a ROS map does")
        return self.source.frame


def checked_grid(grid: Any) -> Grid:
    """The first argument of a public call."""
    if not isinstance(grid, Grid):
        raise MazeError(
            f"expected a Grid, not {type(grid).__name__}; make one with "
            "mazeway.Grid(walls=array), mazeway.load(path) or mazeway.parse(text)"
        )
    return grid
