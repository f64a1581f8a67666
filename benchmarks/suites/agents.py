"""Many agents

`solve_agents` on nine Moving AI instances with 200 to 1,000 agents and 4-way moves, from the
`Grid` to the paths. A separately written validator checks every plan, the peers' too. The C++
figures were recorded on another machine: the time and cost of lacam0's first plan, and the lower
cost that LaCAM3 (two cores) or MAPF-LNS2 (one) reached in 10 s. The scaled row corrects lacam0's
times by a yardstick, the release's `distances` timed on both machines. The Python peers get
smaller instances and one second each; three solvers of each take part. The page plays in headless
Chromium at 1440×900, drawing in software, once the browser itself has finished starting.
"""

import csv
import multiprocessing
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from statistics import geometric_mean

import numpy as np

import mazeway as mw
from benchmarks.maps import SHARED
from benchmarks.measure import OURS, Figure, Heat, Race, Result, best_times, peak_bytes
from benchmarks.options import options
from benchmarks.release import release_python
from mazeway.agents.scatter import scatter
from mazeway.formats.scenarios import load_scenarios

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from agents_oracle import check_plan, straight_rules
from web import browsers

FOLDER = SHARED / "agents"
WAREHOUSE = FOLDER / "warehouse-20-40-10-2-2.map"
YARDSTICK_SECONDS = 0.084  # on the machine of the C++ figures
PEER_SECONDS = 1
PEER_CASES = [("random-32-32-20", 20), ("random-32-32-20", 200), ("room-64-64-8", 100)]
COUNT_FRAMES = """async () => {
  const { transport } = await import("crowd/crowd.js");
  const began = await new Promise(requestAnimationFrame);
  let [frames, now] = [0, began];
  for (; now - began < 2000; frames++) now = await new Promise(requestAnimationFrame);
  return transport.playing && (1000 * frames) / (now - began);
}"""


@dataclass(frozen=True, eq=False)
class Case:
    name: str
    grid: mw.Grid
    starts: np.ndarray
    goals: np.ndarray

    def cost_of(self, paths: np.ndarray) -> int:
        return check_plan(straight_rules(self.grid.walls), paths, self.starts, self.goals)

    def solve(self, seconds: float, seed: int = 0) -> np.ndarray:
        return mw.solve_agents(self.grid, self.starts, self.goals, seconds, seed).paths

    def first_plan_seconds(self) -> float:
        """The median over seeds, each with the best of a few runs."""
        seeds = range(5 if options.long else 3)
        for seed in seeds:
            self.cost_of(self.solve(0, seed))
        times = best_times({str(seed): partial(self.solve, 0, seed) for seed in seeds}, 0.05)
        return float(np.median(list(times.values())))


@cache
def case(map_name: str, agents: int) -> Case:
    scenarios = load_scenarios(FOLDER / f"{map_name}-random-1.scen")
    grid = mw.Grid(walls=scenarios.grid.walls)
    return Case(f"{map_name}, {agents}", grid, scenarios.starts[:agents], scenarios.goals[:agents])


def baselines() -> Iterator[tuple[Case, dict[str, str]]]:
    for row in csv.DictReader((FOLDER / "baselines.tsv").read_text().splitlines(), delimiter="\t"):
        if options.wants_input(row["scenario"]):
            yield case(row["scenario"].removesuffix("-random-1.scen"), int(row["agents"])), row


first_plan_seconds = cache(Case.first_plan_seconds)


def first_plans(scale: Callable[[], float] = lambda: 1) -> Iterator[Heat]:
    for each, row in baselines():
        theirs = float(row["first_plan_ms"]) / 1000 * scale()
        yield Heat(each.name, first_plan_seconds(each), "lacam0", theirs)


@cache
def yardstick() -> float:
    """This machine's time over that of the machine of the C++ figures."""
    program = f"""
import timeit, numpy, mazeway as mw
grid = mw.load({str(FOLDER / "den520d.map")!r}, moves=4)
goals = numpy.loadtxt({str(FOLDER / "den520d-random-1.scen")!r}, int, skiprows=1, usecols=(7, 6))
work = lambda: [mw.distances(grid, goal).size for goal in map(tuple, goals.tolist())]
print(min(timeit.repeat(work, number=1, repeat=3)))
"""
    return float(subprocess.check_output([release_python(), "-c", program])) / YARDSTICK_SECONDS


@cache
def cost_ratio(each: Case, seconds: float, theirs: str) -> float:
    return each.cost_of(each.solve(seconds)) / int(theirs)


def cost_ratios(seconds: float, column: str) -> list[float]:
    return [cost_ratio(each, seconds, row[column]) for each, row in baselines()]


def ten_thousand_seconds() -> float:
    grid = mw.load(WAREHOUSE, moves=4)
    crowd = Case("", grid, *scatter(grid, 10_000, seed=0))
    began = time.perf_counter()
    paths = crowd.solve(0)
    seconds = time.perf_counter() - began
    crowd.cost_of(paths)
    return seconds


def ten_thousand_gigabytes() -> float:
    setup = f"""
import mazeway as mw
from mazeway.agents.scatter import scatter
grid = mw.load({str(WAREHOUSE)!r}, moves=4)
starts, goals = scatter(grid, 10_000, seed=0)
"""
    return peak_bytes(setup, "assert mw.solve_agents(grid, starts, goals, seconds=0)") / 1e9


def frames_a_second() -> float:
    from playwright.sync_api import sync_playwright

    each = case("random-64-64-20", 1000)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "plan.html"
        mw.save(mw.solve_agents(each.grid, each.starts, each.goals, seconds=0), file)
        browser = browsers.launch(playwright, "chromium")
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.wait_for_timeout(2000)  # a new Chromium keeps a core busy, even on a blank page
        page.goto(file.as_uri())
        page.wait_for_selector("#arrived:not(:empty)")
        return round(page.evaluate(COUNT_FRAMES))


