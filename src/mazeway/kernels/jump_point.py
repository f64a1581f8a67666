"""Jump point search."""

from cython.cimports.mazeway.kernels.run import Run


def jump_point(run: Run) -> None:
    raise NotImplementedError
