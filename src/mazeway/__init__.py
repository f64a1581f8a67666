"""Find routes through mazes and grid maps, and see how they were found.

Cells are (row, col). Make a `Grid`, or `load` one; then `solve` it, or `trace` the search.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from mazeway.agents import Plan, solve_agents
from mazeway.errors import MazeError
from mazeway.events import Event, Reason
from mazeway.formats import load, parse
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.search.routes import solve, trace
from mazeway.views import notebook as _notebook
from mazeway.views import render

# The other names are loaded on first use, which keeps the start quick.
if TYPE_CHECKING:
    from mazeway.checker import Report, check
    from mazeway.generators import generate
    from mazeway.search.batch import Routes, solve_many
    from mazeway.search.counting import count_paths
    from mazeway.search.explore import Exploration, explore
    from mazeway.search.fields import Flow, distances, flow, reachable, regions
    from mazeway.search.longest import longest_path
    from mazeway.search.matrix import distance_matrix
    from mazeway.search.paths import all_paths
    from mazeway.search.smooth import line_of_sight, smooth
    from mazeway.search.tour import Tour, tour
    from mazeway.views.saving import save, save_field
else:
    _NAMES_BY_MODULE = {
        "checker": ("Report", "check"),
        "generators": ("generate",),
        "search.batch": ("Routes", "solve_many"),
        "search.counting": ("count_paths",),
        "search.explore": ("Exploration", "explore"),
        "search.fields": ("Flow", "distances", "flow", "reachable", "regions"),
        "search.longest": ("longest_path",),
        "search.matrix": ("distance_matrix",),
        "search.paths": ("all_paths",),
        "search.smooth": ("line_of_sight", "smooth"),
        "search.tour": ("Tour", "tour"),
        "views.saving": ("save", "save_field"),
    }

    def __getattr__(name):
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"mazeway.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'mazeway' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


_notebook.attach()

__version__ = "0.2.0"

__all__ = [
    "Event",
    "Exploration",
    "Flow",
    "Grid",
    "MazeError",
    "Plan",
    "Reason",
    "Report",
    "Route",
    "Routes",
    "Tour",
    "Trace",
    "all_paths",
    "check",
    "count_paths",
    "distance_matrix",
    "distances",
    "explore",
    "flow",
    "generate",
    "line_of_sight",
    "load",
    "longest_path",
    "parse",
    "reachable",
    "regions",
    "render",
    "save",
    "save_field",
    "smooth",
    "solve",
    "solve_agents",
    "solve_many",
    "tour",
    "trace",
]
