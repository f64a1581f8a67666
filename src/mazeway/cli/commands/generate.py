"""`mazeway generate`."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from mazeway import formats
from mazeway.cli import console, reports, status
from mazeway.cli.options.output import Json, MazeFileOptions, saving
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import argument, general
from mazeway.errors import MazeError
from mazeway.files import write_atomically
from mazeway.generators import GENERATORS, Carving, carve
from mazeway.quantities import as_count

MOST_MAZES = 1000


@dataclass
class Design:
    rows: Annotated[int, argument("Rows of cells, walls included unless they are --thin.")] = 21
    cols: Annotated[int | None, argument("Columns; by default as many as rows.")] = None
    algorithm: Annotated[
        str,
        general(
            f"One of {', '.join(GENERATORS)}.",
            "NAME",
            names=["-a", "--algorithm"],
            completions=list(GENERATORS),
        ),
    ] = "backtracker"
    loops: Annotated[float, general("The share of inner walls to open, 0 to 1.", "SHARE")] = 0
    density: Annotated[float | None, general("For obstacles: the share of walls.", "SHARE")] = None
    thin: Annotated[bool, general("Rooms with thin walls, an entrance and an exit.")] = False
    mask: Annotated[str | None, general("Fill the shape in this picture.", "FILE")] = None
    levels: Annotated[int | None, general("Make a 3D maze with this many levels.", "N")] = None

    def carvings(self, seeds: range, records: bool) -> list[Carving]:
        sides, mask = (self.rows, self.rows if self.cols is None else self.cols), None
        if self.mask is not None:
            from mazeway.cli.options.mask import read_mask

            mask = read_mask(self.mask, self.rows, self.cols, self.thin, self.levels)
        shape = sides if self.levels is None else (self.levels, *sides)
        shape = shape if mask is None else mask.shape
        method, shares = self.algorithm.lower(), (self.loops, self.density)
        with progress_bar("Generating") as progress:
            return [
                carve(shape, method, seed, *shares, progress, self.thin, mask, records)
                for seed in seeds
            ]


@dataclass
class Output(MazeFileOptions):
    output: Annotated[
        str | None,
        saving("Save as .txt, .npz, .png, .svg or .html; a .pdf worksheet; a .gif of the carving."),
    ] = None


def run(
    design: Design,
    seed: Annotated[int | None, general("The same seed gives the same maze.", "N")] = None,
    count: Annotated[int, general("How many mazes to put on a .pdf worksheet.", "N")] = 1,
    *,
    saved: Output,
    json: Json = False,
) -> int:
    """Make a maze, as text that every other command reads.

    \b
    Try: mazeway generate 15 31 --loops 0.1 | mazeway solve -
         mazeway generate 12 --thin --count 6 --answers -o sheet.pdf
    """
    check_output(design, count, saved, json)
    chosen = random.randrange(10**6) if seed is None else seed
    carvings = design.carvings(range(chosen, chosen + count), records=saved.suffix == ".gif")
    grid = carvings[0].grid
    if seed is None:
        console.note(f"--seed {chosen} makes {'these mazes' if count > 1 else 'this maze'} again")
    if saved.suffix == ".gif":
        from mazeway.views.carving import carving_gif

        write_atomically(saved.output or "", carving_gif(carvings[0]))
        console.note(f"saved {saved.output}")
    else:
        saved.save([carving.grid for carving in carvings] if count > 1 else grid)
    if json:
        console.say_json(reports.maze_json(grid) | {"seed": chosen})
    elif saved.output is None:
        text = formats.to_text(grid).removesuffix("\n")
        if console.fits(len(text.rpartition("\n")[2]), hint="save it with -o FILE.txt"):
            console.say(text)
    return status.DONE


def check_output(design: Design, count: int, saved: Output, json: bool) -> None:
    saved.check()
    if as_count(count, "--count", 1) > MOST_MAZES:
        raise MazeError(f"--count is at most {MOST_MAZES:,}")
    if count > 1 and (saved.suffix != ".pdf" or json):
        raise MazeError("--count fills a worksheet; add -o FILE.pdf, and leave out --json")
    if saved.suffix == ".gif" and saved.keywords():
        raise MazeError("a .gif of the carving has no title or labels; leave them out")
    paths = [Path(name) for name in (design.mask, saved.output) if name and Path(name).exists()]
    if len(paths) == 2 and paths[0].samefile(paths[1]):
        raise MazeError(f"{saved.output} is the mask; choose another name for the output")
