"""Finds a song's tempo, and then each of its beats."""

from typing import NamedTuple

import numpy as np

from game.audio.spectrum import FRAME_RATE, Floats, Heard, smoothed

SLOWEST, FASTEST, LIKELIEST = 55.0, 215.0, 150.0  # bpm
ECHO_FRAMES, ECHO_HOP = 1200, 300
PHASES = 48  # in a beat
DRUMS = ((0, 110, 0.5), (110, 270, 1.0), (1200, 3800, 2.0))  # Hz and weight: the kick, and a snare's body and crack
STIFFNESS = 800.0  # against a beat that is longer or shorter than the usual, for each square of the log of their ratio
STEADY_ENOUGH = 0.7  # of the strength that following every beat would find
NEIGHBOURS = 6  # beats each way that a followed one is smoothed with


class Pulse(NamedTuple):
    bpm: float
    beats: Floats  # s
    is_steady: bool


def onsets(heard: Heard) -> Floats:
    """How suddenly the spectrum rises at each frame, however quiet the music is there."""
    loudness = np.log1p(2 * heard.levels / heard.levels.mean())
    rises = np.pad((loudness[2:] - loudness[:-2]).clip(0) @ heard.hertz**-0.2, 1)
    sudden = (rises - smoothed(rises, 0.4 * FRAME_RATE)).clip(0)
    return np.asarray(sudden / (sudden.std() or 1.0))


def accents(heard: Heard) -> Floats:
    """How hard the drums that keep a beat are struck. Cymbals and chords are left out, since they like off-beats."""
    rises = np.pad((heard.levels[4:] - heard.levels[:-4]).clip(0), ((2, 2), (0, 0)))
    drums = [(rises[:, (low < heard.hertz) & (heard.hertz < high)].sum(axis=1), weight) for low, high, weight in DRUMS]
    return np.asarray(sum(weight * drum / (drum.std() or 1.0) for drum, weight in drums))


def _echo(strength: Floats) -> Floats:
    """How alike it is to itself at each lag. Every stretch has an equal say, however loud."""
    padded = np.pad(strength, (0, max(0, ECHO_FRAMES - len(strength))))
    stretches = np.lib.stride_tricks.sliding_window_view(padded, ECHO_FRAMES)[::ECHO_HOP]
    power = np.abs(np.fft.rfft(stretches - stretches.mean(axis=1, keepdims=True), 4096)) ** 2
    echoes = np.fft.irfft(power)[:, :ECHO_FRAMES] / np.linspace(1, 0, ECHO_FRAMES, endpoint=False)
    return np.asarray((echoes / (echoes[:, :1] + 1e-9)).mean(axis=0))


def _echo_at(echo: Floats, beats: float, bpm: float) -> float:
    lag = int(beats * 60 * FRAME_RATE / bpm)
    return float(echo[lag - 1 : lag + 3].max())


def clarity(heard: Heard, bpm: float) -> float:
    """From 0 to 1. A held note can ripple in time, but with next to no change of level."""
    echo, levels = _echo(onsets(heard)), heard.levels
    change = float((levels[2:] - levels[:-2]).clip(0).mean() / levels.mean())
    return min(5 * change, max(_echo_at(echo, beats, bpm) for beats in (1, 2, 4)))


def rough_tempo(heard: Heard, within: tuple[float, float] | None = None) -> float:
    """A true beat is echoed at its half, too, which one at two thirds of the tempo is not."""
    echo, tempos = _echo(onsets(heard)), np.geomspace(*within or (SLOWEST, FASTEST), 700)
    support = sum(np.interp(beats * 60 * FRAME_RATE / tempos, np.arange(len(echo)), echo) for beats in (0.5, 1, 2, 4))
    bpm = float(tempos[np.argmax(support * np.exp(-0.5 * np.log2(tempos / LIKELIEST) ** 2))])
    if within is not None:
        return bpm
    quarter, third, half, one, two = (_echo_at(echo, beats, bpm) for beats in (1 / 4, 1 / 3, 1 / 2, 1, 2))
    if half > 0.85 and quarter < 0.15 and 2 * bpm <= FASTEST:
        return 2 * bpm  # its off-beats are just like its beats, with nothing between them
    # If nothing divides the beat, and every other one is weak, those are the off-beats of slow music.
    is_slow = max(third, half) < 0.25 * two and one < 0.45 * two
    return bpm / 2 if is_slow and bpm / 2 >= SLOWEST else bpm


