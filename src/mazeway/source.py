"""What a reader knows about a map besides its cells."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class WorldFrame:
    """Where a map lies in the world: metres a cell, and the pose of its lower-left corner."""

    resolution: float
    x: float
    y: float
    yaw: float
    aspect: float = 1
    """A cell's height over its width, which is `resolution`. Below 0 if row 0 is the southmost."""
    unit: str = "metres"
    """What x, y and `resolution` are measured in. A GeoTIFF may use "feet" or "degrees"."""
    projection: str = ""
    """A GeoTIFF's tags for its coordinate system, as JSON, to be written back with a field."""

    def to_world(self, cells: NDArray[np.int64], rows: int) -> NDArray[np.float64]:
        """The (x, y) of each cell's centre."""
        east = (cells[..., 1] + 0.5) * self.resolution
        north = (rows - cells[..., 0] - 0.5) * self.resolution * self.aspect
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return np.stack([self.x + cos * east - sin * north, self.y + sin * east + cos * north], -1)

    def to_cell(self, x: float, y: float, rows: int) -> tuple[int, int]:
        """The cell that holds a point. It may lie outside the map."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        east = (cos * (x - self.x) + sin * (y - self.y)) / self.resolution
        north = (cos * (y - self.y) - sin * (x - self.x)) / self.resolution / self.aspect
        return rows - 1 - math.floor(north), math.floor(east)


@dataclass(frozen=True, eq=False)
class Backdrop:
    """The picture that a maze was read from, so that a route can be drawn on it."""

    image: bytes
    """The picture's file, as it was read. Positions are on the upright picture."""
    row_centres: NDArray[np.float64]
    """The y of each row's centre in pixels, or on a slanted photo that of each cell's.

    The top pixel's centre is 0.5.
    """
    col_centres: NDArray[np.float64]
    corridor: float = 0
    """Where the cells are the pixels of a maze, the width of its corridors."""

    def centres(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The y and the x of each cell's centre, each in the grid's shape."""
        by_row = self.row_centres.reshape(len(self.row_centres), -1)
        ys, xs = np.broadcast_arrays(by_row, self.col_centres)
        return ys, xs


@dataclass(frozen=True)
class Source:
    """Where a grid came from."""

    name: str = ""
    """A title for pictures: the file's name without its folder."""
    files: tuple[str, ...] = ()
    """Every file that was read, as an absolute path. Nothing is ever saved over one."""
    notes: tuple[str, ...] = ()
    """Each choice that the reader made, as a short phrase."""
    needs_endpoints: bool = False
    """On a real map, corner to corner means nothing, so a missing endpoint is an error."""
    wall_hint: str = ""
    """Advice for when an endpoint lands on a wall, such as another legend to try."""
    endpoint_hint: str = ""
    """Advice for when an endpoint is missing, such as the cells that the file may mean."""
    default_endpoints: tuple[tuple[int, ...], tuple[tuple[int, ...], ...]] | None = None
    """The start and the goals to assume in place of the corners."""
    frame: WorldFrame | None = None
    backdrop: Backdrop | None = None
