"""`mazeway scen`."""

import time
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.options.output import Json
from mazeway.cli.options.search import Algorithm, one_algorithm
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import argument, general, searching
from mazeway.errors import MazeError
from mazeway.formats.scenarios import Scenarios, load_scenarios
from mazeway.views.wording import counted

MISMATCHES_LISTED = 10
TRIAL_QUERIES = 16
PREPARING_SECONDS_A_CELL = 2e-6


def run(
    file: Annotated[str, argument("A Moving AI .scen file.", "FILE")],
    map_file: Annotated[
        str | None, general("The map, if it is not beside FILE.", "FILE", names=["--map"])
    ] = None,
    algorithm: Algorithm = "auto",
    threads: Annotated[
        int | None, searching("How many threads; by default one a core.", "N")
    ] = None,
    prepare: Annotated[
        bool | None,
        searching(
            "Build an index first; by default only if it pays.", names=["--prepare/--no-prepare"]
        ),
    ] = None,
    json: Json = False,
) -> int:
    """Run a Moving AI scenario file and check each cost.

    Moves are 8-way and cut no corners. The exit status is 1 if any cost differs.
    """
    algorithm = one_algorithm(algorithm)
    if algorithm != "auto" and (prepare or threads is not None):
        raise MazeError("--prepare and --threads need the algorithm auto; leave one side out")
    scenarios = load_scenarios(file, map_file)
    began = time.perf_counter()
    if algorithm == "auto" and prepare is not False:
        build_index(scenarios, threads, always=bool(prepare))
    ready = time.perf_counter()
    costs = solve_all(scenarios, algorithm, threads)
    seconds, prepared = time.perf_counter() - ready, scenarios.grid.prepared
    wrong = mismatches(scenarios, costs)
    if json:
        totals = {"scenarios": len(costs), "matched": len(costs) - len(wrong)}
        times = {"seconds": seconds, "prepare_seconds": ready - began if prepared else None}
        console.say_json(totals | times | {"mismatches": wrong})
    else:
        list_mismatches(wrong)
        preparing = f", after {ready - began:.3g} s to prepare" if prepared else ""
        console.say(
            f"{len(costs) - len(wrong):,} of {counted(len(costs), 'scenario')} matched, "
            f"in {seconds:.3g} s{preparing}"
        )
    return status.MISMATCH if wrong else status.DONE


def build_index(scenarios: Scenarios, threads: int | None, always: bool) -> None:
    """Prepare if a sample of the queries says that they would take much longer than that."""
    grid, seconds = scenarios.grid, None
    if not always:
        stride = len(scenarios.starts) // TRIAL_QUERIES
        if stride < 10:
            return
        began = time.perf_counter()
        mazeway.solve_many(grid, scenarios.starts[::stride], scenarios.goals[::stride], threads)
        seconds = (time.perf_counter() - began) * stride / 2  # so a bad bet loses only a half
        if seconds < PREPARING_SECONDS_A_CELL * grid.walls.size:
            return
    with progress_bar("Preparing") as progress:
        grid.prepare(seconds, progress)


def solve_all(scenarios: Scenarios, algorithm: str, threads: int | None) -> NDArray[np.float64]:
    grid, starts, goals = scenarios.grid, scenarios.starts, scenarios.goals
    with progress_bar("Solving") as progress:
        if algorithm == "auto":
            return mazeway.solve_many(grid, starts, goals, threads, progress=progress).costs
        costs = np.empty(len(starts))
        for i, (start, goal) in enumerate(zip(starts, goals, strict=True)):
            costs[i] = mazeway.solve(grid, start, goal, algorithm).cost
            if progress:
                progress(i / len(starts))
        return costs


def mismatches(scenarios: Scenarios, costs: NDArray[np.float64]) -> list[dict[str, Any]]:
    return [
        {
            "scenario": i + 1,
            "start": tuple(scenarios.starts[i].tolist()),
            "goal": tuple(scenarios.goals[i].tolist()),
            "expected": scenarios.lengths.item(i),
            "cost": costs.item(i) if costs[i] < np.inf else None,
        }
        for i in np.flatnonzero(abs(costs - scenarios.lengths) > scenarios.tolerances).tolist()
    ]


def list_mismatches(wrong: list[dict[str, Any]]) -> None:
    for case in wrong[:MISMATCHES_LISTED]:
        found = "no route" if case["cost"] is None else reports.number(case["cost"])
        console.say(
            f"Scenario {case['scenario']}, {case['start']} to {case['goal']}: "
            f"expected {reports.number(case['expected'])}, found {found}"
        )
    if len(wrong) > MISMATCHES_LISTED:
        console.say(f"and {len(wrong) - MISMATCHES_LISTED:,} more, which --json lists")
