"""Items: the keys, coins and monsters of a game's level, which may or may not block the way."""

from mazeway.formats.borders import border_gaps, is_enclosed
from mazeway.formats.symbols.habits import GOALS, LIKELY_GOALS, LIKELY_STARTS, STARTS
from mazeway.formats.symbols.legend.draft import Draft
from mazeway.formats.symbols.legend.markers import start_first
from mazeway.formats.symbols.sheet import BEYOND, number_in

_MOST_ITEMS = 1 / 8  # Of all the cells. More than this is terrain.


def claim_items(draft: Draft) -> None:
    """Take what is left as items, if all else is plain and none of it may be an endpoint."""
    if not _is_plain_but_for_a_few(draft):
        return
    legend, lone = draft.legend, draft.lone()
    # Where the border has an opening, that may be the endpoint, and a lone symbol one more item.
    has_opening = border_gaps(draft.core.mask(legend.walls | legend.markers | lone))
    ends = [] if has_opening else start_first(lone, draft.sheet)
    # A level has one player, so beside a known goal the only lone symbol is the start.
    players = lone if legend.goals and len(lone) == 1 else STARTS | LIKELY_STARTS
    starts = set() if legend.starts else set(ends[:1]) & players
    goals = set() if legend.goals else set(ends[-1:]) & (GOALS | LIKELY_GOALS)
    if legend.starts and legend.goals:
        rivals = lone & (STARTS | GOALS | LIKELY_STARTS)
    else:
        rivals = lone | (draft.rest & (STARTS | GOALS))
    if rivals - starts - goals:
        return
    legend.starts |= draft.claim(starts)
    legend.goals |= draft.claim(goals)
    legend.items = draft.claim(draft.rest)


def _is_plain_but_for_a_few(draft: Draft) -> bool:
    legend, core, rest = draft.legend, draft.core, draft.rest
    has_terrain = legend.walls and (legend.floors or draft.has_blanks)
    if not has_terrain or legend.arrows or legend.costs:
        return False
    # Numbers may be costs or codes, and words or ragged ends may be remarks or slips.
    if any(len(symbol) > 1 or number_in(symbol) is not None for symbol in rest):
        return False
    rows = draft.sheet.cells[draft.sheet.filled.any(axis=1)]
    if (rows == BEYOND).any() and not is_enclosed(core.mask(legend.walls | legend.markers)):
        return False
    count = sum(draft.counts[symbol] for symbol in rest)
    return count <= _MOST_ITEMS * core.cells.size
