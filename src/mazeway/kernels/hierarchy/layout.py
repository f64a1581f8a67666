"""A finished hierarchy as the kernels see it. It never changes, so threads may share it."""

from typing import Any

import cython
import numpy as np
from cython.cimports import numpy as cnp
from cython.cimports.mazeway.kernels.hierarchy.arcs import Arc
from cython.cimports.mazeway.kernels.hierarchy.path import Position

cnp.import_array()


@cython.final
@cython.cclass
class Hierarchy:
    """`parts` holds the fields that `layout.pxd` describes, by name. Nodes are numbered by rank."""

    def __init__(self, parts: dict[str, Any]) -> None:
        self.parts = parts
        self.entry_table = parts.get("entry_table")
        self.nodes = len(parts["positions"])
        self.sides = parts["sides"]
        self.core = parts["core"]
        self.looks_straight_first = parts.get("looks_straight_first", False)
        self.margin = parts["margin"]
        self.node_of = cython.cast(cython.p_const_int, self.address("node_of"))
        self.positions = cython.cast(cython.pointer[Position], self.address("positions"))
        self.offsets = cython.cast(cython.p_const_int, self.address("offsets"))
        self.arcs = cython.cast(cython.pointer[Arc], self.address("arcs"))
        self.moves = cython.cast(cython.p_schar, self.address("moves"))
        self.table_costs = cython.cast(cython.p_const_double, self.address("table_costs"))
        self.table_arcs = cython.cast(cython.p_ushort, self.address("table_arcs"))
        self.from_landmarks = cython.cast(cython.p_const_double, self.address("from_landmarks"))
        self.landmarks = parts["from_landmarks"].shape[1] if self.from_landmarks else 0

    @property
    def has_table(self) -> bool:
        """Whether it was finished."""
        return "table_costs" in self.parts

    def __reduce__(self) -> tuple[Any, ...]:
        return Hierarchy, (self.parts,)

    @cython.cfunc
    @cython.exceptval(check=True)
    def address(self, name: str) -> cython.p_const_void:
        if name not in self.parts:
            return cython.NULL
        # An unpickled array may lie anywhere in a buffer that came over the network.
        self.parts[name] = np.require(self.parts[name], requirements=["C", "ALIGNED"])
        return cnp.PyArray_DATA(self.parts[name])
