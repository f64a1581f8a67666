"""Entrants that run in another process, so that the release can race today's code."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path

from benchmarks.measure import warm_allocator
from benchmarks.options import options
from benchmarks.races import Entrant

COMMIT = "fced906"
ROOT = Path(__file__).resolve().parents[1]


@cache
def release_python() -> str:
    """The one given, or one that is built once from the release's commit, with our NumPy."""
    if options.release:
        return options.release
    folder = ROOT / "build/release"
    python = folder / "bin/python"
    if not (folder / COMMIT).exists():
        print(f"Building commit {COMMIT} in {folder}; this takes a minute or two.", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", folder], check=True)
        packages = [f"git+{ROOT.as_uri()}@{COMMIT}", f"numpy=={version('numpy')}"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        (folder / COMMIT).touch()
    return str(python)


class Remote:
    """A Python process that holds one entrant at a time."""

    def __init__(self, python: str) -> None:
        command = [python, "-m", "benchmarks.release"]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe)

    def __enter__(self) -> "Remote":
        return self

    def __exit__(self, *error: object) -> None:
        self.process.communicate()

    def entrant(self, make: Callable[[], Entrant]) -> Entrant:
        """Call `make` over there. It must pickle, and use only what that version has."""
        self.ask(make)
        return lambda first, last: self.ask((first, last))

    def ask(self, request: object) -> object:
        pickle.dump(request, self.process.stdin)
        self.process.stdin.flush()
        return pickle.load(self.process.stdout)


def serve() -> None:
    warm_allocator()
    while sys.stdin.buffer.peek():
        request, answer = pickle.load(sys.stdin.buffer), None
        if callable(request):
            entrant = request()
        else:
            answer = entrant(*request)
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    serve()
