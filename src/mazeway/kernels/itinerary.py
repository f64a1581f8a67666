# cython: infer_types=True
"""Put stops in a cheap order, given the cost from each to each: the travelling salesman's path.

The path runs from the first row of the matrix to the last. Costs may differ by direction, and inf
means that there is no way.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.mazeway.kernels.basics.chance import scaled, scramble
from cython.cimports.mazeway.kernels.basics.intrinsics import lowest_bit
from cython.cimports.mazeway.kernels.basics.signals import count_work

NEAR = 8  # a new leg is tried from each stop to this many of its nearest
LONGEST_KICK = cython.declare(cython.const[cython.int], 30)  # stops in each stretch that is moved
# A change must save more than this share of the legs that it drops, or rounding could loop.
KEPT = cython.declare(cython.const[cython.double], 1 - 1e-11)


def best_order(costs: cython.double[:, ::1]) -> list[int]:
    """Held and Karp's dynamic programme over sets of stops. Some order must have a finite cost."""
    stops: cython.int = costs.shape[0] - 2
    # The least cost of going from the start through a set of stops, and then to one more.
    least: cython.double[:, ::1] = np.empty((1 << stops, stops + 2))
    before: cython.uchar[:, ::1] = np.zeros((1 << stops, stops + 2), np.uint8)
    least[0, :] = costs[0, :]
    seen: cython.int
    stop: cython.int
    with cython.nogil:
        for seen in range(1, 1 << stops):
            least[seen, :] = INFINITY
            rest: cython.int = seen
            while rest:
                last: cython.int = lowest_bit(rest) + 1
                rest &= rest - 1
                so_far = least[seen ^ 1 << last - 1, last]
                for stop in range(1, stops + 2):
                    if so_far + costs[last, stop] < least[seen, stop]:
                        least[seen, stop] = so_far + costs[last, stop]
                        before[seen, stop] = last
    seen, stop = (1 << stops) - 1, stops + 1
    order = [stop]
    while seen:
        stop = before[seen, stop]
        seen ^= 1 << stop - 1
        order.append(stop)
    return [0, *order[::-1]]


