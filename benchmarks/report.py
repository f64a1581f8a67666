"""Results as Markdown."""

import math

from benchmarks.measure import Comparison, Failure, Figure, Heat, Race, Result


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{number(seconds * scale)} {unit}"


def table(results: list[Result]) -> str:
    lines = ["| Work | Measured | Target | Against |", "|---|--:|--:|---|"]
    lines += map(summary_row, results)
    if not any(isinstance(result, Comparison) for result in results):
        lines = [line[: line.rindex("|", 0, -1) + 1] for line in lines]
    return "\n".join(lines)


def summary_row(result: Result) -> str:
    if isinstance(result, Failure):
        return f"| {result.name} | **failed**: {result.reason.replace('|', '/')} | | |"
    if isinstance(result, Figure):
        measured, against = f"{number(result.value)} {result.unit}", ""
    else:
        measured, against = f"{number(result.mean)}×", peers_of(result.heats)
        if any(heat.queries > 1 for heat in result.heats):
            against += f" ({queries_of(result.heats)} queries each)"
        measured += f", worst {number(result.worst)}×" * (len(result.heats) > 1)
    verdict = "" if result.met else " **missed**"
    return f"| {result.name} | {measured} | {target(result)}{verdict} | {against} |"


def target(result: Result) -> str:
    if isinstance(result, Race):
        return f"≥ {result.mean_floor:g}×" + f", each {result.each_floor:g}×" * (
            result.each_floor > 0
        )
    bounds = {"≤": result.at_most, "≥": getattr(result, "at_least", -math.inf)}
    return " ".join(f"{sign} {bound:g}" for sign, bound in bounds.items() if math.isfinite(bound))


def peers_of(heats: list[Heat]) -> str:
    """Every peer that ran, and any that was dropped on some input."""
    ran = ", ".join(sorted({name for heat in heats for name in (heat.peer, *heat.slower)}))
    wrong = ", ".join(sorted({name for heat in heats for name in heat.wrong}))
    return f"{ran}; dropped where wrong: {wrong}" if wrong else ran


def queries_of(heats: list[Heat]) -> str:
    fewest, most = (f"{pick(heat.queries for heat in heats):,}" for pick in (min, max))
    return most if fewest == most else f"{fewest} to {most}"


def each_input(result: Result) -> list[str]:
    """The lines of a comparison's own table."""
    if not isinstance(result, Comparison):
        return []
    return [
        f"| {result.name} | Queries | mazeway | Against | Its time | Ratio |",
        "|---|--:|--:|---|--:|--:|",
        *(
            f"| {heat.case} | {heat.queries:,} | {duration(heat.ours)} "
            f"| {heat.peer}{''.join(f'; {name} was wrong' for name in heat.wrong)} "
            f"| {duration(heat.theirs)} | {number(result.ratio(heat))}× |"
            for heat in result.heats
        ),
    ]
