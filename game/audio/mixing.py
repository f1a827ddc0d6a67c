"""Mixes the notes of one bar into two rows of samples, for left and right, which ring on past the bar's end."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from components.definitions.music import Track
from game.audio.instruments import (
    BASSES,
    CHORDS,
    ECHOED,
    INSTRUMENTS,
    RATE,
    Samples,
    hertz_of,
    noise,
    shaped,
    sine,
    times,
)
from game.audio.score import STEPS_PER_BAR, Bar, Note

ECHOES = ((3, 0.24, 0), (6, 0.12, 1))  # sixteenths later, level, and channel
ROOM_SECONDS, ROOM_LEVEL, ROOM_BLOCK = 1.1, 0.3, 32_768
DRY = ("kick", "hat", "shaker", "ride", "crash", *BASSES)  # Reverb would only blur these.
LONGEST_RING = 1.6 + ROOM_SECONDS  # s for which a note or its last echo can be heard after its written end
ACCENTS = (1.0, 0.75, 0.9, 0.75)  # of each sixteenth of a beat, for the instruments that play runs
ACCENTED = ("hat", "shaker", "ride", "pluck", "mallet")
QUIETEST = 0.65  # the level of a section that has no energy
RISER_LEVEL = 0.3


@lru_cache(maxsize=256)
def _wave(instrument: str, pitch: int, seconds: float) -> Samples:
    return np.atleast_2d(INSTRUMENTS[instrument](hertz_of(min(pitch, 120)), seconds))


@lru_cache(maxsize=16)
def _room(size: int) -> NDArray[np.complex64]:
    """Return the spectrum of the reverb's impulse response: decaying noise that differs in each ear, with no bass."""
    t = times(ROOM_SECONDS)
    ears = np.stack([noise(ROOM_SECONDS, 300, 6000, seed) for seed in (3, 4)]) * np.exp(-t / 0.22) * (t > 0.02)
    spectrum = np.fft.rfft(ears, size)
    return np.asarray(spectrum * (ROOM_LEVEL / np.percentile(np.abs(spectrum), 85)), dtype=np.complex64)


@lru_cache(maxsize=8)
def _riser(seconds: float, start: float, end: float) -> Samples:
    """Return one bar's part of a rush of noise that grows louder and brighter."""
    progress = start + (end - start) * times(seconds) / seconds
    dull, bright = (np.resize(_rush(low), (len(progress), 2)).T for low in (700, 3500))
    return shaped(RISER_LEVEL * progress**2 * (dull + progress**2 * (bright - dull)))


@lru_cache(maxsize=2)
def _rush(low: float) -> Samples:
    return np.stack([noise(1.0, low, 3 * low, seed) for seed in (5, 6)], axis=1)


@lru_cache(maxsize=4)
def _dip(depth: float) -> Samples:
    """Return the gain of a part that ducks under a kick."""
    t = times(0.22)
    return np.asarray(1 - depth * np.minimum(1, t / 0.006) * sine(0.25 + t / 0.88) ** 2, dtype=np.float32)


def mixed(track: Track, bar: Bar, notes: Sequence[Note], is_layer: bool = False) -> Samples:
    """Mix a bar's notes. A layer gets no reverb, which keeps it distinct and is quicker."""
    sixteenth, level = 15 / track.bpm, QUIETEST + (1 - QUIETEST) * bar.section.energy
    starts = [round((note.step + track.swing * (note.step % 2)) * sixteenth * RATE) for note in notes]
    waves = [_wave(note.instrument, note.pitch, note.held * sixteenth) for note in notes]
    delays = [round(steps * sixteenth * RATE) for steps, _, _ in ECHOES]
    ends = [
        start + wave.shape[1] + delays[-1] * (note.instrument in ECHOED)
        for note, start, wave in zip(notes, starts, waves, strict=True)
    ]
    length = max([*ends, round(STEPS_PER_BAR * sixteenth * RATE)])
    size = length if is_layer else -(-(length + round(ROOM_SECONDS * RATE)) // ROOM_BLOCK) * ROOM_BLOCK
    mix, ducked, send = np.zeros((2, size), np.float32), np.zeros((2, length), np.float32), np.zeros(size, np.float32)
    for note, start, wave in zip(notes, starts, waves, strict=True):
        gain = level * note.level * (ACCENTS[note.step % 4] if note.instrument in ACCENTED else 1)
        sides = np.array([[gain * min(1, 1 - note.pan)], [gain * min(1, 1 + note.pan)]], np.float32)
        end, bus = start + wave.shape[1], ducked if note.instrument in (*CHORDS, *BASSES) else mix
        bus[:, start:end] += sides * wave
        if note.instrument not in DRY and not is_layer:
            send[start:end] += gain * wave[0]
        for delay, (_, echo, channel) in zip(delays, ECHOES, strict=True) if note.instrument in ECHOED else ():
            mix[channel, start + delay : end + delay] += gain * echo * wave[-channel]
    for start in {start for note, start in zip(notes, starts, strict=True) if note.instrument == "kick"}:
        under = ducked[:, start : start + len(_dip(track.pump))]
        under *= _dip(track.pump)[: under.shape[1]]
    mix[:, :length] += ducked
    if is_layer:
        return mix
    if bar.rise:
        riser = _riser(STEPS_PER_BAR * sixteenth, *bar.rise)
        mix[:, : riser.shape[1]] += riser
    # With this scaling NumPy keeps to single precision, which is several times quicker.
    mix += np.fft.irfft(np.fft.rfft(send, norm="ortho") * _room(size), size, norm="ortho")
    return mix[:, : length + round(ROOM_SECONDS * RATE)]
