"""Results as Markdown."""

import math

from benchmarks.measure import Figure, Race, Result


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{number(seconds * scale)} {unit}"


def summary_row(result: Result) -> str:
    verdict = "" if result.met else " **missed**"
    if isinstance(result, Figure):
        bounds = {"≤": result.at_most, "≥": result.at_least}
        target = " ".join(f"{sign} {x:g}" for sign, x in bounds.items() if math.isfinite(x))
        return f"| {result.name} | {number(result.value)} {result.unit} | {target}{verdict} |"
    measured = f"{number(result.mean)}×, worst {number(result.worst.ratio)}×"
    target = f"{result.mean_floor:g}×, each {result.each_floor:g}×"
    return f"| {result.name} | {measured} | {target}{verdict} |"


def details(race: Race) -> str:
    rows = [
        f"| {heat.case} | {duration(heat.ours)} | {heat.peer} | {duration(heat.theirs)} "
        f"| {number(heat.ratio)}× |"
        for heat in race.heats
    ]
    header = f"| {race.name} | mazeway | Fastest peer | Its time | Ratio |"
    return "\n".join([header, "|---|--:|---|--:|--:|", *rows])
