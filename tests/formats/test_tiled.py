"""Tiled maps in both syntaxes and every encoding."""

import base64
import gzip
import json
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from skimage.measure import points_in_poly

import mazeway as mw

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

FLIPPED = 0xF0000000
IDS = [1, 2, 0, 2 | FLIPPED, 3, 1]
PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}
TILES = """
<tile id="1"><properties><property name="collides" type="bool" value="true"/>
  <property name="tint" type="color" value=""/></properties></tile>
<tile id="2" type="water"><properties><property name="collides" type="bool" value="false"/>
  <property name="deep" value="true"/></properties></tile>"""
TILESET = f'<tileset firstgid="1" name="t">{TILES}</tileset>'
JSON_TILES = [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": True}]}]


def packed(compression):
    return base64.b64encode(PACKERS[compression](np.array(IDS, "<u4").tobytes())).decode()


def layer(name, ids=IDS, more=""):
    data = f'<data encoding="csv">{",".join(map(str, ids))}</data>'
    return f'<layer name="{name}" width="3" height="2" {more}>{data}</layer>'


def tmx(*parts, size='width="3" height="2"', orientation="orthogonal"):
    head = f'<map orientation="{orientation}" {size} tilewidth="16" tileheight="16">'
    return head + "".join(parts) + "</map>"


def tmj(*layers, tileset=None, **more):
    tilesets = [{"firstgid": 1} | (tileset or {"tiles": JSON_TILES})]
    sizes = {"width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    layers = [{"type": "tilelayer", "name": "ground", "width": 3, "height": 2} | x for x in layers]
    return json.dumps(sizes | {"layers": layers, "tilesets": tilesets} | more)


def drawn(grid):
    return "/".join("".join(".#"[wall] for wall in row) for row in grid.walls.tolist())


def cells(text, **keywords):
    return drawn(mw.parse(text, **keywords))


@pytest.mark.parametrize("compression", PACKERS)
def test_base64(compression):
    data = f'<data encoding="base64" compression="{compression}">\n {packed(compression)}\n</data>'
    assert cells(tmx(TILESET, f'<layer width="3" height="2">{data}</layer>')) == ".#./#.."
    fields = {"encoding": "base64", "compression": compression, "data": packed(compression)}
    assert cells(tmj(fields)) == ".#./#.."


def test_plain_encodings():
    elements = "".join(f'<tile gid="{n}"/>' if n else "<tile/>" for n in IDS)
    old_tileset = {"tileproperties": {"1": {"collides": True}}}
    for text in (
        tmx(TILESET, "<imagelayer/>", layer("ground")),
        tmx(TILESET, f'<layer width="3" height="2"><data>{elements}</data></layer>'),
        tmj({"data": IDS}),
        tmj({"data": IDS, "encoding": "csv"}),
        tmj({"data": IDS}, tileset=old_tileset),
    ):
        assert cells(text) == ".#./#.."


CORNER = [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("parts", "name", "expected"),
    [
        ([layer("ground"), layer("Collision", CORNER)], None, ".../..#"),
        ([layer("ground"), f'<group name="g">{layer("Walls", CORNER)}</group>'], None, ".../..#"),
        ([layer("walls"), layer("collisions", CORNER)], None, ".../..#"),
        ([TILESET, layer("ground"), layer("walls", CORNER)], None, ".#./#.#"),
        ([TILESET, layer("walls")], None, ".#./#.."),
        ([TILESET, layer("ground")], "ground", "##./###"),
        ([TILESET, layer("ground")], "deep", ".../.#."),
        ([TILESET, layer("ground")], "water, collides", ".#./##."),
        ([f'<group name="g" offsetx="-16">{layer("a", CORNER)}</group>'], "g", ".../.#."),
        ([layer("a", CORNER, 'offsety="-16"')], "a", "..#/..."),
    ],
)
def test_which_tiles_are_walls(parts, name, expected):
    assert cells(tmx(*parts), layer=name) == expected


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ('x="16" y="0" width="32" height="16">', ".##./..../...."),
        ('x="15" y="15" width="18" height="18">', "..../.#../...."),
        ('x="20" y="0" width="2" height="48">', ".#../.#../.#.."),
        ('x="16" y="0" width="32" height="16" rotation="90">', "#.../#.../...."),
        ('x="16" y="32" width="16" height="16" gid="1">', "..../.#../...."),
        ('x="16" y="32" gid="1">', "..../.#../...."),
        ('x="0" y="0" width="48" height="16"><ellipse/>', "###./..../...."),
        ('x="8" y="8"><polyline points="0,0 48,0 48,32"/>', "####/...#/...#"),
        ('x="0" y="0"><polygon points="0,0 48,0 0,48"/>', "###./##../#..."),
        ('x="8" y="8"><point/>', "..../..../...."),
    ],
)
def test_objects_as_walls(shape, expected):
    group = f'<objectgroup name="collision"><object {shape}</object></objectgroup>'
    assert cells(tmx(group, size='width="4" height="3"')) == expected


