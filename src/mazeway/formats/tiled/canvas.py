"""Lays a map's tiles and objects out on one grid."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw
from pytiled_parser import tiled_object as shapes

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.reading import Mask
from mazeway.formats.tiled.parsing import Layer, TiledFile
from mazeway.formats.tiled.tile_data import ID_BITS, MAX_TILES, Patch

_OVERLAP = 0.25  # A shape that reaches less far than this into a tile leaves it open.
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)


class Canvas:
    """The map's own rectangle or, if it is infinite, the least one that holds every tile."""

    def __init__(self, file: TiledFile) -> None:
        self.file = file
        self.tile_size = np.array(file.tile_size)
        self.top, self.left, self.shape = 0, 0, file.shape
        if file.infinite:
            corners = [
                np.add(corner, (patch.top, patch.left))
                for layer in file.layers
                for patch in self._placed(layer)
                if len(painted := np.argwhere(patch.ids))
                for corner in (painted.min(axis=0), painted.max(axis=0))
            ]
            if not corners:
                raise MazeError("this infinite map has no tiles; paint some")
            self.top, self.left = np.min(corners, axis=0).tolist()
            self.shape = tuple((np.ptp(corners, axis=0) + 1).tolist())
        rows, cols = self.shape
        if min(rows, cols) < 1 or rows * cols > MAX_TILES:
            raise MazeError(
                f"the map is {cols:,} by {rows:,} tiles; the limit is 1 to {MAX_TILES:,}"
            )

    def covered(self, layers: list[Layer], ids: list[int] | None = None) -> Mask:
        """The cells that hold one of these tiles, or without `ids`, any tile or object."""
        mask = np.zeros(self.shape, bool)
        drawn = []
        for layer in layers:
            if layer.has_templates and ids is None:
                raise MazeError(
                    f"the layer {quoted(layer.name)} has objects made from templates, "
                    "which are not read; detach them in Tiled"
                )
            for patch in self._placed(layer):
                row, col = patch.top - self.top, patch.left - self.left
                target = mask[max(row, 0) : max(row + len(patch.ids), 0), max(col, 0) :]
                tiles = patch.ids[max(-row, 0) :, max(-col, 0) :][: len(target), : target.shape[1]]
                target[:, : tiles.shape[1]] |= tiles != 0 if ids is None else np.isin(tiles, ids)
            drawn += [(each, layer) for each in layer.objects if _is_chosen(each, ids)]
        return mask | self._drawn(drawn) if drawn else mask

    def cells_under(self, objects: list[tuple[shapes.TiledObject, Layer]]) -> list[Cell]:
        """The cell under each object's middle, if that is on the map."""
        cells = set()
        for shape, layer in objects:
            points = self._outline(shape, layer)
            col, row = np.floor((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
            if 0 <= row < self.shape[0] and 0 <= col < self.shape[1]:
                cells.add((int(row), int(col)))
        return sorted(cells)

    def _placed(self, layer: Layer) -> Iterator[Patch]:
        """The layer's patches, moved by its offset to the nearest tile."""
        right, down = (round(shift) for shift in (layer.offset / self.tile_size).tolist())
        return (Patch(top + down, left + right, ids) for top, left, ids in layer.patches)

    def _drawn(self, objects: list[tuple[shapes.TiledObject, Layer]]) -> Mask:
        image = Image.new("1", self.shape[::-1])
        pen = ImageDraw.Draw(image)
        for shape, layer in objects:
            points = self._outline(shape, layer)
            if not np.abs(points).max() < 2**20:
                raise MazeError(f"object {shape.id} reaches far outside the map; move or resize it")
            low, high = points.min(axis=0), points.max(axis=0)
            inset = np.minimum(_OVERLAP, (high - low) / 2)
            corners = np.floor(points.clip(low + inset, high - inset)).ravel().tolist()
            if not isinstance(shape, shapes.Polyline):
                pen.polygon(corners if len(corners) > 2 else corners * 2, fill=1)
            pen.line(corners + corners[-2:], fill=1)
        return np.asarray(image)

    def _outline(self, shape: shapes.TiledObject, layer: Layer) -> NDArray[np.float64]:
        """An object's corners as (x, y), in cells."""
        if isinstance(shape, shapes.Polygon | shapes.Polyline):
            points = np.array(shape.points, float)
        elif isinstance(shape, shapes.Ellipse):
            angles = np.linspace(0, 2 * math.pi, 64, endpoint=False)
            points = (1 + np.column_stack([np.cos(angles), np.sin(angles)])) / 2 * shape.size
        elif isinstance(shape, shapes.Tile):
            tileset = self.file.tileset_of(shape.gid & ID_BITS)
            # Old maps give a tile object no size of its own.
            own_size = (int(tileset.tile_width), int(tileset.tile_height)) if tileset else (0, 0)
            size = next(each for each in (shape.size, own_size, self.tile_size) if all(each))
            points = (_SQUARE - _anchor(tileset.alignment if tileset else None)) * size
        else:
            points = _SQUARE * shape.size
        cos, sin = (turn(math.radians(shape.rotation)) for turn in (math.cos, math.sin))
        pixels = points @ [(cos, sin), (-sin, cos)] + shape.coordinates + layer.offset
        return np.asarray(pixels / self.tile_size - (self.left, self.top))


def _anchor(alignment: str | None) -> tuple[float, float]:
    """The point of a tile object that its position gives, as shares of its width and height."""
    if alignment in (None, "unspecified"):
        return 0, 1
    x, y = (
        0 if low in str(alignment) else 1 if high in str(alignment) else 0.5
        for low, high in (("left", "right"), ("top", "bottom"))
    )
    return x, y


def _is_chosen(shape: shapes.TiledObject, ids: list[int] | None) -> bool:
    if ids is None:
        return not isinstance(shape, shapes.Point | shapes.Text)
    return isinstance(shape, shapes.Tile) and shape.gid & ID_BITS in ids
