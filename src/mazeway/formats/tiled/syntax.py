"""Tiled's XML as the dicts of its JSON, so that the rest reads one syntax."""

import json
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from mazeway.errors import MazeError
from mazeway.formats.document import Document

MAX_DEPTH = 32

Json = dict[str, Any]

_LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


def parse(document: Document) -> Json:
    """A map, a tileset or a template."""
    text = document.text.strip()
    if not text.startswith("<"):
        return dict(json.loads(text))
    if "<!ENTITY" in text:
        raise MazeError("it declares XML entities, which Tiled never does; save it from Tiled")
    return _as_json(ElementTree.fromstring(text), 0)


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise MazeError(f"its groups are nested over {MAX_DEPTH} deep; flatten them")


def _as_json(element: Element, depth: int) -> Json:
    check_depth(depth - 3)  # A layer, an object and its shape lie within the innermost group.
    node: Json = {"layers": []} if element.tag in ("map", "group") else {}
    node |= element.attrib
    for child in element:
        if child.tag == "properties":
            node["properties"] = {p.attrib["name"]: p.get("value", p.text) for p in child}
        elif child.tag == "data":
            node |= _tile_data(child)
        elif child.tag in ("polygon", "polyline"):
            pairs = (pair.split(",") for pair in child.attrib["points"].split())
            node[child.tag] = [{"x": x, "y": y} for x, y in pairs]
        elif child.tag == "image":
            node |= {"imagewidth": child.get("width"), "imageheight": child.get("height")}
        elif child.tag in _LAYER_TYPES and "layers" in node:
            node["layers"].append(_as_json(child, depth + 1) | {"type": _LAYER_TYPES[child.tag]})
        elif child.tag in ("tileset", "object", "tile") and element.tag != "template":
            node.setdefault(child.tag + "s", []).append(_as_json(child, depth + 1))
        else:
            node[child.tag] = _as_json(child, depth + 1) or True
    return node


def _tile_data(data: Element) -> Json:
    def content(holder: Element) -> str | list[str]:
        if data.get("encoding") == "base64":
            return holder.text or ""
        if data.get("encoding") == "csv":
            return (holder.text or "").replace(",", " ").split()
        return [tile.get("gid", "0") for tile in holder.findall("tile")]

    chunks = [{**chunk.attrib, "data": content(chunk)} for chunk in data.findall("chunk")]
    if chunks or not (len(data) or (data.text or "").strip()):
        return {**data.attrib, "chunks": chunks}
    return {**data.attrib, "data": content(data)}
