"""The player's own music: reading it, and finding its beat."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from components.definitions.music import OWN_PHRASE_BARS, OwnMusic
from components.music import BEATS_PER_BAR
from game.audio.instruments import RATE, Samples
from game.errors import Unusable
from game.storage.settings import saved_settings

SUFFIXES = (".mp3", ".ogg", ".flac", ".wav")
LISTEN_SECONDS, SHORTEST = 185, 4
MOST_SAMPLES = 80_000_000
HOP, WINDOW = 220, 1024  # samples
SLOWEST, FASTEST, LIKELIEST = 65.0, 190.0, 120.0  # bpm
FEWEST_TAPS = 4


def decode(path: Path, seconds: float) -> Samples:
    """Its beginning, in stereo at our rate."""
    import soundfile

    if not path.is_file():
        raise Unusable(f"{path} is not there")
    try:
        with soundfile.SoundFile(path) as file:
            rate = file.samplerate
            samples = file.read(min(round(seconds * rate), MOST_SAMPLES // file.channels), "float32", always_2d=True)
    except (soundfile.SoundFileError, OSError, ValueError, TypeError) as error:
        raise Unusable(f"{path} is not an MP3, OGG, FLAC or WAV file that can be read") from error
    if len(samples) < min(seconds, SHORTEST) * rate - 1:
        raise Unusable(f"{path} is shorter than {SHORTEST} seconds")
    stereo = np.nan_to_num(samples[:, [0, min(1, samples.shape[1] - 1)]], posinf=0, neginf=0).clip(-4, 4)
    if rate == RATE:
        return np.asarray(stereo, dtype=np.float32)
    at = np.arange(int(len(stereo) * RATE / rate)) * (rate / RATE)
    return np.stack([np.interp(at, np.arange(len(stereo)), side) for side in stereo.T], axis=1).astype(np.float32)


def onsets(mono: Samples) -> NDArray[np.float64]:
    """How much the spectrum rises at each hop. The bass counts most, since that is where a beat is kept."""
    frames = np.lib.stride_tricks.sliding_window_view(np.pad(mono, (WINDOW * 3 // 4, 0)), WINDOW)[::HOP]
    window, weights = np.hanning(WINDOW).astype(np.float32), 1 / (1 + np.arange(200) / 3)
    blocks = [np.abs(np.fft.rfft(frames[at : at + 2000] * window))[:, :200] for at in range(0, len(frames), 2000)]
    rises = np.diff(np.log1p(0.5 * np.vstack(blocks)), axis=0, prepend=0).clip(0) @ weights
    return np.asarray(rises - rises.mean())


def _fold(strength: NDArray[np.float64], bpm: float, bins: int = 48) -> NDArray[np.float64]:
    """The onsets of every beat laid over each other."""
    phase = (np.arange(len(strength)) * (HOP / RATE * bpm / 60) % 1 * bins).astype(int)
    return np.asarray(np.bincount(phase, strength, bins) / np.bincount(phase, minlength=bins).clip(1))


def find_beat(mono: Samples) -> tuple[float, float]:
    """The tempo, and the time of the first beat on or after the first sound."""
    strength = onsets(mono)
    echo = np.fft.irfft(np.abs(np.fft.rfft(strength, 2 * len(strength))) ** 2)[: len(strength)]
    tempos = np.arange(SLOWEST, FASTEST, 0.1)
    lags = 60 / tempos * RATE / HOP
    support = sum(np.interp(lags * beats, np.arange(len(echo)), echo) for beats in (1, 2, 4, 8))
    rough = tempos[np.argmax(support * np.exp(-0.5 * (np.log2(tempos / LIKELIEST) / 0.7) ** 2))]
    bpm = float(max(np.arange(rough - 0.6, rough + 0.6, 0.01), key=lambda tempo: _fold(strength, tempo).max()))
    period = 60 / bpm
    phase = (int(np.argmax(_fold(strength, bpm))) + 0.5) / 48 * period
    first_sound = int(np.argmax(np.abs(mono) > 0.03 * np.abs(mono).max())) / RATE
    return round(bpm, 2), round(max(0.0, min(60.0, phase + period * np.ceil((first_sound - 0.04 - phase) / period))), 3)


def detect(path: Path) -> OwnMusic:
    mono = decode(path, LISTEN_SECONDS).mean(axis=1)
    if np.abs(mono).max() < 1e-4:
        raise Unusable(f"{path} is silent")
    bpm, first_beat = find_beat(mono)
    phrase = round(OWN_PHRASE_BARS * BEATS_PER_BAR * 60 / bpm * RATE)
    loudness = [
        float(mono[start : start + phrase].std()) for start in range(round(first_beat * RATE), len(mono), phrase)
    ]
    energies = tuple(round(each / (max(loudness) or 1), 2) for each in loudness)
    return OwnMusic(file=str(path.resolve()), bpm=bpm, first_beat=float(first_beat), energies=energies)


def known_or_detected(path: Path) -> OwnMusic:
    """What the player has corrected by tapping outranks detection."""
    known = saved_settings().own_music
    return (known.get(str(path.resolve())) if path.is_file() else None) or detect(path)


def tapped(own: OwnMusic, taps: Sequence[float]) -> OwnMusic:
    """A line through the taps. A tempo within 2% of the detected one, its double or its half is taken to be that."""
    period = float(np.polyfit(np.arange(len(taps)), taps, 1)[0]) if len(taps) >= FEWEST_TAPS else 0.0
    if not 60 / 220 <= period <= 60 / 50:
        return own
    near = [
        bpm for bpm in (own.bpm, own.bpm * 2, own.bpm / 2) if abs(bpm * period / 60 - 1) < 0.02 and 50 <= bpm <= 220
    ]
    bpm = near[0] if near else round(60 / period, 2)
    phase = float(np.mean(np.array(taps) - np.arange(len(taps)) * 60 / bpm))
    first = phase + round((own.first_beat - phase) * bpm / 60) * 60 / bpm
    return replace(own, bpm=bpm, first_beat=round(min(60.0, first if first >= 0 else first + 60 / bpm), 3))
