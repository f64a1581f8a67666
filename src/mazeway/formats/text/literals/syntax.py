"""Parses JSON, or a literal pasted from C, C#, Java, JavaScript or Python, into lists and dicts."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Any

from mazeway.errors import MazeError
from mazeway.formats.lines import Line

MAX_DEPTH = 32

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)"
_TOKEN = re.compile(rf"""[^"'#/()\[\]{{}}]+|{_STRING}|{_COMMENT}|.""")
_BARE = re.compile(r"[\w.+-]+|[:=,;]")
_CONSTANTS = {"true": True, "false": False, "null": None, "none": None}


@dataclass
class BareValues:
    """Bare values in one pair of brackets. They stay as text, which tables read far quicker."""

    line: int
    text: str

    def as_line(self) -> Line:
        """The values on one line, with commas between them."""
        if "..." in self.text:
            raise MazeError(f"line {self.line} is shortened with '...'; print the whole array")
        if "," not in self.text:
            return self.line, ",".join(self.text.split())
        text = " ".join(self.text.split()) if "\n" in self.text else self.text.strip()
        return self.line, text.removesuffix(",")


def as_list(node: Any) -> Any:
    """`BareValues` as a list of numbers and words; anything else as it is."""
    if not isinstance(node, BareValues):
        return node
    return [_scalar(word) for word in node.text.replace(",", " ").split()]


def parse_literal(text: str) -> Any:
    """A call's arguments, and the statements of a program, come as a dict."""
    # With few bare values for each string, json is quicker.
    if '"' in text and 25 * text.count('"') > text.count(","):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    stack = [_Group(1)]
    line = 1
    for before, token in pairwise(["", *_tokens(text)]):
        if token in ("(", "[", "{"):
            if len(stack) > MAX_DEPTH:
                raise MazeError(f"line {line} nests brackets over {MAX_DEPTH} deep; a maze needs 2")
            is_call = token == "(" and before.rstrip(" ")[-1:].isalnum()
            is_index = token == "[" and (before[-1:].isalnum() or before == "]")
            stack.append(_Group(line, is_call, is_index))
        elif token in (")", "]", "}"):
            if len(stack) == 1:
                raise MazeError(f"line {line} closes a bracket that was never opened; remove it")
            group = stack.pop()
            if not group.is_type():
                stack[-1].parts.append(group)
        else:
            breaks = token.count("\n") if "\n" in token else 0
            is_comment = token.startswith(("#", "//", "/*"))
            stack[-1].parts.append("\n" * breaks if is_comment else token)
            line += breaks
    if len(stack) > 1:
        raise MazeError(f"the bracket on line {stack[-1].line} is never closed; is it cut short?")
    return stack[0].program()


def _tokens(text: str) -> list[str]:
    """Brackets, strings, comments and the stretches between them."""
    if any(mark in text for mark in "\"'#/(){}\0"):
        return _TOKEN.findall(text)
    pieces = text.replace("[", "\0[\0").replace("]", "\0]\0").split("\0")  # Far quicker.
    return [piece for piece in pieces if piece]


@dataclass
class _Group:
    """What one pair of brackets holds."""

    line: int
    is_call: bool = False
    is_index: bool = False
    parts: list["str | _Group"] = field(default_factory=list)

    @cached_property
    def bare_text(self) -> str | None:
        """Its text, if it holds no group, string or name."""
        texts = [part for part in self.parts if isinstance(part, str) and not _is_string(part)]
        text = "".join(texts) if len(texts) == len(self.parts) else ":"
        return None if ":" in text or "=" in text else text

    def is_type(self) -> bool:
        """Whether it is part of a declaration, as in int[,] or maze[7]."""
        text = self.bare_text
        return text is not None and (not text.strip(", \n") or (self.is_index and "," not in text))

    def value(self) -> Any:
        if (text := self.bare_text) is not None:
            return BareValues(self.line, text)
        items = self.items()
        is_list = all(isinstance(key, int) for key in items) and (
            len(items) > 1 or not self.is_call
        )
        return list(items.values()) if is_list else items

    def program(self) -> Any:
        """Outside all brackets, groups that follow one another are rows, as a loop prints them."""
        items = self.items()
        rows = [part for part in self.parts if isinstance(part, _Group) and not part.is_call]
        unnamed = [value for key, value in items.items() if isinstance(key, int)]
        if len(rows) > 1 and len(unnamed) >= len(rows):
            return [row.value() for row in rows]
        return items

    def items(self) -> dict[str | int, Any]:
        """Each value under its name, or else under its position."""
        items: dict[str | int, Any] = {}
        has_groups = any(isinstance(part, _Group) for part in self.parts)
        name = word = None
        last: str | int = ""
        for part in self.parts:
            is_value = isinstance(part, _Group) or _is_string(part)
            for token in [part] if is_value or not isinstance(part, str) else _BARE.findall(part):
                if token in (":", "="):
                    name = word
                    if isinstance(last, int) and isinstance(items.get(last), str):
                        del items[last]
                elif token in (",", ";"):
                    name = None
                elif isinstance(token, _Group):
                    last = len(items) if name is None else name
                    items[last], name = token.value(), None
                else:
                    value = _unquoted(token) if is_value else _scalar(token)
                    word, last = str(value), ""
                    # Beside groups, bare words are types and keywords, as in `new int[] {`.
                    if is_value or not (has_groups and isinstance(value, str)):
                        last = len(items) if name is None else name
                        items[last], name = value, None
        return items


def _is_string(token: str) -> bool:
    return len(token) > 1 and token[0] in "'\""


def _unquoted(token: str) -> str:
    if "\\" in token:
        with suppress(ValueError):
            return str(json.loads(f'"{token[1:-1]}"'))
    return token[1:-1]


def _scalar(word: str) -> Any:
    if word.lower() in _CONSTANTS:
        return _CONSTANTS[word.lower()]
    for kind in (int, float):
        with suppress(ValueError):
            return kind(word)
    return word
