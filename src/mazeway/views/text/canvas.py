"""A rectangle of coloured characters, and the terminal codes that show it."""

from functools import cache
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike, NDArray

Canvas = NDArray[np.void]

CHARACTER = np.dtype([("glyph", "<U1"), ("ink", "u1"), ("paper", "u1")])
DEFAULT = 0
"""As ink or paper: the terminal's own colour. All others are xterm's colours 16 to 255."""


def blank(*shape: int) -> Canvas:
    canvas = np.zeros(shape, CHARACTER)
    canvas["glyph"] = " "
    return canvas


def xterm(colors: ArrayLike) -> NDArray[np.uint8]:
    """The fixed colour nearest to each (r, g, b). More terminals have these than have RGB."""
    gaps = np.asarray(colors, int)[..., None, :] - _fixed_colors()
    nearest: NDArray[np.uint8] = ((gaps**2).sum(-1).argmin(-1) + 16).astype(np.uint8)
    return nearest


@cache
def _fixed_colors() -> NDArray[np.int64]:
    cube = product((0, 95, 135, 175, 215, 255), repeat=3)
    return np.array([*cube, *((grey, grey, grey) for grey in range(8, 239, 10))])


def to_lines(canvas: Canvas, color: bool) -> list[str]:
    glyphs = np.ascontiguousarray(canvas["glyph"])
    lines: list[str] = glyphs.view(f"<U{canvas.shape[1]}").ravel().tolist()
    if not color:
        return lines
    styles = canvas["ink"].astype(np.uint16) << 8 | canvas["paper"]
    # A run of one style begins each line, and wherever the style changes.
    begins = np.ones(canvas.shape, bool)
    begins[:, 1:] = styles[:, 1:] != styles[:, :-1]
    starts, text = np.flatnonzero(begins).tolist(), "".join(lines)
    runs = [
        escape + text[start:end]
        for escape, start, end in zip(
            map(_escape, styles[begins].tolist()), starts, [*starts[1:], len(text)], strict=False
        )
    ]
    ends = [0, *begins.sum(1).cumsum().tolist()]
    return ["".join(runs[first:last]) + "\x1b[0m" for first, last in pairwise(ends)]


@cache
def _escape(style: int) -> str:
    ink, paper = divmod(style, 256)
    return "\x1b[0" + (f";38;5;{ink}" if ink else "") + (f";48;5;{paper}" if paper else "") + "m"
