"""Turn a grid's costs into whole numbers, so that equally cheap routes tie exactly."""

import math
from fractions import Fraction
from functools import lru_cache

import numpy as np

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.kernels.paths.cheapest import Prices
from mazeway.kernels.paths.job import Job
from mazeway.moves import DIAGONAL, SQRT2, Movement

MAX_DENOMINATOR = 10_000
MAX_WHOLE = 2**53  # past this a float no longer holds every whole number
REFUSAL = "shortest=True decides ties exactly, so "

Length = tuple[Fraction, int]
"""(m, d) stands for m * sqrt(d), where no square divides d."""


def exact_prices(job: Job, grid: Grid, start: int, goals: list[int]) -> Prices:
    """The exact price of reaching a goal from each cell that is no dearer than the start."""
    check_whole_costs(grid)
    *lengths, unit = whole_lengths(grid.movement, bool(grid.portals))
    prices = Prices(job, grid.board, lengths, unit)
    if not prices.spread(start, goals):
        raise MazeError(REFUSAL + "routes this dear are past its range; scale the costs down")
    return prices


def check_whole_costs(grid: Grid) -> None:
    needs = REFUSAL + "costs must be whole numbers from 1 to 2**53"
    board = grid.board
    if board.costs is not None:
        is_whole = (board.costs >= 1) & (board.costs <= MAX_WHOLE)
        is_whole &= np.floor(board.costs) == board.costs
        is_whole |= board.walls
        if not is_whole.all():
            cell = divmod(int(is_whole.argmin()), grid.shape[1])
            raise MazeError(f"{needs}, but cell {cell} costs {board.costs[cell]}; scale them")
    for entrance, _, cost in grid.portals:
        if not 1 <= cost <= MAX_WHOLE or cost % 1:
            raise MazeError(f"{needs}, but the portal at {entrance} costs {cost}; scale them")


@lru_cache(maxsize=64)
def whole_lengths(movement: Movement, has_portals: bool) -> tuple[int, ...]:
    """Whole numbers for the moves' lengths, and last for a portal's, whose sums sort alike."""
    lengths = [exact_length(movement, offset) for offset in movement.offsets]
    lengths.append((Fraction(1), 1) if has_portals else lengths[0])
    roots = sorted({root for _, root in lengths})
    if len(roots) > 2:
        raise MazeError(
            REFUSAL + "the lengths of the moves may be multiples of two square roots at most, "
            f"not of {', '.join(f'sqrt({root})' for root in roots)}; use fewer kinds of move"
        )
    weights = dict(zip(roots, close_ratio(*roots) if roots[1:] else [1], strict=True))
    scale = math.lcm(*(multiple.denominator for multiple, _ in lengths))
    whole = tuple(int(multiple * scale) * weights[root] for multiple, root in lengths)
    if max(whole) >> 60:
        raise MazeError(REFUSAL + "moves this long are past its range; use shorter ones")
    return whole


def exact_length(movement: Movement, offset: tuple[int, int]) -> Length:
    if movement.moves == "hex":
        return Fraction(1), 1
    if offset in DIAGONAL and movement.diagonal_cost != SQRT2:
        fraction = Fraction(movement.diagonal_cost).limit_denominator(MAX_DENOMINATOR)
        if float(fraction) != movement.diagonal_cost:
            raise MazeError(
                REFUSAL + "diagonal_cost must be sqrt(2) or a simple fraction, such as 1.4 or "
                f"1.4142, not {movement.diagonal_cost}"
            )
        return fraction, 1
    square = offset[0] ** 2 + offset[1] ** 2
    multiple = next(m for m in range(math.isqrt(square), 0, -1) if square % m**2 == 0)
    return Fraction(multiple), square // multiple**2


def close_ratio(low: int, high: int) -> tuple[int, int]:
    """Whole numbers (q, p) that can stand in for sqrt(low) and sqrt(high).

    p / q is a convergent of the continued fraction of their ratio, so no fraction with a smaller
    denominator lies between the two. Hence a*q + b*p and a*sqrt(low) + b*sqrt(high) have the
    same sign whenever |b| < q, which holds for any difference of prices that fit the kernel.
    """
    rest = Fraction(math.isqrt(low * high << 400), low << 200)
    p, q, p_before, q_before = 1, 0, 0, 1
    while q < 2**31:
        term, fraction = divmod(rest, 1)
        p, q, p_before, q_before = term * p + p_before, term * q + q_before, p, q
        rest = 1 / fraction
    return q, p
