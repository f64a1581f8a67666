"""A user's rule for moves, applied to every cell of a grid at once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from mazeway.cells import refuse_masked
from mazeway.errors import MazeError
from mazeway.grid.arrays import Array, as_array
from mazeway.moves import Movement

Rule = Callable[[Array, Array, float], Any]


def answers_of(rule: Rule, values: Any, blocked: Array, movement: Movement) -> Iterator[Array]:
    """For each move in turn, and each cell: whether the move may be made, or what it costs."""
    if not callable(rule):
        raise MazeError(f"rule must be a function of (here, there, length), not {rule!r:.60}")
    here = as_array(values, "values", blocked.shape).view()
    if here.dtype.kind in "iu":  # or a difference of unsigned or small numbers would wrap round
        here = here.astype(np.int64)
    here.flags.writeable = False
    kinds = set()
    walls_ahead: list[Array] = []
    for move, there in enumerate(neighbour_values(here, movement, mode="edge")):
        answer = ask(rule, here, there, movement.lengths[move])
        kinds.add(answer.dtype)
        if len(kinds) > 1:
            raise MazeError("the rule must return booleans for every direction, or numbers")
        if answer.dtype != bool and not answer.min() >= 0:  # NaN or below 0: harmless at a wall
            walls_ahead = walls_ahead or list(
                neighbour_values(blocked, movement, constant_values=1)
            )
            answer = np.where((blocked | walls_ahead[move]) & ~(answer >= 0), np.inf, answer)
        yield answer


def rule_in_effect(description: dict[str, Any], movement: Movement) -> Iterator[Array]:
    """For each move, what a grid's rule charges for it from each cell.

    That is 0 if the rule only allows the move, and inf if it forbids it or the move leaves the map.
    """
    allowed, costs = description["allowed_moves"], description["move_costs"]
    everywhere = np.ones(description["walls"].shape, bool)
    for move, is_made in enumerate(neighbour_values(everywhere, movement, mode="constant")):
        if allowed is not None:
            is_made = is_made & allowed[move]
        yield np.where(is_made, 0 if costs is None else costs[move], np.inf)


def neighbour_values(values: Array, movement: Movement, **beyond: Any) -> Iterator[Array]:
    """For each move, the value where it lands. `beyond` tells `np.pad` what lies off the map."""
    sides = np.array(values.shape)
    offsets = np.array([movement.offsets, movement.odd_row_offsets])
    offsets = np.fmod(offsets, sides) if movement.wrap else offsets.clip(-sides, sides)
    reach = abs(offsets).max(axis=(0, 1))
    padded = np.pad(values, reach[:, None], **{"mode": "wrap"} if movement.wrap else beyond)
    padded.flags.writeable = False
    firsts, ends = (offsets + reach).tolist(), (offsets + reach + sides).tolist()
    for move in range(len(movement.offsets)):
        there = padded[*map(slice, firsts[0][move], ends[0][move])]
        if movement.moves == "hex":
            from_odd_rows = padded[*map(slice, firsts[1][move], ends[1][move])]
            there = np.where(np.arange(sides[0])[:, None] % 2, from_odd_rows, there)
        yield there


def ask(rule: Rule, here: Array, there: Array, length: float) -> Array:
    """The rule's answer for one direction, checked."""
    shape = here.shape
    try:
        answer = rule(here, there, length)
        array = np.asarray(answer)
    except (TypeError, ValueError) as error:  # what `if`, `max` or `math.sqrt` make of an array
        raise MazeError(
            "rule(here, there, length) is called with whole arrays, so write it with NumPy's "
            f"operations, such as &, np.where and np.maximum. It failed with: {error}"
        ) from error
    refuse_masked(answer, "the rule's answer")
    if array.dtype.kind not in "biuf" or array.shape not in ((), shape):
        raise MazeError(
            f"the rule must return booleans or numbers of shape {shape}, not {answer!r:.60}"
        )
    array = array if array.dtype == bool else array.astype(float, copy=False)
    return array if array.ndim else np.broadcast_to(array, shape)
