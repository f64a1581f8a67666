"""The one error that mazeway raises for bad input."""


class MazeError(ValueError):
    """Bad input. The message names the cause, the place and the way out."""
