"""A hash table from states of the frontier to tallies of any size."""

import cython
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.intrinsics import highest_bit
from cython.cimports.mazeway.kernels.paths.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.layer import entry_at, place_of


@cython.final
@cython.cclass
class Layer:
    entries: cython.pointer[uint64_t]
    entry_words: cython.size_t
    table: cython.pointer[uint32_t]
    table_size: cython.size_t

    def __init__(self, job: Job) -> None:
        self.arena = Arena(job)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def restart(self, limbs: cython.size_t, capacity: cython.size_t) -> cython.int:
        """Forget every state, but keep the memory."""
        self.count = 0
        self.limbs = limbs
        return self.reserve(capacity)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def reserve(self, capacity: cython.size_t) -> cython.int:
        if capacity >> 31:
            with cython.gil:
                raise MemoryError("a count keeps at most 2**31 states")
        self.capacity = capacity
        words: cython.size_t = capacity * (2 + self.limbs)
        if words > self.entry_words:
            old = self.entries
            if not self.count:  # so that the two are never held at once
                self.arena.drop(old)
            self.entry_words = words + words // 8
            memory = self.arena.take(self.entry_words, cython.sizeof(uint64_t))
            self.entries = cython.cast(cython.pointer[uint64_t], memory)
            if self.count:
                memcpy(memory, old, self.count * (2 + self.limbs) * cython.sizeof(uint64_t))
                self.arena.drop(old)

        self.shift = 62 - highest_bit(capacity)  # from a quarter to half full, at most
        size: cython.size_t = cython.cast(cython.size_t, 1) << 64 - self.shift
        if size > self.table_size:
            self.arena.drop(self.table)
            memory = self.arena.take(size, cython.sizeof(uint32_t))
            self.table = cython.cast(cython.pointer[uint32_t], memory)
            self.table_size = size
        else:
            memset(self.table, 0, size * cython.sizeof(uint32_t))
        number: cython.size_t
        for number in range(self.count):
            entry = entry_at(self, number)
            place_of(self, entry[0], entry[1])[0] = number + 1
            tick(self.arena.job, 1)
        return 0
