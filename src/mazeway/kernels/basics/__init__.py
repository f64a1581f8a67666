"""Inline helpers that know nothing of grids."""
