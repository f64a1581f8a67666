"""The picture at the top of docs/performance.md."""

import math
from html import escape

from benchmarks import report
from benchmarks.measure import Race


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
