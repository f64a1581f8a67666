"""The first paths and their total, or as much of that as a few seconds allow."""

import time
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli.progress import progress_bar
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.moves import Order

PATIENCE_SECONDS = 2


@dataclass
class PathCount:
    first: list[NDArray[np.int32]] = field(default_factory=list)
    total: int | None = None
    reason: str | None = None
    """Why there is no total."""


def count_briefly(grid: Grid, wanted: int, order: Order | None, max_depth: int | None) -> PathCount:
    """`wanted` is how many of the paths themselves to keep."""
    result = PathCount()
    began = time.monotonic()
    with progress_bar("Counting paths") as progress:

        def check_time(_share: float = 0) -> None:
            spent = (time.monotonic() - began) / PATIENCE_SECONDS
            if spent > 1:
                raise MazeError(f"not done in {PATIENCE_SECONDS} s; `mazeway count` keeps trying")
            if progress:
                progress(spent)

        # Only listing knows of a depth limit and one-way moves.
        is_countable = max_depth is None and grid.two_way
        try:
            listed = 0
            if wanted or not is_countable:
                paths = mazeway.all_paths(
                    grid, order=order, max_depth=max_depth, progress=check_time
                )
                for listed, path in enumerate(islice(paths, wanted if is_countable else None), 1):
                    if listed <= wanted:
                        result.first.append(path)
                    check_time()
            is_all = listed < wanted or not is_countable
            result.total = listed if is_all else mazeway.count_paths(grid, progress=check_time)
        except MazeError as error:
            result.reason = str(error)
    return result
