"""Three ways to run the command: in this process, as a child, and as a child on a terminal."""

import io
import json
import os
import select
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass

import pytest

from mazeway.cli import main


@dataclass
class Result:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a line of arguments, then any more that may hold spaces."""

    def run(line, *more, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main([*line.split(), *map(str, more)])
        return Result(status, *capsys.readouterr())

    return run


@pytest.fixture
def spawn():
    with ExitStack() as children:

        def spawn(line, env=(), **streams):
            plain = {
                k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "PYTHONUNBUFFERED")
            }
            child = subprocess.Popen(
                [sys.executable, "-m", "mazeway", *line.split()],
                env=plain | {"PYTHONIOENCODING": "utf-8"} | dict(env),
                **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
            )
            children.enter_context(child)
            children.callback(child.kill)
            return child

        yield spawn


class Terminal:
    def __init__(self, child, descriptor):
        self.child, self.descriptor, self.shown = child, descriptor, b""

    def read(self, until=None):
        """All that was shown, once `until` is among it or the child has ended."""
        deadline = time.monotonic() + 60
        with suppress(OSError):  # how Linux reports that the other side has closed
            while until is None or until.encode() not in self.shown:
                assert select.select([self.descriptor], [], [], deadline - time.monotonic())[0]
                if not (more := os.read(self.descriptor, 65536)):
                    break
                self.shown += more
        return self.shown.decode(errors="replace")


@pytest.fixture
def terminal(spawn):
    termios = pytest.importorskip("termios")
    with ExitStack() as descriptors:

        def terminal(line, **env):
            ours, theirs = os.openpty()
            descriptors.callback(os.close, ours)
            termios.tcsetwinsize(theirs, (24, 80))
            env = {"TERM": "xterm", "COLUMNS": "", "LINES": ""} | env
            child = spawn(line, env, stdin=theirs, stdout=theirs, stderr=theirs)
            os.close(theirs)
            return Terminal(child, ours)

        yield terminal
