"""Pictures

Each picture is saved to a real file, then opened again and checked: a GIF must end on the route
and have folded its visits into far fewer frames, and a solved picture must keep its size and have
one path pixel for each step. The command is timed as a whole process. Terminal frames are built for
a 160×50 window, with the search four fifths done.
"""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

import mazeway as mw
from benchmarks.maps import SHARED, moving_ai
from benchmarks.measure import Figure, best_times
from mazeway.playback.timeline import Timeline
from mazeway.views.palette import LIGHT, rgb
from mazeway.views.terminal.player import Player
from mazeway.views.terminal.screen import Screen


def run():
    with tempfile.TemporaryDirectory() as folder:
        yield from animations(Path(folder) / "search.gif")
        yield own_picture(Path(folder) / "solved.png")
        yield from stills(Path(folder) / "route.png")
    yield terminal_frame()
    yield meaning_of_a_trace()


def seconds(call):
    return best_times({"call": call}, seconds=0.3)["call"]


def path_pixels(image):
    return int((np.asarray(image.convert("RGB")) == rgb(LIGHT.path)).all(-1).sum())


def animations(file):
    for layout, algorithm in [
        ("obstacles", "bfs"),
        ("wilson", "dfs-recursive"),
        ("obstacles", "dfs-recursive"),
    ]:
        search = mw.trace(mw.generate(100, 100, algorithm=layout, seed=7), algorithm=algorithm)
        taken = seconds(partial(mw.save, search, file))
        with Image.open(file) as gif:
            assert 50 < gif.n_frames < len(search.visited) / 2
            gif.seek(gif.n_frames - 1)
            assert path_pixels(gif) > search.route.steps
        yield Figure(f"GIF of {algorithm} on 100×100 ({layout})", taken, "s", at_most=3)


def own_picture(file):
    maze = SHARED / "maps/images/perfect2k.png"
    command = [sys.executable, "-m", "mazeway", "solve", maze, "-o", file]
    taken = seconds(partial(subprocess.run, command, check=True, capture_output=True))
    with Image.open(file) as solved:
        assert (solved.size, path_pixels(solved)) == ((2001, 2001), 24_668 - 1)
    return Figure("`mazeway solve perfect2k.png -o solved.png`", taken, "s", at_most=1.5)


def stills(file):
    for side in 21, 401, 4001:
        route = mw.solve(mw.generate(side, side, algorithm="prim", seed=7))
        taken = seconds(partial(mw.save, route, file))
        with Image.open(file) as picture:
            assert path_pixels(picture) > route.steps / 2
        yield Figure(f"PNG of a route through a {side}×{side} maze", taken * 1000, "ms")


def meaning_of_a_trace():
    search = mw.trace(mw.Grid(walls=np.zeros((640, 640), bool)), algorithm="dijkstra")

    def work_out():
        timeline = Timeline(search)
        last = timeline.visits[-1]
        assert timeline.waiting(last)[0] == timeline.taken[last]
        assert timeline.count("visits", timeline.end) == search.route.expanded

    name = f"Steps, frontier and counters of {len(search.events) / 1e6:.0f} million events"
    return Figure(name, seconds(work_out), "s", at_most=1)


def terminal_frame():
    grid = mw.Grid(walls=moving_ai("mazes/maze512-4-0").walls)
    searches = [mw.trace(grid, (1, 1), (511, 511), algorithm=name) for name in ("bfs", "dfs")]
    player = Player([Timeline(search) for search in searches], speed=None)
    screen = Screen(player, color=True, ascii=False)
    player.beats = player.length * 0.8

    def frames():
        for _ in range(10):
            player.wait(1 / 300)
            assert "front first" in "".join(screen.frame(160, 50))

    return Figure("Terminal frame, two searches of 512×512", seconds(frames) * 100, "ms")
