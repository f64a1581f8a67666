"""Moving AI benchmark maps (.map)."""

import re

from mazeway.errors import MazeError
from mazeway.formats.document import Document
from mazeway.formats.lines import split_lines
from mazeway.formats.reading import Options, Reading
from mazeway.formats.symbols.legend import Doubt, SymbolLegend, named_symbols
from mazeway.formats.symbols.sheet import Sheet
from mazeway.grid import check_shape

# Swamp (S) is open and water (W) is not, as for the land agent that the scenarios assume.
_OPEN = set(".GS")
_BLOCKED = set("@OTW")


def read(document: Document, options: Options) -> Reading:
    options.allow("a Moving AI map", "wall_chars", "free_chars")
    lines = [(number, row) for number, text in split_lines(document.text) if (row := text.strip())]
    texts = [text.lower() for _, text in lines[:50]]
    header = "\n".join(texts[: texts.index("map")]) if "map" in texts else ""
    sizes = dict(re.findall(r"^(height|width)\s+([0-9]{1,18})$", header, re.MULTILINE))
    if len(sizes) != 2:
        raise MazeError(
            "the header is incomplete; it needs the lines "
            "'type octile', 'height N', 'width N' and 'map'"
        )
    height, width = int(sizes["height"]), int(sizes["width"])
    check_shape(height, width)
    rows = lines[texts.index("map") + 1 :]
    if len(rows) != height:
        raise MazeError(
            f"the header says height {height}, but {len(rows)} rows follow; "
            "the file is cut short or the header is wrong"
        )
    for number, row in rows:
        if len(row) != width:
            raise MazeError(
                f"line {number} has {len(row)} cells, but the header says width {width}; "
                "the file is cut short or the header is wrong"
            )
    sheet = Sheet.of_characters(rows)
    symbols = set(sheet.counts)
    walls, floors = named_symbols(options, symbols)
    walls |= {symbol for symbol in symbols if symbol.upper() in _BLOCKED} - floors
    floors |= {symbol for symbol in symbols if symbol.upper() in _OPEN}
    if unknown := symbols - walls - floors:
        raise Doubt(
            sheet, options, unknown, SymbolLegend(walls, floors), is_plain_text=False
        ).error()
    notes = ["water (W) is blocked"] if "W" in walls and "W" in symbols else []
    return Reading(sheet.mask(walls), notes=notes, needs_endpoints=True)
