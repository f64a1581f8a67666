"""Number, without gaps, the ways in which the pieces of a path can cross a row of cells.

Each cell of the row gets a letter. A piece whose two ends are both in the row is a pair of
brackets, since pieces never cross. One that leads back to the start or the goal is a loose end.
The other cells are empty. Without loose ends these are the Motzkin words.
"""

import cython
from cython.cimports.mazeway.kernels.basics.job import Arena, Job
from cython.cimports.mazeway.kernels.paths.words import (
    CLOSE,
    EMPTY,
    LETTERS,
    LOOSE,
    MAX_LENGTH,
    OPEN,
    Place,
)

__all__ = ["MAX_LENGTH", "Words"]


@cython.final
@cython.cclass
class Words:
    """The words with just so many loose ends, none inside more than `nesting` brackets."""

    def __init__(
        self, job: Job, length: cython.int, loose_ends: cython.int, nesting: cython.int
    ) -> None:
        self.arena = Arena(job)
        self.length = length
        self.loose_ends = loose_ends
        # Places are laid out by letters left, then open brackets, then loose ends left.
        per_height: cython.int = loose_ends + 1
        per_letter: cython.int = (length + 1) * per_height
        memory = self.arena.take((length + 1) * per_letter + 1, cython.sizeof(Place))
        dead_end = cython.cast(cython.pointer[Place], memory)
        places = dead_end + 1
        places[0].endings = 1
        left: cython.int
        height: cython.int
        loose: cython.int
        letter: cython.int
        for letter in range(LETTERS):
            dead_end.after[letter] = dead_end
        for left in range(1, length + 1):
            for height in range(length + 1):
                for loose in range(per_height):
                    place = places + left * per_letter + height * per_height + loose
                    place.shorter = onward = place - per_letter
                    place.after[EMPTY] = onward
                    place.after[CLOSE] = onward - per_height if height else dead_end
                    place.after[LOOSE] = onward - 1 if loose and height <= nesting else dead_end
                    place.after[OPEN] = onward + per_height if height < length else dead_end
                    for letter in range(LETTERS):
                        place.before[letter] = place.endings
                        place.endings += place.after[letter].endings
        self.root = places + length * per_letter + loose_ends

    @property
    def states(self) -> int:
        """The words of the full length, and those of one letter fewer."""
        return int(self.root.endings + self.root.shorter.endings)
