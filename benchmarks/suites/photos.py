"""Photos

Photos come from the generator in `tests/photographed_mazes.py`, which prints a square, round or
freehand maze on a page and shoots it with random slant, shade, blur, noise and background. One is
right if its route follows the true one from end to end, and any recovered rooms are exact; the
seeds were not used in development. A time covers loading a 12-megapixel JPEG, solving it and
saving the route on it as a PNG, in a warm process."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import mazeway as mw
from benchmarks.measure import Figure, Result, best_times
from benchmarks.options import options

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from photographed_mazes import outcome, photograph, random_shot

FIRST_SEED = 10_000


def seconds_to_solve(shape: str) -> float:
    photo = photograph(1, shape=shape, rooms=20, size=(4000, 3000), fill=0.85, blur=1.5)
    assert outcome(photo) == "right"
    with TemporaryDirectory() as folder:
        file, solved = Path(folder, "photo.jpg"), Path(folder, "solved.png")
        file.write_bytes(photo.data)
        return best_times({"": lambda: mw.save(mw.solve(mw.load(file)), solved)}, 1)[""]


@cache
def outcomes(count: int) -> Counter[str]:
    seeds = range(FIRST_SEED, FIRST_SEED + count)
    return Counter(outcome(photograph(seed, **random_shot(seed))) for seed in seeds)


def percent(kind: str, count: int) -> float:
    return 100 * outcomes(count)[kind] / count


def run() -> Iterator[Result]:
    for shape, name in (("rooms", "a square maze"), ("round", "a round maze")):
        yield Figure(f"Solving a photo of {name}", partial(seconds_to_solve, shape), "s", at_most=3)
    count = 300 if options.long else 20
    name = f"Of {count} random photos,"
    yield Figure(f"{name} right", partial(percent, "right", count), "%", at_least=80)
    yield Figure(f"{name} refused", partial(percent, "refused", count), "%")
    yield Figure(f"{name} wrong", partial(percent, "wrong", count), "%", at_most=0)
