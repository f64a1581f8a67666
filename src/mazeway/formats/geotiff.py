"""GeoTIFF rasters: read as costs that lie in the world, and written from a field.

Tags and keys are those of OGC 19-008r4, with GDAL's tag for no-data.
"""

import io
import json
import math
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL.TiffImagePlugin import ImageFileDirectory_v2

from mazeway.errors import MazeError
from mazeway.extras import require
from mazeway.formats.choices import choose
from mazeway.formats.document import Document, refusing_damage
from mazeway.formats.pictures.decode import check_size
from mazeway.formats.reading import Mask, Options, Reading
from mazeway.grid import Grid
from mazeway.source import WorldFrame
from mazeway.wording import option

# Tags.
_PHOTOMETRIC, _SAMPLE_FORMAT, _NO_DATA = 262, 339, 42113
_SCALE, _TIEPOINT, _TRANSFORMATION = 33550, 33922, 34264
_KEYS, _KEY_NUMBERS, _KEY_TEXT = 34735, 34736, 34737
_PROJECTION_TYPES = {_KEYS: "H", _KEY_NUMBERS: "d", _KEY_TEXT: "s"}
# Keys, and their values.
_MODEL_TYPE, _GEOGRAPHIC = 1024, 2
_RASTER_TYPE, _PIXEL_IS_AREA, _PIXEL_IS_POINT = 1025, 1, 2
_LINEAR_UNITS, _FEET = 3076, (9002, 9003)

_COLOUR, _FLOATING_POINT = (2, 6), 3
_METRES_IN = {"metres": 1.0, "feet": 0.3048, "degrees": 111_195.0}


