"""The problem to solve: agents on a roadmap, checked, with their distance tables."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazeway.agents.clock import Clock
from mazeway.agents.plan import arrivals
from mazeway.agents.roadmap import Numbers, Roadmap, build_roadmap
from mazeway.errors import MazeError
from mazeway.grid import Grid
from mazeway.kernels.agents.distances import NO_WAY, EdgesIn
from mazeway.search.threads import share_out

MOST_DISTANCES = 2_000_000_000  # agents times open cells; each takes two bytes
MOST_STEPS = 65_000
DISTANCES_A_JOB = 1 << 18
TABLES_SHARE = 0.5  # of the time to a first plan, roughly


@dataclass(frozen=True, eq=False)
class Instance:
    roadmap: Roadmap
    starts: Numbers
    goals: Numbers
    distances: NDArray[np.uint16]
    """The steps from each vertex to each agent's goal, shaped (agents, vertices)."""
    shortest: NDArray[np.int64]
    """The steps that each agent would need alone."""

    @property
    def lower_bound(self) -> int:
        return int(self.shortest.sum())

    def costs(self, paths: Numbers) -> NDArray[np.int64]:
        """Each agent's cost, given its vertex at each step."""
        return arrivals(paths != self.goals[:, None])


def build_instance(
    grid: Grid,
    start_cells: NDArray[np.int64],
    goal_cells: NDArray[np.int64],
    threads: int,
    clock: Clock,
) -> Instance:
    refuse_too_many(len(start_cells), int(np.count_nonzero(~grid.walls)))
    roadmap = build_roadmap(grid)
    starts = own_vertices(grid, roadmap, start_cells, "start")
    goals = own_vertices(grid, roadmap, goal_cells, "goal")
    distances = distance_tables(roadmap, goals, threads, clock)
    shortest = distances[np.arange(len(starts)), starts].astype(np.int64)
    for agent in np.flatnonzero(shortest > MOST_STEPS)[:1]:
        start, goal = (tuple(cells[agent].tolist()) for cells in (start_cells, goal_cells))
        within = "" if shortest[agent] == NO_WAY else f" within the limit of {MOST_STEPS:,} steps"
        raise MazeError(
            f"agent {agent} cannot reach its goal {goal} from {start}{within}; "
            "give it another goal, or leave it out"
        )
    return Instance(roadmap, starts, goals, distances, shortest)


def refuse_too_many(agents: int, vertices: int) -> None:
    if agents * vertices > MOST_DISTANCES:
        raise MazeError(
            f"{agents:,} agents on {vertices:,} open cells need {agents * vertices / 5e8:.1f} GB "
            f"of distance tables, and the limit is {MOST_DISTANCES / 5e8:g} GB; use a smaller "
            f"map, or at most {MOST_DISTANCES // vertices:,} agents"
        )


def own_vertices(grid: Grid, roadmap: Roadmap, cells: NDArray[np.int64], what: str) -> Numbers:
    """The vertices of the starts or of the goals, which must be open and all different."""
    vertices: Numbers = roadmap.vertex_at[tuple(cells.T)]
    for agent in np.flatnonzero(vertices < 0)[:1]:
        raise grid.wall_error(f"agent {agent}'s {what}", tuple(cells[agent].tolist()))
    for agent in np.flatnonzero(np.bincount(vertices)[vertices] > 1)[:1]:
        other = np.flatnonzero(vertices == vertices[agent])[1]
        raise MazeError(
            f"agents {agent} and {other} have the same {what}, {tuple(cells[agent].tolist())}; "
            f"a cell holds one agent, so give each its own {what}"
        )
    return vertices


def distance_tables(
    roadmap: Roadmap, goals: Numbers, threads: int, clock: Clock
) -> NDArray[np.uint16]:
    tables = np.empty((len(goals), len(roadmap.cells)), np.uint16)
    edges = EdgesIn(roadmap)
    size = 1 + DISTANCES_A_JOB // len(roadmap.cells)

    def fill_block(number: int) -> None:
        block = slice(number * size, (number + 1) * size)
        edges.fill(tables[block], goals[block])

    def report(share: float) -> None:
        clock.first_plan_share = TABLES_SHARE * share
        clock.report()

    share_out(math.ceil(len(goals) / size), lambda _: fill_block, threads, report)
    return tables
