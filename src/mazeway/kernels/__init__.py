"""Compiled loops over flat arrays. They know nothing of the layers above."""
