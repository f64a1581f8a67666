import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
ANSWERS = {
    "agents": ["share a cell", "all 40 arrive"],
    "break_walls": ["k=0: 30 steps", "k=1: 22 steps", "k=2: 14 steps"],
    "fire": ["(0, 9), is 6 steps away but burns at 3", "Escape by (3, 0) in 10 steps"],
    "game": ["reach 23 cells", "(0, 0) steps to", "7 points from the hero", "flees to (1, 13)"],
    "hike": ["quickest walk: 55 minutes", "over 3%: 56 minutes"],
    "ice": ["8 pushes"],
    "islands": ["edges: 7 islands", "corners too: 6 islands"],
    "keys_and_doors": ["31 steps, by way of a, A, b, B"],
    "robot": ["gap: 4.00 m", "door: 5.97 m", "walls: 6.", "straight lines: 6."],
    "warehouse": ["As listed: 226 cells", "124 cells"],
}


@pytest.mark.parametrize("script", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_example_prints_its_answer(script, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(str(script))
    printed = capsys.readouterr().out
    assert [answer for answer in ANSWERS[script.stem] if answer not in printed] == []
