"""Find routes through mazes and grid maps, and see how they were found.

Cells are (row, col). Make a `Grid`, or `load` one; then `solve` it, or `trace` the search.
"""

from mazeway.errors import MazeError
from mazeway.events import Event, Reason
from mazeway.formats import load, parse
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.search.fields import Flow, distances, flow, regions
from mazeway.search.routes import solve, trace
from mazeway.views import notebook as _notebook
from mazeway.views import render, save

_notebook.attach()

__version__ = "0.1.0"

__all__ = [
    "Event",
    "Flow",
    "Grid",
    "MazeError",
    "Reason",
    "Route",
    "Trace",
    "distances",
    "flow",
    "load",
    "parse",
    "regions",
    "render",
    "save",
    "solve",
    "trace",
]
