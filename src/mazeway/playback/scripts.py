"""Each algorithm's pseudocode, and a plain sentence for each step that it can take.

A script follows the search's options: with `max_depth`, it has a line that tests the depth.
"""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from mazeway.events import Event

if TYPE_CHECKING:
    from mazeway.results import Trace

Options = Mapping[str, Any]


class Line(NamedTuple):
    text: str
    sentences: Mapping[str, str] = {}
    """What to say for each step that lights this line, by the step's name. The fields are
    {cell}, {parent}, {cost}, {priority} and {estimate}."""


class Frontier(NamedTuple):
    name: str
    first: str
    """The end that leaves next: "front", "top" or "lowest". Empty if the order is not known."""


class Script(NamedTuple):
    code: list[Line]
    frontiers: list[Frontier]
    measure: str = "depth"
    """What an event's cost counts: "depth" or "cost". Empty if it is not known."""
    estimate: tuple[float, float] | None = None
    """With (a, b), an event's estimate is a * priority + b * cost."""
    trail: str = "steps"
    """How a cell is joined to its parent: "steps" or "jumps". Empty if parents are not known."""
    every_path: bool = False
    """Whether the search goes on after the goal, and forgets a cell when it backs out of it."""

    @property
    def lines(self) -> list[str]:
        return [line.text for line in self.code]


def script_for(trace: "Trace") -> Script:
    if trace.frontier == "unknown":  # A user's function may have the name of one of ours.
        return _own_function()
    script = _SCRIPTS[trace.algorithm](trace.options)
    if trace.algorithm == "greedy" and "heuristic" not in trace.options:
        # Where the grid's rules allow no estimate, greedy search falls back on the cost so far.
        found = trace.events[trace.events["kind"] == Event.DISCOVER]
        if (found["priority"] == found["cost"]).all():
            return _best_first("cost", None, trace.options)
    return script


_GOAL_TEST = Line("  if cell is the goal: stop", {"found": "reached the goal at {cell}"})
_EACH_NEIGHBOUR = [
    Line("  for next in neighbours(cell):"),
    Line("    if blocked: skip", {"skip-wall": "skipped {cell}: the way is blocked"}),
]
_ALREADY_VISITED = {"skip-visited": "skipped {cell}: already visited"}
_VISITED_TEST = Line("    if visited: skip", _ALREADY_VISITED)
_CALL_STACK = [Frontier("call stack", "top")]


def _depth_test(limit: int | None) -> list[Line]:
    if limit is None:
        return []
    sentence = f"skipped {{cell}}: its depth would be {limit + 1}, past the limit of {limit}"
    return [Line(f"    if deeper than {limit}: skip", {"skip-limit": sentence})]


def _breadth_first(options: Options) -> Script:
    took = "took {cell} from the front of the queue, at depth {cost}"
    seen = {**_ALREADY_VISITED, "skip-queued": "skipped {cell}: already in the queue"}
    code = [
        Line("queue = [start]", {"start": "put the start {cell} in the queue"}),
        Line("while queue is not empty:"),
        Line("  cell = take from the front", {"visit": took}),
        _GOAL_TEST,
        *_EACH_NEIGHBOUR,
        Line("    if seen before: skip", seen),
        *_depth_test(options.get("max_depth")),
        Line("    add next to the back", {"discover": "added {cell} to the back of the queue"}),
    ]
    return Script(code, [Frontier("queue", "front")])


# Under a depth limit, a cell is worth visiting again in fewer moves: more lies within its reach.
_SHORTER_WAY_TEST = Line(
    "    if visited in as few moves: skip",
    {"skip-visited": "skipped {cell}: already visited in as few moves"},
)


def _with_stack(stale_test: list[Line], seen_test: Line, limit: int | None) -> Script:
    popped = {
        "visit": "popped {cell} off the stack and visited it, at depth {cost}",
        "visit-again": "popped {cell} and visited it again, now at depth {cost}",
        "turn-back": "dead end: turned back to {parent} and popped {cell}, at depth {cost}",
        "turn-back-again": "turned back to {parent} and visited {cell} again, now at depth {cost}",
    }
    pushed = {
        "discover": "pushed {cell} on the stack",
        "discover-again": "pushed {cell} again: this way is shorter, at depth {cost}",
    }
    code = [
        Line("stack = [start]", {"start": "pushed the start {cell} on the stack"}),
        Line("while stack is not empty:"),
        Line("  cell = pop the top", popped),
        *stale_test,
        _GOAL_TEST,
        *_EACH_NEIGHBOUR,
        seen_test,
        *_depth_test(limit),
        Line("    push next on top", pushed),
    ]
    return Script(code, [Frontier("stack", "top")])