def test_objects_as_endpoints():
    marks = [{"name": "Start", "x": 40, "y": 8, "point": True}, {"type": "goal", "x": 20, "y": 20}]
    grid = mw.parse(tmj({"data": IDS}, {"type": "objectgroup", "objects": marks}))
    assert (grid.start, grid.goals) == ((0, 2), [(1, 1)])


@pytest.mark.parametrize(
    ("alignment", "x", "y"),
    [("unspecified", 16, 32), ("topleft", 16, 16), ("center", 24, 24), ("bottomright", 32, 32)],
)
def test_tile_objects_hang_where_their_tileset_says(alignment, x, y):
    tileset = f'<tileset firstgid="1" objectalignment="{alignment}"/>'
    shape = f'<object gid="1" x="{x}" y="{y}" width="16" height="16"/>'
    assert cells(tmx(tileset, f'<objectgroup name="walls">{shape}</objectgroup>')) == ".../.#."
    shape = {"gid": 1, "x": x, "y": y, "width": 16, "height": 16}
    group = {"type": "objectgroup", "name": "walls", "objects": [shape]}
    assert cells(tmj(group, tileset={"objectalignment": alignment})) == ".../.#."


def test_a_layer_named_start_comes_before_objects_named_spawn():
    enemies = {"type": "objectgroup", "objects": [{"name": "spawn", "x": 8, "y": 8}]}
    start = {"type": "objectgroup", "name": "Start", "objects": [{"x": 40, "y": 8, "point": True}]}
    assert mw.parse(tmj({"data": IDS}, enemies, start)).start == (0, 2)


def test_infinite_maps():
    chunks = [
        {"x": -2, "y": -1, "width": 2, "height": 1, "data": [0, 2]},
        {"x": 0, "y": 0, "width": 2, "height": 1, "data": [2, 1]},
    ]
    text = tmj({"chunks": chunks}, infinite=True, width=100, height=100)
    assert cells(text) == "#../.#."
    assert "cell 0,0 is Tiled's x=-1, y=-1" in mw.parse(text).source.notes


@pytest.mark.parametrize(
    "tileset", [f"<tileset>{TILES}</tileset>", json.dumps({"tiles": JSON_TILES})]
)
def test_external_tilesets(tmp_path, tileset):
    text = tmx('<tileset firstgid="2" source="sets/t"/>', layer("ground"))
    (tmp_path / "map.tmx").write_text(text)
    with pytest.raises(mw.MazeError, match="its tileset: cannot read"):
        mw.load(tmp_path / "map.tmx")
    (tmp_path / "sets").mkdir()
    (tmp_path / "sets/t").write_text(tileset)
    grid = mw.load(tmp_path / "map.tmx")
    assert (grid.walls.tolist(), len(grid.source.files)) == ([[0, 0, 0], [0, 1, 0]], 2)
    with pytest.raises(mw.MazeError, match="separate file"):
        mw.parse(text)
    assert cells(text, layer="ground") == "##./###"


