"""A trace's events, at about a byte each. `player/recording.js` reads them back."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazeway.events import Event, Reason
from mazeway.views.narration import step_name
from mazeway.views.replay.packing import pack

_NAMES = [
    [[step_name(kind, why, has) for has in (False, True)] for why in Reason] for kind in Event
]
STEPS, _CODES = np.unique(_NAMES, return_inverse=True)
"""The page knows a step by the place of its name in this array."""


def describe_events(events: NDArray[np.void], cols: int) -> dict[str, Any]:
    """Leaves out what the player can tell from earlier events.

    A visit's parent, cost and priority are those of its entry on the frontier.
    """
    kind = events["kind"].copy()
    has_parent = events["parent_row"] >= 0
    case = (kind * len(Reason) + events["reason"]) * 2 + has_parent
    is_visit, is_scan = kind == Event.VISIT, kind == Event.SCAN
    cells = events["row"] * cols + events["col"]
    parents = events["parent_row"] * cols + events["parent_col"]
    reaches = is_scan | (kind == Event.IMPROVE) | (kind == Event.DISCOVER) & has_parent

    priced = np.flatnonzero(~is_scan & (kind != Event.SKIP))
    prices = np.stack([events["cost"][priced], events["priority"][priced]])
    unit = _unit(prices[prices > 0].min(initial=1))
    costs, priorities = np.rint(prices / unit)

    arrays = {
        "steps": _CODES.astype(np.int8).ravel()[case],
        "layers": events["layer"],
        "visits": np.diff(cells[is_visit], prepend=0),
        "cells": _since_visit(cells, is_visit),
        "parents": _since_visit(np.where(is_visit, cells, parents), is_visit)[reaches[~is_visit]],
        "costs": _since_visit(costs, is_visit[priced]),
        "estimates": _since_visit(priorities - costs, is_visit[priced]),
    }
    return {"unit": unit, **pack(arrays, tabled=["costs", "estimates"])}


def _since_visit(values: NDArray[Any], is_visit: NDArray[np.bool_]) -> NDArray[Any]:
    """For all but visits: the value less that of the visit before. These are small, and repeat."""
    at_visits = np.concatenate([np.zeros(1, values.dtype), values[is_visit]])
    changes: NDArray[Any] = values - at_visits[np.cumsum(is_visit, dtype=np.int32)]
    return changes[~is_visit]


def _unit(smallest: float) -> float:
    """What to round costs to: hundredths, or less if the smallest needs it to keep two digits."""
    finest = 1e-18  # The dearest route, counted in these, is still a finite float.
    return max(finest, min(0.01, 10.0 ** (math.floor(math.log10(smallest)) - 1)))
