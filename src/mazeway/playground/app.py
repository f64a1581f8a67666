"""The server's addresses, and who may use them.

The server keeps nothing: each request carries its maze. No request can name a file, or a
function other than those that the server was started with.
"""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Receive, Scope, Send

from mazeway import wording
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.playground import downloads, mazes, searches
from mazeway.playground.message import MAX_BYTES, Message
from mazeway.playground.wording import LABELS, PageWording
from mazeway.views.replay.page import render_page

Job = Callable[[Message], dict[str, Any]]

# Any port will do, so that the playground works through a forwarded one.
LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?")


def make_app(grid: Grid | None, functions: Sequence[searches.Function] = ()) -> Starlette:
    offered = searches.offered(functions)
    opening = {**mazes.opening(grid), **mazes.CHOICES, **searches.choices(offered)}
    if functions:
        opening["searches"] = None  # The functions that were asked for come before a file's.
    # The browser brings a drawing back only to a playground that was started on the same things.
    opening["fingerprint"] = sha256(json.dumps(opening).encode()).hexdigest()
    page = render_page(
        opening["about"]["name"], opening, Path(__file__).parent / "page", labels=LABELS
    )
    headers = {"Content-Security-Policy": "frame-ancestors 'none'", "Cache-Control": "no-store"}
    routes = [
        Route(f"/{name}", _endpoint(job), methods=["POST"]) for name, job in jobs(offered).items()
    ]
    routes.append(Route("/", lambda _: HTMLResponse(page, headers=headers)))
    return Starlette(routes=routes, middleware=[Middleware(OwnPageOnly)])


def jobs(offered: searches.Offered) -> dict[str, Job]:
    return {
        "search": partial(searches.search, offered),
        "count": searches.count,
        "open": mazes.open_file,
        "generate": mazes.generate,
        "example": mazes.example,
        "npz": downloads.npz,
        "html": partial(downloads.html, offered),
        "losses": downloads.losses,
        "txt": downloads.txt,
        "png": downloads.png,
    }


class OwnPageOnly:
    """Keeps other sites out, whether they post here or point a name of theirs at loopback."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        is_own = LOCAL_HOST.fullmatch(host) and headers.get("origin") in (None, f"http://{host}")
        app = (
            self.app
            if is_own
            else PlainTextResponse("Only the playground's own page may ask.", 403)
        )
        await app(scope, receive, send)


def _endpoint(job: Job) -> Callable[[Request], Awaitable[Response]]:
    one_at_a_time = asyncio.Lock()

    async def respond(request: Request) -> Response:
        try:
            body = await _body(request)
            async with one_at_a_time:
                with wording.using(PageWording()):
                    answer, status = await run_in_threadpool(job, Message.read(body)), 200
        except MazeError as error:
            answer, status = {"error": str(error), "offers": _offers(error)}, 400
        except ClientDisconnect:
            return Response(status_code=400)
        return Response(json.dumps(answer), status, media_type="application/json")

    return respond


def _offers(error: MazeError) -> list[dict[str, Any]]:
    """For a file that can be read in several ways: a button for each that the page can set."""
    offers = error.offers if isinstance(error, wording.AmbiguityError) else ()
    return [
        {"label": PageWording().retry(values), "values": dict(values)}
        for values in offers
        if values.keys() <= mazes.LEGEND.keys()
    ]


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_BYTES:
            raise MazeError(f"the playground takes at most {MAX_BYTES >> 20} MB at a time")
    return bytes(body)
