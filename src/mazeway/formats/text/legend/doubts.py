"""The one error for symbols that nothing explains: it lists them all, and offers full legends."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.reading import Options
from mazeway.formats.text.legend.draft import Legend
from mazeway.formats.text.legend.markers import start_first
from mazeway.formats.text.sheet import Sheet, listed, number_in
from mazeway.formats.text.symbols import STARTS, WALLS
from mazeway.wording import ambiguity, option

_MOST_NAMED = 40  # With more unknown symbols than this, it is hardly a maze with a legend.

Offer = tuple[str, dict[str, Any]]


@dataclass
class Doubt:
    """The `unknown` symbols of a sheet, beside those whose meaning has been found."""

    sheet: Sheet
    options: Options
    unknown: set[str]
    known: Legend
    is_plain_text: bool = True
    """Whether a symbol could also be a marker, a cost or a bit mask."""

    def error(self) -> MazeError:
        sheet = self.sheet
        symbol, place = sheet.first(sheet.mask(self.unknown))
        if (
            self.is_plain_text
            and not self.known.starts
            and len(self.unknown) == 1
            and self.unknown <= STARTS
        ):
            return MazeError(
                f"there are {sheet.counts[min(self.unknown)]:,} starts, the first at {place}; keep "
                f"one, or name {symbol} in {option('free_chars')} and give {option('start')} a cell"
            )
        problem = f"cannot tell what {symbol} at {place} means"
        if len(self.unknown) > 1:
            problem += f", nor {len(self.unknown) - 1:,} more of the symbols"
        problem += f". The maze holds {sheet.census()}"
        # Costs are seldom mostly 0.
        is_mostly_zero = 2 * sheet.counts.get("0", 0) > sheet.cells.size
        numeric, symbolic = list(self._as_numbers()), list(self._as_symbols())
        offers = dict(symbolic + numeric if is_mostly_zero else numeric + symbolic)
        if not offers:
            problem += f"; name each in {option('wall_chars')} or {option('free_chars')}"
        return ambiguity(problem, offers)

    def _as_numbers(self) -> Iterator[Offer]:
        values = {symbol: number_in(symbol) for symbol in self.sheet.counts if symbol != " "}
        if not self.is_plain_text or self.options.as_costs:
            return
        if any(values[symbol] is None for symbol in self.unknown):
            return
        no_costs = {s for s, value in values.items() if value is not None and not value > 0}
        if self.known.walls & WALLS:
            no_costs -= {"0"}
        walls = self._with_named(self.options.wall_chars, no_costs - self._named_free())
        if len(no_costs) <= _MOST_NAMED:
            condition = "if the numbers are costs"
            condition += f" and {listed(no_costs)} blocked" if no_costs else ""
            settings: dict[str, Any] = {"as_costs": True, "wall_chars": walls if no_costs else ""}
            if holes := self._holes():
                settings["free_chars"] = self._with_named(self.options.free_chars, holes)
            yield condition, {name: value for name, value in settings.items() if value}
        is_plain = self.options == Options() and " " not in self.sheet.counts
        if is_plain and all(value in range(16) for value in values.values()):
            yield (
                "if each is a sum of walls, north 1, east 2, south 4, west 8",
                {"wall_bits": "NESW"},
            )
            yield "if of ways out", {"exit_bits": "NESW"}

    def _as_symbols(self) -> Iterator[Offer]:
        if len(self.unknown) > _MOST_NAMED:
            return
        counts, unknown = self.sheet.counts, set(self.unknown)
        lone = start_first({symbol for symbol in unknown if counts[symbol] == 1}, self.sheet)
        lone = lone if self.is_plain_text else []
        ends: dict[str, str] = {}
        has_many_goals = sum(counts[symbol] for symbol in self.known.goals) > 1
        if not self.known.starts and len(lone) > (not self.known.goals):
            ends["start"] = lone.pop(0)
        if lone and (not self.known.goals or (has_many_goals and not self.options.goal_symbols)):
            ends["goal"] = lone.pop()
            unknown |= self.known.goals
        unknown -= set(ends.values())
        by_count = sorted(unknown, key=lambda symbol: (-counts[symbol], symbol))
        if self.known.walls:
            choices = [set(), unknown]
        elif self.known.floors or " " in counts or len(unknown) < 2:
            choices = [set(by_count[:1]), set(), unknown]
        else:
            choices = [
                {by_count[1]},
                {by_count[0]},
            ]  # Of two terrains, the floor is often commoner.
        for walls in choices:
            yield self._offer(walls, unknown - walls, ends)
        if "goal" in ends and len(self.unknown) == 1:  # One stray symbol may as well be terrain.
            yield self._offer(set(), self.unknown, {})
            yield self._offer(self.unknown, set(), {})

    def _offer(self, walls: set[str], floors: set[str], ends: dict[str, str]) -> Offer:
        claims = [f"{quoted(symbol)} is the {role}" for role, symbol in ends.items()]
        settings: dict[str, Any] = dict(ends)
        if floors or self.known.floors:
            floors = floors | self._holes()
        if walls:
            claims.append(f"{listed(walls)} {'is a wall' if len(walls) == 1 else 'are walls'}")
            settings["wall_chars"] = self._with_named(
                self.options.wall_chars, walls | (self.known.walls - WALLS)
            )
        if floors:
            claims.append(f"{listed(floors)} {'is' if len(floors) == 1 else 'are'} open")
            settings["free_chars"] = self._with_named(self.options.free_chars, floors)
        return "if " + " and ".join(claims), settings

    def _holes(self) -> set[str]:
        """The blank, if a table has values left out, which would be the next error."""
        return (
            {" "} - self.known.walls if self.sheet.is_table and " " in self.sheet.counts else set()
        )

    def _named_free(self) -> set[str]:
        return {symbol for symbol in self.known.floors if symbol in self.options.free_chars}

    def _with_named(self, named: str, symbols: set[str]) -> str:
        """The value of an option that names these symbols, and those that it already does."""
        symbols = symbols | {
            s for s in self.known.walls | self.known.floors if s in named.split(",")
        }
        symbols |= {
            s for s in self.known.walls | self.known.floors if s in set(named) and "," not in named
        }
        return ("," if any(len(symbol) > 1 for symbol in symbols) else "").join(sorted(symbols))
