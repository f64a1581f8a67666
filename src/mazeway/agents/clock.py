"""The time that planning may take, and the progress that it reports."""

import time

from mazeway.grid import Progress


class Clock:
    def __init__(self, seconds: float, progress: Progress | None) -> None:
        self.seconds, self.progress = seconds, progress
        self.began = time.perf_counter()
        self.first_plan_share = 0.0
        """How far the first plan has come, which may take longer than `seconds`."""

    @property
    def left(self) -> float:
        return self.seconds - (time.perf_counter() - self.began)

    def report(self) -> None:
        """Only the thread that called `solve_agents` may report."""
        if self.progress is not None:
            time_share = 1 - self.left / self.seconds if self.seconds else 1.0
            self.progress(min(self.first_plan_share, time_share))

    def finish(self) -> None:
        if self.progress is not None:
            self.progress(1.0)
