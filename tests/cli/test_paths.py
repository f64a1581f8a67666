"""`compare`, `paths` and `count`."""

import math
import re
from decimal import Decimal

import pytest

import mazeway as mw
from mazeway.cli import path_count
from mazeway.cli.commands import compare

CORRIDORS = mw.load("example:corridors")
ALL_PATHS = [path.tolist() for path in mw.all_paths(CORRIDORS)]


def room(side):
    return ("." * side + "\n") * side


def test_compare_shows_each_part_in_order(run):
    result = run("compare example:corridors")
    parts = ["MAP\n" + mw.render(CORRIDORS)]
    for algorithm, order in ("bfs", "UDLR"), ("dfs", "LRUD"), ("dfs-recursive", "LRUD"):
        trace = mw.trace(CORRIDORS, algorithm=algorithm)
        parts += [order, "PATH\n" + mw.render(trace.route), "VISITED\n" + mw.render(trace)]
    parts += ["PATH 1 (14 steps)", "PATH 4 (14 steps)", "Total paths: 4\n", "VISITED", "Algorithm"]
    assert re.search(".*".join(map(re.escape, parts)), result.out, re.DOTALL)
    assert [line.split() for line in result.out.splitlines()[-3:]] == [
        ["bfs", "UDLR", "yes", "10", "10", "18"],
        ["dfs", "LRUD", "yes", "14", "14", "15"],
        ["dfs-recursive", "LRUD", "yes", "14", "14", "18"],
    ]
    assert result.status == 0


def test_compare_ends_with_every_reachable_cell(run):
    shown = run("compare -", stdin="..S.G.#.").out
    assert "│+ + S + E + ▒  │" in shown.split("Total paths: 1")[1]


def test_compare_draws_20_paths_and_counts_the_rest(run):
    shown = run("compare -", stdin=room(6)).out
    assert len(re.findall(r"^PATH \d+", shown, re.MULTILINE)) == 20
    assert "Total paths: 1262816 (the first 20 are drawn)" in shown


def test_compare_as_json(run):
    result = run("compare example:corridors --algorithm astar,bfs --json").json
    assert [(s["algorithm"], s["order"], s["steps"]) for s in result["searches"]] == [
        ("astar", None, 10),
        ("bfs", "UDLR", 10),
    ]
    assert (result["paths"], result["total"], result["reason"]) == (ALL_PATHS, 4, None)


@pytest.mark.parametrize("options", ["--max-depth 8", "--moves 0,1:1,0"])
def test_compare_lists_a_total_that_counting_cannot_give(run, options):
    assert run(f"compare - --json {options}", stdin=room(5)).json["total"] == math.comb(8, 4)


@pytest.mark.parametrize(("side", "options"), [(17, ""), (60, ""), (30, "--max-depth 70")])
def test_compare_gives_up_on_the_total_alone(run, monkeypatch, side, options):
    monkeypatch.setattr(path_count, "PATIENCE_SECONDS", 0.1)
    result = run(f"compare - {options}", stdin=room(side))
    assert result.status == 0
    assert "Total paths: out of reach (" in result.out
    assert result.out.splitlines()[-1].startswith("dfs-recursive")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("compare", "Total paths: 0"),
        ("count", "0\n"),
        ("paths --json", '"count": 0'),
        ("paths", ""),
    ],
)
def test_no_route_is_status_1(run, command, said):
    result = run(f"{command} -", stdin="S#G")
    assert result.status == 1
    assert said in result.out


def test_paths_one_a_line(run):
    result = run("paths example:corridors")
    assert result.out.splitlines() == [" ".join(f"{r},{c}" for r, c in path) for path in ALL_PATHS]
    assert result.err == "mazeway: 4 paths\n"


@pytest.mark.parametrize(
    ("options", "places", "truncated"),
    [
        ("", [0, 1, 2, 3], False),
        ("--limit 4", [0, 1, 2, 3], False),
        ("--limit 2", [0, 1], True),
        ("--shortest", [1], False),
        ("--max-depth 13", [1], False),
        ("--order DURL", [3, 2, 1, 0], False),
    ],
)
def test_paths_as_json(run, options, places, truncated):
    assert run(f"paths example:corridors --json {options}").json == {
        "paths": [ALL_PATHS[place] for place in places],
        "count": len(places),
        "truncated": truncated,
    }


def test_paths_drawn(run):
    shown = run("paths example:corridors --shortest --draw").out
    assert shown == f"PATH 1 (10 steps)\n{mw.render(mw.solve(CORRIDORS))}\n"


def test_count(run):
    assert run("count -", stdin=room(6)).out == "1262816\n"
    assert run("count - --shortest --json", stdin=room(6)).json == {"count": math.comb(10, 5)}


def test_a_count_past_4300_digits_prints(run):
    loops = 15_000
    maze = "#..." * loops + "#\nS" + ".#.." * loops + "\n" + "#..." * loops + "#\n"
    for options in "", "--json":
        result = run(f"count - --goal 1,{4 * loops} {options}", stdin=maze)
        assert Decimal(re.search(r"\d+", result.out)[0]) == 2**loops


def test_count_keeps_to_its_memory(run):
    refused = run("count - --max-memory 1M", stdin=room(14))
    assert (refused.status, refused.out) == (2, "")
    assert "memory" in refused.err
    assert run("count - --max-memory 0.5GB", stdin=room(10)).status == 0


@pytest.mark.parametrize(
    "options",
    ["", "-a iddfs,astar,all-paths", "--order RDLU --max-depth 12", "--moves 8", "--limit 9999"],
)
def test_compare_gives_a_large_map_the_same_summary_without_boxes(run, monkeypatch, options):
    drawn = run(f"compare example:corridors {options}").out
    monkeypatch.setattr(compare, "MOST_CELLS_DRAWN", 34)
    result = run(f"compare example:corridors {options}")
    assert result.out.splitlines()[0] in drawn
    assert result.out.split("\n\n")[-1] == drawn.split("\n\n")[-1]
    assert "over 34 cells gets only the summary" in result.err


def test_compare_records_no_search_that_it_does_not_show(run, monkeypatch):
    monkeypatch.setattr(compare, "MOST_CELLS_DRAWN", 34)
    monkeypatch.setattr("mazeway.search.routes.MAX_EVENTS", 10)
    assert run("compare example:corridors").status == 0
    assert run("compare example:corridors --json").status == 2


def test_the_table_counts_the_visits_that_iddfs_repeats(run):
    visits = mw.solve(CORRIDORS, algorithm="iddfs").expanded
    assert visits > (~CORRIDORS.walls).sum()
    assert run("compare example:corridors -a iddfs").out.split()[-1] == str(visits)


def test_a_refused_count_names_the_commands_own_options(run):
    result = run("count example:room --max-memory 1K")
    assert result.status == 2
    assert "--max-memory is 1 KiB" in result.err
    assert "--shortest" in result.err
