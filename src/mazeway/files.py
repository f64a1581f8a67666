"""Writing a file without ever losing one."""

import os
import stat
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from mazeway.errors import MazeError


def write_atomically(path: str | os.PathLike[str], data: bytes, inputs: Iterable[str] = ()) -> None:
    """Put all of `data` at `path` or leave it as it was. It may not be one of `inputs`."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".mazeway-{os.urandom(6).hex()}"
    try:
        exists = target.exists()
        if exists and any(Path(name).exists() and target.samefile(name) for name in inputs):
            raise MazeError(f"{path} is the input; choose another name for the output")
        if exists and not target.is_file():
            raise MazeError(f"cannot write {path}: it is not a regular file")
        mode = stat.S_IMODE(target.stat().st_mode) if exists else 0o666
        if not mode & 0o222 or (exists and not os.access(target, os.W_OK)):
            raise MazeError(f"cannot write {path}: it is read-only; choose another name")
        try:
            # The draft is never more open than the file that it will replace.
            with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if exists:
                draft.chmod(mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise MazeError(f"cannot write {path}: {error.strerror}") from error
