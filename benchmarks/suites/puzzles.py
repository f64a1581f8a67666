"""Puzzles

`explore` races a plain `heapq` loop that calls the same successor and estimate functions, and
both must find the same cost. `longest_path` races taking the longest of rustworkx's
`all_simple_paths`, from a list of edges, where that is in reach; the lengths must agree. On a maze
with a dozen paths our planning takes longer than listing them, so only the mean has a floor.
"""

import heapq
import math
import random
from functools import partial
from itertools import product, starmap

import numpy as np
import rustworkx

import mazeway as mw
from benchmarks.measure import OURS, Figure, Race, best_times, heat


def run():
    yield Race("`explore`, against a plain heapq loop", starmap(race_puzzle, puzzles()))
    mazes = {
        "31×31, 9 junctions": junction_maze(31, 3, one_way=False),
        "71×71, 25 junctions": junction_maze(71, 5, one_way=False),
        "141×141, 36 junctions, one-way": junction_maze(141, 6, one_way=True),
    }
    yield Race(
        "`longest_path`, against rustworkx", starmap(race_longest, mazes.items()), each_floor=0
    )
    for name, grid in {
        "141×141 with 36 junctions": junction_maze(141, 6, one_way=False),
        "an open 12×12 room": mw.Grid(walls=np.zeros((12, 12))),
    }.items():
        yield Figure(f"`longest_path`, {name}", partial(longest_seconds, grid), "s", at_most=1)


def heapq_loop(start, successors, is_goal, estimate):
    """A* as one would write it for a puzzle, with ties broken as `explore` breaks them."""
    frontier, best, parent = [(0, 0, start)], {start: 0}, {start: None}
    while frontier:
        _, negated, state = heapq.heappop(frontier)
        so_far = -negated
        if so_far > best[state]:
            continue
        if is_goal(state):
            states = [state]
            while (state := parent[state]) is not None:
                states.append(state)
            return states[::-1], so_far
        for neighbour, price in successors(state):
            cost = so_far + price
            if cost < best.get(neighbour, math.inf):
                best[neighbour], parent[neighbour] = cost, state
                priority = cost + estimate(neighbour) if estimate else cost
                heapq.heappush(frontier, (priority, -cost, neighbour))
    return [], math.inf


def race_puzzle(name, *puzzle):
    assert mw.explore(*puzzle).cost == heapq_loop(*puzzle)[1] < math.inf
    return heat(name, {OURS: partial(mw.explore, *puzzle), "heapq": partial(heapq_loop, *puzzle)})


def puzzles():
    for side in 8, 100, 320:
        yield f"break 3 walls, {side}×{side}", *breaking_walls(side), None
    yield "8-puzzle, with an estimate", *sliding_tiles()
    yield "arithmetic", 1, lambda n: ((n + 1, 1), (n * 2, 2), (n * 3, 3)), (54_321).__eq__, None


def breaking_walls(side):
    walls = (np.random.default_rng(side).random((side, side)) < 0.25).tolist()

    def successors(state):
        row, col, blows = state
        for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
            if 0 <= r < side and 0 <= c < side and blows >= walls[r][c]:
                yield (r, c, blows - walls[r][c]), 1

    return (0, 0, 3), successors, lambda state: state[0] == state[1] == side - 1


def sliding_tiles():
    def apart(a, b):
        return abs(a // 3 - b // 3) + abs(a % 3 - b % 3)

    gaps = [[apart(a, b) for b in range(9)] for a in range(9)]
    beside = [[b for b in range(9) if gaps[a][b] == 1] for a in range(9)]

    def successors(tiles):
        hole = tiles.index(0)
        for place in beside[hole]:
            moved = list(tiles)
            moved[hole], moved[place] = moved[place], 0
            yield tuple(moved), 1

    def estimate(tiles):
        return sum(gaps[place][tile] for place, tile in enumerate(tiles) if tile)

    solved = start = tuple(range(9))
    shuffler = random.Random(1)
    for _ in range(1001):
        start = shuffler.choice(list(successors(start)))[0]
    return start, successors, solved.__eq__, estimate


def junction_maze(side, junctions, one_way):
    """Corridors that cross at `junctions` by `junctions` cells."""
    lines = np.linspace(1, side - 2, junctions).astype(int)
    walls, exits = np.ones((side, side), bool), np.full((side, side), 15)
    walls[lines, 1:-1] = walls[1:-1, lines] = False
    for row, col in product(lines[:-1], lines[:-1]):  # a bend gives each corridor its own length
        depth = (row * col) % (lines[1] - 6) + 2
        walls[row, col + 3] = True
        walls[row : row + depth, [col + 2, col + 4]] = walls[row + depth - 1, col + 3] = False
    exits[np.ix_(lines[:-1] + 1, lines)], exits[np.ix_(lines, lines[:-1] + 1)] = 2, 8
    ends = {"start": (1, 1), "goal": (side - 2, side - 2)}
    return mw.Grid(walls=walls, exits=exits if one_way else None, **ends)


def race_longest(case, grid):
    ends = np.ravel_multi_index(np.transpose([grid.start, *grid.goals]), grid.shape).tolist()
    tails, heads, _ = grid.board.edges()
    edges = list(zip(tails.tolist(), heads.tolist(), strict=True))

    def with_rustworkx():
        graph = rustworkx.PyDiGraph()
        graph.extend_from_edge_list(edges)
        return max(map(len, rustworkx.all_simple_paths(graph, *ends))) - 1

    work = {OURS: lambda: mw.longest_path(grid).steps, "rustworkx": with_rustworkx}
    assert work[OURS]() == work["rustworkx"](), case
    return heat(case, work)


def longest_seconds(grid):
    return best_times({OURS: partial(mw.longest_path, grid)})[OURS]
