"""Saving and loading

A 4096×4096 grid with walls and costs goes to a `.npz` file and back, against
`numpy.savez_compressed` and `numpy.load` on its two arrays. Our times include flushing the file
to disk, and checking and building the `Grid`. The loaded grid must equal the saved one.
"""

import tempfile
from functools import cache
from pathlib import Path

import numpy as np

import mazeway as mw
from benchmarks.measure import OURS, Slowdown, heat
from benchmarks.options import options

SHAPE = (4096, 4096)


def run():
    with tempfile.TemporaryDirectory() as folder:
        kinds = ["regions", "fractions"] + ["whole numbers"] * options.long
        both = cache(lambda kind: heats(kind, Path(folder)))
        yield Slowdown("Save, against NumPy", (both(kind)[0] for kind in kinds), at_most=2)
        yield Slowdown("Load, against NumPy", (both(kind)[1] for kind in kinds), at_most=2)


def costs_of(kind, random):
    if kind == "regions":  # These pack well, so that NumPy is at its quickest.
        return random.choice([1, 1.3, 2.7], (64, 64)).repeat(64, 0).repeat(64, 1)
    return (
        random.uniform(1, 9, SHAPE) if kind == "fractions" else random.integers(1, 10, SHAPE) * 1.0
    )


def heats(kind, folder):
    random = np.random.default_rng(0)
    walls = (random.random((512, 512)) < 0.2).repeat(8, 0).repeat(8, 1)
    arrays = {"walls": walls, "costs": costs_of(kind, random)}
    grid, ours, theirs = mw.Grid(**arrays), folder / "ours.npz", folder / "theirs.npz"

    def with_numpy():
        with np.load(theirs) as file:
            return dict(file)

    save = {
        OURS: lambda: mw.save(grid, ours),
        "NumPy": lambda: np.savez_compressed(theirs, **arrays),
    }
    saving = heat(kind, save)
    assert mw.load(ours).equals(grid)
    return saving, heat(kind, {OURS: lambda: mw.load(ours), "NumPy": with_numpy})
