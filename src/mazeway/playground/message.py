"""What the page sends: one line of JSON, then raw bytes. `page/server.js` writes it."""

import json
import math
from dataclasses import dataclass
from types import UnionType
from typing import Any, get_args

import numpy as np

from mazeway.errors import MazeError

MAX_BYTES = 48 << 20
MAX_JSON_BYTES = 1 << 20

Number = int | float

_DTYPES = {name: np.dtype(name) for name in ("|b1", "|u1", "<u2", "<f4", "<f8")}


@dataclass(frozen=True)
class Message:
    fields: dict[str, Any]
    payload: bytes = b""

    @staticmethod
    def read(body: bytes) -> "Message":
        line, _, payload = body.partition(b"\n")
        if len(line) > MAX_JSON_BYTES:
            raise MazeError(f"a request's JSON may take at most {MAX_JSON_BYTES >> 20} MB")
        try:
            fields = json.loads(line, parse_int=_whole, parse_float=_finite, parse_constant=_finite)
            return Message.of(fields, payload)
        except (ValueError, RecursionError):
            raise MazeError("a request must begin with a JSON object, on one line") from None

    @staticmethod
    def of(fields: object, payload: bytes = b"") -> "Message":
        if not isinstance(fields, dict):
            raise MazeError(f"the request has {fields!r:.40} where a JSON object belongs")
        return Message(fields, payload)

    def get(self, name: str, kind: type | UnionType) -> Any:
        """A field, which must be of that kind. A missing one is None."""
        value = self.fields.get(name)
        if type(value) not in (get_args(kind) or [kind]):  # to isinstance, True is an int
            raise MazeError(f"the request's {name} cannot be {value!r:.40}")
        return value

    def arrays(self) -> dict[str, Any]:
        """The payload. The field `arrays` has the name, dtype and shape of each array in it."""
        listed = self.get("arrays", list)
        try:
            layout = np.dtype([(name, _DTYPES[kind], tuple(shape)) for name, kind, shape in listed])
            (record,) = np.frombuffer(self.payload, layout)
        except (KeyError, TypeError, ValueError, OverflowError):
            raise MazeError("the request's bytes are not the arrays that it lists") from None
        return {name: np.array(record[name]) for name in layout.names or ()}

    @property
    def agent(self) -> dict[str, Any]:
        """The size of the agent, as the keywords of `grid.inflate`."""
        return self.given(radius=Number, soft_cost=Number)

    def given(self, **kinds: type | UnionType) -> dict[str, Any]:
        """Those of the named fields that have a value, as keywords for the library to judge."""
        present = [name for name in kinds if self.fields.get(name) is not None]
        return {name: self.get(name, kinds[name]) for name in present}


def _whole(digits: str) -> Number:
    """As in JavaScript, a number too long to be exact is a float."""
    return int(digits) if len(digits) <= 16 else _finite(digits)


def _finite(digits: str) -> float:
    """JSON has no NaN or infinity, though Python would read them."""
    if not math.isfinite(number := float(digits)):
        raise ValueError(digits)
    return number
