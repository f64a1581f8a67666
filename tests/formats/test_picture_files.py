"""The kinds of picture file, and their varieties."""

import io

import numpy as np
import pytest
import tifffile
from drawn_mazes import carve
from PIL import Image, PngImagePlugin
from reportlab.pdfgen.canvas import Canvas

import mazeway as mw
from mazeway.formats import read

BLOCKS = carve(5, 7, seed=3)
BLOCKS[0, 3] = BLOCKS[-1, 11] = False
PIXELS = BLOCKS.repeat(4, 0).repeat(4, 1)


def saved(pixels, kind="PNG", **saving):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, **saving)
    return file.getvalue()


def svg(size='viewBox="-1 -1 17 13"', more=""):
    squares = "".join(f"M{col} {row}h1v1h-1z" for row, col in np.argwhere(BLOCKS))
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}><path d="{squares}"/>{more}</svg>'


def pdf(*pages, **saving):
    canvas = Canvas(file := io.BytesIO(), **saving)
    for blocks in pages:
        canvas.drawString(100, 760, "Puzzle")
        for row, col in np.argwhere(blocks):
            canvas.rect(100 + 20 * col, 700 - 20 * row, 20, 20, stroke=0, fill=1)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    "size", ['viewBox="-1 -1 17 13"', 'width="17cm" height="13cm" viewBox="-1 -1 17 13"']
)
def test_svg(size):
    assert np.array_equal(mw.parse(svg(size)).walls, BLOCKS)
    for encoding in ("utf-8-sig", "utf-16"):
        text = f'<?xml version="1.0" encoding="{encoding[:6].strip("-")}"?>\n{svg(size)}'
        assert np.array_equal(read(text.encode(encoding), "a.svg").walls, BLOCKS)


def test_an_svg_opens_no_other_file(tmp_path):
    with pytest.raises(mw.MazeError, match="separate file"):
        mw.parse(svg(more=f'<image href="{tmp_path}/other.png"/>'))


def test_pdf_pages():
    data = pdf(BLOCKS, BLOCKS[::-1])
    first = read(data, "a.pdf")
    assert np.array_equal(first.walls, BLOCKS)
    assert "page 1 of 2" in first.source.notes[0]
    assert np.array_equal(read(data, "a.pdf", layer="2").walls, BLOCKS[::-1])
    with pytest.raises(mw.MazeError, match="from 1 to 2"):
        read(data, "a.pdf", layer="3")


def test_unreadable_pdfs():
    with pytest.raises(mw.MazeError, match="needs a password"):
        read(pdf(BLOCKS, encrypt="secret"), "a.pdf")
    with pytest.raises(mw.MazeError, match="damaged"):
        read(pdf(BLOCKS)[:200], "a.pdf")


@pytest.mark.parametrize("white", [1, 255, 1023, 4095, 65535])
def test_greys_of_any_depth(white):
    for dtype in (np.uint16, np.min_scalar_type(white)):
        assert np.array_equal(read(saved((~PIXELS * white).astype(dtype)), "a.png").walls, BLOCKS)


def test_white_walls_on_a_clear_ground_with_markers():
    pixels = np.where(PIXELS[..., None], 255, np.zeros(4)).astype(np.uint8)
    pixels[4:8, 4:8], pixels[36:40, 52:56] = (0, 200, 0, 255), (255, 0, 0, 255)
    grid = read(saved(pixels), "a.png")
    assert np.array_equal(grid.walls, BLOCKS)
    assert (grid.start, grid.goals) == ((1, 1), [(9, 13)])


def test_a_lossless_webp_is_not_blurred_whatever_comes_before_its_pixels():
    pixels = np.where(PIXELS[..., None], 0, np.full(3, 255)).astype(np.uint8)
    pixels[4:8, 4:8] = 0, 200, 0
    data = saved(pixels, "WEBP", lossless=True, icc_profile=bytes(9001))
    assert np.array_equal(read(data, "a.webp").walls, BLOCKS)


def test_a_png_with_much_metadata():
    info = PngImagePlugin.PngInfo()
    info.add_itxt("XML:com.adobe.xmp", "<x/>" * 2**20, zip=True)
    assert np.array_equal(read(saved(~PIXELS, pnginfo=info), "a.png").walls, BLOCKS)


def test_bigtiff():
    tifffile.imwrite(file := io.BytesIO(), ~PIXELS * np.uint8(255), bigtiff=True)
    assert np.array_equal(read(file.getvalue(), "a.tif").walls, BLOCKS)


@pytest.mark.parametrize(
    ("name", "steps"),
    [
        ("faults/no_border.png", 12),
        ("faults/light_walls.png", 12),
        ("faults/white_on_clear.png", 26),
        ("faults/sixteen_bit.png", 28),
        ("faults/lossless_with_profile.webp", 26),
        ("files/svg_lines_20x20.svg", 92),
        ("files/pdf_two_stars.pdf", 50),
    ],
)
def test_real_files(shared, name, steps):
    assert mw.solve(mw.load(shared / name)).steps == steps
