"""Run the benchmarks and print them as Markdown. Exits with 1 if a row fails or is missed."""

import argparse
import os
import sys
import time

from benchmarks import publish, report, suites
from benchmarks.options import Options
from benchmarks.runner import run_suite


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"any of: {', '.join(suites.NAMES)}")
    add("-k", "--rows", default="", metavar="TEXT", help="only rows with this in their name")
    add("-m", "--maps", default="", metavar="A,B", help="only maps with A or B in their name")
    add("--long", action="store_true", help="race ten times as long, and add the slowest rows")
    add(
        "--release",
        default=os.environ.get("MAZEWAY_RELEASE"),
        metavar="PYTHON",
        help="a Python that has the release installed (or set MAZEWAY_RELEASE); "
        "by default one is built in build/release",
    )
    add("--publish", action="store_true", help="rewrite the suites' sections of the docs")
    given = parser.parse_args()
    if unknown := set(given.suites) - set(suites.NAMES):
        parser.error(f"no such suite: {', '.join(sorted(unknown))}")
    if given.publish and (given.rows or given.maps):
        parser.error("--publish takes whole suites; leave out --rows and --maps")
    return given


def main() -> int:
    given = parse_arguments()
    options = Options(given.rows, given.maps, given.long, given.release)
    missed = []
    for name in given.suites or suites.NAMES:
        began, results = time.perf_counter(), []
        for result in run_suite(name, options):
            print(*report.each_input(result), report.summary_row(result), "", sep="\n", flush=True)
            results.append(result)
        print(f"{name}: {len(results)} rows in {time.perf_counter() - began:.0f} s\n", flush=True)
        missed += [report.summary_row(result) for result in results if not result.met]
        if given.publish:
            publish.suite(name, results)
    if missed:
        print("Missed or failed:", *missed, sep="\n")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
