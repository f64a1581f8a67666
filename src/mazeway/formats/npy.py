"""NumPy arrays (.npy). Pickled objects are never loaded."""

import io
import math

import numpy as np
from numpy.lib import format as npy_format

from mazeway.errors import MazeError
from mazeway.formats.document import Document, refusing_damage
from mazeway.formats.reading import Options, Reading
from mazeway.formats.text.blocks import read_blocks, read_costs
from mazeway.formats.text.sheet import Sheet
from mazeway.grid import check_shape


def read(document: Document, options: Options) -> Reading:
    options.allow("a NumPy array", "wall_chars", "free_chars", "as_costs")
    stream = io.BytesIO(document.data)
    with refusing_damage(".npy file"):
        if npy_format.read_magic(stream) == (1, 0):
            shape, fortran, dtype = npy_format.read_array_header_1_0(stream)
        else:
            shape, fortran, dtype = npy_format.read_array_header_2_0(stream)
        if dtype.kind not in "biufU" or len(shape) != 2:
            raise MazeError(
                f"it holds a {len(shape)}-dimensional array of {dtype.name}; "
                "save a 2-dimensional array of numbers or booleans"
            )
        check_shape(*shape)
        # A view of the bytes allocates nothing, whatever size the header claims.
        flat = np.frombuffer(document.data, dtype, math.prod(shape), stream.tell())
        array = flat.reshape(shape, order="F" if fortran else "C")
        if dtype.kind != "U" and (reading := read_costs(array, options)):
            return reading
        sheet = Sheet.of_array(array)
    return read_blocks(sheet, options)
