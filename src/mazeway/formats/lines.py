"""Splits text into lines."""

import re

Line = tuple[int, str]
"""A line's number, from 1, and its text."""

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def cleaned(text: str) -> str:
    """The text, free of what terminals, web pages and editors add unseen."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for unseen, plain in (("\xa0", " "), ("\ufe0f", ""), ("\u200b", ""), ("\x1a", "")):
        if unseen in text:  # Far quicker than a replace that finds nothing.
            text = text.replace(unseen, plain)
    return text


def split_lines(text: str) -> list[Line]:
    rows = cleaned(text).split("\n")
    if len(rows) > 1 and not rows[-1]:  # Stripping the last line's end first would copy the text.
        rows.pop()
    return list(enumerate(rows, 1))


def without_tabs(lines: list[Line]) -> list[Line]:
    """Tabs as spaces, at the widest usual tab stops that keep their rows within the others."""
    tabbed = [text.rstrip() for _, text in lines if "\t" in text]
    if not tabbed:
        return lines
    width = max((len(text) for _, text in lines if "\t" not in text), default=0)
    fitting = (n for n in (8, 4, 2) if all(len(text.expandtabs(n)) <= width for text in tabbed))
    stops = next(fitting, 8)
    return [(number, text.rstrip("\t").expandtabs(stops)) for number, text in lines]
