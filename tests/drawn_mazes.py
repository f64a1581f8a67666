"""Mazes drawn as generators and screenshots show them, with the truth that they were drawn from."""

import io
import random
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8


def carve(rows, cols, seed, loops=0.0):
    """A maze of rows × cols rooms as blocks, shaped (2 rows + 1, 2 cols + 1), with no openings."""
    rng = random.Random(seed)
    walls = np.ones((2 * rows + 1, 2 * cols + 1), bool)
    walls[1, 1] = False
    stack = [(1, 1)]
    winding = rng.random() < 0.5
    while stack:
        index = -1 if winding else rng.randrange(len(stack))
        r, c = stack[index]
        around = [(r - 2, c), (r + 2, c), (r, c - 2), (r, c + 2)]
        fresh = [(a, b) for a, b in around if 0 < a < 2 * rows and 0 < b < 2 * cols and walls[a, b]]
        if not fresh:
            stack.pop(index)
            continue
        a, b = rng.choice(fresh)
        walls[a, b] = walls[(r + a) // 2, (c + b) // 2] = False
        stack.append((a, b))
    for r, c in np.argwhere(walls[1:-1, 1:-1]) + 1:
        walls[r, c] = (r + c) % 2 == 0 or rng.random() >= loops
    return walls


def exits_of(blocks):
    gaps = (blocks[:-1:2, 1::2], blocks[2::2, 1::2], blocks[1::2, :-1:2], blocks[1::2, 2::2])
    return sum(way * ~gap for way, gap in zip((UP, DOWN, LEFT, RIGHT), gaps, strict=True))


def route_through(blocks, start, goal):
    parents, queue = {start: None}, [start]
    for r, c in queue:
        for cell in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            inside = 0 <= cell[0] < blocks.shape[0] and 0 <= cell[1] < blocks.shape[1]
            if inside and not blocks[cell] and cell not in parents:
                parents[cell] = r, c
                queue.append(cell)
    path = [goal]
    while parents[path[-1]]:
        path.append(parents[path[-1]])
    return path[::-1]


@dataclass
class Drawing:
    data: bytes
    blocks: np.ndarray
    thin: bool
    start: tuple
    goal: tuple
    centres: tuple
    """The pixel (y, x) of the start's and the goal's centres."""
    style: dict


def random_style(seed):
    rng = random.Random(seed)
    thin = rng.random() < 0.6
    corridor = rng.choice([8, 10, 14, 18, 27, 40] if thin else [4, 5, 8, 10, 16, 25])
    return {
        "rooms": (rng.randint(4, 24), rng.randint(4, 24)),
        "corridor": corridor,
        "wall": rng.choice([w for w in (1, 2, 2, 3, 4, 6) if 3 * w <= corridor])
        if thin
        else corridor,
        "loops": rng.choice([0, 0, 0.15]),
        "margin": rng.choice([0, 3, 10, 25, 60]),
        "ends": rng.choice(["top", "top", "sides", "markers", "marked openings"]),
        "solution": rng.random() < 0.25,
        "surround": rng.choice([None, None, None, "frame", "caption", "desktop"]),
        "colours": rng.choice(
            [("black", "white")] * 5
            + [("#2c3e50", "#ecf0f1"), ("navy", "white"), ("#444444", "#fffbe6")]
            + [("white", "#101010")] * thin
        ),
        "scale": rng.choice([1, 1, rng.uniform(0.75, 1), rng.uniform(1, 2.2)]),
        "smooth": rng.choice(["NEAREST", "BILINEAR", "LANCZOS"]),
        "jpeg": rng.choice([0, 0, 60, 75, 90]),
    }


def harsh_style(seed):
    """A small maze, saved as a JPEG of low quality."""
    style = random_style(seed)
    quality = random.Random(seed).choice([30, 40, 50, 60, 75])
    return style | {"jpeg": quality, "rooms": tuple(min(n, 16) for n in style["rooms"])}


PLAIN = {
    "rooms": (8, 11),
    "corridor": 14,
    "wall": 2,
    "loops": 0,
    "margin": 10,
    "ends": "top",
    "solution": False,
    "surround": None,
    "colours": ("black", "white"),
    "scale": 1,
    "smooth": "BILINEAR",
    "jpeg": 0,
}


def draw(seed, **changes):
    style = PLAIN | changes
    rng = random.Random(seed)
    blocks = carve(*style["rooms"], seed, style["loops"])
    height, width = blocks.shape
    if style["ends"] == "markers":
        start, goal = (height - 2, 1), (1, rng.randrange(3, width, 2))
    elif style["ends"] == "sides":
        start, goal = (1, 0), (rng.randrange(3, height, 2), width - 1)
    else:
        start, goal = (0, rng.randrange(1, width, 2)), (height - 1, rng.randrange(1, width, 2))
    blocks[start] = blocks[goal] = False
    thin = style["wall"] != style["corridor"]
    path = route_through(blocks, start, goal)
    if thin and style["ends"] != "markers":
        start, goal = path[1], path[-2]

    ink, paper = style["colours"]
    sizes = [np.resize([style["wall"], style["corridor"]], n) for n in blocks.shape]
    mask = Image.fromarray(blocks.repeat(sizes[0], 0).repeat(sizes[1], 1))
    margin = (
        style["margin"] + {None: 0, "frame": 14, "caption": 30, "desktop": 70}[style["surround"]]
    )
    image = Image.new("RGB", (mask.width + 2 * margin, mask.height + 2 * margin), paper)
    pen = ImageDraw.Draw(image)
    _surround(pen, image.size, style["surround"], ink, paper)
    image.paste(ink, (margin, margin), mask)
    ys, xs = (margin + np.cumsum(each) - each / 2 for each in sizes)
    if style["solution"]:
        thickness = max(2, style["corridor"] // 4)
        pen.line([(xs[c], ys[r]) for r, c in path], "#e08000", thickness)
    if "mark" in style["ends"]:
        radius = 0.42 * style["corridor"]
        for (r, c), colour in ((start, "#10b020"), (goal, "#e01010")):
            x, y = xs[c] - 0.5, ys[r] - 0.5
            pen.ellipse((x - radius + 0.5, y - radius + 0.5, x + radius, y + radius), colour)

    scale = style["scale"]
    if style["wall"] * scale < 1 or style["corridor"] * scale < 4:
        scale = 1  # The walls would be gone from the picture itself.
    size = round(image.width * scale), round(image.height * scale)
    image = image.resize(size, Image.Resampling[style["smooth"]])
    file = io.BytesIO()
    image.save(file, "JPEG" if style["jpeg"] else "PNG", quality=style["jpeg"], compress_level=1)
    centres = tuple((ys[r] * scale, xs[c] * scale) for r, c in (start, goal))
    start, goal = ((r // 2, c // 2) if thin else (r, c) for r, c in (start, goal))
    return Drawing(file.getvalue(), blocks, thin, start, goal, centres, style)


def _surround(pen, size, kind, ink, paper):
    width, height = size
    if kind == "frame":
        pen.rectangle((3, 3, width - 4, height - 4), outline=ink, width=2)
    elif kind == "caption":
        pen.text((width // 4, 4), "Maze 12, hard", ink, font_size=16)
        pen.text((8, height - 18), "Made with a maze generator", ink, font_size=11)
    elif kind == "desktop":
        pen.rectangle((0, 0, width, height), "#3a4048")
        pen.rectangle((30, 22, width - 40, 50), "#c8c8c8")
        pen.text((40, 28), "maze.png", "black", font_size=13)
        pen.rectangle((30, 50, width - 40, height - 35), paper)
