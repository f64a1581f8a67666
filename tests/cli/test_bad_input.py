from pathlib import Path

import pytest

import mazeway as mw


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve", "Missing argument 'FILE'. See `mazeway solve --help`."),
        ("slove x", "'solve'"),
        ("solve x y", "argument (y). See"),
        ("solve example:room --max-depth 3", "dfs-recursive, iddfs\n"),
        ("solve example:room --footprint 7,7", "a footprint of (7, 7) with its top left corner"),
        ("solve x --fast", "--fast"),
        ("solve x --max-depth many", "'many' is not a valid integer"),
        ("compare x -a bfs -a dfs", "Give --algorithm only once"),
        ("solve missing.txt", "missing.txt"),
        ("solve example:nonesuch", "corridors"),
        ("solve -", "empty"),
        ("solve .", "cannot read"),
        ("solve example:room --start 3,4,5,6", "--start takes one cell as ROW,COL"),
        ("solve example:room --start 1.5,2", "--start takes one cell"),
        ("solve example:room --goal a,b", "--goal takes one cell"),
        ("solve example:room --goal -1,2", "outside the grid"),
        ("solve example:room --start 0,0", "on a wall"),
        ("solve example:room --start 1,1 --start-xy 1,1", "not both"),
        ("solve example:room --goal-xy 1,1", "--goal-xy needs a ROS map"),
        ("solve example:room -a quick", "unknown algorithm 'quick'"),
        ("solve example:room -a astar --order UDLR", "cannot honour --order"),
        ("solve example:room -a bfs --order UUDD", "each of U, D, L and R"),
        ("solve example:room -a bfs --order 1,0:1", "--order takes"),
        ("solve example:room -a bfs --nearest", "cannot honour --nearest"),
        ("solve example:room --moves 5", "--moves takes 4, 8, hex, knight"),
        ("solve example:corridors --moves 0,0", "zero offset"),
        ("solve example:room --corners one", "diagonal"),
        ("solve example:room --diagonal-cost 1", "diagonal"),
        ("solve example:room --portal 1,1:2,2", "FROM:TO:COST"),
        ("solve example:room --portal 0,0:2,2:1", "wall"),
        ("solve example:room --inflate 2", "blocked by inflate"),
        ("solve example:room --turn-cost nan", "--turn-cost must be"),
        ("solve example:room --smooth --wrap", "smooth needs no wrap"),
        ("solve example:room --limit 9", "add --visited"),
        ("solve example:room --limit 3 --visited", "limit of 3 events"),
        ("solve example:room --numbers", "add -o"),
        ("solve example:room --speed 3", "add -o"),
        ("solve example:room -o a.png --speed 3", "cannot show --speed"),
        ("solve example:room -o a.doc", "end the name with"),
        ("solve example:room -o nowhere/a.png", "cannot write nowhere/a.png"),
        ("compare example:room -a bfs,quick", "unknown algorithm 'quick'"),
        ("compare example:room -a ,", "unknown algorithm"),
        ("watch example:room --speed 0", "speed"),
        ("paths example:room --limit 0", "--limit"),
        ("paths example:room --draw --json", "not both"),
        ("paths example:room --json --start 0,0", "on a wall"),
        ("count example:room --max-memory lots", "such as 500M"),
        ("distances example:room -o a.gif", ".npy or .csv"),
        ("solve example:room --start 1,1,1", "start"),
        ("solve example:room -a astar --weight 1,2", "give one algorithm, heuristic and weight"),
        ("solve example:room -a astar --weight heavy", "--weight takes a number"),
        ("solve example:room -a astar --heuristic good", "manhattan"),
        ("solve example:room -a astar --heuristic h.npy", "cannot read h.npy"),
        ("compare example:room --weight 2", "cannot honour"),
        ("compare example:room -a bfs,astar --max-cost 9", "bfs cannot honour --max-cost"),
        ("solve example:room --in-order", "--stop"),
        ("solve example:room --stop 1,1 --longest", "not both"),
        ("solve example:room --stop 1,1 -a bfs", "--stop cannot honour --algorithm"),
        ("solve example:room --stop 1,1 --weight 2", "--stop cannot honour --weight"),
        ("solve example:room --stop 1,1 -o steps.csv", "--stop has no search to show"),
        ("solve example:room --longest --avoid 1,1", "--longest cannot honour --avoid"),
        ("solve example:room --max-memory 1G", "is for --longest"),
        ("solve example:room --longest --visited", "no search to show"),
        ("solve example:room --step 0", "add -o"),
        ("convert example:room", "-o maze.npz"),
        ("generate --count 2", "-o FILE.pdf"),
        ("generate --answers", "-o FILE.pdf"),
        ("generate --mask heart.png", "heart.png"),
        ("generate 2001 -o a.gif", "too large to animate"),
        ("generate -o a.csv", "end the name with .txt, .npz"),
        ("solve example:room -a all-paths", "mazeway paths"),
        ("generate 0", "rows"),
        ("generate 9 --loops 2", "--loops must be"),
        ("generate 9 --density 0.3", "honour --density, which is for obstacles; use --loops"),
        ("solve example:room --max-cost -1", "--max-cost must be"),
        ("solve example:room --turn-cost -1", "--turn-cost must be"),
        ("solve example:room -a bfs --max-depth -1", "--max-depth must be"),
        ("paths example:room --max-depth -1", "--max-depth must be"),
        ("solve example:room --moves 8 --diagonal-cost 3", "--diagonal-cost must be"),
        ("solve example:room --inflate -1", "--inflate must be"),
        ("solve example:room --soft-cost -1", "--soft-cost must be"),
        ("solve example:room -a jps", "jps needs --moves 8"),
        ("solve example:room --moves hex --smooth", "--smooth needs --moves 4 or 8"),
        ("solve example:room --visited --limit 3", "raise --limit"),
        ("count example:room --max-memory 1K", "and --max-memory is 1 KiB"),
        ("play --port 70000", "port"),
        ("scen missing.scen", "missing.scen"),
        ("scen missing.scen -a astar --prepare", "work only with auto"),
    ],
)
def test_one_clear_line_and_status_2(run, line, message):
    result = run(line)
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith("mazeway: error: ")
    assert result.err.count("\n") == 1
    assert message in result.err
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (MemoryError, 2, "out of memory"),
        (KeyError, 70, "internal error"),
        (KeyboardInterrupt, 130, ""),
    ],
)
def test_no_failure_looks_like_no_route(run, monkeypatch, error, status, message):
    def fail(*arguments, **keywords):
        raise error

    monkeypatch.setattr(mw, "solve", fail)
    result = run("solve example:room")
    assert result.status == status
    assert message in result.err


@pytest.mark.parametrize(("command", "name"), [("solve", "m.txt"), ("distances", "m.csv")])
def test_the_input_is_never_saved_over(run, command, name):
    Path(name).write_text("0,0\n1,0\n")
    result = run(f"{command} {name} -o ./{name}")
    assert result.status == 2
    assert "is the input" in result.err
    assert Path(name).read_text() == "0,0\n1,0\n"


@pytest.mark.parametrize("line", ["solve", "solve one-too-many.txt"])
def test_a_file_name_stays_text(run, line):
    result = run(line, "[red]\x1b[2J\a.txt")
    assert "[red]\\x1b[2J\\x07.txt" in result.err
    assert "\x1b" not in result.err


def test_a_file_without_a_command(run):
    Path("m.txt").write_text("S.E\n")
    result = run("m.txt")
    assert result.status == 2
    assert "`mazeway solve m.txt`" in result.err


def test_standard_input_has_a_limit(run, monkeypatch):
    monkeypatch.setattr("mazeway.formats.MAX_BYTES", 3)
    assert run("solve -", stdin="S.G").status == 0
    assert "past the limit" in run("solve -", stdin="S..G").err
