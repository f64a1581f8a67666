"""Declare an option under one of the headings of `--help`."""

from functools import partial
from typing import Any

from typer import Option

FLAG = " "  # as a metavar: without one, Typer lists a flag as if it took a <bool>


def option(panel: str | None, help: str, *names: str, metavar: str = FLAG, **more: Any) -> Any:
    return Option(*names, help=help, metavar=metavar, rich_help_panel=panel, **more)


general = partial(option, None)
placing = partial(option, "Endpoints")
moving = partial(option, "Movement")
reading = partial(option, "Reading the file")
searching = partial(option, "Search")
showing = partial(option, "Output")
