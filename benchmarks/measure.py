"""How everything is timed, and the kinds of row that a suite yields."""

import math
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import geometric_mean
from typing import Self

OURS = "mazeway"


def warm_allocator() -> None:
    """Once a large block has been freed, glibc keeps such memory. Until then a peer that allocates
    on every call pays for fresh pages, and would look half as fast as it can be."""
    bytearray(30_000_000)


def best_times(work: dict[str, Callable[[], object]], seconds: float = 0.5) -> dict[str, float]:
    """The best time of each piece of work, taking turns so that all meet the same noise.

    Each runs at least once, and again until it has used `seconds` or had 30 turns.
    """
    times: dict[str, list[float]] = {name: [] for name in work}
    for _ in range(30):
        for name, call in work.items():
            if sum(times[name]) < seconds:
                began = time.perf_counter()
                call()
                times[name].append(time.perf_counter() - began)
    return {name: min(taken) for name, taken in times.items()}


def peak_bytes(setup: str, work: str, less: str = "0") -> int:
    """How far `work` raises a fresh process's peak resident memory, less an expression (Linux)."""
    program = f"""
from pathlib import Path
def kilobytes(field):
    return int(Path("/proc/self/status").read_text().split(field + ":")[1].split()[0])
{setup}
Path("/proc/self/clear_refs").write_text("5")
before = kilobytes("VmRSS")
{work}
print(1024 * (kilobytes("VmHWM") - before) - {less})
"""
    return int(subprocess.check_output([sys.executable, "-c", program]).split()[-1])


@dataclass(frozen=True)
class Heat:
    """One input of a race: our seconds and those of the fastest correct peer."""

    case: str
    ours: float
    peer: str
    theirs: float
    queries: int = 1
    slower: tuple[str, ...] = ()
    """The other peers that ran."""
    wrong: tuple[str, ...] = ()
    """The peers that were dropped for a wrong answer."""

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def heat(case: str, work: dict[str, Callable[[], object]], queries: int = 1) -> Heat:
    """Time `work[OURS]` against the rest. Check the answers before calling this."""
    times = best_times(work)
    ours = times.pop(OURS)
    peer, *slower = sorted(times, key=times.__getitem__)
    return Heat(case, ours / queries, peer, times[peer] / queries, queries, tuple(slower))


@dataclass(frozen=True)
class Comparison:
    """A row that compares two times on each of several inputs."""

    name: str
    heats: Iterable[Heat]

    def measured(self) -> Self | None:
        """None if no input of this row was asked for."""
        heats = list(self.heats)
        return replace(self, heats=heats) if heats else None

    def ratio(self, heat: Heat) -> float:
        return heat.ratio

    @property
    def mean(self) -> float:
        return geometric_mean(map(self.ratio, self.heats))

    @property
    def worst(self) -> float:
        return self.ratio(min(self.heats, key=lambda heat: heat.ratio))


@dataclass(frozen=True)
class Race(Comparison):
    """How many times faster than the fastest peer we are, with the floors to hold."""

    mean_floor: float = 1
    each_floor: float = 1

    @property
    def met(self) -> bool:
        return self.mean >= self.mean_floor and self.worst >= self.each_floor


@dataclass(frozen=True)
class Slowdown(Comparison):
    """How many times longer we take than a baseline, with the most that the mean may be."""

    at_most: float = math.inf

    def ratio(self, heat: Heat) -> float:
        return 1 / heat.ratio

    @property
    def met(self) -> bool:
        return self.mean <= self.at_most


@dataclass(frozen=True)
class Figure:
    """One measured number, with its target if it has one."""

    name: str
    value: float | Callable[[], float]
    unit: str
    at_most: float = math.inf
    at_least: float = -math.inf
    detail: bool = False
    """Whether it is published only with the figures for each input."""

    def measured(self) -> Self:
        return replace(self, value=self.value()) if callable(self.value) else self

    @property
    def met(self) -> bool:
        return self.at_least <= self.value <= self.at_most


@dataclass(frozen=True)
class Failure:
    """A row that could not be measured."""

    name: str
    reason: str
    met = False


Result = Race | Slowdown | Figure | Failure
