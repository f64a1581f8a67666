"""One module for each topic. Its docstring is a title and then its method, and both are published.

Its `run()` yields the rows of `benchmarks.measure`. A row whose heats are a generator, or whose
value is a function, is measured only if it was asked for, and if it fails the suite goes on.
"""

import ast
import pkgutil
from pathlib import Path

FIRST = ["routes", "families", "changes", "rules", "fields", "prepared", "voxels", "agents"]
FOUND = [module.name for module in pkgutil.iter_modules(__path__)]
NAMES = [name for name in FIRST if name in FOUND] + [name for name in FOUND if name not in FIRST]


def title_and_method(name: str) -> tuple[str, str]:
    """Read from the source, since importing a suite loads its peers and may fail."""
    source = Path(__file__).with_name(f"{name}.py").read_text("utf-8")
    title, _, method = (ast.get_docstring(ast.parse(source)) or name).partition("\n\n")
    return title, method
