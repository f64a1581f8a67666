"""Write a suite's results into docs/performance.md, between its two marker comments."""

import math
from html import escape
from pathlib import Path

from benchmarks import report
from benchmarks.measure import Race, Result

DOCS = Path(__file__).resolve().parents[1] / "docs"
CHARTED_SUITE = "routes"


def section(name: str, method: str, results: list[Result]) -> None:
    races = [result for result in results if isinstance(result, Race)]
    table = ["| Work | Measured | Target |", "|---|--:|--:|", *map(report.summary_row, results)]
    parts = [method.strip(), "\n".join(table)]
    if races:
        parts += [
            "<details><summary>Each input</summary>",
            *map(report.details, races),
            "</details>",
        ]
    page = DOCS / "performance.md"
    before, _, after = page.read_text("utf-8").split(marker := f"<!-- {name} -->")
    page.write_text("\n\n".join([before + marker, *parts, marker + after]), "utf-8")
    if name == CHARTED_SUITE:
        (DOCS / "pictures/speed.svg").write_text(chart(races), "utf-8")


def chart(races: list[Race]) -> str:
    """A bar for each race's geometric mean and a dot for each map, on a logarithmic scale."""
    left, width, top, pitch = 380, 480, 64, 30
    decades = math.ceil(math.log10(max(heat.ratio for race in races for heat in race.heats)))
    bottom = top + pitch * len(races)

    def x_of(ratio: float) -> float:
        return round(left + width * math.log10(ratio) / decades, 1)

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'

    shapes = [
        text(16, 26, "Times faster than the fastest peer", 'font-size="17" font-weight="bold"'),
        text(16, 46, "Bars: geometric mean. Dots: single maps.", 'fill="#555"'),
    ]
    for ratio in (10**power for power in range(decades + 1)):
        shapes.append(f'<path d="M{x_of(ratio)} {top}V{bottom}" stroke="#ccc"/>')
        shapes.append(text(x_of(ratio), bottom + 18, f"{ratio:,}×", 'text-anchor="middle"'))
    for row, race in enumerate(races):
        y = top + pitch * row + pitch // 2
        shapes.append(text(16, y + 4, race.name.replace("`", "")))
        shapes.append(
            text(
                left - 8,
                y + 4,
                f"{report.number(race.mean)}×",
                'text-anchor="end" font-weight="bold"',
            )
        )
        shapes.append(
            f'<path d="M{left} {y}H{x_of(race.mean)}" stroke="#8fd19e" stroke-width="18"/>'
        )
        shapes += [f'<circle cx="{x_of(heat.ratio)}" cy="{y}" r="3"/>' for heat in race.heats]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {left + width + 40} {bottom + 32}" '
        'font-family="sans-serif" font-size="12">\n<rect width="100%" height="100%" fill="#fff"/>\n'
        + "\n".join(shapes)
        + "\n</svg>\n"
    )
