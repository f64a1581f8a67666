"""The `mazeway` command. Each subcommand is the function `run` of a module in `commands`."""

import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

import mazeway
from mazeway.cli import console
from mazeway.cli.options.groups import with_groups_spread
from mazeway.cli.options.panels import general
from mazeway.errors import MazeError

COMMANDS = ("solve", "compare", "paths", "count", "watch", "play", "distances", "generate", "scen")

BAD_INPUT = 2
INTERNAL_ERROR = 70
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, by default with the process's arguments, and return its exit status."""
    console.set_up()
    try:
        run(arguments)
    except SystemExit as end:
        return int(end.code or 0)
    except KeyboardInterrupt:
        return INTERRUPTED
    except (MazeError, OSError) as error:
        console.note(f"error: {error}")
        return BAD_INPUT
    except MemoryError:
        console.note("error: out of memory; try a smaller map, or free some memory")
        return BAD_INPUT
    except Exception as error:  # left alone it would exit with 1, which means "no route"
        if sys.flags.dev_mode:
            raise
        console.note(f"internal error: {error!r}; `python -X dev -m mazeway ...` shows where")
        return INTERNAL_ERROR
    return 0


def run(arguments: Sequence[str] | None) -> None:
    app = typer.Typer(
        no_args_is_help=True,
        rich_markup_mode="rich",
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(about)
    # Building only the subcommand that was named keeps the start quick.
    first = (sys.argv[1:] if arguments is None else arguments)[:1]
    for name in [name for name in COMMANDS if name in first] or COMMANDS:
        command = import_module(f"mazeway.cli.commands.{name}").run
        app.command(name)(with_groups_spread(command))
    typer.main.get_command(app).main(arguments, prog_name="mazeway")


def show_version(is_asked: bool) -> None:
    if is_asked:
        console.say(f"mazeway {mazeway.__version__}")
        raise typer.Exit


def about(
    version: Annotated[
        bool,
        general("Show the version.", "--version", callback=show_version, is_eager=True),
    ] = False,
) -> None:
    """Find routes through mazes and grid maps, and see how they were found.

    Try: [bold]mazeway compare example:corridors[/bold]

    A cell is ROW,COL, counted from 0,0 at the top left.
    Exit status: 0 done, 1 no route, 2 bad input.
    """
