"""Takes the terminal over, reads its keys, and gives it back however the program ends."""

import os
import re
import signal
import sys
import threading
import time
from typing import Self

# The spare screen, with the cursor hidden and long lines cut off; and the way back.
_ENTER, _LEAVE = "\x1b[?1049h\x1b[?25l\x1b[?7l", "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
# These end or stop a process without unwinding it. Ctrl-C raises, so it needs no handler.
_ABRUPT = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGBREAK")

if sys.platform == "win32":
    import msvcrt

    _SCAN_CODES = {"H": "up", "P": "down", "M": "right", "K": "left", "G": "home", "O": "end"}

    class Keyboard:
        """`msvcrt` reads the console itself, whatever standard input is, and needs no mode set."""

        def grab(self) -> None: ...

        def release(self) -> None: ...

        def read(self, seconds: float) -> list[str]:
            deadline = time.monotonic() + seconds
            while not msvcrt.kbhit() and time.monotonic() < deadline:
                time.sleep(0.01)
            keys = []
            while msvcrt.kbhit():
                key = msvcrt.getwch()
                keys.append(_SCAN_CODES.get(msvcrt.getwch(), "") if key in "\x00\xe0" else key)
            return keys

else:
    import select
    import termios
    import tty

    _KEY = re.compile(r"\x1b[\[O]([0-9;]*[@-~])|(.)", re.DOTALL)
    _SEQUENCES = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
    _SEQUENCES |= {"1~": "home", "7~": "home", "4~": "end", "8~": "end"}

    class Keyboard:
        def __init__(self) -> None:
            # When the maze came on standard input, the terminal that we draw on still has keys.
            self._file = 0 if os.isatty(0) else sys.stdout.fileno()

        def grab(self) -> None:
            self._mode = termios.tcgetattr(self._file)
            tty.setcbreak(self._file, termios.TCSANOW)

        def release(self) -> None:
            termios.tcsetattr(self._file, termios.TCSAFLUSH, self._mode)

        def read(self, seconds: float) -> list[str]:
            if not select.select([self._file], [], [], seconds)[0]:
                return []
            typed = os.read(self._file, 4096).decode("latin-1")
            keys = [plain or _SEQUENCES.get(code, "") for code, plain in _KEY.findall(typed)]
            return keys if typed else ["q"]  # Nothing to read: the terminal has gone.


class Console:
    """A context in which the whole screen is ours and keys arrive as they are pressed."""

    def __init__(self) -> None:
        self._keyboard = Keyboard()
        self._caught: list[int] = []
        self._shown: list[str] = []

    def __enter__(self) -> Self:
        is_main = threading.current_thread() is threading.main_thread()
        numbers = [getattr(signal, name) for name in _ABRUPT if is_main and hasattr(signal, name)]
        self._handlers = {
            number: signal.signal(number, lambda number, _: self._caught.append(number))
            for number in numbers
        }
        self._keyboard.grab()
        self._shown = []
        return self

    def __exit__(self, *_: object) -> None:
        """Put everything back, and then let the signals that came meanwhile take effect."""
        try:
            _write(_LEAVE if self._shown else "")
            self._keyboard.release()
        finally:
            for number, handler in self._handlers.items():
                signal.signal(number, handler or signal.SIG_DFL)
            while self._caught:
                signal.raise_signal(self._caught.pop(0))

    def show(self, lines: list[str], afresh: bool) -> None:
        """Write the lines that changed over the old ones, as erasing them first would flicker."""
        opening, old = "" if self._shown else _ENTER, self._shown
        if afresh or len(lines) != len(old):
            opening, old = opening + "\x1b[2J", [""] * len(lines)
        self._shown = lines
        changed = (f"\x1b[{n + 1};1H{line}" for n, line in enumerate(lines) if line != old[n])
        _write(opening + "".join(changed))

    def keys(self, seconds: float) -> list[str]:
        """Wait this long for a key. Each is a character or a name: `left`, `home` and so on."""
        if self._caught:
            self.__exit__()
            self.__enter__()  # We were only stopped, or the program handles that signal.
        return self._keyboard.read(seconds)


def _write(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()
