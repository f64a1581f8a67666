"""`watch`, `play`, `distances`, `generate` and `scen`."""

import re
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.cli.commands import scen
from mazeway.generators import GENERATORS


def test_watch_in_a_pipe_prints_the_last_frame(run):
    result = run("watch example:corridors --algorithm bfs,dfs --speed 1")
    assert result.status == 0
    assert all(part in result.out for part in ("UDLR", "LRUD", "10 steps", "14 steps"))
    assert "\x1b" not in result.out
    assert run("watch -", stdin="S#G").status == 1


def test_watch_can_save_or_report_instead(run):
    assert run("watch example:room -a bfs,dfs -o race.gif").status == 0
    with Image.open("race.gif") as race:
        assert race.n_frames > 10
    searches = run("watch example:room -a bfs,all-paths --limit 500 --json").json["searches"]
    assert [search["algorithm"] for search in searches] == ["bfs", "all-paths"]


def test_play_serves_the_page(spawn):
    child = spawn("play --port 0 --no-browser")
    address = re.search(r"http://127\.0\.0\.1:\d+/", child.stdout.readline().decode())[0]
    with build_opener(ProxyHandler({})).open(address, timeout=30) as page:
        assert b"<html" in page.read()


def test_play_hands_over_the_grid(run, monkeypatch):
    served = []
    monkeypatch.setattr("mazeway.playground.serve", lambda grid, **how: served.append((grid, how)))
    run("play - --port 9000 --no-browser --goal 0,1", stdin="S.G")
    run("play --moves 8")
    (given, how), (example, _) = served
    assert (given.goals, how) == ([(0, 1)], {"port": 9000, "open_browser": False, "functions": []})
    assert example.moves == 8


def test_distances_drawn_and_as_json(run):
    shown = run("distances - --max-cost 2", stdin="S....").out
    assert "│0 1 2    │" in shown
    assert "Reached 3 cells; the farthest costs 2" in shown
    result = run("distances - --json --start 0,0 --sources 0,3", stdin="....#.").json
    assert result == {"shape": [1, 6], "distances": [[0, 1, 1, 0, None, None]]}


def test_distances_saved(run):
    field = mw.distances(mw.load("example:room", moves=8))
    for name in "field.npy", "field.CSV", "field.png":
        assert run(f"distances example:room --moves 8 -o {name}").status == 0
    assert np.array_equal(np.load("field.npy"), field)
    assert np.array_equal(np.loadtxt("field.CSV", delimiter=","), field)
    assert Path("field.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("algorithm", GENERATORS)
def test_a_generated_maze_reads_back(run, algorithm):
    line = f"generate 11 15 --algorithm {algorithm} --seed 3"
    made = mw.generate(11, 15, algorithm, seed=3)
    run(f"{line} -o maze.txt")
    for grid in mw.parse(run(line).out), mw.load("maze.txt"):
        assert np.array_equal(grid.walls, made.walls)
        assert (grid.start, grid.goals) == (made.start, made.goals)
    assert run(f"{line} --json").json["walls"] == made.walls.tolist()


def test_generate_names_the_seed_that_it_chose(run):
    first = run("generate --loops 0.2")
    seed = re.search(r"--seed \d+", first.err)[0]
    assert run(f"generate --loops 0.2 {seed}").out == first.out != run(f"generate {seed}").out


def write_scenarios(lengths):
    Path("yard.map").write_text("type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n")
    lines = [f"0\tyard.map\t5\t2\t0\t0\t{x}\t{y}\t{length}\n" for x, y, length in lengths]
    Path("yard.scen").write_text("version 1\n" + "".join(lines))


@pytest.mark.parametrize("options", ["", "--prepare", "--no-prepare --threads 1", "-a astar"])
def test_scen_checks_every_cost(run, options):
    write_scenarios([(2, 1, 2.41), (2, 0, 2.5), (4, 0, 4)])
    result = run(f"scen yard.scen {options}")
    assert result.status == 1
    assert "Line 3, (0, 0) to (0, 2): expected 2.5, found 2\n" in result.out
    assert "expected 4, found no route\n1 of 3 scenarios matched" in result.out
    report = run(f"scen yard.scen --json {options}").json
    assert [case["cost"] for case in report["mismatches"]] == [2, None]
    assert (report["prepare_seconds"] is not None) == (options == "--prepare")


def test_scen_compares_searches_and_allows_what_a_weight_allows(run):
    write_scenarios([(2, 1, 2.41), (2, 0, 1.5)])
    result = run("scen yard.scen -a auto,dijkstra,astar --weight 1,2 --json")
    searches = result.json["searches"]
    assert (result.status, [search["matched"] for search in searches]) == (1, [1, 1, 1, 2])
    grid = mw.load("yard.map", moves=8)
    routes = [mw.solve(grid, (0, 0), goal, "dijkstra") for goal in [(1, 2), (0, 2)]]
    assert searches[1]["expanded"] == sum(route.expanded for route in routes)
    last = run("scen yard.scen -a dijkstra,astar --weight 2").out.splitlines()[-1]
    assert last.split()[:7] == ["astar", "(weight", "2)", "2", "of", "2", "133.3%"]


@pytest.mark.parametrize(("seconds_a_cell", "pays"), [(0, True), (1e6, False)])
def test_scen_prepares_when_that_pays(run, monkeypatch, seconds_a_cell, pays):
    monkeypatch.setattr(scen, "PREPARING_SECONDS_A_CELL", seconds_a_cell)
    write_scenarios([(2, 1, 2.41)] * 500)
    Path("yard.map").rename("moved.map")
    result = run("scen yard.scen --map moved.map")
    assert (result.status, "to prepare" in result.out) == (0, pays)


def test_scen_in_3d(run):
    Path("box.3dmap").write_text("voxel 3 2 2\n1 0 0\n")
    lines = "0 0 1 1 1 1 1.41421356 1\n0 0 0 2 0 0 4 2\n" * 100
    Path("box.3dscen").write_text(f"version 1\nbox.3dmap\n{lines}")
    result = run("scen box.3dscen -a auto,astar --json")
    assert [search["matched"] for search in result.json["searches"]] == [200, 200]


def test_scen_on_a_real_map(run, shared):
    result = run("scen --json", shared / "maps/movingai/dao/arena.map.scen")
    assert result.status == 0
    assert result.json["matched"] == result.json["scenarios"] > 100
