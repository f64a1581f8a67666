# cython: infer_types=True
"""Dijkstra's algorithm in whole numbers, backwards from the goals, so that ties are exact."""

import sys
from collections.abc import Sequence
from typing import Any

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.basics.buffer import Buffer
from cython.cimports.mazeway.kernels.basics.heap import Heap, pop, push, top
from cython.cimports.mazeway.kernels.basics.intrinsics import double_of
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.model.board import Board
from cython.cimports.mazeway.kernels.model.move_table import MAX_MOVES, Moves
from cython.cimports.mazeway.kernels.model.terrain import Terrain, follow, link_count
from cython.cimports.mazeway.kernels.paths.cheapest import PRICE_BITS, price_of
from cython.cimports.mazeway.kernels.paths.graph import Graph


@cython.final
@cython.cclass
class Prices:
    heap_memory: Buffer
    rates: Terrain
    unit_moves: Moves
    lengths: int64_t[MAX_MOVES]
    settled_count: cython.int

    def __init__(self, job: Job, board: Board, lengths: Sequence[int], unit: int) -> None:
        """`lengths` stand for those of the moves, and `unit` for 1. Costs must be whole."""
        board.build_move_masks()
        self.board = board
        self.terrain = cython.address(board.terrain)
        self.arena = Arena(job)
        self.rates, self.unit_moves = board.terrain, self.terrain.moves[0]
        self.rates.moves = cython.address(self.unit_moves)
        for move, length in enumerate(lengths):
            self.unit_moves.length[move] = 1
            self.lengths[move] = length
        self.unit = unit
        to_goal = self.arena.take(self.terrain.size, cython.sizeof(int64_t))
        self.to_goal = cython.cast(cython.pointer[int64_t], to_goal)
        settled = self.arena.take(self.terrain.size, cython.sizeof(cython.int))
        self.settled = cython.cast(cython.p_int, settled)

    def __dealloc__(self) -> None:
        free(self.heap_memory.data)

    def spread(self, start: cython.int, goals: Sequence[int]) -> bool:
        """Price the cells as far as the start. Returns False if the prices grow too large."""
        job: Job = self.arena.job
        terrain = self.terrain
        heap: Heap = Heap(cython.address(self.heap_memory), 0)
        frontier = cython.address(heap)  # it sorts by the bits of a priority: here, of an integer
        for goal in goals:
            self.to_goal[goal] = 1
            push(frontier, goal, double_of(1), 0)
        link: cython.int
        with cython.nogil:
            while frontier.size:
                price: int64_t = top(frontier).priority
                cell: cython.int = pop(frontier)
                if price > self.to_goal[cell]:
                    continue
                if price >> PRICE_BITS:
                    with cython.gil:
                        return False
                self.settled[self.settled_count] = cell
                self.settled_count += 1
                if cell == start:
                    break
                for link in range(link_count(terrain, cell, True)):
                    neighbour: cython.int = follow(terrain, cell, link, True)
                    if neighbour:
                        offer: int64_t = price + price_of(self, cell, link, neighbour, True)
                        if not 0 < self.to_goal[neighbour] <= offer:
                            self.to_goal[neighbour] = offer
                            push(frontier, neighbour, double_of(offer), 0)
                tick(job, terrain.moves.count)
        return True

    def count_routes(self, start: cython.int, graph: Graph) -> Any:
        """After `spread`: the routes from the start. `graph` holds the moves that they make."""
        job: Job = self.arena.job
        job.expect(8 * graph.size)
        routes: list[Any] = [0] * graph.size
        routes[start] = 1
        total: Any = 0
        waiting: cython.int = 1  # cells that hold a number
        i: cython.int
        edge: cython.int
        for i in range(self.settled_count - 1, -1, -1):
            cell = self.settled[i]
            here, routes[cell] = routes[cell], 0
            if not here:
                continue
            waiting -= 1
            if self.to_goal[cell] == 1:
                total += here
            for edge in range(graph.first[cell], graph.first[cell + 1]):
                there = routes[graph.heads[edge]]
                waiting += not there
                routes[graph.heads[edge]] = there + here if there else here
            job.work += 16
            if job.work > 1 << 17:
                job.expect(8 * graph.size + waiting * sys.getsizeof(here))
                job.stage_done = 1 - i / self.settled_count
                with cython.nogil:  # Python's own integers need the GIL; give other threads a turn
                    job.check_in()
        return total
