"""In Jupyter, a grid or route shows as a picture, a trace as the player, and a list as a race."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from mazeway.agents import Plan
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.results import Route, Trace

_MOST_EVENTS = 2_000_000
"""A player is stored in the notebook's file, so a longer trace shows as a picture."""


def attach() -> None:
    """Give the classes the methods that IPython looks for. They cannot import views themselves."""
    for kind, name, method in [
        (Grid, "_repr_png_", _picture),
        (Route, "_repr_png_", _picture),
        (Trace, "_repr_png_", _picture),  # For viewers that run no scripts.
        (Trace, "_repr_html_", _player),
        (Plan, "_repr_html_", _plan_player),
    ]:
        setattr(kind, name, method)
    # A list takes no new methods, so IPython itself is told how to show one.
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None:
        return
    for mime, show in [("text/html", _player), ("image/png", _picture)]:
        formatter = shell.display_formatter.formatters[mime]
        formatter.for_type(list, partial(_race, show, formatter, formatter.for_type(list)))


def _race(show: Any, formatter: Any, earlier: Any, items: list[Any]) -> Any:
    """Any list but one of traces shows as it would have without us."""
    from mazeway.views.options import MOST_TRACES

    if 0 < len(items) <= MOST_TRACES and all(isinstance(item, Trace) for item in items):
        return show(items)
    return earlier(items) if earlier else getattr(items, formatter.print_method, lambda: None)()


def _picture(shown: Grid | Route | Trace | list[Trace]) -> bytes:
    from mazeway.views import pictures

    return pictures.preview([shown] if isinstance(shown, Trace) else shown)


def _player(shown: Trace | list[Trace]) -> str | None:
    """None, which leaves the picture, for what a page cannot hold."""
    from mazeway.views.replay import replay_page

    traces = shown if isinstance(shown, list) else [shown]
    if sum(len(trace.events) for trace in traces) > _MOST_EVENTS:
        return None
    return _framed(partial(replay_page, traces))


def _plan_player(plan: Plan) -> str | None:
    from mazeway.views.plans.page import plan_page

    return _framed(partial(plan_page, plan)) if plan and plan.paths.size <= _MOST_EVENTS else None


def _framed(make_page: Callable[[], str]) -> str | None:
    from html import escape

    try:
        page = make_page()
    except MazeError:
        return None
    # The frame keeps the page's styles, scripts and keys apart from the notebook's.
    return (
        f'<iframe title="mazeway player" srcdoc="{escape(page)}" '
        'style="width: 100%; height: 640px; border: 0"></iframe>'
    )
