"""The command

Each command is timed as a whole process, with its output read from a pipe and its exit status
checked. The package is compiled to bytecode first, as installing it does. The start-up ratio
takes turns with `python -c "import numpy"`. The sweep runs each command on generated mazes of
321×321 and 1015×1015 cells, the second ten times the first.
"""

import compileall
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import mazeway as mw
from benchmarks.maps import SHARED
from benchmarks.measure import Figure, best_times

SIDES = (321, 1015)
SWEEP = [
    "solve {maze}",
    "solve {maze} --json",
    "solve {maze} --visited -o out.png",
    "compare {maze}",
    "paths {maze}",
    "count {maze}",
    "watch {maze} --algorithm bfs,dfs",
    "distances {maze} -o out.png",
    "generate {side}",
]
SCENARIOS = ["dao/arena", "sc1/IceFloes", "random/random512-10-0"]


def run():
    compileall.compile_dir(Path(mw.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:

        def python(*arguments):
            command = [sys.executable, *map(str, arguments)]
            return subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout

        mazeway = partial(python, "-m", "mazeway")

        def seconds(*arguments):
            return best_times({"": partial(mazeway, *arguments)}, seconds=0.3)[""]

        work = {
            "solve": partial(mazeway, "solve", "example:corridors"),
            "numpy": partial(python, "-c", "import numpy"),
        }
        assert b"10 steps" in work["solve"]()
        times = best_times(work, seconds=2)
        ratio = times["solve"] / times["numpy"]
        yield Figure(
            "`mazeway solve example:corridors` against importing NumPy", ratio, "×", at_most=1.6
        )

        for side in SIDES:
            mw.save(mw.generate(side, side, "wilson", seed=side), Path(folder, f"{side}.txt"))
        for line in SWEEP:
            for side in SIDES:
                filled = line.format(maze=f"{side}.txt", side=side)
                taken = partial(seconds, *filled.split())
                yield Figure(f"`mazeway {filled}`", taken, "s", detail=side != SIDES[-1])
        for name in SCENARIOS:
            file = SHARED / "maps/movingai" / f"{name}.map.scen"
            yield Figure(f"`mazeway scen {file.name}`", partial(seconds, "scen", file), "s")
