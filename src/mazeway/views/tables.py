"""The table of a search's visits, as CSV or Markdown."""

import csv
import io
import re

import numpy as np

from mazeway.playback.table import visit_rows
from mazeway.playback.timeline import Timeline
from mazeway.playback.words import short
from mazeway.results import Trace
from mazeway.views.captions import entry_names, outcome, printable, race_titles


def to_csv(traces: list[Trace]) -> str:
    """Several searches follow each other, and a first column names them.

    A spreadsheet would read "(1,200)" as a negative number, so a visited cell has a column for
    each coordinate, and a frontier is in square brackets.
    """
    timelines = [Timeline(trace) for trace in traces]
    rows = []
    for timeline, title in zip(timelines, race_titles(traces), strict=True):
        search = {"search": title} if len(traces) > 1 else {}
        axes = ("level", "row", "col")[-len(timeline.trace.grid.shape) :]
        sides = [name for name, _ in timeline.script.frontiers]
        names = sides if len(sides) > 1 else ["frontier"]
        for number, (visit, frontiers) in enumerate(_listed(timeline), 1):
            row = {**search, "visit": number}
            row |= zip(axes, timeline.coordinates(visit).tolist(), strict=True)
            row |= {name: f"{value:.12g}" for name, value in _scores(timeline, visit).items()}
            row |= {name: f"[{text}]" for name, text in zip(names, frontiers, strict=True)}
            rows.append(row)
    file = io.StringIO()
    writer = csv.DictWriter(file, list({name: None for row in rows for name in row}))
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def to_markdown(traces: list[Trace], title: str | None) -> str:
    timelines = [Timeline(trace) for trace in traces]
    blocks = [f"# {_escaped(title)}"] if title else []
    for timeline, search in zip(timelines, race_titles(traces), strict=True):
        columns = ["visit", "cell", *(_scores(timeline, 0) if timeline.end else ())]
        for name, first in timeline.script.frontiers:
            columns.append(f"{name} afterwards" + (f", {first} first" if first else ""))
        rows = [columns, ["---"] * len(columns)]
        for number, (visit, frontiers) in enumerate(_listed(timeline), 1):
            scores = map(short, _scores(timeline, visit).values())
            rows.append([str(number), timeline.name(visit), *scores, *frontiers])
        table = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        blocks += [f"## {_escaped(search)}", table, f"Result: {outcome(timeline.trace.route)}."]
    return "\n\n".join(blocks) + "\n"


def _listed(timeline: Timeline) -> list[tuple[int, list[str]]]:
    """Each visit, and its frontiers in words."""
    rows = visit_rows(timeline)
    entries = list({entry for _, frontiers in rows for each in frontiers for entry in each})
    names = dict(zip(entries, entry_names(timeline, np.array(entries, np.int32)), strict=True))
    return [
        (visit, [" ".join(map(names.__getitem__, each)) for each in frontiers])
        for visit, frontiers in rows
    ]


def _scores(timeline: Timeline, visit: int) -> dict[str, float]:
    script = timeline.script
    scores = {script.measure: timeline.costs[visit]} if script.measure else {}
    if script.estimate:
        scores |= {"estimate": timeline.estimates(visit), "priority": timeline.priorities[visit]}
    return scores


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>#|&~$!]", r"\\\g<0>", printable(text))
