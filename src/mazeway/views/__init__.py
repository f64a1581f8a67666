"""Ways to show a grid, route or trace. Views draw results and never search."""

from mazeway.views.stdout import stdout_style
from mazeway.views.text import box_width, render, render_field

__all__ = ["box_width", "render", "render_field", "stdout_style"]
