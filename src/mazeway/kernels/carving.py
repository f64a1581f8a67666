# cython: infer_types=True
"""Carve perfect mazes. Rooms lie at odd rows and columns, with a wall cell between any two."""

from typing import Any

import cython
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.mazeway.kernels.chance import scaled, scramble
from cython.cimports.mazeway.kernels.paths.job import Arena, Job, tick

cnp.import_array()

OPEN = cython.declare(cython.const[cython.int], 0)
WALL = cython.declare(cython.const[cython.int], 1)
BORDER = cython.declare(cython.const[cython.int], 2)
MARKED = cython.declare(cython.const[cython.int], 4)  # a room not yet open; may add a direction


@cython.final
@cython.cclass
class Carver:
    """Works in place on a C-ordered byte array, in which 0 is open and all else is wall."""

    job: Job
    arena: Arena
    array: cnp.ndarray
    cells: cython.p_uchar
    stride: cython.int
    rows: cython.int  # of rooms
    cols: cython.int
    steps: cython.int[4]  # from a room to each of its walls
    random_state: uint64_t

    def __init__(self, job: Job, array: cnp.ndarray, seed: uint64_t) -> None:
        self.job, self.array, self.random_state = job, array, scramble(seed)
        self.arena = Arena(job)
        self.cells = cython.cast(cython.p_uchar, cnp.PyArray_DATA(array))
        rows, self.stride = cnp.PyArray_DIM(array, 0), cnp.PyArray_DIM(array, 1)
        self.rows, self.cols = (rows - 1) // 2, (self.stride - 1) // 2
        self.steps = [-self.stride, self.stride, -1, 1]

    def backtracker(self) -> None:
        """Walk to a random unvisited room; at a dead end, go back. Long winding corridors."""
        self.fill_inside(WALL)
        stack = self.take_cells(self.rows * self.cols)
        choices = cython.declare(cython.int[4])
        with cython.nogil:
            stack[0] = self.random_room()
            self.cells[stack[0]] = OPEN
            depth: cython.int = 0
            while depth >= 0:
                count = self.steps_to(stack[depth], WALL, choices)
                if count:
                    stack[depth + 1] = self.tunnel(stack[depth], choices[self.below(count)])
                depth += 1 if count else -1
                tick(self.job, 2)

    def prim(self) -> None:
        """Join a random room that borders the maze so far. Many short dead ends."""
        self.fill_inside(WALL)
        frontier = self.take_cells(self.rows * self.cols)
        choices = cython.declare(cython.int[4])
        i: cython.int
        with cython.nogil:
            frontier[0] = self.random_room()
            size: cython.int = 1
            while size:
                i = self.below(size)
                size -= 1
                room, frontier[i] = frontier[i], frontier[size]
                self.cells[room] = OPEN
                count = self.steps_to(room, OPEN, choices)
                if count:
                    self.tunnel(room, choices[self.below(count)])
                for i in range(self.steps_to(room, WALL, choices)):
                    frontier[size] = room + 2 * choices[i]
                    self.cells[frontier[size]] = MARKED
                    size += 1
                tick(self.job, 4)

    def kruskal(self) -> None:
        """Take the walls in random order, and open each that parts two separate pieces."""
        self.fill_inside(WALL)
        walls = self.take_cells(2 * self.rows * self.cols)
        pieces = self.take_cells(self.rows * self.cols)  # for each room: its leader plus one, or 0
        with cython.nogil:
            count = self.inner_walls(walls)
            while count:
                wall = self.draw(walls, count)
                count -= 1
                row, col = wall // self.stride, wall % self.stride
                one = leader(pieces, (row - 1) // 2 * self.cols + (col - 1) // 2)
                other = leader(pieces, row // 2 * self.cols + col // 2)
                if one != other:
                    pieces[max(one, other)] = min(one, other) + 1
                    step: cython.int = 1 if row % 2 else self.stride
                    self.cells[wall - step] = OPEN
                    self.tunnel(wall - step, step)

    def wilson(self) -> None:
        """Add loop-erased random walks. Every perfect maze is equally likely."""
        self.fill_inside(WALL)
        number: cython.int
        with cython.nogil:
            self.cells[self.random_room()] = OPEN
            for number in range(self.rows * self.cols):
                room = origin = self.room(number)
                while self.cells[room] != OPEN:  # noting only the last way out erases the loops
                    direction = self.below(4)
                    if self.cells[room + self.steps[direction]] != BORDER:
                        self.cells[room] = MARKED + direction
                        room += 2 * self.steps[direction]
                    tick(self.job, 1)
                while self.cells[origin] != OPEN:
                    step = self.steps[self.cells[origin] - MARKED]
                    self.cells[origin] = self.cells[origin + step] = OPEN
                    origin += 2 * step
                tick(self.job, 1)

    def division(self) -> None:
        """Cut an open field in two by a wall with one door, and then each half. Long walls."""
        self.fill_inside(OPEN)
        with cython.nogil:
            self.divide(self.room(0), self.rows, self.cols, self.stride, 1)

    def obstacles(self, density: cython.double) -> None:
        """Scatter walls, but keep open one random staircase from corner to corner."""
        size: cython.int = cnp.PyArray_SIZE(self.array)
        downs: cython.int = size // self.stride - 1
        rights: cython.int = self.stride - 1
        stair: cython.int = 0
        places: cython.int = size - (downs + rights + 1)
        wanted: cython.int = min(round(density * size), places)
        cell: cython.int
        with cython.nogil:
            for cell in range(size - 1):
                if cell == stair:
                    goes_down: cython.bint = self.below(downs + rights) < downs
                    stair += self.stride if goes_down else 1
                    downs -= goes_down
                    rights -= not goes_down
                else:
                    self.cells[cell] = self.below(places) < wanted
                    wanted -= self.cells[cell]
                    places -= 1
                tick(self.job, 1)

    def open_loops(self, share: float) -> None:
        """Open that share of the walls that still stand between two rooms."""
        walls = self.take_cells(2 * self.rows * self.cols)
        with cython.nogil:
            count = self.inner_walls(walls)
        opened: cython.int = round(share * count)
        i: cython.int
        with cython.nogil:
            for i in range(opened):
                self.cells[self.draw(walls, count - i)] = OPEN

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def divide(
        self,
        corner: cython.int,
        tall: cython.int,
        wide: cython.int,
        down: cython.int,
        across: cython.int,
    ) -> cython.int:
        """Divide `tall` by `wide` rooms. The wall crosses the longer side."""
        i: cython.int
        while tall > 1 and wide > 1:
            if wide > tall or (wide == tall and self.below(2)):
                tall, wide, down, across = wide, tall, across, down
            above: cython.int = 1 + self.below(tall - 1)
            wall: cython.int = corner + (2 * above - 1) * down
            for i in range(2 * wide - 1):
                self.cells[wall + i * across] = WALL
            self.cells[wall + 2 * self.below(wide) * across] = OPEN
            tick(self.job, wide)
            # Only the smaller part takes a call, which keeps the calls few.
            if 2 * above < tall:
                self.divide(corner, above, wide, down, across)
                corner, tall = wall + down, tall - above
            else:
                self.divide(wall + down, tall - above, wide, down, across)
                tall = above
        return 0

    @cython.cfunc
    def fill_inside(self, value: cython.int) -> None:
        array: Any = self.array
        array[:] = BORDER
        array[1 : 2 * self.rows, 1 : 2 * self.cols] = value

    @cython.cfunc
    def take_cells(self, count: cython.size_t) -> cython.p_int:
        return cython.cast(cython.p_int, self.arena.take(count, cython.sizeof(cython.int)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def inner_walls(self, walls: cython.p_int) -> cython.int:
        """List the walls that stand between two rooms, and return how many there are."""
        count: cython.int = 0
        row: cython.int
        col: cython.int
        for row in range(1, 2 * self.rows):
            for col in range(1 + row % 2, 2 * self.cols, 2):
                walls[count] = row * self.stride + col
                count += self.cells[walls[count]] != OPEN
            tick(self.job, self.cols)
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def draw(self, cells: cython.p_int, count: cython.int) -> cython.int:
        """Take a random cell out of a list."""
        i = self.below(count)
        cell, cells[i] = cells[i], cells[count - 1]
        tick(self.job, 4)
        return cell

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def steps_to(self, room: cython.int, kind: cython.int, found: cython.p_int) -> cython.int:
        """List the steps towards neighbouring rooms of a kind, and return how many there are."""
        count: cython.int = 0
        direction: cython.int
        for direction in range(4):
            found[count] = step = self.steps[direction]
            count += self.cells[room + step] != BORDER and self.cells[room + 2 * step] == kind
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tunnel(self, room: cython.int, step: cython.int) -> cython.int:
        """Open a wall and the room beyond it, and return that room."""
        self.cells[room + step] = self.cells[room + 2 * step] = OPEN
        return room + 2 * step

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def room(self, number: cython.int) -> cython.int:
        return (2 * (number // self.cols) + 1) * self.stride + 2 * (number % self.cols) + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def random_room(self) -> cython.int:
        return self.room(self.below(self.rows * self.cols))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def below(self, limit: uint64_t) -> cython.int:
        """A random number from 0 to `limit` - 1."""
        self.random_state += 1
        return scaled(scramble(self.random_state), limit)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def leader(pieces: cython.p_int, room: cython.int) -> cython.int:
    """Union-find, halving the way as it goes."""
    while pieces[room]:
        above: cython.int = pieces[room] - 1
        pieces[room] = pieces[above] or pieces[room]
        room = pieces[room] - 1
    return room
