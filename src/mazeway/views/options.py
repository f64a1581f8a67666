"""The options of `save`, and the checks on arguments that it shares with `watch`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from os import PathLike
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from mazeway import wording
from mazeway.cells import as_flag, is_number
from mazeway.errors import MazeError
from mazeway.quantities import as_count
from mazeway.results import Trace

MOST_TRACES = 12
LONGEST_TITLE = 200


@dataclass(frozen=True, eq=False, repr=False)
class SaveOptions:
    """`save` describes each."""

    numbers: bool = False
    heat: bool = False
    speed: float | None = None
    waypoints: ArrayLike | None = None
    title: str | None = None
    labels: bool = False
    step: int | None = None
    scores: bool = False
    tree: bool = False
    answers: bool = False

    def __post_init__(self) -> None:
        for option in fields(self):
            if option.type is bool:
                object.__setattr__(
                    self, option.name, as_flag(getattr(self, option.name), option.name)
                )
        check_speed(self.speed)
        if self.step is not None:
            object.__setattr__(self, "step", as_count(self.step, wording.option("step")))
        title = self.title
        if title is not None and not (isinstance(title, str) and len(title) <= LONGEST_TITLE):
            raise MazeError(
                f"{wording.option('title')} must be text of at most {LONGEST_TITLE} characters, "
                f"not {title!r:.60}"
            )
        if self.numbers and self.scores:
            both = " and ".join(map(wording.option, ("numbers", "scores")))
            raise MazeError(f"{both} are both written in the cells: choose one")

    @property
    def given(self) -> list[str]:
        """The names of those that are in use."""
        return [
            name for name, value in vars(self).items() if value is not None and value is not False
        ]


def known_suffix(path: str | PathLike[str], known: tuple[str, ...]) -> str:
    if not isinstance(path, str | PathLike):
        raise MazeError(
            f"expected a file's path, not {type(path).__name__}; what to save comes first, "
            "and the path after it"
        )
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        listed = f"{', '.join(known[:-1])} or {known[-1]}"
        raise MazeError(f"cannot save this as {path}: end the name with {listed}")
    return suffix


def check_speed(speed: Any) -> None:
    if speed is not None and not (is_number(speed) and 0 < speed < math.inf):
        raise MazeError(f"{wording.option('speed')} must be a number above 0, not {speed!r}")


def natural_speed(visits: int, seconds: float) -> float:
    """Visits a second: slow enough to follow a small search, and done within `seconds`."""
    return max(4, math.ceil(visits / seconds))


def check_step(step: int, last: int) -> int:
    if step > last:
        raise MazeError(
            f"{wording.setting('step', step)} is past the end: choose one from 0 to {last:,}"
        )
    return step


def as_traces(traces: Trace | Sequence[Trace]) -> list[Trace]:
    listed = list(traces) if isinstance(traces, Sequence) else [traces]
    for trace in listed:
        if not isinstance(trace, Trace):
            raise MazeError(
                f"only searches can be played or put side by side, not an object of type "
                f"{type(trace).__name__}: give what trace() returned"
            )
    if not 1 <= len(listed) <= MOST_TRACES:
        raise MazeError(f"from 1 to {MOST_TRACES} traces can be shown together, not {len(listed)}")
    return listed
