"""Each algorithm's pseudocode, and a plain sentence for each step that it can take.

This is data, so that the terminal and the page tell a search in the same words.
"""

from typing import NamedTuple

import numpy as np

from mazeway.events import Event, Reason


class Line(NamedTuple):
    text: str
    steps: str = ""
    """The names of the steps that light this line, separated by spaces."""


class Script(NamedTuple):
    title: str
    frontier: str
    """What to call the cells that are waiting."""
    lines: list[Line]
    sentences: dict[str, str]
    """By step name, with the fields {cell}, {parent}, {cost} and {priority}."""


_SKIPS = {
    "skip-wall": "skipped {cell}: a wall is in the way",
    "skip-visited": "skipped {cell}: already visited",
    "skip-limit": "skipped {cell}: past the depth limit",
}
_FOUND = {"found": "reached the goal at {cell}"}

_QUEUE_SENTENCES = {
    **_SKIPS,
    **_FOUND,
    "start": "put the start {cell} in the queue",
    "visit": "took {cell} from the front of the queue, at depth {cost}",
    "discover": "added {cell} to the back of the queue",
    "skip-queued": "skipped {cell}: already in the queue",
}
_STACK_SENTENCES = {
    **_SKIPS,
    **_FOUND,
    "start": "pushed the start {cell} on the stack",
    "visit": "popped {cell} off the stack and visited it, at depth {cost}",
    "discover": "pushed {cell} on the stack",
    "skip-stale": "popped {cell} and dropped it: visited since it was pushed",
}
_CALL_SENTENCES = {
    **_SKIPS,
    **_FOUND,
    "visit": "entered {cell}, at depth {cost}",
    "backtrack": "nothing left to try at {cell}: backtracked",
}
_HEAP_SENTENCES = {
    **_SKIPS,
    **_FOUND,
    "start": "put the start {cell} on the heap",
    "visit": "took {cell} off the heap: its priority, {priority}, is the lowest",
    "discover": "added {cell} to the heap, at cost {cost} and priority {priority}",
    "improve": "found a cheaper way to {cell}, through {parent}: cost {cost}",
    "skip-queued": "skipped {cell}: already on the heap by a way as good",
    "skip-limit": "skipped {cell}: past the cost limit",
}

_TAKE_THE_LOWEST = [
    Line("heap = [start]", "start"),
    Line("while heap is not empty:"),
    Line("  cell = pop the lowest priority", "visit"),
    Line("  if cell is the goal: stop", "found"),
]
_EACH_NEIGHBOUR = [
    Line("  for next in neighbours(cell):"),
    Line("    if blocked or visited: skip", "skip-wall skip-visited skip-limit"),
]


def _relax(priority: str) -> list[Line]:
    return [
        Line("    cost = cost[cell] + move"),
        Line("    if cost >= cost[next]: skip", "skip-queued"),
        Line(f"    push next at {priority}", "discover improve"),
    ]


def _recursion(header: str, skip: str) -> list[Line]:
    return [
        Line(header),
        Line("  mark cell visited", "visit"),
        Line("  if cell is the goal: stop", "found"),
        Line("  for next in neighbours(cell):"),
        Line(f"    if {skip}: skip", "skip-wall skip-visited skip-limit"),
        Line("    search(next)"),
        Line("  go back", "backtrack"),
    ]


