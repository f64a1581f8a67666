"""Puts the player's markup, styles and modules into one HTML file."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2

from mazeway.events import Event
from mazeway.playback.marks import MARK_NAMES, Mark
from mazeway.views import palette

PLAYER = Path(__file__).parent / "player"


def render_page(title: str, opening: dict[str, Any], folder: Path = PLAYER, **values: Any) -> str:
    """The page `<folder>/<its name>.html`, whose modules find `opening` in their settings.

    `values` are for the template alone.
    """
    settings = {
        "opening": opening,
        "kinds": {kind.name: kind.value for kind in Event},
        "marks": [
            {"color": mark.name.lower() if mark else "floor", "label": MARK_NAMES.get(mark)}
            for mark in Mark
        ],
        "palettes": {"light": palette.LIGHT._asdict(), "dark": palette.DARK._asdict()},
        "heat": palette.HEAT,
    }
    printable = title.encode(errors="replace").decode()  # A file's name need not be Unicode.
    return _template(folder).render(title=printable, settings=settings, **values)


@cache
def _template(folder: Path) -> jinja2.Template:
    loader = jinja2.FileSystemLoader([folder, PLAYER])
    environment = jinja2.Environment(
        loader=loader, autoescape=True, undefined=jinja2.StrictUndefined
    )
    # An import map of data URLs lets real modules live in one file, with no build step.
    imports = {
        f"{module.parent.name}/{module.name}": "data:text/javascript;charset=utf-8,"
        + quote(module.read_text("utf-8"), safe=" (){}[],.;:=+*/|!")
        for module in sorted({*folder.glob("*.js"), *PLAYER.glob("*.js")})
    }
    return environment.get_template(f"{folder.name}.html", globals={"imports": imports})
