"""`mazeway agents`."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

import mazeway
from mazeway.agents import Plan, solve_agents
from mazeway.agents.roadmap import has_terrain_costs, without_costs
from mazeway.agents.scatter import scatter
from mazeway.cli import console, status
from mazeway.cli.options.maze import MapOptions
from mazeway.cli.options.output import Json, saving
from mazeway.cli.options.search import Threads
from mazeway.cli.progress import progress_bar
from mazeway.cli.signatures import moving, placing, searching, showing
from mazeway.errors import MazeError
from mazeway.formats.scenarios import load_scenarios
from mazeway.grid import Grid
from mazeway.quantities import as_count
from mazeway.views import plans
from mazeway.views.captions import counted
from mazeway.views.options import check_speed, known_suffix

Cells = NDArray[np.int64]

WHY_NOT = {
    "impossible": "No plan exists: the agents cannot get past each other, whatever they do",
    "gave up": "No plan found: the search gave up, though one may exist; "
    "try more --seconds, another --seed or fewer agents",
}


def run(
    maze: MapOptions,
    count: Annotated[
        int | None,
        placing("Take the first N agents of a .scen file; by default all.", "N", names=["-n"]),
    ] = None,
    map_file: Annotated[
        str | None,
        placing("The map, if not beside the .scen file.", "FILE", names=["--map", "--map-path"]),
    ] = None,
    random: Annotated[int | None, placing("Put N agents on a map, at random.", "N")] = None,
    ignore_costs: Annotated[bool, moving("Plan as if all open cells cost the same.")] = False,
    seconds: Annotated[
        float, searching("How long to improve the plan; 0 takes the first.", "SECONDS")
    ] = 1,
    seed: Annotated[int, searching("The seed for the search and for --random.", "N")] = 0,
    threads: Threads = None,
    output: Annotated[str | None, saving("Save a replay as .gif or .html.")] = None,
    speed: Annotated[float | None, showing("With -o: steps a second.", "N")] = None,
    json: Json = False,
) -> int:
    """Bring many agents to their goals without collisions.

    FILE is a Moving AI .scen file with an agent on each line, or a map for --random.
    The exit status is 1 if no plan is found.

    Try: mazeway agents example:room --random 20 -o crowd.gif
    """
    if output is not None:
        known_suffix(output, plans.SUFFIXES)
        check_speed(speed)
    elif speed is not None:
        raise MazeError("--speed sets the pace of a replay; add -o FILE.gif")
    if Path(maze.file).suffix.lower() in (".scen", ".3dscen"):
        if random is not None:
            raise MazeError("a .scen file places its own agents; use -n N in place of --random")
        grid, starts, goals = from_scenarios(maze, map_file, count)
    elif random is None or count is not None or map_file is not None:
        raise MazeError("to put agents on a map, use --random N; -n and --map are for .scen files")
    else:
        grid = maze.read()
        starts, goals = scatter(grid, as_count(random, "--random", 1), as_count(seed, "--seed"))
    if ignore_costs:
        grid = without_costs(grid)
    elif has_terrain_costs(grid):
        raise MazeError(
            "this map has terrain costs, but every move of an agent takes one step; "
            "add --ignore-costs to plan without them"
        )

    began = time.perf_counter()
    with progress_bar("Planning") as progress:
        plan = solve_agents(grid, starts, goals, seconds, seed, threads, progress)
    taken = time.perf_counter() - began
    if output is not None and plan.found:
        mazeway.save(plan, output, speed=speed)
        console.note(f"saved {output}")
    elif output is not None:
        console.note(f"did not save {output}: there is no plan to show")
    if json:
        console.say_json(as_json(plan, taken))
    else:
        console.say(summary(plan, taken))
    return status.of_search(plan)


def from_scenarios(
    maze: MapOptions, map_file: str | None, count: int | None
) -> tuple[Grid, Cells, Cells]:
    """The map is read a second time, so that it takes its rules of movement from the options."""
    scenarios = load_scenarios(maze.file, map_file)
    if scenarios.skipped:
        console.note(f"left out {counted(scenarios.skipped, 'line')} with an endpoint on a wall")
    listed = len(scenarios.starts)
    count = listed if count is None else as_count(count, "-n", 1)
    if count > listed:
        raise MazeError(
            f"{maze.file} has only {counted(listed, 'agent')}; lower -n, or give its map "
            f"with --random {count}"
        )
    grid = replace(maze, file=scenarios.grid.source.files[0]).read()
    grid = grid.replace(source=replace(grid.source, files=(*grid.source.files, maze.file)))
    return grid, scenarios.starts[:count], scenarios.goals[:count]


def summary(plan: Plan, seconds: float) -> str:
    if plan.sum_of_costs is None or plan.makespan is None:
        return WHY_NOT[plan.status]
    excess = plan.sum_of_costs / (plan.lower_bound or 1) - 1
    quality = "the least possible"
    if excess > 0:
        quality = f"{max(excess, 0.001):.1%} above the lower bound of {plan.lower_bound:,}"
    return (
        f"Planned for {counted(len(plan.starts), 'agent')} in {seconds:.2f} s\n"
        f"Sum of costs: {plan.sum_of_costs:,}, {quality}\n"
        f"Makespan: {counted(plan.makespan, 'step')}"
    )


def as_json(plan: Plan, seconds: float) -> dict[str, Any]:
    return {
        "found": plan.found,
        "status": plan.status,
        "agents": len(plan.starts),
        "sum_of_costs": plan.sum_of_costs,
        "makespan": plan.makespan,
        "lower_bound": plan.lower_bound,
        "seconds": seconds,
        "starts": plan.starts.tolist(),
        "goals": plan.goals.tolist(),
        "paths": plan.paths.tolist() if plan.found else None,
    }
