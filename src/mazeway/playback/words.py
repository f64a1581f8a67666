"""How cells, numbers and a search's options are written."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from mazeway.results import Trace

_DIRECTIONS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}
_DIRECTIONS |= {(-1, -1): "UL", (-1, 1): "UR", (1, -1): "DL", (1, 1): "DR"}


def cell_name(cell: Sequence[int]) -> str:
    return f"({','.join(map(str, cell))})"


def short(number: float) -> str:
    """Two decimals, or two digits of a number below 1."""
    return f"{number:.2g}" if number < 1 else f"{number:.2f}".rstrip("0").rstrip(".")


def details(trace: "Trace") -> list[str]:
    """The phrases that tell a search from others by the same algorithm."""
    # An order that is a list of offsets is too long for a title.
    phrases = [f"order {trace.order}"] if trace.order and "(" not in trace.order else []
    for option, value in trace.options.items():
        match option:
            case _ if value is None:
                pass
            case "heuristic":
                phrases.append(value if isinstance(value, str) else "own estimates")
            case "weight" if value != 1:
                phrases.append(f"weight {value:g}")
            case "max_depth" | "max_cost":
                phrases.append(f"{option.removeprefix('max_')} limit {value:g}")
            case "turn_cost" if value:
                phrases.append(f"turn cost {value:g}")
            case "heading":
                phrases.append(f"facing {value if isinstance(value, str) else _direction(value)}")
            case "nearest" if value:
                phrases.append("or nearest")
            case "avoid":
                phrases.append("avoiding cells")
    return phrases


def heading_names(trace: "Trace") -> list[str]:
    """Where turns cost, a state is a cell and the move that entered it: each move's name."""
    if not trace.options.get("turn_cost"):
        return []
    offsets = np.array(trace.grid.movement.offsets)
    if trace.grid.moves == "hex":  # The rows above and below lie half a cell to the right.
        offsets[:, 1] = np.sign(offsets[:, 1] + abs(offsets[:, 0]) / 2)
    return [_direction(offset) for offset in offsets]


def _direction(offset: Sequence[int]) -> str:
    steps = tuple(np.asarray(offset).tolist())
    return _DIRECTIONS.get(steps, ">" + cell_name(steps))
