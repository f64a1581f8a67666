"""Arrays in brackets: JSON, or a literal pasted from C, C#, Java, JavaScript or Python."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from mazeway.errors import MazeError
from mazeway.formats.reading import Options
from mazeway.formats.text.lines import Line

MAX_DEPTH = 32

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_COMMENT = r"#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)"
_TOKEN = re.compile(rf"""[^"'#/()\[\]{{}}]+|{_STRING}|{_COMMENT}|.""")
_VALUE = re.compile(rf"{_STRING}|[^\s,]+")
_ENDPOINT = re.compile(r"""\b(start|goal|end|exit|source|target)["']?\s*[:=]""", re.IGNORECASE)


@dataclass
class _Group:
    """What one pair of brackets holds."""

    line: int
    is_call: bool = False
    pieces: list[str] = field(default_factory=list)
    inner: list["_Group"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces)

    def walk(self) -> Iterator["_Group"]:
        yield self
        for group in self.inner:
            yield from group.walk()


def is_literal(text: str, body: list[Line], options: Options) -> bool:
    """Whether the rows are in brackets. Brackets in a title do not count."""
    brackets = [
        b for b in "[]{}()" if b in text and b not in options.wall_chars + options.free_chars
    ]
    if not brackets or (
        "," not in text and "[[" not in text and not re.search(r"[\[{]\s*['\"]", text)
    ):
        return False
    rows = [row for _, line in body if (row := line.strip())]
    if not rows or (rows[0][0] in "'\"" and ("[" in text or "{" in text)):
        return True
    return any(b in row for row in rows for b in brackets)


def literal_rows(text: str) -> tuple[list[Line], list[str], bool]:
    """The array's rows as plain lines, the notes, and whether endpoints are given beside it."""
    whole = _groups(text)
    groups = list(whole.walk())[1:]
    tables = [g for g in groups if g.inner and not g.is_call and not any(r.inner for r in g.inner)]
    lists = [g for g in groups if not g.inner and _is_list_of_rows(g.text)]
    if len(tables) == 1 and not (len(tables[0].inner) == 1 and lists) and not _is_record(tables[0]):
        rows = [_row(group.line, group.text) for group in tables[0].inner]
    elif len(lists) == 1:
        rows = _listed_rows(lists[0])
    elif not tables and len(printed := [g for g in whole.inner if not g.is_call]) > 1:
        rows = [_row(group.line, group.text) for group in printed]  # One row after another.
    else:
        found = " and ".join(str(table.line) for table in tables[:2])
        raise MazeError(
            f"it holds several arrays, on lines {found}; keep only the maze"
            if len(tables) > 1
            else "it holds no array of rows; write one as [[0, 1], [0, 0]]"
        )
    if any(_ENDPOINT.search(group.text) for group in [whole, *groups] if group.inner):
        # Nothing says whether such a pair is (x, y) or (row, col).
        return rows, ["endpoints written beside the array are not read"], True
    return rows, [], False


def _tokens(text: str) -> list[str]:
    """Brackets, strings, comments and the stretches between them."""
    if any(mark in text for mark in "\"'#/(){}\0"):
        return _TOKEN.findall(text)
    return text.replace("[", "\0[\0").replace("]", "\0]\0").split("\0")  # Far quicker.


def _groups(text: str) -> _Group:
    stack = [_Group(1)]
    line = 1
    for before, token in pairwise(["", *_tokens(text)]):
        if token in ("(", "[", "{"):
            if len(stack) > MAX_DEPTH:
                raise MazeError(f"line {line} nests brackets over {MAX_DEPTH} deep; a maze needs 2")
            stack.append(_Group(line, is_call=token == "(" and before.rstrip(" ")[-1:].isalnum()))
        elif token in (")", "]", "}"):
            if len(stack) == 1:
                raise MazeError(f"line {line} closes a bracket that was never opened; remove it")
            group = stack.pop()
            if group.inner or _VALUE.search(group.text):  # Not the [] or [,] of a type.
                stack[-1].inner.append(group)
        else:
            breaks = token.count("\n") if "\n" in token else 0
            is_comment = token.startswith(("#", "//", "/*"))
            stack[-1].pieces.append("\n" * breaks if is_comment else token)
            line += breaks
    if len(stack) > 1:
        raise MazeError(f"the bracket on line {stack[-1].line} is never closed; is it cut short?")
    return stack[0]


def _is_record(group: _Group) -> bool:
    return ":" in group.text


def _is_list_of_rows(text: str) -> bool:
    """Whether it holds a string for each row, or a flat array with a row on each line."""
    text = text.strip()
    if ":" in text and ":" in re.sub(_STRING, "", text):
        return False
    if text[0] in "'\"":
        return len(next(_VALUE.finditer(text))[0]) > 3
    return "\n" in text and "," in text.partition("\n")[0].rstrip(", ")


def _listed_rows(group: _Group) -> list[Line]:
    lines = [line for line in enumerate(group.text.split("\n"), group.line) if line[1].strip()]
    if lines[0][1].lstrip()[0] not in "'\"":
        return [_row(*line) for line in lines]
    return [(number, row[1:-1]) for number, text in lines for row in re.findall(_STRING, text)]


def _row(number: int, text: str) -> Line:
    """A row's values, each followed by a comma."""
    if "..." in text:
        raise MazeError(f"line {number} is shortened with '...'; print the whole array")
    if "'" in text or '"' in text:
        values = [value.replace("'", '"') for value in _VALUE.findall(text)]
    elif "," in text:
        values = [text.replace("\n", " ").strip().removesuffix(",")]
    else:
        values = text.split()
    return number, ",".join(values) + ","
