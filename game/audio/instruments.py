"""Each instrument here turns a pitch and a length into samples that start and end at silence.

A wide instrument returns two rows, for left and right.
"""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

RATE = 44_100
Samples = NDArray[np.float32]
EDGE = 0.004  # s of fade at each end of a note, so that none can click
CYCLE = 4096  # samples in the table of one cycle of a wave
HIGHEST = 13_000  # Hz, above which no overtone is made, so that none can alias


def hertz_of(pitch: int) -> float:
    """Return the frequency of a MIDI note."""
    return float(440 * 2 ** ((pitch - 69) / 12))


def times(seconds: float) -> Samples:
    return np.asarray(np.arange(round(seconds * RATE)) / RATE, dtype=np.float32)


def sine(cycles: Samples) -> Samples:
    return np.asarray(np.sin(np.float32(2 * np.pi) * cycles), dtype=np.float32)


def noise(seconds: float, low: float, high: float, seed: int = 0) -> Samples:
    """Return noise between two frequencies in Hz, with a peak of 1."""
    count = round(seconds * RATE)
    frequencies = np.fft.rfftfreq(count, 1 / RATE) + 1e-3
    band = 1 / np.sqrt((1 + (low / frequencies) ** 6) * (1 + (frequencies / high) ** 6))
    wave = np.fft.irfft(np.fft.rfft(np.random.default_rng(seed).standard_normal(count)) * band, count)
    return np.asarray(wave / np.abs(wave).max(), dtype=np.float32)


def shaped(sound: NDArray[np.floating], attack: float = EDGE, release: float = EDGE) -> Samples:
    wave, count = np.array(sound, dtype=np.float32), sound.shape[-1]
    rise, fall = times(attack)[:count] / attack, times(release)[:count] / release
    wave[..., : len(rise)] *= rise
    wave[..., count - len(fall) :] *= fall[::-1]
    return wave