SCRIPTS = {
    "bfs": Script(
        "Breadth-first search",
        "queue",
        [
            Line("queue = [start]", "start"),
            Line("while queue is not empty:"),
            Line("  cell = take from the front", "visit"),
            Line("  if cell is the goal: stop", "found"),
            Line("  for next in neighbours(cell):"),
            Line("    if blocked or too deep: skip", "skip-wall skip-limit"),
            Line("    if seen before: skip", "skip-visited skip-queued"),
            Line("    add next to the back", "discover"),
        ],
        _QUEUE_SENTENCES,
    ),
    "dfs": Script(
        "Depth-first search",
        "stack",
        [
            Line("stack = [start]", "start"),
            Line("while stack is not empty:"),
            Line("  cell = pop the top", "visit"),
            Line("  if visited: drop it", "skip-stale"),
            Line("  if cell is the goal: stop", "found"),
            *_EACH_NEIGHBOUR,
            Line("    push next on top", "discover"),
        ],
        _STACK_SENTENCES,
    ),
    "dfs-recursive": Script(
        "Recursive depth-first search",
        "call stack",
        _recursion("search(cell):", "blocked or visited"),
        _CALL_SENTENCES,
    ),
    "iddfs": Script(
        "Iterative deepening",
        "call stack",
        [
            Line("for each limit, one deeper:"),
            Line("  forget all; search(start)", "deepen"),
            *_recursion("search(cell):", "blocked, seen, too deep"),
        ],
        {**_CALL_SENTENCES, "deepen": "forgot everything, and began again with depth limit {cost}"},
    ),
    "all-paths": Script(
        "All paths",
        "call stack",
        [
            Line("search(cell):"),
            Line("  add cell to the path", "visit"),
            Line("  if cell is the goal: count it", "found"),
            Line("  else for next in neighbours(cell):"),
            Line("    if blocked or on the path: skip", "skip-wall skip-visited skip-limit"),
            Line("    search(next)"),
            Line("  take cell off the path", "backtrack"),
        ],
        {
            **_CALL_SENTENCES,
            "skip-visited": "skipped {cell}: already on the path",
            "found": "reached the goal at {cell}: one more path",
            "backtrack": "took {cell} off the path and backtracked, so another path may use it",
        },
    ),
    "dijkstra": Script(
        "Dijkstra's algorithm",
        "heap",
        [*_TAKE_THE_LOWEST, *_EACH_NEIGHBOUR, *_relax("cost")],
        _HEAP_SENTENCES,
    ),
    "astar": Script(
        "A*",
        "heap",
        [*_TAKE_THE_LOWEST, *_EACH_NEIGHBOUR, *_relax("cost + estimate")],
        _HEAP_SENTENCES,
    ),
    "greedy": Script(
        "Greedy best-first search",
        "heap",
        [*_TAKE_THE_LOWEST, *_EACH_NEIGHBOUR, *_relax("estimate")],
        _HEAP_SENTENCES,
    ),
    "bidirectional": Script(
        "Bidirectional search",
        "heaps",
        [
            Line("heaps = [start], [goal]", "start"),
            Line("while a cheaper join may exist:"),
            Line("  cell = pop the lowest of one heap", "visit"),
            *_EACH_NEIGHBOUR,
            *_relax("cost"),
            Line("join the two halves", "found"),
        ],
        {
            **_HEAP_SENTENCES,
            "start": "began a search from {cell}",
            "found": "the two searches join at {cell}",
        },
    ),
    "auto": Script(
        "Best-first search in bands",
        "frontier",
        [
            Line("frontier = [start]", "start"),
            Line("while the goal is not settled:"),
            Line("  band = take the lowest priorities", "visit"),
            Line("  for next in neighbours(band):"),
            Line("    if this way is cheaper:"),
            Line("      put next on the frontier", "discover improve"),
            Line("stop at the goal", "found"),
        ],
        {
            **_FOUND,
            "start": "put the start {cell} on the frontier",
            "visit": "took {cell} with the rest of the lowest band, at priority {priority}",
            "discover": "put {cell} on the frontier, from {parent}, at cost {cost}",
            "improve": _HEAP_SENTENCES["improve"],
        },
    ),
    "jps": Script(
        "Jump point search",
        "heap",
        [
            *_TAKE_THE_LOWEST,
            Line("  for each useful direction:"),
            Line("    next = scan to a turning point", "scan"),
            Line("    if none, or visited: skip", "skip-wall skip-visited skip-limit"),
            *_relax("cost + estimate"),
        ],
        {
            **_HEAP_SENTENCES,
            "scan": "scanned from {parent} to {cell}",
            "discover": "added the jump point {cell} to the heap, at priority {priority}",
        },
    ),
}

WALK = Script("Route", "route", [Line("step on", "visit")], {"visit": "step {cost}: {cell}"})
"""A route with no search behind it is told as a walk along it."""


def step_name(kind: int, reason: int, has_parent: bool) -> str:
    """The key to a step's line and sentence: `start`, `visit`, `skip-wall` and so on."""
    if kind == Event.SKIP:
        return f"skip-{Reason(reason).name.lower()}"
    return "start" if kind == Event.DISCOVER and not has_parent else Event(kind).name.lower()


def narrate(algorithm: str, event: np.void) -> tuple[int, str]:
    """For one record of a trace: the index of the line to light, and the sentence."""
    script = SCRIPTS[algorithm]
    step = step_name(int(event["kind"]), int(event["reason"]), event["parent_row"] >= 0)
    lit = next(index for index, line in enumerate(script.lines) if step in line.steps.split())
    return lit, script.sentences[step].format(
        cell=f"({event['row']},{event['col']})",
        parent=f"({event['parent_row']},{event['parent_col']})",
        cost=_short(event["cost"]),
        priority=_short(event["priority"]),
    )


def _short(number: float) -> str:
    return f"{number:.2g}" if number < 1 else f"{number:.2f}".rstrip("0").rstrip(".")
