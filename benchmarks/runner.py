"""Run each suite in a process of its own, so that a crash or a hang loses nothing else."""

import importlib
import multiprocessing
import traceback
from collections.abc import Iterator
from contextlib import suppress
from multiprocessing.connection import Connection

from benchmarks.measure import Failure, Result, warm_allocator
from benchmarks.options import Options, options

SECONDS_A_ROW = 300


def run_suite(name: str, chosen: Options) -> Iterator[Result]:
    """The suite's results, as they come."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.Process(target=send_results, args=(name, chosen, sender))
    process.start()
    sender.close()
    try:
        with suppress(EOFError):
            while receiver.poll(None if chosen.long else SECONDS_A_ROW):
                yield receiver.recv()
        process.join(5)
        if process.exitcode != 0:
            reason = "it hung" if process.is_alive() else f"exit status {process.exitcode}"
            yield Failure(f"The rest of the suite `{name}`", reason)
    finally:
        process.kill()


def send_results(name: str, chosen: Options, sender: Connection) -> None:
    vars(options).update(vars(chosen))
    warm_allocator()
    for row in importlib.import_module(f"benchmarks.suites.{name}").run():
        if not options.wants_row(row.name):
            continue
        try:
            result = row.measured()
        except Exception as error:
            traceback.print_exc()
            result = Failure(row.name, repr(error)[:200])
        if result is not None:
            sender.send(result)
