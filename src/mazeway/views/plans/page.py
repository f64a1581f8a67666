"""A plan as one HTML page that needs no network."""

import math
from pathlib import Path

import numpy as np

from mazeway.agents import Plan
from mazeway.errors import MazeError
from mazeway.formats.page import page_stamp
from mazeway.views.plans.looks import (
    COLORS,
    DIAMETER,
    MOST_GOALS_SHOWN,
    colors_of,
    pace_of,
    reach_of,
)
from mazeway.views.replay.contents import MAX_CELLS
from mazeway.views.replay.flat_map import FlatMap
from mazeway.views.replay.packing import pack
from mazeway.views.replay.page import render_page

MOST_POSITIONS = 50_000_000


def plan_page(plan: Plan, speed: float | None = None, title: str | None = None) -> str:
    agents, length, _ = plan.paths.shape
    for size, most, what in [
        (math.prod(plan.grid.shape), MAX_CELLS, "cells"),
        (agents * length, MOST_POSITIONS, "positions of agents"),
    ]:
        if size > most:
            raise MazeError(
                f"a page holds at most {most:,} {what}, and this plan has {size:,}: save a .gif"
            )
    assert plan.costs is not None
    flat_map = FlatMap(plan.grid)
    # Each cell as its difference from the one before: few values occur, and they pack well.
    moves = np.diff(flat_map.numbers(plan.paths), prepend=0)
    opening = {
        "maze": flat_map.unfolded(),
        "agents": pack({"moves": moves, "arrivals": plan.costs, "hues": colors_of(plan)}),
        "makespan": length - 1,
        "lowerBound": plan.lower_bound,
        "colors": COLORS,
        "diameter": DIAMETER,
        "showsGoals": agents <= MOST_GOALS_SHOWN,
        "reach": reach_of(plan),
        "speed": pace_of(plan, speed),
    }
    folder = Path(__file__).parent / "crowd"
    return render_page(
        title or plan.grid.source.name, opening, folder, stamps=page_stamp(plan.grid)
    )
