"""Point a compass at the goals."""

import cython
from cython.cimports.libc.math import INFINITY, fabs
from cython.cimports.mazeway.kernels.model.move_table import EUCLIDEAN, MANHATTAN
from cython.cimports.mazeway.kernels.model.terrain import Terrain, col_of, row_of
from cython.cimports.mazeway.kernels.runs.compass import MAX_BEACONS, Beacon, Compass, estimate


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def point(
    compass: cython.pointer[Compass],
    terrain: cython.pointer[cython.const[Terrain]],
    goals: cython.p_const_int,
    count: cython.int,
    backward: cython.bint,
) -> cython.void:
    """With no goals, or too many beacons, the compass is blind and the search is Dijkstra's."""
    leaving = terrain.portals[backward]
    arriving = terrain.portals[not backward]
    portals: cython.int = leaving.first[terrain.size] if leaving.first else 0
    compass.terrain = terrain
    compass.scale = fabs(terrain.lowest_cost)  # a priority of -0.0 would sort last
    compass.count = 0
    compass.slant = -1
    if count == 0 or count + portals > MAX_BEACONS:
        return
    i: cython.int
    for i in range(count):
        add_beacon(compass, goals[i], 0)
    if count == 1 and not portals and terrain.regular and terrain.moves.metric != EUCLIDEAN:
        compass.slant = 1 if terrain.moves.metric == MANHATTAN else terrain.moves.diagonal - 1
    # A route that uses portals walks to some entrance, and pays at least this from there on.
    onward: cython.double = INFINITY
    for i in range(portals):
        end: cython.int = leaving.other_end[i]
        remaining = estimate(compass, row_of(terrain, end), col_of(terrain, end))
        onward = min(onward, leaving.cost[i] + remaining)
    for i in range(portals):
        add_beacon(compass, arriving.other_end[i], onward)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_beacon(
    compass: cython.pointer[Compass], cell: cython.int, onward: cython.double
) -> cython.void:
    beacon = Beacon(row_of(compass.terrain, cell), col_of(compass.terrain, cell), onward)
    compass.beacons[compass.count] = beacon
    compass.count += 1
