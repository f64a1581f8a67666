"""Films a reel as a GIF."""

import math

import numpy as np
from PIL import Image

from mazeway.views.gif import MOST_COLORS, durations_of, to_gif
from mazeway.views.options import SaveOptions, natural_speed
from mazeway.views.palette import LIGHT, rgb
from mazeway.views.pictures.drawing import Style
from mazeway.views.pictures.legend import keys_for
from mazeway.views.pictures.montage import Montage, Sizes
from mazeway.views.pictures.panel import Panel
from mazeway.views.pictures.raster import RasterPen
from mazeway.views.pictures.reel import Reel
from mazeway.views.pictures.symbols import WAYPOINT_COLOR

_NATURAL_SECONDS = 8
_FRAME_RATE = 12.5
_MOST_FRAMES = 300


def encode_gif(reel: Reel, style: Style, sizes: Sizes, options: SaveOptions) -> bytes:
    speed = options.speed or natural_speed(reel.beats, _NATURAL_SECONDS)
    beats, durations = _schedule(reel.beats, speed)
    samples = [reel.panels(beats[round(share * (len(beats) - 1))]) for share in (0.3, 0.6, 0.9, 1)]
    scenes = [panel.scene for panels in samples for panel in panels]
    keys = keys_for(scenes, reel.heat_of if style.heat else None) if reel.beats else []
    earlier = [panel for panels in samples[:-1] for panel in panels]
    montage = Montage(samples[-1], keys, style, sizes, options.title, earlier=earlier)

    pen = RasterPen(montage.width, montage.height)
    montage.draw_surround(pen)
    surround = pen.image

    def frame(panels: list[Panel]) -> Image.Image:
        pen.image = surround.copy()
        montage.draw_panels(pen, panels)
        return pen.image

    palette = _shared_palette([frame(panels) for panels in samples[1::2]])
    frames = (
        frame(reel.panels(beat)).quantize(palette=palette, dither=Image.Dither.NONE)
        for beat in beats
    )
    return to_gif(frames, durations)


def _schedule(length: int, speed: float) -> tuple[list[int], list[int]]:
    """The beat that each frame shows, and for how many milliseconds."""
    count = min(length, math.ceil(min(length / speed * _FRAME_RATE, _MOST_FRAMES)))
    beats = np.linspace(0, length, count + 1).round()
    return beats.astype(int).tolist(), durations_of(beats, speed)


def _shared_palette(samples: list[Image.Image]) -> Image.Image:
    """Our own colours, then the commonest others. One palette for all frames stops flicker."""
    counted = [pair for image in samples for pair in image.getcolors(1 << 20) or []]
    candidates = np.array(
        [*map(rgb, [*LIGHT, WAYPOINT_COLOR]), *(color for _, color in sorted(counted)[::-1])]
    )
    chosen: list[list[int]] = []
    while len(candidates) and len(chosen) < MOST_COLORS:
        chosen.append(candidates[0])
        # Pillow matches colours coarsely, and would confuse two that are closer than this.
        candidates = candidates[abs(candidates - candidates[0]).max(1) > 8]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.array(chosen, np.uint8).tobytes())
    return palette
