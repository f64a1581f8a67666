"""A whole grid in one file: a zip of its arrays, and JSON for the rest. Nothing is pickled.

docs/saving.md describes the format. Saved pictures and pages carry the same bytes.
"""

import io
import json
import math
import operator
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import IO, Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from mazeway.errors import MazeError
from mazeway.formats import npy
from mazeway.formats.choices import choose
from mazeway.formats.document import MAX_BYTES, Document, quoted, refusing_damage
from mazeway.formats.reading import Options, Reading
from mazeway.grid import MAX_CELLS, Grid
from mazeway.moves import MAX_MOVES

VERSION = 1
MANIFEST = "mazeway.json"
MAX_MANIFEST_BYTES = 2**25
MAX_UNPACKED_BYTES = 12 * MAX_CELLS  # room for the walls, exits and costs of the largest grid
MAX_MEMBERS = 64
# The entries of a description that are arrays: with a value for each cell, or for each move too.
CELL_ARRAYS = ("walls", "costs", "exits")
MOVE_ARRAYS = ("allowed_moves", "move_costs")


def to_npz(grid: Grid, extras: Mapping[str, Any] | None = None) -> bytes:
    """The contents of a `.npz` file. `extras` is a program's own JSON, which `load` ignores."""
    entries = {name: value for name, value in grid.description().items() if value is not None}
    arrays = {name: value for name, value in entries.items() if isinstance(value, np.ndarray)}
    manifest = {
        "version": VERSION,
        "arrays": list(arrays),
        "keywords": {name: value for name, value in entries.items() if name not in arrays},
        "needs_endpoints": grid.source.needs_endpoints,
        "default_endpoints": grid.source.default_endpoints,
        "extras": dict(extras or {}),
    }
    text = json.dumps(manifest, separators=(",", ":"), allow_nan=False).encode()
    _check_sizes(len(text), sum(array.nbytes for array in arrays.values()))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with archive.open(MANIFEST, "w") as member:
            member.write(text)
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=array.nbytes > 2**30) as member:
                npy_format.write_array(member, _narrowed(array), (1, 0), allow_pickle=False)
    if file.tell() > MAX_BYTES:
        raise MazeError(
            f"this grid would make a file of more than {MAX_BYTES >> 30} GiB, which could not be "
            "loaded again; round its costs, or cut the map into parts"
        )
    return file.getvalue()


def _narrowed(array: NDArray[Any]) -> NDArray[Any]:
    """Floats in the smallest type that gives every bit back, which is far quicker to unpack."""
    for dtype in ("u1", "<u2", "<f4") if array.dtype == np.float64 else ():
        if _fits(array[..., :1, :], dtype) and _fits(array, dtype):
            return array.astype(dtype, order="C")
    return np.ascontiguousarray(array, array.dtype.newbyteorder("<"))


def _fits(floats: NDArray[np.float64], dtype: str) -> bool:
    with np.errstate(all="ignore"):
        return np.array_equal(floats.astype(dtype).astype(float).view("i8"), floats.view("i8"))


def read(document: Document, options: Options) -> Reading:
    with refusing_damage(".npz file"), _opened(document.data) as archive:
        if MANIFEST in archive.namelist():
            options.allow("a saved grid")
            return _saved_grid(archive, "")
        array = _chosen_array(archive, options.layer)
    return npy.read(Document(array, document.name), replace(options, layer=""))


def read_embedded(data: bytes, kind: str) -> Reading:
    """The grid of a `.npz` file that was carried inside a file of another kind."""
    with refusing_damage(kind), _opened(data) as archive:
        return _saved_grid(archive, f"the grid that mazeway saved in the {kind}")


def read_extras(data: bytes) -> dict[str, Any]:
    """The `extras` that `to_npz` was given."""
    with refusing_damage(".npz file"), _opened(data) as archive:
        extras = _manifest(archive).get("extras") if MANIFEST in archive.namelist() else None
    return extras if isinstance(extras, dict) else {}


