"""Tiled maps (.tmx, .tmj). Tiled has no notion of a wall, so this looks for the conventions."""

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.document import Document, quoted, refusing_damage
from mazeway.formats.reading import Mask, Options, Reading, cells_of, option
from mazeway.formats.tiled.canvas import Canvas
from mazeway.formats.tiled.parsing import Layer, TiledFile, is_true, parse

_PROPERTY = "collides"
_COLLISION_LAYERS = ("collision", "collisions")
_WALL_LAYERS = ("walls", "wall")
_START_NAMES = ("start", "spawn", "spawn point")
_GOAL_NAMES = ("goal", "end", "exit", "finish")


def read(document: Document, options: Options) -> Reading:
    options.allow("a Tiled map", "layer")
    with refusing_damage("Tiled map"):
        file = parse(document)
        canvas = Canvas(file)
        sources = _named(file, canvas, options.layer) if options.layer else _usual(file, canvas)
        reading = Reading(np.logical_or.reduce(list(sources.values())), needs_endpoints=True)
        reading.notes.append("walls are " + " and ".join(sources))
        if file.infinite:
            reading.notes.append(f"cell 0,0 is Tiled's x={canvas.left}, y={canvas.top}")
        starts, reading.start_sign = _marked(file, canvas, _START_NAMES)
        reading.start = starts[0] if starts else None
        if len(starts) > 1:
            reading.start_sign = f"the first of {len(starts)} cells of {reading.start_sign}"
        reading.goals, reading.goal_sign = _marked(file, canvas, _GOAL_NAMES)
    return reading


def _named(file: TiledFile, canvas: Canvas, names: str) -> dict[str, Mask]:
    """The walls that the caller named: layers, groups or tile properties, split by commas."""
    sources: dict[str, Mask] = {}
    whole = any(layer.is_within(names) for layer in file.layers)
    for name in [names] if whole else [name.strip() for name in names.split(",")]:
        layers = [layer for layer in file.layers if layer.is_within(name)]
        found = _of_layers(canvas, layers) if layers else _of_property(file, canvas, name)
        if not found:
            raise MazeError(f"no layer or tile property is named {quoted(name)}; {_choices(file)}")
        sources |= found
    return sources


def _usual(file: TiledFile, canvas: Canvas) -> dict[str, Mask]:
    sources = _of_property(file, canvas, _PROPERTY)
    layers = [layer for layer in file.layers if layer.is_within(*_COLLISION_LAYERS)]
    if not layers:
        # "walls" is often just the artwork, doors included, where something else says what blocks.
        solid = file.tiles_with(_PROPERTY)
        layers = [layer for layer in file.layers if layer.is_within(*_WALL_LAYERS)]
        layers = [] if canvas.covered(layers, solid).any() else layers
    sources |= _of_layers(canvas, layers)
    if not sources:
        raise MazeError(
            f"nothing says which tiles are walls: no tile has a true {_PROPERTY!r} property, "
            f"and no layer is named 'collision' or 'walls'; {_choices(file)}"
        )
    return sources


def _of_layers(canvas: Canvas, layers: list[Layer]) -> dict[str, Mask]:
    names = ", ".join(quoted(layer.name) for layer in layers[:5])
    return {f"the layer{'s' * (len(layers) > 1)} {names}": canvas.covered(layers)} if layers else {}


def _of_property(file: TiledFile, canvas: Canvas, name: str) -> dict[str, Mask]:
    """The tiles with a true property of this name, and any whole layers that have one."""
    tiles = file.tiles_with(name)
    sources = (
        {f"the tiles with {quoted(name)}": canvas.covered(file.layers, tiles)} if tiles else {}
    )
    flagged = [layer for layer in file.layers if is_true(layer.properties, name)]
    return sources | _of_layers(canvas, flagged)


def _choices(file: TiledFile) -> str:
    names = list(dict.fromkeys(name for layer in file.layers for name in layer.path))
    listed = ", ".join(map(quoted, names[:40])) or "(none)"
    return f"give {option('layer')} a tile property or one of its layers: {listed}"


def _marked(file: TiledFile, canvas: Canvas, names: tuple[str, ...]) -> tuple[list[Cell], str]:
    """The cells of the objects, or else of a layer, with the first name that any has; a note."""
    objects = [(each, layer) for layer in file.layers for each in layer.objects]
    for name in names:
        if found := [(o, at) for o, at in objects if name in (o.name.lower(), o.class_.lower())]:
            return canvas.cells_under(found), f"the object {quoted(name)}"
        for layer in file.layers:
            if layer.name.lower() == name:
                cells = canvas.cells_under([(each, layer) for each in layer.objects])
                return cells or cells_of(canvas.covered([layer])), f"the layer {quoted(layer.name)}"
    return [], ""
