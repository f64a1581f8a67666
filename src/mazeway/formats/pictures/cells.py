"""Reads the cells of a lattice off a picture, as blocks or as rooms between thin walls."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.cells import Cell
from mazeway.formats.borders import is_enclosed, openings, rooms, sides_of
from mazeway.formats.pictures.lattice import Edges, Floats, Ruling, rulings
from mazeway.formats.pictures.outline import Box
from mazeway.formats.reading import Mask, Reading

Shares = NDArray[np.float32]


@dataclass
class Cells:
    """A reading, and where its cells lie in the picture."""

    reading: Reading
    gaps: list[Cell]
    row_centres: Floats
    col_centres: Floats
    marker_reach: float
    """How far from its middle a marker may extend, in pixels."""

    @property
    def pitch(self) -> float:
        return float(np.ptp(self.col_centres)) / max(len(self.col_centres) - 1, 1)


@dataclass(frozen=True, eq=False)
class Strips:
    """Parallel bands of pixels, each to be judged as one."""

    centres: Floats
    width: float
    is_line: bool = False

    def shares(self, image: Mask | Shares) -> Shares:
        """For each strip across the first axis: how much of it is wall, column by column."""
        # A thin line may lie a pixel off its place; a wide strip is judged clear of its edges.
        thin = self.is_line and self.width < 5
        reach = self.width / 2 + 0.8 if thin else max(0.3 * self.width - 0.5, 0)
        firsts = np.floor(self.centres - reach).astype(int).clip(0, len(image) - 1)
        lasts = np.floor(self.centres + reach).astype(int).clip(0, len(image) - 1)
        bands = (image[first : last + 1] for first, last in zip(firsts, lasts, strict=True))
        return np.array([b.max(axis=0) if thin else b.mean(axis=0) for b in bands], np.float32)


def has_one_pixel_corridors(walls: Mask, share: float = 0.1) -> bool:
    sample = walls[:: 1 + len(walls) // 300]
    begins = sample[:, :-2] & ~sample[:, 1:-1]
    return bool((begins & sample[:, 2:]).sum() > share * begins.sum())


def on_lattice(walls: Mask, outline: Box | None, cell_size: float | None) -> Cells | None:
    """The cells, if the picture is a lattice of them, of about `cell_size` pixels if given."""
    box = outline or Box.whole(walls)
    maze = walls[box]
    if min(maze.shape) < 8:
        return None
    # Corridors one pixel wide are cells themselves, unless they are the lines of a coarse grid.
    least = 6 if has_one_pixel_corridors(maze) else 2
    down, across = Edges(maze.T, box.rows.start), Edges(maze, box.cols.start)
    for rows, cols in rulings(down, across, least):
        if all(abs(each.thickness / each.pitch - 0.5) < 0.09 for each in (rows, cols)):
            rows, cols = rows.halved(), cols.halved()
        if cell_size and abs(cols.pitch / cell_size - 1) > 0.1:
            continue
        if cols.pitch > 1.5 and (cells := _sample(walls, box, rows, cols, outline is not None)):
            return cells
    return None


def _sample(walls: Mask, box: Box, rows: Ruling, cols: Ruling, walled: bool) -> Cells | None:
    """The cells, unless many are part wall and part floor, as on the wrong lattice."""
    row_lines, row_spaces = _strips(rows, box.rows)
    col_lines, col_spaces = _strips(cols, box.cols)
    if min(len(row_spaces.centres), len(col_spaces.centres)) < 2:
        return None
    by_space = np.ascontiguousarray(row_spaces.shares(walls).T)
    inside = col_spaces.shares(by_space).T
    beside = col_lines.shares(by_space).T
    above = col_spaces.shares(np.ascontiguousarray(row_lines.shares(walls).T)).T
    solid = inside > 0.5
    if solid.all():
        return None
    # Only the lines between two open cells can show whether there are thin walls.
    doors = np.concatenate(
        [above[1:-1][~solid[:-1] & ~solid[1:]], beside[:, 1:-1][~solid[:, :-1] & ~solid[:, 1:]]]
    )
    shut = float(np.mean(doors > 0.5)) if len(doors) else 0
    is_graph_paper = shut > 0.97
    thin_walls = min(rows.thickness, cols.thickness) > 0 and shut > 0 and not is_graph_paper
    judged = np.concatenate([inside.ravel(), doors]) if not is_graph_paper else inside
    if np.mean((judged > 0.25) & (judged < 0.75)) > 0.02 or np.mean(inside[~solid]) > 0.02:
        return None
    if not thin_walls and (not solid.any() or (shut > 0.02 and not is_graph_paper)):
        return None
    is_exact = min(rows.explained, cols.explained) > 0.999 and cols.pitch > 2.9
    if not (thin_walls or is_exact or cols.pitch >= 6 or has_one_pixel_corridors(solid, 0.25)):
        return None  # So fine a lattice fits almost any picture.
    if thin_walls and not _is_maze_like(above > 0.5, beside > 0.5):
        return None
    keep = _without_dark_margin(solid, thin_walls) if walled else Box.whole(solid)
    if thin_walls:
        above_kept = above[keep.rows.start : keep.rows.stop + 1, keep.cols]
        beside_kept = beside[keep.rows, keep.cols.start : keep.cols.stop + 1]
        reading, gaps = rooms(above_kept > 0.5, beside_kept > 0.5, solid[keep])
    else:
        reading = Reading(solid[keep])
        gaps = openings(sides_of(solid[keep])) if is_enclosed(solid[keep]) else []
    height, width = reading.walls.shape
    kind = "rooms with thin walls" if thin_walls else "cells"
    reading.notes.append(f"{height} by {width} {kind}, {cols.pitch:.3g} pixels each")
    reach = max(rows.pitch, cols.pitch)
    return Cells(reading, gaps, row_spaces.centres[keep.rows], col_spaces.centres[keep.cols], reach)


def _is_maze_like(above: Mask, beside: Mask) -> bool:
    """Whether walls meet most posts. Too fine a lattice fits any picture, but leaves them bare."""
    touched = above[1:-1, :-1] | above[1:-1, 1:] | beside[:-1, 1:-1] | beside[1:, 1:-1]
    return bool(touched.mean() > 0.6)


def _strips(ruling: Ruling, span: slice) -> tuple[Strips, Strips]:
    """The lines, and the spaces between them."""
    lines, thickness = ruling.lines_around(span), abs(ruling.thickness)
    spaces = Strips(lines[:-1] + ruling.pitch / 2, ruling.pitch - thickness)
    # An outer wall may have been drawn inward, to keep it within the picture.
    inset = min(thickness / 2, (span.stop - span.start) / 2)
    return Strips(lines.clip(span.start + inset, span.stop - inset), thickness, True), spaces


def _without_dark_margin(solid: Mask, thin_walls: bool) -> Box:
    """A dark ground looks like a thick outer wall, in which the openings are mere notches."""
    if not thin_walls and not np.concatenate(sides_of(solid)).all():
        return Box.whole(solid)
    spans = []
    for cells in (solid, solid.T):
        floor = np.count_nonzero(~cells, axis=1)
        first, last = np.flatnonzero(floor)[[0, -1]].tolist()
        if not thin_walls:  # Keep one row of wall, unless the outermost floor is an opening in it.
            first, last = first - int(floor[first] > 2), last + int(floor[last] > 2)
        spans.append(slice(first, last + 1))
    return Box(*spans)
