"""Draws a search tree: each visit, and each entry still on the frontier, under its parent."""

import math
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from mazeway import wording
from mazeway.errors import MazeError
from mazeway.playback.marks import MARK_NAMES, Mark
from mazeway.playback.timeline import Timeline
from mazeway.playback.words import short
from mazeway.results import Trace
from mazeway.views.captions import race_titles, tally
from mazeway.views.options import SaveOptions, check_step
from mazeway.views.palette import LIGHT
from mazeway.views.pictures.legend import Key, Legend, Point
from mazeway.views.pictures.lettering import Paragraph, text_width
from mazeway.views.pictures.pen import NewPen, Pen, bar, box
from mazeway.views.pictures.symbols import MARK_COLORS

MOST_NODES = 1000
_MOST_PIXELS = 8192 * 8192
_FONT, _MARGIN = 14, 24
_NODE_HEIGHT, _ROW_PITCH = 38, 58


@dataclass
class Node:
    name: str
    note: str
    mark: Mark
    children: list["Node"] = field(default_factory=list)
    on_route: bool = False
    x: float = 0
    """In node pitches. While the tree is being laid out, from its parent."""
    depth: int = 0


def draw_trees(new_pen: NewPen, traces: list[Trace], options: SaveOptions) -> Pen:
    """Side by side. Iterative deepening has a tree for each round, and bidirectional two."""
    timelines = [Timeline(trace) for trace in traces]
    last = max(len(timeline.visits) for timeline in timelines)
    visits = last + 1 if options.step is None else check_step(options.step, last)
    positions = [timeline.after_visits(visits) for timeline in timelines]
    forests = list(map(_laid_out, map(search_tree, timelines, positions)))
    nodes = [node for forest in forests for node in forest]

    texts = [text for node in nodes for text in (node.name, node.note)]
    node_width = 2 * math.ceil(max((text_width(t, _FONT) for t in texts), default=0) / 2) + 12
    pitch = node_width + 12
    spans = [round(max((node.x for node in forest), default=0) * pitch) for forest in forests]
    widths = [max(span + node_width, 24 * _FONT) for span in spans]
    width = sum(widths) + _MARGIN * (len(widths) + 1)
    title = Paragraph(options.title or "", 24, width - 2 * _MARGIN, bold=True)
    headers = [
        (Paragraph(name, 18, room, bold=True), Paragraph(tally(timeline, position), 16, room))
        for timeline, position, name, room in zip(
            timelines, positions, race_titles(traces), widths, strict=True
        )
    ]
    top = _MARGIN + title.height + max(a.height + b.height for a, b in headers) + _FONT // 2
    bottom = top + _ROW_PITCH * (1 + max((node.depth for node in nodes), default=0))
    legend = Legend(_keys(nodes, timelines), 15, width - _MARGIN)
    height = bottom + legend.height + _MARGIN // 2
    if width * height > _MOST_PIXELS:
        raise _too_large(f"be {width:,} by {height:,} pixels")

    pen, left = new_pen(width, height), _MARGIN
    title.draw(pen, width / 2, _MARGIN, LIGHT.ink)
    for forest, span, room, (name, caption) in zip(forests, spans, widths, headers, strict=True):
        name.draw(pen, left + room / 2, _MARGIN + title.height, LIGHT.ink)
        caption.draw(pen, left + room / 2, _MARGIN + title.height + name.height, LIGHT.muted)
        _draw_forest(pen, forest, (left + (room - span) // 2, top), pitch, node_width)
        left += room + _MARGIN
    legend.draw(pen, width / 2, bottom)
    return pen


def search_tree(timeline: Timeline, position: int) -> list[Node]:
    """The roots. Children stand in the order in which they were found."""
    script = timeline.script
    if not script.trail:
        raise MazeError(
            "the parents that your own function keeps are not known, so it has no search tree "
            f"to draw: leave out {wording.option('tree')}, and use {wording.option('numbers')} for "
            "the order of its visits"
        )
    visits = timeline.visits[timeline.visits < position]
    sides = range(len(script.frontiers))
    entries = np.concatenate([timeline.waiting(position, side) for side in sides])
    events = np.union1d(visits, entries)
    if len(events) > MOST_NODES:
        raise _too_large(f"have {len(events):,} nodes, and the limit is {MOST_NODES:,}")
    numbers = {visit: number for number, visit in enumerate(visits.tolist(), 1)}
    found_at = np.where(np.isin(events, visits), timeline.taken[events], -1)
    nodes = {-1: Node("", "", Mark.NONE)}
    for event in events[np.argsort(np.where(found_at < 0, events, found_at))].tolist():
        note = [f"#{numbers[event]}"] if event in numbers else []
        if script.measure == "cost":
            note.append(f"{'f' if script.estimate else 'g'}={short(timeline.priorities[event])}")
        visited = Mark.GOAL_SIDE if timeline.steps[timeline.codes[event]].side else Mark.VISITED
        mark = visited if event in numbers else Mark.FRONTIER
        nodes[event] = Node(timeline.name(event), " ".join(note), mark)
        nodes[timeline.origins[event]].children.append(nodes[event])
    for find in timeline.finds[timeline.finds < position].tolist():
        ends = [timeline.origins[find]]
        if len(sides) > 1:  # Each half of the route ends at its own node for the meeting cell.
            ends = events[timeline.cells[events] == timeline.cells[find]].tolist()
        for event in ends:
            while event >= 0:
                nodes[event].on_route, event = True, timeline.origins[event]
    return nodes[-1].children


def _too_large(fact: str) -> MazeError:
    return MazeError(
        f"this search tree would {fact}: use {wording.option('step')} to draw only the first "
        "visits, or trace a smaller map"
    )


def _laid_out(roots: list[Node]) -> list[Node]:
    """Every node, placed: subtrees stand as close as their outlines allow, under their parent."""
    nodes = [Node("", "", Mark.NONE, roots, depth=-1)]
    for node in nodes:  # The list grows as it is read, so parents come before their children.
        nodes += node.children
    outlines: dict[int, tuple[list[float], list[float]]] = {}
    for node in reversed(nodes):
        lefts: list[float] = []
        rights: list[float] = []
        for child in node.children:
            child_lefts, child_rights = outlines.pop(id(child))
            child.x = max((a - b + 1 for a, b in zip(rights, child_lefts, strict=False)), default=0)
            lefts += [x + child.x for x in child_lefts[len(lefts) :]]
            rights[: len(child_rights)] = [x + child.x for x in child_rights]
        middle = node.children[-1].x / 2 if node.children else 0
        for child in node.children:
            child.x -= middle
        outlines[id(node)] = [0, *(x - middle for x in lefts)], [0, *(x - middle for x in rights)]
    nodes[0].x = -min(outlines[id(nodes[0])][0])
    for node in nodes:
        for child in node.children:
            child.x, child.depth = child.x + node.x, node.depth + 1
    return nodes[1:]


def _draw_forest(pen: Pen, nodes: list[Node], corner: Point, pitch: int, width: int) -> None:
    def centre(node: Node) -> Point:
        left, top = corner
        return left + round(node.x * pitch), top + node.depth * _ROW_PITCH + _NODE_HEIGHT // 2

    for on_route, stroke, color in [(False, 2, LIGHT.muted), (True, 4, LIGHT.path)]:
        for node in nodes:
            x, y = centre(node)
            for child in (child for child in node.children if child.on_route == on_route):
                elbow, across = y + _ROW_PITCH // 2, centre(child)[0] - x
                pen.stamp(bar(0, _ROW_PITCH // 2, stroke), [(x, y), (x + across, elbow)], color)
                pen.stamp(bar(across, 0, stroke), (x, elbow), color)
    for node in nodes:
        x, y = centre(node)
        if node.on_route:
            pen.stamp(box(width + 6, _NODE_HEIGHT + 6, 9), (x, y), LIGHT.path)
        pen.stamp(box(width, _NODE_HEIGHT, 6), (x, y), MARK_COLORS[node.mark])
        pen.write([node.name], (x, y - 8 * bool(node.note)), _FONT, LIGHT.ink, bold=True)
        if node.note:
            pen.write([node.note], (x, y + 9), _FONT - 2, LIGHT.ink)


def _keys(nodes: list[Node], timelines: list[Timeline]) -> list[Key]:
    def swatch(color: str, height: float, pen: Pen, at: Point, size: float) -> None:
        pen.stamp(box(size, size * height, size / 8), at, color)

    keys = [
        Key(name, partial(swatch, MARK_COLORS[mark], 1))
        for mark, name in MARK_NAMES.items()
        if any(node.mark == mark for node in nodes)
    ]
    if any(node.on_route for node in nodes):
        keys.append(Key("route", partial(swatch, LIGHT.path, 0.3)))
    scripts = [timeline.script for timeline in timelines if timeline.script.measure == "cost"]
    notes = ["f priority" if script.estimate else "g cost" for script in scripts]
    return keys + [Key(note, span=0) for note in dict.fromkeys(["# order of visits", *notes])]
