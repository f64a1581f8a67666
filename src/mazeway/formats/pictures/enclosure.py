"""Finds a maze of any shape among a picture's walls: its inside, and the openings that lead in.

The outside is whatever a ball can reach that is too wide for the corridors.
"""

from dataclasses import dataclass, replace

import numpy as np

from mazeway.cells import Cell
from mazeway.errors import MazeError
from mazeway.formats.pictures.masks import Distances, Pieces, distance_to, rim_of
from mazeway.formats.pictures.outline import Box
from mazeway.formats.reading import Mask

_MOST_TRIES = 4
_UNBRANCHED, _BRANCHED = 2.3, 4.3  # A piece's perimeter is 2 spans for a line, and 4 for a ring.
_TIGHT, _LOOSE = 0.15, 0.4  # How much of the rim may be open: in many places, or in just two.
_LEAST_SIZE = 4  # In squares as wide as a corridor. An empty room comes to under 3.


@dataclass(frozen=True, eq=False)
class Enclosure:
    box: Box
    """Where it lies in the picture. The masks cover just this box."""
    inside: Mask
    floor: Mask
    clearance: Distances
    corridor: float
    """The usual width of a corridor, in pixels."""
    openings: list[Cell]
    """In the picture's coordinates."""
    open_share: float
    """How much of the rim is not wall."""

    def spread(self, mask: Mask, shape: tuple[int, ...]) -> Mask:
        """One of the masks, in its place in the whole picture."""
        whole = np.zeros(shape, bool)
        whole[self.box] = mask
        return whole

    @property
    def is_tight(self) -> bool:
        return self.open_share <= _TIGHT

    @property
    def is_a_map(self) -> bool:
        """Whether it is more like a floor plan or a cave than a puzzle made of corridors."""
        if len(self.openings) in (1, 2):
            return False
        has_halls = np.quantile(self.clearance[self.floor], 0.95) > 0.8 * self.corridor
        return bool(has_halls or self.wall_share > 0.4)

    @property
    def wall_share(self) -> float:
        return 1 - float(np.count_nonzero(self.floor) / np.count_nonzero(self.inside))

    def clear_centre(self) -> Cell | None:
        """The middle of the widest space, if that is at the centre and no other comes close."""
        room = self.clearance * self.floor
        row, col = divmod(int(room.argmax()), room.shape[1])
        rows, cols = np.ogrid[: room.shape[0], : room.shape[1]]
        elsewhere = np.hypot(rows - row, cols - col) > room[row, col]
        is_central = (np.abs(np.divide((row, col), room.shape) - 0.5) < 0.08).all()
        if is_central and room[row, col] > 1.1 * room.max(where=elsewhere, initial=0):
            return self.box.rows.start + row, self.box.cols.start + col
        return None


def find_enclosure(walls: Mask) -> Enclosure | None:
    """The maze, apart from any frame, table or caption. None for open ground with obstacles."""
    pieces, clearance = Pieces(walls, diagonal=True), distance_to(walls)
    untried = pieces.lengths >= max(walls.shape) / 10
    is_branched = pieces.perimeters > _BRANCHED * pieces.spans
    # Of the pieces of wall, a maze's are the longest that branch, and a table's reach the edge.
    order = np.lexsort((-pieces.perimeters, ~is_branched, pieces.reaches_edge))
    mazes: list[tuple[Enclosure, int]] = []
    for _ in range(_MOST_TRIES):
        if not untried.any():
            break
        main = int(order[untried[order]][0])
        is_like_first = mazes and is_branched[main] and pieces.perimeters[main] > 0.4 * mazes[0][1]
        if mazes and (pieces.reaches_edge[main] or not is_like_first):
            break  # Past the first maze, the search is only for a second one.
        group = _with_neighbours(pieces, main, clearance)
        untried &= ~group
        if maze := _without_decoration(pieces, group, clearance):
            mazes.append((maze, pieces.perimeters[main]))
            untried[pieces.labels[maze.box][maze.inside]] = False
    if any(_are_alike(mazes[0][0], other) for other, _ in mazes[1:]):
        raise MazeError("the picture shows more than one maze; crop it to one of them")
    return mazes[0][0] if mazes else None


