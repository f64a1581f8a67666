"""LDtk projects (.ldtk): one IntGrid layer of one level, with entities as endpoints."""

import json
import re
from dataclasses import replace
from typing import Any

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.choices import choose
from mazeway.formats.document import Document, quoted, refusing_damage
from mazeway.formats.reading import Options, Reading
from mazeway.formats.symbols import read_array
from mazeway.formats.symbols.legend import Doubt, SymbolLegend, named_symbols
from mazeway.formats.symbols.sheet import Sheet

Json = dict[str, Any]

_WALL_NAME = re.compile(r"wall|colli|solid|block|obstacle", re.IGNORECASE)
_START_NAMES = ("start", "playerstart", "spawn", "playerspawn", "player")
_GOAL_NAMES = ("goal", "end", "exit", "finish")


def read(document: Document, options: Options) -> Reading:
    options.allow("an LDtk project", "layer", "wall_chars", "free_chars", "as_costs")
    with refusing_damage("LDtk project"):
        project = json.loads(document.text)
        level, layer = _chosen(project, document, options.layer)
        values = np.array(layer["intGridCsv"], np.int64).reshape(layer["__cHei"], layer["__cWid"])
        if options.as_costs:
            reading = read_array(values, replace(options, layer=""))
        else:
            reading = _walls(values, _value_names(project, layer), options)
        reading.needs_endpoints = True
        reading.notes.insert(0, f"the layer {quoted(_name(level, layer))}")
        starts, reading.start_sign = _entities(level, layer, _START_NAMES)
        reading.start = next(iter(starts), None)
        reading.goals, reading.goal_sign = _entities(level, layer, _GOAL_NAMES)
    return reading


def _name(level: Json, layer: Json) -> str:
    return f"{level['identifier']}/{layer['__identifier']}"


def _chosen(project: Json, document: Document, wanted: str) -> tuple[Json, Json]:
    """The level and the IntGrid layer that `wanted` names, as LEVEL, LAYER or LEVEL/LAYER."""
    worlds = [project, *project.get("worlds", [])]
    levels = [level for world in worlds for level in world.get("levels", [])] or [project]
    level_name, _, layer_name = wanted.rpartition("/")
    if not level_name and (len(levels) > 1 or wanted == levels[0]["identifier"]):
        level_name, layer_name = wanted, ""
    level = levels[choose("levels", [each["identifier"] for each in levels], level_name)]
    if level["layerInstances"] is None:
        level = json.loads(document.named(level["externalRelPath"], "level").text)
    layers = [each for each in level["layerInstances"] if each["__type"] == "IntGrid"]
    if not layers:
        raise MazeError(f"the level {quoted(level['identifier'])} has no IntGrid layer; add one")
    if not layer_name:
        layers = [each for each in layers if _WALL_NAME.search(each["__identifier"])] or layers
    names = [_name(level, each) for each in layers]
    wanted = f"{level['identifier']}/{layer_name}" if layer_name else ""
    return level, layers[0 if names == [wanted] else choose("IntGrid layers", names, wanted)]


def _value_names(project: Json, layer: Json) -> dict[str, str]:
    return {
        str(value["value"]): value["identifier"] or ""
        for definition in project.get("defs", {}).get("layers", [])
        if definition["uid"] == layer["layerDefUid"]
        for value in definition["intGridValues"]
    }


def _walls(values: Any, names: dict[str, str], options: Options) -> Reading:
    """0 is an empty cell. A value is a wall if its name says so, or if it is the only one."""
    sheet = Sheet.of_array(values)
    walls, floors = named_symbols(options, set(sheet.counts))
    floors |= {"0"} - walls
    rest = sheet.counts.keys() - walls - floors
    if len(rest) == 1 and not walls and not re.search("floor|walk|path", names.get(min(rest), "")):
        walls |= rest
    walls |= {value for value in rest if _WALL_NAME.search(names.get(value, ""))}
    if unknown := rest - walls:
        doubt = Doubt(sheet, options, unknown, SymbolLegend(walls, floors), is_plain_text=False)
        error = doubt.error()
        key = ", ".join(
            f"{value} is {quoted(names[value])}" for value in sorted(unknown) if names.get(value)
        )
        error.args = (f"{key}: {error}" if key else str(error),)
        raise error
    return Reading(
        sheet.mask(walls), notes=[f"walls are {' and '.join(sorted(walls)) or 'absent'}"]
    )


def _entities(level: Json, grid: Json, names: tuple[str, ...]) -> tuple[list[Cell], str]:
    """The cells under the middles of the entities with the first of these names that any has."""
    found: dict[str, list[Cell]] = {}
    for layer in level["layerInstances"]:
        for entity in layer["entityInstances"]:
            size = np.array([entity["width"], entity["height"]])
            middle = entity["px"] + (0.5 - np.array(entity["__pivot"])) * size
            middle += np.subtract(_offset(layer), _offset(grid))
            col, row = np.floor(middle / grid["__gridSize"]).astype(int).tolist()
            if 0 <= row < grid["__cHei"] and 0 <= col < grid["__cWid"]:
                name = entity["__identifier"].lower().replace("_", "")
                found.setdefault(name, []).append((row, col))
    return next(((found[n], f"the entity {quoted(n)}") for n in names if n in found), ([], ""))


def _offset(layer: Json) -> tuple[int, int]:
    return layer.get("__pxTotalOffsetX", 0), layer.get("__pxTotalOffsetY", 0)
