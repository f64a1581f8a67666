"""Moving AI voxel maps (.3dmap): the size, then one blocked x y z on each line."""

import io
import re

import numpy as np

from mazeway.errors import MazeError
from mazeway.formats.document import Document, refusing_damage
from mazeway.formats.lines import cleaned
from mazeway.formats.reading import Options, Reading
from mazeway.grid import check_shape

_HEADER = re.compile(r"^voxel[ \t]+(\d{1,9})[ \t]+(\d{1,9})[ \t]+(\d{1,9})[ \t]*$", re.I | re.M)


def read(document: Document, options: Options) -> Reading:
    options.allow("a voxel map")
    text = cleaned(document.text)
    if not (header := _HEADER.search(text)):
        raise MazeError("the header is incomplete; it needs the line 'voxel X Y Z'")
    cols, rows, levels = map(int, header.groups())
    check_shape(levels, rows, cols)
    walls = np.zeros((levels, rows, cols), bool)
    if (listed := text[header.end() :]).strip():
        with refusing_damage("voxel map"):
            blocked = np.loadtxt(io.StringIO(listed), np.int32, ndmin=2)
            x, y, z = blocked.T
        for voxel in blocked[((blocked < 0) | (blocked >= (cols, rows, levels))).any(axis=1)][:1]:
            raise MazeError(
                "the voxel {} {} {} is outside the size in the header; correct one".format(*voxel)
            )
        walls[z, y, x] = True
    return Reading(walls, notes=["a cell is z, y, x"], needs_endpoints=True)
