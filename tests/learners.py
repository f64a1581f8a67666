"""Searches as learners write them: right ones in different styles, and typical wrong ones."""

import heapq
import itertools
import queue
import random
from collections import deque

import numpy as np


def way_back(parents, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = parents[cell]
    return path[::-1]


def bfs(start, goal, neighbours):
    parents, frontier = {start: None}, deque([start])
    while frontier:
        cell = frontier.popleft()
        if cell == goal:
            return way_back(parents, cell)
        for neighbour in neighbours(cell):
            if neighbour not in parents:
                parents[neighbour] = cell
                frontier.append(neighbour)
    return None


def bfs_of_paths(start, goal, neighbours):
    paths, visited = [[start]], []
    while paths:
        path = paths.pop(0)
        print("trying", path)
        if path[-1] == goal:
            return path
        if path[-1] not in visited:
            visited.append(path[-1])
            paths += [[*path, cell] for cell in neighbours(path[-1])]
    return []


def bfs_shuffled(start, goal, neighbours):
    def shuffled(cell):
        cells = neighbours(list(cell))
        random.Random(str(cell)).shuffle(cells)
        return cells

    path = bfs(start, goal, shuffled)
    return path and np.array(path)


def flood_from_the_goal(start, goal, neighbours):
    depth, layer = {goal: 0}, {goal}
    for steps in itertools.count(1):
        layer = {other for cell in layer for other in neighbours(cell)} - depth.keys()
        depth |= dict.fromkeys(layer, steps)
        if not layer:
            break
    if start in depth:
        yield (cell := start)
        while cell != goal:
            yield (cell := min(neighbours(cell), key=depth.get))


def iterative_deepening(start, goal, neighbours):
    def dive(path, left):
        if path[-1] == goal:
            return path
        best[path[-1]] = left
        for cell in neighbours(path[-1]) if left else ():
            if best.get(cell, -1) < left - 1 and (found := dive([*path, cell], left - 1)):
                return found
        return None

    for depth in itertools.count():
        best = {}
        if (found := dive([start], depth)) or 0 not in best.values():
            return found
    return None


def dfs(start, goal, neighbours):
    stack, seen = [(start,)], {start}
    while stack:
        path = stack.pop()
        if path[-1] == goal:
            return path
        for cell in set(neighbours(path[-1])) - seen:
            seen.add(cell)
            stack.append((*path, cell))
    return None


def dfs_recursive(start, goal, neighbours, seen=None):
    seen = set() if seen is None else seen
    seen.add(start)
    if start == goal:
        return [goal]
    for cell in neighbours(start):
        if cell not in seen and (rest := dfs_recursive(cell, goal, neighbours, seen)):
            return [start, *rest]
    return None


def astar(start, goal, neighbours, cost, weight=1):
    heap, best, parents = [(0, start)], {start: 0}, {start: None}
    while heap:
        _, cell = heapq.heappop(heap)
        if cell == goal:
            return way_back(parents, cell)
        for other in neighbours(cell):
            if (price := best[cell] + cost(cell, other)) < best.get(other, float("inf")):
                best[other], parents[other] = price, cell
                estimate = abs(other[0] - goal[0]) + abs(other[1] - goal[1])
                heapq.heappush(heap, (price + weight * estimate, other))
    return None


def dijkstra(start, goal, neighbours, cost=None):
    frontier, done = queue.PriorityQueue(), set()
    frontier.put((0, [start]))
    while not frontier.empty():
        price, path = frontier.get()
        if path[-1] == goal:
            return deque(path)
        if path[-1] not in done:
            done.add(path[-1])
            for cell in neighbours(path[-1]):
                frontier.put((price + cost(path[-1], cell), [*path, cell]))
    return None


def label_correcting(start, goal, neighbours, price):
    best, parents, changed = {start: 0}, {start: None}, {start}
    while changed:
        cells, changed = sorted(changed), set()
        for cell, other in [(one, two) for one in cells for two in neighbours(one)]:
            if best[cell] + price(cell, other) < best.get(other, float("inf")):
                best[other], parents[other] = best[cell] + price(cell, other), cell
                changed.add(other)
    return way_back(parents, goal) if goal in parents else None


# The wrong ones.


def drops_the_start(start, goal, neighbours):
    return (path := bfs(start, goal, neighbours)) and path[1:]


def drops_the_goal(start, goal, neighbours):
    return (path := bfs(start, goal, neighbours)) and path[:-1]


def forgets_to_reverse(start, goal, neighbours):
    return (path := bfs(start, goal, neighbours)) and reversed(path)


def counts_steps(start, goal, neighbours):
    return len(bfs(start, goal, neighbours)) - 1


def ignores_walls(start, goal, neighbours):
    def around(cell):
        steps = (0, 1), (1, 0), (0, -1), (-1, 0)
        cells = [(cell[0] + down, cell[1] + right) for down, right in steps]
        return [other for other in cells if min(other) >= 0 and max(other) < 13]

    return bfs(start, goal, around)


def returns_the_visits(start, goal, neighbours):
    visits = []
    found = bfs(start, goal, lambda cell: visits.append(cell) or neighbours(cell))
    return found and [*visits, goal]


def tests_only_neighbours(start, goal, neighbours):
    return None if start == goal else bfs(start, goal, neighbours)


def never_backtracks(start, goal, neighbours):
    path = [start]
    while path[-1] != goal:
        if not (fresh := [cell for cell in neighbours(path[-1]) if cell not in path]):
            return None
        path.append(fresh[0])
    return path


def assumes_a_route(start, goal, neighbours):
    parents, frontier = {start: None}, [start]
    for cell in frontier:
        fresh = [other for other in neighbours(cell) if other not in parents]
        parents |= dict.fromkeys(fresh, cell)
        frontier += fresh
    return way_back(parents, goal)


def remembers_nothing(start, goal, neighbours):
    stack = [[start]]
    while stack:
        path = stack.pop()
        if path[-1] == goal:
            return path
        stack += [[*path, cell] for cell in neighbours(path[-1])]
    return None


def recurses_for_ever(start, goal, neighbours):
    return dfs_recursive(start, goal, neighbours, seen=Forgetful())


class Forgetful(set):
    def add(self, cell):
        pass


def marks_too_late(start, goal, neighbours):
    frontier, visited = deque([[start]]), set()
    while frontier:
        path = frontier.popleft()
        if path[-1] == goal:
            return path
        visited.add(path[-1])
        frontier += [[*path, cell] for cell in neighbours(path[-1]) if cell not in visited]
    return None


def parents_in_a_circle(start, goal, neighbours):
    parents, frontier = {}, [start]  # the start is not marked, so it gets a parent
    for cell in frontier:
        fresh = [other for other in neighbours(cell) if other not in parents]
        parents |= dict.fromkeys(fresh, cell)
        frontier += fresh
    cell = goal
    while cell in parents: cell = parents[cell]  # noqa: E701  # fmt: skip


def waits_on_an_empty_queue(start, goal, neighbours):
    frontier, parents = queue.Queue(), {start: None}
    frontier.put(start)
    while frontier:
        if (cell := frontier.get()) == goal:
            return way_back(parents, cell)
        for other in set(neighbours(cell)) - parents.keys():
            parents[other] = cell
            frontier.put(other)
    return None


def shares_its_default(start, goal, neighbours, seen=set()):  # noqa: B006
    return dfs_recursive(start, goal, neighbours, seen)


def gives_up_early(start, goal, neighbours):
    path = bfs(start, goal, neighbours)
    return path if path and len(path) < 50 else None


def overestimates(start, goal, neighbours, cost):
    return astar(start, goal, neighbours, cost, weight=2)


def never_improves(start, goal, neighbours, cost):
    """A* that keeps the first way that it finds to each cell."""
    heap, parents = [(0, 0, start)], {start: None}
    while heap:
        _, price, cell = heapq.heappop(heap)
        if cell == goal:
            return way_back(parents, cell)
        for other in neighbours(cell):
            if other not in parents:
                parents[other], total = cell, price + cost(cell, other)
                estimate = abs(other[0] - goal[0]) + abs(other[1] - goal[1])
                heapq.heappush(heap, (total + estimate, total, other))
    return None
