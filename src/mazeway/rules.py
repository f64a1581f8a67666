"""A user's rule for moves, applied to every move of a grid at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from mazeway.arrays import Array, as_array
from mazeway.errors import MazeError
from mazeway.moves import Movement
from mazeway.quantities import MAX_COST

Rule = Callable[[Array, Array, float], Any]


def apply_rule(values: Any, rule: Rule, blocked: Array, movement: Movement) -> Array:
    """For each move and cell: whether the move may be made, or what it costs."""
    if not callable(rule):
        raise MazeError(f"rule must be a function of (here, there, length), not {rule!r:.60}")
    here = as_array(values, "values", blocked.shape).view()
    if here.dtype.kind in "iu":  # or a difference of unsigned or small numbers would wrap round
        here = here.astype(np.int64)
    here.flags.writeable = False
    answers = None
    for move, length in enumerate(movement.lengths):
        answer = checked_answer(rule(here, shifted(here, movement, move), length), here.shape)
        if answers is None:
            answers = np.empty((len(movement.lengths), *here.shape), answer.dtype)
        if answer.dtype != answers.dtype:
            raise MazeError("the rule must return booleans for every direction, or numbers")
        answers[move] = answer
        if answer.dtype != bool and not (answer.min() >= 0 and answer.max() <= MAX_COST):
            forbid_bad_costs(answers[move], blocked, movement, move)
    assert answers is not None
    return answers


def shifted(values: Array, movement: Movement, move: int) -> Array:
    """The value at each cell's neighbour. Off the edge of the map, the cell's own stands in."""

    def by(offset: tuple[int, ...]) -> Array:
        result = np.roll(values, [-part for part in offset], tuple(range(values.ndim)))
        for edge in () if movement.wrap else edges(offset):
            result[edge] = values[edge]
        return result

    result = by(movement.offsets[move])
    if movement.moves == "hex":
        result[1::2] = by(movement.odd_row_offsets[move])[1::2]
    return result


def edges(offset: tuple[int, ...]) -> list[tuple[slice, ...]]:
    """The cells from which an offset leaves the map."""
    return [
        (*[slice(None)] * axis, slice(-part, None) if part > 0 else slice(-part))
        for axis, part in enumerate(offset)
    ]


def checked_answer(answer: Any, shape: tuple[int, ...]) -> Array:
    if np.ma.is_masked(answer):
        raise MazeError("the rule returned masked values; say what they are with .filled(...)")
    array = np.asarray(answer)
    if array.dtype.kind not in "biuf" or array.shape not in ((), shape):
        raise MazeError(
            f"the rule must return booleans or numbers of shape {shape}, not {answer!r:.60}"
        )
    return array if array.dtype == bool else array.astype(np.float64, copy=False)


def forbid_bad_costs(costs: Array, blocked: Array, movement: Movement, move: int) -> None:
    """A cost that is no cost is an error, unless a wall or the map's edge bars the move anyway."""
    bad = ~((costs >= 0) & (costs <= MAX_COST)) & (costs != np.inf)
    numbers = np.arange(costs.size).reshape(costs.shape)
    is_barred = blocked | shifted(blocked, movement, move)
    is_barred |= shifted(numbers, movement, move) == numbers
    for cell in np.argwhere(bad & ~is_barred)[:1].tolist():
        raise MazeError(
            f"the rule gives a cost of {costs[*cell]} to the move {movement.offsets[move]} from "
            f"{tuple(cell)}; a cost must be from 0 to {MAX_COST:g}, and inf forbids the move"
        )
    costs[bad] = np.inf
