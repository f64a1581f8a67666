"""The command among pipes, terminals, signals and shells."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import mazeway as mw
from mazeway.cli import COMMANDS

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


def test_version(run):
    assert run("--version").out == f"mazeway {mw.__version__}\n"


@pytest.mark.parametrize("command", COMMANDS)
def test_help(run, command):
    assert f" {command} " in run("--help").out
    assert f" {command} " in run("").err
    result = run(f"{command} --help")
    assert result.status == 0
    assert f"Usage: mazeway {command}" in result.out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("co", "compare count convert"),
        ("solve --tu", "--turn-cost"),
        ("solve -a dfs", "dfs dfs-on-push dfs-recursive"),
    ],
)
def test_shell_completion(run, capsys, monkeypatch, typed, offered):
    assert "_MAZEWAY_COMPLETE=bash_complete" in run("--completion bash").out
    monkeypatch.setenv("_MAZEWAY_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"mazeway {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit):
        run("")
    assert capsys.readouterr().out.split() == [f"plain,{word}" for word in offered.split()]


def test_solving_an_example_loads_no_heavy_library():
    program = "import sys, mazeway.cli as c; c.main(['solve', 'example:room']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program]).split()
    assert b"click" in loaded
    assert not {b"rich", b"PIL", b"yaml", b"jinja2", b"starlette", b"pytiled_parser"} & set(loaded)
    assert not {b"mazeway.generators", b"mazeway.search.counting", b"mazeway.checker"} & set(loaded)


def test_a_console_without_block_glyphs_gets_ascii(spawn):
    out, err = spawn("compare example:corridors", {"PYTHONIOENCODING": "ascii"}).communicate()
    assert (b"|S #          |" in out, b"\\" in out, err) == (True, False, b"")


@pytest.mark.parametrize("options", ["", "--json", "--draw"])
def test_endless_paths_stop_quietly_when_the_reader_leaves(spawn, options):
    child = spawn(f"paths example:room {options}")
    assert child.stdout.readline()
    child.stdout.close()
    assert (child.wait(30), child.stderr.read()) == (0, b"")


@pytest.mark.parametrize("command", ["solve", "watch", "paths"])
def test_a_broken_pipe_keeps_the_exit_status(spawn, command):
    Path("shut.txt").write_text("S#G")
    child = spawn(f"{command} shut.txt" + " --json" * (command == "paths"))
    child.stdout.close()
    assert child.wait(30) == 1
    assert b"Error" not in child.stderr.read()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error(spawn):
    with Path("/dev/full").open("w") as full:
        child = spawn("solve example:room", stdout=full)
    assert child.wait(30) == 2
    assert child.stderr.read().count(b"\n") == 1


@posix
def test_a_file_on_standard_input_is_not_saved_over(spawn):
    Path("maze.txt").write_text("S.G")
    with Path("maze.txt").open() as maze:
        assert spawn("solve - -o maze.txt", stdin=maze).wait(30) == 2
    assert Path("maze.txt").read_text() == "S.G"


@pytest.mark.parametrize(("env", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(terminal, env, is_coloured):
    shown = terminal("solve example:room", **env).read()
    assert ("8 steps" in shown, "\x1b[" in shown) == (True, is_coloured)


@pytest.mark.parametrize(
    ("command", "summary"), [("solve", "39 steps"), ("compare", "Total paths: 1")]
)
def test_a_map_wider_than_the_terminal_gets_a_summary_and_a_hint(terminal, command, summary):
    Path("wide.txt").write_text("S" + "." * 38 + "G")
    shown = terminal(f"{command} wide.txt").read()
    assert "needs 81 columns and the terminal has 80; save a picture with -o" in shown
    assert summary in shown
    assert "│" not in shown


def test_a_long_count_shows_a_bar_and_stops_on_ctrl_c(terminal):
    Path("hall.txt").write_text(("." * 18 + "\n") * 18)
    session = terminal("count hall.txt")
    assert "Counting paths" in session.read(until="%")
    session.child.send_signal(signal.SIGINT)
    shown = session.read()
    assert session.child.wait(30) == 130
    assert "Traceback" not in shown
    assert shown.rfind("\x1b[?25h") > shown.rfind("\x1b[?25l")  # the cursor is back
