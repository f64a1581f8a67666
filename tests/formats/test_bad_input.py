"""Missing, mislabelled, oversized and mangled files: always a `MazeError`, and soon."""

import base64
import io
import json
import os
import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from drawn_mazes import draw

import mazeway as mw
from mazeway.formats import read
from mazeway.formats.scenarios import load_scenarios

PNG = draw(0, rooms=(4, 4), ends="markers").data


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def tmx(body, size=2):
    return f'<map width="{size}" height="{size}" tilewidth="8" tileheight="8">{body}</map>'.encode()


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", bytes(range(256)), "not a picture"),
        ("a.txt", b"S.\0\0E", "not a picture"),
        ("a.txt", "Größe\nS.E".encode("cp1252"), "UTF-8"),
        ("a.txt", PNG, "name says plain text, but the contents look like a picture"),
        ("a.png", b"S.E", "name says a picture"),
        ("a.tmx", b"[[0]]", "name says a Tiled map"),
        ("a.yaml", b"name: x", "name says a ROS map"),
        ("a.scen", b"version 1\n0 a.map 1 1 0 0 0 0 0", "mazeway scen"),
        ("a.png", PNG[:20], "damaged"),
        ("a.png", PNG[:-100], "cut short"),
        ("a.npy", npy(np.zeros((4, 4)))[:-8], "cut short"),
        ("a.npy", npy(np.zeros((2, 2, 2, 2))), "4-dimensional"),
        (
            "a.npy",
            npy(np.zeros((1, 1))).replace(b"(1, 1), }        ", b"(90000, 90000), }"),
            "past the limit",
        ),
        ("a.npy", npy(np.zeros((0, 2))), "empty"),
        ("a.npy", npy(np.array([[None]])), "array of object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file(name, data, message):
    with pytest.raises(mw.MazeError, match=f"^{name}: .*{message}"):
        read(data, name)


@pytest.mark.parametrize(
    ("path", "message"),
    [("gone.txt", "cannot read 'gone.txt'"), (".", "folder"), ("S.\n.E", "parse"), (3, "path")],
)
def test_bad_paths(path, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.load(path)


def png_claiming(side):
    header = b"IHDR" + struct.pack(">II", side, side) + PNG[24:29]
    return PNG[:12] + header + struct.pack(">I", zlib.crc32(header)) + PNG[33:]


def zlib_bomb():
    """A gigabyte of zeros: one flushed block, over and over."""
    packer = zlib.compressobj()
    first, block = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "12")
    return base64.b64encode(first + block * 1024).decode()


def bombs():
    data = f'<data encoding="base64" compression="zlib">{zlib_bomb()}</data>'
    chunks = "".join(f'<chunk x="{n}" y="{n}" width="1" height="1">1</chunk>' for n in (0, 10**6))
    laughs = "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 30))
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 9}">' for n in range(1, 12))
    return {
        "huge.map": b"type octile\nheight 999999999\nwidth 999999999\nmap\n.",
        "large.map": b"type octile\nheight 20000\nwidth 20000\nmap\n.",
        "header.txt": b"999999999 999999999\n0 0 0",
        "ragged.txt": b"# " * 10_000 + b"\n#" * 20_000,
        "ragged.csv": b"0," * 20_000 + b"\n0,0" * 20_000,
        "huge.3dmap": b"voxel 99999 99999 99999",
        "deep.json": b"[" * 10**6 + b"0" + b"]" * 10**6,
        "huge.npy": npy(np.zeros((1, 1))).replace(b"(1, 1), }        ", b"(20000, 20000), }"),
        "huge.png": png_claiming(60_000),
        "large.png": png_claiming(12_000),
        "huge.pgm": b"P5 60000 60000 255 \0",
        "deep.yaml": b"image: " + b"[" * 50_000,
        "laughs.yaml": f"a0: &a0 x\n{laughs}image: *a29\nfree_thresh: *a29".encode(),
        "bomb.tmx": tmx(f'<layer name="walls" width="2" height="2">{data}</layer>'),
        "stated.tmx": tmx(f'<layer name="walls" width="16384" height="16384">{data}</layer>'),
        "huge.tmx": tmx('<layer name="walls" width="0" height="0"/>', 10**6),
        "far.tmx": tmx(
            f'<layer name="walls" width="2" height="2"><data encoding="csv">{chunks}</data></layer>'
        ).replace(b"<map", b'<map infinite="1"'),
        "deep.tmx": tmx("<group>" * 20_000 + "</group>" * 20_000),
        "deep.tmj": b'{"tilewidth": 8, "layers": ' + b"[" * 10**5,
        "laughs.tmx": f'<!DOCTYPE map [<!ENTITY e0 "x">{entities}]>'.encode() + tmx("&e11;"),
    }


