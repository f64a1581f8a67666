"""Lays a map's tiles and objects out on one grid."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.reading import Mask
from mazeway.formats.tiled import outlines
from mazeway.formats.tiled.model import MapLayer, MapObject, Point, TiledMap
from mazeway.formats.tiled.tile_data import MAX_TILES, Patch

Boxes = NDArray[np.int64]
"""The top, left, bottom and right cells that tiles cover, counted from their own cells."""

_ONE_CELL = [0, 0, 0, 0]
_FAR = 2**20  # In cells.


class Canvas:
    """The map's own rectangle or, if it is infinite, the least that holds its tiles and `ends`."""

    def __init__(self, tiled_map: TiledMap, ends: list[MapObject]) -> None:
        self.map = tiled_map
        self.top, self.left, self.shape = 0, 0, tiled_map.shape
        self.notes: list[str] = []
        if tiled_map.is_infinite:
            corners = [
                np.add(corner, (patch.top, patch.left))
                for layer in tiled_map.layers
                for patch in self._placed(layer)
                if len(painted := np.argwhere(patch.ids))
                for corner in (painted.min(axis=0), painted.max(axis=0))
            ]
            if not corners:
                raise MazeError("this infinite map has no tiles; paint some")
            corners += [np.array(self._middle(shape)) for shape in ends]
            self.top, self.left = np.min(corners, axis=0).tolist()
            self.shape = tuple((np.ptp(corners, axis=0) + 1).tolist())
            self.notes.append(f"cell 0,0 is Tiled's x={self.left}, y={self.top}")
        rows, cols = self.shape
        if min(rows, cols) < 1 or rows * cols > MAX_TILES:
            raise MazeError(
                f"the map is {cols:,} by {rows:,} tiles; the limit is 1 to {MAX_TILES:,}"
            )

    def under_tiles(self, layers: list[MapLayer], ids: list[int] | None = None) -> Mask:
        """The cells that one of these tiles covers, or without `ids`, any tile."""
        mask = np.zeros(self.shape, bool)
        large = []
        for patch in (patch for layer in layers for patch in self._placed(layer)):
            chosen = patch.ids != 0 if ids is None else np.isin(patch.ids, ids)
            row, col = patch.top - self.top, patch.left - self.left
            first_ids, boxes = self._tile_boxes
            if boxes.any():
                rows, cols = np.nonzero(chosen)
                kinds = np.searchsorted(first_ids, patch.ids[chosen], "right") - 1
                places = np.column_stack([rows + row, cols + col] * 2)
                large.append(places + boxes[kinds, patch.are_turned[chosen].astype(int)])
                continue
            target = mask[max(row, 0) : max(row + len(chosen), 0), max(col, 0) :]
            chosen = chosen[max(-row, 0) :, max(-col, 0) :][: len(target), : target.shape[1]]
            target[:, : chosen.shape[1]] |= chosen
        return _under_boxes(np.concatenate(large), self.shape) if large else mask

    def under_shapes(self, shapes: list[MapObject]) -> Mask:
        mask = np.zeros(self.shape, bool)
        for shape in shapes:
            block = outlines.block_line if shape.settings.get("polyline") else outlines.block_area
            block(mask, self._outline(shape))
        return mask

    def middles(self, shapes: list[MapObject]) -> list[Cell]:
        """The cell under each object's middle, if that is on the map."""
        rows, cols = self.shape
        return sorted(
            {(r, c) for r, c in map(self._middle, shapes) if 0 <= r < rows and 0 <= c < cols}
        )

    def _middle(self, shape: MapObject) -> Cell:
        points = self._outline(shape)
        col, row = np.floor((points.min(axis=0) + points.max(axis=0)) / 2).astype(int).tolist()
        return row, col

    def _outline(self, shape: MapObject) -> outlines.Points:
        points = outlines.outline(shape, self.map.tile_size)
        if not np.abs(points).max() < _FAR:
            name = shape.settings.get("id", "")
            raise MazeError(f"object {name!s:.9} reaches far outside the map; move or resize it")
        return points - (self.left, self.top)

    def _placed(self, layer: MapLayer) -> Iterator[Patch]:
        """The layer's patches, moved by its offset to the nearest tile."""
        right, down = (round(shift) for shift in np.divide(layer.offset, self.map.tile_size))
        return (p._replace(top=p.top + down, left=p.left + right) for p in layer.patches)

    @cached_property
    def _tile_boxes(self) -> tuple[list[int], Boxes]:
        """Where each run of alike tiles begins, and their boxes when upright and when turned."""
        try:
            tilesets = self.map.tilesets
        except MazeError:
            self.notes.append("a tileset could not be read, so each tile is taken to fill one cell")
            tilesets = []
        boxes = {0: [_ONE_CELL, _ONE_CELL]}
        for tileset in tilesets:
            for tile_id in [tileset.first_id, *tileset.tiles]:
                size = tileset.size_of(tile_id)
                boxes[tile_id] = [self._box(each, tileset.offset) for each in (size, size[::-1])]
        first_ids = sorted(boxes)
        return first_ids, np.array([boxes[tile_id] for tile_id in first_ids])

    def _box(self, size: Point, offset: Point) -> list[int]:
        """A large tile is drawn up and to the right from the bottom left of its cell."""
        cells = np.divide(size, self.map.tile_size)
        if (cells < 1 + outlines.REACH).all():
            return _ONE_CELL
        bottom_left = np.divide(offset, self.map.tile_size) + np.array([0, 1])
        corners = np.array([bottom_left, bottom_left + cells * (1, -1)]).clip(-_FAR, _FAR)
        (left, bottom), (right, top) = outlines.inset(corners).tolist()
        return [top, left, bottom, right]


def _under_boxes(boxes: Boxes, shape: tuple[int, int]) -> Mask:
    """Sums marks at the corners, so that the time does not grow with the boxes' areas."""
    top, left = boxes[:, :2].clip(0, shape).T
    past_row, past_col = (boxes[:, 2:] + 1).clip(0, shape).T
    marks = np.zeros(np.add(shape, 1), np.int32)
    for rows, cols, sign in (
        (top, left, 1),
        (top, past_col, -1),
        (past_row, left, -1),
        (past_row, past_col, 1),
    ):
        np.add.at(marks, (rows, cols), sign)
    return np.asarray(marks.cumsum(0, np.int32).cumsum(1, np.int32)[:-1, :-1] > 0)
