"""Starts the server on loopback, and points a browser at it."""

import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Sequence

import uvicorn

from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.playground.app import make_app
from mazeway.playground.searches import Function

LOOPBACK = "127.0.0.1"


def serve(
    grid: Grid | None, *, port: int, open_browser: bool, functions: Sequence[Function] = ()
) -> None:
    """Serve until Ctrl-C, opening on `grid` or on an example. Port 0 takes any free port.

    `functions` are the user's own searches, which the page offers beside ours.
    """
    app = make_app(grid, functions)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none"))
    listener = listen(port)
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    # On a thread of its own, the server cannot hold Ctrl-C up until a long search has ended.
    serving = threading.Thread(target=server.run, args=[[listener]], daemon=True)
    serving.start()
    try:
        print(f"The playground is at {address} (Ctrl-C stops it)", flush=True)
        if open_browser:  # Some browsers do not return until they are closed.
            threading.Thread(target=_browse, args=[address], daemon=True).start()
        while serving.is_alive():
            time.sleep(0.2)
    except KeyboardInterrupt:
        server.should_exit = True
        serving.join(0.5)


def listen(port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise MazeError(f"port must be from 0 to 65535, not {port}")
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        print(f"Port {port} is not free, so another is used.", file=sys.stderr)
        listener = socket.create_server((LOOPBACK, 0))
    # Otherwise a small reply can wait 40 ms for an acknowledgement, and a drag lags.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _browse(address: str) -> None:
    if not webbrowser.open(address):
        print("No browser could be started: open that address in one.", file=sys.stderr)
