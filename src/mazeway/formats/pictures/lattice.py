"""Finds the regular spacing of a picture's walls, which need not be whole pixels.

Along each axis, the edges where a wall begins repeat with some pitch, and so do those where one
ends. Their spectrum proposes pitches; the share of edges that each explains tests it.
"""

from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from mazeway.formats.reading import Mask

Floats = NDArray[np.float64]

FINE = 6
"""A lattice of a lesser pitch fits many pictures by chance."""

_LEAST_COHERENCE = 0.5
_LEAST_EXPLAINED = 0.8
_MOST_PROPOSALS = 6


@dataclass(frozen=True)
class Ruling:
    """Evenly spaced lines across one axis."""

    pitch: float
    line: float
    """The middle of any one line."""
    thickness: float
    """About 0 where the walls fill whole cells, and the lines are merely their edges."""
    explained: float
    """The share of the picture's edges that lie on these lines."""

    def lines_around(self, span: slice) -> Floats:
        """The lines on both sides of each space that lies mostly within a span of pixels."""
        slack = 0.4 * (self.pitch - max(self.thickness, 0)) + max(self.thickness, 0) / 2
        first = np.ceil((span.start - slack - self.line) / self.pitch)
        last = np.floor((span.stop + slack - self.line) / self.pitch)
        return np.asarray(self.line + self.pitch * np.arange(first, last + 1))

    @property
    def is_half_wall(self) -> bool:
        return abs(self.thickness - self.pitch / 2) < min(0.09 * self.pitch, 2 + 0.01 * self.pitch)

    def halved(self) -> "Ruling":
        """Lines as thick as the spaces are cells too: the edges of those cells."""
        return Ruling(self.pitch / 2, self.line + self.pitch / 4, 0, self.explained)


class Edges:
    """How many walls begin, and how many end, at each column of a mask."""

    def __init__(self, walls: Mask, offset: int) -> None:
        sample = walls[:: 1 + len(walls) // 1500]
        before, after = sample[:, :-1], sample[:, 1:]
        self.counts = np.array([(after > before).sum(axis=0), (after < before).sum(axis=0)], float)
        self.places = offset + 1.0 + np.arange(after.shape[1])

    def rulings(self, least: float) -> list[Ruling]:
        """Those of at least this pitch that explain the edges, coarsest first."""
        fitted = map(self._fitted, self._pitches(least)[:200])
        return list(islice(filter(None, fitted), _MOST_PROPOSALS))

    def ruling_of(self, pitch: float) -> Ruling:
        """The lines of a pitch that is known, however ragged the edges are."""
        return _ruling(pitch, self._phases(pitch), 1)

    def _phases(self, pitch: float) -> Floats:
        turns = self.counts @ np.exp(2j * np.pi * self.places / pitch)
        return np.asarray(np.angle(turns) / (2 * np.pi) * pitch)

    def _pitches(self, least: float) -> list[float]:
        """The pitches at which both kinds of edge recur, longest first."""
        size = 1 << (16 * len(self.places) + 1).bit_length()
        strength = np.abs(np.fft.rfft(self.counts, size)).sum(axis=0) / max(self.counts.sum(), 1)
        middle = strength[1:-1]
        peaks = 1 + np.flatnonzero(
            (middle >= _LEAST_COHERENCE) & (middle > strength[:-2]) & (middle >= strength[2:])
        )
        if strength[-1] >= _LEAST_COHERENCE:
            peaks = np.append(peaks, size // 2)
        return [p for p in (size / peaks).tolist() if least <= p <= (len(self.places) + 1) / 2.5]

    def _fitted(self, pitch: float) -> Ruling | None:
        """The lines of about this pitch, if they explain the edges."""
        kinds, columns = np.nonzero(self.counts)
        places, weights = self.places[columns], self.counts[kinds, columns]
        if len(set(kinds.tolist())) < 2 or len(set(columns.tolist())) < 3:
            return None
        firsts = self._phases(pitch)
        tolerance = min(1 + 0.025 * pitch, 0.22 * pitch + 0.05)
        for reach in (0.25 * pitch, tolerance):
            steps = np.round((places - firsts[kinds]) / pitch)
            near = np.abs(places - firsts[kinds] - steps * pitch) <= reach
            terms = np.column_stack([kinds == 0, kinds == 1, steps])
            root = np.sqrt(weights * near)
            fit, _, rank, _ = np.linalg.lstsq(terms * root[:, None], places * root, rcond=None)
            if rank < 3 or abs(fit[2] / pitch - 1) > 0.1:
                return None
            firsts, pitch = fit[:2], float(fit[2])
        explained = weights[np.abs(places - terms @ fit) <= tolerance].sum() / weights.sum()
        return _ruling(pitch, firsts, float(explained)) if explained >= _LEAST_EXPLAINED else None


def _ruling(pitch: float, firsts: Floats, explained: float) -> Ruling:
    """`firsts` is where one wall begins, and where one ends."""
    thickness = float((firsts[1] - firsts[0] + 0.2 * pitch) % pitch - 0.2 * pitch)
    return Ruling(pitch, float(firsts[0]) + thickness / 2, thickness, explained)


def rulings(down: Edges, across: Edges, least: float) -> list[tuple[Ruling, Ruling]]:
    """Pairs of rulings to try, the likeliest first."""
    rows, cols = down.rulings(least), across.rulings(least)
    pairs = [(one, other) for one in rows for other in cols]
    tried = [pair for pair in pairs if abs(pair[0].pitch / pair[1].pitch - 1) < 0.06]
    # Cells may be oblong, but a square lattice that is as coarse as their short side is likelier.
    if pairs and (not tried or tried[0][0].pitch < 0.9 * min(rows[0].pitch, cols[0].pitch)):
        tried.insert(0, pairs[0])
    # Coarse comes before fine, unless the coarse one is a chance fit that leaves edges over.
    best = max((min(r.explained for r in pair) for pair in tried), default=1)
    good = min(0.97, best - 0.03)
    return sorted(tried, key=lambda pair: any(r.explained < good or r.pitch < FINE for r in pair))
