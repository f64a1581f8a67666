"""The options that carry the library's keywords give the library's answers, in 2D and 3D."""

import json
from pathlib import Path

import numpy as np
import pytest

import mazeway as mw
from mazeway.cli import COMMANDS, json_text

ROOM = mw.load("example:room")


@pytest.mark.parametrize(
    ("options", "keywords"),
    [
        ("-a dfs-on-push", {"algorithm": "dfs-on-push"}),
        ("-a greedy --heuristic Euclidean", {"algorithm": "greedy", "heuristic": "euclidean"}),
        ("-a astar --heuristic zero", {"algorithm": "astar", "heuristic": "zero"}),
        ("-a astar --weight 0.5", {"algorithm": "astar", "weight": 0.5}),
        ("-a astar --heuristic h.npy", {"algorithm": "astar", "heuristic": np.eye(10)}),
        ("-a bfs --avoid 4,3 --avoid 3,4", {"algorithm": "bfs", "avoid": [(4, 3), (3, 4)]}),
        ("-a astar --turn-cost 3 --heading u", {"turn_cost": 3, "heading": "U"}),
        ("-a astar --turn-cost 3 --heading 0,1", {"turn_cost": 3, "heading": "R"}),
    ],
)
def test_search_options(run, options, keywords):
    np.save("h.npy", np.eye(10))
    search = mw.trace(ROOM, **{"algorithm": "astar"} | keywords)
    result = run(f"solve example:room --visited --json {options}").json
    assert result["visited"] == search.visited.tolist()
    assert (result["path"], result["cost"]) == (search.route.path.tolist(), search.route.cost)


def test_each_algorithm_gets_the_variants_that_it_can_take(run):
    line = "compare example:room -a bfs,greedy,astar --heuristic zero,octile --weight 1,2"
    shown = run(f"{line} --order DURL").out
    assert [row.split("  ")[0] for row in shown.splitlines()[-7:]] == [
        "bfs",
        "greedy (zero)",
        "greedy (octile)",
        *(f"astar ({name}, weight {weight})" for name in ("zero", "octile") for weight in (1, 2)),
    ]
    assert "DURL" in shown
    assert "paths" not in shown


def test_compare_counts_only_the_paths_that_keep_off_avoided_cells(run):
    assert run("compare - --avoid 1,1 --avoid 0,0 --json", stdin="...\n...\n...").json["total"] == 2


def test_a_tour_and_the_longest_path(run):
    line = "solve - --json --stop 0,3 --stop 0,1"
    assert run(line, stdin="S...G").json["steps"] == 4
    assert run(f"{line} --in-order", stdin="S...G").json["steps"] == 8
    assert run("solve - --longest --json", stdin="S..\n...\n..G").json["steps"] == 8


def test_the_longest_path_takes_the_memory_that_its_refusal_asks_for(run):
    line = "solve example:room --longest --json --max-memory"
    assert "--max-memory is 1 KiB; raise it" in run(line, "1K").err
    assert run(line, "100M").json["steps"] == 62


def test_distances_with_source_costs_and_avoided_cells(run):
    line = "distances - --start 0,0 --start 0,3 --source-costs -2,1 --avoid 0,4 --json"
    assert run(line, stdin="......").json["distances"] == [[-2, -1, 0, 1, None, None]]


def test_a_field_is_saved_as_geotiff(run):
    import tifffile

    line = "distances example:room --resolution 2 --origin 10,20 -o field.tif"
    assert run(line).status == 0
    assert tifffile.imread("field.tif")[1, 1] == mw.distances(ROOM)[1, 1]


def test_convert_keeps_everything_in_npz(run):
    assert run("convert example:room --wrap --portal 1,1:8,8:2 -o room.npz").status == 0
    assert mw.load("room.npz").equals(ROOM.replace(wrap=True, portals=[((1, 1), (8, 8), 2)]))
    assert "is the input" in run("convert room.npz -o room.npz").err


@pytest.mark.parametrize(
    ("options", "name", "keywords"),
    [
        ("--title Hi --labels --step 0", "a.png", {"title": "Hi", "labels": True, "step": 0}),
        ("--scores", "a.svg", {"scores": True}),
        ("--tree", "a.svg", {"tree": True}),
        ("", "a.csv", {}),
    ],
)
def test_the_keywords_of_save(run, options, name, keywords):
    assert run(f"solve example:room -a astar {options} -o {name}").status == 0
    mw.save(mw.trace(ROOM, algorithm="astar"), f"b{name}", **keywords)
    assert Path(name).read_bytes() == Path(f"b{name}").read_bytes()


def test_json_in_pieces_is_plain_json(monkeypatch):
    monkeypatch.setattr(json_text, "NUMBERS_A_PIECE", 5)
    cells = np.arange(14).reshape(7, 2)
    value = {"a": [{"b": cells, "c": cells[:0]}], "d": [cells], "e": np.array([1, np.inf]), "f": []}
    plain = {
        "a": [{"b": cells.tolist(), "c": []}],
        "d": [cells.tolist()],
        "e": [1.0, None],
        "f": [],
    }
    assert "".join(json_text.json_pieces(value)) == json.dumps(plain)


CUBE = "cube.npy --start 0,0,0 --goal 1,1,1"
IN_3D = {
    "solve": (f"{CUBE} --moves 26 --smooth --visited", "(0, 0, 0) to (1, 1, 1): 1 step"),
    "compare": (CUBE, "every cell reachable"),
    "paths": (f"{CUBE} --shortest --order 1,0,0:0,1,0:0,0,1:-1,0,0:0,-1,0:0,0,-1", "1,0,0 1,1,0"),
    "count": (f"{CUBE} --shortest", "6"),
    "watch": (f"{CUBE} -a bfs,astar", "3 steps"),
    "distances": ("cube.npy --start 0,0,0 --portal 0,0,0:1,1,1:1", "the farthest costs 2"),
    "convert": (f"{CUBE} -o cube.npz", ""),
}


@pytest.mark.parametrize("command", [name for name in COMMANDS if name in IN_3D])
def test_commands_work_in_3d(run, command):
    np.save("cube.npy", np.zeros((2, 2, 2), np.uint8))
    options, said = IN_3D[command]
    result = run(f"{command} {options}")
    assert result.status == 0, result.err
    assert said in result.out
