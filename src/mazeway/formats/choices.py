"""Picks one of the several mazes, sheets or levels that a file holds."""

from collections.abc import Mapping, Sequence
from typing import Any

from mazeway.errors import MazeError
from mazeway.formats.document import quoted
from mazeway.wording import ambiguity, option

_MOST_LISTED = 12


def choose(
    kinds: str,
    names: Sequence[str],
    layer: str,
    other_offers: Mapping[str, Mapping[str, Any]] | None = None,
) -> int:
    """The index of the one that `layer` names or numbers, from 1; without it, of the only one."""
    is_named = all(names) and len(set(names)) == len(names)
    if layer in names and is_named:
        return names.index(layer)
    if layer.isdecimal() and len(layer) < 10 and 1 <= int(layer) <= len(names):
        return int(layer) - 1
    if not layer and len(names) == 1:
        return 0
    held = f"{len(names):,} {kinds}"
    if is_named:
        held += f" ({', '.join(map(quoted, names[:_MOST_LISTED]))})"
    if not layer:
        first_two = zip(("first", "second"), names if is_named else "12", strict=False)
        offers = {f"for the {nth}": {"layer": name} for nth, name in first_two}
        raise ambiguity(f"it holds {held}", {**(other_offers or {}), **offers})
    if len(names) == 1:
        raise MazeError(f"{option('layer')} does not apply, as it holds one maze; leave it out")
    raise MazeError(f"{option('layer')} {quoted(layer)} is not the name or number of its {held}")
