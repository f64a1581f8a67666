"""Which symbols are walls, floors and costs."""

import math

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps, is_enclosed, sides_of
from mazeway.formats.document import quoted
from mazeway.formats.symbols import structure
from mazeway.formats.symbols.habits import ARROWS, FLOORS, LIKELY_WALLS, STARTS, WALLS
from mazeway.formats.symbols.legend.draft import COMMON, Draft
from mazeway.formats.symbols.sheet import listed, number_in
from mazeway.wording import ambiguity

_MOST_SYMBOLS = 50  # With more, it is a table of costs or no maze at all.


def claim_costs(draft: Draft) -> None:
    legend = draft.legend
    legend.walls |= draft.claim(["inf"])
    if "0" in draft.rest and not (legend.walls or draft.rest & WALLS):
        free = ",".join(filter(None, [draft.options.free_chars, "0"]))
        raise ambiguity(
            "is 0 a wall, or a cell that costs nothing?",
            {"For a wall": {"wall_chars": "0"}, "for a free cell": {"free_chars": free}},
        )
    for symbol in draft.rest | legend.floors:
        if (cost := number_in(symbol)) is not None and 0 <= cost < math.inf:
            legend.costs[symbol] = cost
    legend.floors |= draft.claim(legend.costs)


def claim_walls_and_floors(draft: Draft) -> None:
    legend, options = draft.legend, draft.options
    walls, floors = draft.claim(WALLS - _possible_markers(draft)), draft.claim(FLOORS)
    if not floors and not walls:
        floors = draft.claim("0")
    has_floor = bool(floors or legend.floors) or draft.has_blanks
    walls = walls or draft.claim(_unusual_wall(draft, has_floor) or _joint_wall(draft))
    if not (walls or has_floor or legend.walls):
        walls = draft.claim(_wall_away_from_markers(draft))
    is_named = options.wall_chars or options.free_chars
    if (_caller_swaps if is_named else _structure_swaps)(draft, walls, floors):
        walls, floors = floors, walls
    legend.walls |= walls
    legend.floors |= floors
    if legend.walls and not (has_floor or legend.floors) and len(draft.common()) == 1:
        legend.floors |= draft.claim(filter(_may_be_floor, draft.common()))
    if not (legend.walls or is_named or legend.costs):
        _choose_between_floors(draft)


def claim_last_as_floor(draft: Draft) -> None:
    """In a tiny maze the floor is not common, but it is all that the last symbol can be."""
    legend = draft.legend
    if legend.walls and not (legend.floors or draft.has_blanks) and len(draft.rest) == 1:
        legend.floors |= draft.claim(filter(_may_be_floor, draft.rest - STARTS - ARROWS))


def refuse_path_for_wall(draft: Draft) -> None:
    """A floor that was only guessed may be the wall, if it surrounds a trail between markers."""
    legend, core = draft.legend, draft.core
    guessed = legend.floors - FLOORS - {"0"}
    if len(guessed) != 1 or len(legend.walls) != 1 or draft.options.names_symbols or legend.costs:
        return
    markers = core.mask(legend.markers)
    is_surrounded = is_enclosed(core.mask(guessed) | markers)
    if is_surrounded and structure.is_trail(core.mask(legend.walls), markers):
        raise _which_is_the_wall(min(legend.walls), min(guessed))


def _may_be_floor(symbol: str) -> bool:
    """Any other number may be a cost."""
    return number_in(symbol) in (None, 0, 1)


def _unusual_wall(draft: Draft, has_floor: bool) -> list[str]:
    """The wall where no symbol is sure to be one, if structure or habit points to it."""
    legend, core, common = draft.legend, draft.core, draft.common()
    habitual = [s for s in LIKELY_WALLS if s in draft.rest and (s in "%1" or s in common)][:1]
    if legend.walls:
        return [symbol for symbol in habitual if symbol in "%1"]
    # Other numbers are more often costs or codes than walls.
    rivals = [symbol for symbol in common if number_in(symbol) is None]
    if len(draft.rest) > _MOST_SYMBOLS or (habitual and rivals in ([], habitual)):
        return habitual
    for symbol in common[:3]:
        walls = core.mask([symbol])
        markers = core.mask(legend.markers | draft.lone())
        # Beside a known floor, the wall need not leave that in one piece.
        is_border = has_floor and symbol in set(rivals) - ARROWS and is_enclosed(walls | markers)
        if is_border or structure.is_walled_maze(walls, markers):
            is_against_habit = habitual not in ([], [symbol], ["1"])  # 1 often means open.
            return [] if is_against_habit and not structure.has_lattice(walls) else [symbol]
    if habitual or not has_floor or common != rivals[:1] or set(common) <= ARROWS or legend.costs:
        return habitual
    # Beside a known floor, the one other terrain is the wall, unless it is a drawn route.
    return [] if structure.is_trail(core.mask(common), core.mask(legend.markers)) else common


