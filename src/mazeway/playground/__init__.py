"""The playground: a page on which to draw mazes and watch them searched, and its local server."""

from mazeway.playground.server import serve

__all__ = ["serve"]
