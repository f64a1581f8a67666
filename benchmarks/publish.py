"""Write a suite's table into docs/performance.md, and its inputs into docs/measurements.md."""

import re
from pathlib import Path

from benchmarks import report, suites
from benchmarks.chart import chart
from benchmarks.measure import Comparison, Race, Result

DOCS = Path(__file__).resolve().parents[1] / "docs"
CHARTED_SUITE = "routes"


def suite(name: str, results: list[Result]) -> None:
    title, method = suites.title_and_method(name)
    details = [result for result in results if getattr(result, "detail", False)]
    headlines = [result for result in results if result not in details or not result.met]
    write_section(DOCS / "performance.md", name, title, [method, report.table(headlines)])

    tables = ["\n".join(report.each_input(row)) for row in results if isinstance(row, Comparison)]
    tables += [report.table(details)] if details else []
    write_section(DOCS / "measurements.md", name, title, tables)

    if name == CHARTED_SUITE and (races := [row for row in results if isinstance(row, Race)]):
        (DOCS / "pictures/speed.svg").write_text(chart(races), "utf-8")


def write_section(page: Path, name: str, title: str, paragraphs: list[str]) -> None:
    """A section runs from its suite's marker to the next. Text above the first is left alone."""
    introduction, *rest = re.split(r"<!-- suite: (\w+) -->\n", page.read_text("utf-8"))
    sections = dict(zip(rest[::2], rest[1::2], strict=True))
    sections[name] = "\n\n".join([f"## {title}", *paragraphs]) if paragraphs else ""
    kept = [f"<!-- suite: {key} -->\n{sections[key]}" for key in suites.NAMES if sections.get(key)]
    page.write_text("\n\n".join(part.strip() for part in [introduction, *kept]) + "\n", "utf-8")
