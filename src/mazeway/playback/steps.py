"""What one event means: the line that it lights, its sentence, and what it changes."""

from enum import IntFlag
from typing import NamedTuple

from mazeway.events import Event, Reason
from mazeway.playback.marks import Mark
from mazeway.playback.scripts import Script

KEEP = -1
"""As a step's mark: the cell keeps the one that it has."""

COUNTERS = (
    "visits",
    "visited again",
    "rounds",
    "paths",
    "turned back",
    "past the limit",
    "skipped",
)
"""In the order to show them."""


class Context(IntFlag):
    """What, besides its kind and reason, decides the meaning of an event."""

    NO_PARENT = 1
    AGAIN = 2
    """The cell has been visited before in this round, from the same side and heading."""
    TURNS_BACK = 4
    """The cell came off a stack, and the visit before it was not its parent's."""
    GOAL_SIDE = 8
    TAKES = 16
    """The event removes an entry from the frontier."""
    OTHER_LAYER = 32
    """The cell has been visited before, but only from another side or heading."""


class Step(NamedTuple):
    name: str
    kind: int
    line: int
    """The index of the line of pseudocode to light."""
    sentence: str
    mark: int
    """The `Mark` that the event's cell gets, or `KEEP`."""
    joins: bool
    """Whether it puts an entry on the frontier."""
    takes: bool
    side: int
    """Which of the script's frontiers it is about."""
    turns_back: bool
    counts: tuple[str, ...]
    """The counters that it raises."""


def joining_kinds(frontier: str) -> tuple[Event, ...]:
    """A call goes on the call stack as its cell is visited. Other entries wait for their visit."""
    return (Event.VISIT,) if frontier == "calls" else (Event.DISCOVER, Event.IMPROVE)


def describe_step(
    script: Script, frontier: str, kind: Event, reason: Reason, context: Context
) -> Step:
    name, line, sentence = next(
        (name, index, line.sentences[name])
        for name in _names(kind, reason, context)
        for index, line in enumerate(script.code)
        if name in line.sentences
    )
    counts = {
        "visits": kind == Event.VISIT,
        "visited again": kind == Event.VISIT and name.endswith("again"),
        "rounds": kind == Event.DEEPEN,
        "paths": kind == Event.FOUND and script.every_path,
        "turned back": kind == Event.BACKTRACK or Context.TURNS_BACK in context,
        "past the limit": reason == Reason.LIMIT,
        "skipped": kind == Event.SKIP,
    }
    return Step(
        name,
        int(kind),
        line,
        sentence,
        int(mark_of(script, kind, context)),
        joins=kind in joining_kinds(frontier),
        takes=Context.TAKES in context,
        side=int(Context.GOAL_SIDE in context),
        turns_back=Context.TURNS_BACK in context,
        counts=tuple(counter for counter in COUNTERS if counts[counter]),
    )


def _names(kind: Event, reason: Reason, context: Context) -> list[str]:
    """The names that a script may know the step by, the most exact first."""
    if kind == Event.SKIP:
        return [f"skip-{reason.name.lower()}"]
    if kind == Event.DISCOVER and Context.NO_PARENT in context:
        return ["start"]
    name = "turn-back" if Context.TURNS_BACK in context else kind.name.lower()
    endings = {"-back": Context.GOAL_SIDE, "-again": Context.AGAIN}
    return [name + ending for ending, flag in endings.items() if flag in context] + [name]


def mark_of(script: Script, kind: Event, context: Context) -> int:
    """Of the context, only `GOAL_SIDE` and `OTHER_LAYER` matter."""
    if Context.OTHER_LAYER in context:
        return KEEP
    match kind:
        case Event.VISIT:
            return Mark.GOAL_SIDE if Context.GOAL_SIDE in context else Mark.VISITED
        case Event.DISCOVER | Event.IMPROVE:
            return Mark.FRONTIER
        case Event.BACKTRACK:
            return Mark.NONE if script.every_path else Mark.BACKTRACKED
    return KEEP
