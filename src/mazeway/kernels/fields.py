"""Fields: searches with no goal, which price every cell that they reach, and what they leave."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.string import memcpy
from cython.cimports.mazeway.kernels.model.board import Board, data_of
from cython.cimports.mazeway.kernels.model.terrain import (
    NOWHERE,
    flat_index,
    line_start,
    write_point,
)
from cython.cimports.mazeway.kernels.runs.run import CLOSED, SOURCE, Run, parent_in
from cython.cimports.mazeway.kernels.runs.scratch import NodeStates, cost_at
from numpy.typing import NDArray

from mazeway.kernels.dispatch import search


def whole_field(run: Run) -> NDArray[np.float64]:
    """Search from the run's sources. Returns each cell's cost; inf where unreached."""
    terrain = run.terrain
    field = np.empty(run.board.shape)
    out = run.field = cython.cast(cython.p_double, data_of(field))
    search(run, "field")
    limit: cython.double = run.max_cost
    line: cython.int
    col: cython.Py_ssize_t
    with cython.nogil:
        for line in range(terrain.levels * terrain.rows if run.field else 0):
            first: cython.int = line_start(terrain, line)
            for col in range(terrain.cols):
                cost: cython.double = cost_at(run.nodes, first + col)
                out[col] = cost if cost <= limit else INFINITY
            out += terrain.cols
    return field


def costs_at(run: Run, numbers: Any) -> NDArray[np.float64]:
    """After a search that priced what it reached: the costs of numbered cells."""
    numbers = np.ascontiguousarray(numbers, np.intc)
    cells = cython.cast(cython.p_int, data_of(numbers))
    costs = np.empty(len(numbers))
    out = cython.cast(cython.p_double, data_of(costs))
    i: cython.Py_ssize_t
    for i in range(len(numbers)):
        cost: cython.double = cost_at(run.nodes, cells[i])
        out[i] = cost if cost <= run.max_cost else INFINITY
    return costs


def reached(run: Run) -> tuple[NDArray[np.intc], NDArray[np.float64]]:
    """After such a search: the nodes that it reached, in order, and their costs."""
    states = run.nodes
    if states.touched_count <= states.touched_mask:
        touched = np.empty(states.touched_count, np.intc)
        memcpy(data_of(touched), states.touched, touched.nbytes)
        nodes = np.unique(touched)
    else:
        nodes = np.flatnonzero(marks_of(run)).astype(np.intc)
    costs = costs_at(run, nodes)
    return nodes[costs < np.inf], costs[costs < np.inf]


def retrace(run: Run, node: cython.int) -> None:
    """Make the way to a reached node the run's answer."""
    run.retrace(node)
    if run.turn_cost:
        run.cost = cost_at(run.nodes, node)


@cython.cfunc
def marks_of(run: Run) -> Any:
    return run.scratch.arrays["marks"][: run.scratch.node_count]


def tree_of(run: Run) -> tuple[Any, Any]:
    """After a backward field: a copy of what tells each cell's way to a source."""
    parents = None
    if run.terrain.portals[0].count:
        parents = np.empty(run.terrain.size, np.intc)
        memcpy(data_of(parents), run.nodes.parents, parents.nbytes)
    return marks_of(run).copy(), parents


@cython.cfunc
def nodes_of(tree: tuple[Any, Any]) -> NodeStates:
    nodes = cython.declare(NodeStates)
    nodes.marks = cython.cast(cython.p_uchar, data_of(tree[0]))
    nodes.parents = cython.cast(cython.p_int, data_of(tree[1]))
    return nodes


def way_to_source(board: Board, tree: tuple[Any, Any], first: cython.int) -> Any:
    """The path from a reached cell."""
    nodes: NodeStates = nodes_of(tree)
    terrain = cython.address(board.terrain)
    length: cython.Py_ssize_t = 0
    cell: cython.int = first
    while cell != NOWHERE:
        length += 1
        cell = parent_in(terrain, cython.address(nodes), cell, True)
    path = np.empty((length, terrain.dimensions), np.intc)
    out = cython.cast(cython.p_int, data_of(path))
    cell = first
    while cell != NOWHERE:
        out = write_point(terrain, cell, out)
        cell = parent_in(terrain, cython.address(nodes), cell, True)
    return path


def spread_labels(board: Board, tree: tuple[Any, Any], field: Any, labels: cython.int[::1]) -> None:
    """Give each reached cell, by flat index, the label of the source that its way ends at.

    At first only sources have labels, and the other cells -1.
    """
    nodes: NodeStates = nodes_of(tree)
    terrain = cython.address(board.terrain)
    costs = cython.cast(cython.p_double, data_of(field))
    line: cython.int
    col: cython.int
    with cython.nogil:
        for line in range(terrain.levels * terrain.rows):
            for col in range(terrain.cols):
                first: cython.int = line_start(terrain, line) + col
                if costs[line * terrain.cols + col] == INFINITY:
                    continue
                last: cython.int = first
                while labels[flat_index(terrain, last)] < 0:
                    last = parent_in(terrain, cython.address(nodes), last, True)
                while first != last:
                    labels[flat_index(terrain, first)] = labels[flat_index(terrain, last)]
                    first = parent_in(terrain, cython.address(nodes), first, True)


def is_source(tree: tuple[Any, Any], cells: Any) -> Any:
    """Which of the numbered sources kept their own cost, and took no cheaper way to another."""
    return tree[0][cells] & (CLOSED - 1) == SOURCE
