"""A real browser, and a real playground server on a free loopback port."""

import os
import threading

import pytest
import uvicorn
from web import browsers
from web.driver import Player

import mazeway as mw
from mazeway.playground.app import make_app
from mazeway.playground.server import listen


@pytest.fixture(scope="module")
def browser_name():
    return "chromium"


# Playwright keeps an event loop running in this thread, so it must not outlive the module.
@pytest.fixture(scope="module")
def browser(browser_name, tmp_path_factory):
    if lack := browsers.lack(browser_name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(lack)
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        downloads = tmp_path_factory.mktemp("downloads")
        launched = browsers.launch(playwright, browser_name, downloads)
        launched.downloads = downloads
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Opens an address, in a new profile or `beside` another page.

    Any error in the page, or any request elsewhere, fails the test.
    """
    profiles, faults = [], []

    def open_page(address, width=1280, height=720, beside=None, **device):
        if not beside:
            viewport = {"width": width, "height": height}
            profiles.append(browser.new_context(viewport=viewport, **device))
        page = (beside.context if beside else profiles[-1]).new_page()
        page.set_default_timeout(20_000)
        own = (address, "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(f"{error.message}\n{error.stack}"))
        page.on(
            "request", lambda request: request.url.startswith(own) or faults.append(request.url)
        )
        page.goto(address)
        return page

    yield open_page
    for profile in profiles:
        profile.close()
    assert not faults


@pytest.fixture
def replay(visit, tmp_path):
    """Saves what it is given as a page, and opens that."""

    def open_replay(shown, device=None, **options):
        file = tmp_path / "replay.html"
        mw.save(shown, file, **options)
        return Player(visit(file.as_uri(), **device or {}), "player/replay.js")

    return open_replay


@pytest.fixture(scope="module")
def start_server():
    """Starts a playground on a grid, and returns its address."""
    running = []

    def start(grid, functions=()):
        config = uvicorn.Config(make_app(grid, functions), log_level="error", ws="none")
        server, listener = uvicorn.Server(config), listen(0)
        thread = threading.Thread(target=server.run, args=[[listener]])
        running.append((server, thread))
        thread.start()
        return f"http://127.0.0.1:{listener.getsockname()[1]}"

    yield start
    for server, _ in running:
        server.should_exit = True
    for _, thread in running:
        thread.join()


@pytest.fixture
def playground(start_server, visit):
    """Opens the playground on a maze, given as text or a grid."""

    def open_playground(maze=None, functions=(), **device):
        address = start_server(mw.parse(maze) if isinstance(maze, str) else maze, functions)
        return Player(visit(address, **device), "page/playground.js")

    return open_playground
