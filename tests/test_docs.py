"""Every example in the README, the manual and the docstrings runs and prints what it shows."""

import doctest
import importlib
import os
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import pytest

import mazeway as mw

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_python(block, names, title):
    examples = doctest.DocTestParser().get_doctest(block, names, title, None, 0)
    assert examples.examples, f"a Python block in {title} has no >>> line"
    failed, _ = doctest.DocTestRunner(optionflags=FLAGS).run(examples, clear_globs=False)
    assert not failed
    names.update(examples.globs)


def run_console(block):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        printed = subprocess.run(
            ["bash", "-c", f'mazeway() {{ "$0" -m mazeway "$@"; }}; {command}', sys.executable],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"PYTHONUTF8": "1", "PYTHONUNBUFFERED": "1"},
        )
        assert printed.returncode == 0, f"{command}\n{printed.stdout}"
        matches = doctest.OutputChecker().check_output(shown, printed.stdout, FLAGS)
        assert matches or not shown.strip(), f"{command}\n{printed.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_page_runs_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for language, block in re.findall(r"^```(python|console|py)\n(.*?)^```", text, re.M | re.S):
        if language == "python":
            run_python(block, names, page.name)
        elif language == "py":  # a file that the page goes on to use; its first line names it
            Path(block.partition("\n")[0].removeprefix("# ")).write_text(block, "utf-8")
        else:
            run_console(block)
    for target in re.findall(r"\]\((?!https:)([\w./-]+)", text):
        assert (page.parent / target).exists(), target


def test_docstrings():
    modules = [module.name for module in pkgutil.walk_packages(mw.__path__, "mazeway.")]
    results = [
        doctest.testmod(importlib.import_module(name), optionflags=FLAGS, extraglobs=vars(mw))
        for name in modules
        if name != "mazeway.__main__"
    ]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)
