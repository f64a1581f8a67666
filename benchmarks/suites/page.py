"""The page

The page runs in headless Chromium at 1440×900, drawing in software. Five searches cross
512×512 maps from corner to corner, and each figure is the worst of the five. Opening runs from
navigation to the first frame of the finished search; a scrub from the slider's event to the end of
the next frame, for 20 seeded jumps; playing is timed for two seconds from the middle of the
search. A drag is timed on a 64×64 map from the pointer's event to the end of the frame that shows
the new route, over 20 moves. The counters and routes on the page are checked against the library's.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, sync_playwright

import mazeway as mw
from benchmarks.maps import moving_ai
from benchmarks.measure import Figure

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
# A message posted from an animation frame arrives once that frame has been painted.
PRELUDE = """
window.frameEnded = () => new Promise((resolve) => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => resolve(performance.now());
  port2.postMessage(null);
});
window.painted = () => new Promise(requestAnimationFrame).then(frameEnded);
window.opened = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve))
  .then(() => import(location.protocol === "http:" ? "page/playground.js" : "player/replay.js"))
  .then(({ player }) => (window.player = player))
  .then(painted);
"""
SCRUB = """async (step) => {
  await painted();
  const began = performance.now();
  scrubber.value = step;
  scrubber.dispatchEvent(new Event("input"));
  return [(await painted()) - began, player.focused.playhead.visits];
}"""
PLAY = """async () => {
  player.transport.seek(player.transport.length >> 1);
  player.transport.toggle();
  await painted();
  const began = await painted();
  let [frames, now] = [0, began];
  for (; now - began < 2000; frames++) now = await painted();
  return player.transport.playing && (1000 * frames) / (now - began);
}"""
TIME_THE_NEXT_MOVE = """(goal) => {
  const route = () => player.focused.search.route;
  window.followed = new Promise((resolve) => addEventListener("pointermove", resolve))
    .then(async ({ timeStamp }) => {
      while (route().path.at(-1) !== goal) await new Promise(requestAnimationFrame);
      return [(await frameEnded()) - timeStamp, route().moves];
    });
}"""
SERVE = """
import sys, mazeway, mazeway.playground
mazeway.playground.serve(mazeway.load(sys.argv[1]), port=0, open_browser=False)
"""
POINT = """(cell) => {
  const { left, top } = player.focused.canvas.getBoundingClientRect();
  const [x, y] = player.focused.view().centreOf(cell);
  return [left + x, top + y];
}"""


def run() -> Iterator[Figure]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.add_init_script(PRELUDE)
        sizes, opens, scrubs, rates = np.transpose(
            [replay(page, trace, Path(folder, "replay.html")) for trace in large_traces()]
        )
        yield Figure("Replay of a 512×512 search: file", sizes.max(), "MB", at_most=3)
        yield Figure("Replay of a 512×512 search: opening", opens.max(), "ms", at_most=1000)
        yield Figure("Replay of a 512×512 search: slowest scrub", scrubs.max(), "ms", at_most=50)
        rate = round(rates.min())  # The browser gives at most 60, give or take its clock.
        yield Figure("Replay of a 512×512 search: playing", rate, "frames/s", at_least=60)
        lag = max(drag(page, Path(folder, "maze.npy")))
        yield Figure("Playground, 64×64: slowest answer to a drag", lag, "ms", at_most=50)


def large_traces() -> Iterator[mw.Trace]:
    noise = moving_ai("random/random512-10-0")
    for algorithm, keywords in [
        ("bfs", {"walls": np.zeros((512, 512))}),
        ("dfs", {"walls": np.zeros((512, 512))}),
        ("dfs-recursive", {"walls": moving_ai("mazes/maze512-4-0").walls}),
        ("dijkstra", {"walls": moving_ai("street/Boston_0_512").walls, "moves": 8}),
        ("astar", {"costs": noise.float_costs(), "moves": 8}),
    ]:
        grid = mw.Grid(**keywords)
        labels = mw.regions(grid)
        start, goal = np.argwhere(labels == np.bincount(labels[labels > 0]).argmax())[[0, -1]]
        yield mw.trace(grid, start, goal, algorithm)


def replay(page: Page, trace: mw.Trace, file: Path) -> tuple[float, float, float, float]:
    mw.save(trace, file)
    page.goto("about:blank")
    page.goto(file.as_uri())
    opening = page.evaluate("opened")
    visits = np.cumsum(trace.events["kind"] == mw.Event.VISIT)
    scrubs = []
    for step in np.random.default_rng(0).integers(1, len(visits), 20).tolist():
        taken, visited = page.evaluate(SCRUB, step)
        assert visited == visits[step - 1]
        scrubs.append(taken)
    return file.stat().st_size / 1e6, opening, max(scrubs), page.evaluate(PLAY)


def drag(page: Page, file: Path) -> Iterator[float]:
    """Drags the goal along the bottom row, so that each search covers nearly the whole map."""
    walls = np.random.default_rng(0).random((64, 64)) < 0.15
    walls[:, 0] = walls[-1] = False
    np.save(file, walls)
    command = [sys.executable, "-c", SERVE, file]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            page.goto(next(word for word in server.stdout.readline().split() if "://" in word))
            page.wait_for_selector(".outcome.reached")
            page.mouse.move(*page.evaluate(POINT, walls.size - 1))
            page.mouse.down()
            for col in range(62, 42, -1):
                page.evaluate(TIME_THE_NEXT_MOVE, 63 * 64 + col)
                page.mouse.move(*page.evaluate(POINT, 63 * 64 + col))
                taken, steps = page.evaluate("followed")
                assert steps == mw.solve(mw.Grid(walls=walls), (0, 0), (63, col)).steps
                yield taken
        finally:
            server.terminate()
