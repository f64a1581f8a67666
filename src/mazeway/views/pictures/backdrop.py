"""Draws a route on the picture that its maze was read from."""

import io
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps

from mazeway.results import Route
from mazeway.source import Backdrop
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.layout import Points
from mazeway.views.pictures.pen import Pen
from mazeway.views.pictures.symbols import draw_goal, draw_start
from mazeway.views.pictures.trail import draw_path
from mazeway.views.scene import Cells, plain_scene


def _opened(backdrop: Backdrop) -> Image.Image:
    """The picture upright, and on white where it is transparent."""
    image = Image.open(io.BytesIO(backdrop.image))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit greys, not scale them.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, LIGHT.floor)
        return Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("RGB")


def draw_on_backdrop(
    new_pen: Callable[[int, int], Pen], backdrop: Backdrop, route: Route, usual: int
) -> Pen:
    """A maze keeps its size, and its walls stay clear. A robot's map grows to about `usual`."""
    image, is_maze = _opened(backdrop), route.grid.source.frame is None
    zoom = 1 if is_maze else max(1, round(usual / max(image.size)))
    pen = new_pen(image.width * zoom, image.height * zoom)
    pen.paste(ImageOps.scale(image, zoom, Image.Resampling.NEAREST), 0, 0)

    ys, xs = backdrop.row_centres * zoom, backdrop.col_centres * zoom
    # Walls and corridors may differ in width, so the pitch is their mean.
    pitches = [np.ptp(line) / (len(line) - 1) for line in (ys, xs) if len(line) > 1]
    pitch = min(pitches, default=zoom)
    least = 0 if is_maze else max(image.size) * zoom / 45

    def centres(cells: Cells) -> Points:
        rows, cols = cells.clip(0, (len(ys) - 1, len(xs) - 1)).T
        return np.floor(np.column_stack([xs[cols], ys[rows]])) + 0.5

    scene, badge = plain_scene(route), _odd(max(pitch * 0.8, least))
    draw_path(pen, centres, scene.terrain, scene.path, _odd(max(pitch * 0.4, least / 4)))
    draw_goal(pen, centres(scene.goals), badge)
    draw_start(pen, centres(scene.starts), badge)
    return pen


def _odd(pixels: float) -> int:
    """The odd number at or below it: such a width lies evenly round one pixel."""
    return max(1, int(pixels - 1) // 2 * 2 + 1)
