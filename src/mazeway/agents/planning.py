"""The stages of planning: a first plan quickly, guided plans, and then small repairs."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mazeway.agents.clock import Clock
from mazeway.agents.instance import TABLES_SHARE, Instance, build_instance
from mazeway.agents.plan import Plan, Status
from mazeway.agents.roadmap import Numbers
from mazeway.grid import Grid
from mazeway.kernels.agents.guide import BYTES_A_VERTEX, Guide
from mazeway.kernels.agents.lacam import Lacam
from mazeway.kernels.agents.lns import Improver, SharedPlan
from mazeway.search.threads import CheckIn, share_out

Result = TypeVar("Result")

MOST_BYTES = 1 << 30  # for each stage, with all its threads
# The first search gives up after about this many moves of single agents that bring the agents no
# closer than before. It counts work and not time, so that `seconds=0` has one outcome everywhere.
PATIENCE = 50_000_000
WINDOWS = (12, 31, 31)  # how many steps each thread's guided searches look ahead, in turn
GUIDED_SHARE = 0.4  # of the time that is left after the first plan
WORTH_GUIDING = 1.02  # times the lower bound; a cheaper plan only needs repairs


def make_plan(
    grid: Grid,
    starts: NDArray[np.int64],
    goals: NDArray[np.int64],
    seed: int,
    threads: int,
    clock: Clock,
) -> Plan:
    if not len(starts):
        return Plan("found", np.empty((0, 1, len(grid.shape)), np.int32), 0, grid, starts, goals)
    instance = build_instance(grid, starts, goals, threads, clock)
    status, paths = first_plan(instance, seed, clock)
    if status == "found" and clock.left > 0:
        if instance.costs(paths).sum() > WORTH_GUIDING * instance.lower_bound:
            guided = guided_plans(instance, seed, threads, clock)
            paths = min([paths, *guided], key=lambda paths: int(instance.costs(paths).sum()))
        paths = repaired(instance, paths, seed, threads, clock)
    cells = instance.roadmap.cells.take(paths, axis=0)
    return Plan(status, cells, instance.lower_bound, grid, starts, goals)


def first_plan(instance: Instance, seed: int, clock: Clock) -> tuple[Status, Numbers]:
    """Paths are each agent's vertex at each step, here and below."""
    search = Lacam(instance, stream(seed, 0))
    while not search.found:
        is_hopeless = search.fruitless_work > PATIENCE and clock.left <= 0
        if search.exhausted or is_hopeless or search.memory > MOST_BYTES:
            no_paths = np.empty((len(instance.starts), 0), np.int32)
            return "impossible" if search.exhausted else "gave up", no_paths
        search.advance(50_000)
        clock.first_plan_share = 1 - (1 - TABLES_SHARE) * search.closest / instance.lower_bound
        clock.report()
    clock.first_plan_share = 1
    return "found", search.to_array()


def guided_plans(instance: Instance, seed: int, threads: int, clock: Clock) -> list[Numbers]:
    """Plan afresh with agents that look ahead, as often and as far ahead as there is time for."""
    threads = min(threads, MOST_BYTES // (BYTES_A_VERTEX * len(instance.roadmap.cells)))
    left_for_repairs = (1 - GUIDED_SHARE) * clock.left

    def search_in_turn(thread: int, check_in: CheckIn) -> list[Numbers]:
        plans = []
        for turn, window in enumerate(WINDOWS):
            # The first guided plan gains the most, so it may take all the time that there is.
            allowed = clock.left - (left_for_repairs if turn else 0)
            if allowed <= 0:
                break
            number = 1 + thread * len(WINDOWS) + turn
            guide = Guide(instance, stream(seed, 2 * number), window)
            search = Lacam(instance, stream(seed, 2 * number + 1), guide)
            if not finish_within(allowed, search, instance, MOST_BYTES // threads, check_in):
                break
            plans.append(search.to_array())
        return plans

    return [plan for plans in on_each_thread(search_in_turn, threads, clock) for plan in plans]


def finish_within(
    seconds: float, search: Lacam, instance: Instance, most_bytes: int, check_in: CheckIn
) -> bool:
    """Run a search to its end, or stop as soon as its pace shows that it would take too long."""
    clock = Clock(seconds, None)
    while not search.found:
        done = 1 - search.closest / instance.lower_bound
        if clock.left < seconds * max(0.9 - done, 0) or search.memory > most_bytes:
            return False
        search.advance(1000)
        check_in()
    return True


def repaired(instance: Instance, paths: Numbers, seed: int, threads: int, clock: Clock) -> Numbers:
    """Plan small groups of agents again, until the time is up or the lower bound is met."""
    shared = SharedPlan(paths, instance.costs(paths))
    lower_bound = instance.lower_bound
    if shared.cost == lower_bound or clock.left <= 0:
        return paths

    def repair(thread: int, check_in: CheckIn) -> None:
        improver = Improver(instance, shared, stream(seed, -1 - thread))
        while shared.cost > lower_bound and clock.left > 0:
            improver.advance(20_000)
            check_in()

    timetable_bytes = 40 * (shared.cost + instance.roadmap.places)
    on_each_thread(repair, max(1, min(threads, MOST_BYTES // timetable_bytes)), clock)
    improved: Numbers = shared.to_array()
    return improved


def on_each_thread(
    job: Callable[[int, CheckIn], Result], threads: int, clock: Clock
) -> list[Result]:
    return share_out(
        threads,
        lambda check_in: lambda thread: job(thread, check_in),
        threads,
        lambda _: clock.report(),
    )


def stream(seed: int, number: int) -> int:
    """Where one user of a seed starts in the sequence of random numbers, far from all others."""
    return (seed * 0x9E3779B97F4A7C15 + (number << 44)) % 2**64
