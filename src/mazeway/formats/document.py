"""A file being read: its bytes, its text and the files that it names."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import islice
from pathlib import Path

from mazeway.errors import MazeError

MAX_BYTES = 2**31 + 2**20  # A 16,384 by 16,384 array of float64 just fits.


class Document:
    """Without a `folder`, as for an upload, it cannot reach any other file."""

    def __init__(self, data: bytes, name: str, folder: Path | None = None) -> None:
        _check_size(len(data))
        self.data = data
        self.name = name
        self.folder = folder
        self.files: list[str] = []

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> "Document":
        if not isinstance(path, str | os.PathLike):
            raise MazeError(
                f"expected a file's path, not {type(path).__name__}; "
                "use parse for text, or Grid for an array"
            )
        if "\n" in str(path):
            raise MazeError("this is text, not a file's path; use parse to read it")
        file = Path(path)
        document = cls(_contents(file, pipes=True), str(file), file.absolute().parent)
        document.files.append(str(file.absolute()))
        return document

    @classmethod
    def of_text(cls, text: str) -> "Document":
        _check_size(len(text))
        document = cls(b"", "")
        document.text = text.removeprefix("\ufeff")
        return document

    @cached_property
    def text(self) -> str:
        from charset_normalizer import from_bytes

        # To the detector a maze is all noise, so its threshold is lifted out of reach.
        match = from_bytes(self.data, cp_isolation=["utf_8", "utf_16"], threshold=1e9).best()
        if match is None or "\0" in str(match):
            raise MazeError(
                "this is not a picture, a .npy array, an .xlsx spreadsheet, or text in UTF-8 or "
                "UTF-16; save it as one of those"
            )
        return str(match)

    def named(self, relative: str, role: str) -> "Document":
        """Another file that this one names, such as a map's image."""
        if self.folder is None:
            raise MazeError(
                f"it needs the {role} {quoted(relative)}, which is a separate file; "
                "open the map by its path, so that the two can be read together"
            )
        file = self.folder / relative
        with blaming(f"its {role}"):
            other = Document(_contents(file, pipes=False), str(file), file.parent)
        self.files.append(str(file))
        return other


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise MazeError("it is larger than the limit of 2 GiB; cut the map into parts")


def _contents(file: Path, *, pipes: bool) -> bytes:
    try:
        status = file.stat()
        with blaming(str(file)):
            _check_size(status.st_size)
        if stat.S_ISREG(status.st_mode):
            return file.read_bytes()
        if pipes and stat.S_ISFIFO(status.st_mode):
            with file.open("rb") as pipe:
                # In pieces, because one read would reserve the whole limit at once.
                pieces = iter(partial(pipe.read, 2**20), b"")
                return b"".join(islice(pieces, MAX_BYTES // 2**20 + 1))
        problem = "it is a folder or a device, not a file"
    except MazeError:
        raise
    except (OSError, ValueError) as error:
        problem = str(getattr(error, "strerror", None) or error).lower()
    raise MazeError(f"cannot read {quoted(str(file), 300)}: {problem}; check the path")


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Begin the message of any `MazeError` raised within with `place`."""
    try:
        yield
    except MazeError as error:
        if place:
            error.args = (f"{place}: {error}",)
        raise


@contextmanager
def refusing_damage(kind: str) -> Iterator[None]:
    """Turn whatever another library's parser raises on a bad file into a `MazeError`."""
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except RecursionError:
        raise MazeError(f"this {kind} is nested too deeply; flatten it") from None
    except Exception as error:
        detail = f"no {error}" if isinstance(error, KeyError) else " ".join(str(error).split())
        raise MazeError(
            f"this {kind} is damaged or cut short ({quoted(detail, 200)[1:-1]}); save it again"
        ) from None


def quoted(text: str, limit: int = 40) -> str:
    """Part of a file, short and free of control characters, for a message."""
    shown = text if len(text) <= limit else text[:limit] + "..."
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + "'"
