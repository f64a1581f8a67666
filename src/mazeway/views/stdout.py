"""What standard output can show."""

import os
import sys
from typing import NamedTuple

_BEYOND_ASCII = "▒▀▄─│┼"


class StdoutStyle(NamedTuple):
    is_terminal: bool
    """Whether it is a screen that obeys escape codes."""
    color: bool
    ascii: bool
    """Whether its encoding lacks the block and line glyphs."""


def stdout_style() -> StdoutStyle:
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb" and _enable_escapes()
    encoding = sys.stdout.encoding or "utf-8"
    return StdoutStyle(
        is_terminal,
        color=is_terminal and not os.environ.get("NO_COLOR"),
        ascii=_BEYOND_ASCII.encode(encoding, "replace").decode(encoding) != _BEYOND_ASCII,
    )


def _enable_escapes() -> bool:
    """A Windows console obeys escape codes only when asked to."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        kernel, virtual_terminal_processing = ctypes.windll.kernel32, 0x0004
        console, mode = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdout.fileno())), ctypes.c_ulong()
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | virtual_terminal_processing)
        )
    return True
