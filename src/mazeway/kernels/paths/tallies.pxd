from libc.stdint cimport int64_t, uint64_t

from mazeway.kernels.basics.job cimport Arena

cpdef enum:
    DIGIT_BITS = 50  # of 64; the rest is room for sums, so that carrying can wait


cdef class Tallies:
    cdef Arena arena
    cdef int64_t size
    cdef int digits
    cdef uint64_t** planes  # one array for each digit, the lowest first
    cdef uint64_t written  # the OR of every sum since the last carry

    cdef int add_digit(self) except -1 nogil
    cdef int make_room(self) except -1 nogil
    cdef object value(self, int64_t index)


cdef inline void add(Tallies tallies, int64_t target, int64_t source, int64_t count) noexcept nogil:
    """Add one run of numbers to another."""
    cdef uint64_t written = 0
    cdef uint64_t* plane
    cdef int64_t i
    cdef int digit
    for digit in range(tallies.digits):
        plane = tallies.planes[digit]
        for i in range(count):
            plane[target + i] += plane[source + i]
            written |= plane[target + i]
    tallies.written |= written


cdef inline void rotate(
    Tallies tallies, int64_t target, int64_t source, int64_t spare, int64_t count
) noexcept nogil:
    """For three runs at once: target, spare = target + source + spare, target."""
    cdef uint64_t written = 0, old
    cdef uint64_t* plane
    cdef int64_t i
    cdef int digit
    for digit in range(tallies.digits):
        plane = tallies.planes[digit]
        for i in range(count):
            old = plane[target + i]
            plane[target + i] = old + plane[source + i] + plane[spare + i]
            written |= plane[target + i]
            plane[spare + i] = old
    tallies.written |= written


cdef inline void clear(Tallies tallies, int64_t target, int64_t count) noexcept nogil:
    cdef int64_t i
    cdef int digit
    for digit in range(tallies.digits):
        for i in range(count):
            tallies.planes[digit][target + i] = 0


cdef inline void move(Tallies tallies, int64_t target, int64_t source, int64_t count) noexcept nogil:
    add(tallies, target, source, count)
    clear(tallies, source, count)
