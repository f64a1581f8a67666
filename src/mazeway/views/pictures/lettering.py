"""Fonts, and text that wraps."""

from bisect import bisect
from functools import lru_cache, partial

from PIL import ImageFont

from mazeway.views.captions import printable
from mazeway.views.pictures.pen import Pen

TEXT_ZOOM = 3
"""Pillow puts letters on whole pixels, which spaces small ones badly. They are drawn larger."""

_SYSTEM_FONTS = (
    "DejaVuSans.ttf",
    "NotoSansCJK-Regular.ttc",
    "Arial Unicode.ttf",
    "arial.ttf",
    "msyh.ttc",
)
"""Common on Linux, macOS or Windows, for the letters that Pillow's own font lacks."""
_NO_LETTER = "\uffff"


def font_for(text: str, size: int) -> ImageFont.FreeTypeFont | None:
    """Pillow's own font where it will do, so that a picture is the same on every machine."""
    for name in "", *_SYSTEM_FONTS:
        font = _font(name, size)
        if font and all(letter.isascii() or _has(name, letter) for letter in text):
            return font
    return None


@lru_cache(16384)
def text_width(text: str, size: int) -> float:
    font = font_for(text, size * TEXT_ZOOM)
    return font.getlength(text) / TEXT_ZOOM if font else size * len(text)


@lru_cache(64)
def _font(name: str, size: int) -> ImageFont.FreeTypeFont | None:
    try:
        font = ImageFont.truetype(name, size) if name else ImageFont.load_default(size)
    except OSError:
        return None
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font


@lru_cache(4096)
def _has(name: str, letter: str) -> bool:
    """A font draws one and the same box for every letter that it lacks."""
    font = _font(name, 24)
    return font is not None and bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))


class Paragraph:
    """Centred lines of at most `width` pixels. They break after a comma if they can."""

    def __init__(self, text: str, size: int, width: int, bold: bool = False) -> None:
        self.size, self.bold = size, bold
        self.lines: list[str] = []
        rest = printable(" ".join(text.split()))
        while rest:
            fit = len(rest)
            if text_width(rest, size) > width:
                fit = bisect(range(2, fit), width, key=partial(_width_of_first, rest, size)) + 1
                fit = rest.rfind(", ", 0, fit + 1) + 1 or max(rest.rfind(" ", 0, fit + 1), 0) or fit
            self.lines.append(rest[:fit])
            rest = rest[fit:].lstrip()
        self._pitch = size * 3 // 2
        self.height = self._pitch * len(self.lines)

    def draw(self, pen: Pen, middle: float, top: int, color: str) -> None:
        centres = [(middle, top + n * self._pitch + self.size // 2) for n in range(len(self.lines))]
        pen.write(self.lines, centres, self.size, color, self.bold)


def _width_of_first(text: str, size: int, letters: int) -> int:
    return round(text_width(text[:letters], size))
