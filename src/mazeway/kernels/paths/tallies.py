"""An array of whole numbers of any size, laid out so that the compiler adds runs with SIMD."""

from typing import Any

import cython
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.tallies import DIGIT_BITS

__all__ = ["DIGIT_BITS", "Tallies"]


@cython.final
@cython.cclass
class Tallies:
    digits: cython.int
    written: uint64_t

    def __init__(self, job: Job, size: int, bits: int) -> None:
        """`size` zeros, none of which will ever pass `2**bits`."""
        self.arena = Arena(job)
        self.size = size
        planes = self.arena.take(bits // DIGIT_BITS + 1, cython.sizeof(cython.p_void))
        self.planes = cython.cast(cython.pointer[cython.pointer[uint64_t]], planes)
        self.add_digit()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def add_digit(self) -> cython.int:
        plane = self.arena.take(self.size, cython.sizeof(uint64_t))
        self.planes[self.digits] = cython.cast(cython.pointer[uint64_t], plane)
        self.digits += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def make_room(self) -> cython.int:
        """Carry, if need be, so that any 64 of the numbers can be added without overflow."""
        if self.written >> 58 == 0:
            return 0
        mask: uint64_t = (cython.cast(uint64_t, 1) << DIGIT_BITS) - 1
        digit: cython.int = 0
        i: int64_t
        while digit + 1 < self.digits or overflows(self.planes[digit], self.size):
            if digit + 1 == self.digits:
                self.add_digit()
            low = self.planes[digit]
            high = self.planes[digit + 1]
            for i in range(self.size):
                high[i] += low[i] >> DIGIT_BITS
                low[i] &= mask
            tick(self.arena.job, self.size)
            digit += 1
        self.written = 0
        return 0

    @cython.cfunc
    def value(self, index: int64_t) -> Any:
        total: Any = 0
        digit: cython.int
        for digit in range(self.digits - 1, -1, -1):
            total = (total << DIGIT_BITS) + self.planes[digit][index]
        return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def overflows(plane: cython.pointer[uint64_t], size: int64_t) -> cython.bint:
    seen: uint64_t = 0
    i: int64_t
    for i in range(size):
        seen |= plane[i]
    return seen >> DIGIT_BITS != 0