@lru_cache(maxsize=256)
def _cycle(count: int, damping: float, odd_only: bool) -> Samples:
    numbers, spectrum = np.arange(1, count + 1), np.zeros(CYCLE // 2 + 1, complex)
    spectrum[numbers] = -0.5j * CYCLE * damping ** (numbers - 1) / numbers * (numbers % 2 if odd_only else 1)
    return np.asarray(np.fft.irfft(spectrum), dtype=np.float32)


def _saw(cycles: Samples, hertz: float, cutoff: float, odd_only: bool = False) -> Samples:
    """Return a sawtooth wave, or a square one, whose overtones are 9 dB weaker at `cutoff` Hz."""
    table = _cycle(max(1, min(200, int(HIGHEST / hertz))), round(float(np.exp(-hertz / cutoff)), 3), odd_only)
    return np.asarray(table.take((cycles * CYCLE).astype(np.int32) & (CYCLE - 1)))


def _swept(cycles: Samples, hertz: float, dull: float, bright: float, openness: Samples) -> Samples:
    """Return a sawtooth wave whose cutoff moves from `dull` Hz to `bright` Hz as `openness` goes from 0 to 1."""
    closed = _saw(cycles, hertz, dull)
    return np.asarray(closed + openness * (_saw(cycles, hertz, bright) - closed))


def _spread(cycles: Samples, detune: float) -> Samples:
    """Return the cycles of two players, one flat and one sharp, for the left and the right."""
    return np.stack([cycles * (1 - detune), cycles * (1 + detune) + 0.1])


def _wide_noise(seconds: float, low: float, high: float) -> Samples:
    centre = noise(seconds, low, high)
    return np.stack([0.7 * (centre + noise(seconds, low, high, seed)) for seed in (1, 2)])


def _sung(hertz: float, t: Samples) -> Samples:
    """Return the cycles of a note whose vibrato comes in late."""
    return np.asarray(hertz * (t + 0.00018 * np.minimum(1, t / 0.4) * sine(5.5 * t)))


def kick(hertz: float, seconds: float) -> Samples:
    t = times(0.24)
    body = np.tanh(1.8 * sine(52 * t + 3.2 * (1 - np.exp(-t / 0.018))) * np.exp(-t / 0.06))
    return shaped(0.9 * body + 0.4 * noise(0.24, 1500, 6000) * np.exp(-t / 0.006), 0.001, 0.03)


def snare(hertz: float, seconds: float) -> Samples:
    t = times(0.24)
    body = (0.6 * sine(190 * t) + 0.3 * sine(335 * t)) * np.exp(-t / 0.04)
    return shaped(1.4 * _wide_noise(0.24, 900, 9000) * np.exp(-t / 0.065) + body, 0.001, 0.02)


def clap(hertz: float, seconds: float) -> Samples:
    t = times(0.24)
    hands = np.where(t < 0.018, np.exp(-(t % 0.009) / 0.004), np.exp(-(t - 0.018) / 0.05))
    return shaped(1.6 * _wide_noise(0.24, 800, 4500) * hands, 0.001, 0.02)


def tom(hertz: float, seconds: float) -> Samples:
    t = times(0.3)
    skin = sine(hertz * (t + 0.02 * (1 - np.exp(-t / 0.04)))) * np.exp(-t / 0.09)
    return shaped(0.7 * skin + 0.4 * noise(0.3, 600, 5000) * np.exp(-t / 0.015), 0.001, 0.04)


def hat(hertz: float, seconds: float) -> Samples:
    length = 0.05 + seconds / 2
    return shaped(1.5 * noise(length, 6000, 14_000) * np.exp(-4 * times(length) / length), 0.001)


def shaker(hertz: float, seconds: float) -> Samples:
    return shaped(1.4 * _wide_noise(0.09, 4500, 11_000) * np.exp(-times(0.09) / 0.03), 0.006, 0.02)


def ride(hertz: float, seconds: float) -> Samples:
    t = times(0.6)
    ping = sine(3150 * t + 0.5 * sine(2230 * t))
    return shaped(0.8 * _wide_noise(0.6, 5000, 13_000) * np.exp(-t / 0.2) + 0.1 * ping * np.exp(-t / 0.1), 0.001, 0.1)


def crash(hertz: float, seconds: float) -> Samples:
    return shaped(0.7 * _wide_noise(1.6, 3000, 12_000) * np.exp(-times(1.6) / 0.45), 0.002, 0.3)


def bass(hertz: float, seconds: float) -> Samples:
    t = times(seconds)
    wave = _swept(hertz * t, hertz, 450, 2200, np.exp(-t / 0.1)) - 0.3 * sine(hertz * t)
    return shaped(0.44 * wave * (0.7 + 0.3 * np.exp(-t / 0.2)), release=0.02)


def growl(hertz: float, seconds: float) -> Samples:
    """Play two overdriven sawtooths that beat against each other, over a steady sine that keeps the bass centred."""
    t = times(seconds)
    cycles = _spread(hertz * t, 0.007)
    overtones = _saw(cycles, hertz, 1100) - sine(cycles)
    return shaped(0.26 * sine(hertz * t) + 0.17 * np.tanh(2.5 * (overtones + 0.5 * overtones[::-1])), release=0.02)


def pad(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.2)
    wave = _saw(_spread(hertz * t, 0.004), hertz, 1700) + 0.7 * _saw(hertz * t, hertz, 900)
    return shaped(0.1 * wave, min(0.15, seconds / 4), 0.25)


def saws(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.04)
    wave = _saw(_spread(hertz * t, 0.007), hertz, 7000) + _saw(_spread(2 * hertz * t, -0.003), 2 * hertz, 5000) / 2
    return shaped(0.17 * wave * (0.6 + 0.4 * np.exp(-t / 0.12)), release=0.06)


def keys(hertz: float, seconds: float) -> Samples:
    """Play an electric piano, whose tine barks as it is struck and then mellows, and which sways from side to side."""
    t = times(seconds + 0.15)
    tine = sine(hertz * t + 0.3 * np.exp(-t / 0.4) * sine(hertz * t)) + 0.15 * np.exp(-t / 0.05) * sine(7 * hertz * t)
    sway = 0.35 * sine(3.5 * t + hertz / 100)
    return shaped(0.19 * tine * np.exp(-t / 1.1) * np.stack([1 + sway, 1 - sway]), 0.003, 0.12)


def organ(hertz: float, seconds: float) -> Samples:
    t = times(seconds * 0.85)
    rotor = 0.0003 * sine(6.5 * t)
    cycles = hertz * np.stack([t + rotor, t - rotor])
    drawbars = sine(cycles) + 0.7 * sine(2 * cycles) + 0.5 * sine(3 * cycles) + 0.35 * sine(4 * cycles)
    return shaped(0.14 * (drawbars + 0.2 * sine(8 * cycles)), 0.005, 0.02)


def guitar(hertz: float, seconds: float) -> Samples:
    """Play an overdriven note and its octave on two guitars. A short note is muted with the palm."""
    t = times(seconds)
    cycles = _spread(hertz * t, 0.003)
    strings = _saw(cycles, hertz, 1500) + 0.7 * _saw(2.003 * cycles, 2 * hertz, 1500)
    return shaped(0.17 * np.tanh(4 * strings * np.exp(-t / (0.04 if seconds < 0.15 else 0.9))), 0.002, 0.02)


def piano(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.3)
    strings = _swept(_spread(hertz * t, 0.0007), hertz, 1.3 * hertz, 3500, np.exp(-t / 0.22))
    return shaped(0.42 * strings * (0.4 * np.exp(-t / 0.12) + 0.6 * np.exp(-t / 1.1)), 0.002, 0.25)


def pluck(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.2)
    return shaped(0.55 * _swept(hertz * t, hertz, 700, 7000, np.exp(-t / 0.07)) * np.exp(-t / 0.14), 0.002, 0.03)


def mallet(hertz: float, seconds: float) -> Samples:
    t = times(0.6)
    wave = sine(hertz * t) * np.exp(-t / 0.19) + 0.5 * sine(4 * hertz * t) * np.exp(-t / 0.04)
    return shaped(0.55 * wave, 0.001, 0.1)


def bell(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.9)
    wave = sine(hertz * t + 0.22 * np.exp(-t / 0.25) * sine(3 * hertz * t))
    return shaped(0.55 * wave * np.exp(-t / 0.35), 0.002, 0.1)


def lead(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.05)
    return shaped(0.4 * _saw(_sung(hertz, t), hertz, 4000, True) * (0.7 + 0.3 * np.exp(-t / 0.1)), 0.008, 0.07)


def synth(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.03)
    cycles = _sung(hertz, t)
    wave = _swept(cycles, hertz, 3500, 9000, np.exp(-t / 0.15)) + 0.6 * _saw(_spread(cycles, 0.005), hertz, 5000)
    return shaped(0.27 * wave * (0.7 + 0.3 * np.exp(-t / 0.1)), 0.005, 0.06)


def flute(hertz: float, seconds: float) -> Samples:
    t = times(seconds + 0.05)
    breath = np.resize(_breath(), len(t)) * (0.03 + 0.2 * np.exp(-t / 0.05))
    return shaped(0.27 * (_saw(_sung(hertz, t), hertz, 1.4 * hertz) + breath) * (1 + 0.08 * sine(5 * t)), 0.025, 0.08)


@lru_cache(maxsize=1)
def _breath() -> Samples:
    return noise(1.0, 1500, 7000)


def brass(hertz: float, seconds: float) -> Samples:
    """Play two horns, a little apart in pitch, that scoop up to the note and brighten as they reach it."""
    t = times(seconds + 0.02)
    cycles = _spread(_sung(hertz, t) + hertz * 0.0008 * np.exp(-t / 0.03), 0.002)
    horns = _swept(cycles, hertz, 700, 4500, np.exp(-t / 1.2) - np.exp(-t / 0.03))
    return shaped(0.24 * (horns + 0.4 * horns[::-1]), 0.012, 0.04)


_UNPITCHED = (kick, snare, clap, hat, shaker, ride, crash)
_PITCHED = (tom, bass, growl, pad, saws, keys, organ, guitar, piano, pluck, mallet, bell, lead, synth, flute, brass)
INSTRUMENTS: dict[str, Callable[[float, float], Samples]] = {each.__name__: each for each in _UNPITCHED + _PITCHED}
UNPITCHED = tuple(each.__name__ for each in _UNPITCHED)
DRUMS, BASSES = (*UNPITCHED, "tom"), ("bass", "growl")
# These are the steps of the scale that sound together.
CHORDS = {"pad": (0, 2, 4), "saws": (0, 2, 4), "organ": (0, 2, 4), "keys": (0, 2, 4, 6), "guitar": (0, 4)}
ECHOED = ("pluck", "mallet", "lead", "synth", "flute", "bell")