def _depth_first(options: Options) -> Script:
    limit = options.get("max_depth")
    visited = "visited" if limit is None else "visited in as few moves"
    dropped = f"popped {{cell}} and dropped it: {visited} since it was pushed"
    stale_test = Line(f"  if {visited}: drop it", {"skip-stale": dropped})
    return _with_stack([stale_test], _VISITED_TEST if limit is None else _SHORTER_WAY_TEST, limit)


def _marking_on_push(options: Options) -> Script:
    limit = options.get("max_depth")
    when = "" if limit is None else " in as few moves"
    seen = {
        "skip-visited": f"skipped {{cell}}: already visited{when}",
        "skip-queued": "skipped {cell}: already on the stack",
    }
    return _with_stack([], Line(f"    if seen{when or ' before'}: skip", seen), limit)


def _recursion(tests: list[Line]) -> list[Line]:
    entered = {
        "visit": "entered {cell}, at depth {cost}",
        "visit-again": "entered {cell} again, by a shorter way: now at depth {cost}",
    }
    return [
        Line("search(cell):"),
        Line("  mark cell visited", entered),
        _GOAL_TEST,
        *_EACH_NEIGHBOUR,
        *tests,
        Line("    search(next)"),
        Line("  go back", {"backtrack": "nothing left to try at {cell}: backtracked"}),
    ]


def _recursive(options: Options) -> Script:
    limit = options.get("max_depth")
    tests = [_VISITED_TEST] if limit is None else [_SHORTER_WAY_TEST, *_depth_test(limit)]
    return Script(_recursion(tests), _CALL_STACK)


def _deepening(options: Options) -> Script:
    last = options.get("max_depth")
    began = "forgot everything, and began again with depth limit {cost}"
    too_deep = "skipped {cell}: past this round's depth limit"
    depth_test = Line("    if deeper than limit: skip", {"skip-limit": too_deep})
    code = [
        Line("for limit = 0, 1, 2, ...:" if last is None else f"for limit = 0 to {last}:"),
        Line("  forget all; search(start)", {"deepen": began}),
        *_recursion([_SHORTER_WAY_TEST, depth_test]),
    ]
    return Script(code, _CALL_STACK)


def _all_paths(options: Options) -> Script:
    found = "reached the goal at {cell}: one more path"
    left = "took {cell} off the path and backtracked, so another path may use it"
    code = [
        Line("search(cell):"),
        Line("  add cell to the path", {"visit": "entered {cell}, at depth {cost}"}),
        Line("  if cell is the goal: count it", {"found": found}),
        Line("  else for next in neighbours(cell):"),
        _EACH_NEIGHBOUR[1],
        Line("    if on the path: skip", {"skip-visited": "skipped {cell}: already on the path"}),
        *_depth_test(options.get("max_depth")),
        Line("    search(next)"),
        Line("  take cell off the path", {"backtrack": left}),
    ]
    return Script(code, _CALL_STACK, every_path=True)


def _relaxation(priority: str, options: Options) -> list[Line]:
    """The lines that offer a neighbour a cost. `priority` is the formula of its place."""
    limit = options.get("max_cost")
    too_dear = f"skipped {{cell}}: it would cost more than the limit of {limit or 0:g}"
    cost_test = Line(f"    if cost > {limit or 0:g}: skip", {"skip-limit": too_dear})
    no_cheaper = {
        "skip-queued": "skipped {cell}: already on the heap, at no higher cost",
        "skip-visited": "skipped {cell}: already visited, at no higher cost",
    }
    place = "cost {cost}" if priority == "cost" else "cost {cost} and estimate {estimate}"
    pushed = {
        "discover": f"added {{cell}} to the heap, at {place}",
        "discover-again": "put {cell} back on the heap: cost {cost} is cheaper than at its visit",
        "improve": "found a cheaper way to {cell}, through {parent}: cost {cost}",
    }
    return [
        Line("    cost = cost[cell] + move" + " + turn" * bool(options.get("turn_cost"))),
        Line("    if cost >= cost[next]: skip", no_cheaper),
        *([] if limit is None else [cost_test]),
        Line(f"    push next at {priority}", pushed),
    ]


