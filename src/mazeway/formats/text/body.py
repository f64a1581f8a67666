"""Finds the body of each maze in a text. Whatever stands round a body is its header.

Rows resemble each other: they have one width and share a few symbols. A line is not a row when it
brings words or numbers that the rows do not use.
"""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from mazeway.formats.text.lines import Line
from mazeway.formats.text.symbols import ARROWS, FLOORS, GOALS, STARTS, WALLS

BLANKS = " \t,;"
_SAMPLE = 200  # The characters of a line that are enough to tell what it is.
_ENDS = 12  # The lines at each end that are always looked at.
_NUMBERS = re.compile(r"[0-9]{1,18}(?:[ \t,;x×]{1,4}[0-9]{1,18}){0,6}")
_WORD = re.compile(r"[^\W\d_]{2,}")
_VALUE_WORDS = re.compile(r"true|false|inf(inity)?|nan", re.IGNORECASE)
_RULE = re.compile(r"([-=~*_])\1{2,}")
_COMMENT = re.compile(r"//|```|# +[^\W\d_]{3}")
_DRAWN_ONES = re.compile(r"111 | 111|1[,;\t]? {1,2}[ ,;\t]")
_USUAL_SYMBOLS = WALLS | FLOORS | STARTS | GOALS | ARROWS | set("XxWwOo01")
_FRAME_SIDES = "|│║"


@dataclass
class Body:
    rows: list[Line]
    """With any empty lines among and round them."""
    above: list[Line] = field(default_factory=list)
    below: list[Line] = field(default_factory=list)


class _Shape(NamedTuple):
    cells: int
    separator: str


def numbers_in(text: str) -> list[int]:
    """The numbers of a line that holds a few whole numbers and nothing else."""
    text = text.strip(BLANKS)
    return [int(n) for n in re.findall("[0-9]+", text)] if _NUMBERS.fullmatch(text) else []


def find_bodies(lines: list[Line], named_symbols: str) -> list[Body]:
    """Each run of rows between lines that are not rows. There is always at least one."""
    filled = [line for line in lines if line[1].strip(BLANKS)]
    texts = _sampled([text for _, text in filled])
    are_rows = _are_rows(texts, named_symbols) if len(texts) > 1 else []
    if not any(are_rows):
        return [Body(lines)]
    first = lines[0][0]
    bodies: list[Body] = []
    between: list[Line] = []
    index = 0
    for is_row, run in groupby(are_rows):
        past = index + sum(1 for _ in run)
        if is_row:
            begin = filled[index - 1][0] + 1 - first if index else 0
            end = filled[past][0] - first if past < len(filled) else len(lines)
            bodies.append(Body(lines[begin:end], above=between))
        between = [] if is_row else filled[index:past]
        index = past
    bodies[-1].below = between
    return bodies


def blocks_of(rows: list[Line]) -> list[list[Line]]:
    """The runs of rows between empty lines."""
    runs = groupby(rows, key=lambda line: bool(line[1].strip(BLANKS)))
    return [list(run) for is_filled, run in runs if is_filled]


def _sampled(texts: list[str]) -> list[str]:
    """Far from the ends, let one line stand for the next if they are about equally long."""
    for index in range(_ENDS, len(texts) - _ENDS):
        if 0.9 < len(texts[index]) / len(texts[index - 1]) < 1.1:
            texts[index] = texts[index - 1]
    return texts


