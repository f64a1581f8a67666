"""Decides what each symbol means: wall, floor, start, goal or a cost."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.reading import Options, Reading, cells_of, option
from mazeway.formats.text.sheet import Sheet, normal_symbol

WALLS = set("#▒█▓■⬛")
FLOORS = set(".·░□⬜")
STARTS = set("SsAaPp")
GOALS = set("EeGgFfBb")
_PARTNERS = {"S": "EGF", "A": "B", "P": "EGF"}


@dataclass
class Legend:
    walls: set[str]
    floors: set[str]
    starts: set[str] = field(default_factory=set)
    goals: set[str] = field(default_factory=set)
    costs: dict[str, float] = field(default_factory=dict)


def named_symbols(options: Options, present: set[str]) -> tuple[set[str], set[str]]:
    """The walls and floors that the caller named, of those present."""
    walls, floors = (_named(text, present) for text in (options.wall_chars, options.free_chars))
    for symbol in sorted(walls & floors):
        raise MazeError(
            f"{quoted(symbol)} is in both {option('wall_chars')} and {option('free_chars')}; "
            "remove it from one"
        )
    return walls & present, floors & present


def _named(text: str, present: set[str]) -> set[str]:
    """Characters, or values such as "-1,255" where the file holds any of them."""
    values = {normal_symbol(part) for part in text.split(",") if part}
    if any(len(value) > 1 and value in present for value in values) or (
        text.startswith("-") and text[1:].isdigit()
    ):
        return values
    return set(text)


def choose_legend(sheet: Sheet, options: Options) -> Legend:
    """The caller's legend, completed by convention. A symbol left over is an error."""
    present = sheet.symbols()
    legend = Legend(*named_symbols(options, present))
    rest = present - legend.walls - legend.floors - {" "}
    if options.as_costs:
        _claim_costs(legend, rest, options)
    _claim_markers(legend, rest, sheet)
    _claim_walls_and_floors(legend, rest, sheet, options)
    numeric = any(_number(symbol) is not None for symbol in rest) and not options.as_costs
    sheet.refuse_unknown(rest, f", or read numbers as costs with {option('as_costs')}" * numeric)
    return legend


def _claim(rest: set[str], symbols: set[str] | str) -> set[str]:
    """Remove these symbols from `rest`, and return those that were there."""
    claimed = rest & set(symbols)
    rest -= claimed
    return claimed


def _number(symbol: str) -> float | None:
    try:
        return float(symbol)
    except ValueError:
        return None


def _claim_costs(legend: Legend, rest: set[str], options: Options) -> None:
    legend.walls |= _claim(rest, {"inf"})
    if "0" in rest and not (legend.walls or rest & WALLS):
        raise MazeError(
            "is 0 a wall, or a cell that costs nothing? Say which with "
            f"{option('wall_chars')} 0 or {option('free_chars')} 0"
        )
    for symbol in rest | legend.floors:
        if (cost := _number(symbol)) is not None and 0 <= cost < math.inf:
            legend.costs[symbol] = cost
    legend.floors |= _claim(rest, set(legend.costs))


def _claim_markers(legend: Legend, rest: set[str], sheet: Sheet) -> None:
    legend.starts = _claim(rest, STARTS)
    if legend.starts & set("Pp") and "." in rest and _is_pacman(rest, sheet):
        legend.goals = _claim(rest, ".")
        legend.floors |= _claim(rest, "-oG")  # Floor, capsules and ghosts.
    elif legend.starts:
        partners = "".join(_PARTNERS[start.upper()] for start in legend.starts)
        legend.goals = _claim(rest, partners + partners.lower())
    else:
        legend.goals = _claim(rest, GOALS)
    digits_only = all(map(str.isdigit, rest))
    if digits_only and not legend.starts and not legend.goals:
        legend.starts, legend.goals = _claim(rest, "2"), _claim(rest, "3")


def _is_pacman(rest: set[str], sheet: Sheet) -> bool:
    """Whether dots are food, and so goals, rather than floor."""
    if "%" not in rest:
        return not rest & GOALS and int(sheet.mask(".").sum()) == 1
    return not rest & GOALS or (rest & GOALS == {"G"} and bool(sheet.mask(" -").any()))


def _claim_walls_and_floors(legend: Legend, rest: set[str], sheet: Sheet, options: Options) -> None:
    # Letters and digits clash between dialects, so each is a wall only if no surer one is there.
    walls = _claim(rest, WALLS) or _claim(rest, "%") or _claim(rest, "1")
    if not walls and not legend.walls:
        letters = [s for s in sorted(rest & set("XxWw")) if sheet.mask(s).sum() > 2]
        walls = _claim(rest, set(letters[:1]))
    floors = _claim(rest, FLOORS) or (set() if walls & WALLS else _claim(rest, "0"))
    # Naming the usual floor as the wall, or the usual wall as the floor, swaps the two.
    floor_is_wall = set(options.wall_chars) & (FLOORS | set("0 ")) and not (floors or legend.floors)
    wall_is_floor = set(options.free_chars) & (WALLS | set("%1")) and not (walls or legend.walls)
    if floor_is_wall and set(options.wall_chars) <= FLOORS and sheet.mask(" ").any():
        floor_is_wall = False  # Spaces are the floor, and the caller's symbol is one more wall.
    if floor_is_wall or (wall_is_floor and not options.as_costs):
        walls, floors = floors, walls
    legend.walls |= walls
    legend.floors |= floors


def mark_endpoints(reading: Reading, sheet: Sheet, legend: Legend) -> None:
    """Set the endpoints from the markers, by their places in the sheet."""
    starts, goals = (cells_of(sheet.mask(each)) for each in (legend.starts, legend.goals))
    costs_too = f", or read numbers as costs with {option('as_costs')}" * ("2" in legend.starts)
    if len(starts) > 1:
        raise MazeError(
            f"there are {'two' if len(starts) == 2 else len(starts)} starts, at "
            f"{sheet.place(*starts[0])} and {sheet.place(*starts[1])}; keep one, or name the "
            f"other's symbol in {option('free_chars')} or {option('wall_chars')}{costs_too}"
        )
    if len({symbol.upper() for symbol in legend.goals}) > 1:
        raise MazeError(
            f"{listed(legend.goals)} could each mark the goal; "
            f"name all but one in {option('free_chars')} or {option('wall_chars')}"
        )
    reading.start, reading.start_sign = next(iter(starts), None), listed(legend.starts)
    reading.goals, reading.goal_sign = goals, listed(legend.goals)
    if len(goals) > 1:
        reading.goal_sign = f"any of {len(goals):,} {reading.goal_sign}"


def cost_table(sheet: Sheet, legend: Legend) -> NDArray[np.float64]:
    """The cost of each cell; 1 where it holds no number."""
    table = np.ones(int(sheet.cells.max()) + 1)
    for symbol, cost in legend.costs.items():
        table[sheet.code(symbol)] = cost
    return np.asarray(table[sheet.cells])


def listed(symbols: set[str]) -> str:
    return " and ".join("space" if each == " " else quoted(each) for each in sorted(symbols))
