"""Run a user's code so that it can be stopped.

The code gets a thread of its own, and the caller watches it. Unlike an alarm signal, that works in
any thread and on any system; unlike a line tracer, it costs the code no speed, and it copes with
code that waits for ever, as `get` does on an empty `queue.Queue`.
"""

import contextvars
import ctypes
import gc
import sys
import threading
import traceback
from collections.abc import Callable
from types import FrameType
from typing import TypeVar

from mazeway.search.own.failures import Failure, OwnSearchError, crashed, package_of, place

Result = TypeVar("Result")

PATIENCE_SECONDS = 2.0
IMPORT_SECONDS = 10.0
LOOK_SECONDS = 0.02
DEBUGGERS = {"bdb", "pydevd", "_pydevd_bundle"}


class Stop(BaseException):
    """Unwinds the user's code. Their `except Exception` does not catch it."""


def supervised(
    name: str,
    work: Callable[[], Result],
    pulse: Callable[[], object] = lambda: None,
    patience: float = PATIENCE_SECONDS,
) -> Result:
    """What `work` returns. It is stopped once `pulse()` has stayed the same for too long.

    That is `patience` seconds, or as long as the pulse has been changing, if that is longer.
    """
    results: list[Result] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(work())
        except BaseException as error:  # `sys.exit()` too
            errors.append(error)

    thread = threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True)
    try:
        thread.start()
        watch(name, thread, pulse, patience)
    finally:
        stop(thread, is_over=lambda: bool(results or errors))
    if errors:
        raise crashed(name, errors[0]) from errors[0]
    return results[0]


def watch(
    name: str, thread: threading.Thread, pulse: Callable[[], object], patience: float
) -> None:
    # Time is counted in looks, not by the clock, so that a busy or sleeping computer is forgiven.
    active = still = 0.0
    last = None
    while True:
        thread.join(LOOK_SECONDS)
        if not thread.is_alive():
            return
        if (now := pulse()) != last:
            last, active, still = now, active + LOOK_SECONDS, 0
            continue
        still += LOOK_SECONDS
        stack = stack_of(thread)
        packages = {package_of(frame) for frame, _ in stack}
        if packages & DEBUGGERS:
            still = 0
        elif still > max(patience, active, IMPORT_SECONDS * ("importlib" in packages)):
            advice = (
                "It waits for something that never comes; a queue.Queue counts as true even when "
                "it is empty, so ask its empty() before get()"
                if "queue" in packages
                else "Check that the loop there can end"
            )
            raise OwnSearchError(
                Failure.NEVER_ENDS,
                f"{name} never ends: it was stopped{place(stack)}, after {still:.0f} s in which "
                f"it visited no cell. {advice}",
            )


def stack_of(thread: threading.Thread) -> list[tuple[FrameType, int]]:
    frame = sys._current_frames().get(thread.ident or 0)
    return list(traceback.walk_stack(frame)) if frame else []


def stop(thread: threading.Thread, is_over: Callable[[], bool]) -> None:
    """Raise `Stop` in the thread, and again in case a bare `except:` swallows it.

    A thread that is waiting cannot be woken. It uses no processor, and ends with the program.
    """
    # Raised in the garbage collector's callbacks, it would only be printed and ignored.
    callbacks = {getattr(callback, "__code__", None) for callback in gc.callbacks}
    for _ in range(50):
        if is_over() or not thread.is_alive():
            return
        if callbacks.isdisjoint(frame.f_code for frame, _ in stack_of(thread)):
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident or 0), ctypes.py_object(Stop)
            )
        thread.join(0.001)
