"""Splits text into lines, and sets aside the titles and remarks round a maze."""

import re

from mazeway.formats.document import quoted
from mazeway.formats.reading import Options

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_WORD = re.compile(r"[^\W\d_]{2,}")
_VALUE_WORDS = {"true", "false", "inf", "infinity", "nan"}
_MARKER_LETTERS = set("sapegfb")
_CELL_LETTERS = set("xwo")
_RULE = re.compile(r"\s*([-=~*_])\1{2,}\s*")
_REMARK = re.compile(r"\s*(//|```|# +[^\W\d_]{3})")


def split_lines(text: str) -> list[Line]:
    """The lines, free of what terminals, web pages and editors add unseen."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for unseen, plain in (("\xa0", " "), ("\ufe0f", ""), ("\u200b", ""), ("\x1a", "")):
        text = text.replace(unseen, plain)
    return list(enumerate(text.split("\n"), 1))


def without_tabs(lines: list[Line]) -> list[Line]:
    """Tabs as spaces, at the widest usual tab stops that keep their rows within the others."""
    tabbed = [text.rstrip() for _, text in lines if "\t" in text]
    if not tabbed:
        return lines
    width = max((len(text) for _, text in lines if "\t" not in text), default=0)
    fitting = (n for n in (8, 4, 2) if all(len(text.expandtabs(n)) <= width for text in tabbed))
    stops = next(fitting, 8)
    return [(number, text.rstrip("\t").expandtabs(stops)) for number, text in lines]


def without_prose(lines: list[Line], options: Options) -> tuple[list[Line], list[str]]:
    """The lines between any title and any footer, and a note of what was left out."""
    filled = [index for index, (_, text) in enumerate(lines) if text.strip(" \t,;")]
    texts = [lines[index][1] for index in filled]
    legend = (options.wall_chars + "," + options.free_chars).lower()
    above = _prose_count(texts, legend)
    below = _prose_count(texts[above:][::-1], legend)
    if above == len(texts):
        return [], []
    first = filled[above - 1] + 1 if above else 0
    past = filled[-below] if below else len(lines)
    notes = [f"skipped the title {quoted(texts[0].strip(' ,;'))}"] if above else []
    notes += [f"skipped the text from line {past + 1} on"] if below else []
    return lines[first:past], notes


def _prose_count(texts: list[str], legend: str) -> int:
    """How many of the first lines are prose."""
    count = 0
    for index, text in enumerate(texts):
        following = texts[index + 1] if index + 1 < len(texts) else ""
        if _is_prose(text, texts[len(texts) // 2], legend):
            count = index + 1
        elif text.strip() == "#":
            continue  # An empty line of a remark, if more of the remark follows.
        elif not _RULE.fullmatch(text) or following.lstrip().startswith("|"):
            break
        elif count == index > 0 and text.strip()[0] not in legend + "_":
            count += 1  # An underline; an overline goes with the title that follows it.
    return count


def _is_prose(text: str, typical: str, legend: str) -> bool:
    """Whether a line has words, and is not a row like the `typical` one with a slip in it."""
    if _REMARK.match(text) and not (len(text) == len(typical) and text.endswith("#")):
        return True
    if not _has_words(text, legend):
        return False
    if _has_words(typical, legend) or len(typical) > 10 * len(text):
        return True
    for separator in ",;\t":
        if separator in typical and text.count(separator) == typical.count(separator):
            fields = [field.strip() for field in text.split(separator)]
            return 2 * sum(bool(f) and not _WORD.search(f) for f in fields) <= len(fields)
    marks, known = text.replace(" ", ""), set(typical + "#.01")
    as_wide = len(text) == len(typical) or len(text.split()) == len(typical.split()) > 2
    return not (as_wide and 2 * sum(mark in known for mark in marks) >= len(marks))


def _has_words(text: str, legend: str) -> bool:
    """Whether any run of letters is more than markers and cells side by side."""
    words = {word.lower() for word in _WORD.findall(text[:200])} - _VALUE_WORDS
    letters = [set(word) - set(legend) - _CELL_LETTERS for word in words]
    return any(each - _MARKER_LETTERS or len(each) > 2 for each in letters)
