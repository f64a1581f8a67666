"""A hash table from states of the frontier to tallies of any size."""

import cython
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.mazeway.kernels.basics.chance import scramble
from cython.cimports.mazeway.kernels.basics.intrinsics import highest_bit
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick
from cython.cimports.mazeway.kernels.paths.layer import (
    BATCH,
    Credit,
    State,
    add_limbs,
    entry_at,
    fetch_early,
)


@cython.final
@cython.cclass
class Layer:
    credits: Credit[BATCH]
    waiting: cython.int
    entries: cython.pointer[uint64_t]
    entry_words: cython.size_t
    table: cython.pointer[uint32_t]
    table_size: cython.size_t

    def __init__(self, job: Job, keeps_greatest: bool = False) -> None:
        self.arena = Arena(job)
        self.keeps_greatest = keeps_greatest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def restart(
        self, limbs: cython.size_t, credit_limbs: cython.size_t, capacity: cython.size_t
    ) -> cython.int:
        """Forget every state, but keep the memory."""
        self.count = 0
        self.limbs, self.credit_limbs = limbs, credit_limbs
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
            state = State(entry[0], entry[1])
            place_of(self, state, home_of(self, state))[0] = number + 1
            tick(self.arena.job, 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def settle(self) -> cython.int:
        """Enter the waiting credits. Taken together, their trips to memory overlap."""
        if self.count + self.waiting > self.capacity:
            self.reserve(self.count + self.count // 2 + BATCH)
        i: cython.int
        limb: cython.size_t
        for i in range(self.waiting):
            self.credits[i].home = home_of(self, self.credits[i].state)
            fetch_early(self.table + self.credits[i].home)
        for i in range(self.waiting):
            number: cython.size_t = self.table[self.credits[i].home]
            fetch_early(entry_at(self, number - (number != 0)))
        for i in range(self.waiting):
            credit = self.credits[i]
            place = place_of(self, credit.state, credit.home)
            if place[0]:
                total = entry_at(self, place[0] - 1) + 2
                if self.keeps_greatest:
                    total[0] = max(total[0], credit.tally[0])
                else:
                    add_limbs(total, self.limbs, credit.tally, self.credit_limbs)
                continue
            entry = entry_at(self, self.count)
            entry[0], entry[1] = credit.state.low, credit.state.high
            for limb in range(self.limbs):
                entry[2 + limb] = credit.tally[limb] if limb < self.credit_limbs else 0
            self.count += 1
            place[0] = self.count
        self.waiting = 0
        return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def home_of(layer: Layer, state: State) -> cython.size_t:
    return scramble(state.low ^ scramble(state.high)) >> layer.shift


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def place_of(layer: Layer, state: State, place: cython.size_t) -> cython.pointer[uint32_t]:
    """Where a state is in the table, or else the empty place where it belongs."""
    last: cython.size_t = ~cython.cast(uint64_t, 0) >> layer.shift
    while layer.table[place]:
        entry = entry_at(layer, layer.table[place] - 1)
        if (entry[0] ^ state.low) | (entry[1] ^ state.high) == 0:
            break
        place = (place + 1) & last
    return layer.table + place
