"""Spreadsheets, LDtk projects and 3D arrays, and the keywords that place any of them."""

import io
import json
import zipfile

import numpy as np
import pytest

import mazeway as mw
from mazeway.cli import main
from mazeway.formats import read

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def xlsx(**sheets):
    """A workbook in which each sheet is rows of values, or its XML."""

    def cell(row, col, value):
        place = f'r="{chr(65 + col)}{row}"'
        if isinstance(value, str):
            return f'<c {place} t="inlineStr"><is><t>{value}</t></is></c>' if value else ""
        return f"<c {place}><v>{value}</v></c>"

    def rows_of(rows):
        return "".join(
            f'<row r="{row}">{"".join(cell(row, *each) for each in enumerate(values))}</row>'
            for row, values in enumerate(rows, 1)
        )

    def relationships(targets):
        links = "".join(
            f'<Relationship Id="{i}" Type="{LINKS}/{k}" Target="{t}"/>' for i, k, t in targets
        )
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>'

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        listed = "".join(
            f'<sheet name="{n}" sheetId="{i}" r:id="{n}"/>' for i, n in enumerate(sheets, 1)
        )
        archive.writestr("_rels/.rels", relationships([("w", "officeDocument", "xl/workbook.xml")]))
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{listed}</sheets></workbook>',
        )
        links = [(name, "worksheet", f"worksheets/{name}.xml") for name in sheets]
        archive.writestr("xl/_rels/workbook.xml.rels", relationships(links))
        for name, rows in sheets.items():
            body = rows if isinstance(rows, str) else rows_of(rows)
            archive.writestr(
                f"xl/worksheets/{name}.xml",
                f"<worksheet {MAIN}><sheetData>{body}</sheetData></worksheet>",
            )
    return file.getvalue()


@pytest.mark.parametrize(
    "rows",
    [
        [[2, 1, 0], [0, 0, 3]],
        [["My maze"], [], ["", "S", "#", ""], ["", "", "", "E"]],
        [["S", 1, 0, "", "1 is a wall"], [0, 0, "E"]],
        [["", 0, 1, 2], [0, "S", 1, 0], [1, 0, 0, "E"]],
    ],
)
def test_sheets(rows):
    grid = read(xlsx(Empty=[], Maze=rows), "a.xlsx")
    assert (grid.walls.tolist(), grid.endpoints()) == ([[0, 1, 0], [0, 0, 0]], ((0, 0), [(1, 2)]))


def test_one_of_several_sheets_as_costs():
    book = xlsx(Walls=[[0, 1]], Notes=[["hello"]], Costs=[[1.2, 1200], [3, 4]])
    with pytest.raises(mw.MazeError, match=r"2 sheets \('Walls', 'Costs'\)"):
        read(book, "a.xlsx")
    assert read(book, "a.xlsx", layer="Costs", as_costs=True).costs.tolist() == [
        [1.2, 1200],
        [3, 4],
    ]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (xlsx(A=[]), "colours are not read"),
        (xlsx(A=[[0, 1]])[:-30], "damaged"),
        (
            xlsx(A='<row><c r="A1"><v>1</v></c><c r="XFD999999"><v>1</v></c></row>'),
            "over the limit",
        ),
    ],
    ids=["empty", "cut", "vast"],
)
def test_bad_workbooks(data, message):
    with pytest.raises(mw.MazeError, match=message):
        read(data, "a.xlsx")


def level(name, values, entities=()):
    grid = {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 3, "__cHei": 2}
    grid |= {"__gridSize": 8, "layerDefUid": 1, "intGridCsv": values, "entityInstances": []}
    size = {"width": 8, "height": 8, "__pivot": [0.5, 1]}
    placed = [{"__identifier": kind, "px": px} | size for kind, px in entities]
    things = {"__identifier": "Things", "__type": "Entities", "entityInstances": placed}
    return {"identifier": name, "layerInstances": [things, grid]}


def ldtk(*levels):
    values = [{"value": 1, "identifier": "walls"}, {"value": 2, "identifier": "ladder"}]
    defs = {"layers": [{"uid": 1, "intGridValues": values}]}
    return json.dumps({"jsonVersion": "1.5.3", "defs": defs, "levels": levels})


