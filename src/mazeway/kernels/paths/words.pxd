from libc.stdint cimport int64_t

from mazeway.kernels.basics.job cimport Arena

cpdef enum:
    MAX_LENGTH = 26

cdef enum:  # the letters, in the order in which words are ranked
    EMPTY, CLOSE, LOOSE, OPEN, LETTERS

# What may follow a prefix depends only on its length, its open brackets and its loose ends.
cdef struct Place:
    int64_t endings  # the ways to finish the word from here; 0 at a dead end
    int64_t before[LETTERS]  # how many of those begin with an earlier letter
    Place* after[LETTERS]
    Place* shorter  # the same place, in a word of one letter fewer


cdef class Words:
    cdef Arena arena
    cdef readonly int length
    cdef readonly int loose_ends
    cdef Place* root


cdef inline int64_t rank_of(const Place* place, const char* letters, int count) noexcept nogil:
    """How many endings at `place` come before those that begin with these letters."""
    cdef int64_t rank = 0
    cdef int i
    for i in range(count):
        rank += place.before[<int>letters[i]]
        place = place.after[<int>letters[i]]
    return rank


cdef inline int partner_of(const char* word, int position, int bracket) noexcept nogil:
    """Where the match is of a bracket that stands at `position`."""
    cdef int direction = 1 if bracket == OPEN else -1
    cdef int depth = direction
    while depth:
        position += direction
        depth += (word[position] == OPEN) - (word[position] == CLOSE)
    return position
