"""Mazes to print: a vector PDF that is light on ink, with an answer key."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from mazeway import wording
from mazeway.errors import MazeError
from mazeway.extras import require
from mazeway.grid import Grid
from mazeway.results import Route
from mazeway.search.routes import solve
from mazeway.views.captions import obstruction, outcome
from mazeway.views.line_art import LineArt, line_art
from mazeway.views.palette import LIGHT
from mazeway.views.scene import grid_of

MM = 72 / 25.4
PAGE = 210 * MM, 297 * MM
AREA = 180 * MM, 230 * MM
"""What the mazes may fill of an A4 page. With the title, it fits on US Letter too."""
CAPTION, GUTTER = 6 * MM, 8 * MM
FONT, BOLD = "Helvetica", "Helvetica-Bold"

LAYOUTS = ((3, 2), (2, 2), (2, 1), (1, 2), (1, 1))
"""Mazes down and across a page, the fullest first."""
PENCIL_ROOM, ANSWER_ROOM = 7 * MM, 2.5 * MM
SMALLEST_ROOM, LARGEST_ROOM = 0.5 * MM, 20 * MM
DIAGONAL_RULES = {
    "never": "diagonals allowed, if clear of walls",
    "one": "diagonals allowed, even past a corner",
}


class Puzzle(NamedTuple):
    caption: str
    art: LineArt
    route: Route | None


def worksheet(shown: Grid | Route | Sequence[Grid | Route], answers: bool, title: str) -> bytes:
    """The mazes, numbered, and then pages with their `answers`. A route is drawn on its maze."""
    items: list[Any] = list(shown) if isinstance(shown, list | tuple) else [shown]
    if not items or not all(isinstance(item, Grid | Route) for item in items):
        raise MazeError(
            "a .pdf file shows one or more mazes or routes; save a search as .png or .svg"
        )
    check_title(title)
    puzzles, key = [], []
    for number, item in enumerate(items, 1):
        route = item if isinstance(item, Route) else None
        grid = grid_of(item)
        if route is not None and (blocked := obstruction(route)):
            raise MazeError(f"{blocked}; solve the maze again")
        art, name = line_art(item), f"Maze {number}" if len(items) > 1 else ""
        rule = DIAGONAL_RULES[grid.corners] if grid.moves == 8 else ""
        puzzles.append(Puzzle(caption(name, rule), art, None if answers else route))
        if answers:
            route = solve(grid) if route is None else route
            # Where doors are drawn as mere gaps, the grid's steps are not those that one counts.
            result = outcome(route) if art.cells_a_room == 1 or not route else ""
            key.append(Puzzle(caption(name, result), art, route))

    file = io.BytesIO()
    pdf = require("reportlab.pdfgen.canvas", "saving a PDF").Canvas(file, PAGE, invariant=True)
    pdf.setTitle(title or "Mazes")
    pdf.setAuthor("")
    pdf.setCreator("mazeway")
    draw_pages(pdf, title, puzzles, PENCIL_ROOM)
    if key:
        draw_pages(pdf, f"{title}: answers" if title else "Answers", key, ANSWER_ROOM)
    pdf.save()
    return file.getvalue()


def caption(*parts: str) -> str:
    return ": ".join(filter(None, parts))


def check_title(title: str) -> None:
    """PDF's built-in fonts, which keep the file small, have only the letters of Western Europe."""
    if not title.isprintable():
        raise MazeError(f"{wording.option('title')} must be one line of text, not {title!r:.60}")
    try:
        title.encode("cp1252")
    except UnicodeEncodeError as error:
        raise MazeError(
            "a worksheet's title can have only the letters of Western Europe, "
            f"not {title[error.start]!r}; change it, or save the maze as .svg"
        ) from None


