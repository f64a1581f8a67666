"""How everything is timed, and the two kinds of result."""

import math
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean

OURS = "mazeway"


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
    """One input of a race: our seconds and those of the fastest peer."""

    case: str
    ours: float
    peer: str
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def heat(case: str, work: dict[str, Callable[[], object]], queries: int = 1) -> Heat:
    """Time `work[OURS]` against the rest. Check the answers before calling this."""
    times = best_times(work)
    ours = times.pop(OURS)
    peer = min(times, key=times.__getitem__)
    return Heat(case, ours / queries, peer, times[peer] / queries)


@dataclass(frozen=True)
class Race:
    """How many times faster than the fastest peer we are, with the floors to hold."""

    name: str
    heats: list[Heat]
    mean_floor: float = 1
    each_floor: float = 1

    @property
    def mean(self) -> float:
        return geometric_mean(heat.ratio for heat in self.heats)

    @property
    def worst(self) -> Heat:
        return min(self.heats, key=lambda heat: heat.ratio)

    @property
    def met(self) -> bool:
        return self.mean >= self.mean_floor and self.worst.ratio >= self.each_floor


@dataclass(frozen=True)
class Figure:
    """One measured number, with its target if it has one."""

    name: str
    value: float
    unit: str
    at_most: float = math.inf
    at_least: float = -math.inf

    @property
    def met(self) -> bool:
        return self.at_least <= self.value <= self.at_most


Result = Race | Figure