def _are_alike(one: Enclosure, other: Enclosure) -> bool:
    ratio = np.count_nonzero(one.floor) / np.count_nonzero(other.floor)
    return bool(other.is_tight and len(one.openings) == len(other.openings) and 0.5 < ratio < 2)


def _with_neighbours(pieces: Pieces, main: int, clearance: Distances) -> Mask:
    """The pieces of one maze are parted by no more than a corridor or an opening."""
    box = _box_of(pieces, np.arange(len(pieces.areas)) == main)
    corridor = _corridor(pieces.labels[box] == main, clearance[box])
    # Letters and arrows are small, and must not count as part of the outer wall.
    large = pieces.mask(pieces.lengths >= 0.15 * pieces.lengths[main])
    step = max(1, int(corridor / 16))  # A coarse copy is quicker, and is near enough.
    coarse = np.zeros(np.array(large.shape) // step + 1, bool)
    rows, cols = np.nonzero(large)
    coarse[rows // step, cols // step] = True
    clusters = Pieces(distance_to(coarse) <= 0.8 * corridor / step, diagonal=True).labels
    cluster_of = np.zeros(len(pieces.areas), int)
    cluster_of[pieces.labels[large]] = clusters[rows // step, cols // step]
    return np.asarray(cluster_of == cluster_of[main])


def _without_surroundings(pieces: Pieces, group: Mask, clearance: Distances) -> Enclosure | None:
    """A table's edge, a frame or a ruled line close to the maze may pass for its outer wall."""
    whole = _enclosed_by(pieces, group, clearance)
    reaches = (pieces.firsts <= pieces.firsts[:, group].min(axis=1, keepdims=True)) & (
        pieces.lasts >= pieces.lasts[:, group].max(axis=1, keepdims=True)
    )
    is_frame = reaches.all(axis=0) & (pieces.perimeters < _BRANCHED * pieces.spans)
    around = group & (pieces.reaches_edge | is_frame)
    lines = group & (pieces.perimeters < _UNBRANCHED * pieces.spans)
    lines[lines] = [_is_straight(pieces, label) for label in np.flatnonzero(lines).tolist()]
    for dropped in (around, around | lines) if lines.any() else (around,):
        if not dropped.any() or dropped[group].all():
            continue
        inner = _enclosed_by(pieces, group & ~dropped, clearance)
        if not inner or len(inner.openings) > 2:
            continue
        if inner.openings and not (whole and len(whole.openings) in (1, 2)):
            return inner
        if not whole:
            return inner if inner.is_tight else None
        # Both make a maze. The outer ring of a round one is like a frame, but has one opening.
        is_ring = len(whole.openings) == 1 >= len(inner.openings)
        is_rival = inner.is_tight and inner.box != whole.box and not is_ring
        if is_rival and len(whole.openings) in (1, 2):
            is_surrounded = around.any() and _sides_apart(inner.box, whole.box) >= 3
            # With no openings to go by, the person is asked for the ends.
            return inner if is_surrounded else replace(whole, openings=[])
    return whole


def _without_decoration(pieces: Pieces, group: Mask, clearance: Distances) -> Enclosure | None:
    """A drawing that stands by an opening seems to block it, or to split it in two."""
    whole = _without_surroundings(pieces, group, clearance)
    large = group & (pieces.lengths > 0.3 * pieces.lengths[group].max())
    if (whole and len(whole.openings) in (1, 2)) or (large == group).all():
        return whole
    inner = _without_surroundings(pieces, large, clearance)
    return inner if inner and inner.is_tight and len(inner.openings) == 2 else whole


def _sides_apart(inner: Box, outer: Box) -> int:
    pairs = zip(inner, outer, strict=True)
    return sum((one.start != other.start) + (one.stop != other.stop) for one, other in pairs)


def _is_straight(pieces: Pieces, label: int) -> bool:
    box = _box_of(pieces, np.arange(len(pieces.areas)) == label)
    across, along = np.linalg.eigvalsh(np.cov(np.nonzero(pieces.labels[box] == label)))
    return bool(across < 0.003 * along)


def _box_of(pieces: Pieces, chosen: Mask) -> Box:
    firsts, lasts = pieces.firsts[:, chosen].min(axis=1), pieces.lasts[:, chosen].max(axis=1)
    return Box(*map(slice, firsts.tolist(), (lasts + 1).tolist()))


def _corridor(figure: Mask, clearance: Distances) -> float:
    """Across a corridor, the median distance to a wall is a quarter of its width."""
    room = clearance[_between_walls(figure) & (clearance > 0)]
    return 4 * float(np.median(room)) - 2 if len(room) else 0


def _enclosed_by(pieces: Pieces, chosen: Mask, clearance: Distances) -> Enclosure | None:
    box = _box_of(pieces, chosen)
    figure, clearance = chosen[pieces.labels[box]], clearance[box]
    if not (corridor := _corridor(figure, clearance)):
        return None
    inside = _out_of_reach(figure, min(2 * corridor, max(figure.shape) / 2))
    rooms = Pieces(inside & ~figure)
    rim = rim_of(inside)
    # Dents in the outer wall are out of the ball's reach too, but they lead nowhere.
    is_dent = (np.bincount(rooms.labels[rim], minlength=len(rooms.areas)) > 0) & (
        rooms.areas < 0.15 * rooms.areas.max()
    )
    corridors = (rooms.labels > 0) & ~rooms.mask(is_dent)
    floor = corridors & (clearance > 0)
    if np.count_nonzero(floor) < max(_LEAST_SIZE * corridor**2, 0.1 * np.count_nonzero(inside)):
        return None
    openings: list[Cell] = [
        (box.rows.start + row, box.cols.start + col)
        for row, col in _middles(corridors & rim, clearance, 0.15 * corridor)
    ]
    is_open = rim & (corridors | rooms.mask(is_dent & (rooms.areas > corridor**2)) & ~figure)
    share = np.count_nonzero(is_open) / np.count_nonzero(rim)
    if share > (_LOOSE if len(openings) == 2 else _TIGHT):
        return None
    return Enclosure(box, inside, floor, clearance, corridor, openings, float(share))


def _between_walls(walls: Mask) -> Mask:
    """The pixels with wall to both left and right, or both above and below."""
    between = np.zeros_like(walls)
    for axis in (0, 1):
        after = np.flip(np.logical_or.accumulate(np.flip(walls, axis), axis), axis)
        between |= np.logical_or.accumulate(walls, axis) & after
    return between


def _out_of_reach(walls: Mask, radius: float) -> Mask:
    """The walls, and all that a ball of this radius cannot touch as it rolls round them."""
    margin = int(radius) + 2
    centres = Pieces(distance_to(np.pad(walls, margin)) > radius).labels == 1
    # The extra pixel takes in the slivers between the ball and a wall's jagged edge.
    reached = distance_to(centres)[margin:-margin, margin:-margin] <= radius + 0.9
    return walls | ~reached


def _middles(gaps: Mask, clearance: Distances, least: float) -> list[Cell]:
    """The pixel farthest from the walls in each gap, but for mere cracks."""
    places = np.argwhere(gaps)
    labels, room = Pieces(gaps, diagonal=True).labels[gaps], clearance[gaps]
    order = np.argsort(-room, kind="stable")
    best = order[np.unique(labels[order], return_index=True)[1]]
    wide = best[room[best] > least]
    return sorted((row, col) for row, col in places[wide].tolist())
