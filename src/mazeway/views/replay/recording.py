"""A timeline's columns, at under a byte an event. `player/recording.js` reads them back.

Most values can be guessed from earlier events, so only the difference from the guess is stored.
The page makes the same guesses. A wrong guess costs room, and never changes what is shown.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.events import Event
from mazeway.playback.steps import Step
from mazeway.playback.timeline import Timeline
from mazeway.views.replay.flat_map import FlatMap
from mazeway.views.replay.packing import pack

Column = NDArray[Any]


def describe_events(timeline: Timeline, flat: FlatMap, cell_costs: Column | None) -> dict[str, Any]:
    """`cell_costs` are those of the page's maze, if they help to guess what a move costs."""
    encoder = _Encoder(timeline, flat)
    unit = encoder.unit()
    if cell_costs is not None and cell_costs.max(where=cell_costs < np.inf, initial=0) > unit * 1e9:
        cell_costs = None  # Beside so vast a guess, a small cost would be lost to rounding.
    arrays = {
        "codes": timeline.codes,
        **encoder.cells_and_tree(),
        **encoder.frontier(),
        **encoder.prices(unit, cell_costs),
    }
    if timeline.headings:
        arrays["layers"] = timeline.events["layer"]
    return {
        "steps": [
            {**step._asdict(), "pops": _pops(step), "priced": _is_priced(step)}
            for step in timeline.steps
        ],
        "unit": unit,
        "estimate": timeline.script.estimate,
        "guessesCosts": cell_costs is not None,
        **pack(arrays, tabled=["costs", "priorities", "estimates"]),
    }


def _pops(step: Step) -> bool:
    """Whether the step takes an entry off the frontier, and so has that entry's cell and cost."""
    return step.takes and not step.joins


def _is_priced(step: Step) -> bool:
    """Whether the step has a cost of its own to show."""
    is_passing = step.kind in (Event.SKIP, Event.SCAN) and "{cost}" not in step.sentence
    return not (_pops(step) or is_passing)


class _Encoder:
    def __init__(self, timeline: Timeline, flat: FlatMap) -> None:
        self.timeline, self.flat = timeline, flat
        self.joins = self._where(lambda step: step.joins)
        self.pops = self._where(_pops)
        self.priced = self._where(_is_priced)
        self.before = np.append(np.int32(-1), timeline.currents)[:-1]
        """The current visit as each event begins."""
        self.cells = np.append(flat.numbers_of_indices(timeline.cells), np.int32(0))
        """The last item is what the page takes for the cell of event -1."""

    def _where(self, test: Callable[[Step], bool]) -> Column:
        passes = np.array([test(step) for step in self.timeline.steps], bool)
        return np.flatnonzero(passes[self.timeline.codes])

    def cells_and_tree(self) -> dict[str, Column]:
        """An event lies beside the current visit and comes from it, or else from its entry."""
        timeline, before, numbers = self.timeline, self.before, self.flat.numbers_of_indices
        is_backtrack = timeline.kinds == Event.BACKTRACK
        sources = before.copy()
        sources[self.pops] = timeline.origins[timeline.taken[self.pops]]
        currents = np.where(is_backtrack, sources, before)
        currents[timeline.visits] = timeline.visits
        parents = np.where(sources < 0, -1, self.cells[sources])
        return {
            "cells": np.delete(self.cells[:-1] - self.cells[before], self.pops),
            **_corrections("origins", timeline.origins, np.where(is_backtrack, before, sources)),
            **_corrections("currents", timeline.currents, currents),
            **_corrections("parents", numbers(timeline.parents), parents),
        }

    def frontier(self) -> dict[str, Column]:
        """Entries go by rank. One that takes another's place takes that of its cell's latest."""
        ranks, taken, joins = self.timeline.ranks, self.timeline.taken, self.joins
        replacing = joins[taken[joins] >= 0]
        latest = np.zeros(len(ranks), np.int32)
        if len(replacing):
            by_cell = joins[np.argsort(self.cells[joins], kind="stable")]
            latest[by_cell[1:]] = ranks[by_cell[:-1]]
        popped = np.append(0, ranks[taken[self.pops]])
        return {
            "ranks": ranks[joins] - popped[np.searchsorted(self.pops, joins)],
            "popped": np.diff(popped),
            "replaced": ranks[taken[replacing]] - latest[replacing],
        }

    def unit(self) -> float:
        """What to round prices to: hundredths, or less if the smallest needs it for two digits."""
        prices = np.append(self.timeline.costs[self.priced], self.timeline.priorities[self.joins])
        smallest = prices[prices > 0].min(initial=1)
        finest = 1e-18  # The dearest route, counted in these, is still a finite float.
        return max(finest, min(0.01, 10.0 ** (math.floor(math.log10(smallest)) - 1)))

    def prices(self, unit: float, cell_costs: Column | None) -> dict[str, Column]:
        """A cost is the current visit's plus the move's. Priorities rise with the rank."""
        timeline, joins, priced, cells = self.timeline, self.joins, self.priced, self.cells
        costs = np.zeros(timeline.end + 1)
        costs[priced] = np.rint(np.nan_to_num(timeline.costs[priced]) / unit)
        costs[self.pops] = costs[timeline.taken[self.pops]]
        guess = costs[self.before[priced]]
        if cell_costs is not None:
            to, source = (
                np.divmod(cells[at], self.flat.cols) for at in (priced, self.before[priced])
            )
            down, right = np.subtract(to, source)
            moves = cell_costs.ravel()[cells[priced]] * np.sqrt(down**2.0 + right**2.0)
            guess += np.floor(moves / unit + 0.5)
        priorities = np.rint(timeline.priorities[joins] / unit)
        by_rank = np.empty_like(priorities)
        by_rank[timeline.ranks[joins]] = priorities
        prices = {"costs": costs[priced] - guess, "priorities": np.diff(by_rank, prepend=0)}
        if timeline.script.estimate:
            of_priority, of_cost = timeline.script.estimate
            guess = np.floor(of_priority * priorities + of_cost * costs[joins])
            prices["estimates"] = np.rint(timeline.estimates(joins) / unit) - guess
        return prices


def _corrections(name: str, truth: Column, guess: Column) -> dict[str, Column]:
    """Where a guess that is nearly always right is wrong, and by how much."""
    wrong = np.flatnonzero(truth != guess)
    return {f"{name}At": np.diff(wrong, prepend=0), name: truth[wrong] - guess[wrong]}
