"""The GIF writer, against Pillow's reader."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from mazeway import MazeError
from mazeway.views.gif import MOST_COLORS, durations_of, to_gif


def played(frames, durations, palette):
    images = [Image.fromarray(frame) for frame in frames]
    for image in images:
        image.putpalette(palette.tobytes())
    with Image.open(io.BytesIO(to_gif(images, durations))) as gif:
        assert gif.info["loop"] == 0
        return [
            (np.asarray(frame.convert("RGBA")), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]


@pytest.mark.parametrize("colors", [2, 5, MOST_COLORS])
def test_each_frame_comes_back_whole(colors):
    pick = np.random.default_rng(colors)
    palette = pick.integers(0, 256, (colors, 3), np.uint8)
    frames = [pick.integers(0, colors, (17, 23), np.uint8)]
    for row, col in pick.integers(0, 17, (12, 2)):
        frames.append(frames[-1].copy())
        frames[-1][row, col : col + 5] = frames[-1][col, row] = (frames[-2][row, col] + 1) % colors
    durations = list(range(20, 150, 10))
    shown = played(frames, durations, palette)
    assert [duration for _, duration in shown] == durations
    for (pixels, _), frame in zip(shown, frames, strict=True):
        assert (pixels[..., :3] == palette[frame]).all()
        assert (pixels[..., 3] == 255).all()


def test_equal_frames_merge_while_the_format_can_hold_their_time():
    frames, palette = [np.zeros((2, 2), np.uint8)] * 3, np.zeros((1, 3), np.uint8)
    assert [time for _, time in played(frames, [20, 30, 655_350], palette)] == [50, 655_350]


def test_a_frame_too_long_for_the_format_is_refused():
    with pytest.raises(MazeError, match="too slow"):
        durations_of(np.arange(3.0), 0.001)
