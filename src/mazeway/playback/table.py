"""The table of a search's visits, as it is worked by hand in a course."""

from typing import Any

import numpy as np

from mazeway.errors import MazeError
from mazeway.playback.timeline import Timeline

MOST_ENTRIES = 5_000_000
"""Every row repeats the frontier, so a table grows faster than its search."""


def visit_rows(timeline: Timeline) -> list[tuple[int, list[list[int]]]]:
    """Each visit, and the entries of each frontier after it, the next to leave first."""
    steps, codes = timeline.steps, timeline.codes
    positions = [timeline.after_visits(count + 1) for count in range(len(timeline.visits))]
    growth = np.array([step.joins - step.takes for step in steps], np.int64)[codes].cumsum()
    if (size := int(growth[np.array(positions, int) - 1].sum()) + len(positions)) > MOST_ENTRIES:
        raise MazeError(
            f"the table of this search would list {size:,} cells, and the limit is "
            f"{MOST_ENTRIES:,}: trace a smaller map or a nearer goal"
        )
    ranks, taken = timeline.ranks.tolist(), timeline.taken.tolist()
    frontiers: list[set[int]] = [set() for _ in timeline.script.frontiers]
    rows, done = [], 0
    for visit, position in zip(timeline.visits.tolist(), positions, strict=True):
        for event, code in enumerate(codes[done:position].tolist(), done):
            step = steps[code]
            if step.takes:
                frontiers[step.side].remove(taken[event])
            if step.joins:
                frontiers[step.side].add(event)
        rows.append((visit, [sorted(entries, key=ranks.__getitem__) for entries in frontiers]))
        done = position
    return rows


def table(timeline: Timeline) -> list[dict[str, Any]]:
    """What `Trace.table` returns."""
    script, visits = timeline.script, visit_rows(timeline)
    cells = list(zip(*timeline.coordinates(slice(None)).T.tolist(), strict=True))
    priorities = timeline.priorities.tolist()
    sides = [timeline.steps[timeline.codes[visit]].side for visit, _ in visits]
    rows = []
    for (visit, frontiers), side, next_side in zip(visits, sides, [*sides[1:], 0], strict=False):
        entries = [entry for each in frontiers[:: -1 if next_side else 1] for entry in each]
        cost = {"depth": int, "cost": float}.get(script.measure, lambda _: None)
        row = {
            "cell": cells[visit],
            "cost": cost(timeline.costs[visit]),
            "frontier": [cells[entry] for entry in entries],
        }
        if script.measure == "cost":
            row["priority"] = priorities[visit]
            row["priorities"] = [priorities[entry] for entry in entries]
        if script.estimate:
            row["estimate"] = float(timeline.estimates(visit))
        if len(frontiers) > 1:
            row["side"] = ("start", "goal")[side]
            row["frontiers"] = [[cells[entry] for entry in each] for each in frontiers]
        rows.append(row)
    return rows
