"""Tells the kinds of file apart by their contents."""

import re
from pathlib import Path
from typing import NamedTuple

from mazeway.errors import MazeError
from mazeway.formats.document import Document


class Kind(NamedTuple):
    title: str
    suffixes: str = ""
    """A file named with one of these must be of this kind."""
    signature: bytes = b""
    """A pattern for the first bytes of a binary file."""
    head: str = ""
    """A pattern to look for near the top of a text file."""


# A kind's key is the module whose `read` reads it, which is imported on first use.
KINDS = {
    "pictures": Kind(
        "a picture",
        ".png .jpg .jpeg .gif .bmp .webp .tif .tiff .pbm .pgm .ppm .heic .heif .avif .svg .pdf",
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP|II[*+]\0|MM\0[*+]"
        rb"|P[1-6]\s+(#|\d+\s)|\0...ftyp|%PDF-\d",
        r"\A(?!(?i:<!doctype html|<html))(?=<)(?s:.*?)<(\w+:)?svg[\s>]",
    ),
    "npy": Kind("a NumPy array", ".npy", rb"\x93NUMPY"),
    "npz": Kind("a saved grid", ".npz", rb"PK\x03\x04.{26}[^\0/]{1,200}?\.(npy|json)"),
    "page": Kind("a web page", ".html .htm", head=r"\A(?i:<!doctype html|<html)"),
    "spreadsheet": Kind("a spreadsheet", ".xlsx .xlsm", rb"PK\x03\x04"),
    "micromouse": Kind("a binary micromouse maze"),
    "ldtk": Kind("an LDtk project", ".ldtk .ldtkl"),
    "voxels": Kind("a Moving AI voxel map", ".3dmap", head=r"^(?i:voxel)[ \t]+\d+[ \t]+\d"),
    "tiled": Kind("a Tiled map", ".tmx .tmj", head=r"\A(?=<)(?s:.*?)<map\b"),
    "ros": Kind(
        "a ROS map", ".yaml .yml", head=r"""(^|[\r{,])[ \t]*["']?(image|free_thresh)["']?[ \t]*:"""
    ),
    "moving_ai": Kind("a Moving AI map", head=r"(^|\r)[ \t]*(?i:type[ \t]+octile)"),
    "text": Kind("plain text"),
}
_NOT_TEXT = re.compile(rb"\A(?!\xff\xfe|\xfe\xff)[^\x01-\x08\x0e\x0f]*[\x01-\x08\x0e\x0f]")
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".map")


def kind_of(document: Document) -> str:
    """The key in `KINDS` of a file, whose name must not promise another kind."""
    suffix = Path(document.name).suffix.lower()
    binary = _binary_kind(document.data, suffix)
    kind = binary or _text_kind(document.text)
    promised = next((key for key in KINDS if suffix in KINDS[key].suffixes.split()), kind)
    if binary and suffix in _TEXT_SUFFIXES:
        promised = "text"
    if promised != kind:
        raise MazeError(
            f"the name says {KINDS[promised].title}, but the contents look like "
            f"{KINDS[kind].title}; rename the file, or save it again"
        )
    return kind


def _binary_kind(data: bytes, suffix: str) -> str:
    for key, kind in KINDS.items():
        if kind.signature and re.match(kind.signature, data, re.DOTALL):
            return key
    # A binary .maz has no signature. Unlike a text .maz, it has control characters or no lines.
    is_contest_size = len(data) in (256, 1024)
    if suffix == ".maz" and (_NOT_TEXT.search(data) or (is_contest_size and b"\n" not in data)):
        return "micromouse"
    return "micromouse" if is_contest_size and max(data) < 16 else ""


def _text_kind(text: str) -> str:
    head = text[:4096].lstrip()
    if not head and not text.strip("\r\n"):
        raise MazeError("it is empty; a maze needs at least one row of cells")
    if "{" in head and '"layers"' in text and '"tilewidth"' in text:
        return "tiled"
    if head.startswith("{") and '"layerInstances"' in text:
        return "ldtk"
    for key, kind in KINDS.items():
        if kind.head and re.search(kind.head, head, re.MULTILINE):
            return key
    if re.match(r"version [\d.]+\s+(\d+\s.*\.map|\S.*\.3dmap)", head):
        raise MazeError("this is a list of scenarios, not a map; run it with `mazeway scen`")
    if head.startswith(("<?xml", "<!DOCTYPE")):
        raise MazeError("of XML files, only Tiled maps and SVG pictures are read")
    return "text"
