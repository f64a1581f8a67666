"""Compile the kernels. Everything else about the package is in pyproject.toml."""

import os
import sys
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

SOURCE = Path("src")
KERNELS = sorted(SOURCE.glob("mazeway/kernels/**/[!_]*.py"))
CHECKED = os.environ.get("MAZEWAY_CHECKED") == "1"

# Fused multiply-adds round differently, and a route must be the same on every platform.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
DEBUGGING = ["-O1", "-g1", "-fno-wrapv"] if CHECKED else []


def extension(kernel: Path) -> Extension:
    return Extension(
        ".".join(kernel.relative_to(SOURCE).with_suffix("").parts),
        [kernel.as_posix()],
        include_dirs=[numpy.get_include()],
        define_macros=[("NPY_NO_DEPRECATED_API", "NPY_1_7_API_VERSION")],
        extra_compile_args=FLAGS + SANITIZERS + DEBUGGING,
        extra_link_args=SANITIZERS,
    )


setup(
    ext_modules=cythonize(
        [extension(kernel) for kernel in KERNELS],
        build_dir="build/checked/cython" if CHECKED else "build/cython",
        include_path=[str(SOURCE)],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
