"""Turn a grid's costs into whole numbers, so that equally cheap routes tie exactly."""

import math
from fractions import Fraction
from functools import lru_cache
from operator import mul
from typing import Any

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.kernels.basics.job import Job
from mazeway.kernels.paths.cheapest import Prices
from mazeway.moves import SQRT2, Movement
from mazeway.wording import option, setting

MAX_DENOMINATOR = 10_000
WHOLE_BITS = 53  # past these a float no longer holds every whole number


def exact_prices(job: Job, grid: Grid, start: int, goals: list[int]) -> Prices:
    """The exact cost to a goal, from each cell that is no further from one than the start is."""
    check_whole_costs(grid)
    if grid.board.move_costs is None:
        *lengths, unit = whole_lengths(grid.movement, bool(grid.portals))
    else:  # the rule's costs take no account of length
        lengths, unit = [1] * len(grid.movement.offsets), 1
    prices = Prices(job, grid.board, lengths, unit)
    if not prices.spread(start, goals):
        raise refusal("routes this dear are past its range; scale the costs down")
    return prices


def refusal(reason: str) -> MazeError:
    return MazeError(f"{setting('shortest', True)} decides ties exactly, so {reason}")


def check_whole_costs(grid: Grid) -> None:
    bits = WHOLE_BITS - (grid.pricing == "mean")  # which adds two costs
    needs = f"costs must be whole numbers from 1 to 2**{bits}"
    board = grid.board
    if board.move_costs is not None:
        tails, _, costs = board.edges()
        for edge in np.flatnonzero(~are_whole(costs, bits))[:1]:
            cell = tuple(map(int, np.unravel_index(tails[edge], grid.shape)))
            raise refusal(f"{needs}, but a move from {cell} costs {costs[edge]}; scale them")
    elif board.costs is not None:
        is_whole = are_whole(board.costs, bits) | board.walls
        if not is_whole.all():
            cell = tuple(map(int, np.unravel_index(is_whole.argmin(), grid.shape)))
            raise refusal(f"{needs}, but cell {cell} costs {board.costs[cell]}; scale them")
    for entrance, _, cost in grid.portals:
        if not are_whole(cost, bits):
            raise refusal(f"{needs}, but the portal at {entrance} costs {cost}; scale them")


def are_whole(costs: Any, bits: int) -> Any:
    return (costs >= 1) & (costs <= 2**bits) & (np.floor(costs) == costs)


@lru_cache(maxsize=64)
def whole_lengths(movement: Movement, has_portals: bool) -> tuple[int, ...]:
    """Whole numbers for the moves' lengths, and last for a portal's, whose sums sort alike."""
    spacing = [Fraction(1)] * movement.dimensions
    if has_portals or len(set(movement.spacing)) > 1:  # else it scales every route alike
        spacing = [simple_fraction(size, "spacing must be") for size in movement.spacing]
    squares = [squared_length(movement, offset, spacing) for offset in movement.offsets]
    squares.append(Fraction(1) if has_portals else squares[0])
    # Each length is a fraction times the square root of one of these.
    bases: list[Fraction] = []
    for square in sorted(squares):
        if not any(exact_root(square / base) for base in bases):
            bases.append(square)
    if len(bases) > 2:
        raise refusal(
            "the lengths of the moves may be multiples of two square roots at most, "
            f"not of {', '.join(f'sqrt({base})' for base in bases)}; use fewer kinds of move"
        )
    weights = close_ratio(bases[1] / bases[0]) if bases[1:] else (1,)
    roots = [[exact_root(square / base) for base in bases] for square in squares]
    scale = math.lcm(*(root.denominator for row in roots for root in row))
    whole = tuple(int(scale * sum(map(mul, row, weights))) for row in roots)
    if max(whole) >> 60:
        raise refusal("moves this long are past its range; use shorter ones")
    return whole


def squared_length(movement: Movement, offset: Cell, spacing: list[Fraction]) -> Fraction:
    if movement.moves == "hex":
        return spacing[0] ** 2
    if movement.sides(offset) and movement.diagonal_cost != SQRT2:
        rule = f"{option('diagonal_cost')} must be sqrt(2) or"
        return (simple_fraction(movement.diagonal_cost, rule) * spacing[0]) ** 2
    return Fraction(sum((cells * size) ** 2 for cells, size in zip(offset, spacing, strict=True)))


def simple_fraction(number: float, rule: str) -> Fraction:
    fraction = Fraction(number).limit_denominator(MAX_DENOMINATOR)
    if float(fraction) != number:
        raise refusal(f"{rule} a simple fraction, such as 1.4 or 1.4142, not {number}")
    return fraction


def exact_root(square: Fraction) -> Fraction:
    """The square root if it is a fraction; else 0."""
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root * (root * root == square)


def close_ratio(square: Fraction) -> tuple[int, int]:
    """Whole numbers (q, p) that can stand in for 1 and for sqrt(square), which is above 1.

    p / q is a convergent of the root's continued fraction, so no fraction with a smaller
    denominator lies between the two. Hence a*q + b*p and a + b*sqrt(square) have the same sign
    whenever |b| < q, which holds for any difference of prices that fit the kernel.
    """
    rest = Fraction(math.isqrt(int(square * 2**400)), 2**200)
    p, q, p_before, q_before = 1, 0, 0, 1
    while q < 2**31:
        term, fraction = divmod(rest, 1)
        p, q, p_before, q_before = term * p + p_before, term * q + q_before, p, q
        rest = 1 / fraction
    return q, p
