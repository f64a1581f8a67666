"""What `check` found."""

from __future__ import annotations

from dataclasses import dataclass, field

from mazeway.cells import Cell
from mazeway.grid import Grid
from mazeway.search.routes import solve
from mazeway.views import render

CELLS_LISTED = 30


@dataclass(frozen=True, repr=False)
class Report:
    """The result of `check`. It is true if the search passed, and it prints as an explanation."""

    passed: bool
    reason: str
    """The first broken promise in plain words, or what was tried if none was broken."""
    mazes: int
    """How many mazes were tried."""
    failure: str | None = None
    """A fixed name for what went wrong, such as "not-shortest"."""
    grid: Grid | None = None
    """A small maze on which the search fails, with its start and goal."""
    path: list[Cell] = field(default_factory=list)
    """The cells that the search returned there, if any."""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text()

    def text(self, *, color: bool = False, ascii: bool = False) -> str:
        if self.grid is None:
            return f"{'Passed' if self.passed else 'Failed'}: {self.reason}."
        best = solve(self.grid)
        lines = [
            f"Failed: {self.reason}.",
            f"The maze, with the start S at {best.start} and the goal E at {best.goals[0]}:",
            render(self.grid, color=color, ascii=ascii),
        ]
        if self.path:
            lines.append(f"It returned:    {listed(self.path)}")
        return "\n".join([*lines, f"A right answer: {listed(best.cells) if best else None}"])


def listed(cells: list[Cell]) -> str:
    more = ", ..." if len(cells) > CELLS_LISTED else ""
    return f"[{', '.join(map(str, cells[:CELLS_LISTED]))}{more}]"