def _shape(text: str) -> _Shape:
    inner = text.strip(BLANKS)
    for separator in "\t;,":
        if separator in inner:
            return _Shape(text.rstrip(BLANKS).count(separator) + 1, separator)
    head = inner[:_SAMPLE]
    if " " in head and re.search("[0-9]", head):
        return _Shape(inner.count(" ") + 1 if "  " not in inner else len(inner.split()), " ")
    if " " in head and not head[1::2].strip():
        return _Shape(len(text.rstrip()) // 2 + 1, " ")
    return _Shape(len(text.rstrip()), "")


def _words(text: str) -> list[set[str]]:
    """The letters of each run of letters."""
    words = _WORD.findall(text[:_SAMPLE])
    return [set(word) for word in words if not _VALUE_WORDS.fullmatch(word)]


def _is_long_word(letters: set[str]) -> bool:
    return len(letters) > 2 and not letters <= _USUAL_SYMBOLS


def _is_wordy(text: str) -> bool:
    words = _words(text)
    is_phrase = len(words) > 1 and " " in text and not set().union(*words) <= _USUAL_SYMBOLS
    return is_phrase or any(map(_is_long_word, words))


def _commonest_shape(texts: list[str], shapes: dict[str, _Shape]) -> tuple[_Shape, set[str]]:
    """The shape that holds the most cells, and the lines of that shape that are surely rows."""
    rules = {text for text in shapes if _RULE.fullmatch(text.strip())}
    wordy = set(filter(_is_wordy, shapes))
    cells: Counter[_Shape] = Counter()
    rows: defaultdict[_Shape, set[str]] = defaultdict(set)
    for shape, group in groupby(texts, shapes.__getitem__):
        run = [text for text in group if text not in rules]
        # Sentences seldom have one shape three times running, so such lines are rows of letters.
        if sum(text in wordy for text in run) <= max(2, len(run) / 2):
            run = [text for text in run if text not in wordy]
        is_lone_number = len(run) == 1 and numbers_in(run[0])
        cells[shape] += 1 if is_lone_number else shape.cells * len(run)
        rows[shape].update(run)
    shape = max(reversed(cells), key=cells.__getitem__)
    return shape, rows[shape]


def _is_drawn_in_ones(drawn: str, numbers: list[str], core: set[str]) -> bool:
    """Whether walls are 1 and floors are blank, so that a row can look like a few numbers."""
    only_ones = {text for text in numbers if not text.strip(BLANKS + "1")}
    inner = [text for text in numbers[1:] if text in core and text not in only_ones]
    symbols = Counter(re.sub(r"[\s,;]", "", "".join([drawn, *inner, *only_ones])))
    is_mostly_ones = 2 * symbols["1"] > symbols.total() and "0" not in symbols
    has_blanks = any(map(_DRAWN_ONES.search, [drawn, *numbers]))
    return is_mostly_ones and (has_blanks or (" " in drawn and "111" in "".join(only_ones)))


class _TypicalRow:
    """The shape that most of a text's cells lie in, and the symbols that its rows use."""

    def __init__(self, texts: list[str], named_symbols: str) -> None:
        self.named = named_symbols
        self.shapes = {text: _shape(text) for text in set(texts)}
        self.shape, alike = _commonest_shape(texts, self.shapes)
        places = [index for index, text in enumerate(texts) if self.is_like(text)]
        core = set(texts[places[0] : places[-1] + 1])
        numeric = set(filter(numbers_in, self.shapes))
        # Lines of another shape also show the alphabet, unless they could be a header.
        rows = alike | {
            text
            for text in self.shapes.keys() - (numeric - core)
            if not (_words(text) or _RULE.fullmatch(text.strip()))
        }
        self.width = max((len(text.rstrip()) for text in core & rows), default=0)
        self.padded_width = len(texts[places[-1]])
        self.alphabet = set("".join(text[:_SAMPLE] for text in rows) + named_symbols)
        drawn = "\n".join(text[:_SAMPLE] for text in rows - numeric)
        # The first line of numbers may be the size, so it shows nothing about the rows.
        numbers = [text for text in texts if text in numeric]
        self.has_digits = bool(re.search("[0-9]", drawn)) or any(map(self.is_like, numbers[1:]))
        self.is_drawn_in_ones = _is_drawn_in_ones(drawn, numbers, core)

    def is_like(self, text: str) -> bool:
        return self.shapes[text] == self.shape

    def fits(self, text: str) -> bool:
        is_drawn = not self.shape.separator.strip(" ")
        is_as_wide = len(text.rstrip()) == self.width or len(text) == self.padded_width
        return self.is_like(text) or (is_drawn and is_as_wide)

    def is_text(self, text: str) -> bool:
        """A line that fits the maze needs far more to show that it is no row."""
        head = text[:_SAMPLE].strip()
        if _COMMENT.match(head) and not (self.fits(text) and text.rstrip().endswith("#")):
            return True
        new_words = [word - self.alphabet for word in _words(head)]
        if not any(new_words):
            return False
        if not self.fits(text):
            return any(len(new) > 2 or new - _USUAL_SYMBOLS for new in new_words)
        if text[0] == self.shape.separator != " ":
            return False  # Labels, after an empty corner.
        marks = [mark for mark in head if mark not in BLANKS]
        if self.shape.separator.strip(" "):
            fields = [field.strip() for field in head.split(self.shape.separator)]
            marks = [field if _is_wordy(field) else field[0] for field in fields if field]
            marks = [mark if mark not in _USUAL_SYMBOLS else "" for mark in marks]
        new_marks = [mark for mark in marks if not self.alphabet.issuperset(mark)]
        has_word = any(map(_is_long_word, new_words))
        is_varied = has_word or (len(new_words) > 1 and len(set(new_marks)) > 4)
        return is_varied and 2 * len(new_marks) > len(marks)

    def is_underline(self, text: str, neighbours: list[str]) -> bool:
        is_frame = any(row.lstrip()[0] in _FRAME_SIDES for row in neighbours)
        rule = _RULE.fullmatch(text.strip())
        if not rule or is_frame:
            return False
        return rule[1] not in self.alphabet or not (self.fits(text) or rule[1] in self.named + "_")

    def odd_numbers(self, text: str) -> list[int]:
        """The numbers of a line that is unlike the rows, and is not a wall drawn in one digit."""
        is_drawing = (
            self.is_drawn_in_ones and text not in ("1", "11") and not text.strip(BLANKS + "1")
        )
        is_padded_row = text != text.strip(" ") and len(text) == self.padded_width > 3
        return [] if self.is_like(text) or is_drawing or is_padded_row else numbers_in(text)

    def is_size(self, text: str, rows: int) -> bool:
        """Whether a line that could pass for a row gives exactly the size of the rest."""
        numbers = [] if text.lstrip(BLANKS).startswith("0") else numbers_in(text)
        size = numbers * 2 if len(numbers) == 1 else numbers
        if re.search(r"\d ?[x×] ?\d", text) and len(numbers) == 2:
            return True
        is_table = self.has_digits and self.shape.separator and not self.is_drawn_in_ones
        if len(numbers) == 2 and not is_table and text.strip(BLANKS + "1"):
            return rows in size
        widths = [self.shape.cells] if is_table else [self.shape.cells, self.width]
        return rows > 1 and any(size == [rows, width] for width in widths)


def _are_rows(texts: list[str], named_symbols: str) -> list[bool]:
    typical = _TypicalRow(texts, named_symbols)
    is_text = {text: typical.is_text(text) for text in typical.shapes}
    are_rows: list[bool] = []
    for run_is_text, group in groupby(texts, is_text.__getitem__):
        run = list(group)
        if run_is_text:
            are_rows += [False] * len(run)
            continue
        first = int(bool(are_rows) and typical.is_underline(run[0], run[1:2]))
        is_above_text = len(are_rows) + len(run) < len(texts) and len(run) > first
        past = len(run) - (is_above_text and typical.is_underline(run[-1], run[-2:-1]))
        found = [False] * first + _without_numbers(run[first:past], typical)
        rows = [text for text, is_row in zip(run, found, strict=False) if is_row]
        is_pair = len(rows) == 2 and typical.shapes[rows[0]] == typical.shapes[rows[1]]
        has_size = any(len(rows) in numbers_in(text) for text in run[:3] if text not in rows[:3])
        is_maze = len(rows) > 2 or is_pair or has_size or any(map(typical.is_like, rows))
        found = found if is_maze else []  # Else they are scraps between lines of text.
        are_rows += found + [False] * (len(run) - len(found))
    return are_rows


def _without_numbers(texts: list[str], typical: _TypicalRow) -> list[bool]:
    """Which lines are rows, and not the sizes, endpoints and counts that stand between mazes."""
    found = {text: typical.odd_numbers(text) for text in set(texts)}
    numbers = [found[text] for text in texts]
    runs = [(key, len(list(run))) for key, run in groupby(map(bool, numbers))]
    are_rows: list[bool] = []
    is_complete = False  # Whether the rows so far are as many as their header states.
    for (are_numbers, count), (_, rows_below) in pairwise([*runs, (False, 0)]):
        first = len(are_rows)
        if not are_numbers:
            is_size = not first and typical.is_size(texts[0], count - 1)
            are_rows += [not is_size] + [True] * (count - 1)
            is_complete |= is_size
            continue
        states_rows = any(rows_below in each for each in numbers[first : first + count])
        new = set("".join(texts[first : first + count])) - typical.alphabet
        is_new = bool(new - set("123456789") if first else new)
        # Among digits, a short line may be a row that was cut short.
        is_header = not typical.has_digits or is_complete or is_new or (states_rows and not first)
        are_rows += [not is_header] * count
        is_complete = is_header and states_rows
    return are_rows
