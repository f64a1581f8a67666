"""A Tiled map as a flat list of layers, with what each part inherits filled in.

Tilesets and templates are other files, so they are read on first use: a map whose wall layer is
named can often do without them.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from mazeway.errors import MazeError
from mazeway.formats.document import Document, blaming, quoted
from mazeway.formats.tiled.syntax import Json, check_depth, parse
from mazeway.formats.tiled.tile_data import ID_BITS, Patch, Unpacker

Point = tuple[float, float]
"""(x, y) or (width, height), in pixels."""


def properties_of(node: Json) -> Json:
    """By name, in lower case."""
    found = node.get("properties") or {}
    pairs = found.items() if isinstance(found, dict) else ((p["name"], p["value"]) for p in found)
    return {name.lower(): value for name, value in pairs}


def is_true(properties: Mapping[str, object], name: str) -> bool:
    # Before Tiled had types for properties, they were all strings.
    return str(properties.get(name.lower())).lower() in ("true", "1", "yes")


def point(node: Json, x: str = "x", y: str = "y") -> Point:
    return float(node.get(x) or 0), float(node.get(y) or 0)


def _class_of(node: Json) -> str:
    return str(node.get("type") or node.get("class") or "")


class Tileset:
    def __init__(self, reference: Json, document: Document) -> None:
        self.first_id = int(reference["firstgid"])
        self.settings = settings = reference
        if source := reference.get("source"):
            file = document.named(source, "tileset")
            with blaming(f"its tileset {quoted(source)}"):
                self.settings = settings = parse(file)
        tiles = settings.get("tiles", [])
        if "tileproperties" in settings or isinstance(tiles, dict):  # As before Tiled 1.2.
            tiles = [
                {"id": n, "properties": p} for n, p in settings.get("tileproperties", {}).items()
            ]
        self.tiles: dict[int, Json] = {self.first_id + int(tile["id"]): tile for tile in tiles}
        """The tiles that have anything of their own, by their ids in the map."""
        self.offset = point(settings.get("tileoffset") or {})

    def size_of(self, tile_id: int) -> Point:
        """The size that a tile is drawn at; zeros where that is the size of the map's cells."""
        if self.settings.get("tilerendersize") == "grid":
            return 0, 0
        tile = self.tiles.get(tile_id, {})
        sizes = point(tile, "width", "height"), point(tile, "imagewidth", "imageheight")
        return next(filter(all, sizes), point(self.settings, "tilewidth", "tileheight"))


@dataclass
class MapObject:
    """An object, with whatever it does not set itself taken from its template and its tile."""

    settings: Json
    own_properties: Json
    """Those that it or its template sets."""
    offset: Point
    """Its layer's."""
    tileset: Tileset | None = None

    @property
    def tile(self) -> Json:
        return self.tileset.tiles.get(self.tile_id, {}) if self.tileset else {}

    @property
    def properties(self) -> Json:
        return properties_of(self.tile) | self.own_properties

    @property
    def kind(self) -> str:
        """Its class."""
        return _class_of(self.settings) or _class_of(self.tile)

    @property
    def tile_id(self) -> int:
        return int(self.settings.get("gid", 0)) & ID_BITS

    @property
    def has_area(self) -> bool:
        return not (self.settings.get("point") or self.settings.get("text"))


@dataclass
class MapLayer:
    """A layer of tiles or of objects, with what it inherits from its groups."""

    path: tuple[str, ...] = ()
    properties: Json = field(default_factory=dict)
    offset: Point = (0, 0)
    patches: list[Patch] = field(default_factory=list)
    objects: list[Json] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.path[-1]

    def is_within(self, *names: str) -> bool:
        """Whether it, or a group round it, has one of these names."""
        own = {name.lower() for name in (*self.path, "/".join(self.path))}
        return not own.isdisjoint(name.lower() for name in names)


class TiledMap:
    def __init__(self, document: Document) -> None:
        self.document, self.settings = document, parse(document)
        settings = self.settings
        if (orientation := settings.get("orientation", "orthogonal")) != "orthogonal":
            raise MazeError(
                f"the map is {quoted(orientation)}, and only an orthogonal map is a square grid"
            )
        self.shape = int(settings["height"]), int(settings["width"])
        self.tile_size = int(settings["tilewidth"]), int(settings["tileheight"])
        if min(self.tile_size) <= 0:
            raise MazeError("the map's tilewidth and tileheight must be above 0")
        self.is_infinite = bool(int(settings.get("infinite", 0)))
        self.layers = list(_layers(settings, MapLayer(), Unpacker()))
        self._templates: dict[str, tuple[Json, Tileset | None]] = {}

    @cached_property
    def tilesets(self) -> list[Tileset]:
        found = [Tileset(each, self.document) for each in self.settings.get("tilesets", [])]
        return sorted(found, key=lambda tileset: tileset.first_id)

    def tiles_with(self, name: str) -> list[int]:
        """The ids of the tiles with a true property, or a class, of this name."""
        return [
            tile_id
            for tileset in self.tilesets
            for tile_id, tile in tileset.tiles.items()
            if is_true(properties_of(tile), name) or _class_of(tile) == name
        ]

    def shape_of(self, own: Json, layer: MapLayer) -> MapObject:
        template, tileset = self._template(own["template"]) if own.get("template") else ({}, None)
        properties = properties_of(template) | properties_of(own)
        shape = MapObject(template | own, properties, layer.offset, tileset)
        if own.get("gid"):
            earlier = [each for each in self.tilesets if each.first_id <= shape.tile_id]
            shape.tileset = earlier[-1] if earlier else None
        return shape

    def _template(self, path: str) -> tuple[Json, Tileset | None]:
        if path not in self._templates:
            file = self.document.named(path, "template")
            with blaming(f"its template {quoted(path)}"):
                template = parse(file)
                tileset = Tileset(template["tileset"], file) if "tileset" in template else None
            self.document.files += file.files
            shape: Any = template["object"]
            self._templates[path] = {} if shape is True else shape, tileset
        return self._templates[path]


def _layers(group: Json, outer: MapLayer, unpacker: Unpacker) -> Iterator[MapLayer]:
    check_depth(len(outer.path))
    for node in group["layers"]:
        x, y = point(node, "offsetx", "offsety")
        layer = MapLayer(
            (*outer.path, node.get("name", "")),
            outer.properties | properties_of(node),
            (outer.offset[0] + x, outer.offset[1] + y),
            objects=node.get("objects", []),
        )
        if node["type"] == "group":
            yield from _layers(node, layer, unpacker)
        elif node["type"] == "tilelayer":
            with blaming(f"layer {quoted(layer.name)}"):
                layer.patches = unpacker.patches(node)
        if node["type"] in ("tilelayer", "objectgroup"):
            yield layer
