"""A grid carried inside its own PNG, since pixels alone cannot show its costs and rules."""

import zlib

from mazeway.errors import MazeError
from mazeway.formats import text
from mazeway.formats.document import Document, quoted, refusing_damage
from mazeway.formats.npz import read_embedded, to_npz
from mazeway.formats.png import chunks, make_chunk
from mazeway.formats.reading import Options, Reading
from mazeway.grid import Grid
from mazeway.wording import option

# The case of its letters tells an editor to drop the chunk when it changes the picture.
_CHUNK = b"mzWY"
_AFTER_HEADER = 33
_MAX_TEXT = 2**27
_LOST = "lost: "


def stamped(png: bytes, grid: Grid) -> bytes:
    """The picture of a grid, with the grid's `.npz` file in a chunk of its own."""
    return png[:_AFTER_HEADER] + make_chunk(_CHUNK, to_npz(grid)) + png[_AFTER_HEADER:]


def read_stamp(document: Document, options: Options) -> Reading | None:
    """The grid that a PNG carries; None for any other picture."""
    stamp = next((chunk[8:-4] for name, chunk in chunks(document.data) if name == _CHUNK), None)
    if stamp is None:
        return None
    if bytes(stamp[:2]) == b"PK":
        return read_embedded(bytes(stamp), "picture")
    reading = text.read(_text_stamp(stamp), options)
    reading.notes = ["the grid that mazeway saved in the picture"]
    return reading


def _text_stamp(stamp: memoryview) -> Document:
    """Version 0.1 stored the grid as text, or else a list of what text could not hold."""
    with refusing_damage("picture"):
        unpacker = zlib.decompressobj()
        maze = unpacker.decompress(stamp, _MAX_TEXT).decode()
        if not unpacker.eof:
            raise ValueError("its grid is incomplete")
    if maze.startswith(_LOST):
        raise MazeError(
            f"it shows a grid whose {quoted(maze.removeprefix(_LOST), 200)[1:-1]} cannot be read "
            f"back from a picture; to read just its walls, give {option('cell_size')} in pixels"
        )
    return Document.of_text(maze)