def _fold(strength: Floats, beats: Floats) -> Floats:
    """Every beat laid over the others. `beats` are how many have passed at each frame."""
    phase = (beats % 1 * PHASES).astype(int)
    folded = np.bincount(phase, strength, PHASES) / np.bincount(phase, minlength=PHASES).clip(1)
    return np.asarray((np.roll(folded, 1) + 2 * folded + np.roll(folded, -1)) / 4)


def _on_beat(folded: Floats) -> int:
    """The strongest phase; but of two that are swung, a third of a beat apart, the later."""
    peak = int(np.argmax(folded))
    at, third, half, two_thirds = (
        folded[(peak + round(share * PHASES) + np.arange(-2, 3)) % PHASES].max() - folded.min()
        for share in (0, 1 / 3, 1 / 2, 2 / 3)
    )
    return peak + PHASES // 3 * bool(third > max(0.4 * at, 2 * half, 2 * two_thirds))


def _steady(sharp: Floats, rough: float) -> tuple[float, Floats]:
    """The tempo, and the beats that have passed at each frame."""
    minutes, tempos = np.arange(len(sharp)) / FRAME_RATE / 60, np.arange(round(0.985 * rough, 1), 1.015 * rough, 0.01)
    bpm = round(float(max(tempos, key=lambda tempo: (_fold(sharp, tempo * minutes) ** 2).sum())), 2)
    return bpm, bpm * minutes


def _followed(strength: Floats, rough: float) -> tuple[float, Floats]:
    """The same, by dynamic programming, after D. Ellis, "Beat Tracking by Dynamic Programming" (2007)."""
    period = 60 * FRAME_RATE / rough
    gaps = np.arange(round(0.8 * period), round(1.25 * period) + 1)
    cost, lead = STIFFNESS * np.log(gaps / period) ** 2, gaps[-1]
    best, before = np.pad(smoothed(strength, 3), (lead, 0)), np.zeros(lead + len(strength), int)
    for start in range(lead, len(best), gaps[0]):  # nothing in a block this short depends on the rest of it
        frames = np.arange(start, min(len(best), start + gaps[0]))
        options = best[frames[:, None] - gaps] - cost
        before[frames] = frames - gaps[options.argmax(axis=1)]
        best[frames] += options.max(axis=1)
    path = [len(best) - lead + int(np.argmax(best[-lead:]))]
    while before[path[-1]] >= lead:
        path.append(before[path[-1]])
    found = np.array(path[::-1], dtype=float) - lead
    reach = min(NEIGHBOURS, len(found) - 1)
    window = np.hanning(2 * reach + 3)[1:-1]
    even = np.convolve(np.pad(found, reach, "reflect", reflect_type="odd"), window / window.sum(), "valid")
    frames = np.pad(even, 2, "reflect", reflect_type="odd")
    bpm = round(60 * FRAME_RATE / float(np.diff(even).mean()), 2)
    return bpm, np.interp(np.arange(len(strength)), frames, np.arange(len(frames)))


def pulse_of(heard: Heard, rough: float) -> Pulse:
    """Steady, unless following it finds far more. Accents say which part of a beat is on it, and onsets just when."""
    sharp, accented = onsets(heard), accents(heard)
    steady, followed = _steady(sharp, rough), _followed(sharp, rough)
    is_steady = np.ptp(_fold(sharp, steady[1])) >= STEADY_ENOUGH * np.ptp(_fold(sharp, followed[1]))
    bpm, passed = steady if is_steady else followed
    near = _on_beat(_fold(accented, passed)) + np.arange(-3, 4)
    phase = (near[np.argmax(_fold(sharp, passed)[near % PHASES])] + 0.5) / PHASES % 1
    ends = (
        (passed[0] - 1, *passed, passed[-1] + 1),
        (-60 * FRAME_RATE / bpm, *range(len(passed)), len(passed) + 60 * FRAME_RATE / bpm),
    )
    beats = np.arange(np.floor(passed[0]) - 1, passed[-1]) + phase
    return Pulse(bpm, np.interp(beats, *ends) / FRAME_RATE, bool(is_steady))
