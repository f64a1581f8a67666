"""A picture file's pixels."""

import io
import warnings
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from mazeway.errors import MazeError
from mazeway.extras import require
from mazeway.formats import png
from mazeway.formats.document import refusing_damage

MAX_PIXELS = 2**27

# Pillow's other decoders include some that run outside programs.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "PPM")
_PNG_METADATA = (b"iTXt", b"zTXt", b"tEXt", b"iCCP")
_TOO_LARGE = f"the picture has more than the limit of {MAX_PIXELS:,} pixels; scale it down"


def check_size(pixels: int) -> None:
    if pixels > MAX_PIXELS:
        raise MazeError(_TOO_LARGE)


def is_lossy(data: bytes) -> bool:
    """Whether it is a JPEG, HEIC or AVIF, or a WebP that is not lossless."""
    if data[8:12] == b"WEBP":
        return b"VP8L" not in _webp_chunk_names(data)
    return data.startswith(b"\xff\xd8") or data[4:8] == b"ftyp"


def decode(data: bytes, brighten: bool = False) -> Image.Image:
    """The first frame, at 8 bits a channel.

    With `brighten`, greys that use only the bottom of their range, such as 0 and 1, fill it.
    """
    with refusing_damage("picture"), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Of large pictures, and of odd metadata.
        image = _open(data)
        check_size(image.width * image.height)
        image.load()
        if image.mode == "F":
            raise MazeError("the picture's pixels are floating-point; save it with 8 or 16 bits")
        if image.mode.startswith("I") or (image.mode == "L" and brighten):
            return _eight_bits(image, brighten)
        if image.mode not in ("1", "L", "P", "LA", "RGB", "RGBA"):
            return image.convert("RGBA" if image.has_transparency_data else "RGB")
        return image


def as_seen(data: bytes, brighten: bool = True) -> Image.Image:
    """The picture upright, and on white where it is transparent."""
    image = decode(data, brighten)
    with refusing_damage("picture"):
        ImageOps.exif_transpose(image, in_place=True)
    return _on_white(image.convert("RGBA")) if image.has_transparency_data else image


def _open(data: bytes) -> Image.Image:
    formats: tuple[str, ...] = _FORMATS
    if data[4:12] in (b"ftypavif", b"ftypavis"):
        formats = ("AVIF",)
    elif data[4:8] == b"ftyp":
        require("pillow_heif", "reading a HEIC photo").register_heif_opener()
        formats = ("HEIF",)
    elif data.startswith(png.SIGNATURE):
        # Pillow refuses a PNG whose text or colour profile unpacks to more than a megabyte.
        kept = [chunk for name, chunk in png.chunks(data) if name not in _PNG_METADATA]
        data = b"".join([png.SIGNATURE, *kept])
    try:
        return Image.open(io.BytesIO(data), formats=formats)
    except Image.DecompressionBombError:
        raise MazeError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise MazeError(
            "this picture is damaged, or is a rare variety of its format; save it again as a PNG"
        ) from None


def _webp_chunk_names(data: bytes) -> Iterator[bytes]:
    place = 12
    while place < len(data):
        name, size = data[place : place + 4], int.from_bytes(data[place + 4 : place + 8], "little")
        yield name
        # An animation's frame is 16 bytes of header, and then chunks of its own.
        place += 8 + (16 if name == b"ANMF" else size + size % 2)


def _eight_bits(image: Image.Image, brighten: bool) -> Image.Image:
    """Pillow's own conversion would clip 16-bit greys, not scale them."""
    greys, white = np.asarray(image), 255 if image.mode == "L" else 65535
    if brighten and max(greys.min(), 0) < greys.max() <= white // 4:
        white = int(greys.max())
    if white == 255 and image.mode == "L":
        return image
    levels = (np.arange(white + 1) * 255 / white).round().astype(np.uint8)
    scaled = Image.fromarray(levels[greys.clip(0, white)])
    scaled.info = image.info
    return scaled


def _on_white(layer: Image.Image) -> Image.Image:
    """Transparent is open ground. So white walls, which white would hide, turn black."""
    flat = Image.new("RGB", layer.size, "white")
    flat.paste(layer, mask=layer)
    opacity = layer.getchannel("A")
    if opacity.getextrema()[0] == 255:
        return flat
    shows = np.minimum.reduce([np.asarray(band) for band in flat.split()]) < 215
    is_opaque = np.asarray(opacity) > 127
    if np.count_nonzero(np.diff(is_opaque)) > 2 * np.count_nonzero(np.diff(shows)):
        flat.paste("black", mask=Image.fromarray(np.asarray(opacity) * ~shows))
    return flat
