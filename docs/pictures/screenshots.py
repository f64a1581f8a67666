"""Takes the screenshots of playground.md. It needs Chromium on the PATH."""

import sys
import tempfile
import threading
from pathlib import Path

import uvicorn
from playwright.sync_api import sync_playwright

import mazeway as mw
from mazeway.playground.app import make_app
from mazeway.playground.server import listen

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1] / "tests"))
from web import browsers  # noqa: E402
from web.driver import Player  # noqa: E402


def open_player(browser, address, height=810, **device):
    page = browser.new_page(viewport={"width": 1440, "height": height}, **device)
    page.goto(address)
    return Player(page, "page/playground.js" if "http" in address else "player/replay.js")


def shoot(player, name):
    player.page.evaluate("document.activeElement.blur()")
    player.settle()
    player.page.screenshot(path=HERE / name)


server = uvicorn.Server(uvicorn.Config(make_app(None), log_level="error", ws="none"))
listener = listen(0)
threading.Thread(target=server.run, args=[[listener]], daemon=True).start()
playground = f"http://127.0.0.1:{listener.getsockname()[1]}"

with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
    browser = browsers.launch(playwright, "chromium")

    player = open_player(browser, playground)
    player.seek(588)
    player.hover((10, 3))
    shoot(player, "playground.png")

    player = open_player(browser, playground, color_scheme="dark")
    for _ in range(3):
        player.page.click("#add-search")
    player.page.click(".title >> nth=2")
    player.settle()
    player.seek(420)
    shoot(player, "race.png")

    replay = Path(folder, "levels.html")
    mw.save(mw.trace(mw.generate(9, 9, levels=5, seed=3), algorithm="bfs"), replay)
    shoot(open_player(browser, replay.as_uri(), height=700), "levels-replay.png")
