# cython: infer_types=True
"""Carve perfect mazes. Rooms lie where each coordinate is odd, with a door between any two."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.mazeway.kernels.basics.chance import scaled, scramble
from cython.cimports.mazeway.kernels.basics.job import Arena, Job, tick

cnp.import_array()

OPEN = cython.declare(cython.const[cython.int], 0)
WALL = cython.declare(cython.const[cython.int], 1)
BORDER = cython.declare(cython.const[cython.int], 2)
MARKED = cython.declare(cython.const[cython.int], 4)  # a room not yet open; may add a direction

# One side of a box: how many rooms long it is, and the step from cell to cell along it.
Side: Any = cython.struct(count=cython.int, step=cython.int)


@cython.final
@cython.cclass
class Carver:
    """Works in place on a C-ordered byte array, 2D or 3D, in which 0 is open and all else wall."""

    job: Job
    arena: Arena
    array: cnp.ndarray
    cells: cython.p_uchar
    stride: cython.int
    plane: cython.int
    levels: cython.int  # of rooms
    rows: cython.int
    cols: cython.int
    rooms: cython.int
    first_room: cython.int
    directions: cython.int
    steps: cython.int[6]  # from a room to each of its doors
    random_state: uint64_t
    log_array: cnp.ndarray
    log: cython.p_int  # the cells that were opened or shut, in turn; NULL unless recording
    logged: cython.int

    def __init__(self, job: Job, array: Any, seed: uint64_t, records: bool) -> None:
        self.job, self.array, self.random_state = job, array, scramble(seed)
        self.arena = Arena(job)
        self.cells = cython.cast(cython.p_uchar, cnp.PyArray_DATA(array))
        *depth, height, width = array.shape
        self.stride, self.plane = width, height * width
        self.levels = (depth[0] - 1) // 2 if depth else 1
        self.rows, self.cols = (height - 1) // 2, (width - 1) // 2
        self.rooms = self.levels * self.rows * self.cols
        self.first_room = (self.plane if depth else 0) + self.stride + 1
        self.directions = 6 if depth else 4
        self.steps = [-self.stride, self.stride, -1, 1, -self.plane, self.plane]
        # A cell changes at most twice: `division` shuts it, and something opens it again.
        if records:
            self.log_array = np.empty(2 * array.size, np.intc)
            self.log = cython.cast(cython.p_int, cnp.PyArray_DATA(self.log_array))

    def usable(self) -> Any:
        """Which cells are rooms and doors."""
        array: Any = self.array
        return array != BORDER

    def changes(self) -> Any:
        """If it records: the flat index of each cell that was opened or shut, in turn."""
        return self.log_array[: self.logged].astype(np.intp)

    def lay_out(self) -> Any:
        """Shut the rooms and doors; nothing else ever opens. Returns the first and last room."""
        memset(self.cells, BORDER, cnp.PyArray_SIZE(self.array))
        line: cython.int
        with cython.nogil:
            for line in range(self.levels * self.rows if self.cols else 0):
                leftmost = self.cells + self.room(line * self.cols)
                memset(leftmost, WALL, 2 * self.cols - 1)
                if line % self.rows:
                    hang_doors(leftmost - self.stride, self.cols)
                if line >= self.rows:
                    hang_doors(leftmost - self.plane, self.cols)
                tick(self.job, self.cols)
        return self.first_room, self.room(self.rooms - 1) if self.rooms else self.first_room

    def keep_only(self, allowed: Any) -> Any:
        """Wall up for good what `allowed` lacks. Returns the first and last room that is left."""
        may_use = cython.cast(cython.p_uchar, cnp.PyArray_DATA(allowed))
        first: cython.int = 0
        last: cython.int = 0
        number: cython.int
        direction: cython.int
        with cython.nogil:
            for number in range(self.rooms):
                room = self.room(number)
                if may_use[room]:
                    first, last = first or room, room
                else:
                    self.cells[room] = BORDER
                for direction in range(self.directions):
                    door: cython.int = room + self.steps[direction]
                    if not (may_use[room] and may_use[door]):
                        self.cells[door] = BORDER
                tick(self.job, 2)
        return first, last

    def backtracker(self) -> None:
        """Walk to a random unvisited room; at a dead end, go back. Long winding corridors."""
        stack = self.take_cells(self.rooms)
        choices = cython.declare(cython.int[6])
        with cython.nogil:
            room = self.random_room()
            self.put(room, OPEN)
            depth: cython.int = 0
            while True:
                count = self.steps_to(room, WALL, choices)
                if count:
                    stack[depth], depth = room, depth + 1
                    room = self.tunnel(room, choices[self.below(count)])
                elif depth:
                    depth -= 1
                    room = stack[depth]
                else:
                    break
                tick(self.job, 2)

    def prim(self) -> None:
        """Join a random room that borders the maze so far. Many short dead ends."""
        frontier = self.take_cells(self.rooms)
        choices = cython.declare(cython.int[6])
        i: cython.int
        with cython.nogil:
            frontier[0] = self.random_room()
            size: cython.int = 1
            while size:
                i = self.below(size)
                size -= 1
                room, frontier[i] = frontier[i], frontier[size]
                self.put(room, OPEN)
                count = self.steps_to(room, OPEN, choices)
                if count:
                    self.tunnel(room, choices[self.below(count)])
                for i in range(self.steps_to(room, WALL, choices)):
                    frontier[size] = room + 2 * choices[i]
                    self.cells[frontier[size]] = MARKED
                    size += 1
                tick(self.job, 4)

    def kruskal(self, has_open_doors: cython.bint = False) -> None:
        """Take the shut doors in random order, and open each that parts two separate pieces."""
        doors = self.take_doors()
        pieces = self.take_cells(self.rooms)  # for each room: its leader plus one, or 0
        i: cython.int
        with cython.nogil:
            for i in range(self.list_doors(OPEN, doors) if has_open_doors else 0):
                self.join(pieces, doors[i])
            count = self.list_doors(WALL, doors)
            while count:
                self.join(pieces, self.draw(doors, count))
                count -= 1

    def wilson(self) -> None:
        """Add loop-erased random walks. Every perfect maze is equally likely."""
        line: cython.int
        col: cython.int
        with cython.nogil:
            self.put(self.random_room(), OPEN)
            for line in range(self.levels * self.rows):
                leftmost = self.room(line * self.cols)
                for col in range(self.cols):
                    if self.cells[leftmost + 2 * col] not in (OPEN, BORDER):
                        self.walk_to_maze(leftmost + 2 * col)
                tick(self.job, self.cols)

    def division(self) -> None:
        """Cut an open field in two by a wall with one door, and then each half. Long walls."""
        array: Any = self.array
        array &= BORDER  # every WALL becomes OPEN
        rows = Side(count=self.rows, step=self.stride)
        cols, levels = Side(count=self.cols, step=1), Side(count=self.levels, step=self.plane)
        with cython.nogil:
            self.divide(self.first_room, rows, cols, levels)

    def obstacles(self, density: cython.double) -> None:
        """Scatter walls, but keep open one random staircase from corner to corner."""
        size: cython.int = cnp.PyArray_SIZE(self.array)
        climbs: cython.int = size // self.plane - 1
        downs: cython.int = self.plane // self.stride - 1
        rights: cython.int = self.stride - 1
        stair: cython.int = 0
        places: cython.int = size - (climbs + downs + rights + 1)
        wanted: cython.int = min(round(density * size), places)
        cell: cython.int
        with cython.nogil:
            for cell in range(size - 1):
                if cell == stair:
                    way = self.below(downs + rights + climbs)
                    if way < downs:
                        stair, downs = stair + self.stride, downs - 1
                    elif way < downs + rights:
                        stair, rights = stair + 1, rights - 1
                    else:
                        stair, climbs = stair + self.plane, climbs - 1
                else:
                    is_wall: cython.int = self.below(places) < wanted
                    self.put(cell, is_wall * WALL)
                    wanted -= is_wall
                    places -= 1
                tick(self.job, 1)

    def open_loops(self, share: float) -> None:
        """Open that share of the doors that are still shut."""
        doors = self.take_doors()
        with cython.nogil:
            count = self.list_doors(WALL, doors)
        opened: cython.int = round(share * count)
        i: cython.int
        with cython.nogil:
            for i in range(opened):
                self.put(self.draw(doors, count - i), OPEN)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def walk_to_maze(self, origin: cython.int) -> cython.int:
        """Walk at random until the maze is met, and open the walk without its loops."""
        room = origin
        cells: cython.p_uchar = self.cells
        is_flat: cython.bint = self.directions == 4
        while cells[room] != OPEN:  # noting only the last way out of a room erases the loops
            direction = self.below(4) if is_flat else self.below(6)  # 4 is a mere shift
            step = self.steps[direction]
            if cells[room + step] != BORDER:
                cells[room] = MARKED + direction
                room += 2 * step
            tick(self.job, 1)
        while cells[origin] != OPEN:
            step = self.steps[cells[origin] - MARKED]
            self.put(origin, OPEN)
            self.put(origin + step, OPEN)
            origin += 2 * step
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def divide(self, corner: cython.int, tall: Side, wide: Side, deep: Side) -> cython.int:
        """Divide a box of rooms. The wall crosses its longest side."""
        i: cython.int
        j: cython.int
        while True:
            if deep.count > tall.count:
                tall, deep = deep, tall
            if deep.count > wide.count:
                wide, deep = deep, wide
            if tall.count == 1 or wide.count == 1:
                return 0
            if wide.count > tall.count or (wide.count == tall.count and self.below(2)):
                tall, wide = wide, tall
            before = Side(count=1 + self.below(tall.count - 1), step=tall.step)
            after = Side(count=tall.count - before.count, step=tall.step)
            wall: cython.int = corner + (2 * before.count - 1) * tall.step
            gap: cython.int = wall + 2 * self.below(wide.count) * wide.step
            if deep.count > 1:
                gap += 2 * self.below(deep.count) * deep.step
            cells: cython.p_uchar = self.cells
            at_gap: cython.uchar = cells[gap]
            records: cython.bint = self.log != cython.NULL
            for j in range(deep.count):
                for i in range(wide.count):
                    door: cython.int = wall + 2 * (i * wide.step + j * deep.step)
                    if records and door != gap and cells[door] == OPEN:
                        self.put(door, WALL)
                    cells[door] = max(cells[door], WALL)  # a BORDER stays one
                tick(self.job, wide.count)
            cells[gap] = at_gap  # quicker than a test in the loop, since the gap lies at random
            # Only the smaller part takes a call, which keeps the calls few.
            if before.count < after.count:
                self.divide(corner, before, wide, deep)
                corner, tall = wall + tall.step, after
            else:
                self.divide(wall + tall.step, after, wide, deep)
                tall = before

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def join(self, pieces: cython.p_int, door: cython.int) -> cython.void:
        """Open a door and its two rooms, unless those are in one piece already."""
        level: cython.int = door // self.plane if self.directions == 6 else 0  # division is slow
        in_level: cython.int = door - level * self.plane
        row, col = in_level // self.stride, in_level % self.stride
        later: cython.int = (level // 2 * self.rows + row // 2) * self.cols + col // 2
        # No branches here: which way a random door faces cannot be predicted.
        east: cython.int = 1 - col % 2
        south: cython.int = 1 - row % 2
        up: cython.int = 1 - east - south
        step: cython.int = east + south * self.stride + up * self.plane
        apart: cython.int = east + (south + up * self.rows) * self.cols
        one, other = leader(pieces, later - apart), leader(pieces, later)
        if one != other:
            pieces[max(one, other)] = min(one, other) + 1
            self.put(door - step, OPEN)
            self.tunnel(door - step, step)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, cell: cython.int, value: cython.int) -> cython.void:
        if self.log and (self.cells[cell] == OPEN) != (value == OPEN):
            self.log[self.logged] = cell
            self.logged += 1
        self.cells[cell] = value

    @cython.cfunc
    def take_doors(self) -> cython.p_int:
        return self.take_cells(self.directions // 2 * cython.cast(cython.size_t, self.rooms))

    @cython.cfunc
    def take_cells(self, count: cython.size_t) -> cython.p_int:
        return cython.cast(cython.p_int, self.arena.take(count, cython.sizeof(cython.int)))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def list_doors(self, kind: cython.int, doors: cython.p_int) -> cython.int:
        """List the doors that are OPEN, or those that are WALL, and return how many there are."""
        count: cython.int = 0
        level: cython.int
        row: cython.int
        col: cython.int
        for level in range(2 * self.levels - 1):  # counted from the first room
            for row in range(2 * self.rows - 1):
                if level & row & 1:
                    continue
                first: cython.int = self.first_room + level * self.plane + row * self.stride
                for col in range(1 - (level + row) % 2, 2 * self.cols - 1, 2):
                    doors[count] = first + col
                    count += self.cells[first + col] == kind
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
        for direction in range(6):  # a fixed count lets the compiler unroll the loop
            if direction == 4 and self.directions == 4:
                break
            found[count] = step = self.steps[direction]
            count += self.cells[room + step] != BORDER and self.cells[room + 2 * step] == kind
        return count

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def tunnel(self, room: cython.int, step: cython.int) -> cython.int:
        """Open a door and the room beyond it, and return that room."""
        if self.log:
            self.put(room + step, OPEN)
            self.put(room + 2 * step, OPEN)
        self.cells[room + step] = self.cells[room + 2 * step] = OPEN
        return room + 2 * step

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def room(self, number: cython.int) -> cython.int:
        level, row = number // self.cols // self.rows, number // self.cols % self.rows
        return self.first_room + 2 * (level * self.plane + row * self.stride + number % self.cols)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def random_room(self) -> cython.int:
        while True:
            room = self.room(self.below(self.rooms))
            if self.cells[room] != BORDER:
                return room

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
def hang_doors(first: cython.p_uchar, count: cython.Py_ssize_t) -> cython.void:
    i: cython.Py_ssize_t
    for i in range(count):
        first[2 * i] = WALL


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
