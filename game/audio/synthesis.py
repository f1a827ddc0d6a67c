"""Turns a Track into samples. Bars are mixed on another thread just before they are heard, so nothing waits."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from math import ceil
from threading import Lock

import numpy as np

from components.definitions.music import Track
from components.music import BEATS_PER_BAR
from game.audio.instruments import RATE, Samples
from game.audio.mixing import LONGEST_RING, mixed
from game.audio.score import STEPS_PER_BAR, bars_of, bars_of_section, layer_of, notes_of, pitch_at

PEAK = 0.5  # of full scale, which leaves room for the stage's own sounds
LOUDNESS = 0.105  # the weighted root mean square to which the strongest section of every track is brought
KNEE = 0.35  # of full scale, above which peaks are rounded off so that none reaches PEAK
MOST_ROUNDED = 0.1  # % of samples that may pass PEAK before rounding, so that a sparse track is not distorted
LAYER_LEVEL = 1.3
AHEAD = 5.0  # s of music that are kept ready
KEPT_BARS = 16
FADE, LOOP_FADE = 0.7, 0.02  # s, at the end of a song and of one that repeats
_MIXER = ThreadPoolExecutor(1, "music")


def mix_into(mix: Samples, wave: Samples, seconds: float, level: float = 1.0) -> None:
    """Add a mono sound to both channels of a stereo one."""
    start = round(seconds * RATE)
    wave = wave[: max(0, len(mix) - start)]
    mix[start : start + len(wave)] += np.float32(level) * wave[:, None]


def weighted_level(rows: Samples) -> float:
    """Return the root mean square, weighted roughly as the ear is: less of the deep bass, and 4 dB more treble."""
    size = 2048
    blocks = rows[:, : rows.shape[1] // size * size].reshape(-1, size)
    squared = np.fft.rfftfreq(size, 1 / RATE) ** 2
    weights = squared / (squared + 60**2) * (1 + 1.5 * squared**2 / (squared**2 + 1500**4))
    return float(np.sqrt(2 * (np.abs(np.fft.rfft(blocks, norm="ortho")) ** 2 @ weights).mean() / size))


def _rounded(rows: Samples) -> Samples:
    loud = np.abs(rows) > KNEE
    peaks = rows[loud]
    rows[loud] = np.sign(peaks) * (KNEE + (PEAK - KNEE) * np.tanh((np.abs(peaks) - KNEE) / (PEAK - KNEE)))
    return rows


class Rendition:
    """A rendition is a track fitted to a length, of which any part can be read, from any thread."""

    def __init__(self, track: Track, seconds: float, repeats: bool = False, has_layers: bool = True) -> None:
        """A rendition that `repeats` ends at its last bar line, and has no last chord."""
        self.track, self.layers = track, len(track.layers) * has_layers
        self._bars, self._bar = bars_of(track, seconds), BEATS_PER_BAR * 60 / track.bpm * RATE
        if repeats:
            self._bars.pop()
        self.length = round(len(self._bars) * self._bar if repeats else seconds * RATE)  # in samples
        self._repeats, self._fade = repeats, (LOOP_FADE if repeats else FADE) * RATE
        self._reach = 1 + ceil(LONGEST_RING * RATE / self._bar)  # the earlier bars that may still be ringing
        self._mixes: dict[int, Future[list[Samples]]] = {}
        self._lock, self._prepared = Lock(), -1

    @cached_property
    def _gain(self) -> float:
        """Measure two bars of the strongest section, since waiting to hear the whole track would take too long."""
        section = max(self.track.sections, key=lambda each: each.energy)
        bars = bars_of_section(self.track, section, 8)[1:3]
        mixes = [mixed(self.track, bar, notes_of(self.track, bar)) for bar in bars]
        rows = np.hstack([mix[:, : int(self._bar)] for mix in mixes])
        peak = float(np.percentile(np.abs(rows), 100 - MOST_ROUNDED))
        return min(LOUDNESS / max(weighted_level(rows), 0.03), PEAK / max(peak, 0.1))

    def _stems(self, index: int) -> list[Samples]:
        track, bar = self.track, self._bars[index]
        layers = [mixed(track, bar, layer_of(track, bar, layer), is_layer=True) for layer in range(self.layers)]
        return [self._gain * mixed(track, bar, notes_of(track, bar)), *(self._gain * LAYER_LEVEL * x for x in layers)]

    def _mix_of(self, index: int) -> Future[list[Samples]]:
        """Return a bar's mix, and start it if it is not in the cache. The cache drops the least recently used bar."""
        with self._lock:
            self._mixes[index] = mix = self._mixes.pop(index, None) or _MIXER.submit(self._stems, index)
            if len(self._mixes) > KEPT_BARS:
                del self._mixes[next(iter(self._mixes))]
            return mix

    def _sounding(self, start: int, end: int) -> range:
        return range(max(0, int(start / self._bar) - self._reach), min(len(self._bars), ceil(end / self._bar)))

    def prepare(self, start: int) -> bool:
        """Start to mix what follows a sample, and say whether the bar that it is in is ready."""
        here = min(len(self._bars) - 1, int(start / self._bar))
        if here != self._prepared:
            self._prepared, end = here, round((here + 1) * self._bar + AHEAD * RATE)
            for index in (*self._sounding(start, end), *self._sounding(0, (end - self.length) * self._repeats)):
                self._mix_of(index)
        return self._mix_of(here).done()

    def read(self, start: int, count: int, layers: Sequence[Samples | float] = ()) -> Samples:
        """Return stereo samples, with each layer at a gain. It waits for any bar that is not ready."""
        end = max(start, min(self.length, start + count))
        stems = np.zeros((1 + len(layers), 2, end - start), np.float32)
        for index in self._sounding(start, end):
            first = round(index * self._bar)
            for stem, mix in zip(stems, self._mix_of(index).result(), strict=False):
                part, at = mix[:, max(0, start - first) : end - first], max(0, first - start)
                stem[:, at : at + part.shape[1]] += part
        rows = stems[0]
        for stem, gain in zip(stems[1:], layers, strict=True):
            rows += gain * stem
        fading = np.arange(max(start, self.length - round(self._fade)), end)
        rows[:, rows.shape[1] - len(fading) :] *= (self.length - 1 - fading) / self._fade
        return _rounded(rows).T

    def pitch_at(self, seconds: float) -> int:
        """Return the note that leads the music at a time, in semitones above C."""
        # A cue is on the grid only to the nearest tick, so the music is read half a sixteenth later.
        bar, part = divmod((max(0.0, seconds) * RATE / self._bar + 0.5 / STEPS_PER_BAR) % len(self._bars), 1)
        return pitch_at(self.track, self._bars[int(bar)], part * STEPS_PER_BAR)


def synthesise(track: Track, seconds: float) -> Samples:
    """Return the whole track in stereo, without the layers that a streak adds."""
    rendition = Rendition(track, seconds, has_layers=False)
    song, block = np.empty((rendition.length, 2), np.float32), 2 * RATE
    for start in range(0, rendition.length, block):
        song[start : start + block] = rendition.read(start, block)
    return song
