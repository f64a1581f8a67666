"""The character and the colours that stand for each cell of a scene."""

from typing import NamedTuple

import numpy as np

from mazeway.views.palette import HEAT, LIGHT, ramp, rgb
from mazeway.views.scene import Cells, Mark, Scene
from mazeway.views.terrain import DARKEST, Terrain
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
CURRENT = Look("&", LIGHT.ink, "#ffff00")
START = Look("S", LIGHT.floor, LIGHT.start)
GOAL = Look("E", LIGHT.floor, LIGHT.goal)
MARKS = {
    Mark.SCANNED: Look("~", LIGHT.muted, LIGHT.scanned),
    Mark.FRONTIER: Look("?", LIGHT.ink, LIGHT.frontier),
    Mark.ABANDONED: Look("x", LIGHT.muted, LIGHT.abandoned),
    Mark.GOAL_SIDE: Look("%", LIGHT.ink, LIGHT.goal_side),
    Mark.VISITED: Look("+", LIGHT.ink, LIGHT.visited),
}


def character(look: Look, ascii: bool = False) -> Canvas:
    glyph = "#" if ascii and look == WALL else look.glyph
    return np.array((glyph, xterm(rgb(look.ink)), xterm(rgb(look.paper))), CHARACTER)


def cell_characters(scene: Scene, ascii: bool, path: Look = PATH) -> Canvas:
    """One character for each cell."""
    terrain = scene.terrain
    cells = np.full(terrain.shape, character(FLOOR))
    _shade(cells, terrain, ascii)
    cells[terrain.walls] = character(WALL, ascii)
    _put(cells, terrain.portals.reshape(-1, 2), PORTAL)
    for mark, look in MARKS.items():
        cells[scene.marks == mark.value] = character(look)
    if scene.values is not None:
        _heat(cells, scene)
    _put(cells, scene.path, path)
    _put(cells, scene.current, CURRENT)
    _put(cells, scene.goals, GOAL)
    _put(cells, scene.starts, START)
    return cells


def costs_are_digits(terrain: Terrain) -> bool:
    """Whether each cost is itself one digit. If not, the digit shown is its shade."""
    if terrain.costs is None or terrain.cost_range is None or terrain.cost_range[1] > 9:
        return False
    return bool((terrain.costs[~terrain.walls] % 1 == 0).all())


def _shade(cells: Canvas, terrain: Terrain, ascii: bool) -> None:
    if terrain.shades is None:
        return
    darkest = LIGHT.costly if terrain.cost_range else LIGHT.muted
    papers = xterm(ramp((LIGHT.floor, darkest), np.linspace(0, 1, DARKEST + 1)))
    cells["paper"] = papers[terrain.shades]
    if terrain.costs is not None and costs_are_digits(terrain):
        digits = np.where(terrain.walls, 1, terrain.costs).astype(np.uint8)
        cells["glyph"] = np.array(list("0 23456789"))[digits]
    elif terrain.costs is not None:
        cells["glyph"] = np.array(list(" 123456789"))[terrain.shades]
    else:
        cells["glyph"] = np.array(list("   ...:::" + ("#" if ascii else "▒")))[terrain.shades]


def _heat(cells: Canvas, scene: Scene) -> None:
    shares = np.linspace(0, 1, 32)
    reached, levels = scene.heat_levels(len(shares))
    cells["paper"][reached] = xterm(ramp(HEAT, shares))[levels]
    cells["ink"][reached] = xterm(ramp((LIGHT.ink, LIGHT.floor), shares > 0.75))[levels]


def _put(cells: Canvas, places: Cells, look: Look) -> None:
    rows, cols = places[((places >= 0) & (places < cells.shape)).all(1)].T
    cells[rows, cols] = character(look)
