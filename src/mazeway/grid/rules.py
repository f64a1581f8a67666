"""A user's rule for moves, applied to every cell of a grid at once."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from mazeway.arrays import Array, as_array
from mazeway.cells import refuse_masked
from mazeway.errors import MazeError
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
    walls_ahead = neighbour_values(blocked, movement, mode="constant", constant_values=True)
    for there, is_wall, length in zip(
        neighbour_values(here, movement, mode="edge"), walls_ahead, movement.lengths, strict=True
    ):
        answer = ask(rule, here, there, length)
        kinds.add(answer.dtype)
        if len(kinds) > 1:
            raise MazeError("the rule must return booleans for every direction, or numbers")
        if answer.dtype != bool and not answer.min() >= 0:  # NaN or below 0: harmless at a wall
            answer = np.where((blocked | is_wall) & ~(answer >= 0), np.inf, answer)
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
    for corners in (offsets + reach).swapaxes(0, 1):
        even, odd = (padded[*map(slice, corner, corner + sides)] for corner in corners)
        yield (
            np.where(np.arange(sides[0])[:, None] % 2, odd, even)
            if movement.moves == "hex"
            else even
        )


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
    return np.broadcast_to(array if array.dtype == bool else array.astype(float, copy=False), shape)
