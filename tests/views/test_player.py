"""The frames and the clock of the terminal player, without a terminal."""

import random
import re
import runpy
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import mazeway as mw
from mazeway.playback.timeline import Timeline
from mazeway.views.terminal import console, watch
from mazeway.views.terminal.player import Player
from mazeway.views.terminal.screen import Screen


def player_of(*searches, speed=None):
    return Player([Timeline(search) for search in searches], speed)


def test_arrows_pass_through_every_event_both_ways(corridors):
    searches = [mw.trace(corridors, algorithm=name) for name in ("bfs", "dfs", "iddfs")]
    player = player_of(*searches)
    history = [player.positions]
    while not player.finished:
        player.press("right")
        history.append(player.positions)
    assert history[-1] == [len(search.events) for search in searches]
    assert set(np.diff(history, axis=0).ravel().tolist()) == {0, 1}
    for steps in history[-2::-1] + history[:1]:
        player.press("left")
        assert player.positions == steps


def test_speed_is_cells_visited_a_second(corridors):
    player = player_of(mw.trace(corridors, algorithm="bfs"), speed=4)
    for key, visits in [("", 4), ("+", 12), (" ", 12), ("-", 12), (" ", 16), ("up", 15)]:
        player.press(key)
        player.wait(1)
        assert player.timelines[0].count("visits", player.positions[0]) == visits


def test_a_frame_shows_the_queue_and_the_stack(corridors):
    player = player_of(*(mw.trace(corridors, algorithm=name) for name in ("bfs", "dfs")))
    for _ in range(5):
        player.press("down")
    lines = Screen(player, color=False, ascii=False).frame(80, 24)
    assert lines[3].split() == ["│+", "▒", "?", "▒", "▒", "│", "│*", "▒", "?", "▒", "▒", "│"]
    assert re.match(r"│\+ \+ & \?.*│\* \* & \?", lines[4])
    assert re.match(
        r"queue \(2\), front first: \(1,2\) \(2,3\) +stack \(2\), top first: \(1,2\) \(2,3\)",
        lines[8],
    )


@pytest.mark.parametrize("seed", range(66))
def test_any_frame_fits_any_terminal(random_trace, seed):
    pick = random.Random(seed)
    player = player_of(*(random_trace(seed + 100 * n) for n in range(pick.randint(1, 4))))
    is_ascii = pick.random() < 0.5
    screen = Screen(player, color=pick.random() < 0.5, ascii=is_ascii)
    for _ in range(8):
        player.beats = pick.uniform(0, player.length)
        player.press(pick.choice(["z", "end", "right", "left"]))
        width, height = pick.randint(10, 120), pick.randint(1, 40)
        lines = [re.sub(r"\x1b\[[\d;]*m", "", line) for line in screen.frame(width, height)]
        assert len(lines) <= height
        assert max(map(len, lines)) <= width
        assert not is_ascii or "".join(lines).isascii()


def test_a_large_map_has_an_overview_and_a_close_up_that_follows():
    walls = np.zeros((300, 400), bool)
    walls[150, 1:] = True
    player = player_of(mw.trace(mw.Grid(walls=walls), algorithm="bfs"))
    screen = Screen(player, color=False, ascii=False)

    def glyphs():
        return set("".join(line for line in screen.frame(80, 24) if line.startswith("│")))

    player.beats = 50_000
    assert set("SE&+") <= glyphs()
    player.press("z")
    for player.beats in (20_000, 90_000):
        assert glyphs() & set("SE&+") == set("&+")


def test_without_a_terminal_only_the_last_frame_is_printed(corridors, capsys):
    watch([mw.trace(corridors, algorithm=name) for name in ("bfs", "dfs")], speed=0.001)
    printed = capsys.readouterr().out
    assert "\x1b" not in printed
    assert printed.count("│S ▒") == 2
    for fact in ["order UDLR", "order LRUD", "route of 10 steps", "route of 14 steps"]:
        assert fact in printed


def test_only_traces_can_be_watched(corridors):
    with pytest.raises(mw.MazeError, match=r"trace\(\)"):
        watch(mw.solve(corridors))


def test_windows_key_codes(monkeypatch):
    typed = list(" \xe0K\x00M+\xe0Oq")
    keyboard = SimpleNamespace(kbhit=lambda: bool(typed), getwch=lambda: typed.pop(0))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", keyboard)
        patch.setattr(sys, "platform", "win32")
        windows = runpy.run_path(console.__file__)
    assert windows["Keyboard"]().read(0) == [" ", "left", "right", "+", "end", "q"]


@pytest.mark.parametrize("width", [18, 30, 40, 80])
def test_a_narrow_window_keeps_the_way_out_and_cuts_no_pseudocode(corridors, width):
    player = player_of(mw.trace(corridors, algorithm="bfs"))
    lines = Screen(player, color=False, ascii=False).frame(width, 40)
    assert lines[-1].endswith("q quit")
    shown = "\n".join(lines)
    assert ("queue = [start]" in shown) == ("neighbours(cell):" in shown) == (width >= 33)


def test_a_maze_a_little_too_large_is_followed_close_up_and_ends_on_the_overview():
    player = player_of(mw.trace(mw.generate(41, 61, seed=1), algorithm="bfs"))
    screen = Screen(player, color=False, ascii=False)
    player.beats = 10
    assert "│▒ ▒ ▒ ▒" in "".join(screen.frame(80, 24))
    player.press("end")
    assert set("SE") <= set("".join(line for line in screen.frame(80, 24) if line[0] == "│"))
