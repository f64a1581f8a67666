"""Decides what each symbol means: wall, floor, start, goal, one-way cell or cost.

The caller's word comes first, then the symbols whose meaning is sure. Structure decides the rest:
the wall encloses the maze, the floor is the other common symbol, and a marker occurs once.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats.borders import border_gaps, is_enclosed
from mazeway.formats.document import quoted
from mazeway.formats.reading import Options, Reading, cells_of
from mazeway.formats.text import structure
from mazeway.formats.text.doubts import Doubt, start_first
from mazeway.formats.text.sheet import Sheet, listed, normal_symbol, number_in
from mazeway.formats.text.symbols import (
    FLOORS,
    GOALS,
    LIKELY_GOALS,
    LIKELY_WALLS,
    MARKER_PAIRS,
    STARTS,
    WALLS,
)
from mazeway.moves import DOWN, LEFT, RIGHT, UP
from mazeway.wording import ambiguity, option

COMMON = 3
"""A symbol that occurs this often is terrain, and not a marker or a slip."""

ONE_WAY = {
    **dict.fromkeys("^↑⇧", UP),
    **dict.fromkeys("v↓⇩", DOWN),
    **dict.fromkeys("<←⇦", LEFT),
    **dict.fromkeys(">→⇨", RIGHT),
}


@dataclass
class Legend:
    walls: set[str]
    floors: set[str]
    starts: set[str] = field(default_factory=set)
    goals: set[str] = field(default_factory=set)
    arrows: set[str] = field(default_factory=set)
    costs: dict[str, float] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    @property
    def markers(self) -> set[str]:
        return self.starts | self.goals


def choose_legend(sheet: Sheet, options: Options) -> Legend:
    """The legend of a maze of blocks. Where it is in doubt, the error offers the likely ones."""
    chooser = _Chooser(sheet, options)
    if options.as_costs:
        chooser.claim_costs()
    chooser.claim_usual_markers()
    chooser.claim_walls_and_floors()
    chooser.claim_lone_markers(lambda: len(border_gaps(chooser.outline())))
    chooser.claim_spare_floor()
    chooser.legend.arrows = chooser.claim(ONE_WAY)
    return chooser.finished()


def choose_markers(sheet: Sheet, options: Options, drawing: set[str], openings: int) -> Legend:
    """The legend of wall art, in which the symbols of the `drawing` say nothing about a room."""
    chooser = _Chooser(sheet, options)
    chooser.legend.walls |= chooser.claim(WALLS)
    lone = {symbol for symbol in chooser.rest & set("*oO") if sheet.counts[symbol] == 1}
    chooser.legend.floors |= chooser.claim(drawing - lone)
    chooser.claim_usual_markers()
    chooser.claim_lone_markers(lambda: openings)
    chooser.legend.floors |= chooser.claim(drawing)
    return chooser.finished()


def named_symbols(options: Options, present: set[str]) -> tuple[set[str], set[str]]:
    """The walls and floors that the caller named, of those present."""
    walls, floors = (_named(text, present) for text in (options.wall_chars, options.free_chars))
    for symbol in sorted(walls & floors - {","}):
        raise MazeError(
            f"{quoted(symbol)} is in both {option('wall_chars')} and {option('free_chars')}; "
            "remove it from one"
        )
    return walls & present, (floors - walls) & present


def _named(text: str, present: set[str]) -> set[str]:
    """Characters, or values such as "-1,255" where the file holds any of them."""
    values = {normal_symbol(part) for part in text.split(",") if part}
    if any(len(value) > 1 and value in present for value in values) or (
        text.startswith("-") and text[1:].isdigit()
    ):
        return values
    return set(text)


class _Chooser:
    """Moves symbols from `rest` into the legend, one kind of evidence at a time."""

    def __init__(self, sheet: Sheet, options: Options) -> None:
        self.sheet, self.options, self.counts = sheet, options, sheet.counts
        self.legend = legend = Legend(*named_symbols(options, set(self.counts)))
        legend.starts = self._present("start", options.start_symbols)
        legend.goals = self._present("goal", options.goal_symbols)
        legend.walls -= legend.markers
        self.rest = set(self.counts) - legend.walls - legend.floors - legend.markers - {" "}

    def _present(self, role: str, named: Iterable[str]) -> set[str]:
        symbols = {normal_symbol(text) for text in named}
        for symbol in sorted(symbols - (self.counts.keys() - {" "})):
            raise MazeError(
                f"{option(role)} takes a cell (row and column) or a symbol, but there is no "
                f"{quoted(symbol)} in the maze; it holds {self.sheet.census()}"
            )
        return symbols

    def claim(self, symbols: Iterable[str]) -> set[str]:
        """Remove these symbols from `rest`, and return those that were there."""
        claimed = self.rest.intersection(symbols)
        self.rest -= claimed
        return claimed

    def lone(self, symbols: Iterable[str]) -> set[str]:
        return {symbol for symbol in self.rest.intersection(symbols) if self.counts[symbol] == 1}

    @cached_property
    def core(self) -> Sheet:
        return self.sheet.without_blanks()

    def outline(self) -> NDArray[np.bool_]:
        return self.core.mask(self.legend.walls)

    def claim_costs(self) -> None:
        legend = self.legend
        legend.walls |= self.claim(["inf"])
        if "0" in self.rest and not (legend.walls or self.rest & WALLS):
            free = ",".join(filter(None, [self.options.free_chars, "0"]))
            raise ambiguity(
                "is 0 a wall, or a cell that costs nothing?",
                {"for a wall": {"wall_chars": "0"}, "for a free cell": {"free_chars": free}},
            )
        for symbol in self.rest | legend.floors:
            if (cost := number_in(symbol)) is not None and 0 <= cost < math.inf:
                legend.costs[symbol] = cost
        legend.floors |= self.claim(legend.costs)

    def claim_usual_markers(self) -> None:
        legend = self.legend
        starts = self.lone(STARTS)
        starts = starts if len(starts) == 1 and not legend.starts else set()
        partners = {g for ss, gs in MARKER_PAIRS if starts & set(ss) for g in gs} or GOALS
        if starts & set("Pp") and not legend.goals and self._is_pacman():
            goals = {"."}
            legend.floors |= self.claim("-oG")  # Floor, capsules and ghosts.
        elif not legend.markers and all(map(str.isdigit, self.rest)):
            starts, goals = self.lone("2"), self.rest & {"3"}
        else:
            goals = self.rest & partners
        if len({goal.upper() for goal in goals}) > 1:
            goals = self.lone(goals) if len(self.lone(goals)) == 1 else set()
        if not starts:  # With no start to pair with, a common letter may as well be terrain.
            goals = {goal for goal in goals if not self._looks_like_terrain(goal)}
        legend.starts |= self.claim(starts)
        legend.goals = legend.goals or self.claim(goals)
        if self.options.start_symbols or self.options.goal_symbols:
            displaced = (STARTS if self.options.start_symbols else set()) | (
                GOALS if self.options.goal_symbols else set()
            )
            legend.floors |= self.claim(self.lone(displaced))

    def _looks_like_terrain(self, letter: str) -> bool:
        if letter in ("E", "3") or self.counts[letter] < COMMON:
            return False
        return len(self.lone(self.rest)) == 2 or is_enclosed(self.core.mask([letter]))

    def _is_pacman(self) -> bool:
        """Whether dots are food, and so goals, rather than floor."""
        letters = self.rest & GOALS
        if "%" not in self.rest or "." not in self.rest or self.lone(self.rest - set("Pp.oG")):
            return not letters and bool(self.lone("."))
        return not letters or (letters == {"G"} and bool(self.counts.keys() & set(" -")))

    def claim_walls_and_floors(self) -> None:
        legend, options = self.legend, self.options
        walls, floors = self.claim(WALLS), self.claim(FLOORS)
        if not floors and not walls:
            floors = self.claim("0")
        has_floor = bool(floors or legend.floors) or not self.core.filled.all()
        walls = walls or self.claim(self._wall(has_floor))
        if self._are_swapped(walls, floors):
            walls, floors = floors, walls
        legend.walls |= walls
        legend.floors |= floors
        if legend.walls and not (has_floor or legend.floors):
            terrain = {symbol for symbol in self._common() if _may_be_floor(symbol)}
            legend.floors |= self.claim(terrain if len(self._common()) == 1 else ())
        if not (legend.walls or options.wall_chars or options.free_chars or legend.costs):
            self._choose_between_floors()

    def _common(self) -> list[str]:
        """The terrain still unexplained, commonest first."""
        common = [symbol for symbol in self.rest if self.counts[symbol] >= COMMON]
        return sorted(common, key=lambda symbol: (-self.counts[symbol], symbol))

    def _wall(self, has_floor: bool) -> list[str]:
        """The wall, if structure or habit points to one, where no symbol is sure to be a wall."""
        common = self._common()
        likely = [s for s in LIKELY_WALLS if s in self.rest and (s in "%1" or s in common)]
        if self.legend.walls:
            return [symbol for symbol in likely if symbol in "%1"][:1]
        # Numbers are more often costs or codes, and arrows one-way cells.
        others = [s for s in common if number_in(s) is None] if len(self.rest) < 50 else []
        if likely and (others in ([], likely[:1]) or (has_floor and likely[0] in common)):
            return likely[:1]
        for symbol in common[:3] if len(self.rest) < 50 else ():
            markers = self.core.mask(self.legend.markers | self.lone(self.rest))
            if structure.is_walled_maze(self.core.mask([symbol]), markers):
                is_against_habit = likely and likely[0] not in (symbol, "1")
                is_sure = not is_against_habit or structure.has_lattice(self.core.mask([symbol]))
                return [symbol] if is_sure else []
        if likely or not has_floor or common != others[:1] or set(common) <= ONE_WAY.keys():
            return likely[:1]
        is_route = structure.is_trail(self.core.mask(common), self.core.mask(self.legend.markers))
        return [] if is_route or self.legend.costs else common

    def _are_swapped(self, walls: set[str], floors: set[str]) -> bool:
        """Whether the symbols that are usually wall and floor mean the opposite here."""
        legend, options = self.legend, self.options
        if not (options.wall_chars or options.free_chars):
            is_habit = floors == {"0"} or (len(floors) == 1 and walls.isdisjoint(LIKELY_WALLS))
            is_habit &= len(walls) == 1 and not walls & WALLS and self.core.filled.all()
            return is_habit and self._floor_is_wall(min(walls), min(floors))
        named_walls = set(options.wall_chars)
        if named_walls & (FLOORS | set("0 ")) and not (floors or legend.floors):
            # If spaces are the floor, the caller's symbol is just one more wall.
            return not (named_walls <= FLOORS and self.sheet.mask(" ").any())
        is_wall_named_free = set(options.free_chars) & (WALLS | set("%1"))
        return bool(is_wall_named_free) and not (walls or legend.walls or options.as_costs)

    def _floor_is_wall(self, wall: str, floor: str) -> bool:
        """Whether the usual floor closes round a maze, and is not open ground or a margin."""
        core = self.core
        outer = core.mask([floor])
        if min(outer.shape) < 7 or self.rest - self.lone(self.rest):
            return False
        markers = core.mask(self.legend.markers | self.rest)
        if not is_enclosed(outer | markers):
            return False
        openings = len(border_gaps(outer | markers))
        ends = openings + int(markers.sum())
        if ends == 1 or not structure.is_walled_maze(outer, markers):
            return False
        is_carved = structure.has_lattice(outer)
        # Markers stand in rooms or in the border, and rooms lie at odd rows and columns.
        in_rooms = is_carved and ends and markers[1:-1, 1:-1].sum() == markers[1::2, 1::2].sum()
        inner = ~outer[1:-1, 1:-1]
        may_be_margin = not openings and not in_rooms and is_enclosed(inner)
        if may_be_margin and wall in LIKELY_WALLS and len(border_gaps(inner)) <= 2:
            return False
        if is_carved and not may_be_margin:
            self.legend.notes.append(
                f"{quoted(floor)} encloses the maze, so {quoted(wall)} is open"
            )
            return True
        if not ends and not is_carved:
            return False
        raise ambiguity(
            f"{quoted(floor)} is usually open, but here it encloses a maze of {quoted(wall)}",
            {
                f"if {quoted(floor)} is the wall": {"wall_chars": floor},
                f"if {quoted(wall)} is": {"wall_chars": wall},
            },
        )

    def _choose_between_floors(self) -> None:
        """Spaces and one other floor, with no wall at all, are more likely a maze drawn in that."""
        legend = self.legend
        if not legend.floors or self.rest - self.lone(self.rest) or self.core.filled.all():
            return
        core = self.core
        markers = core.mask(legend.markers | self.rest)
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

    def claim_lone_markers(self, count_openings: Callable[[], int]) -> None:
        """Take symbols that occur once as the missing endpoints, if their number is just right."""
        legend = self.legend
        missing = [each for each in (legend.starts, legend.goals) if not each]
        if not missing or not self.rest:
            return
        has_floor = legend.floors or not self.core.filled.all()
        arrows = sum(self.counts[symbol] for symbol in self.rest & ONE_WAY.keys())
        # A lone arrow may be the walker, and show which way it faces.
        candidates = self.rest - (ONE_WAY.keys() if arrows > 1 or legend.starts else set())
        if not has_floor:  # Then the commonest symbol left must be the floor.
            candidates = (
                self.lone(candidates) if len(self.rest - self.lone(candidates)) == 1 else set()
            )
        places = sum(self.counts[symbol] for symbol in candidates)
        has_numbers = any(number_in(symbol) is not None for symbol in candidates)
        if not 0 < places <= len(missing) or (has_numbers and not legend.walls):
            return
        if any(symbol in STARTS and self.counts[symbol] > 1 for symbol in candidates):
            return
        openings = count_openings()
        if places < len(missing) and openings != 1:
            return
        if (
            places == len(missing) == 1
            and openings
            and not candidates <= set(LIKELY_GOALS) | STARTS | GOALS
        ):
            return  # It may as well be an item on the way to the opening.
        if candidates <= ONE_WAY.keys() and openings > 1:
            return
        symbols = start_first(self.claim(candidates), self.sheet)
        if places < len(missing) and symbols[0] in LIKELY_GOALS:
            missing = missing[1:]
        for role, symbol in zip(missing, symbols * places, strict=False):
            role.add(symbol)
            if places == 1:
                break

    def claim_spare_floor(self) -> None:
        """In a tiny maze the floor is not common, but it is all that can be left."""
        legend = self.legend
        is_missing = legend.walls and not legend.floors and self.core.filled.all()
        if is_missing and len(self.rest) == 1 and _may_be_floor(min(self.rest)):
            legend.floors |= self.claim(set(self.rest) - STARTS - ONE_WAY.keys())

    def finished(self) -> Legend:
        legend = self.legend
        if self.rest:
            known = legend.walls, legend.floors, legend.starts, legend.goals
            raise Doubt(self.core, self.options, self.rest, *known).error()
        return legend


def _may_be_floor(symbol: str) -> bool:
    """Any other number may be a cost."""
    return number_in(symbol) in (None, 0, 1)


def mark_endpoints(reading: Reading, sheet: Sheet, legend: Legend) -> None:
    """Set the endpoints from the markers, by their places in the sheet."""
    starts, goals = (cells_of(sheet.mask(each)) for each in (legend.starts, legend.goals))
    reading.start_sign, reading.goal_sign = listed(legend.starts), listed(legend.goals)
    if legend.starts == legend.goals and len(starts) == 2:
        starts, goals = starts[:1], goals[1:]
        reading.start_sign, reading.goal_sign = f"the first {reading.start_sign}", "the second"
    if len(starts) > 1:
        raise MazeError(
            f"{listed(legend.starts)} occurs {len(starts):,} times, first at "
            f"{sheet.place(*starts[0])}; give {option('start')} a cell, "
            "or a symbol that occurs once"
        )
    reading.start, reading.goals = next(iter(starts), None), goals
    if len(goals) > 1:
        reading.goal_sign = f"any of {len(goals):,} {reading.goal_sign}"


def cost_table(sheet: Sheet, legend: Legend) -> NDArray[np.float64]:
    """The cost of each cell; 1 where it holds no number."""
    table = np.ones(int(sheet.cells.max()) + 1)
    for symbol, cost in legend.costs.items():
        table[sheet.code(symbol)] = cost
    return np.asarray(table[sheet.cells])
