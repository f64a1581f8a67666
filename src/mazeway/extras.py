"""Importing the heavy libraries that a plain install leaves out."""

import importlib
from types import ModuleType

from mazeway.errors import MazeError

# What pip calls each module. The extras in pyproject.toml list the same packages.
PACKAGES = {
    "cv2": "opencv-python-headless",
    "imagecodecs": "imagecodecs",
    "pillow_heif": "pillow-heif",
    "pypdfium2": "pypdfium2",
    "python_calamine": "python-calamine",
    "reportlab": "reportlab",
    "resvg_py": "resvg-py",
    "scipy": "scipy",
    "tifffile": "tifffile",
}


def require(module: str, purpose: str) -> ModuleType:
    """Import an optional module, or say how to install it. `purpose` is like "reading a PDF"."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        package = PACKAGES[module.partition(".")[0]]
        raise MazeError(
            f"{purpose} needs the package {package}; install it with: pip install {package}"
        ) from error
