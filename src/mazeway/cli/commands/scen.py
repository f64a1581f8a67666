"""`mazeway scen`."""

import math
import time
from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.cli import console, reports, status
from mazeway.cli.options.output import Json
from mazeway.cli.options.search import GuideOptions, Solvers, Threads
from mazeway.cli.progress import progress_bar
from mazeway.cli.searches import Search
from mazeway.cli.signatures import argument, general, searching
from mazeway.errors import MazeError
from mazeway.formats.scenarios import Scenarios, load_scenarios
from mazeway.views.captions import counted

MISMATCHES_LISTED = 10
TRIAL_QUERIES = 16
PREPARING_SECONDS_A_CELL = 2e-6


@dataclass
class Score:
    """How one search did on all the scenarios. Its fields are the keys of the JSON."""

    scenarios: int
    matched: int
    expanded: int
    worst_ratio: float | None
    """The highest of a route's cost over the published cost; None if no route was found."""
    seconds: float
    prepare_seconds: float | None
    mismatches: list[dict[str, Any]]


def run(
    file: Annotated[str, argument("A Moving AI .scen or .3dscen file.", "FILE")],
    map_file: Annotated[
        str | None,
        general("The map, if it is not beside FILE.", "FILE", names=["--map", "--map-path"]),
    ] = None,
    algorithm: Solvers = "auto",
    *,
    guide: GuideOptions,
    threads: Threads = None,
    prepare: Annotated[
        bool | None,
        searching(
            "Build an index first; by default only if it pays.", names=["--prepare/--no-prepare"]
        ),
    ] = None,
    json: Json = False,
) -> int:
    """Run a Moving AI scenario file and check each cost.

    Moves are 8-way, or 26-way in 3D, and cut no corners. The exit status is 1 if any cost differs;
    with --weight W, a route may cost up to W times as much.

    Try: mazeway scen arena.map.scen -a dijkstra,astar --weight 1,2
    """
    searches = guide.solvers(algorithm)
    if (prepare or threads is not None) and all(each.choice != "auto" for each in searches):
        raise MazeError(
            "--prepare and --threads work only with auto; leave them out, or use -a auto"
        )
    scenarios = load_scenarios(file, map_file)
    if scenarios.skipped:
        console.note(f"left out {counted(scenarios.skipped, 'scenario')} with an end on a wall")
    for search in searches:  # A trial query each, so that any refusal comes at once.
        with console.printing_aside():
            search.between(scenarios.grid, scenarios.starts[0], scenarios.starts[0])
    results = [measure(scenarios, search, threads, prepare) for search in searches]
    if json:
        listed = [
            {"algorithm": search.algorithm.name} | search.guide | vars(result)
            for search, result in zip(searches, results, strict=True)
        ]
        console.say_json(listed[0] if len(listed) == 1 else {"searches": listed})
    elif len(results) == 1:
        describe(results[0])
    else:
        console.say(table(searches, results))
    return status.MISMATCH if any(result.mismatches for result in results) else status.DONE


def measure(
    scenarios: Scenarios, search: Search, threads: int | None, prepare: bool | None
) -> Score:
    began = time.perf_counter()
    is_auto = search.choice == "auto"
    if is_auto and prepare is not False:
        build_index(scenarios, threads, always=bool(prepare))
    ready = time.perf_counter()
    costs, expanded = solve_all(scenarios, search, threads)
    seconds = time.perf_counter() - ready
    wrong = mismatches(scenarios, costs, max(search.keywords.get("weight", 1), 1))
    known = np.isfinite(costs + scenarios.lengths) & (scenarios.lengths > 0)
    worst = float((costs[known] / scenarios.lengths[known]).max()) if known.any() else None
    preparing = ready - began if is_auto and scenarios.grid.prepared else None
    return Score(len(costs), len(costs) - len(wrong), expanded, worst, seconds, preparing, wrong)