@cython.final
@cython.cclass
class LocalSearch:
    """Iterated local search: reverse and swap stretches while that helps, then kick and repeat.

    Leg i goes from the stop at position i to the next.
    """

    costs: cython.double[:, ::1]
    near: cython.int[:, ::1]
    is_symmetric: cython.bint
    order: cython.int[::1]
    position: cython.int[::1]
    legs: cython.int
    pending: cython.int[::1]  # the stops whose legs have changed since they were last tried
    is_pending: cython.uchar[::1]
    pending_count: cython.int
    draws: uint64_t
    work: cython.size_t

    def __init__(self, costs: Any, order: Any) -> None:
        """`order` is where to begin, and must have a finite cost."""
        self.costs = costs
        self.near = np.array([np.argsort(row, kind="stable")[: NEAR + 2] for row in costs], np.intc)
        self.is_symmetric = np.array_equal(costs[1:-1, 1:-1], costs[1:-1, 1:-1].T)
        self.order = np.array(order, np.intc)
        self.position = np.argsort(order).astype(np.intc)
        self.legs = len(order) - 1
        self.pending = np.array(order, np.intc)
        self.is_pending = np.ones(len(order), np.uint8)
        self.pending_count = len(order)

    def improved(self, kicks: cython.int) -> list[int]:
        """The cheapest order that was met. The same costs always give the same order."""
        self.descend()
        order: cython.int[::1] = self.order.copy()
        position: cython.int[::1] = self.position.copy()
        with cython.nogil:
            for _ in range(kicks):
                loss = self.kick()
                if loss < INFINITY and loss <= self.descend():
                    order[:] = self.order
                    position[:] = self.position
                else:
                    self.order[:] = order
                    self.position[:] = position
        return list(order)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def descend(self) -> cython.double:
        """Make changes until none helps. Returns how much they saved."""
        saved: cython.double = 0
        while self.pending_count:
            self.pending_count -= 1
            stop = self.pending[self.pending_count]
            self.is_pending[stop] = False
            saved += self.improve_leg(self.position[stop])
            count_work(cython.address(self.work), 100)
        return saved

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def improve_leg(self, i: cython.int) -> cython.double:
        """Make the first change that helps and joins the stop at position i to one near it."""
        stop = self.order[i]
        dearest = max(self.leg(i), self.leg(i - 1))
        saved: cython.double = 0
        rank: cython.int
        for rank in range(self.near.shape[1]):
            other = self.near[stop, rank]
            j = self.position[other]
            if saved or self.costs[stop, other] >= dearest:
                break
            if other != stop:
                saved = self.try_reversal(i, j) or self.try_reversal(i - 1, j - 1)
                if not saved and self.costs[stop, other] < self.leg(i) and j:
                    saved = self.try_swaps(i, j - 1)
        return saved

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_reversal(self, one: cython.int, other: cython.int) -> cython.double:
        """2-opt: drop two legs and reverse what lies between them, if that saves anything."""
        i, j = min(one, other), max(one, other)
        if i < 0 or j >= self.legs:
            return 0
        old = self.leg(i) + self.leg(j)
        new = self.cost(i, j) + self.cost(i + 1, j + 1)
        k: cython.int
        if new < old and not self.is_symmetric:
            for k in range(i + 1, j):
                old += self.leg(k)
                new += self.cost(k + 1, k)
        if i + 1 >= j or not new < old * KEPT:
            return 0
        self.reverse(i, j)
        return old - new

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def try_swaps(self, first: cython.int, second: cython.int) -> cython.double:
        """Or-opt: drop these two legs and a third, and swap the two stretches between them."""
        rank: cython.int
        for rank in range(self.near.shape[1]):
            third = self.position[self.near[self.order[second], rank]] - 1
            i, k = min(first, second, third), max(first, second, third)
            j = first + second + third - i - k
            if not 0 <= i < j < k:
                continue
            old = self.leg(i) + self.leg(j) + self.leg(k)
            new = self.cost(i, j + 1) + self.cost(k, i + 1) + self.cost(j, k + 1)
            if new < old * KEPT:
                self.reverse(i, j)
                self.reverse(j, k)
                self.reverse(i, k)
                return old - new
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def kick(self) -> cython.double:
        """A double bridge: up to three stretches in a row change places, and some turn round.

        Returns how much dearer that makes the path.
        """
        longest: cython.int = 2 + self.draw(min(LONGEST_KICK, (self.legs - 1) // 3))
        b: cython.int = self.draw(longest)
        c: cython.int = b + self.draw(longest)
        d: cython.int = c + self.draw(longest)
        a: cython.int = self.draw(self.legs - d)
        cuts = cython.declare(cython.int[4], [a, a + b, a + c, a + d])
        loss: cython.double = 0
        i: cython.int
        for i in range(a, a + d + 1):
            loss -= self.leg(i)
        for i in range(3):
            if self.draw(4):
                self.reverse(cuts[i], cuts[i + 1])
        self.reverse(a, a + d)
        for i in range(a, a + d + 1):
            loss += self.leg(i)
        return loss

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reverse(self, i: cython.int, j: cython.int) -> cython.void:
        """Reverse the stops between legs i and j."""
        self.revisit(i)
        self.revisit(j)
        i += 1
        while i < j:
            self.order[i], self.order[j] = self.order[j], self.order[i]
            self.position[self.order[i]], self.position[self.order[j]] = i, j
            i += 1
            j -= 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def revisit(self, leg: cython.int) -> cython.void:
        i: cython.int
        for i in range(leg, leg + 2):
            if not self.is_pending[self.order[i]]:
                self.is_pending[self.order[i]] = True
                self.pending[self.pending_count] = self.order[i]
                self.pending_count += 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def cost(self, i: cython.int, j: cython.int) -> cython.double:
        """From the stop at one position to the stop at another."""
        return self.costs[self.order[i], self.order[j]]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def leg(self, i: cython.int) -> cython.double:
        """The cost of a leg; 0 beyond either end of the path."""
        return self.cost(i, i + 1) if 0 <= i < self.legs else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def draw(self, limit: cython.int) -> cython.int:
        self.draws += 1
        return scaled(scramble(self.draws), limit)
