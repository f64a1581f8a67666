"""Writes a grid, route, trace or field to the kind of file that a suffix names."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from numpy.typing import ArrayLike

from mazeway.cells import as_cells
from mazeway.errors import MazeError
from mazeway.files import write_atomically
from mazeway.grid import Grid
from mazeway.results import Route, Trace
from mazeway.views.checks import as_traces, check_speed
from mazeway.views.scene import Subject, grid_of, grids_of, positions
from mazeway.views.text import render

_OPTIONS = {
    ".txt": (),
    ".png": ("numbers", "heat", "waypoints"),
    ".svg": ("numbers", "heat", "waypoints"),
    ".gif": ("numbers", "heat", "speed", "waypoints"),
    ".html": ("numbers", "heat", "speed"),
}


def save(
    shown: Grid | Route | Trace | Sequence[Trace],
    path: str | PathLike[str],
    numbers: bool = False,
    heat: bool = False,
    speed: float | None = None,
    waypoints: ArrayLike | None = None,
) -> None:
    """Write a .txt, .png, .svg, .gif or .html file. Several traces go side by side.

    `numbers` writes in each cell its place in the visit order (for a route, its step), and `heat`
    colours it by that. `speed` is the cells visited a second in a .gif or .html file.
    `waypoints`, as from `smooth`, are joined by straight lines over the path.
    """
    options = numbers, heat, speed, waypoints is not None
    suffix = check_save(path, *options)
    subject = as_traces(shown) if isinstance(shown, Trace | list | tuple) else _single(shown)
    if isinstance(subject, Grid) and (asked := _asked(*options)):
        raise MazeError(f"{asked[0]} needs a search to show: save a route or a trace, not a grid")
    grids = grids_of(subject)
    if waypoints is not None and len(grids) > 1:
        raise MazeError("waypoints belong to one route: save the searches apart")
    bends = positions(() if waypoints is None else as_cells(waypoints, "waypoint", grids[0].shape))

    if suffix == ".txt":
        data = _text(subject).encode()
    elif suffix == ".html":
        from mazeway.views.replay import replay_page

        data = replay_page(subject, numbers=numbers, heat=heat, speed=speed).encode()
    else:
        from mazeway.views import pictures

        data = pictures.encode(subject, suffix, numbers, heat, speed, bends)
    write_atomically(path, data, [file for grid in grids for file in grid.source.files])


def save_field(grid: Grid, field: ArrayLike, path: str | PathLike[str]) -> None:
    """Write a heat map of what `distances` returned, as .png or .svg."""
    from mazeway.views import pictures

    suffix = known_suffix(path, (".png", ".svg"))
    write_atomically(path, pictures.encode_field(grid, field, suffix), grid.source.files)


def check_save(
    path: str | PathLike[str],
    numbers: bool = False,
    heat: bool = False,
    speed: float | None = None,
    waypoints: bool = False,
) -> str:
    """Refuse an unknown suffix, or an option that it cannot honour. Returns the suffix."""
    suffix = known_suffix(path, tuple(_OPTIONS))
    check_speed(speed)
    for option in _asked(numbers, heat, speed, waypoints):
        if option not in _OPTIONS[suffix]:
            able = ", ".join(other for other, options in _OPTIONS.items() if option in options)
            raise MazeError(f"a {suffix} file cannot show {option}: drop it, or save as {able}")
    return suffix


def _asked(numbers: bool, heat: bool, speed: float | None, waypoints: bool) -> list[str]:
    options = {"numbers": numbers, "heat": heat, "speed": speed, "waypoints": waypoints}
    return [name for name, is_on in options.items() if is_on]


def known_suffix(path: str | PathLike[str], known: tuple[str, ...]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in known:
        raise MazeError(f"cannot tell how to save {path}: end the name with {', '.join(known)}")
    return suffix


def _single(shown: object) -> Grid | Route:
    return shown if isinstance(shown, Route) else grid_of(shown)


def _text(subject: Subject) -> str:
    if isinstance(subject, Grid):
        from mazeway.formats import to_text

        return to_text(subject)
    return "\n\n".join(map(render, subject if isinstance(subject, list) else [subject])) + "\n"
