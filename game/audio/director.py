"""Plays a stage's sounds, whether it is live or a replay."""

from collections.abc import Callable, Iterable

from components.definitions.content import Content
from game.audio.effects import sound_of
from game.audio.instruments import RATE
from game.audio.songs import song_for
from game.audio.speakers import Clip, Speakers
from game.choices import Setup
from game.staging import song_seconds
from systems.rendering.scene import Moment


class Director:
    def __init__(
        self, speakers: Speakers, content: Content, setup: Setup, notify: Callable[[str], None], pace: float = 1.0
    ) -> None:
        """At a `pace` under 1, the music is slowed with the game."""
        self._pace = pace
        self.speakers, self._repeats = speakers, song_seconds(content, setup) is None
        # Even with no speakers, a missing file of the player's is worth a word.
        song = song_for(content, setup, notify) if speakers.working or setup.own_music else None
        self._song = None if song is None else Clip(song, round(RATE * pace))

    def grade(self, grade: str) -> None:
        """Of a timed input that the player has just made."""
        if grade == "perfect":
            self.speakers.play("choose")

    def play(self, moments: Iterable[Moment], seconds: float | None, spin: float) -> None:
        """`seconds` is where the music should be, or None when time is not running at its true speed."""
        for name in dict.fromkeys(filter(None, (sound_of(moment.event) for moment in moments))):
            self.speakers.play(name)
        if self._song is not None:
            length, seconds = float(self._song.duration), seconds and seconds / self._pace
            self.speakers.follow(self._song, seconds % length if self._repeats and seconds and seconds > 0 else seconds)
        self.speakers.spin(abs(spin))
