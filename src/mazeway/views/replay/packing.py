"""Arrays as compact JSON. `player/packing.js` reads them back."""

import base64
import zlib
from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray


def pack(arrays: dict[str, NDArray[Any]], tabled: Collection[str] = ()) -> dict[str, Any]:
    """Integers must fit in 32 bits. Floats are kept exactly.

    The arrays named in `tabled` have few distinct values, and go as places in a table of those.
    """
    arrays = dict(arrays)
    for name in tabled & arrays.keys():
        arrays[f"{name}Table"], arrays[name] = np.unique(arrays[name], return_inverse=True)
    narrowed = {name: _narrow(array.ravel()) for name, array in arrays.items()}
    # All the low bytes, then all the next: like bytes side by side compress far better.
    planes = [array.view(np.uint8).reshape(-1, array.itemsize).T for array in narrowed.values()]
    packer = zlib.compressobj(6, wbits=-15, strategy=zlib.Z_FILTERED)
    data = b"".join([*(packer.compress(plane.tobytes()) for plane in planes), packer.flush()])
    return {
        "arrays": [[name, array.dtype.name, len(array)] for name, array in narrowed.items()],
        "data": to_base64(data),
    }


def to_base64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def _narrow(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype.kind == "f":
        return array.astype("<f8")
    reach = max(int(array.max(initial=0)), ~int(array.min(initial=0)))
    return array.astype("i1" if reach < 2**7 else "<i2" if reach < 2**15 else "<i4")
