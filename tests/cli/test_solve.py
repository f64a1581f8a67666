import math
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import mazeway as mw

OPEN = "S....\n.....\n....G\n"


def test_draws_the_route_and_sums_it_up(run):
    result = run("solve example:corridors --algorithm bfs")
    assert (result.status, result.err) == (0, "")
    assert result.out.splitlines() == [
        "PATH",
        "───────────────",
        "│S ▒          │",
        "│+ ▒   ▒   ▒  │",
        "│+ + + + + ▒  │",
        "│▒ ▒ ▒ ▒ + ▒  │",
        "│▒ ▒ ▒ ▒ + + E│",
        "───────────────",
        "Route from (0, 0) to (4, 6): 10 steps, cost 10",
    ]


def test_json_with_and_without_a_route(run):
    ends = {"start": [0, 0], "goal": [0, 2], "shape": [1, 3]}
    found = run("solve - --json", stdin="S.G")
    path = [[0, 0], [0, 1], [0, 2]]
    assert (found.status, found.json) == (
        0,
        {"found": True, "steps": 2, "cost": 2, "path": path} | ends,
    )
    lost = run("solve - --json", stdin="S#G")
    assert (lost.status, lost.json) == (
        1,
        {"found": False, "steps": None, "cost": None, "path": []} | ends,
    )
    assert "No route from (0, 0) to (0, 2)" in run("solve -", stdin="S#G").out


@pytest.mark.parametrize(
    ("maze", "options", "cost"),
    [
        (OPEN, "", 6),
        (OPEN, "--start 1,1 --goal 1,3", 2),
        (OPEN, "--start (1,1) --goal [2,4] --goal 1,2", 1),
        (OPEN, "--moves 8", 2 + 2 * math.sqrt(2)),
        (OPEN, "--moves 8 --diagonal-cost 1.5", 5),
        (OPEN, "--moves hex", 5),
        (OPEN, "--moves Knight", 2 * math.sqrt(5)),
        (OPEN, "--moves 0,2:2,0:-1,0", 6),
        (OPEN, "--wrap", 2),
        (OPEN, "--portal 0,1:1,1:0 --portals 1,1:2,4:0.25", 1.25),
        (OPEN, "--turn-cost 10", 16),
        (OPEN, "--max-cost 6", 6),
        (OPEN, "--max-cost 5", None),
        (OPEN, "-a dfs-recursive --max-depth 6", 6),
        (OPEN, "-a dfs-recursive --max-depth 5", None),
        (OPEN, "-a dfs-recursive --order DURL", 14),
        (OPEN, "-a dfs-recursive --order 1,0:-1,0:0,1:0,-1", 14),
        ("S#\n#G", "--moves 8", None),
        ("S#\n#G", "--moves 8 --corners always", math.sqrt(2)),
        ("..#..\nS...G\n.....", "--inflate 1", 6),
        ("S#\nG#", "--soft-cost 3", 4),
        ("1 0\n1 1", "--wall-chars 0", 2),
        ("1 0\n1 1", "--free-chars 1", 2),
        ("1 9\n2 3", "--as-costs", 5),
        ("....##\n##....", "--cell-size 2", 3),
    ],
)
def test_each_option_reaches_the_library(run, maze, options, cost):
    result = run(f"solve - --json {options}", stdin=maze)
    assert result.status == (cost is None), result.err
    assert result.json["cost"] == pytest.approx(cost)


def test_a_limit_that_may_have_hidden_a_route_is_named(run):
    assert "to (2, 4) within --max-cost 2.5\n" in run("solve - --max-cost 2.5", stdin=OPEN).out
    assert "within --max-depth 3;" in run("compare - --max-depth 3", stdin=OPEN).out


def test_with_several_goals_goal_is_the_one_reached(run):
    result = run("solve - --json --goal 2,4 --goal 0,1", stdin=OPEN).json
    assert (result["goal"], result["goals"]) == ([0, 1], [[2, 4], [0, 1]])


def test_nearest_gives_a_path_but_not_success(run):
    result = run("solve - --goal 0,2 --nearest", stdin="S.#.\n....")
    assert result.status == 1
    assert "the nearest cell is (0, 1): 1 step, cost 1" in result.out


def test_visited(run):
    trace = mw.trace(mw.load("example:room"), algorithm="dfs")
    shown = run("solve example:room -a dfs --visited").out
    assert f"VISITED\n{mw.render(trace)}" in shown
    assert "LDRU" in shown
    assert (
        run("solve example:room -a dfs --visited --json").json["visited"] == trace.visited.tolist()
    )


def test_smooth(run):
    maze = "S##\n.##\n..G"
    assert "Waypoints, length 4: 0,0 2,0 2,2" in run("solve - --smooth", stdin=maze).out
    assert run("solve - --smooth --json", stdin=maze).json["waypoints"] == [[0, 0], [2, 0], [2, 2]]
    assert run("solve - --smooth --json", stdin="S#G").json["waypoints"] == []


