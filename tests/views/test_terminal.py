"""The terminal player as a process in a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys
import time

import pyte
import pytest

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

PROGRAM = """
import resource, signal, sys
import mazeway as mw
from mazeway.views.terminal import watch
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
for number in (signal.SIGHUP, signal.SIGQUIT, signal.SIGTSTP):  # The test runner may ignore them.
    signal.signal(number, signal.SIG_DFL)
signal.signal(signal.SIGINT, signal.default_int_handler)
rows = ["000", "010", "000"] if sys.stdin.isatty() else sys.stdin.read().split()
grid = mw.Grid(walls=[list(map(int, row)) for row in rows])
watch([mw.trace(grid, algorithm=name) for name in ("bfs", "dfs")], speed=float(sys.argv[1]))
"""
LEFT, RIGHT, HOME, END = "\x1b[D", "\x1bOC", "\x1b[1~", "\x1b[F"


class Terminal:
    def __init__(self, speed=0.125, maze=None, **environment):
        self.outer, self.inner = os.openpty()
        self.mode = termios.tcgetattr(self.inner)
        self.screen, self.output = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        self.resize(24, 80)
        self.process = subprocess.Popen(
            [sys.executable, "-c", PROGRAM, str(speed)],
            stdin=subprocess.PIPE if maze else self.inner,
            stdout=self.inner,
            stderr=self.inner,
            process_group=0,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"} | environment,
        )
        if maze:
            with self.process.stdin as pipe:
                pipe.write(maze.encode())

    def resize(self, rows, cols):
        termios.tcsetwinsize(self.inner, (rows, cols))
        self.screen.resize(rows, cols)

    def press(self, keys):
        os.write(self.outer, keys.encode())

    def read(self):
        while select.select([self.outer], [], [], 0.02)[0]:
            data = os.read(self.outer, 65536)
            self.output += data
            self.stream.feed(data)

    def until(self, condition):
        deadline = time.monotonic() + 30
        while not condition():
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            self.read()

    def shows(self, text):
        self.until(lambda: any(text in line for line in self.screen.display))

    def exit_status(self):
        self.until(lambda: self.process.poll() is not None)
        self.read()
        return self.process.returncode

    def is_restored(self):
        return (
            termios.tcgetattr(self.inner) == self.mode
            and not self.screen.cursor.hidden
            and self.output.count(b"\x1b[?1049h") == self.output.count(b"\x1b[?1049l")
        )

    def __enter__(self):
        self.shows("q quit")
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.outer)
        os.close(self.inner)


def test_keys():
    with Terminal() as terminal:
        assert not terminal.is_restored()
        assert terminal.screen.buffer[2][1].bg != "default"
        for keys, text in [
            (" ", "paused"),
            (HOME + RIGHT, "put the start (0,0) in the queue"),
            (RIGHT, "took (0,0) from the front"),
            (LEFT, "queue (1), front first: (0,0)"),
            ("++++", "paused, 2 cells/s"),
            ("-", "paused, 1 cells/s"),
            (END, "route of 4 steps"),
            (HOME, "0 visited"),
            ("++++++ ", "finished"),
        ]:
            terminal.press(keys)
            terminal.shows(text)
        terminal.press("q")
        assert terminal.exit_status() == 0
        assert terminal.is_restored()
        assert b"route of 4 steps" in terminal.output.split(b"\x1b[?1049l")[1]


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_signal_ends_it_with_the_terminal_restored(name):
    with Terminal() as terminal:
        terminal.process.send_signal(getattr(signal, name))
        assert terminal.exit_status() == -getattr(signal, name)
        assert terminal.is_restored()


def test_suspending_gives_the_terminal_back_until_it_resumes():
    with Terminal() as terminal:
        terminal.process.send_signal(signal.SIGTSTP)
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        terminal.until(terminal.is_restored)
        terminal.screen.reset()
        terminal.process.send_signal(signal.SIGCONT)
        terminal.shows("playing")
        terminal.press(" ")
        terminal.shows("paused")


def test_keys_work_when_the_maze_came_on_standard_input():
    with Terminal(maze="00000\n11110") as terminal:
        terminal.press(END)
        terminal.shows("route of 5 steps")
        terminal.press("\x1b")
        assert terminal.exit_status() == 0
        assert terminal.is_restored()


def test_it_follows_the_size_of_the_window():
    with Terminal() as terminal:
        terminal.resize(5, 30)
        terminal.shows("Enlarge the window")
        terminal.resize(40, 100)
        terminal.shows("while queue is not empty")


def test_a_plain_console_gets_no_colour_and_no_block_glyphs():
    with Terminal(NO_COLOR="1", PYTHONIOENCODING="latin-1") as terminal:
        terminal.shows("|  #  |")
        assert b"38;5" not in terminal.output
