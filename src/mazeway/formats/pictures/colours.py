"""Sorts a picture's pixels into wall, floor and coloured ink."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.formats.reading import Mask
from mazeway.wording import option

HUES = ("red", "yellow", "green", "cyan", "blue", "magenta")

Colour = NDArray[np.float64]

_LUMA = np.array([0.299, 0.587, 0.114])
_VIVID = 70  # The least spread between channels of a colour that is no shade of grey.
_DISTINCT = 80  # The least distance between a wall's colour and the floor's.
_TEXTURED = 10  # The least standard deviation of the lightness in a patch of texture.
_PATCH, _FEW_COLOURS = 8, 3
_DARK, _LIGHT = 0, len(HUES) + 1


@dataclass(frozen=True, eq=False)
class Pixels:
    walls: Mask
    ink: NDArray[np.uint8] | None
    """0, or 1 plus the place in `HUES` of a marker or a drawn route; None if there are none."""
    is_tinted: bool
    """Whether there is any trace of other colours, even too faint to be ink."""
    wall_share: float
    """How much of the maze itself is wall."""
    note: str


class Palette:
    """A picture as numbers into a table of colours, so that each colour is judged only once."""

    def __init__(self, image: Image.Image) -> None:
        self.numbers: NDArray[Any]
        self.colours: NDArray[Any]
        if image.mode == "RGB":
            red, green, blue = (np.asarray(band) >> 3 for band in image.split())
            self.numbers = red.astype(np.uint16) << 10 | green.astype(np.uint16) << 5 | blue
            self.colours = np.indices((32, 32, 32)).reshape(3, -1).T * (255 / 31)
        elif image.mode == "P":
            self.numbers = np.asarray(image)
            listed = np.reshape(image.getpalette() or [], (-1, 3))
            self.colours = np.pad(listed, ((0, 256 - len(listed)), (0, 0))).astype(float)
        else:
            self.numbers = np.asarray(image.convert("L"))
            self.colours = np.repeat(np.arange(256.0), 3).reshape(-1, 3)
        self.luma = self.colours @ _LUMA
        self.hues = hues_of(self.colours)
        # Margins and desktops may outweigh the maze, so colours are counted where the edges are.
        self.sample = self.numbers[self._busy(self.numbers.T), self._busy(self.numbers)]
        counts = np.bincount(_thinned(self.sample).ravel(), minlength=len(self.colours))
        self.shares: NDArray[np.float64] = counts / counts.sum()

    def _busy(self, numbers: NDArray[Any]) -> slice:
        """The columns that hold all but the outermost edges."""
        luma = self.luma.astype(np.int16)[_thinned(numbers)]
        edges = np.cumsum(np.count_nonzero(np.abs(luma[:, 2:] - luma[:, :-2]) > 25, axis=0))
        if not len(edges) or not edges[-1]:
            return slice(None)
        first, last = np.searchsorted(edges, (0.1 * edges[-1], 0.9 * edges[-1])).tolist()
        return slice(first, last + 3)

    def wall_and_floor(self, wall_name: str, floor_name: str) -> tuple[Colour, Colour]:
        """The two colours, of which the caller may have named either."""
        if floor_name:
            floor = self._named(floor_name, "free_chars")
            wall = self._named(wall_name, "wall_chars") if wall_name else self._against(floor, -1)
        else:
            wall = self._named(wall_name, "wall_chars") if wall_name else self._wall()
            floor = self._against(wall, 1)
        if (wall == floor).all():
            raise MazeError("the wall and the floor are the same colour; name only one of them")
        return wall, floor

    def is_flat(self, wall: Colour, floor: Colour, only_the_maze: bool = False) -> bool:
        """Whether there is no shade or texture, which make patches of many other colours."""
        numbers = self.sample if only_the_maze else self.numbers
        step = 1 + max(numbers.shape) // 600
        numbers = numbers[::step, ::step]
        if min(numbers.shape) < 48:
            return True
        rows, cols = np.array(numbers.shape) // _PATCH
        patches = numbers[: rows * _PATCH, : cols * _PATCH].reshape(rows, _PATCH, cols, _PATCH)
        patches = patches.swapaxes(1, 2).reshape(rows * cols, -1)
        # The floor's colour is taken from its lightest parts, which JPEG makes lighter still.
        is_light = np.linalg.norm(self.colours - floor, axis=1) < _DISTINCT / 2
        floor = self.colours[np.argmax(self.shares * is_light)]
        # Within a lattice, light that varies by a fifth of the contrast does no harm.
        shade = np.abs(wall - floor).max() / (5 if only_the_maze else 25)
        is_wall, is_floor = (
            (np.abs(self.colours - each).max(axis=1) <= shade)[patches] for each in (wall, floor)
        )
        is_shaded = (is_floor.mean(axis=1) < 0.05) & (is_wall.mean(axis=1) < 0.4)
        if only_the_maze:  # There, vivid colours are markers and routes.
            is_shaded &= ~self.hues[patches].any(axis=1)
        elif (is_shaded & (self.luma[patches].std(axis=1) > _TEXTURED)).mean() > 0.04:
            return False
        # Flat parts in a few further colours, such as panels, are no sign of a photo.
        counts = np.sort(np.bincount(patches[is_shaded].ravel()))
        return bool(counts[:-_FEW_COLOURS].sum() < 0.02 * patches.size)

    def pixels(self, wall: Colour, floor: Colour, any_colour: bool = False) -> Pixels:
        """A pixel is wall if it lies well along the line from the floor's colour to the wall's.

        With `any_colour`, walls that are drawn in many colours are looked for first.
        """
        if any_colour and self._is_many_coloured(wall):
            is_wall = np.linalg.norm(self.colours - floor, axis=1) > _DISTINCT / 2
            share = float(self.shares[is_wall].sum())
            return Pixels(is_wall[self.numbers], None, False, share, "walls are of many colours")
        along = (self.colours - floor) @ (wall - floor) / np.sum((wall - floor) ** 2)
        astray = self.colours - floor - along[:, None] * (wall - floor)
        foreign = hues_of(self.colours, _VIVID / 2)
        foreign[foreign == hues_of(wall[None], _VIVID / 2)] = 0  # A shade of the walls' own colour.
        # JPEG leaves thin walls only a tint of it, but all of it where they crowd together.
        dull = self.shares * (along > 0.5) * (self.hues == 0)
        tint = hues_of((dull @ astray / max(dull.sum(), 1e-9) + wall)[None], _VIVID / 4)
        foreign[(foreign == tint) & (along > 0.8) & (np.ptp(astray, axis=1) < 2 * _VIVID)] = 0
        # JPEG washes out the colour of a thin line, the more so the paler the line is.
        is_ink = (foreign > 0) & (np.ptp(astray, axis=1) > _VIVID * along.clip(0.5, 1))
        # Smoothing spreads a thin line over two pixels, neither of which is half dark.
        thin_lines = self.shares[(along > 0.5) & ~is_ink].sum() < 0.25
        is_wall = (along > (0.33 if thin_lines else 0.5)) & ~is_ink
        ink = (self.hues * is_ink)[self.numbers] if is_ink.any() else None
        ink = ink if ink is not None and ink.any() else None
        share = float(self.shares[is_wall].sum() / max(self.shares[~is_ink].sum(), 1e-9))
        hue = int(hues_of(wall[None])[0])
        name = HUES[hue - 1] if hue else "dark" if wall @ _LUMA < floor @ _LUMA else "light"
        has_greys = self.shares[(along > 0.15) & ~is_wall & ~is_ink].sum() > 0.15
        note = f"walls are {name}" + (", and pale shades are open" if has_greys else "")
        tints = np.ptp(astray, axis=1) > _VIVID / 2
        is_tinted = ink is not None or bool(tints.any() and tints[self.numbers].any())
        return Pixels(is_wall[self.numbers], ink, is_tinted, share, note)

    def _is_many_coloured(self, wall: Colour) -> bool:
        """Whether the walls' colour is vivid, and just one of several that are about as common."""
        shares = np.bincount(self.hues, self.shares, len(HUES) + 1)[1:]
        return bool(hues_of(wall[None])[0] and np.count_nonzero(shares > 0.3 * shares.max()) >= 3)

    def _wall(self) -> Colour:
        """The commonest dark colour, unless a vivid one has far more edges, as walls do."""
        present = self.luma[self.shares > 0]
        if np.linalg.norm(np.ptp(self.colours[self.shares > 0], axis=0)) < _DISTINCT:
            return np.zeros(3)
        dark = self.luma < (present.min() + present.max()) / 2
        families = np.where(self.hues > 0, self.hues, np.where(dark, _DARK, _LIGHT))
        edges = np.zeros(_LIGHT + 1)
        for numbers in (self.sample, self.sample.T):
            sample = families[_thinned(numbers)]
            changes = sample[:, 1:] != sample[:, :-1]
            for side in (sample[:, 1:], sample[:, :-1]):
                edges += np.bincount(side[changes], minlength=len(edges))
        likely = np.flatnonzero(2 * edges[:_LIGHT] >= edges[:_LIGHT].max())
        commonest = [int(np.argmax(self.shares * (families == family))) for family in likely]
        chosen = min(
            commonest, key=lambda each: float(self.luma[each]) + 35 * (self.hues[each] > 0)
        )
        return np.asarray(self.colours[chosen])

    def _against(self, colour: Colour, sign: int) -> Colour:
        """The lightest (or darkest, for sign -1) common colour that differs from this one."""
        shares = self.shares * (np.linalg.norm(self.colours - colour, axis=1) >= _DISTINCT)
        if not shares.any():
            return np.full(3, 255.0 if colour @ _LUMA < 128 else 0.0)
        order = np.argsort(-sign * self.luma, kind="stable")
        place = np.searchsorted(np.cumsum(shares[order]), min(0.03, shares.sum() / 4))
        return np.asarray(self.colours[order[place]])

    def _named(self, name: str, keyword: str) -> Colour:
        """The picture's own colour that is nearest to a named one."""
        common = self.colours[self.shares >= min(0.002, self.shares.max())]
        return np.asarray(common[np.linalg.norm(common - _colour(name, keyword), axis=1).argmin()])


