"""PNG, SVG and GIF files, as bytes.

A reel gives the panels of each moment, a montage places them, and a pen draws them in one format.
"""

import math
from functools import partial

from numpy.typing import ArrayLike

from mazeway.errors import MazeError
from mazeway.formats.stamp import stamped
from mazeway.grid import Grid
from mazeway.results import Route
from mazeway.views.basemap import exits_of
from mazeway.views.captions import obstruction
from mazeway.views.levels import Unfolding
from mazeway.views.options import SaveOptions
from mazeway.views.pictures.animation import encode_gif
from mazeway.views.pictures.backdrop import draw_on_backdrop
from mazeway.views.pictures.drawing import Style
from mazeway.views.pictures.figures import numbers_fit
from mazeway.views.pictures.legend import keys_for
from mazeway.views.pictures.montage import Montage, Sizes, arrangement, least_size
from mazeway.views.pictures.panel import Panel
from mazeway.views.pictures.pen import NewPen, Pen
from mazeway.views.pictures.raster import RasterPen
from mazeway.views.pictures.reel import Reel, RouteReel, TraceReel, waypoints_on
from mazeway.views.pictures.tree import draw_trees
from mazeway.views.pictures.vector import VectorPen
from mazeway.views.scene import Subject, field_scene, grid_of, grids_of
from mazeway.wording import option

_STILL = Sizes(usual=1000, most=8192)
_MOVING = Sizes(usual=800, most=1280)
_PREVIEW = Sizes(usual=560, most=1280)


def encode(subject: Subject, suffix: str, options: SaveOptions) -> bytes:
    grid = grids_of(subject)[0]
    new_pen = partial(_pen, suffix, options.title or grid.source.name)
    is_bare = isinstance(subject, Grid) and len(grid.shape) == 2 and not options.given
    style = Style(options.numbers, options.heat, options.labels, is_bare)
    if suffix == ".gif":
        return encode_gif(_reel(subject, options, _MOVING), style, _MOVING, options)
    if options.tree and isinstance(subject, list):
        return draw_trees(new_pen, subject, options).encode()
    backdrop = grid.source.backdrop
    # The maze's own picture has no room for more than a route, and lacks any wall built since.
    is_plain = set(options.given) <= {"waypoints"}
    if backdrop and is_plain and isinstance(subject, Route) and not obstruction(subject):
        waypoints = waypoints_on(grid, options)
        return draw_on_backdrop(new_pen, backdrop, subject, waypoints, _STILL.usual).encode()
    data = _still(subject, new_pen, style, _STILL, options)
    return stamped(data, subject) if isinstance(subject, Grid) and suffix == ".png" else data


def preview(subject: Subject) -> bytes:
    """A PNG small enough for a notebook."""
    return _still(subject, RasterPen, Style(), _PREVIEW, SaveOptions())


def encode_field(grid: Grid, field: ArrayLike, suffix: str, options: SaveOptions) -> bytes:
    """A heat map, with the distances written in if they fit."""
    scene = field_scene(grid, field, _scale([grid_of(grid)], _STILL))
    fits = numbers_fit(scene, _STILL.usual / max(scene.basemap.shape))
    style, panels = Style(fits, heat=True, labels=options.labels), [Panel(scene)]
    montage = Montage(panels, keys_for([scene], "distance"), style, _STILL, options.title)
    new_pen = partial(_pen, suffix, options.title or grid.source.name)
    return montage.drawn(new_pen, panels).encode()


def _still(
    subject: Subject, new_pen: NewPen, style: Style, sizes: Sizes, options: SaveOptions
) -> bytes:
    reel = _reel(subject, options, sizes)
    title, panels = reel.still(options.step)
    keys = keys_for([panel.scene for panel in panels], reel.heat_of if style.heat else None)
    basemap = panels[0].scene.basemap
    if isinstance(subject, Grid) and basemap.unfolding.is_exact:
        keys = []
    montage = Montage(panels, keys, style, sizes, options.title, title)
    return montage.drawn(new_pen, panels).encode()


def _pen(suffix: str, title: str, width: int, height: int) -> Pen:
    if suffix == ".svg":
        return VectorPen(width, height, title=title or "maze")
    return RasterPen(width, height)


def _reel(subject: Subject, options: SaveOptions, sizes: Sizes) -> Reel:
    grids = grids_of(subject)
    has_figures = options.numbers or options.scores
    if has_figures and any(Unfolding(grid.shape).is_projection for grid in grids):
        name, heat = map(option, ("scores" if options.scores else "numbers", "heat"))
        raise MazeError(f"{name} cannot be written on a volume's projections: use {heat}")
    scale = _scale(grids, sizes)
    if isinstance(subject, list):
        return TraceReel(subject, scale, options)
    return RouteReel(subject, scale, options)


def _scale(grids: list[Grid], sizes: Sizes) -> int:
    """1 if the maps fit, or else how many times they must shrink."""
    rows, cols = (max(Unfolding(grid.shape).shape[axis] for grid in grids) for axis in (0, 1))
    down, across = arrangement(len(grids), rows, cols)
    cells = max(down * rows, across * cols)
    least = max(least_size(rooms=exits_of(g) is not None, hex=g.moves == "hex") for g in grids)
    return 1 if cells * least <= sizes.most else max(2, math.ceil(cells / sizes.most))
