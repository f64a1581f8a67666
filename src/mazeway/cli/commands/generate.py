"""`mazeway generate`."""

import random
from typing import Annotated

import mazeway
from mazeway import formats, views
from mazeway.cli import console, status
from mazeway.cli.options.output import Json, saving
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import argument, general
from mazeway.generators import GENERATORS


def run(
    rows: Annotated[int, argument("Rows of cells, walls included.")] = 21,
    cols: Annotated[int | None, argument("Columns; by default as many as rows.")] = None,
    algorithm: Annotated[
        str,
        general(
            f"One of {', '.join(GENERATORS)}.",
            "NAME",
            names=["-a", "--algorithm"],
            completions=list(GENERATORS),
        ),
    ] = "backtracker",
    seed: Annotated[int | None, general("The same seed gives the same maze.", "N")] = None,
    loops: Annotated[float, general("The share of inner walls to open, 0 to 1.", "SHARE")] = 0,
    density: Annotated[float | None, general("For obstacles: the share of walls.", "SHARE")] = None,
    output: Annotated[str | None, saving("Save as .txt, .png, .svg or .html.")] = None,
    json: Json = False,
) -> int:
    """Make a maze, as text that every other command reads.

    Try: mazeway generate 15 31 --loops 0.1 | mazeway solve -
    """
    if output is not None:
        views.check_save(output)
    chosen = random.randrange(10**6) if seed is None else seed
    cols = rows if cols is None else cols
    with progress_bar("Generating") as progress:
        grid = mazeway.generate(rows, cols, algorithm, chosen, loops, density, progress)
    if seed is None:
        console.note(f"--seed {chosen} makes this maze again")
    if output is not None:
        mazeway.save(grid, output)
        console.note(f"saved {output}")
    if json:
        ends = {"shape": grid.shape, "start": grid.start, "goal": grid.goals[0], "seed": chosen}
        console.say_json(ends | {"walls": grid.walls.astype("u1").tolist()})
    elif output is None and console.fits(cols, hint="save it with -o FILE.txt"):
        console.say(formats.to_text(grid).removesuffix("\n"))
    return status.DONE
