"""A picture file's pixels."""

import io
import warnings

import numpy as np
from PIL import Image, UnidentifiedImageError

from mazeway.errors import MazeError
from mazeway.formats.document import refusing_damage

MAX_PIXELS = 2**27

# Pillow's other decoders include some that run outside programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
_TOO_LARGE = f"the picture has more than the limit of {MAX_PIXELS:,} pixels; scale it down"


def is_lossy(data: bytes) -> bool:
    """Whether it is a JPEG, or a WebP that is not lossless."""
    return data.startswith(b"\xff\xd8") or (data[8:12] == b"WEBP" and b"VP8L" not in data[:4096])


def decode(data: bytes) -> Image.Image:
    """The first frame, at 8 bits a channel."""
    with refusing_damage("picture"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of large pictures, and of odd metadata.
        try:
            image: Image.Image = Image.open(io.BytesIO(data), formats=_FORMATS)
        except Image.DecompressionBombError:
            raise MazeError(_TOO_LARGE) from None
        except UnidentifiedImageError:
            raise MazeError(
                "this picture is damaged, or is not a PNG, JPEG, GIF, BMP, WebP, TIFF or PGM; "
                "save it again as a PNG"
            ) from None
        if image.width * image.height > MAX_PIXELS:
            raise MazeError(_TOO_LARGE)
        image.load()
        if image.mode.startswith("I"):  # Pillow's own conversion would clip these, not scale them.
            image = Image.fromarray((np.asarray(image).clip(0, 65535) >> 8).astype(np.uint8))
        elif image.mode == "F":
            raise MazeError("the picture's pixels are floating-point; save it with 8 or 16 bits")
        elif image.mode not in ("1", "L", "P", "LA", "RGB", "RGBA"):
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        return image
