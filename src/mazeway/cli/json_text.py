"""JSON a piece at a time, since a large array takes 15 times its size as Python lists."""

import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

NUMBERS_A_PIECE = 2**16


def json_pieces(value: Any) -> Iterator[str]:
    """The text that `json.dumps` gives, with arrays as lists and `inf` in an array as null."""
    if isinstance(value, dict):
        yield "{"
        for place, (key, item) in enumerate(value.items()):
            yield f"{', ' * bool(place)}{json.dumps(key)}: "
            yield from json_pieces(item)
        yield "}"
    elif isinstance(value, list) and value and isinstance(value[0], dict | np.ndarray):
        for place, item in enumerate(value):
            yield ", " if place else "["
            yield from json_pieces(item)
        yield "]"
    elif isinstance(value, np.ndarray):
        yield "["
        rows = max(1, NUMBERS_A_PIECE // max(1, value[:1].size))
        for first in range(0, len(value), rows):
            yield ", " * bool(first) + items_text(value[first : first + rows])
        yield "]"
    else:
        yield json.dumps(value, allow_nan=False)


def items_text(array: NDArray[Any]) -> str:
    if array.ndim == 2 and array.dtype.kind in "iu":  # such as cells; this is twice as quick
        row = f"[{', '.join(['%d'] * array.shape[1])}]"
        return ", ".join([row] * len(array)) % tuple(array.ravel().tolist())
    return json.dumps(np.where(np.isfinite(array), array, np.array(None)).tolist())[1:-1]