def _joint_wall(draft: Draft) -> list[str]:
    """Several symbols, such as - and |, that each take a part in closing round a floor."""
    core, common = draft.core, draft.common()
    # An underscore is a floor with a wall below it, and numbers are more often costs or codes.
    are_strokes = not any(symbol.isalnum() or symbol in {"_", *ARROWS} for symbol in common)
    if not 1 < len(common) <= 4 or not are_strokes or draft.legend.walls or not draft.has_blanks:
        return []
    walls, markers = core.mask(common), core.mask(draft.legend.markers | draft.lone())
    least_in_border = min(np.concatenate(sides_of(core.mask([each]))).sum() for each in common)
    is_border = least_in_border >= COMMON and is_enclosed(walls | markers)
    return common if is_border and structure.is_walled_maze(walls, markers) else []


def _possible_markers(draft: Draft) -> set[str]:
    """Two lone symbols on unusual ground. Even a # is then more likely a marker than a wall."""
    lone = draft.lone()
    if len(lone) != 2 or draft.legend.markers or draft.counts.keys() & (FLOORS | set(" 01")):
        return set()
    return lone


def _wall_away_from_markers(draft: Draft) -> list[str]:
    """Markers stand on the floor. So of two terrains, one that touches neither is the wall."""
    common, markers = draft.common(), draft.core.mask(draft.legend.markers | draft.lone())
    if len(common) != 2 or markers.sum() != 2 or any(number_in(s) is not None for s in common):
        return []
    beside = structure.beside(markers)
    untouched = [symbol for symbol in common if not draft.core.mask([symbol])[beside].any()]
    return untouched if len(untouched) == 1 and untouched[0] not in ARROWS else []


def _caller_swaps(draft: Draft, walls: set[str], floors: set[str]) -> bool:
    """Naming the usual floor as the wall, or the usual wall as the floor, swaps the two."""
    legend, options = draft.legend, draft.options
    named_walls = set(options.wall_chars)
    if named_walls & (FLOORS | set("0 ")) and not (floors or legend.floors):
        # If spaces are the floor, the caller's symbol is just one more wall.
        return not (named_walls <= FLOORS and draft.has_blanks)
    is_wall_named_free = set(options.free_chars) & (WALLS | set("%1"))
    return bool(is_wall_named_free) and not (walls or legend.walls or options.as_costs)


def _structure_swaps(draft: Draft, walls: set[str], floors: set[str]) -> bool:
    """Whether the usual floor closes round a maze, and is not open ground or a margin round one."""
    if len(walls) != 1 or len(floors) != 1 or walls & WALLS or draft.has_blanks:
        return False
    (wall,), (floor,) = walls, floors
    if (wall in LIKELY_WALLS and floor != "0") or draft.rest - draft.lone():
        return False
    outer, markers = draft.core.mask(floors), draft.core.mask(draft.legend.markers | draft.rest)
    if min(outer.shape) < 7 or not is_enclosed(outer | markers):
        return False
    openings = len(border_gaps(outer | markers))
    ends = openings + int(markers.sum())
    is_carved = structure.has_lattice(outer)
    if ends == 1 or not (ends or is_carved) or not structure.is_walled_maze(outer, markers):
        return False
    # In a carved maze, markers stand in the border or in rooms, which lie at odd rows and columns.
    is_carved &= bool(markers[1:-1, 1:-1].sum() == markers[1::2, 1::2].sum())
    inner = ~outer[1:-1, 1:-1]
    may_be_margin = not openings and not (is_carved and ends) and is_enclosed(inner)
    if may_be_margin and wall in LIKELY_WALLS and len(border_gaps(inner)) <= 2:
        return False
    if may_be_margin or not is_carved:
        raise _which_is_the_wall(wall, floor)
    draft.legend.notes.append(f"{quoted(floor)} encloses the maze, so {quoted(wall)} is open")
    return True


def _which_is_the_wall(usual: str, outer: str) -> MazeError:
    return ambiguity(
        f"{quoted(usual)} is usually the wall, but here {quoted(outer)} encloses a maze of it",
        {
            f"if {quoted(outer)} is the wall": {"wall_chars": outer, "free_chars": usual},
            f"if {quoted(usual)} is": {"wall_chars": usual, "free_chars": outer},
        },
    )


def _choose_between_floors(draft: Draft) -> None:
    """Spaces and one other floor, with no wall at all, are more likely a maze drawn in that."""
    legend, core = draft.legend, draft.core
    if not legend.floors or draft.rest - draft.lone() or not draft.has_blanks:
        return
    markers = core.mask(legend.markers | draft.rest)
    if min(markers.shape) >= 5 and structure.is_walled_maze(core.mask(legend.floors), markers):
        legend.walls, legend.floors = legend.floors, set()
    elif core.has_inner_spaces() and not core.is_table:
        symbols = "".join(sorted(legend.floors))
        raise ambiguity(
            f"it has only spaces and {listed(legend.floors)}, and either could be the wall",
            {
                f"if {listed(legend.floors)} is": {"wall_chars": symbols},
                "if spaces are": {"wall_chars": " "},
                "if neither is": {"free_chars": symbols + " "},
            },
        )