@pytest.mark.parametrize(
    ("text", "name", "message"),
    [
        (tmx(layer("ground"), layer("trees")), None, "give layer.*'ground', 'trees'"),
        (tmx(layer("ground")), "rocks", "no layer or tile property is named 'rocks'"),
        (tmx(layer("walls"), orientation="isometric"), None, "'isometric'"),
        (tmx(layer("walls", [1, 2])), None, "layer 'walls'.*3 by 2"),
        (tmx(layer("walls"))[:-9], None, "cut short"),
        (
            tmx('<objectgroup name="walls"><object template="a"/></objectgroup>'),
            None,
            "template 'a'",
        ),
    ],
)
def test_refusals(text, name, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.parse(text, layer=name)


@pytest.mark.parametrize(
    ("name", "expected", "start", "goals"),
    [
        ("concave", "#../#../###", (1, 1), [(0, 2)]),
        ("template_collides", "#..../..#../.....", None, []),
        ("template_named_start", "#..../...../.....", (1, 2), []),
        ("object_collides", "#.#../..#../..#..", None, []),
        ("object_override_false", "#..../...../.....", None, []),
        ("big_tile", "...../.##../.##..", None, []),
        ("inf_obj", "#.#/#.#/.../...", (0, 1), [(3, 1)]),
    ],
)
def test_objects_templates_and_large_tiles(name, expected, start, goals):
    grid = mw.load(Path(__file__).parent / "tiled" / f"{name}.tmx")
    assert (drawn(grid), grid.start, grid.goals) == (expected, start, goals)


def test_a_json_template_serves_an_xml_map_and_yields_to_the_object(tmp_path):
    crate = {"width": 32, "height": 16, "properties": [{"name": "collides", "value": True}]}
    (tmp_path / "crate.tj").write_text(json.dumps({"type": "template", "object": crate}))
    off = '<properties><property name="collides" type="bool" value="false"/></properties>'
    objects = (
        '<object template="crate.tj" x="0" y="0"/>'
        '<object template="crate.tj" x="32" y="16" width="16"/>'
        f'<object template="crate.tj" x="0" y="16">{off}</object>'
    )
    (tmp_path / "a.tmx").write_text(tmx(f"<objectgroup>{objects}</objectgroup>"))
    grid = mw.load(tmp_path / "a.tmx")
    assert (drawn(grid), len(grid.source.files)) == ("##./..#", 2)


@pytest.mark.parametrize(
    ("settings", "tiles", "tile", "expected"),
    [
        ('tilewidth="16" tileheight="32"', "", 1, "#../#.."),
        ('tilewidth="16" tileheight="32"', "", 1 | 0x20000000, ".../##."),
        ('tilewidth="32" tileheight="32" tilerendersize="grid"', "", 1, ".../#.."),
        ('tilewidth="18" tileheight="18"', "", 1, ".../#.."),
        ('tilewidth="32" tileheight="16"', '<tileoffset x="16" y="0"/>', 1, ".../.##"),
        (
            'tilewidth="48" tileheight="32"',
            '<tile id="0"><image width="32" height="16"/></tile>',
            1,
            ".../##.",
        ),
    ],
)
def test_a_tile_blocks_what_it_is_drawn_over(settings, tiles, tile, expected):
    tileset = f'<tileset firstgid="1" {settings}>{tiles}</tileset>'
    assert cells(tmx(tileset, layer("walls", [0, 0, 0, tile, 0, 0]))) == expected


def test_polygons_block_what_they_reach_into_and_never_leak():
    rng = np.random.default_rng(0)
    centres = np.stack(np.meshgrid(np.arange(8), np.arange(8)), -1) + 0.5

    def touches(corners, offsets):
        points = (centres[:, :, None] + offsets).reshape(-1, 2)
        return points_in_poly(points, corners).reshape(8, 8, -1).any(axis=2)

    def square(half):
        return np.stack(np.meshgrid(*[np.linspace(-half, half, 9)] * 2), -1).reshape(-1, 2)

    triangle = np.array([(2, 3), (8, 4), (7, 1)])
    for corners in [triangle, *(rng.uniform(-1, 9, (rng.integers(3, 7), 2)) for _ in range(60))]:
        points = " ".join(f"{x * 16},{y * 16}" for x, y in corners)
        group = (
            f'<objectgroup name="walls"><object><polygon points="{points}"/></object></objectgroup>'
        )
        walls = mw.parse(tmx(group, size='width="8" height="8"')).walls
        assert walls[touches(corners, square(0.24))].all(), points
        step = np.linspace(0, 1, 50)[:, None]
        assert (walls[:, :-1] | walls[:, 1:])[touches(corners, step * (1, 0))[:, :-1]].all(), points
        assert (walls[:-1] | walls[1:])[touches(corners, step * (0, 1))[:-1]].all(), points
        edges = (corners + step[:, None] * (np.roll(corners, 1, 0) - corners)).reshape(-1, 2)
        is_near = (np.abs(centres[:, :, None] - edges).max(axis=3) < 0.65).any(axis=2)
        assert (is_near | touches(corners, square(0)))[walls].all(), points
