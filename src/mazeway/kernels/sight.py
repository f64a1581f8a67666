"""Pull a path taut, keeping only the cells at which it must bend to stay clear of the walls."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import sqrt
from cython.cimports.mazeway.kernels.basics.signals import count_work

ROUNDS = cython.declare(cython.int, 3)  # of sliding and dropping; later ones seldom gain anything


@cython.final
@cython.cclass
class String:
    """A path of cells inside the grid, and its bends, which are positions along the path."""

    walls: cython.const[cython.uchar][:, :]  # type: ignore[valid-type]
    path: cython.int[:, ::1]
    bends: cython.int[::1]
    count: cython.int
    work: cython.size_t

    def __init__(self, walls: Any, path: Any) -> None:
        self.walls = walls.view(np.uint8)
        self.path = path
        self.bends = np.zeros(len(path), np.intc)

    def first_snag(self) -> int | None:
        """The first position whose cell, or the move to it, touches a wall."""
        position: cython.int
        for position in range(self.path.shape[0]):
            if not self.sees(max(position - 1, 0), position):
                return int(position)
        return None

    def pull(self) -> Any:
        """The positions of the waypoints. The path must have no snag."""
        with cython.nogil:
            self.count = 1
            while self.bends[self.count - 1] < self.path.shape[0] - 1:
                self.bends[self.count] = self.far_sight(self.bends[self.count - 1])
                self.count += 1
            for _ in range(ROUNDS):
                self.slide_bends()
                self.drop_bends()
        return np.asarray(self.bends[: self.count])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def far_sight(self, here: cython.int) -> cython.int:
        """A far position in sight. Doubling, then halving, keeps long straight runs cheap."""
        end: cython.int = self.path.shape[0]
        seen: cython.int = here + 1
        stride: cython.int = 1
        while seen + stride < end and self.sees(here, seen + stride):
            seen += stride
            stride *= 2
        while stride > 1:
            stride //= 2
            if seen + stride < end and self.sees(here, seen + stride):
                seen += stride
        return seen

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def slide_bends(self) -> cython.int:
        """Move each bend along the path, between its neighbours, where that shortens the string."""
        i: cython.int
        for i in range(1, self.count - 1):
            stride: cython.int = (self.bends[i + 1] - self.bends[i - 1]) // 2
            while stride:
                if not (self.slide(i, -stride) or self.slide(i, stride)):
                    stride //= 2
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def slide(self, i: cython.int, shift: cython.int) -> cython.bint:
        before: cython.int = self.bends[i - 1]
        old: cython.int = self.bends[i]
        after: cython.int = self.bends[i + 1]
        new: cython.int = old + shift
        is_better: cython.bint = (
            before < new < after
            and self.span(before, new) + self.span(new, after)
            < self.span(before, old) + self.span(old, after)
            and self.sees(before, new)
            and self.sees(new, after)
        )
        if is_better:
            self.bends[i] = new
        return is_better

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def drop_bends(self) -> cython.int:
        """Leave no bend whose two neighbours see each other."""
        kept: cython.int = 1
        i: cython.int
        for i in range(1, self.count):
            while kept > 1 and self.sees(self.bends[kept - 2], self.bends[i]):
                kept -= 1
            self.bends[kept] = self.bends[i]
            kept += 1
        self.count = kept
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def span(self, here: cython.int, there: cython.int) -> cython.double:
        rows: cython.double = self.path[there, 0] - self.path[here, 0]
        cols: cython.double = self.path[there, 1] - self.path[here, 1]
        return sqrt(rows * rows + cols * cols)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def sees(self, here: cython.int, there: cython.int) -> cython.bint:
        """Whether the line between two centres touches no wall, not even at a corner."""
        row: cython.int = self.path[here, 0]
        col: cython.int = self.path[here, 1]
        down: cython.int = 1 if self.path[there, 0] > row else -1
        right: cython.int = 1 if self.path[there, 1] > col else -1
        rows: cython.int = (self.path[there, 0] - row) * down
        cols: cython.int = (self.path[there, 1] - col) * right
        count_work(cython.address(self.work), rows + cols + 1)
        # The line leaves the cell sideways if this is positive, and through a corner if it is 0.
        lean: cython.int = cols - rows
        while not self.walls[row, col]:
            if row == self.path[there, 0] and col == self.path[there, 1]:
                return True
            if lean == 0 and self.walls[row, col + right]:
                return False
            if lean > 0:
                col += right
                lean -= 2 * rows
            else:
                row += down
                lean += 2 * cols
        return False
