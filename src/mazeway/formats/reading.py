"""What every reader takes and what it returns."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.source import Backdrop, Source, WorldFrame

Mask = NDArray[np.bool_]

_GRID_KEYWORDS = ("start", "goal", "order", "moves", "corners", "diagonal_cost", "wrap", "portals")


def option(name: str) -> str:
    """An option as both the library and the command spell it."""
    return f"{name} (--{name.replace('_', '-')})"


@dataclass(frozen=True)
class Options:
    """The keywords that settle how a file is read."""

    wall_chars: str = ""
    free_chars: str = ""
    as_costs: bool = False
    layer: str = ""
    cell_size: float | None = None

    @classmethod
    def take(cls, keywords: dict[str, Any]) -> "Options":
        """Remove the readers' options from `keywords`, and check that the rest are `Grid`'s."""
        names = [each.name for each in fields(cls)]
        given = {name: value for name in names if (value := keywords.pop(name, None)) is not None}
        for name in keywords.keys() - _GRID_KEYWORDS:
            known = ", ".join([*_GRID_KEYWORDS, *names])
            raise MazeError(f"unknown keyword {name!r}; choose from {known}")
        for name in ("wall_chars", "free_chars", "layer"):
            if not isinstance(given.get(name, ""), str):
                raise MazeError(f"{option(name)} must be a string, not {given[name]!r}")
        size = given.get("cell_size", 1)
        if not isinstance(size, Real) or not 1 <= float(size) < math.inf:
            raise MazeError(f"{option('cell_size')} must be a number from 1 up, not {size!r}")
        return cls(**given)

    def allow(self, kind: str, *names: str) -> None:
        """Refuse any option but `names`, which are all that this kind of file can honour."""
        for each in fields(self):
            if getattr(self, each.name) and each.name not in names:
                raise MazeError(f"{option(each.name)} does not apply to {kind}; leave it out")


@dataclass
class Reading:
    """A file's cells and endpoints, and the choices made in finding them."""

    walls: Mask
    exits: NDArray[np.uint8] | None = None
    costs: NDArray[np.float64] | None = None
    start: Cell | None = None
    goals: list[Cell] = field(default_factory=list)
    start_sign: str = ""
    """What showed the start, such as "the green marker"."""
    goal_sign: str = ""
    notes: list[str] = field(default_factory=list)
    needs_endpoints: bool = False
    wall_hint: str = ""
    frame: WorldFrame | None = None
    backdrop: Backdrop | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    """Any other keywords of `Grid` that the file gives, such as `moves` or `portals`."""

    @classmethod
    def of_description(cls, description: Mapping[str, Any], note: str = "") -> "Reading":
        """A grid that was stored whole, as `Grid.description` gives it."""
        return cls(description["walls"], rules=dict(description), notes=[note] if note else [])

    def to_grid(self, name: str, files: Sequence[str], keywords: dict[str, Any]) -> Grid:
        """The grid, with the caller's keywords in place of the file's."""
        given = {key: value for key, value in keywords.items() if value is not None}
        keywords = {"walls": self.walls, "exits": self.exits, "costs": self.costs, **self.rules}
        if "moves" in given and not np.array_equal(given["moves"], keywords.get("moves", 4)):
            keywords.pop("order", None)  # It put the file's own moves in order.
        keywords |= given
        notes = list(self.notes)
        for role, found, sign, corner in (
            ("start", self.start, self.start_sign, "top left"),
            ("goal", self.goals, self.goal_sign, "bottom right"),
        ):
            if role in given or np.any(np.not_equal(self.rules.get(role), None)):
                continue
            if found:
                keywords[role] = found
                notes += [f"{role} at {sign}"] if sign else []
            elif not self.needs_endpoints:
                notes.append(f"{role} at the {corner}")
        source = Source(
            name=name,
            files=tuple(files),
            notes=tuple(notes),
            needs_endpoints=self.needs_endpoints,
            wall_hint=self.wall_hint,
            frame=self.frame,
            backdrop=self.backdrop,
        )
        return Grid(source=source, **keywords)


def cells_of(mask: Mask) -> list[Cell]:
    """The true cells, in reading order."""
    return [divmod(index, mask.shape[1]) for index in np.flatnonzero(mask).tolist()]
