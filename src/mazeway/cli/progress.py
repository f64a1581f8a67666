"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from mazeway.grid import Progress

QUIET_SECONDS = 0.4


@contextmanager
def progress_bar(title: str) -> Iterator[Progress | None]:
    """A callback for `progress=`, or None without a terminal. The bar leaves nothing behind."""
    shows_at = time.monotonic() + QUIET_SECONDS
    with ExitStack() as stack:

        @cache
        def opened_bar() -> Progress:
            from rich.console import Console
            from rich.progress import Progress as Bar

            bar = Bar(console=Console(stderr=True), transient=True, redirect_stdout=False)
            task = bar.add_task(title, total=1)
            stack.callback(bar.stop)  # first, so that a Ctrl-C just now gives the cursor back
            bar.start()
            return lambda share: bar.update(task, completed=share)

        def advance(share: float) -> None:
            if time.monotonic() >= shows_at:
                opened_bar()(share)

        yield advance if sys.stderr.isatty() else None
