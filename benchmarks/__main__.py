"""Run the benchmarks and print them as Markdown. Exits with 1 if a target is missed."""

import argparse
import importlib
import pkgutil
import sys

from benchmarks import publish, report, suites
from benchmarks.measure import Race, Result

SUITES = [module.name for module in pkgutil.iter_modules(suites.__path__)]


def run_suite(name: str) -> tuple[str, list[Result]]:
    """The suite's method and its results, which are printed as they come."""
    suite = importlib.import_module(f"benchmarks.suites.{name}")
    results = []
    for result in suite.run():
        if isinstance(result, Race):
            print(report.details(result))
        print(report.summary_row(result), end="\n\n", flush=True)
        results.append(result)
    return suite.__doc__, results


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(SUITES)}")
    parser.add_argument(
        "--publish", action="store_true", help="rewrite their sections of docs/performance.md"
    )
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    # Once a large block has been freed, glibc keeps such memory. Until then a peer that allocates
    # on every call pays for fresh pages, and would look half as fast as it can be.
    bytearray(30_000_000)
    all_met = True
    for name in options.suites or SUITES:
        method, results = run_suite(name)
        all_met &= all(result.met for result in results)
        if options.publish:
            publish.section(name, method, results)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