def build_index(scenarios: Scenarios, threads: int | None, always: bool) -> None:
    """Prepare if a sample of the queries says that they would take much longer than that."""
    grid, seconds = scenarios.grid, None
    if not always:
        stride = len(scenarios.starts) // TRIAL_QUERIES
        if stride < 10 or len(grid.shape) == 3:
            return
        began = time.perf_counter()
        mazeway.solve_many(grid, scenarios.starts[::stride], scenarios.goals[::stride], threads)
        seconds = (time.perf_counter() - began) * stride / 2  # a failed try adds only half
        if seconds < PREPARING_SECONDS_A_CELL * math.prod(grid.shape):
            return
    with progress_bar("Preparing") as progress:
        grid.prepare(seconds, progress)


def solve_all(
    scenarios: Scenarios, search: Search, threads: int | None
) -> tuple[NDArray[np.float64], int]:
    """Each cost, and the cells expanded in all."""
    grid, starts, goals = scenarios.grid, scenarios.starts, scenarios.goals
    with progress_bar(f"Solving by {search.algorithm.name}") as progress, console.printing_aside():
        if search.choice == "auto":
            routes = mazeway.solve_many(grid, starts, goals, threads, progress=progress)
            return routes.costs, int(routes.expanded.sum())
        costs, expanded = np.empty(len(starts)), 0
        for i, (start, goal) in enumerate(zip(starts, goals, strict=True)):
            route = search.between(grid, start, goal)
            costs[i], expanded = route.cost, expanded + route.expanded
            if progress:
                progress(i / len(starts))
        return costs, expanded


def mismatches(
    scenarios: Scenarios, costs: NDArray[np.float64], weight: float
) -> list[dict[str, Any]]:
    """The scenarios whose cost is not from the published one to `weight` times that."""
    lengths, slack = scenarios.lengths, np.nan_to_num(scenarios.tolerances, posinf=0)
    is_right = (lengths - slack <= costs) & (costs <= (lengths + slack) * weight)
    return [
        {
            "scenario": i + 1,
            "line": int(scenarios.lines[i]),
            "start": tuple(scenarios.starts[i].tolist()),
            "goal": tuple(scenarios.goals[i].tolist()),
            "expected": lengths.item(i) if lengths[i] < np.inf else None,
            "cost": costs.item(i) if costs[i] < np.inf else None,
        }
        for i in np.flatnonzero(~is_right).tolist()
    ]


def describe(result: Score) -> None:
    wrong = result.mismatches
    for case in wrong[:MISMATCHES_LISTED]:
        expected, found = (
            "no route" if case[key] is None else reports.number(case[key])
            for key in ("expected", "cost")
        )
        ends = f"{case['start']} to {case['goal']}"
        console.say(f"Line {case['line']}, {ends}: expected {expected}, found {found}")
    if len(wrong) > MISMATCHES_LISTED:
        console.say(f"and {len(wrong) - MISMATCHES_LISTED:,} more, which --json lists")
    seconds = result.prepare_seconds
    preparing = "" if seconds is None else f", after {seconds:.3g} s to prepare"
    console.say(
        f"{result.matched:,} of {counted(result.scenarios, 'scenario')} matched, "
        f"in {result.seconds:.3g} s{preparing}; {counted(result.expanded, 'cell')} expanded"
    )


def table(searches: list[Search], results: list[Score]) -> str:
    rows = [["Algorithm", "Matched", "Worst cost", "Expanded", "Seconds"]]
    for search, result in zip(searches, results, strict=True):
        rows.append(
            [
                search.label,
                f"{result.matched:,} of {result.scenarios:,}",
                "-" if result.worst_ratio is None else f"{result.worst_ratio:.1%}",
                f"{result.expanded:,}",
                f"{result.seconds + (result.prepare_seconds or 0):.3g}",
            ]
        )
    return reports.table(rows, "<>>>>")
