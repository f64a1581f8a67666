"""A user's own function in each command, `check`, and worksheets."""

import shutil
import sys
from pathlib import Path

import learners
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import mazeway as mw


@pytest.fixture(autouse=True)
def mine(empty_folder, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    shutil.copy(learners.__file__, "Mine.py")


def test_a_function_runs_in_every_command_and_its_prints_stay_out_of_the_results(run):
    ours = run("solve example:corridors -a bfs --visited --json").json
    result = run("solve example:corridors -a Mine.py:bfs_of_paths --visited --json")
    assert result.json == ours | {"algorithm": "bfs_of_paths"}
    assert "trying" in result.err
    for command in "compare", "watch":
        race = run(f"{command} example:corridors -a Mine.py:bfs,BFS --json").json["searches"]
        assert race == [ours, ours]
        assert "bfs (yours)" in run(f"{command} example:room -a Mine.py:bfs,bfs -o a.txt").out
    assert run("solve - -a Mine.py:bfs", stdin="S#G").status == 1


def test_play_hands_over_the_functions(run, monkeypatch):
    served = {}
    monkeypatch.setattr("mazeway.playground.serve", lambda grid, **how: served.update(how))
    assert run("play -a Mine.py:bfs,Mine.py:astar").status == 0
    assert [function.__name__ for function in served["functions"]] == ["bfs", "astar"]
    assert "only your own" in run("play -a bfs").err


def test_a_file_is_run_as_a_module_beside_its_helpers(run):
    Path("my work").mkdir()
    shutil.copy(learners.__file__, "my work/handout_for_this_test.py")
    Path("my work/queue.py").write_text(
        "\ufefffrom handout_for_this_test import bfs\n"
        "print('loaded')\n"
        "def search(start, goal, neighbours): return bfs(start, goal, neighbours)\n"
        "if __name__ == '__main__': 1 / 0\n",
        "utf-8",
    )
    assert run("solve example:room --json -a", "my work/queue.py").json["found"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Mine.py:bsf", "Mine.py has no function bsf; give Mine.py:bfs or Mine.py:bfs_of_paths"),
        ("Mine.py", "say which function"),
        ("yours.py:bfs", "there is no file yours.py"),
        ("Mine.py:way_back", "(start, goal, neighbours)"),
        ("Mine.py:remembers_nothing", "again and again"),
        ("Mine.py:bfs --max-depth 3", "cannot honour"),
    ],
)
def test_a_function_that_cannot_be_used(run, name, message):
    result = run(f"solve example:room -a {name}")
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_check_serves_an_autograder(run):
    passed = run("check Mine.py:bfs_of_paths --json")
    assert (passed.status, passed.json["passed"], passed.json["maze"]) == (0, True, None)
    failed = run("check Mine.py:bfs --promise cheapest --json -o small.npz")
    assert (failed.status, failed.json["failure"]) == (1, "not-cheapest")
    maze = failed.json["maze"]
    costs = np.nan_to_num(np.array(maze["costs"], float), nan=np.inf)
    grid = mw.Grid(costs=costs, start=maze["start"], goal=maze["goal"])
    assert sum(costs[tuple(cell)] for cell in failed.json["path"][1:]) > mw.solve(grid).cost
    assert np.array_equal(mw.load("small.npz").costs, costs)
    assert "A right answer: [(" in run("check Mine.py:drops_the_start").out
    assert run("check Mine.py:nothing").status == run("check Mine").status == 2


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("def bfs(a, b, c)\n  pass", "at bad.py, line 1 (`def bfs(a, b, c)`): SyntaxError"),
        ("\nimport nonesuch", "line 2 (`import nonesuch`): ModuleNotFoundError"),
        ("raise SystemExit(0)", "SystemExit"),
        ("raise ValueError('\\x1b[2J')", "ValueError:  [2J"),
    ],
)
def test_a_file_that_does_not_run_fails_the_check(run, source, said):
    Path("bad.py").write_text(source)
    result = run("check bad.py:bfs --json")
    assert (result.status, result.json["failure"]) == (1, "exception")
    assert said in result.json["reason"]


def test_a_worksheet_from_one_command_is_that_of_the_library(run):
    assert run("generate 8 --thin --count 3 --seed 5 --answers --title T -o a.pdf").status == 0
    mazes = [mw.generate(8, 8, seed=seed, thin=True) for seed in (5, 6, 7)]
    mw.save(mazes, "b.pdf", answers=True, title="T")
    assert Path("a.pdf").read_bytes() == Path("b.pdf").read_bytes()
    with pypdfium2.PdfDocument("a.pdf") as pdf:
        assert len(pdf) == 2


@pytest.mark.parametrize(
    ("paper", "ink"), [("white", "black"), ("black", "white"), ((0, 0, 0, 0), "pink")]
)
def test_a_picture_gives_the_maze_its_shape(run, paper, ink):
    picture = Image.new("RGBA", (200, 120), paper)
    for box in (20, 20, 59, 99), (20, 60, 139, 99), (100, 20, 119, 39):  # an L, and an island
        ImageDraw.Draw(picture).rectangle(box, ink)
    picture.save("shape.png")
    result = run("generate 4 --thin --mask shape.png --json")
    assert result.json["walls"] == [[0, 0, 1, 1, 1, 1]] * 2 + [[0] * 6] * 2
    assert "left out 1 room" in result.err
    blocks = np.array(run("generate 9 13 --mask shape.png --json").json["walls"])
    assert blocks[1::2, 1::2].tolist() == result.json["walls"]
    text = run("generate 4 --thin --mask shape.png").out
    assert mw.parse(text).walls.tolist() == result.json["walls"]
    assert "is the mask" in run("generate --mask shape.png -o shape.png").err


@pytest.mark.parametrize("options", ["--thin", "--levels 3", "-a obstacles"])
def test_a_gif_shows_the_carving(run, options):
    assert run(f"generate 7 {options} -o maze.gif").status == 0
    with Image.open("maze.gif") as gif:
        assert gif.n_frames > 5


@pytest.mark.parametrize(
    ("options", "keywords"), [("--thin", {"thin": 1}), ("--levels 3", {"levels": 3})]
)
def test_thin_and_3d_mazes_read_back(run, options, keywords):
    made = mw.generate(5, 7, seed=2, **keywords)
    text = run(f"generate 5 7 --seed 2 {options}").out
    assert run("solve - --json", stdin=text).json["path"] == mw.solve(made).path.tolist()
