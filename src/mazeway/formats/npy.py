"""NumPy arrays (.npy). Pickled objects are never loaded."""

import io
import math
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy_format

from mazeway.errors import MazeError
from mazeway.formats.cell_walls import read_lists
from mazeway.formats.document import Document, blaming, refusing_damage
from mazeway.formats.endpoints import settle_endpoints
from mazeway.formats.reading import LEGEND_OPTIONS, Options, Reading
from mazeway.formats.symbols import read_array
from mazeway.grid import check_shape
from mazeway.wording import option


def read(document: Document, options: Options) -> Reading:
    options.allow("a NumPy array", *LEGEND_OPTIONS, "as_costs", "wall_bits", "exit_bits", "levels")
    stream = io.BytesIO(document.data)
    with refusing_damage(".npy file"):
        shape, fortran, dtype = _checked_header(stream)
        # A view of the bytes allocates nothing, whatever size the header claims.
        flat = np.frombuffer(document.data, dtype, math.prod(shape), stream.tell())
        array = flat.reshape(shape, order="F" if fortran else "C")
    if options.levels is not None and options.levels != (array.ndim == 3):
        raise MazeError(
            f"it has {array.ndim} dimensions, whatever {option('levels')} says; leave it out"
        )
    options = replace(options, levels=None)
    with refusing_damage(".npy file"):
        if array.ndim == 3 and (options.wall_bits or options.exit_bits):
            return settle_endpoints(read_lists(array.astype(bool), options))
        return settle_endpoints(read_array(array, options))


def refuse_too_many_cells(path: Path) -> None:
    """Look at the header alone, before a vast file fills the memory."""
    with suppress(OSError), blaming(str(path)):
        if path.is_file():
            with path.open("rb") as file, refusing_damage(".npy file"):
                if file.read(6) == npy_format.MAGIC_PREFIX:
                    file.seek(0)
                    _checked_header(file)


def _checked_header(stream: BinaryIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    if npy_format.read_magic(stream) == (1, 0):
        shape, fortran, dtype = npy_format.read_array_header_1_0(stream)
    else:
        shape, fortran, dtype = npy_format.read_array_header_2_0(stream)
    if dtype.kind not in "biufU" or len(shape) not in (2, 3):
        raise MazeError(
            f"it holds a {len(shape)}-dimensional array of {dtype.name}; "
            "save a 2- or 3-dimensional array of numbers or booleans"
        )
    check_shape(*shape)
    return shape, fortran, dtype
