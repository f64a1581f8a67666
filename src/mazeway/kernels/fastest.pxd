from mazeway.kernels.run cimport Run

# To answer many queries: `get_ready(run)` once, then without the GIL, for each query,
# `run.aim(start, goal)`, `fastest_search(run, INFINITY)`, and the calls of `outcome.pxd`.
cdef int get_ready(Run run) except -1
cdef int fastest_search(Run run, double max_cost) except -1 nogil
