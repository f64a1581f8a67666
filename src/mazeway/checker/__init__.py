"""`check`: test a search that the user wrote."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mazeway.checker.report import Report

__all__ = ["Report", "check"]


def check(function: Callable[..., Any], promise: str = "shortest", seed: int = 0) -> Report:
    """Try a search on hundreds of mazes, and explain the first promise that it breaks.

    >>> check(lambda start, goal, neighbours: None).reason
    '<lambda> found no route, but there is one of 1 step'

    Args:
        function: Takes (start, goal, neighbours), and also `cost` if it has a fourth parameter.
            Returns the cells from the start to the goal, or None. What it prints is dropped.
        promise: "any" route, the "shortest" in steps, or the "cheapest" on mazes with costs.
        seed: Chooses the mazes.
    """
    from mazeway.checker.trial import try_out

    return try_out(function, promise, seed)
