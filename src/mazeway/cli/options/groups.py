"""Lets a command take a dataclass of options as one parameter, which Typer alone cannot."""

from collections.abc import Callable
from dataclasses import is_dataclass
from inspect import Parameter, Signature, signature
from typing import Any


def with_groups_spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it: with the fields of each dataclass in its place."""
    own = signature(command).parameters.values()
    groups: dict[str, Any] = {p.name: p.annotation for p in own if is_dataclass(p.annotation)}
    members = {name: signature(group).parameters for name, group in groups.items()}

    def spread(**options: Any) -> None:
        for name, group in groups.items():
            options[name] = group(**{member: options.pop(member) for member in members[name]})
        command(**options)

    parameters = [
        parameter.replace(kind=Parameter.KEYWORD_ONLY)
        for p in own
        for parameter in members.get(p.name, {p.name: p}).values()
    ]
    spread.__dict__["__signature__"] = Signature(parameters)
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    spread.__doc__ = command.__doc__
    return spread
