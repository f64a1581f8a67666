"""`mine.py:bfs`: a function in the user's own file."""

import inspect
import sys
from pathlib import Path
from types import ModuleType

from mazeway.cli import console
from mazeway.errors import MazeError
from mazeway.search.own import Function
from mazeway.search.own.watchdog import IMPORT_SECONDS, supervised


def load_function(text: str) -> Function:
    """The name may be left out if the file defines one search."""
    has_name = ":" in text and not text.lower().endswith(".py")
    file, name = text.rsplit(":", 1) if has_name else (text, "")
    if not Path(file).is_file():
        raise MazeError(f"there is no file {file}; name your search as FILE.py:FUNCTION")
    module = load_module(Path(file).resolve())
    defined = [
        key
        for key, value in vars(module).items()
        if inspect.isfunction(value)
        and value.__module__ == module.__name__
        and len(inspect.signature(value).parameters) >= 3
    ]
    function: Function | None = vars(module).get(name or (defined[0] if len(defined) == 1 else ""))
    if function is not None and callable(function):
        return function
    problem = f"{file} has no function {name}" if name else f"say which function of {file} to run"
    choices = " or ".join(f"{file}:{key}" for key in defined[:5])
    advice = f"give {choices}" if defined else "define one, as in def bfs(start, goal, neighbours)"
    raise MazeError(f"{problem}; {advice}")


def load_module(path: Path) -> ModuleType:
    """Run the file as an import would, so not its `if __name__ == "__main__"` part."""
    module = ModuleType(f"own_{path.stem}")  # its own name might be that of another module
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.append(str(path.parent))  # it may import the files beside it
    # Not through the bytecode cache, which misses an edit made within the same second.
    source = path.read_bytes()
    with console.printing_aside():
        supervised(
            path.name,
            lambda: exec(compile(source, path, "exec"), vars(module)),
            patience=IMPORT_SECONDS,
        )
    return module
