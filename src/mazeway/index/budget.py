"""How much preparing may do, and the reports of how far it is."""

import time
from collections.abc import Callable

# The share of the budget by which each stage must end.
CONTRACTION_SHARE = 0.8
LANDMARK_SHARE = 1.05
TRIAL_SHARE = 1.1


class NoHierarchyError(Exception):
    """There will be no hierarchy: the budget ran out too early, or the grid does not suit one."""


class Budget:
    """An amount of work, counted in arcs read, so that every run builds the same index.

    If `seconds` are given, the clock decides instead.
    """

    def __init__(
        self, work: float, seconds: float | None, progress: Callable[[float], object] | None
    ) -> None:
        self.work = work
        self.seconds = seconds
        self.progress = progress
        self.began = time.perf_counter()
        self.work_done = 0
        self.share_done = 0.0

    def share_spent(self) -> float:
        if self.seconds is None:
            return self.work_done / self.work
        return (time.perf_counter() - self.began) / self.seconds if self.seconds else 1

    def has_room(self, until: float = 1, done: float = 0) -> bool:
        """Whether less than the share `until` is spent. Also reports the share that is `done`."""
        spent = self.share_spent()
        self.report(min(max(done, spent), 0.99))
        return spent < until

    def check(self) -> None:
        if not self.has_room():
            raise NoHierarchyError

    def report(self, done: float) -> None:
        self.share_done = max(self.share_done, done)
        if self.progress is not None:
            self.progress(self.share_done)
