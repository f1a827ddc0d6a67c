"""Drives the sound device. If the device is missing or fails, the game goes on in silence and says so once."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from math import log10
from typing import Any

import numpy as np
import pyglet.media
from pyglet.media.drivers.base import AbstractAudioPlayer

from game.audio.effects import WHINE_SPIN, crowd, effect, whine
from game.audio.instruments import RATE, Samples
from game.audio.sources import Clip, Endless, Stream
from game.audio.themes import theme_named

MOST_DRIFT = 0.012  # s between the music and the simulation before the music is moved
DRIFT_PATIENCE = 20  # frames in a row, so that one late frame does not make it skip
JUMP = 0.15  # s of drift that is put right at once
PITCH_STEP = 0.015  # the least change in the whine that is worth a call to the driver
MOST_AT_ONCE = 6  # effects
THEME_LEVEL = 0.7  # of the music's volume
THEME_WAIT, THEME_FADE = 0.3, 0.3  # s before a theme is mixed, so that its screen is drawn first; s to fade it out


@contextmanager
def _unsynchronised() -> Iterator[None]:
    """Stop pyglet from dropping samples to hold a player to the clock, which clicks at any pitch but 1."""
    player: Any = AbstractAudioPlayer
    usual = player.audio_desync_time_critical, player.audio_desync_time_minor
    player.audio_desync_time_critical = player.audio_desync_time_minor = 1e6
    try:
        yield
    finally:
        player.audio_desync_time_critical, player.audio_desync_time_minor = usual


def millibels(gain: float) -> int:
    """Return a gain as DirectSound takes it. pyglet's own formula would play half the volume as a third."""
    return round(2000 * log10(max(1e-5, min(1.0, gain))))


