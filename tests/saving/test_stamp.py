"""A PNG or a page that carries its grid loads as that grid."""

import io
import struct
import zlib

import pytest
from PIL import Image

import mazeway as mw
from mazeway.formats import read
from mazeway.formats.npz import to_npz
from mazeway.formats.page import extras_of, page_stamp
from mazeway.formats.stamp import stamped

SWAMP = mw.Grid(costs=[[1, 5]], moves=8, wrap=True)
ROOM = mw.load("example:room")


def blank():
    file = io.BytesIO()
    Image.new("RGB", (9, 7), "white").save(file, "PNG")
    return file.getvalue()


def with_chunk(png, name, data):
    chunk = struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    return png[:33] + chunk + png[33:]


def page(*stamps):
    return f"<!doctype html><title>maze</title>{''.join(stamps)}".encode()


def test_a_stamped_picture_is_still_a_picture():
    picture = stamped(blank(), SWAMP)
    Image.open(io.BytesIO(picture)).verify()
    assert read(picture, "grid.png").equals(SWAMP)
    assert read(picture, "grid.png", cell_size=1).shape == (7, 9)


def test_a_chunk_added_in_front_does_not_hide_the_grid():
    assert read(with_chunk(stamped(blank(), SWAMP), b"tEXt", b"Title\0a"), "a.png").equals(SWAMP)


def test_an_edited_picture_is_read_by_its_pixels():
    file = io.BytesIO()
    Image.open(io.BytesIO(stamped(blank(), ROOM))).save(file, "PNG")
    assert read(file.getvalue(), "grid.png", cell_size=1).shape == (7, 9)
    assert b"mzWY" not in file.getvalue()


def test_an_old_picture_that_could_not_hold_its_grid_says_so():
    picture = with_chunk(blank(), b"mzWY", zlib.compress(b"lost: costs"))
    with pytest.raises(mw.MazeError, match=r"whose costs cannot .*cell_size"):
        read(picture, "grid.png")


def test_a_page_of_two_grids_asks_which():
    assert read(page(page_stamp(ROOM), page_stamp(ROOM)), "race.html").equals(ROOM)
    race = page(page_stamp(ROOM), page_stamp(SWAMP))
    with pytest.raises(mw.MazeError, match="holds 2 grids") as caught:
        read(race, "race.html")
    first, second = (read(race, "race.html", **offer) for offer in caught.value.offers)
    assert first.equals(ROOM)
    assert second.equals(SWAMP)


def test_any_other_page_is_refused():
    with pytest.raises(mw.MazeError, match="carries no saved grid"):
        read(page(), "news.html")


def test_extras_come_back_and_do_not_change_the_grid():
    extras = {"radius": 1.5, "note": "</script>"}
    for data, name in (to_npz(ROOM, extras), "a.npz"), (page(page_stamp(ROOM, extras)), "a.html"):
        assert extras_of(data) == extras
        assert read(data, name).equals(ROOM)
    assert extras_of(to_npz(ROOM)) == extras_of(b"S.G") == extras_of(blank()) == {}
