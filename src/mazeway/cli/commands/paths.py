"""`mazeway paths`."""

import sys
from collections.abc import Callable
from functools import cache
from itertools import islice
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli import console, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MazeOptions
from mazeway.cli.options.output import Json
from mazeway.cli.options.search import MaxDepth, Order, Shortest
from mazeway.cli.signatures import searching, showing
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.quantities import as_count
from mazeway.views import box_width
from mazeway.views.captions import counted

Path = NDArray[np.int32]

JSON_OPENING = '{"paths": ['  # the object is written piece by piece, so that it too streams


def run(
    maze: MazeOptions,
    limit: Annotated[int | None, searching("Stop after this many paths.", "N")] = None,
    shortest: Shortest = False,
    order: Order = None,
    max_depth: MaxDepth = None,
    draw: Annotated[bool, showing("Draw each path on the map.")] = False,
    json: Json = False,
) -> int:
    """List every path that visits no cell twice, one a line.

    Try: mazeway paths example:room --limit 3 --draw
    """
    if draw and json:
        raise MazeError("give --draw or --json, not both")
    limit = None if limit is None else as_count(limit, "--limit", 1)
    grid = maze.load()
    listing = mazeway.all_paths(
        grid,
        order=values.order(order),
        max_depth=max_depth,
        shortest=shortest,
        progress=lambda _: sys.stdout.flush(),  # no path sits in a buffer through a long wait
    )
    form = line_form(grid, json, draw)
    count = 0
    with console.guarding(sys.stdout):
        for count, path in enumerate(islice(listing, limit), 1):
            sys.stdout.write(form(count, path))
        is_cut = count == limit and next(listing, None) is not None
        if json:
            opening, truncated = "" if count else JSON_OPENING, str(is_cut).lower()
            print(f'{opening}\n], "count": {count}, "truncated": {truncated}}}')
        sys.stdout.flush()
        console.note(counted(count, "path") + ("; there are more" if is_cut else ""))
    return status.of_search(count)


def line_form(grid: Grid, json: bool, draw: bool) -> Callable[[int, Path], str]:
    """What to write for a path, given its place in the list."""
    if json:
        spell = speller(grid, "[{}]", ",")
        return lambda place, path: f"{',' if place > 1 else JSON_OPENING}\n[{spell(path)}]"
    if draw and console.fits(box_width(grid), hint="listing the cells instead"):
        return lambda place, path: console.path_box(grid, place, path) + "\n"
    spell = speller(grid, "{}", " ")
    return lambda _, path: spell(path) + "\n"


def speller(grid: Grid, form: str, separator: str) -> Callable[[Path], str]:
    """Turns paths into text. They share most of their cells, so each is formatted only once."""
    strides = np.cumprod([1, *grid.shape[:0:-1]], dtype=np.int32)[::-1]
    axes = list(zip(strides.tolist(), grid.shape, strict=True))

    @cache
    def label(cell: int) -> str:
        return form.format(",".join([str(cell // stride % size) for stride, size in axes]))

    return lambda path: separator.join(map(label, path.dot(strides).tolist()))
