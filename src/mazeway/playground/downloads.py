"""The files that the page saves and exports. The browser does the writing."""

from typing import Any

import numpy as np

from mazeway import formats
from mazeway.errors import MazeError
from mazeway.formats.npz import to_npz
from mazeway.formats.writer import lost_in_text
from mazeway.grid import Grid
from mazeway.playground.mazes import SETTINGS, read_grid
from mazeway.playground.message import Message, Number
from mazeway.playground.searches import Offered, Race, total
from mazeway.playground.wording import LABELS
from mazeway.views import pictures
from mazeway.views.options import SaveOptions
from mazeway.views.replay.contents import Replay
from mazeway.views.replay.packing import to_base64


def npz(message: Message) -> dict[str, Any]:
    return _file(to_npz(read_grid(message), _settings(message)))


def html(offered: Offered, message: Message) -> dict[str, Any]:
    """A search that is refused is left out, and the rest of the race is saved."""
    race = Race(offered, message)
    replay = Replay(message.get("name", str))
    replay.terrain, replay.extras = race.terrain, _settings(message)
    refusals = []
    for wish in race.wishes:
        try:
            trace, notes = race.run(wish)
        except MazeError as error:
            refusals.append(f"{race.algorithm(wish).title}: {error}")
            continue
        if trace.truncated and "totalNote" not in notes:
            notes |= total(race.grid)
        replay.add(trace, race.drawn, **notes)
    if len(refusals) == len(race.wishes):
        raise MazeError(f"there is no search to replay. {refusals[0]}")
    page = replay.page(
        message.get("labels", str), message.get("heat", bool), message.get("speed", Number | None)
    )
    return _file(page.encode(), ". ".join(f"Saved without {refusal}" for refusal in refusals))


def losses(message: Message) -> dict[str, Any]:
    """What each kind of export would leave out."""
    agent = [f"“{LABELS[name]}”" for name, value in message.agent.items() if value]
    return {"txt": lost_in_text(read_grid(message)) + agent, "png": agent}


def txt(message: Message) -> dict[str, Any]:
    """The maze with as much as text can hold. The page has shown the `losses` by now."""
    grid = read_grid(message)
    if lost_in_text(grid):
        goals = [goal for goal in grid.goals if goal != grid.start]
        letters = grid.order if isinstance(grid.order, str) else None
        walls = np.array(grid.walls)
        for goal in goals:
            walls[goal] = False
        grid = Grid(
            walls=walls, exits=grid.exits, start=grid.start, goal=goals or None, order=letters
        )
    return _file(formats.to_text(grid).encode())


def png(message: Message) -> dict[str, Any]:
    return _file(pictures.encode(read_grid(message), ".png", SaveOptions()))


def _settings(message: Message) -> dict[str, Any]:
    """What the page has besides the grid. A saved file keeps it for the page to open again."""
    return {SETTINGS: {"agent": message.agent, "searches": message.get("searches", list)}}


def _file(data: bytes, note: str = "") -> dict[str, Any]:
    return {"file": to_base64(data), "note": note}
