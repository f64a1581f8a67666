"""The character and the colours that stand for each cell of a scene."""

from functools import cache
from typing import NamedTuple

import numpy as np

from mazeway.playback.marks import Mark
from mazeway.views.basemap import DARKEST, Basemap, Cells
from mazeway.views.palette import HEAT, LIGHT, ramp, rgb
from mazeway.views.scene import Scene
from mazeway.views.text.canvas import CHARACTER, Canvas, xterm


class Look(NamedTuple):
    glyph: str
    ink: str
    paper: str


FLOOR = Look(" ", LIGHT.ink, LIGHT.floor)
WALL = Look("▒", "#000000", "#000000")
PORTAL = Look("@", LIGHT.floor, LIGHT.portal)
PATH = Look("+", LIGHT.floor, LIGHT.path)
PATH_AMONG_MARKS = PATH._replace(glyph="*")
UP = PATH._replace(glyph="^")
DOWN = PATH._replace(glyph="v")
STOP = Look("!", LIGHT.floor, LIGHT.start)
AVOIDED = Look("/", LIGHT.ink, LIGHT.avoided)
CURRENT = Look("&", LIGHT.ink, "#ffff00")
START = Look("S", LIGHT.floor, LIGHT.start)
GOAL = Look("E", LIGHT.floor, LIGHT.goal)
MARKS = {
    Mark.SCANNED: Look("~", LIGHT.muted, LIGHT.scanned),
    Mark.FRONTIER: Look("?", LIGHT.ink, LIGHT.frontier),
    Mark.BACKTRACKED: Look("x", LIGHT.muted, LIGHT.backtracked),
    Mark.GOAL_SIDE: Look("%", LIGHT.ink, LIGHT.goal_side),
    Mark.VISITED: Look("+", LIGHT.ink, LIGHT.visited),
}


@cache
def character(look: Look, ascii: bool = False) -> Canvas:
    glyph = "#" if ascii and look == WALL else look.glyph
    return np.array((glyph, xterm(rgb(look.ink)), xterm(rgb(look.paper))), CHARACTER)


def cell_characters(scene: Scene, ascii: bool, path: Look = PATH) -> Canvas:
    """One character for each cell."""
    basemap = scene.basemap
    cells = np.full(basemap.shape, character(FLOOR))

    def put(places: Cells, look: Look) -> None:
        if len(places):
            rows, cols = places.compress(basemap.holds(places), axis=0).T
            cells[rows, cols] = character(look)

    _shade(cells, basemap, ascii)
    put(scene.avoided, AVOIDED)
    put(basemap.portals.reshape(-1, 2), PORTAL)
    for mark, look in MARKS.items() if scene.marks.any() else ():
        cells[scene.marks == mark.value] = character(look)
    if scene.values is not None:
        _heat(cells, scene)
    put(np.vstack([scene.path, *scene.other_paths.swapaxes(0, 1)]), path)
    for end in 1, 0:  # Both ends of a change of level are marked, and the way onward prevails.
        put(scene.ups[:, end], UP)
        put(scene.downs[:, end], DOWN)
    put(scene.stops, STOP)
    # Walls go over the path, since one may have been built after the search.
    cells[basemap.walls] = character(WALL, ascii)
    put(scene.current, CURRENT)
    put(scene.goals, GOAL)
    put(scene.starts, START)
    return cells


def signs_in(scene: Scene) -> dict[str, Look]:
    """The less common signs that the scene has, by their meaning."""
    signs = {
        "up a level": (scene.ups, UP),
        "down a level": (scene.downs, DOWN),
        "stop": (scene.stops, STOP),
        "avoided": (scene.avoided, AVOIDED),
    }
    return {name: look for name, (cells, look) in signs.items() if len(cells)}


def costs_are_digits(basemap: Basemap) -> bool:
    """Whether each cost is itself one digit. If not, the digit shown is its shade."""
    if basemap.costs is None or basemap.cost_range is None or basemap.cost_range[1] > 9:
        return False
    return bool((basemap.costs[~basemap.walls] % 1 == 0).all())


def _shade(cells: Canvas, basemap: Basemap, ascii: bool) -> None:
    if basemap.shades is None:
        return
    papers = xterm(ramp(basemap.shade_colors, np.linspace(0, 1, DARKEST + 1)))
    cells["paper"] = papers[basemap.shades]
    if basemap.costs is not None and costs_are_digits(basemap):
        digits = np.where(basemap.walls, 1, basemap.costs).astype(np.uint8)
        cells["glyph"] = np.array(list("0 23456789"))[digits]
    elif basemap.costs is not None:
        cells["glyph"] = np.array(list(" 123456789"))[basemap.shades]
    else:
        cells["glyph"] = np.array(list("   ...:::" + ("#" if ascii else "▒")))[basemap.shades]


def _heat(cells: Canvas, scene: Scene) -> None:
    shares = np.linspace(0, 1, 32)
    reached, levels = scene.heat_levels(len(shares))
    cells["paper"][reached] = xterm(ramp(HEAT, shares))[levels]
    cells["ink"][reached] = xterm(ramp((LIGHT.ink, LIGHT.floor), shares > 0.75))[levels]
