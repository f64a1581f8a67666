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
    kind = events["kind"].copy()
    has_parent = events["parent_row"] >= 0
    is_visit = kind == Event.VISIT
    cells = events["row"] * cols + events["col"]
    parents = np.where(has_parent, events["parent_row"] * cols + events["parent_col"], -1)
    case = (kind * len(Reason) + events["reason"]) * 2 + has_parent
    arrays = {
        "steps": _CODES.astype(np.int8).ravel()[case],
        "layers": events["layer"],
        "parentVisits": (parents - cells)[is_visit],
        "parentOthers": (parents - cells)[~is_visit],
        **_relative_to_visits("cell", cells, is_visit),
    }
    # No view shows the cost of a skip or a scan, and they are most of the events.
    priced = np.flatnonzero((kind != Event.SKIP) & (kind != Event.SCAN))
    prices = {name: events[name][priced] for name in ("cost", "priority")}
    unit = _unit(max(np.abs(values).max(initial=0) for values in prices.values()))
    for name, values in prices.items():
        arrays |= _relative_to_visits(
            name, np.rint(values / unit).astype(np.int32), is_visit[priced]
        )
    return {"unit": unit, **pack(arrays)}


def _relative_to_visits(
    name: str, values: NDArray[np.int32], is_visit: NDArray[np.bool_]
) -> dict[str, NDArray[np.int32]]:
    """Each value less that of the visit before it: small numbers, which repeat.

    The visits jump about and the rest do not, so the two compress best apart.
    """
    at_visits = np.concatenate([np.zeros(1, np.int32), values[is_visit]])
    others = (values - at_visits[np.cumsum(is_visit, dtype=np.int32)])[~is_visit]
    return {f"{name}Visits": np.diff(at_visits), f"{name}Others": others}


def _unit(largest: float) -> float:
    """What to round costs to: hundredths, unless they are all tiny or would pass 32 bits."""
    digits = math.ceil(math.log10(max(largest, 1e-300)))
    return max(min(0.01, 10.0 ** (digits - 5)), 10.0 ** (digits - 9))
