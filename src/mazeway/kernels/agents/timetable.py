# cython: infer_types=True
"""Who is where and when: the safe intervals that booked paths leave at each place."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.libc.string import memmove
from cython.cimports.mazeway.kernels.agents.frontier import UNSEEN
from cython.cimports.mazeway.kernels.agents.instance import (
    NOBODY,
    NOWHERE,
    edge_between,
    keep,
    unpack,
)
from cython.cimports.mazeway.kernels.agents.path import Path, vertices_of
from cython.cimports.mazeway.kernels.agents.timetable import (
    FOREVER,
    Interval,
    Schedule,
    interval_at,
    occupant,
)

cnp.import_array()


@cython.final
@cython.no_gc
@cython.cclass
class Timetable:
    arrays: list[Any]

    def __init__(self, instance: Any) -> None:
        self.arrays = arrays = [instance]
        self.instance = unpack(instance)
        places = self.instance.places
        schedules = np.zeros((places, cython.sizeof(Schedule)), np.uint8)
        intervals = np.empty((places, cython.sizeof(Interval)), np.uint8)
        always = cython.cast(cython.pointer[Interval], keep(arrays, intervals))
        self.schedules = cython.cast(cython.pointer[Schedule], keep(arrays, schedules))
        place: cython.int
        for place in range(places):  # a capacity of 0 marks memory that is not the schedule's own
            always[place] = Interval(UNSEEN, 0, FOREVER, NOBODY, NOWHERE)
            self.schedules[place] = Schedule(always + place, 1, 0)

    def __dealloc__(self) -> None:
        place: cython.int
        for place in range(self.instance.places if self.schedules else 0):
            if self.schedules[place].capacity:
                free(self.schedules[place].intervals)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def book(self, agent: cython.int, path: cython.pointer[cython.const[Path]]) -> cython.int:
        """Enter a path that collides with none in the table."""
        vertices = vertices_of(path)
        origin: cython.int = NOWHERE
        time: cython.int = 0
        while time != FOREVER:
            until = departure(path, time)
            occupy(self.schedules + vertices[time], time, until, agent, origin)
            crossing = crossed(self, path, time)
            if crossing:
                occupy(crossing, time, time + 1, agent, NOWHERE)
            origin, time = vertices[time], until
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cancel(self, path: cython.pointer[cython.const[Path]]) -> cython.void:
        """Take out a path that was booked."""
        time: cython.int = 0
        while time != FOREVER:
            vacate(self.schedules + vertices_of(path)[time], time)
            crossing = crossed(self, path, time)
            if crossing:
                vacate(crossing, time)
            time = departure(path, time)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def admits(self, path: cython.pointer[cython.const[Path]]) -> cython.bint:
        """Whether the path collides with none in the table."""
        vertices = vertices_of(path)
        time: cython.int = 0
        while time != FOREVER:
            until = departure(path, time)
            interval = interval_at(self.schedules + vertices[time], time)
            if interval.begin > time or interval.end < until:
                return False
            if interval.end == until != FOREVER and interval.origin == vertices[until]:
                return False
            crossing = crossed(self, path, time)
            if crossing and occupant(crossing, time) != NOBODY:
                return False
            time = until
        return True


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def departure(path: cython.pointer[cython.const[Path]], time: cython.int) -> cython.int:
    """When the path is next somewhere else."""
    vertices = vertices_of(path)
    later: cython.int = time + 1
    while later <= path.cost and vertices[later] == vertices[time]:
        later += 1
    return later if later <= path.cost else FOREVER


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def crossed(
    table: Timetable, path: cython.pointer[cython.const[Path]], time: cython.int
) -> cython.pointer[Schedule]:
    """The schedule of the crossing that the path passes to arrive at this time, or NULL."""
    if not (table.instance.crossings and time):
        return cython.NULL
    vertices = vertices_of(path)
    edge = edge_between(cython.address(table.instance), vertices[time - 1], vertices[time])
    place = table.instance.crossings[edge]
    return cython.NULL if place == NOWHERE else table.schedules + place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1, check=False)
def occupy(
    schedule: cython.pointer[Schedule],
    time: cython.int,
    until: cython.int,
    agent: cython.int,
    origin: cython.int,
) -> cython.int:
    """Split the safe interval that holds this stay in two."""
    if schedule.count >= schedule.capacity:
        enlarge(schedule)
    interval = interval_at(schedule, time)
    later = schedule.intervals + schedule.count - interval
    memmove(interval + 1, interval, later * cython.sizeof(Interval))
    schedule.count += 1
    interval.end, interval.agent, interval.origin = time, agent, origin
    interval[1].begin = until
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def vacate(schedule: cython.pointer[Schedule], time: cython.int) -> cython.void:
    """Join the safe intervals on either side of the stay that begins at this time."""
    after = interval_at(schedule, time)
    after.begin = (after - 1).begin
    later = schedule.intervals + schedule.count - after
    memmove(after - 1, after, later * cython.sizeof(Interval))
    schedule.count -= 1


@cython.cfunc
@cython.nogil
@cython.exceptval(-1, check=False)
def enlarge(schedule: cython.pointer[Schedule]) -> cython.int:
    capacity: cython.int = schedule.count + schedule.count // 2 + 3
    own: cython.p_void = schedule.intervals if schedule.capacity else cython.NULL
    larger = cython.cast(cython.pointer[Interval], realloc(own, capacity * cython.sizeof(Interval)))
    if not larger:
        with cython.gil:
            raise MemoryError
    if not schedule.capacity:
        larger[0] = schedule.intervals[0]
    schedule.intervals, schedule.capacity = larger, capacity
    return 0
