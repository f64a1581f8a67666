"""The terminal player."""

from __future__ import annotations

import os
import shutil
import sys
import time
from collections.abc import Sequence

from mazeway.playback.timeline import Timeline
from mazeway.results import Trace
from mazeway.views.options import as_traces, check_speed
from mazeway.views.stdout import stdout_style
from mazeway.views.terminal.console import Console
from mazeway.views.terminal.player import Player
from mazeway.views.terminal.screen import Screen

_FRAME_SECONDS = 1 / 30
_QUIT = {"q", "Q", "\x1b", "\x03", "\x04"}


def watch(traces: Trace | Sequence[Trace], speed: float | None = None) -> None:
    """Play searches side by side until `q` is pressed, and leave the last frame behind.

    `speed` is the cells visited a second. Without a terminal, only that frame is printed.
    """
    check_speed(speed)
    player = Player([Timeline(trace) for trace in as_traces(traces)], speed)
    is_terminal, color, ascii = stdout_style()
    screen = Screen(player, color, ascii)
    if is_terminal:
        _play(player, screen)
    player.press("end")
    player.other_view = False
    print("\n".join(screen.printout(shutil.get_terminal_size().columns, is_limit=is_terminal)))


def _play(player: Player, screen: Screen) -> None:
    with Console() as console:
        drawn, drawn_size = None, None
        while True:
            size = os.get_terminal_size(sys.stdout.fileno())
            state = size, player.beats, player.paused, player.speed, player.other_view
            began = time.monotonic()
            if state != drawn:
                lines = screen.frame(size.columns or 80, size.lines or 24)
            console.show(lines, afresh=size != drawn_size)
            drawn, drawn_size = state, size
            keys = console.keys(max(0, began + _FRAME_SECONDS - time.monotonic()))
            if _QUIT.intersection(keys):
                return
            for key in keys:
                player.press(key)
            # Time spent stopped in the background does not count.
            player.wait(min(time.monotonic() - began, 1))