def w9_paths(solver: str, each: Case) -> list[list[tuple[int, int]]]:
    from w9_pathfinding import envs, mapf

    grid = envs.Grid(np.where(each.grid.walls, -1, 1).tolist(), edge_collision=True)
    starts, goals = (list(map(tuple, ends[:, ::-1].tolist())) for ends in (each.starts, each.goals))
    limit = {"max_time": PEER_SECONDS} if solver == "CBS" else {}
    try:
        paths = getattr(mapf, solver)(grid).mapf(starts, goals, max_length=300, **limit)
    except RuntimeError:  # its way to say that the time is up
        return []
    return [[(y, x) for x, y in path] for path in paths]


def pymapf_paths(solver: str, each: Case) -> list[list[tuple[int, int]]]:
    import pymapf

    ends = zip(map(tuple, each.starts.tolist()), map(tuple, each.goals.tolist()), strict=True)
    agents = [pymapf.Agent(str(number), *pair) for number, pair in enumerate(ends)]
    problem = pymapf.MAPFProblem(pymapf.GridMap(each.grid.walls.astype(int).tolist()), agents)
    solution = pymapf.solve(problem, solver, time_limit=PEER_SECONDS)
    return [solution.paths[agent.name] for agent in agents] if solution else []


PEERS = {
    **{f"w9 {name}": partial(w9_paths, name) for name in ("HCAStar", "WHCAStar", "CBS")},
    **{f"pymapf {name}": partial(pymapf_paths, name) for name in ("pibt", "lacam", "lns")},
}


def timed_peer(name: str, map_name: str, agents: int) -> tuple[float, list]:
    each = case(map_name, agents)
    began = time.perf_counter()
    paths = PEERS[name](each)
    return time.perf_counter() - began, paths


@cache
def peer_plans(map_name: str, agents: int) -> dict[str, tuple[float, int]]:
    """The seconds and the cost of each peer that gave a valid plan in time."""
    import pymapf  # noqa: F401 (so that no peer's time includes its import)
    import w9_pathfinding.mapf  # noqa: F401

    each, plans = case(map_name, agents), {}
    for name in PEERS:
        # Some solvers have no time limit, so each runs in a process that can be ended.
        with multiprocessing.get_context("fork").Pool(1) as pool:
            answer = pool.apply_async(timed_peer, (name, map_name, agents))
            answer.wait(1.5 * PEER_SECONDS)
            seconds, paths = answer.get() if answer.ready() else (0, [])
        if paths:
            length = max(map(len, paths))
            padded = [path + path[-1:] * (length - len(path)) for path in paths]
            with suppress(AssertionError):
                plans[name] = seconds, each.cost_of(np.array(padded))
    return plans


def peer_heats() -> Iterator[Heat]:
    for instance in PEER_CASES:
        each, plans = case(*instance), peer_plans(*instance)
        fastest, *slower = sorted(plans, key=plans.__getitem__)
        ours, theirs = first_plan_seconds(each), plans[fastest][0]
        yield Heat(each.name, ours, fastest, theirs, slower=tuple(slower))


def cost_against_peers() -> float:
    ratios = []
    for instance in PEER_CASES:
        each, cheapest = case(*instance), min(cost for _, cost in peer_plans(*instance).values())
        ratios.append(each.cost_of(each.solve(PEER_SECONDS / 10)) / cheapest)
    return geometric_mean(ratios)


def solved_by(solver: str) -> int:
    if solver == OURS:
        return sum(case(*each).cost_of(case(*each).solve(0)) > 0 for each in PEER_CASES)
    return sum(solver in peer_plans(*each) for each in PEER_CASES)


def run() -> Iterator[Result]:
    yield Race("First plan, against lacam0 (C++)", first_plans(), mean_floor=2)
    yield Race("First plan, against lacam0 (C++), scaled", first_plans(yardstick), mean_floor=2)
    name = "Cost of the first plan over lacam0's, geometric mean"
    yield Figure(name, lambda: geometric_mean(cost_ratios(0, "first_plan_cost")), "×", detail=True)

    seconds = 5 if options.long else 2  # the target is for 5 s, so 2 s is the harder test
    name = f"Cost after {seconds} s over the best C++ cost after 10 s"
    ratios = partial(cost_ratios, seconds, "best_cost_10s")
    yield Figure(f"{name}, geometric mean", lambda: geometric_mean(ratios()), "×", at_most=1)
    yield Figure(f"{name}, worst", lambda: max(ratios()), "×", at_most=1.05)
    for each, row in baselines():
        ratio = partial(cost_ratio, each, seconds, row["best_cost_10s"])
        yield Figure(f"{name}: {each.name}", ratio, "×", detail=True)

    yield Figure("10,000 agents in a warehouse, first plan", ten_thousand_seconds, "s", at_most=4)
    yield Figure("10,000 agents, peak memory", ten_thousand_gigabytes, "GB", at_most=1.5)
    yield Figure("Replay page with 1,000 agents", frames_a_second, "frames a second", at_least=60)

    yield Race("First plan, against w9-pathfinding and pymapf", peer_heats(), mean_floor=2)
    name = "Cost after 0.1 s over the cheapest plan of those peers, geometric mean"
    yield Figure(name, cost_against_peers, "×", at_most=1)
    for solver in (OURS, *PEERS):
        name = f"Of those {len(PEER_CASES)} instances, solved by {solver}"
        yield Figure(name, partial(solved_by, solver), "", detail=True)
