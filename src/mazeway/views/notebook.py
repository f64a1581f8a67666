"""In Jupyter, a grid or route shows as a picture and a trace as the player."""

import math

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
    ]:
        setattr(kind, name, method)


def _picture(shown: Grid | Route | Trace) -> bytes:
    from mazeway.views import pictures

    return pictures.preview([shown] if isinstance(shown, Trace) else shown)


def _player(trace: Trace) -> str | None:
    from html import escape

    from mazeway.views.replay import replay_page
    from mazeway.views.replay.scene import MAX_CELLS

    if len(trace.events) > _MOST_EVENTS or math.prod(trace.grid.shape) > MAX_CELLS:
        return None
    # The frame keeps the page's styles, scripts and keys apart from the notebook's.
    return (
        f'<iframe title="mazeway player" srcdoc="{escape(replay_page(trace))}" '
        'style="width: 100%; height: 640px; border: 0"></iframe>'
    )
