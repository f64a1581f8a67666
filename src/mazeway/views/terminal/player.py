"""The clock of the terminal player, and what each key does to it."""

import math
from fractions import Fraction

from mazeway.playback.timeline import Timeline
from mazeway.views.options import natural_speed

_NATURAL_SECONDS = 20
_SLOWEST, _FASTEST = 0.125, 1e9


class Player:
    def __init__(self, timelines: list[Timeline], speed: float | None) -> None:
        self.timelines = timelines
        self.length = max(len(timeline.visits) for timeline in timelines)
        self.speed = speed or natural_speed(self.length, _NATURAL_SECONDS)
        self.beats: float | Fraction = 0
        self.paused = False
        self.other_view = False
        """On a map that does not fit: whether to swap the overview and the close-up."""

    @property
    def finished(self) -> bool:
        return self.beats >= self.length

    @property
    def positions(self) -> list[int]:
        """Where each search stands. A fraction of a beat goes that far through its events."""
        beats = [timeline.beat(int(self.beats)) for timeline in self.timelines]
        return [events.start + int(self.beats % 1 * len(events)) for events in beats]

    def wait(self, seconds: float) -> None:
        if not self.paused:
            self.beats = min(self.beats + seconds * self.speed, self.length)

    def press(self, key: str) -> None:
        match key:
            case " " if self.finished:
                self.beats, self.paused = 0, False
            case " ":
                self.paused = not self.paused
            case "+" | "=":
                self.speed = min(self.speed * 2, _FASTEST)
            case "-" | "_":
                self.speed = max(self.speed / 2, min(self.speed, _SLOWEST))
            case "z":
                self.other_view = not self.other_view
            case "right":
                self._stop_at(self._one_event_on(1))
            case "left":
                self._stop_at(self._one_event_on(-1))
            case "down":
                self._stop_at(math.floor(self.beats) + 1)
            case "up":
                self._stop_at(math.ceil(self.beats) - 1)
            case "home":
                self._stop_at(0)
            case "end":
                self._stop_at(self.length)

    def _stop_at(self, beats: int | Fraction) -> None:
        self.beats, self.paused = min(max(beats, 0), self.length), True

    def _one_event_on(self, direction: int) -> Fraction:
        """The search with the most events in this beat moves by one, and the rest keep pace."""
        beat = int(self.beats)
        event = int(self.beats % 1 * self._events_in(beat)) + direction
        if event < 0 < beat:
            return beat - Fraction(1, self._events_in(beat - 1))
        return beat + Fraction(event, self._events_in(beat))

    def _events_in(self, beat: int) -> int:
        return max(1, *(len(timeline.beat(beat)) for timeline in self.timelines))
