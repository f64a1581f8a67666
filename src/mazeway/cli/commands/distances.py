"""`mazeway distances`."""

import io
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway import views
from mazeway.cli import console, reports, status
from mazeway.cli.options import values
from mazeway.cli.options.maze import MapOptions, cell_at
from mazeway.cli.options.output import Json, saving
from mazeway.cli.options.search import MaxCost
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import placing
from mazeway.files import write_atomically
from mazeway.grid import Grid
from mazeway.views.saving import known_suffix
from mazeway.views.wording import counted

SUFFIXES = (".png", ".svg", ".npy", ".csv")


def run(
    maze: MapOptions,
    sources: Annotated[
        tuple[str, ...],
        placing(
            "Measure from here; by default the file's start. Repeat for more.",
            "ROW,COL",
            names=["--start", "--sources"],
        ),
    ] = (),
    start_xy: Annotated[tuple[str, ...], placing("On a ROS map: a source, in metres.", "X,Y")] = (),
    max_cost: MaxCost = None,
    output: Annotated[
        str | None, saving("Save a heat map (.png, .svg) or the array (.npy, .csv).")
    ] = None,
    json: Json = False,
) -> int:
    """Give each cell's cost from the nearest source.

    Try: mazeway distances example:room --start 1,1 --start 8,8
    """
    if output is not None:
        known_suffix(output, SUFFIXES)
    cells = [values.cell(text, "--start") for text in sources]
    grid = maze.read(start=cells[0] if cells else None)
    cells += [cell_at(grid, text, "--start-xy") for text in start_xy]
    with progress_bar("Measuring") as progress:
        field = mazeway.distances(grid, cells or None, max_cost, progress)
    if output is not None:
        save(grid, field, output)
    reached = np.isfinite(field)
    if json:
        listed = np.where(reached, field, np.array(None)).tolist()
        console.say_json({"shape": grid.shape, "distances": listed})
        return status.DONE
    if output is None and console.fits(views.box_width(grid, field)):
        style = views.stdout_style()
        console.say(views.render_field(grid, field, color=style.color, ascii=style.ascii))
    farthest = reports.number(field.max(where=reached, initial=0))
    console.say(f"Reached {counted(int(reached.sum()), 'cell')}; the farthest costs {farthest}")
    return status.DONE


def save(grid: Grid, field: NDArray[np.float64], output: str) -> None:
    suffix = known_suffix(output, SUFFIXES)
    if suffix in (".png", ".svg"):
        views.save_field(grid, field, output)
    else:
        file = io.BytesIO()
        if suffix == ".npy":
            np.save(file, field)
        else:
            np.savetxt(file, field, "%.17g", delimiter=",")
        write_atomically(output, file.getvalue(), grid.source.files)
    console.note(f"saved {output}")