def draw_pages(pdf: Any, title: str, puzzles: list[Puzzle], wanted_room: float) -> None:
    """As many to a page as leaves each room `wanted_room` wide."""

    def smallest_room(layout: tuple[int, int]) -> float:
        return min(room_size(puzzle.art, layout) for puzzle in puzzles)

    useful = [layout for layout in LAYOUTS if np.prod(layout) <= len(puzzles) + (len(puzzles) > 2)]
    down, across = layout = next((x for x in useful if smallest_room(x) >= wanted_room), (1, 1))
    if smallest_room(layout) < SMALLEST_ROOM:
        raise MazeError("this maze is too large to print on one page; save it as .png or .svg")
    left, top = (PAGE[0] - AREA[0]) / 2, (PAGE[1] + AREA[1]) / 2 - 4 * MM
    width, height = slot_size(layout)
    for first in range(0, len(puzzles), down * across):
        pdf.setFont(BOLD, min(18, AREA[0] / (pdf.stringWidth(title, BOLD, 1) or 1)))
        pdf.drawCentredString(PAGE[0] / 2, top + 8 * MM, title)
        for place, puzzle in enumerate(puzzles[first : first + down * across]):
            row, col = divmod(place, across)
            x, y = left + col * (width + GUTTER) + width / 2, top - row * (height + GUTTER)
            pdf.setFont(FONT, 10)
            pdf.drawCentredString(x, y - 3 * MM, puzzle.caption)
            draw_maze(pdf, puzzle, x, y - CAPTION, room_size(puzzle.art, layout))
        pdf.showPage()


def slot_size(layout: tuple[int, int]) -> tuple[float, float]:
    down, across = layout
    return (AREA[0] + GUTTER) / across - GUTTER, (AREA[1] + GUTTER) / down - GUTTER


def room_size(art: LineArt, layout: tuple[int, int]) -> float:
    width, height = slot_size(layout)
    return min(width / art.width, (height - CAPTION) / art.height, LARGEST_ROOM)


def draw_maze(pdf: Any, puzzle: Puzzle, middle: float, top: float, room: float) -> None:
    art = puzzle.art
    pdf.saveState()
    pdf.translate(middle - art.width * room / 2, top)
    pdf.scale(room, -room)  # from here on a room is 1 wide, and y runs down
    if art.is_map:
        pdf.setStrokeGray(0.8)
        pdf.setLineWidth(min(0.04, 0.15 * MM / room))
        pdf.grid(list(range(art.width + 1)), list(range(art.height + 1)))
        pdf.setStrokeGray(0)
    pdf.setFillGray(0.9)
    for x, y, end, _ in art.shaded.tolist():
        pdf.rect(x, y, end - x, 1, stroke=0, fill=1)
    pdf.setLineCap(1)
    pdf.setLineJoin(1)
    pdf.setLineWidth(min(0.12, 0.45 * MM / room))
    pdf.lines(art.walls.tolist())
    if puzzle.route is not None and len(puzzle.route.path):
        points = art.centres(puzzle.route.path)
        pdf.setStrokeColor(LIGHT.path)
        pdf.setLineWidth(min(0.22, 0.8 * MM / room))
        pdf.lines(np.hstack([points[:-1], points[1:]]).tolist())
    for cell, text in art.labels.items():
        draw_label(pdf, text, *art.centres([cell])[0])
    pdf.restoreState()


def draw_label(pdf: Any, text: str, x: float, y: float) -> None:
    """Text in the middle of a room. It stands on a white patch, clear of the route."""
    is_end = text[0].isupper()
    font = BOLD if is_end else FONT
    length = pdf.stringWidth(text, font, 1)
    size = min(0.65 if is_end else 0.45, 0.8 / length)
    width, height = size * max(length, 1.1), size * 1.1
    pdf.saveState()
    pdf.transform(1, 0, 0, -1, x, y)
    pdf.setFillGray(1)
    pdf.ellipse(-width / 2, -height / 2, width / 2, height / 2, stroke=0, fill=1)
    pdf.setFillGray(0)
    pdf.setFont(font, size)
    pdf.drawCentredString(0, -0.36 * size, text)
    pdf.restoreState()
