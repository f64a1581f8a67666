"""Ways to show a grid, route or trace. Views draw results and never search."""

from mazeway.views.saving import check_save, needs_trace, save, save_field
from mazeway.views.stdout import stdout_style
from mazeway.views.text import box_width, render, render_field

__all__ = [
    "box_width",
    "check_save",
    "needs_trace",
    "render",
    "render_field",
    "save",
    "save_field",
    "stdout_style",
]
