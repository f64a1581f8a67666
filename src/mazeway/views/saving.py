"""Writes a grid, route, trace or field to the kind of file that a suffix names.

To add a kind, write its encoder and give it a row in `_KINDS`. An encoder imports what it
needs when it is called, so that saving text loads no picture library.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from os import PathLike
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from mazeway import wording
from mazeway.agents import Plan
from mazeway.errors import MazeError
from mazeway.files import write_atomically
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.options import SaveOptions, as_traces, known_suffix
from mazeway.views.scene import Subject, grid_of
from mazeway.views.text import render

FIELD_SUFFIXES = (".png", ".svg", ".tif", ".tiff")

_NEED_A_ROUTE = ("numbers", "heat", "speed", "waypoints", "step")
_NEED_A_TRACE = ("scores", "tree")


def save(
    shown: Grid | Route | Trace | Plan | Sequence[Trace] | Sequence[Grid | Route],
    path: str | PathLike[str],
    numbers: bool = False,
    heat: bool = False,
    speed: float | None = None,
    waypoints: ArrayLike | None = None,
    *,
    title: str | None = None,
    labels: bool = False,
    step: int | None = None,
    scores: bool = False,
    tree: bool = False,
    answers: bool = False,
) -> None:
    """Write the kind of file that the suffix names. Several traces go side by side.

    .png, .svg and .gif are pictures, .html is a player and .txt a text box. A trace's table of
    visits is .csv or .md, a whole grid .npz, and a worksheet of mazes .pdf. A plan for many
    agents is .gif or .html, and its `speed` is in steps a second.

    Args:
        numbers: Write in each cell its place in the visit order; for a route, its step.
        heat: Colour each cell by that number.
        speed: The cells visited a second in a .gif or .html file.
        waypoints: Cells to join by straight lines over the path, as from `smooth`.
        title: A title over the whole picture.
        labels: Number the rows and columns.
        step: Show the search after so many visits, with its frontier.
        scores: Write in each cell its cost g, and any estimate h and priority f.
        tree: Draw the search tree in place of the map.
        answers: Add an answer key to a worksheet.
    """
    options = SaveOptions(
        numbers, heat, speed, waypoints, title, labels, step, scores, tree, answers
    )
    if isinstance(shown, Plan):
        from mazeway.views import plans

        write_atomically(path, plans.encode(shown, path, options), shown.grid.source.files)
        return
    suffix = checked_suffix(path, options)
    data = _KINDS[suffix].encode(shown, suffix, options)
    grids = map(grid_of, shown if isinstance(shown, list | tuple) else [shown])
    write_atomically(path, data, [file for grid in grids for file in grid.source.files])


def save_field(
    grid: Grid,
    field: ArrayLike,
    path: str | PathLike[str],
    *,
    title: str | None = None,
    labels: bool = False,
) -> None:
    """Write what `distances` returned: a heat map as .png or .svg, or its values as a GeoTIFF."""
    suffix, options = known_suffix(path, FIELD_SUFFIXES), SaveOptions(title=title, labels=labels)
    if suffix in _KINDS:
        from mazeway.views import pictures

        data = pictures.encode_field(grid, field, suffix, options)
    elif options.given:
        raise MazeError(f"a GeoTIFF cannot show {options.given[0]}: leave it out, or save as .png")
    else:
        from mazeway.formats.geotiff import to_geotiff

        data = to_geotiff(grid_of(grid), field)
    write_atomically(path, data, grid.source.files)


def shows_search(path: str | PathLike[str], options: SaveOptions) -> bool:
    """Whether the file should show the whole search, and not only its route."""
    about_visits = {"numbers", "heat", "step", *_NEED_A_TRACE}
    is_about_visits = bool(about_visits.intersection(options.given))
    return is_about_visits or _KINDS[known_suffix(path, tuple(_KINDS))].shows_search


def checked_suffix(path: str | PathLike[str], options: SaveOptions) -> str:
    """Refuse an unknown suffix, or an option that its kind of file cannot show."""
    suffix = known_suffix(path, tuple(_KINDS))
    for option in options.given:
        name = wording.option(option)
        if option not in _KINDS[suffix].options:
            able = ", ".join(other for other, kind in _KINDS.items() if option in kind.options)
            raise MazeError(f"a {suffix} file cannot show {name}: leave it out, or save as {able}")
    for option in options.given:
        if options.tree and option not in ("tree", "title", "step"):
            raise MazeError(f"a search tree cannot show {wording.option(option)}: leave it out")
    return suffix


def _subject(shown: object, options: SaveOptions) -> Subject:
    """What to draw, if it has all that the options ask for."""
    if isinstance(shown, Trace | list | tuple):
        traces = as_traces(shown)
        if options.waypoints is not None and len(traces) > 1:
            raise MazeError("waypoints belong to one route: save each search in a file of its own")
        return traces
    single = shown if isinstance(shown, Route) else grid_of(shown)
    for option in options.given:
        name = wording.option(option)
        if option in _NEED_A_TRACE:
            raise MazeError(f"{name} needs a search to show: save what trace() returned")
        if option in _NEED_A_ROUTE and isinstance(single, Grid):
            raise MazeError(f"{name} needs a search to show: save a route or a trace, not a grid")
    return single


def _text(shown: object, _: str, options: SaveOptions) -> bytes:
    subject = _subject(shown, options)
    if isinstance(subject, Grid):
        from mazeway.formats import to_text

        return to_text(subject).encode()
    boxes = map(render, subject if isinstance(subject, list) else [subject])
    return ("\n\n".join(boxes) + "\n").encode()


def _picture(shown: object, suffix: str, options: SaveOptions) -> bytes:
    from mazeway.views import pictures

    return pictures.encode(_subject(shown, options), suffix, options)


def _page(shown: object, _: str, options: SaveOptions) -> bytes:
    from mazeway.views.replay import replay_page

    given = {option: getattr(options, option) for option in options.given}
    return replay_page(_subject(shown, options), **given).encode()


def _table(shown: object, suffix: str, options: SaveOptions) -> bytes:
    from mazeway.views.tables import to_csv, to_markdown

    traces = _subject(shown, options)
    if not isinstance(traces, list):
        raise MazeError(f"a {suffix} file lists the visits of a search: save what trace() returned")
    return (to_csv(traces) if suffix == ".csv" else to_markdown(traces, options.title)).encode()


def _archive(shown: object, _: str, __: SaveOptions) -> bytes:
    from mazeway.formats.npz import to_npz

    if isinstance(shown, Route | Trace | list | tuple):
        raise MazeError("a .npz file holds one grid and no search: save the grid, or use .html")
    return to_npz(grid_of(shown))


def _worksheet(shown: Any, _: str, options: SaveOptions) -> bytes:
    from mazeway.views.worksheet import worksheet

    return worksheet(shown, options.answers, options.title or "")


class _Kind(NamedTuple):
    encode: Callable[[Any, str, SaveOptions], bytes]
    """Given what is shown, the suffix and the options. It refuses what it cannot show."""
    options: tuple[str, ...] = ()
    shows_search: bool = False


_PICTURE = ("numbers", "heat", "waypoints", "title", "labels", "scores")
_KINDS = {
    ".txt": _Kind(_text),
    ".png": _Kind(_picture, (*_PICTURE, "step", "tree")),
    ".svg": _Kind(_picture, (*_PICTURE, "step", "tree")),
    ".gif": _Kind(_picture, (*_PICTURE, "speed"), shows_search=True),
    ".html": _Kind(_page, ("numbers", "heat", "speed", "title", "scores"), shows_search=True),
    ".csv": _Kind(_table, shows_search=True),
    ".md": _Kind(_table, ("title",), shows_search=True),
    ".npz": _Kind(_archive),
    ".pdf": _Kind(_worksheet, ("answers", "title")),
}