def names_light_walls(wall_name: str, floor_name: str) -> bool | None:
    """Whether these colours make the walls lighter than the floor; None if neither is named."""
    if wall_name:
        return bool(_colour(wall_name, "wall_chars") @ _LUMA > 160)
    return bool(_colour(floor_name, "free_chars") @ _LUMA < 96) if floor_name else None


def _colour(name: str, keyword: str) -> Colour:
    try:
        named = ImageColor.getrgb({"dark": "black", "light": "white"}.get(name.lower(), name))
    except ValueError:
        raise MazeError(
            f"for a picture, {option(keyword)} takes a colour such as "
            f"white, blue or #203040, not {quoted(name)}"
        ) from None
    return np.array(named[:3], float)


def hues_of(colours: NDArray[Any], least: float = _VIVID) -> NDArray[np.uint8]:
    """0 for a grey, else 1 plus the place in `HUES` of the nearest."""
    red, green, blue = colours.T
    angle = np.arctan2(3**0.5 * (green - blue), 2 * red - green - blue)
    # Its last bits vary by processor, and would break ties.
    sixths = (angle / (np.pi / 3)).round(9)
    nearest = sixths.round() % 6 + 1
    return np.where(np.ptp(colours, axis=1) > least, nearest, 0).astype(np.uint8)


def _thinned(numbers: NDArray[Any]) -> NDArray[Any]:
    """A few hundred of the rows, chosen so as not to beat in time with a lattice."""
    if len(numbers) <= 400:
        return numbers
    return numbers.take((np.arange(400) * 0.6180339887 % 1 * len(numbers)).astype(int), axis=0)
