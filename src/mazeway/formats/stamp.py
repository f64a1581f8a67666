"""A grid carried inside its own PNG, since pixels alone cannot show every shape and goal."""

import struct
import zlib

from mazeway.errors import MazeError
from mazeway.formats.document import Document, quoted, refusing_damage
from mazeway.formats.reading import option
from mazeway.formats.writer import lost_in_text, to_text
from mazeway.grid import Grid

# The case of its letters tells an editor to drop the chunk when it changes the picture.
_CHUNK = b"mzWY"
_PLACE = 33  # Past the signature and the header chunk.
_MAX_TEXT = 2**27
_LOST = "lost: "


def stamped(png: bytes, grid: Grid) -> bytes:
    """The picture of a grid, with the grid's text in it, or else what text cannot hold."""
    if grid.moves not in (4, "hex"):  # No picture shows these: the caller gives them again.
        grid = grid.replace(moves=4, order=None, corners="never", diagonal_cost=2**0.5)
    lost = lost_in_text(grid)
    if grid.walls.size > _MAX_TEXT // 16:
        lost.append("great size")
    text = _LOST + " and ".join(lost) if lost else to_text(grid)
    body = _CHUNK + zlib.compress(text.encode(), 1)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:_PLACE] + chunk + png[_PLACE:]


def stamp_of(png: bytes) -> Document | None:
    """The text that `stamped` put in a picture, if it did."""
    if png[_PLACE + 4 : _PLACE + 8] != _CHUNK:
        return None
    with refusing_damage("picture"):
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(png[_PLACE + 8 :], _MAX_TEXT).decode()
        if not unpacker.eof:
            raise ValueError("its grid is incomplete")
    if text.startswith(_LOST):
        raise MazeError(
            f"it shows a grid whose {quoted(text.removeprefix(_LOST), 200)[1:-1]} cannot be read "
            f"back from a picture; to read just its walls, give {option('cell_size')} in pixels"
        )
    return Document.of_text(text)
