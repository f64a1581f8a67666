"""The errors that mazeway raises for bad input."""


class MazeError(ValueError):
    """Bad input. The message names the cause, the place and the way out."""


class ReadOnlyError(MazeError, AttributeError):
    """An attempt to set an attribute of a grid."""
