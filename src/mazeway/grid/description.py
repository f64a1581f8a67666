"""The one description of a grid, behind `replace`, `equals`, pickles, files and pages.

A new kind of rule needs an entry in `describe` and a keyword of the constructor, and nothing more.
"""

from __future__ import annotations

import dataclasses
from typing import TYPE_CHECKING, Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.grid.arrays import Kept, as_array
from mazeway.grid.rules import rule_in_effect
from mazeway.grid.world import described_frame
from mazeway.kernels.model.board import Board
from mazeway.moves import SQRT2, move_order, movement_for
from mazeway.source import Source

if TYPE_CHECKING:
    from mazeway.grid import Grid

Description = dict[str, Any]

MOVEMENT = ("moves", "corners", "diagonal_cost", "wrap", "spacing")
# A stored description may leave these out.
DEFAULTS = {"corners": "never", "diagonal_cost": SQRT2, "wrap": False, "pricing": "enter"}
# What a layer holds in every cell when a grid does not have it.
BLANK_LAYERS = {"costs": 1, "exits": 15}
RULE = {"allowed_moves", "move_costs"}


def describe(grid: Grid, board: Board) -> Description:
    frame = grid.source.frame
    return {
        "walls": board.wall_layer,
        "costs": board.costs,
        "exits": board.exits,
        "allowed_moves": board.allowed_moves,
        "move_costs": board.move_costs,
        "start": grid.start,
        "goal": tuple(grid.goals),
        "order": grid.order,
        **{name: getattr(grid, name) for name in MOVEMENT},
        "spacing": None if set(grid.spacing) == {1} else grid.spacing,
        "portals": grid.portals,
        "pricing": grid.pricing,
        "frame": frame and dataclasses.asdict(frame),
    }


def keywords_of(description: Description, source: Source, changes: Description) -> Description:
    """The constructor's keywords for the described grid, with some of them changed."""
    keywords = dict(description)
    if "frame" in keywords:
        frame = keywords.pop("frame")
        source = dataclasses.replace(
            source, frame=None if frame is None else described_frame(frame)
        )
    if changes.get("resolution", 0) is None:
        source = dataclasses.replace(source, frame=None)
    if changes.keys() & {"free", "codes"}:
        keywords.pop("walls", None)
    for name in ("walls", "costs", "portals"):
        if keywords.get(name) is not None:
            keywords[name] = Kept(keywords[name])
    return keywords | {"source": source} | changes


def check_rules_fit(description: Description, changes: Description) -> None:
    """A rule's answers hold only for the moves that it was asked about."""
    kept = {name for name in RULE - changes.keys() if description.get(name) is not None}
    if not kept or not changes:
        return
    old, new = DEFAULTS | description, DEFAULTS | description | changes
    dimensions = as_array(description["walls"], "walls").ndim
    before, now = (movement_for(dimensions, *map(each.get, MOVEMENT)) for each in (old, new))
    is_same = (before.offsets, before.lengths) == (now.offsets, now.lengths)
    is_repriced = "move_costs" in kept and new["pricing"] != old["pricing"]
    if not is_same or now.wrap > before.wrap or is_repriced:
        raise MazeError(
            "this grid has a rule that was worked out for its moves, spacing and pricing; "
            "change those first, then call with_rule"
        )


def are_equal(grid: Grid, other_grid: Grid) -> bool:
    one, other = (  # an order may be given in letters or as offsets
        each.description() | {"order": each.order and move_order(each.movement, each.order, "")}
        for each in (grid, other_grid)
    )

    def is_same(name: str) -> bool:
        a, b = (BLANK_LAYERS.get(name) if d[name] is None else d[name] for d in (one, other))
        return bool(np.all(a == b))

    if grid.shape != other_grid.shape or not all(map(is_same, one.keys() - RULE)):
        return False
    if all(d[name] is None for d in (one, other) for name in RULE):
        return True
    rules = (rule_in_effect(d, grid.movement) for d in (one, other))
    return grid.board.rules[1] == other_grid.board.rules[1] and all(map(np.array_equal, *rules))