class Speakers:
    def __init__(self, notify: Callable[[str], None], new_player: Callable[[], Any] | None = None) -> None:
        self._notify, self._new_player = notify, new_player or pyglet.media.Player
        driver = type(pyglet.media.get_audio_driver()).__name__
        self.working = new_player is not None or driver != "SilentDriver"
        self._pitch_compounds = "Pulse" in driver  # that driver multiplies each pitch onto the last
        if driver == "DirectSoundDriver":
            vars(import_module("pyglet.media.drivers.directsound.adaptation"))["_gain2db"] = millibels
        self.music_volume = self.effects_volume = 1.0
        self.delay = 0.0  # s from playing a sound to its being heard. Callers play timed sounds that much earlier.
        self._music: Any = None
        self._loops: dict[Callable[[], Samples], Any] = {}
        self._effects: list[Any] = []
        self._clips: dict[str, Clip] = {}
        self._pitch, self._drifting = 1.0, 0
        self._theme: Any = None  # its player
        self._theme_name, self._theme_age = "", 0.0
        self._theme_stream: Stream | None = None

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # each driver has exceptions of its own
            self.working = False
            for player in filter(None, (self._music, self._theme, *self._loops.values())):
                with suppress(Exception):  # The device may be gone.
                    player.pause()
            self._music, self._theme, self._loops = None, None, {}
            self._notify(f"The sound device failed ({error}); playing on in silence.")

    def follow(self, song: Clip | Stream, seconds: float | None) -> None:
        """Keep the music at this time; None stops it. The simulation is the clock, and never waits for the music."""
        if not self.working:
            return
        with self._guarded():
            if seconds is None or not 0 <= seconds < float(song.duration) - 0.01:
                self._stop_music()
            elif self._music is None or self._music.source is None:
                self._stop_music()
                self._music = self._new_player()
                self._music.volume = self.music_volume
                self._music.queue(song)
                self._music.seek(seconds)
                self._music.play()
            else:
                drift = abs(self._music.time - seconds)
                self._drifting = self._drifting + 1 if drift > MOST_DRIFT else 0
                if drift > JUMP or self._drifting > DRIFT_PATIENCE:
                    self._music.seek(seconds)
                if self._music.volume != self.music_volume:
                    self._music.volume = self.music_volume

    def theme(self, name: str, seconds: float) -> None:
        """Keep a theme playing, from screen to screen. Call this in each frame. An empty name is silence."""
        if not self.working:
            return
        name, volume = name if self.music_volume else "", THEME_LEVEL * self.music_volume
        with self._guarded():
            if name != self._theme_name:
                if self._theme is None or not self._fade_theme(seconds):
                    self._theme_name, self._theme_age, self._theme_stream = name, 0.0, None
            elif self._theme is not None:
                if self._theme.volume != volume:
                    self._theme.volume = volume
            elif name:
                self._theme_age += min(seconds, 0.1)
                if self._theme_age > THEME_WAIT:
                    self._start_theme(volume)

    def _fade_theme(self, seconds: float) -> bool:
        """Turn the theme down, and return whether it can still be heard."""
        self._theme.volume = max(0.0, self._theme.volume - THEME_LEVEL * self.music_volume * seconds / THEME_FADE)
        if self._theme.volume and self.music_volume:
            return True
        self._theme.pause()
        self._theme.delete()
        self._theme = None
        return False

    def _start_theme(self, volume: float) -> None:
        self._theme_stream = self._theme_stream or Stream(theme_named(self._theme_name), is_endless=True)
        if self._theme_stream.rendition.prepare(0):
            with _unsynchronised():
                self._theme = self._new_player()
                self._theme.volume = volume
                self._theme.queue(self._theme_stream)
                self._theme.play()

    def music_seconds(self) -> float | None:
        """Return how far the music has got by the sound device's clock, or None if none is playing."""
        return None if self._music is None else float(self._music.time)

    def play(self, name: str, after: float = 0.0, is_vital: bool = False) -> None:
        """Play an effect after some seconds of silence. A vital one has room kept for it when many are playing."""
        if not self.working or not self.effects_volume:
            return
        with self._guarded():
            for player in [player for player in self._effects if player.source is None]:
                self._effects.remove(player)
                player.delete()
            if len(self._effects) < MOST_AT_ONCE * (1 + is_vital):
                if name not in self._clips:
                    self._clips[name] = Clip(effect(name))
                player = self._new_player()
                player.volume = self.effects_volume
                player.queue(Clip(np.pad(effect(name), (round(after * RATE), 0))) if after else self._clips[name])
                player.play()
                self._effects.append(player)

    def spin(self, spin: float) -> None:
        """Set the bearing's whine for a spin in rad/s."""
        self._loop(whine, min(1.0, spin / WHINE_SPIN))
        pitch = max(0.5, min(1.6, spin / WHINE_SPIN))
        if spin and whine in self._loops and abs(pitch / self._pitch - 1) > PITCH_STEP:
            with self._guarded():
                self._loops[whine].pitch = pitch / self._pitch if self._pitch_compounds else pitch
                self._pitch = pitch

    def crowd(self, excitement: float) -> None:
        self._loop(crowd, excitement)

    def _loop(self, sound: Callable[[], Samples], level: float) -> None:
        if not self.working or (sound not in self._loops and not level):
            return
        with self._guarded():
            if sound not in self._loops:
                with _unsynchronised():
                    player = self._loops[sound] = self._new_player()
                    player.volume = 0.0
                    player.queue(Endless(sound()))
                    player.play()
            player, volume = self._loops[sound], self.effects_volume * level
            if abs(volume - player.volume) > 0.01 or (not volume and player.volume):
                player.volume = max(0.0, player.volume + max(-0.2, min(0.2, volume - player.volume)))

    def _stop_music(self) -> None:
        if self._music is not None:
            self._music.pause()
            self._music.delete()
            self._music = None

    def hush(self) -> None:
        with self._guarded():
            self._stop_music()
            for player in self._loops.values():
                player.pause()
                player.delete()
            self._loops, self._pitch = {}, 1.0