@pytest.fixture
def ros_map():
    """Half a metre a cell, with a wall at x = -0.25 that leaves the top two rows open."""
    grey = np.full((5, 7), 254, np.uint8)
    grey[2:, 3] = 0
    Image.fromarray(grey).save("map.pgm")
    Path("map.yaml").write_text(
        "image: map.pgm\nresolution: 0.5\norigin: [-2, -1, 0]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    return "solve map.yaml --start-xy -1.75,-0.75 --goal-xy 1.25,-0.75"


def test_a_ros_map_speaks_metres(run, ros_map):
    result = run(f"{ros_map} --json --smooth").json
    assert (result["start"], result["goal"], result["steps"]) == ([4, 0], [4, 6], 12)
    for points in result["path_xy"], result["waypoints_xy"]:
        assert (points[0], points[-1]) == ([-1.75, -0.75], [1.25, -0.75])
    assert "In metres, length 6.000: -1.75,-0.75 " in run(ros_map).out
    assert run(f"{ros_map} --json --inflate 0.5").json["steps"] == 14
    assert run(f"{ros_map} --json --inflate 1").json["path_xy"] == []
    assert run("distances map.yaml --start-xy 1.25,-0.75 --json").json["distances"][4][0] == 12


def test_a_ros_maps_image_is_not_saved_over(run, ros_map):
    Image.open("map.pgm").save("map.png")
    Path("map.yaml").write_text(Path("map.yaml").read_text().replace("pgm", "png"))
    before = Path("map.png").read_bytes()
    assert "is the input" in run(f"{ros_map} -o map.png").err
    assert Path("map.png").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "options", "traced", "keywords"),
    [
        ("a.txt", "", False, {}),
        ("a.png", "", False, {}),
        ("a.svg", "--visited", True, {}),
        ("a.png", "--numbers --heat", True, {"numbers": True, "heat": True}),
        ("a.gif", "--speed 5", True, {"speed": 5.0}),
        ("a.html", "", True, {}),
    ],
)
def test_saves_what_the_library_would(run, name, options, traced, keywords):
    result = run(f"solve example:corridors -a bfs -o {name} {options}")
    assert (result.status, result.err) == (0, f"mazeway: saved {name}\n")
    search = (mw.trace if traced else mw.solve)(mw.load("example:corridors"), algorithm="bfs")
    mw.save(search, f"same-{name}", **keywords)
    assert Path(name).read_bytes() == Path(f"same-{name}").read_bytes()


def test_the_readers_choices_take_one_line_of_standard_error(run):
    result = run("solve - --json", stdin="0 1\n0 0\n")
    assert result.err.startswith("mazeway: read standard input: ")
    assert result.err.count("\n") == 1
    assert result.json["steps"] == 2


def test_a_tiled_layer_can_be_named(run, shared):
    line, office = "solve --json --start 17,8 --goal 3,29 --layer", shared / "maps/tiled/office.tmj"
    assert run(line, "collisions", office).json["steps"] == 35
    assert run(line, "nonesuch", office).status == 2


def test_a_picture_of_a_smoothed_route_has_its_waypoints(run):
    assert run("solve example:room --smooth -o a.svg").status == 0
    route = mw.solve(mw.load("example:room"))
    mw.save(route, "b.svg", waypoints=[(3, 3), (7, 7)])
    assert Path("a.svg").read_text() == Path("b.svg").read_text()
    assert "a .html file cannot show --smooth" in run("solve example:room --smooth -o a.html").err


def test_algorithms_can_be_named_as_in_a_textbook(run):
    searches = run("watch example:room -a BFS,A* --json").json["searches"]
    assert [search["algorithm"] for search in searches] == ["bfs", "astar"]
    assert run("solve example:room -a DFS --json").json["steps"] == 16


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("solve example:room -a bfs,dfs", "`mazeway compare`"),
        ("solve example:room -a bfs --visited --limit 5", "raise --limit"),
        ("compare example:room -a bfs,dsf --limit 5", "unknown algorithm 'dsf'"),
    ],
)
def test_a_refused_search_names_the_way_out_in_the_commands_words(run, line, way_out):
    result = run(line)
    assert result.status == 2
    assert way_out in result.err


def test_a_heuristic_or_weight_makes_auto_run_astar(run):
    for option in "--weight 2", "--heuristic zero":
        line = f"solve example:room {option} --visited --json"
        assert run(line).json == run(f"{line} -a astar").json


def test_a_tour_is_numbered_and_animated_by_its_own_steps(run):
    assert run("solve example:room --stop 3,1 --numbers -o tour.svg").status == 0
    assert ">11</text>" in Path("tour.svg").read_text("utf-8")
    assert run("solve example:room --stop 3,1 -o tour.gif").status == 0
    with Image.open("tour.gif") as gif:
        assert gif.n_frames >= 12


def test_a_table_spells_out_an_order_of_offsets_only_if_it_was_given(run):
    line = "compare example:room --moves 0,1:1,0 -a bfs"
    assert run(line).out.splitlines()[-1].split()[1] == "default"
    assert "(1,0) (0,1)" in run(f"{line} --order 1,0:0,1").out.splitlines()[-1]
