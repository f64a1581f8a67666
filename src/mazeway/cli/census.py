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
class Census:
    first: list[NDArray[np.int32]] = field(default_factory=list)
    total: int | None = None
    reason: str | None = None
    """Why there is no total."""


def take_census(grid: Grid, keeps: int, order: Order | None, max_depth: int | None) -> Census:
    """`keeps` is how many of the paths themselves are wanted."""
    census = Census()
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
            if keeps or not is_countable:
                paths = mazeway.all_paths(
                    grid, order=order, max_depth=max_depth, progress=check_time
                )
                for listed, path in enumerate(islice(paths, keeps if is_countable else None), 1):
                    if listed <= keeps:
                        census.first.append(path)
                    check_time()
            is_all = listed < keeps or not is_countable
            census.total = listed if is_all else mazeway.count_paths(grid, progress=check_time)
        except MazeError as error:
            census.reason = str(error)
    return census
