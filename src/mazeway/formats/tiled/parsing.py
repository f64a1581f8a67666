"""Both of Tiled's syntaxes as one flat list of layers, by way of pytiled-parser.

Its `parse_map` opens whatever files a map names, unpacks tile data without limit and insists on
attributes that Tiled leaves out. So the tile data is taken out first, the gaps are filled, and its
parsers for layers and tilesets get the rest.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytiled_parser as tiled
from pytiled_parser.parsers.json import layer as json_layer
from pytiled_parser.parsers.json import tileset as json_tileset
from pytiled_parser.parsers.tmx import layer as tmx_layer
from pytiled_parser.parsers.tmx import tileset as tmx_tileset
from pytiled_parser.tiled_object import TiledObject

from mazeway.errors import MazeError
from mazeway.formats.document import Document, blaming, quoted
from mazeway.formats.tiled.tile_data import Patch, Unpacker

MAX_DEPTH = 32

Raw = Element | dict[str, Any]

_TILESET_DEFAULTS = dict.fromkeys(
    ("name", "tilecount", "tilewidth", "tileheight", "columns", "spacing", "margin"), "0"
)
_TILESET_KEPT = ("tilewidth", "tileheight", "objectalignment")
_LAYER_DEFAULTS = {"name": "", "opacity": 1, "visible": True, "draworder": "", "offsety": 0}
_OBJECT_DEFAULTS = {"id": 0, "x": 0, "y": 0, "width": 0, "height": 0, "rotation": 0, "name": ""}


@dataclass
class Layer:
    """A layer of tiles or of objects, with what it inherits from its groups."""

    path: tuple[str, ...] = ()
    properties: dict[str, Any] = field(default_factory=dict)
    offset: tuple[float, float] = (0, 0)
    """(x, y) in pixels."""
    patches: list[Patch] = field(default_factory=list)
    objects: list[TiledObject] = field(default_factory=list)
    has_templates: bool = False

    @property
    def name(self) -> str:
        return self.path[-1]

    def is_within(self, *names: str) -> bool:
        """Whether it, or a group round it, has one of these names."""
        own = {name.lower() for name in (*self.path, "/".join(self.path))}
        return not own.isdisjoint(name.lower() for name in names)


@dataclass
class TiledFile:
    document: Document
    shape: tuple[int, int]
    tile_size: tuple[int, int]
    """(width, height) in pixels."""
    infinite: bool
    layers: list[Layer]
    raw_tilesets: list[Raw]

    @cached_property
    def tilesets(self) -> list[tiled.Tileset]:
        """Read on first use: a map whose wall layer is named can do without them."""
        return [_tileset(raw, self.document) for raw in self.raw_tilesets]

    def tileset_of(self, tile_id: int) -> tiled.Tileset | None:
        earlier = [each for each in self.tilesets if each.firstgid <= tile_id]
        return max(earlier, key=lambda each: each.firstgid, default=None)

    def tiles_with(self, name: str) -> list[int]:
        """The map-wide ids of the tiles with a true property, or a class, of this name."""
        return [
            tileset.firstgid + tile.id
            for tileset in self.tilesets
            for tile in (tileset.tiles or {}).values()
            if is_true(tile.properties or {}, name) or tile.class_ == name
        ]


def is_true(properties: Mapping[str, object], name: str) -> bool:
    # Before Tiled had types for properties, they were all strings.
    values = [value for key, value in properties.items() if key.lower() == name.lower()]
    return any(str(value).lower() in ("true", "1", "yes") for value in values)


def parse(document: Document) -> TiledFile:
    raw = _tree(document)
    settings = _settings(raw)
    if (orientation := settings.get("orientation", "orthogonal")) != "orthogonal":
        raise MazeError(
            f"the map is {quoted(orientation)}, and only an orthogonal map is a square grid"
        )
    tile_size = int(settings["tilewidth"]), int(settings["tileheight"])
    if min(tile_size) <= 0:
        raise MazeError("the map's tilewidth and tileheight must be above 0")
    return TiledFile(
        document,
        shape=(int(settings["height"]), int(settings["width"])),
        tile_size=tile_size,
        infinite=bool(int(settings.get("infinite", 0))),
        layers=list(_layers(raw, Layer(), Unpacker())),
        raw_tilesets=[*raw.findall("tileset")]
        if isinstance(raw, Element)
        else raw.get("tilesets", []),
    )


def _tree(document: Document) -> Raw:
    text = document.text.strip()
    if not text.startswith("<"):
        return dict(json.loads(text))
    if "<!ENTITY" in text:
        raise MazeError("it declares XML entities, which Tiled never does; save it from Tiled")
    return ElementTree.fromstring(text)


def _settings(raw: Raw) -> dict[str, Any]:
    return raw.attrib if isinstance(raw, Element) else raw


def _layers(group: Raw, outer: Layer, unpacker: Unpacker) -> Iterator[Layer]:
    if len(outer.path) > MAX_DEPTH:
        raise MazeError(f"its groups are nested over {MAX_DEPTH} deep; flatten them")
    for raw in group if isinstance(group, Element) else group["layers"]:
        kind = raw.tag if isinstance(raw, Element) else raw["type"]
        if kind not in ("layer", "tilelayer", "objectgroup", "group"):
            continue
        parsed, has_templates = _tmx_layer(raw) if isinstance(raw, Element) else _json_layer(raw)
        layer = Layer(
            (*outer.path, parsed.name),
            outer.properties | (parsed.properties or {}),
            (outer.offset[0] + parsed.offset.x, outer.offset[1] + parsed.offset.y),
            objects=getattr(parsed, "tiled_objects", []),
            has_templates=has_templates,
        )
        if kind == "group":
            yield from _layers(raw, layer, unpacker)
            continue
        if kind != "objectgroup":
            with blaming(f"layer {quoted(layer.name)}"):
                layer.patches = unpacker.patches(raw)
        yield layer


def _tmx_layer(raw: Element) -> tuple[tiled.Layer, bool]:
    bare = Element(raw.tag, {"offsetx": "0", "offsety": "0", **raw.attrib})
    bare.extend([*raw.findall("properties"), *raw.findall("object")])
    objects = bare.findall("object")
    templates = [each.attrib.pop("template") for each in objects if "template" in each.attrib]
    for each in objects:
        each.attrib = {key: str(value) for key, value in _OBJECT_DEFAULTS.items()} | each.attrib
        each[:] = [child for child in each if child.tag != "properties"]
    return tmx_layer.parse(_without_colours(bare), "utf-8"), bool(templates)


def _json_layer(raw: dict[str, Any]) -> tuple[tiled.Layer, bool]:
    bare: Any = (
        _LAYER_DEFAULTS | {"offsetx": 0} | raw | {"data": None, "chunks": None, "layers": []}
    )
    objects = raw.get("objects", [])
    cleared = {"template": None, "properties": None}
    bare["objects"] = [_OBJECT_DEFAULTS | {"visible": True} | each | cleared for each in objects]
    bare["properties"] = _json_properties(raw)
    return json_layer.parse(bare, "utf-8"), any("template" in each for each in objects)


def _tileset(raw: Raw, document: Document) -> tiled.Tileset:
    """The tileset's tile size and alignment, and its tiles' classes and properties."""
    first_id = int(_settings(raw)["firstgid"])
    if source := _settings(raw).get("source"):
        file = document.named(source, "tileset")
        with blaming(f"its tileset {quoted(source)}"):
            raw = _tree(file)
    settings: Any = _TILESET_DEFAULTS | {
        key: value for key, value in _settings(raw).items() if key in _TILESET_KEPT
    }
    if isinstance(raw, Element):
        bare = Element("tileset", settings)
        for tile in raw.findall("tile"):
            ElementTree.SubElement(bare, "tile", tile.attrib).extend(tile.findall("properties"))
        return tmx_tileset.parse(_without_colours(bare), first_id, "utf-8")
    tiles = raw.get("tiles", [])
    if "tileproperties" in raw or isinstance(tiles, dict):  # As Tiled wrote it before 1.2.
        tiles = [{"id": int(n), "properties": p} for n, p in raw.get("tileproperties", {}).items()]
    kept = [
        {"id": t["id"], "type": t.get("type", t.get("class")), "properties": _json_properties(t)}
        for t in tiles
    ]
    return json_tileset.parse(settings | {"tiles": kept}, first_id, "utf-8")


def _without_colours(element: Element) -> Element:
    """pytiled-parser fails on a colour property that is not set."""
    for each in element.iterfind(".//property[@type='color']"):
        each.set("type", "string")
    return element


def _json_properties(raw: dict[str, Any]) -> dict[str, Any]:
    properties = raw.get("properties") or {}
    return (
        properties if isinstance(properties, dict) else {p["name"]: p["value"] for p in properties}
    )
