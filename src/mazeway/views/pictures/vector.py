"""The pen that draws SVG."""

import base64
from collections.abc import Sequence
from html import escape

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from mazeway.views.basemap import runs
from mazeway.views.captions import printable
from mazeway.views.palette import LIGHT, to_hex
from mazeway.views.pictures.layout import Layout
from mazeway.views.pictures.lettering import text_width
from mazeway.views.pictures.pen import Shape, mosaic_image
from mazeway.views.pictures.raster import png, stencil

_MOST_SHAPES = 256 * 256
"""With more cells or stamps than this, browsers crawl, so they go in as a bitmap."""


class VectorPen:
    def __init__(self, width: int, height: int, title: str) -> None:
        self.lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" '
            'text-anchor="middle" stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(printable(title))}</title>",
            f'<rect width="{width}" height="{height}" fill="{LIGHT.floor}"/>',
        ]

    def mosaic(self, layout: Layout, cells: NDArray[np.uint8], colors: NDArray[np.uint8]) -> None:
        if cells.size > _MOST_SHAPES:
            self.paste(mosaic_image(layout, cells, colors), layout.left, layout.top)
            return
        self.lines.append('<g shape-rendering="crispEdges">')
        for index in np.unique(cells[cells > 0]).tolist():
            if layout.hex:
                hexagon = Shape(layout.outline, 0, filled=True)
                at = layout.centres(np.argwhere(cells == index))
                self.stamp(hexagon, at, to_hex(colors[index]))
            else:
                outlines = _rectangles(cells == index, layout)
                self.lines.append(f'<path fill="{to_hex(colors[index])}" d="{outlines}"/>')
        self.lines.append("</g>")

    def paste(self, image: Image.Image, left: int, top: int) -> None:
        self.lines.append(
            f'<image x="{left}" y="{top}" width="{image.width}" height="{image.height}" '
            'style="image-rendering: pixelated" '
            f'href="data:image/png;base64,{base64.b64encode(png(image)).decode()}"/>'
        )

    def stamp(self, shape: Shape, at: ArrayLike, color: str, opacity: float = 1) -> None:
        if np.size(at) > 2 * _MOST_SHAPES:
            mask, corner = stencil(shape, at, opacity)
            layer = Image.new("RGB", mask.size, color)
            layer.putalpha(mask)
            self.paste(layer, *corner)
            return
        starts = (np.asarray(at, float).reshape(-1, 2) + shape.points[0]).round(2).tolist()
        if not starts:
            return
        moves = np.diff(shape.points, axis=0).round(2).tolist() or [(0, 0)]
        rest = "".join(f"l{x:g} {y:g}" for x, y in moves)
        outlines = "".join(f"M{x:g} {y:g}{rest}" for x, y in starts)
        style = f'fill="{color if shape.filled else "none"}"'
        if shape.stroke:
            style += f' stroke="{color}" stroke-width="{shape.stroke:.3g}"'
        if opacity < 1:
            style += f' opacity="{opacity}"'
        self.lines.append(f'<path {style} d="{outlines}"/>')

    def write(
        self, texts: Sequence[str], at: ArrayLike, size: int, color: str, bold: bool = False
    ) -> None:
        if not texts:
            return
        baselines = (np.asarray(at, float).reshape(-1, 2) + np.array([0, size * 0.35])).tolist()
        weight = ' font-weight="bold"' if bold else ""
        self.lines.append(f'<g font-size="{size}" fill="{color}"{weight}>')
        for text, (x, y) in zip(texts, baselines, strict=True):
            # The viewer's font may be wider than ours, and would spill out of the room made for it.
            fit = f' textLength="{text_width(text, size):.0f}" lengthAdjust="spacingAndGlyphs"'
            fit *= len(text) > 4 and text.isascii() and not bold
            self.lines.append(f'<text x="{x:g}" y="{y:g}"{fit}>{escape(text)}</text>')
        self.lines.append("</g>")

    def encode(self) -> bytes:
        return "\n".join([*self.lines, "</svg>\n"]).encode()


def _rectangles(chosen: NDArray[np.bool_], layout: Layout) -> str:
    """One rectangle for each unbroken run of chosen cells in a row."""
    return "".join(
        f"M{layout.left + begin} {layout.top + y}h{end - begin}v{layout.size}h{begin - end}z"
        for begin, y, end, _ in (runs(chosen) * layout.size).tolist()
    )
