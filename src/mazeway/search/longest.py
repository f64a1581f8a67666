"""`longest_path`: the most steps from start to goal with no cell twice."""

from __future__ import annotations

import math
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazeway.grid import Grid, Progress, checked_grid
from mazeway.kernels.basics.job import Job, OverBudgetError
from mazeway.kernels.paths.adjacency import adjacency, path_along
from mazeway.kernels.paths.block import Block
from mazeway.kernels.paths.blocks import Splitter
from mazeway.kernels.paths.graph import Graph
from mazeway.kernels.paths.longest import SLOTS, LongestSweep
from mazeway.results import Route
from mazeway.search.counting import MAX_MEMORY, OutOfReachError, budgeted_job, in_units
from mazeway.search.counting.hashed import (
    FAIR_SAMPLE,
    MOST_OVERESTIMATE,
    hashed_plan,
    planning_seconds,
)
from mazeway.search.counting.plans import PATIENCE
from mazeway.search.paths import graph_ends
from mazeway.search.routes import solve
from mazeway.wording import option, setting

START, GOAL = 0, -1  # the nodes by which a path enters and leaves a block
BYTES_A_STATE = 4  # kept for each edge until the block is done


def longest_path(
    grid: Grid,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    max_memory: float = MAX_MEMORY,
    progress: Progress | None = None,
) -> Route:
    """The route of most steps that visits no cell twice. Always exact.

    >>> longest_path(Grid(walls=[[0] * 5] * 5)).steps
    24

    The work grows about threefold with each cell of width in the widest open part of the maze,
    and hardly at all with the length of its corridors. One-way moves are obeyed, and costs play
    no part.

    Args:
        start, goal: Cells; by default the grid's own. With several goals, a path ends at the
            first that it reaches.
        max_memory: In bytes. A maze that needs more raises `OutOfReachError`, a `MazeError`.
        progress: Called now and then with the share done.
    """
    grid = checked_grid(grid).copy()
    job = budgeted_job(max_memory, progress)
    first, goals = grid.endpoints(start, goal)
    source, targets = graph_ends(grid, first, goals)
    route = solve(grid, first, goals, algorithm="bfs")
    if not route.steps:
        return route
    try:
        crossings = longest_crossings(job, grid, source, targets)
    except OverBudgetError as error:
        needed = error.args[0]
    else:
        nodes = with_crossings(grid.board.indices(route.path).tolist(), crossings, set(targets))
        route.path, route.cost = path_along(grid.board, nodes)
        return route
    instead = f"take some long path from {setting('algorithm', 'dfs')}"
    if math.isinf(needed):
        raise OutOfReachError(
            "this maze is too wide and open to find its longest path in any memory; "
            f"wall off a part of it, or {instead}"
        )
    raise OutOfReachError(
        f"finding this longest path needs about {in_units(needed)} or more, and "
        f"{option('max_memory')} is {in_units(job.budget)}; raise it, or {instead}"
    )


class Corridor(NamedTuple):
    one: int
    other: int
    cells: list[int]
    forward: bool
    backward: bool


class BlockPlan(NamedTuple):
    """The corridors of one block, in the order to decide them."""

    corridors: list[Corridor]
    states: NDArray[np.float64]
    """A guess at how many there are after each corridor."""


def longest_crossings(job: Job, grid: Grid, start: int, goals: list[int]) -> list[list[int]]:
    """For each block on the way that offers a choice, the cells of the longest path across it."""
    moves = links = adjacency(job, grid.board)
    if not grid.two_way:
        links = moves.joined_with(adjacency(job, grid.board, backward=True))
    # Every block is planned before any is swept, so that a refusal comes first.
    plans: list[BlockPlan] = []
    Splitter(job, links, 0).split(
        start, goals, lambda block: plans.append(plan_for(job, block, moves))
    )
    work = sum(each.states.sum() for each in plans)
    crossings = []
    for each in plans:
        job.begin_stage(each.states.sum() / work)
        crossings.append(chained(sweep(job, each)))
    return crossings


def plan_for(job: Job, block: Block, moves: Graph) -> BlockPlan:
    graph = block.contracted()
    best, beam_width = hashed_plan(job, graph, 1), 4
    while planning_seconds(job, graph, beam_width) < min(best.seconds if best else 1, PATIENCE):
        tried = filter(None, [best, hashed_plan(job, graph, beam_width)])
        best, beam_width = min(tried, key=lambda each: each.seconds, default=None), 4 * beam_width
    if best is None:
        raise OverBudgetError(math.inf)
    turn = np.argsort(best.order).tolist()
    corridors = [Corridor(*corridor) for corridor in block.corridors(moves)]
    corridors.sort(key=lambda corridor: sorted((turn[corridor.one], turn[corridor.other])))
    states = best.states[[min(turn[corridor.one], turn[corridor.other]) for corridor in corridors]]
    job.expect(BYTES_A_STATE * states.sum() / MOST_OVERESTIMATE)
    return BlockPlan(corridors, states)


def sweep(job: Job, plan: BlockPlan) -> list[Corridor]:
    """The corridors of the longest path across a block."""
    corridors = plan.corridors
    is_directed = not all(corridor.forward and corridor.backward for corridor in corridors)
    kernel = LongestSweep(job, len(corridors), is_directed)
    last_turn = {node: turn for turn, corridor in enumerate(corridors) for node in corridor[:2]}
    slot_of, free = {START: 0, GOAL: 1}, list(range(2, SLOTS))
    left = plan.states[::-1].cumsum()[::-1]
    done, ahead = (1 - left / left[0]).tolist(), left / np.maximum.accumulate(plan.states)
    for turn, (one, other, cells, forward, backward) in enumerate(corridors):
        for node in {one, other} - slot_of.keys():
            if not free:
                raise OverBudgetError(math.inf)
            slot_of[node] = free.pop()
        slots = slot_of[one], slot_of[other]
        closed = [slot_of.pop(node) for node in (one, other) if last_turn[node] == turn]
        kernel.decide(*slots, len(cells) - 1, forward, backward, closed, done[turn])
        free += closed
        if kernel.states > FAIR_SAMPLE:  # refuse before the memory is used
            job.expect(BYTES_A_STATE * kernel.states * ahead[turn] / 4)
    return [corridors[turn] for turn in np.flatnonzero(kernel.taken())]


def chained(corridors: list[Corridor]) -> list[int]:
    """The cells of corridors that form one path from START to GOAL."""
    ways: dict[int, list[tuple[int, list[int]]]] = defaultdict(list)
    for one, other, cells, *_ in corridors:
        ways[one].append((other, cells))
        ways[other].append((one, cells[::-1]))
    previous, (node, path) = START, ways[START][0]
    while node != GOAL:
        previous, (node, cells) = node, next(way for way in ways[node] if way[0] != previous)
        path += cells[1:]
    return path


def with_crossings(route: list[int], crossings: list[list[int]], goals: set[int]) -> list[int]:
    """A route with its way across each block replaced by the longest.

    Any route will do, since all of them enter and leave each block by the same cells.
    """
    onward = dict(pairwise(route))
    for cells in crossings:
        onward.update(pairwise(cells))
    path = route[:1]
    while path[-1] not in goals:
        path.append(onward[path[-1]])
    return path
