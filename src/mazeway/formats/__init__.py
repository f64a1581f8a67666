"""Reading mazes and maps, and writing them as text."""

import os
import re
from importlib import import_module
from pathlib import Path
from typing import Any

from mazeway.errors import MazeError
from mazeway.formats.document import MAX_BYTES, Document, blaming
from mazeway.formats.examples import EXAMPLES, load_example
from mazeway.formats.reading import Options, Reading
from mazeway.formats.writer import to_text
from mazeway.grid import Grid

__all__ = ["EXAMPLES", "MAX_BYTES", "load", "parse", "read", "to_text"]

# A format's key is the module that reads it, which is imported on first use.
_KINDS = {
    "pictures": "a picture",
    "npy": "a NumPy array",
    "ros": "a ROS map",
    "tiled": "a Tiled map",
    "moving_ai": "a Moving AI map",
    "text": "plain text",
}
_PROMISED_BY_SUFFIX = {
    suffix: kind
    for kind, suffixes in {
        "pictures": ".png .jpg .jpeg .gif .bmp .webp .tif .tiff .pbm .pgm .ppm",
        "npy": ".npy",
        "ros": ".yaml .yml",
        "tiled": ".tmx .tmj",
    }.items()
    for suffix in suffixes.split()
}
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv", ".json", ".map")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\s+(#|\d+\s)",
    re.DOTALL,
)


def load(path: str | os.PathLike[str], **keywords: Any) -> Grid:
    """The grid in a file of any supported format, or a built-in one such as "example:room".

    Takes `Grid`'s keywords, and `wall_chars`, `free_chars`, `as_costs`, `layer` and `cell_size`
    to settle how the file is read. Each choice made is in `grid.source.notes`.
    """
    if isinstance(path, str) and path.startswith("example:"):
        return load_example(path, keywords)
    return _read(Document.open(path), keywords)


def parse(text: str, **keywords: Any) -> Grid:
    """The grid in a string of any supported text format. Takes the keywords of `load`."""
    if not isinstance(text, str):
        raise MazeError(
            f"parse takes a string, not {type(text).__name__}; "
            "use load for a file, or Grid for an array"
        )
    return _read(Document.of_text(text), keywords)


def read(data: bytes, name: str, **keywords: Any) -> Grid:
    """Like `load`, for a file's contents. It opens no other file that these may name."""
    with blaming(name):
        document = Document(data, name)
    return _read(document, keywords)


def _read(document: Document, keywords: dict[str, Any]) -> Grid:
    options = Options.take(keywords)
    with blaming(document.name):
        reader = import_module(f"{__name__}.{_checked_kind(document)}")
        reading: Reading = reader.read(document, options)
    return reading.to_grid(Path(document.name).name, document.files, keywords)


def _checked_kind(document: Document) -> str:
    kind = _kind(document)
    suffix = Path(document.name).suffix.lower()
    promised = _PROMISED_BY_SUFFIX.get(suffix, kind)
    if suffix in _TEXT_SUFFIXES and kind in ("pictures", "npy"):
        promised = "text"
    if promised == kind:
        return kind
    raise MazeError(
        f"the name says {_KINDS[promised]}, but the contents look like {_KINDS[kind]}; "
        "rename the file, or save it again"
    )


def _kind(document: Document) -> str:
    if _PICTURE.match(document.data):
        return "pictures"
    if document.data.startswith(b"\x93NUMPY"):
        return "npy"
    text = document.text
    head = text[:4096].lstrip()
    if not head and not text.strip("\r\n"):
        raise MazeError("it is empty; a maze needs at least one row of cells")
    if head.startswith("<") and "<map" in head:
        return "tiled"
    if "{" in head and '"layers"' in text and '"tilewidth"' in text:
        return "tiled"
    if re.search(r"""(^|[\r{,])[ \t]*["']?(image|free_thresh)["']?[ \t]*:""", head, re.MULTILINE):
        return "ros"
    if re.search(r"(^|\r)[ \t]*type[ \t]+octile", head, re.MULTILINE | re.IGNORECASE):
        return "moving_ai"
    if re.match(r"version [\d.]+\s+\d+\s.*\.map", head):
        raise MazeError("this is a list of scenarios, not a map; run it with `mazeway scen`")
    if head.startswith(("<?xml", "<svg", "<!DOCTYPE", "<html", "%PDF")):
        raise MazeError("SVG, HTML, PDF and XML other than Tiled maps are not read; export a PNG")
    return "text"
