"""Mazes printed on a page and photographed, with the truth that they were drawn from."""

import io
import math
import random
from dataclasses import dataclass

import cv2
import numpy as np
from drawn_mazes import carve, exits_of, route_through
from PIL import Image, ImageDraw

import mazeway as mw
from mazeway.formats import read

PAGE, MAZE = 1500, 1000
CORNER = (PAGE - MAZE) / 2

PLAIN = {
    "shape": "rooms",
    "rooms": 9,
    "pen": 0.12,
    "ink": (25, 25, 30),
    "paper": (235, 230, 220),
    "extras": (),
    "size": (1000, 750),
    "fill": 0.7,
    "turn": 7,
    "slant": 0.05,
    "bend": 0,
    "shade": 0.3,
    "shadow": 0,
    "blur": 0.7,
    "noise": 2,
    "table": "wood",
    "jpeg": 85,
}


def random_shot(seed):
    rng = random.Random(seed)
    shape = rng.choice(["rooms", "rooms", "rooms", "blocks", "round", "freehand"])
    width = rng.choice([800, 1280, 1600, 2000])
    ink, paper = rng.choice(
        [((25, 25, 30), (235, 230, 220))] * 4
        + [((30, 40, 140), (240, 240, 240)), ((110, 110, 110), (230, 225, 200))]
        + [((230, 230, 225), (40, 60, 50))] * (shape != "blocks")
    )
    extras = [each for each in ("caption", "rule", "frame", "markers") if rng.random() < 0.25]
    return {
        "shape": shape,
        "rooms": rng.randint(5, 28 if shape == "rooms" else 14),
        "pen": rng.uniform(0.07, 0.25),
        "ink": ink,
        "paper": paper,
        "extras": extras,
        "size": (width, width * 3 // 4),
        "fill": rng.uniform(0.45, 0.75),
        "turn": rng.uniform(-30, 30),
        "slant": rng.uniform(0, 0.12),
        "bend": rng.choice([0, rng.uniform(0, 0.01)]),
        "shade": rng.uniform(0, 0.65),
        "shadow": rng.choice([0, rng.uniform(0.2, 0.55)]),
        "blur": rng.uniform(0.4, 1.6),
        "noise": rng.uniform(1, 6),
        "table": rng.choice(["wood", "dark", "pale", "speckled", "none"]),
        "jpeg": rng.randint(55, 92),
    }


@dataclass
class Photo:
    data: bytes
    route: np.ndarray
    """The (x, y) of the true route in the photo, at short intervals."""
    corridor: float
    exits: np.ndarray | None


def _square_maze(pen, seed, shot):
    """Draws it, and returns the route, the width of a room, and the rooms' exits."""
    rng, rooms = np.random.default_rng(seed), shot["rooms"]
    blocks = carve(rooms, rooms, seed)
    start, goal = ((row, 2 * int(rng.integers(rooms)) + 1) for row in (0, 2 * rooms))
    blocks[start] = blocks[goal] = False
    step = MAZE / (2 * rooms)
    points = CORNER + step * np.dstack(np.indices(blocks.shape)[::-1])
    if shot["shape"] == "freehand":
        points += cv2.resize(rng.normal(0, 0.2 * step, (rooms, rooms, 2)), blocks.shape)
    for row, col in np.argwhere(blocks):
        x, y = points[row, col]
        if shot["shape"] == "blocks":
            pen.rectangle((x - step / 2, y - step / 2, x + step / 2, y + step / 2), shot["ink"])
            continue
        width = round(2 * step * shot["pen"])
        pen.circle((x, y), width / 2 - 0.5, shot["ink"])
        for other in ((row + 1, col), (row, col + 1)):
            if max(other) <= 2 * rooms and blocks[other]:
                pen.line((x, y, *points[other]), shot["ink"], width)
    route = [points[cell] for cell in route_through(blocks, start, goal)]
    return route, 2 * step, exits_of(blocks)


def _round_maze(pen, seed, shot):
    """A square maze bent into a ring. Its top row is outermost, and its bottom opens inward."""
    rng, rings = np.random.default_rng(seed), max(3, shot["rooms"] // 2)
    spokes, step = 12, MAZE / 2 / (2 * rings + 4)
    blocks = carve(rings, spokes, seed)
    start, goal = ((row, 2 * int(rng.integers(spokes)) + 1) for row in (0, 2 * rings))
    blocks[start] = blocks[goal] = False

    def point(row, col):
        radius, angle = MAZE / 2 - row * step, col * math.pi / spokes
        return PAGE / 2 + radius * math.cos(angle), PAGE / 2 + radius * math.sin(angle)

    width = round(2 * step * shot["pen"])
    for row, col in np.argwhere(blocks):
        pen.circle(point(row, col), width / 2 - 0.5, shot["ink"])
        if row < 2 * rings and blocks[row + 1, col]:
            pen.line((point(row, col), point(row + 1, col)), shot["ink"], width)
        if col < 2 * spokes:  # A door is no wider than a corridor, however long its arc is.
            jamb = max(0, 1 - step * spokes / (math.pi * (MAZE / 2 - row * step))) * (row % 2 == 0)
            for way in (1, -1) if col else (1,):
                arc = np.linspace(0, way * (1 if blocks[row, col + way] else jamb), 6)
                pen.line([point(row, col + a) for a in arc], shot["ink"], width, "curve")
    for row in range(0, 2 * rings + 1, 2):  # The last spoke is the first one again.
        jamb = max(0, 1 - step * spokes / (math.pi * (MAZE / 2 - row * step)))
        arc = np.linspace(0, 1 if blocks[row, -2] else jamb, 6)
        pen.line([point(row, -a) for a in arc], shot["ink"], width, "curve")
    route = [point(*cell) for cell in route_through(blocks, start, goal)]
    return [*route, (PAGE / 2, PAGE / 2)], 2 * step, None


def _page(seed, shot):
    page = Image.new("RGB", (PAGE, PAGE), shot["paper"])
    pen, ink, extras = ImageDraw.Draw(page), shot["ink"], shot["extras"]
    if "squared" in extras:
        for place in range(0, PAGE, 37):
            pen.line((0, place, PAGE, place), (170, 190, 215), 3)
            pen.line((place, 0, place, PAGE), (170, 190, 215), 3)
    route, room, exits = (_round_maze if shot["shape"] == "round" else _square_maze)(
        pen, seed, shot
    )
    if "caption" in extras:
        pen.text((CORNER, 60), "Help the rabbit home", ink, font_size=56)
        pen.text((PAGE / 2, PAGE - 110), "12", ink, font_size=40)
    if "rule" in extras:
        pen.line((CORNER, 140, PAGE - CORNER, 140), ink, 4)
    if "frame" in extras:
        pen.rectangle((40, 40, PAGE - 40, PAGE - 40), outline=ink, width=6)
    if "markers" in extras:
        for point, colour in ((route[0], (30, 160, 60)), (route[-1], (210, 40, 40))):
            pen.circle(tuple(point), 0.22 * room, colour)
    return np.asarray(page), np.array(route), room, exits


def _table(kind, size, paper, rng):
    colour, grain, contrast = {
        "wood": ((140, 95, 55), (150, 6), 22),
        "dark": ((35, 35, 40), (20, 20), 4),
        "pale": ((215, 215, 215), (8, 8), 6),
        "speckled": ((120, 115, 110), (200, 260), 45),
        "none": (paper, (2, 2), 0),
    }[kind]
    texture = cv2.resize(rng.normal(0, contrast, grain).astype(np.float32), size)
    return np.float32(colour) + texture[..., None]


def photograph(seed, **changes):
    shot, rng = PLAIN | changes, np.random.default_rng(seed)
    page, route, room, exits = _page(seed, shot)
    width, height = size = shot["size"]

    square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
    corners = (square + rng.uniform(-1, 1, (4, 2)) * shot["slant"] / 1.5) @ (1, 1j)
    corners *= np.exp(1j * math.radians(shot["turn"])) * shot["fill"] * height
    corners /= max(1, abs(corners.imag).max() / (0.47 * height))
    corners = np.column_stack([corners.real + width / 2, corners.imag + height / 2])
    camera = cv2.getPerspectiveTransform(np.float32(PAGE / 2 + square * MAZE), np.float32(corners))
    zoom = np.linalg.norm(corners[0] - corners[2]) / (MAZE * 2**0.5)

    def bend(points):
        return shot["bend"] * MAZE * np.sin(points[..., ::-1] * np.float32(5 / MAZE) + seed % 7)

    pixels = np.dstack(np.indices((height, width), np.float32)[::-1])
    on_page = cv2.perspectiveTransform(pixels, np.linalg.inv(camera))
    on_page += bend(on_page)
    page = cv2.GaussianBlur(page, (0, 0), 0.4 / zoom).astype(np.float32)
    photo = _table(shot["table"], size, shot["paper"], rng)
    cv2.remap(page, on_page, None, cv2.INTER_LINEAR, photo, cv2.BORDER_TRANSPARENT)

    slope, edge = (
        (pixels - np.float32([width / 2, height / 2])) @ np.float32([np.cos(a), np.sin(a)]) / width
        for a in rng.uniform(0, 2 * np.pi, 2)
    )
    shadow = np.clip((edge - rng.uniform(-0.2, 0.2)) / rng.uniform(0.005, 0.1), 0, 1)
    photo *= ((1 - shot["shade"] * (slope + 0.5).clip(0, 1)) * (1 - shot["shadow"] * shadow))[
        ..., None
    ]
    photo = cv2.GaussianBlur(photo, (0, 0), shot["blur"])
    photo += shot["noise"] * rng.standard_normal((height, width, 1), np.float32)
    file = io.BytesIO()
    Image.fromarray(photo.clip(0, 255).astype(np.uint8)).save(file, "JPEG", quality=shot["jpeg"])

    route = _filled_in(route, 8)
    route = cv2.perspectiveTransform((route - bend(route))[None], camera)[0]
    return Photo(file.getvalue(), route, room * zoom, exits)


def _filled_in(points, times):
    places = np.linspace(0, len(points) - 1, times * (len(points) - 1) + 1)
    return np.column_stack([np.interp(places, range(len(points)), each) for each in points.T])


def outcome(photo):
    """Right, refused or wrong. A right route keeps within a room's width of the true one."""
    try:
        grid = read(photo.data, "photo")
        route = mw.solve(grid)
    except mw.MazeError:
        return "refused"
    if not route.found:
        return "wrong"
    if grid.exits is not None and not np.array_equal(grid.exits, photo.exits):
        return "wrong"
    ys, xs = (each[tuple(route.path.T)] for each in grid.source.backdrop.centres())
    found = np.column_stack([xs, ys])
    found = _filled_in(found, 4) if len(found) < 500 else found[:: 1 + len(found) // 3000]
    apart = np.linalg.norm(found[:, None] - photo.route, axis=2)
    return "right" if max(apart.min(0).max(), apart.min(1).max()) < photo.corridor else "wrong"
