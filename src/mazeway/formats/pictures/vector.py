"""SVG and PDF files, rendered as PNG pictures."""

import io
from xml.etree import ElementTree

from mazeway.errors import MazeError
from mazeway.extras import require
from mazeway.formats.document import quoted, refusing_damage
from mazeway.wording import option

_LONG_SIDE = 2400
"""In pixels. A maze of 300 rooms a side still gets 8 for each."""


def is_pdf(data: bytes) -> bool:
    return data.startswith(b"%PDF")


def is_svg(data: bytes) -> bool:
    """Of pictures, only SVG is markup. A string has no bytes, and can be nothing else either."""
    return not data or data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def render_pdf(data: bytes, page: str) -> tuple[bytes, list[str]]:
    """One page, counted from 1, and a note if there are others."""
    pdfium = require("pypdfium2", "reading a PDF")
    with refusing_damage("PDF"):
        try:
            pdf = pdfium.PdfDocument(data)
        except pdfium.PdfiumError as error:
            if "password" not in str(error):
                raise
            raise MazeError("this PDF needs a password; save a copy without one") from None
        with pdf:
            count, page = len(pdf), page or "1"
            if page not in map(str, range(1, count + 1)):
                raise MazeError(f"{option('layer')} must be a page's number, from 1 to {count}")
            sheet, file = pdf[int(page) - 1], io.BytesIO()
            bitmap = sheet.render(scale=_LONG_SIDE / max(sheet.get_size()))
            bitmap.to_pil().save(file, "PNG", compress_level=1)
    note = f"page {page} of {count}; {option('layer')} chooses another"
    return file.getvalue(), [note] if count > 1 else []


def render_svg(text: str) -> bytes:
    resvg = require("resvg_py", "reading an SVG")
    text = text.lstrip()
    with refusing_damage("SVG"):
        _refuse_linked_pictures(ElementTree.fromstring(text))
        size = {"width": _LONG_SIDE, "height": _LONG_SIDE}
        # Without a dpi, lengths in millimetres or inches come to nothing.
        return bytes(resvg.svg_to_bytes(text, dpi=96, skip_system_fonts="text" not in text, **size))


def _refuse_linked_pictures(root: ElementTree.Element) -> None:
    """The renderer would fetch them from anywhere on the disk, even for an uploaded file."""
    for element in root.iter():
        if element.tag.rpartition("}")[2] in ("image", "feImage"):
            for name, link in element.items():
                if name.endswith("href") and not link.startswith(("data:", "#")):
                    raise MazeError(
                        f"it shows the separate file {quoted(link)}; "
                        "embed that picture in it, or export a PNG"
                    )
