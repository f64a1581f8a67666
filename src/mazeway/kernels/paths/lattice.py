# cython: infer_types=True
"""Count the paths across a part of the square lattice, one edge at a time, row by row.

There is a tally for each word (see `words.py`): the ways to pick edges so far that cross the
current row in that way. The tallies are one dense array, updated in place, after Iwashita,
Nakazawa, Kawahara, Uno and Minato (2013). The cell at the current column may be full already,
with two edges. Such states are words without that letter, and are kept after the others.

Words that share a prefix are next to one another, so each rule adds whole runs of tallies.
"""

from typing import Any

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memcpy, memmove, memset
from cython.cimports.mazeway.kernels.basics.job import Job, tick
from cython.cimports.mazeway.kernels.paths.tallies import Tallies, add, clear, move, rotate
from cython.cimports.mazeway.kernels.paths.words import (
    CLOSE,
    EMPTY,
    LETTERS,
    LOOSE,
    MAX_LENGTH,
    OPEN,
    Place,
    Words,
    partner_of,
    rank_of,
)


@cython.final
@cython.cclass
class Sweep:
    """Call `cross` for each cell in turn, and `end_here` before that at the start and the goal."""

    job: Job
    words: Words
    tallies: Tallies
    bits: cython.Py_ssize_t
    finished: object  # the paths that are complete

    column: cython.int
    right: cython.bint
    down: cython.bint
    word: cython.char[MAX_LENGTH]
    # After each prefix of `word`: its place, and where its run of full states begins.
    places = cython.declare(cython.pointer[Place][MAX_LENGTH])
    full_runs: int64_t[MAX_LENGTH]

    def __init__(self, job: Job, words: Words, bits: int, entry: int | None) -> None:
        """The path comes into the first row at the column `entry`, if there is one."""
        self.job = job
        self.words = words
        self.bits = bits
        self.tallies = Tallies(job, words.states, bits)
        self.tallies.planes[0][self.rank_of_loose([] if entry is None else [entry])] = 1
        self.finished = 0

    def total(self, way_out: int | None) -> Any:
        """The paths, counting those that leave the last row at the column `way_out`."""
        if way_out is None:
            return self.finished
        return self.tallies.value(self.rank_of_loose([way_out]))

    def cross(self, column: int, right: bool, down: bool, done: float) -> None:
        """Decide on the edge to the right of a cell. `right` and `down` say which edges exist."""
        self.job.stage_done = done
        self.column, self.right, self.down = column, right, down
        if right and self.words.loose_ends == 2:
            self.finished += self.tallies.value(self.rank_of_loose([column, column + 1]))
        with cython.nogil:
            self.tallies.make_room()
            self.each_prefix(0, self.words.root, 0, self.words.root.endings)

    def end_here(self, column: int, words: Words) -> None:
        """The path ends at this cell, so from now on the words have one more loose end."""
        if self.words.loose_ends:
            self.finished += self.tallies.value(self.rank_of_loose([column]))
        tallies: Tallies = Tallies(self.job, words.states, self.bits)
        self.column = column
        with cython.nogil:
            self.tallies.make_room()
            while tallies.digits < self.tallies.digits:
                tallies.add_digit()
            self.each_word(0, self.words.root, 0, words, tallies)
        self.words, self.tallies = words, tallies

    @cython.cfunc
    def rank_of_loose(self, columns: list[int]) -> int64_t:
        """The rank of the word that is empty but for loose ends at these columns."""
        memset(self.word, EMPTY, MAX_LENGTH)
        for column in columns:
            self.word[column] = LOOSE
        return rank_of(self.words.root, self.word, self.words.length)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def each_prefix(
        self, length: cython.int, place: cython.pointer[Place], run: int64_t, full_run: int64_t
    ) -> cython.int:
        if length == self.column:
            if self.right:
                self.take_or_leave_edge(place, run, full_run)
            else:
                move(self.tallies, run, full_run, place.shorter.endings)
            if not self.down:
                self.forbid_way_down(place, run, full_run)
            return tick(self.job, (place.endings + 4) * self.tallies.digits)
        self.places[length] = place
        self.full_runs[length] = full_run
        letter: cython.int
        for letter in range(LETTERS):
            if place.after[letter].endings:
                self.word[length] = letter
                self.each_prefix(
                    length + 1,
                    place.after[letter],
                    run + place.before[letter],
                    full_run + place.shorter.before[letter],
                )
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def take_or_leave_edge(
        self, place: cython.pointer[Place], run: int64_t, full_run: int64_t
    ) -> cython.void:
        """The edge acts on the two letters after the prefix. Leaving it out changes no word."""
        short = place.shorter
        letter: cython.int
        for letter in range(CLOSE, LETTERS):
            # An end moves right, or moves left and fills the next cell; a full cell is passed.
            if short.after[letter].endings:
                rotate(
                    self.tallies,
                    run + pair(place, EMPTY, letter),
                    run + pair(place, letter, EMPTY),
                    full_run + short.before[letter],
                    short.after[letter].endings,
                )
        count = short.after[EMPTY].endings
        if count:
            add(self.tallies, run + pair(place, OPEN, CLOSE), run, count)  # a new piece
            move(self.tallies, run, full_run, count)
            if endings(place, CLOSE, OPEN):
                add(self.tallies, full_run, run + pair(place, CLOSE, OPEN), count)
        # The other ways to join two pieces also change the letter at a far end.
        self.join_leftward(place, run, CLOSE, CLOSE, CLOSE)
        if self.words.loose_ends:
            self.join_leftward(place, run, CLOSE, LOOSE, LOOSE)
            self.join_leftward(place, run, LOOSE, CLOSE, LOOSE)
            self.join_rightward(place, run, full_run, LOOSE, OPEN, LOOSE)
            self.join_rightward(place, run, full_run, OPEN, LOOSE, LOOSE)
        self.join_rightward(place, run, full_run, OPEN, OPEN, OPEN)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def join_leftward(
        self,
        place: cython.pointer[Place],
        run: int64_t,
        first: cython.int,
        second: cython.int,
        becomes: cython.int,
    ) -> cython.void:
        """The last open bracket of the prefix changes: to an earlier letter, whose turn is over."""
        if endings(place, first, second):
            far: cython.int = partner_of(self.word, self.column, CLOSE)
            self.word[far] = becomes
            target = rank_of(self.places[far].shorter, self.word + far, self.column - far)
            self.word[far] = OPEN
            source = run + pair(place, first, second)
            add(self.tallies, self.full_runs[far] + target, source, endings(place, first, second))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def join_rightward(
        self,
        place: cython.pointer[Place],
        run: int64_t,
        full_run: int64_t,
        first: cython.int,
        second: cython.int,
        becomes: cython.int,
    ) -> cython.void:
        """The first unmatched closing bracket of the suffix changes."""
        if endings(place, first, second):
            source = run + pair(place, first, second)
            onward = place.after[first].after[second]
            self.reopen(onward, source, place.shorter.after[EMPTY], full_run, 0, becomes)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reopen(
        self,
        old: cython.pointer[Place],
        source: int64_t,
        new: cython.pointer[Place],
        target: int64_t,
        depth: cython.int,
        becomes: cython.int,
    ) -> cython.void:
        """Spell the old and the new suffix side by side, as far as the bracket that changes."""
        letter: cython.int
        for letter in range(LETTERS):
            count = old.after[letter].endings
            if count and letter == CLOSE and depth == 0:
                add(self.tallies, target + new.before[becomes], source + old.before[CLOSE], count)
            elif count:
                self.reopen(
                    old.after[letter],
                    source + old.before[letter],
                    new.after[letter],
                    target + new.before[letter],
                    depth + (letter == OPEN) - (letter == CLOSE),
                    becomes,
                )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def forbid_way_down(
        self, place: cython.pointer[Place], run: int64_t, full_run: int64_t
    ) -> cython.void:
        """Forget the states in which a piece ends at the current column."""
        clear(self.tallies, run + place.before[CLOSE], place.endings - place.before[CLOSE])
        short = place.shorter
        clear(
            self.tallies,
            full_run + short.before[CLOSE],
            self.right * (short.endings - short.before[CLOSE]),
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=False)
    def each_word(
        self,
        length: cython.int,
        place: cython.pointer[Place],
        rank: int64_t,
        words: Words,
        tallies: Tallies,
    ) -> cython.int:
        """Add each tally to that of the word that it becomes when the path ends at the column."""
        letter: cython.int
        if length < words.length:
            for letter in range(LETTERS):
                if place.after[letter].endings and (length != self.column or letter != LOOSE):
                    self.word[length] = letter
                    onward = place.after[letter]
                    self.each_word(length + 1, onward, rank + place.before[letter], words, tallies)
            return 0
        digit: cython.int
        for digit in range(self.tallies.digits):
            # A word that cannot occur may nest the new loose end too deeply to have a rank.
            if self.tallies.planes[digit][rank]:
                tally = tallies.planes[digit] + rank_when_ended(self.word, self.column, words)
                tally[0] += self.tallies.planes[digit][rank]
                tallies.written |= tally[0]
        return tick(self.job, 4 * self.tallies.digits)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def rank_when_ended(old: cython.p_char, column: cython.int, words: Words) -> int64_t:
    word = cython.declare(cython.char[MAX_LENGTH])
    memcpy(word, old, MAX_LENGTH)
    if word[column] == EMPTY:
        word[column] = LOOSE
        return rank_of(words.root, word, words.length)
    word[partner_of(word, column, word[column])] = LOOSE
    memmove(word + column, word + column + 1, words.length - column - 1)
    return words.root.endings + rank_of(words.root.shorter, word, words.length - 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def pair(place: cython.pointer[Place], first: cython.int, second: cython.int) -> int64_t:
    """How many endings come before those that begin with these two letters."""
    return place.before[first] + place.after[first].before[second]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def endings(place: cython.pointer[Place], first: cython.int, second: cython.int) -> int64_t:
    return place.after[first].after[second].endings
