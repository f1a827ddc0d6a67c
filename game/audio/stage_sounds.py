"""Plays a stage's sounds, whether it is live or a replay."""

from collections.abc import Callable, Iterable, Sequence
from math import exp

from components.command import TICK_RATE
from components.definitions.content import Content
from components.events import Credited, Missed
from components.music import Music
from game.audio.effects import sound_of, sound_of_grade
from game.audio.instruments import RATE
from game.audio.pitches import Pitches, slowed
from game.audio.songs import song_for
from game.audio.sources import Clip, Stream
from game.audio.speakers import Speakers
from game.audio.synthesis import Rendition
from game.choices import Setup
from game.staging import PRACTICE_SECONDS, music_for, song_seconds
from systems.music import beat_seconds, half_beat_at, tick_of_half_beat
from systems.rendering.scene import Moment

STIR = 0.07  # the share of the way to its loudest that the crowd goes for each click
EBB = 25.0  # s, the time constant with which the crowd calms down
LAYERS_FROM = (4, 10)  # landings in a row, at which each layer of a track joins
MURMUR, GROAN_FROM = 0.08, 0.3  # the crowd's quietest level, and the excitement above which it groans at a miss
LEAST_PICKUP = 0.24  # s. If half a beat is shorter than this, a pickup comes a whole beat before its cue.
SCHEDULED_AHEAD = 0.12  # s before a pickup at which it is handed to the speakers, which is longer than any frame
LATEST_PICKUP = 0.02  # s. One that would be later than this is left out, since it would mislead.
REWOUND = 0.05  # s by which the round's clock must go back, as it does in a retry, for pickups to be played again


def pickup_tick(music: Music, tick: int) -> int:
    """Return the tick of a note's pickup, which is the wood block that sounds just before the note to announce it."""
    before = 1 if beat_seconds(music, tick) / 2 >= LEAST_PICKUP else 2
    return tick_of_half_beat(music, round(half_beat_at(music, tick)) - before)


class StageSounds:
    def __init__(
        self, speakers: Speakers, content: Content, setup: Setup, notify: Callable[[str], None], pace: float = 1.0
    ) -> None:
        """At a `pace` under 1, the music is slowed with the game."""
        self._pace, self._has_crowd = pace, setup.round is not None
        self.excitement = self._heard_at = 0.0
        self.speakers, self._repeats = speakers, song_seconds(content, setup) is None
        self._song: Clip | Stream | None = None
        self._pitches: Pitches | Rendition | None = None
        self._streak = 0
        if setup.own_music:
            # The song is loaded even with no speakers, so that the player is told if their own file is missing.
            if (song := song_for(content, setup, notify)) is not None:
                self._song, self._pitches = Clip(song, round(RATE * pace)), Pitches(song)
        elif speakers.working:
            seconds = song_seconds(content, setup) or PRACTICE_SECONDS
            self._pitches = Rendition(content.music[setup.music], seconds, self._repeats)
            self._song = Stream(self._pitches, round(RATE * pace))
        self._music = music_for(content, setup)
        self._announced: tuple[int, ...] = ()  # the ticks of the latest notes whose pickups have been scheduled
        self._announced_at = 0.0  # s, by the round's clock

    def grade(self, grade: str, error: float | None, tick: int) -> None:
        """Play the sound of a note that has just been graded. A hit has the pitch that leads the song."""
        pitch = slowed(self._pitches.pitch_at(tick / TICK_RATE), self._pace) if self._pitches else 0
        self.speakers.play(sound_of_grade(grade, error, pitch), is_vital=True)

    def announce(self, notes: Iterable[tuple[int, int]], now: float, speed: float) -> None:
        """Schedule the pickup of each note that is near.

        A note is a tick and the side of its hand. The round's clock is at `now` seconds, and runs at `speed`.
        """
        if now < self._announced_at - REWOUND:
            self._announced = ()
        self._announced_at = now
        for tick, side in notes if speed else ():
            when = pickup_tick(self._music, tick) / TICK_RATE
            wait = (when - now) / (speed * self._pace) - self.speakers.delay
            if wait > SCHEDULED_AHEAD:
                break
            if tick not in self._announced:
                self._announced = (*self._announced[-8:], tick)
                # The music's own clock says how far off that moment is, however late this frame has come.
                heard = self.speakers.music_seconds() if speed == 1 else None
                wait = wait if heard is None else self._until(when / self._pace, heard)
                if wait > -LATEST_PICKUP:
                    self.speakers.play(f"pickup-{side}", max(0.0, wait), is_vital=True)

    def _until(self, seconds: float, heard: float) -> float:
        """Return the time from one place in the song to a nearby one, which may be across the join of a repeat."""
        assert self._song is not None
        length = float(self._song.duration)
        return (seconds - heard + length / 2) % length - length / 2

    def is_ready(self, seconds: float) -> bool:
        """Say whether the music can go on from this time without a wait. If it cannot, it is made ready."""
        if not isinstance(self._song, Stream):
            return True
        at, rendition = round(max(0.0, seconds + self.speakers.delay) * RATE), self._song.rendition
        return rendition.prepare(at % rendition.length if self._repeats else at)

    def play(self, moments: Sequence[Moment], seconds: float | None, spin: float) -> None:
        """Play a frame's sounds. `seconds` is the round's clock, or None if time is not at its true speed."""
        seconds = None if seconds is None else seconds + self.speakers.delay * self._pace
        if self._has_crowd:
            self._stir_crowd(moments, seconds)
        for name in dict.fromkeys(filter(None, (sound_of(moment.event) for moment in moments))):
            self.speakers.play(name)
        if isinstance(self._song, Stream):
            self._follow_streak(self._song, moments)
            if seconds is not None and seconds < 0:
                self._song.rendition.prepare(0)  # The first bars are mixed during the count-in.
        if self._song is not None:
            length, seconds = float(self._song.duration), seconds and seconds / self._pace
            self.speakers.follow(self._song, seconds % length if self._repeats and seconds and seconds > 0 else seconds)
        self.speakers.spin(abs(spin))

    def _follow_streak(self, song: Stream, moments: Sequence[Moment]) -> None:
        for *_, event in moments:
            self._streak = 0 if isinstance(event, Missed) else self._streak + isinstance(event, Credited)
        song.layers = sum(self._streak >= least for least in LAYERS_FROM)

    def _stir_crowd(self, moments: Sequence[Moment], seconds: float | None) -> None:
        """Update the crowd's noise, which builds with every landing, ebbs through a lull, and is silenced by a miss."""
        if seconds is not None:
            self.excitement *= exp(-max(0.0, seconds - self._heard_at) / EBB)
            self._heard_at = seconds
        for *_, event in moments:
            if isinstance(event, Credited):
                self.excitement += (1 - self.excitement) * min(1.0, STIR * event.worth)
            elif isinstance(event, Missed):
                if self.excitement > GROAN_FROM:
                    self.speakers.play("groan")
                self.excitement = 0.0
        self.speakers.crowd(0.0 if seconds is None else MURMUR + (1 - MURMUR) * self.excitement**2)
