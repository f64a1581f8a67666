"""Numbers as users give them, checked."""

import math
from typing import Any

import numpy as np

from mazeway.cells import is_number, whole_number
from mazeway.errors import MazeError
from mazeway.kernels.model.costs import MAX_COST as MAX_COST
from mazeway.wording import option

ROUNDING = 1 + 1e-12  # costs within this ratio count as equal


def as_cost(value: Any, what: str, *, allow_inf: bool = False) -> float:
    """A number from 0 to MAX_COST."""
    number = float(value) if isinstance(value, np.floating) else value  # float32 has no 1e280
    if is_number(value) and (0 <= number <= MAX_COST or (allow_inf and number == math.inf)):
        return abs(float(value))  # -0.0 would sort last in a heap
    raise MazeError(f"{what} must be a number from 0 to {MAX_COST:g}, not {value!r:.60}")


def as_count(value: Any, what: str, least: int = 0) -> int:
    """A whole number of at least `least`."""
    count = whole_number(value)
    if count is None or count < least:
        raise MazeError(f"{what} must be a whole number, {least} or more, not {value!r:.60}")
    return min(count, 2**62)  # no limit that high is ever met, and C can hold this one


def cost_limit(max_cost: Any) -> float:
    """The limit that a kernel compares with, a hair higher so that rounding drops no route."""
    if max_cost is None:
        return math.inf
    return as_cost(max_cost, option("max_cost"), allow_inf=True) * ROUNDING


def checked_progress(progress: Any) -> Any:
    """A `progress` argument: None, or a function of the share done."""
    if progress is not None and not callable(progress):
        raise MazeError(f"progress must be a function of the share done, not {progress!r:.60}")
    return progress