def holds_values(data: bytes) -> bool:
    """Whether a TIFF holds measurements: placed in the world or floating-point, and no photo."""
    with refusing_damage("picture"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of odd metadata.
        is_big = b"+" in data[2:4]
        header = b"II+\0" + data[4:16] if is_big else data[:8]
        tags, file = ImageFileDirectory_v2(header, prefix=data[:2]), io.BytesIO(data)
        file.seek(tags.next)
        tags.load(file)
        is_placed = any(tag in tags for tag in (_TIEPOINT, _TRANSFORMATION, _KEYS, _NO_DATA))
        is_float = _FLOATING_POINT in tags.get(_SAMPLE_FORMAT, ())
        return (is_placed or is_float) and tags.get(_PHOTOMETRIC) not in _COLOUR


def read(document: Document, options: Options) -> Reading:
    options.allow("a GeoTIFF", "as_costs", "layer")
    tifffile = require("tifffile", "reading a GeoTIFF")
    with refusing_damage("GeoTIFF"), tifffile.TiffFile(io.BytesIO(document.data)) as file:
        page = file.pages.first
        check_size(page.size)
        if page.compression != 1:
            require("imagecodecs", "reading a compressed GeoTIFF")
        tags = {tag.code: tag.value for tag in page.tags}
        values = _band(page.asarray(), page.axes, options.layer)
        walls = _missing(values, tags.get(_NO_DATA))
        frame = _frame(tags, len(values))

    costs = np.where(walls, 1, values).astype(np.float64, copy=False)
    if costs.min() < 0:
        row, col = divmod(int(costs.argmin()), costs.shape[1])
        raise MazeError(
            f"its values are costs, but cell {row},{col} holds {costs.min():g}; if that means "
            "no data, set it as the file's no-data value, or else raise the values to 0 or more"
        )
    reading = Reading(walls, costs=costs, frame=frame, needs_endpoints=True)
    reading.notes.append("values are costs for each metre" if frame else "values are costs")
    if walls.any():
        reading.notes.append("no-data is blocked")
        reading.wall_hint = "the file has no data there"
    if frame:
        height, width = reading.rules["spacing"] = _metres_a_cell(frame, len(values))
        reading.notes.append(f"a cell is {width:.4g} m wide and {height:.4g} m high")
    return reading


def _band(values: NDArray[Any], axes: str, layer: str) -> NDArray[Any]:
    bands = np.moveaxis(values, axes.index("S"), 0) if "S" in axes else values[None]
    if bands.ndim != 3 or bands.dtype.kind not in "biuf":
        raise MazeError("its values are not a flat raster of real numbers; export one band")
    return np.asarray(bands[choose("bands", [""] * len(bands), layer)])


def _missing(values: NDArray[Any], no_data: str | None) -> Mask:
    missing: Mask = ~np.isfinite(values)
    if no_data is not None:
        # The tag is decimal text, which matches a float32 only once it is rounded to one.
        kind = values.dtype.type if values.dtype.kind == "f" else np.float64
        with np.errstate(over="ignore"):
            missing |= values == kind(float(no_data.replace(",", ".")))
    return missing


def _frame(tags: dict[int, Any], rows: int) -> WorldFrame | None:
    """Points are complex numbers, x + iy. `across` and `down` are the steps between cells."""
    if matrix := tags.get(_TRANSFORMATION):
        flat = np.ravel(matrix).tolist()
        across, down, _, corner = map(complex, flat[:4], flat[4:8])
    elif _SCALE in tags and _TIEPOINT in tags:
        col, row, _, x, y, _ = tags[_TIEPOINT][:6]
        across, down = complex(tags[_SCALE][0], 0), complex(0, -tags[_SCALE][1])
        corner = complex(x, y) - col * across - row * down
    else:
        return None
    shape = down / across
    if not (np.isfinite([corner, shape]).all() and abs(shape.real) < 1e-6 * abs(shape)):
        raise MazeError("its cells are not rectangles; warp it to a north-up raster first")

    directory = np.reshape(tags.get(_KEYS, ()), (-1, 4)).astype(int)
    keys = {key: value for key, _, _, value in directory[1:].tolist()}
    if keys.get(_RASTER_TYPE) == _PIXEL_IS_POINT:  # The file gives the first cell's centre.
        corner -= (across + down) / 2
        directory[directory[:, 0] == _RASTER_TYPE, 3] = _PIXEL_IS_AREA
    projection = {tag: tags[tag] for tag in _PROJECTION_TYPES if tag in tags}
    if keys:
        projection[_KEYS] = directory.ravel().tolist()
    linear = "feet" if keys.get(_LINEAR_UNITS) in _FEET else "metres"
    origin = corner + rows * down
    return WorldFrame(
        resolution=abs(across),
        x=origin.real,
        y=origin.imag,
        yaw=math.atan2(across.imag, across.real),
        aspect=-shape.imag,
        unit="degrees" if keys.get(_MODEL_TYPE) == _GEOGRAPHIC else linear,
        projection=json.dumps(projection),
    )


def _metres_a_cell(frame: WorldFrame, rows: int) -> tuple[float, float]:
    """A cell's height and width. In degrees, its width is taken halfway up the map."""
    width = frame.resolution * _METRES_IN[frame.unit]
    height = width * abs(frame.aspect)
    if frame.unit == "degrees":
        width *= math.cos(math.radians(frame.y + rows / 2 * frame.resolution * frame.aspect))
    return height, width


def to_geotiff(grid: Grid, field: ArrayLike) -> bytes:
    """A field as a GeoTIFF that lies where the grid does. Cells not reached are no-data."""
    values, frame = np.asarray(field), grid.source.frame
    if frame is None:
        raise MazeError(
            "a GeoTIFF needs a place in the world, and this map has none; "
            f"save the field as .png, or give the map a {option('resolution')}"
        )
    if values.shape != grid.shape or values.ndim != 2 or values.dtype.kind not in "iuf":
        raise MazeError(f"the field must be numbers in the grid's shape, {grid.shape}")
    tifffile = require("tifffile", "saving a GeoTIFF")
    tags = [(_NO_DATA, "s", "nan"), *_placement(frame, len(values))]
    for tag, value in json.loads(frame.projection or "{}").items():
        kind = _PROJECTION_TYPES[int(tag)]
        tags.append((int(tag), kind, value.encode() if kind == "s" else np.ravel(value).tolist()))
    file = io.BytesIO()
    tifffile.imwrite(
        file,
        np.where(np.isfinite(values) & ~grid.walls, values, np.nan),
        photometric="minisblack",
        metadata=None,
        extratags=[(tag, kind, len(value), value, True) for tag, kind, value in tags],
    )
    return file.getvalue()


def _placement(frame: WorldFrame, rows: int) -> list[tuple[int, str, Any]]:
    across = frame.resolution * complex(math.cos(frame.yaw), math.sin(frame.yaw))
    down = across * -1j * frame.aspect
    corner = complex(frame.x, frame.y) - rows * down
    if frame.yaw == 0 and frame.aspect > 0:  # The form that every program reads.
        return [
            (_SCALE, "d", (across.real, -down.imag, 0)),
            (_TIEPOINT, "d", (0, 0, 0, corner.real, corner.imag, 0)),
        ]
    columns = np.array([across, down, 0, corner])
    return [(_TRANSFORMATION, "d", (*columns.real, *columns.imag, 0, 0, 0, 0, 0, 0, 0, 1))]
