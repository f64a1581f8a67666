"""Tiled maps (.tmx, .tmj). Tiled has no notion of a wall, so this looks for the conventions."""

from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.document import Document, quoted, refusing_damage
from mazeway.formats.reading import Mask, Options, Reading, cells_of
from mazeway.formats.tiled.canvas import Canvas
from mazeway.formats.tiled.model import MapLayer, MapObject, TiledMap, is_true
from mazeway.wording import option

_PROPERTY = "collides"
_COLLISION_LAYERS = ("collision", "collisions")
_WALL_LAYERS = ("walls", "wall")
_START_NAMES = ("start", "spawn", "spawn point")
_GOAL_NAMES = ("goal", "end", "exit", "finish")


@dataclass
class _Marker:
    """The objects, or the layer of tiles, that mark an endpoint."""

    sign: str = ""
    shapes: list[MapObject] = field(default_factory=list)
    layers: list[MapLayer] = field(default_factory=list)

    def cells(self, canvas: Canvas) -> list[Cell]:
        return canvas.middles(self.shapes) or cells_of(canvas.under_tiles(self.layers))


def read(document: Document, options: Options) -> Reading:
    options.allow("a Tiled map", "layer")
    with refusing_damage("Tiled map"):
        tiled_map = TiledMap(document)
        start, goal = (_marker(tiled_map, names) for names in (_START_NAMES, _GOAL_NAMES))
        canvas = Canvas(tiled_map, start.shapes + goal.shapes)
        sources = _named(canvas, options.layer) if options.layer else _usual(canvas)
        reading = Reading(np.logical_or.reduce(list(sources.values())), needs_endpoints=True)
        starts, reading.goals = start.cells(canvas), goal.cells(canvas)
    reading.start, reading.start_sign = next(iter(starts), None), start.sign
    if len(starts) > 1:
        reading.start_sign = f"the first of {len(starts)} cells of {start.sign}"
    reading.goal_sign = goal.sign
    reading.notes += ["walls are " + " and ".join(sources), *canvas.notes]
    for marker, cells in ((start, starts), (goal, reading.goals)):
        if marker.sign and not cells:
            reading.notes.append(f"{marker.sign} marks no cell of the map")
    return reading


def _named(canvas: Canvas, names: str) -> dict[str, Mask]:
    """The walls that the caller named: layers, groups or properties, split by commas."""
    sources: dict[str, Mask] = {}
    whole = any(layer.is_within(names) for layer in canvas.map.layers)
    for name in [names] if whole else [name.strip() for name in names.split(",")]:
        layers = [layer for layer in canvas.map.layers if layer.is_within(name)]
        found = _of_layers(canvas, layers) if layers else _of_property(canvas, name)
        if not found:
            raise MazeError(
                f"no layer or tile property is named {quoted(name)}; {_choices(canvas)}"
            )
        sources |= found
    return sources


def _usual(canvas: Canvas) -> dict[str, Mask]:
    sources = _of_property(canvas, _PROPERTY)
    layers = [layer for layer in canvas.map.layers if layer.is_within(*_COLLISION_LAYERS)]
    if not layers:
        # "walls" is often just the artwork, doors included, where something else says what blocks.
        layers = [layer for layer in canvas.map.layers if layer.is_within(*_WALL_LAYERS)]
        if canvas.under_tiles(layers, canvas.map.tiles_with(_PROPERTY)).any():
            layers = []
    sources |= _of_layers(canvas, layers)
    if not sources:
        raise MazeError(
            f"nothing says which tiles are walls: no tile has a true {_PROPERTY!r} property, "
            f"and no layer is named 'collision' or 'walls'; {_choices(canvas)}"
        )
    return sources


def _of_layers(canvas: Canvas, layers: list[MapLayer], name: str = _PROPERTY) -> dict[str, Mask]:
    """All that is on these layers, but for objects that set the property `name` to false."""
    if not layers:
        return {}
    shapes = [
        shape
        for shape in _areas(canvas.map, layers)
        if is_true({name.lower(): True} | shape.own_properties, name)
    ]
    names = ", ".join(quoted(layer.name) for layer in layers[:5])
    walls = canvas.under_tiles(layers) | canvas.under_shapes(shapes)
    return {f"the layer{'s' * (len(layers) > 1)} {names}": walls}


def _of_property(canvas: Canvas, name: str) -> dict[str, Mask]:
    """The tiles, objects and whole layers with a true property, or a class, of this name."""
    layers, sources = canvas.map.layers, {}
    if tiles := canvas.map.tiles_with(name):
        sources[f"the tiles with {quoted(name)}"] = canvas.under_tiles(layers, tiles)
    areas = _areas(canvas.map, layers)
    if shapes := [each for each in areas if is_true(each.properties, name) or each.kind == name]:
        sources[f"the objects with {quoted(name)}"] = canvas.under_shapes(shapes)
    flagged = [layer for layer in layers if is_true(layer.properties, name)]
    return sources | _of_layers(canvas, flagged, name)


def _areas(tiled_map: TiledMap, layers: list[MapLayer]) -> list[MapObject]:
    shapes = [tiled_map.shape_of(each, layer) for layer in layers for each in layer.objects]
    return [shape for shape in shapes if shape.has_area]


def _choices(canvas: Canvas) -> str:
    names = list(dict.fromkeys(name for layer in canvas.map.layers for name in layer.path))
    listed = ", ".join(map(quoted, names[:40])) or "(none)"
    return f"give {option('layer')} a tile property or one of its layers: {listed}"


def _marker(tiled_map: TiledMap, names: tuple[str, ...]) -> _Marker:
    """The objects, or else the layer, with the first of these names that any has."""
    placed = [(shape, layer) for layer in tiled_map.layers for shape in _known(tiled_map, layer)]
    for name in names:
        found = [
            s for s, _ in placed if name in (s.settings.get("name", "").lower(), s.kind.lower())
        ]
        if found:
            return _Marker(f"the object {quoted(name)}", found)
        for layer in tiled_map.layers:
            if layer.name.lower() == name:
                shapes = [shape for shape, its_layer in placed if its_layer is layer]
                return _Marker(f"the layer {quoted(layer.name)}", shapes, [layer])
    return _Marker()


def _known(tiled_map: TiledMap, layer: MapLayer) -> list[MapObject]:
    """The objects whose tileset and template can be read. The caller may give the endpoints."""
    shapes = []
    for each in layer.objects:
        with suppress(MazeError):
            shapes.append(tiled_map.shape_of(each, layer))
    return shapes