CAPPED = """
import resource, sys
import mazeway
in_use = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (in_use + 300 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20, 20))
for path in sys.argv[1:]:
    try:
        mazeway.load(path)
    except mazeway.MazeError as error:
        print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory as only Linux does")
@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="ASan reserves terabytes")
def test_bombs_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    files = bombs()
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    paths = [str(tmp_path / name) for name in files]
    errors = subprocess.check_output([sys.executable, "-c", CAPPED, *paths], text=True).splitlines()
    assert [error.partition(": ")[0] for error in errors] == paths
    assert max(map(len, errors)) < 500


SEEDS = [
    text.encode()
    for text in (
        "Level 1\n3 5\n#####\n#S.E#\n#####\n",
        "  ##########\n  S   ##  ##\n  ##  ##  ##\n  ##       G\n  ##########\n",
        ',0,1,2\n0,1,"2",0\n1,0.5,1,3\n',
        "1 0 1\n0 0 1\n",
        "%%%%\n%P.%\n%%%%",
        "int a[2][2] = {{0, 1}, // row\n {'#', 0}};",
        '{"maze": ["S#", ".E"], "start": [0, 0]}',
        "+--+--+\n|S >  |\n+v +  +\n|##| E|\n+--+--+\n",
        "┌───┬─┐\n⇨   │ │\n│ ╷ ╵ │\n│ │   ⇨\n└─┴───┘\n",
        "┌─┬─┐\n│ ╵ │\n└───┘\n",
        " _ ___\n|_  | |\n|___  |\n",
        "───────\n│S ▒  │\n│+ + E│\n───────\n",
        "type octile\nheight 2\nwidth 2\nmap\n.@\nT.\n",
        "image: a.png\nresolution: 1\norigin: [0, 0, 0]\nnegate: 0\n"
        "occupied_thresh: 0.6\nfree_thresh: 0.2\nmode: scale\n",
        "3 5\n1 1\n1 3\nK = start\nXXXXX\nXo.*X\nXX>XX\n0 0\n",
        "2 2 2\nS.\n.#\n\n#.\n.E\n",
        '[[{"x": 0, "y": 0, "walls": {"top": true, "left": 1}}], [{"x": 0, "y": 1, "walls": {}}]]',
        'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,1,0,0\n',
        "9553\na93a\naec2\nc556\n",
        "voxel 2 2 2\n0 0 1\n",
        "version 1\n0\ta.map\t2\t1\t0\t0\t1\t0\t1.00\n",
        json.dumps(
            {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "tilesets": []}
            | {
                "layers": [
                    {"type": "tilelayer", "name": "walls", "width": 2, "height": 1, "data": [0, 1]}
                ]
            }
        ),
    )
] + [
    tmx('<objectgroup name="walls"><object x="1" y="1" width="9" height="4"/></objectgroup>'),
    tmx('<layer name="walls" width="2" height="1"><data encoding="csv">0,1</data></layer>'),
    npy(np.eye(2)),
    b"P1 9 9 " + b"1 0 0 1 " * 21,
    PNG,
]
OPTIONS = [{}] * 4 + [
    {"as_costs": True},
    {"wall_chars": "0"},
    {"free_chars": " "},
    {"cell_size": 2},
    {"levels": True},
    {"layer": "2"},
    {"wall_bits": "NESW"},
    {"start": "1"},
]
PIECES = [
    piece.encode() for piece in [*"\n\t ,;#+-|_[]{}()'\"SE019.─│┌▒²", "-1", "1e999", "9" * 12]
]


def mangled(data, rng):
    for _ in range(rng.randint(1, 4)):
        place = rng.randrange(len(data) + 1)
        lines = data.split(b"\n")
        data = rng.choice(
            [
                data[:place],
                data[place:],
                data[:place] + data[place + rng.randint(1, 4) :],
                data[:place] + rng.choice(PIECES) + data[place:],
                data[:place] + rng.choice(PIECES) + data[place + 1 :],
                data[:place] + rng.choice(PIECES) + data[place + 1 :],
                b"\n".join(rng.choices(lines, k=len(lines))),
            ]
        )
    return data


@pytest.mark.parametrize("number", range(len(SEEDS)))
def test_fuzz(tmp_path, number):
    """Set MAZEWAY_FUZZ to a number of rounds for a longer run."""
    rng = random.Random(number)
    (tmp_path / "a.png").write_bytes(PNG)
    (tmp_path / "a.map").write_text("..")

    def reader(data, **options):
        if not SEEDS[number].startswith((b"version", b"image")):
            return read(data, "input", **options)
        (file := tmp_path / "input").write_bytes(data)
        return load_scenarios(file).grid if data.startswith(b"version") else mw.load(file)

    for _ in range(int(os.environ.get("MAZEWAY_FUZZ", 200))):
        data, options = mangled(SEEDS[number], rng), rng.choice(OPTIONS)
        try:
            message = " ".join(reader(data, **options).source.notes)
        except mw.MazeError as error:
            message = str(error)
        except Exception as error:
            error.add_note(f"reading {data!r} with {options}")
            raise
        assert message.isprintable(), data


def test_the_size_limit_holds_however_the_file_comes(monkeypatch, tmp_path):
    monkeypatch.setattr("mazeway.formats.document.MAX_BYTES", 5)
    (tmp_path / "maze").write_text("S....E")
    for load in (
        lambda: mw.load(tmp_path / "maze"),
        lambda: mw.parse("S....E"),
        lambda: read(b"S....E", "upload"),
    ):
        with pytest.raises(mw.MazeError, match="larger than the limit"):
            load()
    assert read(b"S...E", "upload").shape == (1, 5)


def test_a_file_name_given_to_parse_points_to_load(tmp_path):
    (tmp_path / "maze.txt").write_text("S.E")
    with pytest.raises(mw.MazeError, match="use load"):
        mw.parse(str(tmp_path / "maze.txt"))
