"""The time that preparation may take, and the reports of how far it is."""

import time
from collections.abc import Callable

# The share of the time by which each stage must end. The default budget allows for the overtime.
CONTRACTION_SHARE = 0.8
LANDMARK_SHARE = 1.05
TRIAL_SHARE = 1.1


class GaveUpError(Exception):
    """There will be no hierarchy: time ran out too early, or the grid does not suit one."""


class Clock:
    def __init__(self, seconds: float, progress: Callable[[float], object] | None) -> None:
        self.seconds = seconds
        self.progress = progress
        self.began = time.perf_counter()
        self.done = 0.0

    def has_time(self, until: float = 1, done: float = 0) -> bool:
        """Whether less than `until` of the time is spent. Also reports the share of work `done`."""
        spent = (time.perf_counter() - self.began) / self.seconds if self.seconds else 1
        self.report(min(max(done, spent), 0.99))
        return spent < until

    def check(self) -> None:
        if not self.has_time():
            raise GaveUpError

    def report(self, done: float) -> None:
        self.done = max(self.done, done)
        if self.progress is not None:
            self.progress(self.done)
