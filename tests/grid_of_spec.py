"""The `Grid` that a spec of `oracle` describes."""

import mazeway as mw


def grid_of(spec):
    grid = mw.Grid(**{key: value for key, value in spec.items() if key != "rule"})
    return grid.with_rule(*spec["rule"]) if "rule" in spec else grid
