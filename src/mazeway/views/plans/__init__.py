"""A plan for many agents, as an animated GIF or as a replay page."""

from os import PathLike
from pathlib import Path

from mazeway.agents import Plan
from mazeway.errors import MazeError
from mazeway.views.options import SaveOptions
from mazeway.wording import option


def suffix_for(path: str | PathLike[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in (".gif", ".html"):
        raise MazeError(f"cannot save a plan as {path}: end the name with .gif or .html")
    return suffix


def encode(plan: Plan, path: str | PathLike[str], options: SaveOptions) -> bytes:
    suffix = suffix_for(path)
    for name in options.given:
        if name not in ("speed", "title"):
            raise MazeError(f"the replay of a plan cannot show {option(name)}: drop it")
    if not plan.found:
        raise MazeError("no plan was found, so there is nothing to show: check plan.found first")
    if suffix == ".gif":
        from mazeway.views.plans.gif import plan_gif

        return plan_gif(plan, options.speed, options.title)
    from mazeway.views.plans.page import plan_page

    return plan_page(plan, options.speed, options.title).encode()
