"""A Click command from a function's signature.

Each parameter is `Annotated` with its `Help`. Its type says whether it is a flag, a number or
repeatable. A parameter whose type is a dataclass stands for all of that class's fields, which is
how commands share options.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, is_dataclass
from functools import partial
from inspect import Parameter, signature
from types import UnionType
from typing import Any, get_args, get_origin

import click

ARGUMENTS = "Arguments"


@dataclass(eq=False, repr=False)
class Help:
    """How a parameter appears on the command line and in `--help`."""

    section: str
    text: str
    metavar: str | None = None
    names: Sequence[str] = ()
    """By default, the parameter's name with dashes."""
    completions: Sequence[str] = ()


argument = partial(Help, ARGUMENTS)
general = partial(Help, "Options")
placing = partial(Help, "Endpoints")
moving = partial(Help, "Movement")
reading = partial(Help, "Reading the file")
searching = partial(Help, "Search")
showing = partial(Help, "Output")


class Command(click.Command):
    def __init__(self, name: str, run: Callable[..., int]) -> None:
        super().__init__(name, help=run.__doc__)
        self.run = run
        self.sections: dict[str, list[click.Parameter]] = defaultdict(list)
        for parameter in spread(run):
            kind, help = get_args(parameter.annotation)
            self.params.append(click_parameter(parameter.name, kind, parameter.default, help))
            self.sections[help.section].append(self.params[-1])

    def invoke(self, ctx: click.Context) -> int:
        given = {name: value for name, value in ctx.params.items() if value not in (None, ())}
        status: int = call(self.run, given)
        return status

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section, parameters in self.sections.items():
            if section != ARGUMENTS:
                with formatter.section(section):
                    formatter.write_dl(filter(None, (p.get_help_record(ctx) for p in parameters)))


def spread(function: Any) -> Iterator[Parameter]:
    for parameter in signature(function).parameters.values():
        is_group = is_dataclass(parameter.annotation)
        yield from spread(parameter.annotation) if is_group else [parameter]


def call(function: Any, given: dict[str, Any]) -> Any:
    """Call it with what the user gave, so that its own defaults fill in the rest."""
    keywords = {}
    for name, parameter in signature(function).parameters.items():
        if is_dataclass(parameter.annotation):
            keywords[name] = call(parameter.annotation, given)
        elif name in given:
            keywords[name] = given[name]
    return function(**keywords)


def click_parameter(name: str, kind: Any, default: Any, help: Help) -> click.Parameter:
    kind = get_args(kind)[0] if isinstance(kind, UnionType) else kind
    is_repeatable = get_origin(kind) is tuple
    value_type = (
        click.Path(readable=False) if help.metavar == "FILE" else str if is_repeatable else kind
    )
    text = f"{help.text} Default: {default}." if default and kind is not bool else help.text
    if help.section == ARGUMENTS:
        is_required = default is Parameter.empty
        return click.Argument(
            [name], is_required, help.text if is_required else text, type=value_type
        )
    names = [name, *(help.names or ["--" + name.replace("_", "-")])]
    if kind is bool:
        return click.Option(names, is_flag=True, default=None, help=text)
    return click.Option(
        names,
        type=value_type,
        metavar=help.metavar,
        help=text,
        multiple=True,
        callback=None if is_repeatable else only_value,
        shell_complete=partial(complete, help.completions) if help.completions else None,
    )


def only_value(ctx: click.Context, option: click.Parameter, values: tuple[Any, ...]) -> Any:
    """Click would keep the last value and ignore the others."""
    if len(values) > 1:
        raise click.UsageError(f"Give {option.opts[-1]} only once.", ctx)
    return values[0] if values else None


def complete(words: Sequence[str], _ctx: object, _option: object, typed: str) -> list[str]:
    return [word for word in words if word.startswith(typed)]
