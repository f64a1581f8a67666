"""A plan for many agents, as an animated GIF or as a replay page."""

from os import PathLike

from mazeway.agents import Plan
from mazeway.errors import MazeError
from mazeway.views.options import SaveOptions, known_suffix
from mazeway.wording import option

SUFFIXES = ".gif", ".html"


def encode(plan: Plan, path: str | PathLike[str], options: SaveOptions) -> bytes:
    suffix = known_suffix(path, SUFFIXES)
    for name in options.given:
        if name not in ("speed", "title"):
            raise MazeError(f"the replay of a plan cannot show {option(name)}: leave it out")
    if not plan.found:
        raise MazeError("no plan was found, so there is nothing to show: check plan.found first")
    if suffix == ".gif":
        from mazeway.views.plans.gif import plan_gif

        return plan_gif(plan, options.speed, options.title)
    from mazeway.views.plans.page import plan_page

    return plan_page(plan, options.speed, options.title).encode()
