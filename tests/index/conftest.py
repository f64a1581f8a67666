"""Fixtures for the tests of prepared grids and batches."""

import numpy as np
import pytest

import mazeway as mw
from mazeway import index


@pytest.fixture
def no_trial(monkeypatch):
    """Keep every hierarchy, even on a grid so small that a plain search is as quick."""
    monkeypatch.setattr(index, "best_hierarchy", lambda hierarchies, *_: hierarchies[0])


@pytest.fixture
def terrain():
    """An unprepared grid, and 200 starts and goals on it."""
    arrays = np.random.default_rng(0)
    walls = arrays.random((90, 90)) < 0.3
    grid = mw.Grid(walls=walls, costs=arrays.integers(1, 10, walls.shape), moves=8)
    return grid, *arrays.choice(np.argwhere(~walls), (2, 200))
