"""Draws a route on the picture that its maze was read from."""

import io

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


def open_backdrop(backdrop: Backdrop) -> Image.Image:
    """The picture upright, and on white where it is transparent."""
    image = Image.open(io.BytesIO(backdrop.image))
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith("I"):  # Pillow would clip 16-bit greys, not scale them.
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        paper = Image.new("RGBA", image.size, LIGHT.floor)
        return Image.alpha_composite(paper, image.convert("RGBA"))
    return image.convert("RGB")


def draw_on_backdrop(pen: Pen, backdrop: Backdrop, route: Route) -> None:
    ys, xs = backdrop.row_centres, backdrop.col_centres
    # Walls and corridors may differ in width, so the pitch is their mean.
    pitch = min((np.ptp(line) / (len(line) - 1) for line in (ys, xs) if len(line) > 1), default=1)

    def centres(cells: Cells) -> Points:
        rows, cols = cells.clip(0, (len(ys) - 1, len(xs) - 1)).T
        return np.floor(np.column_stack([xs[cols], ys[rows]])) + 0.5

    scene = plain_scene(route)
    draw_path(pen, centres, scene.terrain, scene.path, stroke=pitch * 0.35 // 2 * 2 + 1)
    badge = max(pitch * 0.8, 1)
    draw_goal(pen, centres(scene.goals), badge)
    draw_start(pen, centres(scene.starts), badge)