_TAKE_THE_LOWEST = [
    Line("heap = [start]", {"start": "put the start {cell} on the heap"}),
    Line("while heap is not empty:"),
    Line(
        "  cell = pop the lowest priority",
        {
            "visit": "took {cell} off the heap: its priority, {priority}, is the lowest",
            "visit-again": "took {cell} off the heap again, now at priority {priority}",
        },
    ),
    _GOAL_TEST,
]
_HEAP = [Frontier("heap", "lowest")]


def _best_first(
    priority: str, estimate: tuple[float, float] | None, options: Options, reopens: bool = False
) -> Script:
    tests = [] if reopens else [_VISITED_TEST]
    code = [*_TAKE_THE_LOWEST, *_EACH_NEIGHBOUR, *tests, *_relaxation(priority, options)]
    return Script(code, _HEAP, "cost", estimate)


def _astar(options: Options) -> Script:
    weight = options.get("weight", 1)
    if not weight:
        return _best_first("cost", None, options)
    priority = "cost + estimate" if weight == 1 else f"cost + {weight:g}*estimate"
    # With an array of estimates, a cheaper way to a cell may turn up after its visit.
    reopens = not isinstance(options.get("heuristic"), str | None)
    return _best_first(priority, (1 / weight, -1 / weight), options, reopens)


def _bidirectional(options: Options) -> Script:
    took = {
        "visit": "took {cell} off the start's heap: its cost, {cost}, is the lowest there",
        "visit-back": "took {cell} off the goal's heap: its cost, {cost}, is the lowest there",
    }
    code = [
        Line("heaps = [start], [goal]", {"start": "began a search from {cell}"}),
        Line("while a cheaper join may exist:"),
        Line("  cell = pop the lowest of one heap", took),
        *_EACH_NEIGHBOUR,
        Line("    if visited from this end: skip", _ALREADY_VISITED),
        *_relaxation("cost", options),
        Line("join the two halves", {"found": "the two searches join at {cell}"}),
    ]
    heaps = [Frontier("start's heap", "lowest"), Frontier("goal's heap", "lowest")]
    return Script(code, heaps, "cost")


def _jump_point(options: Options) -> Script:
    code = [
        *_TAKE_THE_LOWEST,
        Line("  for each useful direction:"),
        Line("    next = scan for a jump point", {"scan": "scanned from {parent} to {cell}"}),
        Line("    if there is none: skip"),
        *_relaxation("cost + estimate", options),
    ]
    return Script(code, _HEAP, "cost", (1, -1), trail="jumps")


def _own_function() -> Script:
    """All that can be seen from outside: which cells it asks about, and what it is told."""
    asked = {
        "visit": "it visited {cell}",
        "visit-again": "it asked for the neighbours of {cell} again",
    }
    code = [
        Line("it is given the start", {"start": "it was given the start {cell}"}),
        Line("it calls neighbours(cell)", asked),
        Line("  and learns of next", {"discover": "it learned of {cell}, next to {parent}"}),
        Line("it returns a route", {"found": "it returned a route to {cell}"}),
    ]
    return Script(code, [Frontier("seen, not visited", "")], measure="", trail="")


def _walk(_: Options) -> Script:
    """A route with no search behind it is told as a walk along it."""
    return Script([Line("step on", {"visit": "move {cost}: {cell}"})], [Frontier("route", "top")])


_SCRIPTS: dict[str, Callable[[Options], Script]] = {
    "bfs": _breadth_first,
    "dfs": _depth_first,
    "dfs-on-push": _marking_on_push,
    "dfs-recursive": _recursive,
    "iddfs": _deepening,
    "all-paths": _all_paths,
    "dijkstra": lambda options: _best_first("cost", None, options),
    "astar": _astar,
    "greedy": lambda options: _best_first("estimate", (1, 0), options),
    "bidirectional": _bidirectional,
    "jps": _jump_point,
    "route": _walk,
}
