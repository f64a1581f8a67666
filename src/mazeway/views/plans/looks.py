"""How agents look and move, in the GIF and on the page alike."""

import colorsys

import numpy as np
from numpy.typing import NDArray

from mazeway.agents import Plan
from mazeway.views.options import natural_speed
from mazeway.views.palette import to_hex

_HUES = 24
_NATURAL_SECONDS = 20


def _hue(share: float) -> str:
    """Middling in lightness, so that it shows on a light floor and on a dark one."""
    is_bright = 0.1 < share < 0.55  # yellow to cyan
    channels = colorsys.hsv_to_rgb(share, 0.85 if is_bright else 0.72, 0.74 if is_bright else 0.95)
    return to_hex((np.array(channels) * 255).astype(np.uint8))


COLORS = [_hue(number / _HUES) for number in range(_HUES)]
DIAMETER = 0.7
"""In cells. Any larger, and an agent would overlap one that it follows round a corner."""
MOST_GOALS_SHOWN = 100
"""With more agents, their goals would only hide the map."""


def colors_of(plan: Plan) -> NDArray[np.int64]:
    """Each agent's place in COLORS, by the direction of its goal from the middle of the map.

    Agents of one colour then head for one part of the map, and the crowd ends as a colour wheel.
    """
    down, right = (plan.goals[:, -2:] / plan.grid.shape[-2:] - 0.5).T
    order = np.argsort(np.arctan2(down, right), kind="stable")
    return np.asarray(order.argsort() * _HUES // max(len(order), 1))


def reach_of(plan: Plan) -> int:
    """An agent glides this many rows or columns at most. Farther, as through a portal, it jumps."""
    return int(np.abs(plan.grid.movement.offsets).max())


def pace_of(plan: Plan, speed: float | None) -> float:
    """Steps a second."""
    return float(speed or natural_speed(plan.paths.shape[1] - 1, _NATURAL_SECONDS))
