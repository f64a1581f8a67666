"""Faster loops for common kinds of grid, and the choice among them."""
