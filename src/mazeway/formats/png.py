"""The chunks that a PNG file is made of."""

import zlib
from collections.abc import Iterator

SIGNATURE = b"\x89PNG\r\n\x1a\n"


def chunks(png: bytes) -> Iterator[tuple[bytes, memoryview]]:
    """Each chunk's name, and all its bytes: length, name, data and checksum."""
    place = len(SIGNATURE) if png.startswith(SIGNATURE) else len(png)
    while place < len(png):
        name = png[place + 4 : place + 8]
        # Junk is handed on in one piece, so that a long run of zeros takes no time.
        length = int.from_bytes(png[place : place + 4], "big") if name.isalpha() else len(png)
        yield name, memoryview(png)[place : place + length + 12]
        place += length + 12


def make_chunk(name: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4, "big") + name + data + zlib.crc32(name + data).to_bytes(4, "big")
