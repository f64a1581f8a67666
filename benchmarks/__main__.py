"""Run the benchmarks and print them as Markdown."""

import argparse
import importlib
import pkgutil

from benchmarks import report, suites
from benchmarks.measure import Race

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)}")
for name in parser.parse_args().suites or SUITES:
    for result in importlib.import_module(f"benchmarks.suites.{name}").run():
        if isinstance(result, Race):
            print(report.details(result))
        print(report.summary_row(result), end="\n\n", flush=True)
