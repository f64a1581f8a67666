"""Checks on the arguments that `save` and `watch` share."""

import math
from collections.abc import Sequence
from numbers import Real

from mazeway.errors import MazeError
from mazeway.results import Trace

MOST_TRACES = 12


def check_speed(speed: object) -> None:
    if speed is not None and not (isinstance(speed, Real) and 0 < float(speed) < math.inf):
        raise MazeError(
            f"speed is the number of cells visited a second, so it must be above 0, not {speed!r}"
        )


def as_traces(traces: Trace | Sequence[Trace]) -> list[Trace]:
    listed = list(traces) if isinstance(traces, Sequence) else [traces]
    for trace in listed:
        if not isinstance(trace, Trace):
            raise MazeError(
                f"only searches can be played or put side by side, not an object of type "
                f"{type(trace).__name__}: give what trace() returned"
            )
    if not 1 <= len(listed) <= MOST_TRACES:
        raise MazeError(f"give from 1 to {MOST_TRACES} traces, not {len(listed)}")
    return listed
