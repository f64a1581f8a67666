# cython: infer_types=True
"""Lower a plan's cost by large neighbourhood search (LNS).

Take a few agents' paths out, plan them again one after another, and keep the new paths if they
cost no more. Each thread has its own `Improver`, and they meet in one `SharedPlan`.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.libc.stdlib import free
from cython.cimports.mazeway.kernels.agents.groups import LARGEST_GROUP, Group
from cython.cimports.mazeway.kernels.agents.instance import keep, shortest
from cython.cimports.mazeway.kernels.agents.path import Path, assign, vertex_at, vertices_of
from cython.cimports.mazeway.kernels.agents.sipp import Sipp
from cython.cimports.mazeway.kernels.agents.timetable import Timetable

cnp.import_array()


@cython.final
@cython.no_gc
@cython.cclass
class Paths:
    """Owns the memory of some paths."""

    arrays: list[Any]
    count: cython.int
    each: cython.pointer[Path]

    def __init__(self, count: int) -> None:
        self.arrays = []
        paths = np.zeros((count, cython.sizeof(Path)), np.uint8)
        self.each = cython.cast(cython.pointer[Path], keep(self.arrays, paths))
        self.count = count

    def __dealloc__(self) -> None:
        for i in range(self.count):
            free(self.each[i].buffer.data)


@cython.final
@cython.cclass
class SharedPlan:
    """The best plan so far. Each change gives it a new version."""

    cost = cython.declare(cython.longlong, visibility="readonly")
    paths: Paths
    version: cython.longlong
    changed_in: cython.p_longlong  # for each agent, the version that its path comes from
    lock: cython.pythread_type_lock

    def __init__(self, paths: Any, costs: Any) -> None:
        self.paths = Paths(len(paths))
        self.cost = costs.sum()
        self.version = 1
        versions = np.ones(len(paths), np.longlong)
        self.changed_in = cython.cast(cython.p_longlong, keep(self.paths.arrays, versions))
        for agent in range(self.paths.count):
            vertices = cython.cast(cython.p_int, cnp.PyArray_GETPTR1(paths, agent))
            assign(self.paths.each + agent, vertices, costs[agent])

    def to_array(self) -> Any:
        """Each agent's vertex at each step. No improver may be running."""
        makespan: cython.int = 0
        for agent in range(self.paths.count):
            makespan = max(makespan, self.paths.each[agent].cost)
        paths = np.empty((self.paths.count, makespan + 1), np.intc)
        for agent in range(self.paths.count):
            row = cython.cast(cython.p_int, cnp.PyArray_GETPTR1(paths, agent))
            for time in range(makespan + 1):
                row[time] = vertex_at(self.paths.each + agent, time)
        return paths


@cython.final
@cython.cclass
class Improver:
    """One thread's copy of the plan, in which it tries changes."""

    shared: SharedPlan
    version: cython.longlong
    paths: Paths
    drafts: Paths  # new paths for the group
    table: Timetable
    booked: cython.int  # a large plan takes several calls of `advance` to book
    group: Group
    sipp: Sipp

    def __init__(self, instance: Any, shared: SharedPlan, seed: int) -> None:
        self.shared = shared
        self.paths = Paths(shared.paths.count)
        self.drafts = Paths(LARGEST_GROUP)
        self.table = Timetable(instance)
        self.group = Group(self.table, seed)
        self.sipp = Sipp(self.table, seed ^ 1 << 62)
        with cython.nogil, self.shared.lock:
            self.version = self.shared.version
            for agent in range(self.paths.count):
                path = self.shared.paths.each + agent
                assign(self.paths.each + agent, vertices_of(path), path.cost)

    def advance(self, work: cython.longlong) -> None:
        """Try groups, until their searches have reached about this many states."""
        with cython.nogil:
            while work > 0 and self.booked < self.paths.count:
                self.table.book(self.booked, self.paths.each + self.booked)
                work -= 1 + self.paths.each[self.booked].cost
                self.booked += 1
            while work > 0:
                with self.shared.lock:
                    self.catch_up()
                self.sipp.work = 0
                self.group.choose(self.paths.each)
                gain: cython.int = 0
                if self.replan():
                    gain = self.gain()
                    with self.shared.lock:
                        if self.version == self.shared.version or self.rebase():
                            self.publish()
                spent = self.sipp.work
                for i in range(self.group.size):  # booking a step takes about as long as a state
                    spent += 1 + self.paths.each[self.group.agents[i]].cost
                self.group.learn(gain, spent)
                work -= spent

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def catch_up(self) -> cython.int:
        """Take over what other threads have changed. The caller holds the lock."""
        if self.version == self.shared.version:
            return 0
        for agent in range(self.paths.count):
            if self.shared.changed_in[agent] > self.version:
                self.table.cancel(self.paths.each + agent)
        for agent in range(self.paths.count):
            if self.shared.changed_in[agent] > self.version:
                path = self.shared.paths.each + agent
                assign(self.paths.each + agent, vertices_of(path), path.cost)
                self.table.book(agent, path)
        self.version = self.shared.version
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def replan(self) -> cython.int:
        """Book drafts that cost no more than the group's paths, or change nothing and return 0."""
        instance = cython.address(self.table.instance)
        agents = self.group.agents
        delays: cython.int = 0  # in the old paths of those who are still to plan
        for i in range(self.group.size):
            delays += self.paths.each[agents[i]].cost - shortest(instance, agents[i])
            self.table.cancel(self.paths.each + agents[i])
        saved: cython.int = 0
        for i in range(self.group.size):
            old, draft = self.paths.each + agents[i], self.drafts.each + i
            delays -= old.cost - shortest(instance, agents[i])
            # The others seldom make up much of their delay, and a tight limit ends a search early.
            max_cost: cython.int = old.cost + saved + min(delays, 2 + delays // 4)
            if not self.sipp.search(agents[i], old, self.group.since, max_cost, draft):
                return self.undo(i)
            saved += old.cost - draft.cost
            self.table.book(agents[i], draft)
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def gain(self) -> cython.int:
        saved: cython.int = 0
        for i in range(self.group.size):
            saved += self.paths.each[self.group.agents[i]].cost - self.drafts.each[i].cost
        return saved

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def undo(self, booked: cython.int) -> cython.int:
        """Put the group's paths back, in place of the drafts booked so far. Return 0."""
        for i in range(booked):
            self.table.cancel(self.drafts.each + i)
        for i in range(self.group.size):
            self.table.book(self.group.agents[i], self.paths.each + self.group.agents[i])
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def rebase(self) -> cython.int:
        """Book the drafts in the plan as it is now. Return 0 if they no longer fit or pay."""
        self.undo(self.group.size)
        self.catch_up()
        if self.gain() < 0:
            return 0
        for i in range(self.group.size):
            self.table.cancel(self.paths.each + self.group.agents[i])
        for i in range(self.group.size):
            if not self.table.admits(self.drafts.each + i):
                return self.undo(i)
            self.table.book(self.group.agents[i], self.drafts.each + i)
        return 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def publish(self) -> cython.int:
        self.shared.cost -= self.gain()
        self.shared.version += 1
        self.version = self.shared.version
        for i in range(self.group.size):
            agent, draft = self.group.agents[i], self.drafts.each + i
            assign(self.paths.each + agent, vertices_of(draft), draft.cost)
            assign(self.shared.paths.each + agent, vertices_of(draft), draft.cost)
            self.shared.changed_in[agent] = self.version
        return 0
