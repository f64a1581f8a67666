"""Ways to show a grid, route or trace. Views draw results and never search."""

from mazeway.views.saving import check_save, save, save_field, shows_search
from mazeway.views.stdout import stdout_style
from mazeway.views.text import box_width, render, render_field

__all__ = [
    "box_width",
    "check_save",
    "render",
    "render_field",
    "save",
    "save_field",
    "shows_search",
    "stdout_style",
]
