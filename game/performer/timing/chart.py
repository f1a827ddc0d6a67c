"""Places the notes of one element on the music's grid of beats and half-beats."""

from math import ceil, floor

from components.command import ticks
from components.music import Music
from game.performer.timing.cues import Act, Cue, CueKind
from systems.music import half_beat_at, tick_of_half_beat

EARLIEST, LATEST = -2, 5  # ticks from a half-beat within which a landing is on it. People mind an early one more.


class Chart:
    """A Chart places one element's notes on half-beats. The first note to claim a half-beat keeps it."""

    def __init__(self, name: str, music: Music, windows: dict[CueKind, float], after: int, aim: int | None) -> None:
        self._name, self._music, self._windows, self._placed = name, music, windows, dict[int, Cue]()
        self.first = floor(half_beat_at(music, after + 0.5)) + 1  # the earliest half-beat that may have a note
        # Acts are measured from the landing, so that a few ticks' error in it cannot change the trick's rhythm.
        late = 0 if aim is None else aim - self.tick_of(round(half_beat_at(music, aim)))
        self._late = late if EARLIEST <= late <= LATEST else 0

    def tick_of(self, number: int) -> int:
        return tick_of_half_beat(self._music, number)

    def span(self, tick: int, seconds: float) -> int:
        """Return the fewest half-beats that last for these seconds before a tick."""
        return ceil(half_beat_at(self._music, tick) - half_beat_at(self._music, tick - ticks(seconds)))

    def _half_window(self, kind: CueKind) -> int:
        return max(1, ticks(self._windows[kind] / 2))

    def nearest(self, act: Act, deadline: int | None = None) -> int:
        """Return the half-beat nearest to an act, or an earlier one if its window must be closed by a deadline."""
        number = round(half_beat_at(self._music, act.tick - self._late))
        if deadline is None:
            return number
        return min(number, floor(half_beat_at(self._music, deadline - self._half_window(act.kind) + 0.5)))

    def put(self, number: int, act: Act, is_vital: bool) -> None:
        if number >= self.first and number not in self._placed:
            half_window = self._half_window(act.kind)
            self._placed[number] = Cue(act.kind, self.tick_of(number), half_window, act.side, is_vital, self._name)

    def cues(self) -> tuple[Cue, ...]:
        return tuple(self._placed[number] for number in sorted(self._placed))