def _opened(data: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    if len(members) > MAX_MEMBERS:
        raise MazeError(f"it holds {len(members):,} files, and the limit is {MAX_MEMBERS}")
    # zipfile unpacks the other methods whole, whatever size the member declares.
    if any(
        each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members
    ):
        raise ValueError("it is packed by a method other than deflate")
    _check_sizes(
        sum(each.file_size for each in members if each.filename == MANIFEST),
        sum(each.file_size for each in members),
    )
    return archive


def _check_sizes(manifest: int, unpacked: int) -> None:
    if manifest > MAX_MANIFEST_BYTES:
        raise MazeError(
            f"the goals and portals of this grid take {manifest >> 20:,} MiB, and a saved grid "
            f"has room for {MAX_MANIFEST_BYTES >> 20} MiB; keep them in a file of their own"
        )
    if unpacked > MAX_UNPACKED_BYTES:
        raise MazeError(
            f"the arrays of this grid take {unpacked / 2**30:,.1f} GiB, and a saved grid has room "
            f"for {MAX_UNPACKED_BYTES >> 30} GiB; cut the map into parts"
        )


def _manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    with archive.open(MANIFEST) as member:
        manifest: dict[str, Any] = json.loads(member.read(MAX_MANIFEST_BYTES))
    version = manifest["version"]
    if type(version) is not int or version < 1:
        raise ValueError("its version is not a whole number")
    if version > VERSION:
        raise MazeError(
            f"it is in version {version} of the format, and this mazeway reads up to version "
            f"{VERSION}; upgrade mazeway"
        )
    return manifest


def _saved_grid(archive: zipfile.ZipFile, note: str) -> Reading:
    manifest = _manifest(archive)
    names, keywords = manifest["arrays"], manifest["keywords"]
    if not (isinstance(names, list) and isinstance(keywords, dict) and "walls" in names):
        raise ValueError("it lacks the list of arrays, the keywords or the walls")
    for name in sorted({*names, *keywords} - Grid(walls=[[0]]).description().keys())[:1]:
        raise MazeError(
            f"it has the rule {quoted(name)}, which this mazeway does not know; upgrade mazeway"
        )
    # Every header is checked before any array is unpacked.
    shapes = {name: _array_shape(archive, name) for name in names}
    if math.prod(shape := shapes["walls"]) > MAX_CELLS:
        raise MazeError(f"its grid of shape {shape} is past the limit of {MAX_CELLS:,} cells")
    for name, found in shapes.items():
        is_by_move = name in MOVE_ARRAYS and found[1:] == shape and found[0] <= MAX_MOVES
        if not (is_by_move or (name in CELL_ARRAYS and found == shape)):
            raise ValueError(f"{name} has the shape {found}, but walls has {shape}")
    for name in shapes:
        with archive.open(f"{name}.npy") as member:
            keywords[name] = npy_format.read_array(member, allow_pickle=False)
    reading = Reading.of_description(keywords, note)
    reading.needs_endpoints = manifest.get("needs_endpoints") is True
    if assumed := manifest.get("default_endpoints"):
        start, goals = assumed
        reading.default_endpoints = _cell(start), tuple(map(_cell, goals))
        reading.start_sign, reading.goal_sign = "the saved cell", "the saved cell"
    return reading


def _cell(numbers: Any) -> Any:
    return tuple(map(operator.index, numbers))


def _array_shape(archive: zipfile.ZipFile, name: str) -> tuple[int, ...]:
    with archive.open(f"{name}.npy") as member:
        shape, dtype = _header(member)
        if dtype.kind not in "biuf":
            raise ValueError(f"{name} does not hold numbers")
        if (
            member.tell() + math.prod(shape) * dtype.itemsize
            != archive.getinfo(member.name).file_size
        ):
            raise ValueError(f"{name} is not as long as its header says")
    return shape


def _header(member: IO[bytes]) -> tuple[tuple[int, ...], np.dtype[Any]]:
    if npy_format.read_magic(member) != (1, 0):
        raise ValueError("an array is not in version 1.0 of the .npy format")
    shape, _, dtype = npy_format.read_array_header_1_0(member)
    return shape, dtype


def _chosen_array(archive: zipfile.ZipFile, layer: str) -> bytes:
    """Of a file that `numpy.savez` wrote: its one array, or the one that `layer` names."""
    names = [name.removesuffix(".npy") for name in archive.namelist() if name.endswith(".npy")]
    if not names:
        raise MazeError("this zip file holds no saved grid and no NumPy array; unpack it first")
    with archive.open(f"{names[choose('arrays', names, layer)]}.npy") as member:
        shape, dtype = _header(member)
        size = member.tell() + math.prod(shape) * dtype.itemsize
        if math.prod(shape) > MAX_CELLS or size > MAX_BYTES:
            raise MazeError(
                f"its array of shape {shape} is past the limit of {MAX_CELLS:,} cells or "
                f"{MAX_BYTES >> 30} GiB; cut the map into parts"
            )
        member.seek(0)
        return member.read(size)
