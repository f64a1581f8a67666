"""A trace with its meaning: the steps, the frontier and the counters at every moment."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.events import Event, Reason
from mazeway.playback.marks import Mark
from mazeway.playback.scripts import script_for
from mazeway.playback.steps import COUNTERS, Context, Step, describe_step, joining_kinds, mark_of
from mazeway.playback.words import cell_name, heading_names, short

if TYPE_CHECKING:
    from mazeway.results import Trace

Events = NDArray[np.int32]
"""Places in the trace's list of events. -1 stands for none."""

_EQUAL_PRIORITIES = 1e-9
"""Priorities closer than this share of their size differ only by rounding."""


class Timeline:
    """At position n, the first n events have happened.

    Most attributes are columns with one item for each event, worked out on first use.
    An entry of the frontier is known by the event that put it there.
    """

    def __init__(self, trace: "Trace") -> None:
        self.trace, self.events, self.end = trace, trace.events, len(trace.events)
        self.script = script_for(trace)
        self.headings = heading_names(trace)
        self.is_depth_first = trace.frontier in ("stack", "calls")
        self.kinds = np.ascontiguousarray(trace.events["kind"])
        self.costs: NDArray[np.float64] = trace.events["cost"]
        self.priorities: NDArray[np.float64] = trace.events["priority"]
        self.visits = self.events_of(Event.VISIT)
        self.finds = self.events_of(Event.FOUND)
        self.rounds = self.events_of(Event.DEEPEN)
        # Every search records more than visits, unless it is cut short or is a walk along a route.
        if len(self.visits) == self.end and len(self.script.code) > 1 and not trace.truncated:
            raise MazeError(
                "this trace kept only the visits, so its steps cannot be shown: "
                "trace the search without visits_only"
            )

    def events_of(self, kind: Event) -> Events:
        return _where(self.kinds == kind.value)

    # Cells

    def coordinates(self, events: Any, prefix: str = "") -> NDArray[np.int32]:
        """The cells of these events, shaped (n, dimensions); with "parent_", their parents."""
        return np.stack([self.events[prefix + axis][events] for axis in self._axes], axis=-1)

    @cached_property
    def cells(self) -> NDArray[np.int32]:
        """As flat indices into the grid."""
        return self._flat("")

    @cached_property
    def parents(self) -> NDArray[np.int32]:
        return np.where(self._has_parent, self._flat("parent_"), np.int32(-1))

    @property
    def _axes(self) -> tuple[str, ...]:
        return ("level", "row", "col")[-len(self.trace.grid.shape) :]

    @cached_property
    def _has_parent(self) -> NDArray[np.bool_]:
        return np.asarray(self.events["parent_row"] >= 0)

    def _flat(self, prefix: str) -> NDArray[np.int32]:
        flat = np.zeros(self.end, np.int32)
        for axis, length in zip(self._axes, self.trace.grid.shape, strict=True):
            flat *= length
            flat += self.events[prefix + axis]
        return flat

    def names(self, events: Any) -> list[str]:
        """These events' cells in words, with their headings if turns cost."""
        names = list(map(cell_name, self.coordinates(events).tolist()))
        if not self.headings:
            return names
        layers = self.events["layer"][events].tolist()
        return [name + self.headings[layer] for name, layer in zip(names, layers, strict=True)]

    def name(self, event: int) -> str:
        return self.names([event])[0]

    def estimates(self, events: Any) -> Any:
        """What the heuristic said of these events' cells, before any weight."""
        of_priority, of_cost = self.script.estimate or (0, 0)
        return of_priority * self.priorities[events] + of_cost * self.costs[events]

    # Steps

    @property
    def steps(self) -> list[Step]:
        """The distinct meanings of the events."""
        return self._meanings[0]

    @property
    def codes(self) -> NDArray[np.int8]:
        """For each event, the index of its step."""
        return self._meanings[1]

    @cached_property
    def _meanings(self) -> tuple[list[Step], NDArray[np.int8]]:
        shape = len(Event), len(Reason), 2 ** len(Context)
        cases = (self.kinds * np.uint16(shape[1]) + self.events["reason"]) * shape[2]
        cases += self._contexts()
        present = np.zeros(math.prod(shape), bool)
        present[cases] = True
        meanings = [
            describe_step(self.script, self.trace.frontier, Event(kind), Reason(why), Context(bits))
            for kind, why, bits in np.argwhere(present.reshape(shape)).tolist()
        ]
        steps = list(dict.fromkeys(meanings))
        codes = np.zeros(len(present), np.int8)
        codes[present] = [steps.index(meaning) for meaning in meanings]
        return steps, codes[cases]

    @cached_property
    def cell_marks(self) -> NDArray[np.int8]:
        """The mark of each event's step. A picture of the result needs no more than these."""
        table = np.zeros((2 ** len(Context), len(Event)), np.int8)
        side, layer = Context.GOAL_SIDE, Context.OTHER_LAYER
        for context in Context(0), side, layer, side | layer:
            table[context, list(Event)] = [mark_of(self.script, kind, context) for kind in Event]
        return np.asarray(table[self._layer_contexts, self.kinds])

    @cached_property
    def _layer_contexts(self) -> NDArray[np.uint8]:
        contexts = np.zeros(self.end, np.uint8)
        if self.headings or self.trace.frontier == "heaps":
            contexts[np.setdiff1d(self._revisits(None), self._again)] = Context.OTHER_LAYER
        if self.trace.frontier == "heaps":
            contexts += (self.events["layer"] == 1) * np.uint8(Context.GOAL_SIDE)
        return contexts

    @cached_property
    def _again(self) -> Events:
        return self._revisits(self.events["layer"])

    def _contexts(self) -> NDArray[np.uint8]:
        contexts = self._layer_contexts + ~self._has_parent * np.uint8(Context.NO_PARENT)
        contexts += (self.taken >= 0) * np.uint8(Context.TAKES)
        contexts[self._again] += np.uint8(Context.AGAIN)
        if self.trace.frontier == "stack":
            later = self.visits[1:]
            contexts[later[self.origins[later] != self.visits[:-1]]] += np.uint8(Context.TURNS_BACK)
        return contexts

    def _revisits(self, layers: NDArray[np.uint16] | None) -> Events:
        """The visits and arrivals of cells that have been visited before in the same round.

        With `layers`, only a visit in the same layer counts.
        """
        events = _where(self._joins | (self.kinds == Event.VISIT))
        groups = np.searchsorted(self.rounds, events)  # A search has rounds or layers, never both.
        keys = (groups if layers is None else groups + layers[events]) << 32 | self.cells[events]
        order = np.argsort(keys, kind="stable")
        events, keys = events[order], keys[order]
        latest_visit = _latest(self.kinds[events] == Event.VISIT)[:-1]
        return np.asarray(events[1:][(latest_visit >= 0) & (keys[latest_visit] == keys[1:])])

    @property
    def marks(self) -> set[Mark]:
        """Those that the search gives to any cell, for a legend."""
        marks = {Mark(step.mark) for step in self.steps if step.mark > Mark.NONE}
        marks |= {Mark.BACKTRACKED for step in self.steps if step.turns_back}
        return marks | {Mark.SCANNED for step in self.steps if step.kind == Event.SCAN}

    def narrate(self, event: int) -> tuple[int, str]:
        """The index of the line to light, and the sentence."""
        step = self.steps[self.codes[event]]
        return step.line, step.sentence.format(
            cell=self.name(event),
            parent=cell_name(self.coordinates(event, "parent_").tolist()),
            cost=short(self.costs[event]),
            priority=short(self.priorities[event]),
            estimate=short(self.estimates(event)),
        )

    # Counters

    @cached_property
    def counters(self) -> list[str]:
        """The names of those that this search raises."""
        return [name for name in COUNTERS if any(name in step.counts for step in self.steps)]

    def count(self, counter: str, position: int) -> int:
        """How far a counter has come. No new round resets it."""
        return len(_before(self._raises[counter], position)) if counter in self._raises else 0

    @cached_property
    def _raises(self) -> dict[str, Events]:
        return {
            name: _where(np.array([name in step.counts for step in self.steps])[self.codes])
            for name in self.counters
        }

    # The frontier

    def waiting(self, position: int, side: int = 0) -> Events:
        """The entries of one of the script's frontiers, the next to leave first."""
        arrived = _before(self._arrivals, position)
        entries = arrived[self._departures[: len(arrived)] >= position]
        if len(self.script.frontiers) > 1:
            entries = entries[self.events["layer"][entries] == side]
        return np.asarray(entries[np.argsort(self.ranks[entries], kind="stable")])

    @cached_property
    def _joins(self) -> NDArray[np.bool_]:
        kinds = joining_kinds(self.trace.frontier)
        return np.asarray(np.logical_or.reduce([self.kinds == kind.value for kind in kinds]))

    @cached_property
    def _arrivals(self) -> Events:
        return _where(self._joins)

    @cached_property
    def _departures(self) -> Events:
        return self.leaves[self._arrivals]

    @cached_property
    def taken(self) -> Events:
        """The entry that each event removes. A cheaper way to a cell replaces the cell's entry."""
        if self.trace.frontier == "calls":
            removes = self.kinds == Event.BACKTRACK
        else:
            removes = (self.kinds == Event.VISIT) | (self.events["reason"] == Reason.STALE)
        events = _where(self._joins | removes)
        joins = self._joins[events]
        # An entry stays until the next event about its slot: its height on a stack, or its state.
        if self.is_depth_first:
            slots = np.cumsum(np.where(joins, 1, -1)) - joins
        else:
            slots = self.cells[events].astype(np.int64) << 16 | self.events["layer"][events]
        order = np.argsort(slots, kind="stable")
        ended = np.flatnonzero((np.diff(slots[order]) == 0) & joins[order[:-1]])
        taken = np.full(self.end, -1, np.int32)
        taken[events[order[ended + 1]]] = events[order[ended]]
        return taken

    @cached_property
    def leaves(self) -> Events:
        """For an entry, the event that removes it; `end` if none does. -1 for other events."""
        leaves = np.full(self.end, -1, np.int32)
        leaves[self._arrivals] = self.end
        takers = _where(self.taken >= 0)
        leaves[self.taken[takers]] = takers
        return leaves

    @cached_property
    def ranks(self) -> NDArray[np.int32]:
        """Of two entries that are on one frontier together, the lower rank leaves first."""
        entries = self._arrivals
        if self.is_depth_first:
            entries = entries[::-1]
        elif self.script.frontiers[0].first == "lowest":
            entries = self._in_heap_order(entries)
        ranks = np.zeros(self.end, np.int32)
        ranks[entries] = np.arange(len(entries))
        return ranks

    def _in_heap_order(self, entries: Events) -> Events:
        """How a heap breaks a tie depends on its layout, which only the later visits tell.

        Tied entries that are never visited follow the heap's rule: the highest cost first.
        """
        distinct, places = np.unique(self.priorities[entries], return_inverse=True)
        tiers = np.cumsum(np.diff(distinct, prepend=0) > distinct * _EQUAL_PRIORITIES)[places]
        visited_at = np.full(self.end + 1, self.end)  # The last item is for visits with no entry.
        visited_at[self.taken[self.visits]] = self.visits
        return np.asarray(entries[np.lexsort([-self.costs[entries], visited_at[entries], tiers])])

    # The search tree

    @cached_property
    def currents(self) -> Events:
        """The visit that the search is working from, once each event has happened."""
        is_visit = self.kinds == Event.VISIT
        if self.trace.frontier != "calls":
            return _latest(is_visit)
        # The call on top is the latest that was made at the stack's present height.
        moves = is_visit | (self.kinds == Event.BACKTRACK)
        events = _where(moves)
        heights = np.cumsum(np.where(is_visit[events], 1, -1))
        by_height = events[np.argsort(heights, kind="stable")]
        tops = np.full(self.end + 1, -1, np.int32)  # The last item is for "before any call".
        tops[by_height] = np.append(by_height, -1)[_latest(is_visit[by_height])]
        return np.asarray(tops[_latest(moves)])

    @cached_property
    def origins(self) -> Events:
        """The visit that each event came from. Following these leads back to the start."""
        origins = np.append(np.int32(-1), self.currents)[:-1]
        if self.trace.frontier != "calls":
            origins[~self._has_parent] = -1
            pops = _where((self.taken >= 0) & ~self._joins)
            origins[pops] = origins[self.taken[pops]]
        return origins

    def branch(self, position: int) -> Events:
        """In a depth-first search: the visits that lead from the start to the current one."""
        current = self.currents[position - 1] if position else -1
        visits = _before(self.visits, current + 1)
        # Read backwards, each origin that is earlier than all before it is the next ancestor.
        ancestors = np.minimum.accumulate(np.append(current, self.origins[visits[::-1]]))[::-1]
        return np.asarray(ancestors[1:][np.diff(ancestors) > 0])

    # Pace. Searches that are shown together keep pace by visits.

    def beat(self, number: int) -> range:
        """The events from one visit up to the next. The first visit has number 0."""
        if number >= len(self.visits):
            return range(self.end, self.end)
        is_last = number + 1 == len(self.visits)
        return range(
            self.visits[number] if number else 0, self.end if is_last else self.visits[number + 1]
        )

    def after_visits(self, count: int) -> int:
        """The position at which so many cells have been visited and their neighbours added.

        A recursive search adds none, and is caught before it backs out of the cell.
        """
        if not self.end or count > len(self.visits):
            return self.end
        if not count:
            return int(self.visits[0]) if len(self.visits) else self.end
        if self.trace.frontier != "calls":
            return int(self.beat(count - 1).stop)
        entered = int(self.visits[count - 1]) + 1
        return entered + int(Event.FOUND in self.kinds[entered : entered + 1])


def _where(chosen: NDArray[np.bool_]) -> Events:
    return np.flatnonzero(chosen).astype(np.int32)


def _before(events: Events, position: int) -> Events:
    return events[: events.searchsorted(np.int32(position))]  # A plain int would copy the array.


def _latest(chosen: NDArray[np.bool_]) -> Events:
    """For each place, the last chosen one up to and including it, or -1."""
    places = np.where(chosen, np.arange(len(chosen), dtype=np.int32), np.int32(-1))
    return np.maximum.accumulate(places)