def test_ldtk(tmp_path):
    first = level("One", [0, 1, 0, 0, 0, 0], [("Player", [4, 8]), ("Exit", [20, 16])])
    (tmp_path / "two.ldtkl").write_text(json.dumps(level("Two", [2, 1, 0, 2, 0, 0])))
    second = {"identifier": "Two", "layerInstances": None, "externalRelPath": "two.ldtkl"}
    (path := tmp_path / "a.ldtk").write_text(ldtk(first, second))
    with pytest.raises(mw.MazeError, match=r"2 levels.*layer='One'"):
        mw.load(path)
    assert mw.load(path, layer="One/Ground").endpoints() == ((0, 0), [(1, 2)])
    with pytest.raises(mw.MazeError, match=r"2 is 'ladder'.*free_chars='2'"):
        mw.load(path, layer="Two")
    assert mw.load(path, layer="2", free_chars="2").walls.tolist() == [[0, 1, 0], [0, 0, 0]]


def test_3d_arrays(tmp_path):
    codes = np.zeros((2, 3, 4), int)
    codes[0, 0, 1], codes[1, 2, 0], codes[0, 1, 3] = 1, 2, 3
    np.save(tmp_path / "a.npy", np.asfortranarray(codes))
    grid = mw.load(tmp_path / "a.npy", moves=26)
    assert np.array_equal(grid.walls, codes == 1)
    assert (grid.start, grid.goals, grid.moves) == ((1, 2, 0), [(0, 1, 3)], 26)
    np.save(tmp_path / "a.npy", codes + 0.5)
    assert np.array_equal(mw.load(tmp_path / "a.npy", as_costs=True).costs, codes + 0.5)
    codes[1, 1, 2] = 7
    np.save(tmp_path / "a.npy", codes)
    with pytest.raises(mw.MazeError, match=r"'7' at cell \(1, 1, 2\)"):
        mw.load(tmp_path / "a.npy")


def test_pricing_spacing_and_a_place_in_the_world():
    grid = mw.parse("1 3\n9 9", as_costs=True, pricing="mean", spacing=(1, 2), goal=(0, 1))
    assert mw.solve(grid).cost == 4
    assert mw.parse("..\n..", resolution=0.5, origin=(10, 20)).to_cell(10.75, 20.25) == (1, 1)


def test_an_array_past_the_cell_limit_is_refused_unread(tmp_path, monkeypatch):
    with (tmp_path / "a.npy").open("wb") as file:
        header = {"descr": "<f8", "fortran_order": False, "shape": (90_000, 90_000)}
        np.lib.format.write_array_header_1_0(file, header)
    monkeypatch.delattr("pathlib.Path.read_bytes")
    with pytest.raises(mw.MazeError, match=r"a\.npy: .*limit of [\d,]+ cells"):
        mw.load(tmp_path / "a.npy")


@pytest.mark.parametrize(
    ("text", "flags", "cost"),
    [
        ("S.\n.#\n\n..\n.E", "--levels", 3),
        ("S.\n..\n\n..\n.E", "--levels --moves 26", 3**0.5),
        ("S.\n..\n\n..\n.E", "--levels --moves 18 --corners always --start 0,0,1", 2**0.5),
        ("S.\n.#\n\n..\n.E", "--no-levels", 4),
        ("1 3\n9 9", "--as-costs --pricing mean --spacing 1,2 --goal 0,1", 4),
        ("..\n..", "--resolution 0.5 --origin 10,20 --start-xy 10.1,20.1 --goal 1,1", 1),
        ("S.#..\n.....\n...E.\n.....", "--footprint 2,2", 5),
        ("4 2 4\n2 1 4", "--exit-bits NESW --start 0,0 --goal 1,2", 5),
    ],
)
def test_the_command_takes_each_keyword(tmp_path, capsys, text, flags, cost):
    (tmp_path / "maze").write_text(text)
    assert main(["solve", str(tmp_path / "maze"), "--json", *flags.split()]) == 0
    assert json.loads(capsys.readouterr().out)["cost"] == pytest.approx(cost)


def test_an_ldtk_project_may_have_its_keys_in_any_order(shared):
    file = shared / "files/ldtk_basic.ldtk"
    project = json.loads(file.read_text(encoding="utf-8"))
    assert mw.parse(json.dumps(dict(reversed(project.items())))).equals(mw.load(file))
