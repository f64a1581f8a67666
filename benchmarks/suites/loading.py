"""Loading files

Loading a file is timed from its path to a `Grid`, in a warm process, and the cells are checked
against the array that the file was written from. Growth is the time per cell at 4096×4096 over
that at 2048×2048, since a smaller map fits in the cache."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

import mazeway as mw
from benchmarks.measure import Figure, Result, best_times, peak_bytes

SIDES = (1024, 2048, 4096)


def as_lines(walls: np.ndarray, symbols: str, between: str = "") -> str:
    table = dict(enumerate(symbols))
    return "".join(between.join(row.tobytes().decode().translate(table)) + "\n" for row in walls)


def as_map(walls: np.ndarray) -> str:
    return "type octile\nheight {}\nwidth {}\nmap\n".format(*walls.shape) + as_lines(walls, ".@")


WRITERS: dict[str, Callable[[np.ndarray], str]] = {
    "Moving AI .map": as_map,
    "text of # and .": partial(as_lines, symbols=".#"),
    "text of █ and spaces": partial(as_lines, symbols=" █"),
    "CSV": partial(as_lines, symbols="01", between=","),
    "JSON": lambda walls: json.dumps(walls.astype(int).tolist()),
    "text box": lambda walls: mw.render(mw.Grid(walls=walls)),
}


def seconds_to_load(file: Path, walls: np.ndarray) -> float:
    assert np.array_equal(mw.load(file).walls, walls)
    return best_times({"load": lambda: mw.load(file)}, seconds=0.2)["load"]


def text_formats(folder: Path) -> Iterator[Result]:
    rng = np.random.default_rng(7)
    mazes = [np.pad(rng.random((n - 2, n - 2)) < 0.35, 1, constant_values=1) for n in SIDES]
    for name, write in WRITERS.items():
        times = []
        for walls in mazes:
            (folder / "maze").write_text(write(walls), encoding="utf-8")
            times.append(seconds_to_load(folder / "maze", walls))
        yield Figure(f"Load 1024×1024, {name}", 1000 * times[0], "ms", at_most=20)
        yield Figure(f"Growth, {name}", times[2] / times[1] / 4, "×", at_most=2, detail=True)


def indented_json(folder: Path, side: int = 1581) -> float:
    walls = np.random.default_rng(7).random((side, side)) < 0.35
    (file := folder / "maze.json").write_text(json.dumps(walls.astype(int).tolist(), indent=2))
    work = f"assert mw.load({str(file)!r}).walls.sum() == {walls.sum()}"
    return peak_bytes("import mazeway as mw", work) / 1e6


def pictures(folder: Path) -> Iterator[Result]:
    walls = mw.generate(201, 201, seed=7).walls
    Image.fromarray(~walls).convert("RGB").resize((1900, 1900)).save(folder / "maze.jpg")
    seconds = seconds_to_load(folder / "maze.jpg", walls)
    yield Figure("Find the 201×201 cells of a 1900×1900 JPEG", 1000 * seconds, "ms")


def run() -> Iterator[Result]:
    with TemporaryDirectory() as folder:
        yield from text_formats(Path(folder))
        memory = partial(indented_json, Path(folder))
        yield Figure("Load 1581×1581, indented JSON: memory", memory, "MB", at_most=120)
        yield from pictures(Path(folder))
