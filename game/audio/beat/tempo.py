"""Finds a song's tempo, and then each of its beats."""

from typing import NamedTuple

import numpy as np

from components.music import BEATS_PER_BAR
from game.audio.beat.spectrum import FRAME_RATE, Floats, Spectrogram, loudness_of, smoothed, sounding

SLOWEST, FASTEST, LIKELIEST = 55.0, 215.0, 150.0  # bpm
ECHO_FRAMES, ECHO_HOP = 1200, 300
ECHOES = ((0.5, 0.7), (1, 1.0), (2, 1.0), (4, 1.0), (8, 0.5))  # after how many beats a tempo is echoed, and the weight
PHASES = 48  # in a beat
DRUMS = ((0, 110), (110, 270), (1200, 3800))  # Hz: the kick, and a snare's body and crack
DRUM_WEIGHTS = np.array([0.5, 1.0, 2.0])
CHORDS = (130, 1700)  # Hz
SLIGHT_CHANGE = 0.01  # of loudness; a change of chord that is no larger is only noise
# The weights of the signs that a phase is the beat: the kick, a snare's crack, and a change of chord. They
# were fitted to songs with known beats.
SIGNS = np.array([1.3, 1.8, 6.0])
OPENING = 0.8  # This is added to the score of the phase of a song's first sound, since most songs open on a beat.
STRETCH = 1000  # frames over which a steady beat is checked
LOST = 0.4  # A steady beat is lost in a stretch where it has less than this share of a followed beat's strength.
CLEAR = 2.3  # standard deviations of onset on the beat, from which a stretch is sure to have one
MOST_LOST = 3  # stretches in which a steady beat may be lost; they overlap by three quarters
STIFFNESS = 800.0  # the penalty for an uneven beat, for each unit of log(its length / the usual length) squared
STEADY_ENOUGH = 0.7  # the share of a followed beat's strength that a steady beat needs over the whole piece
NEIGHBOURS = 6  # beats each way that a followed one is smoothed with


class Pulse(NamedTuple):
    bpm: float
    beats: Floats  # s
    is_steady: bool


def onsets(heard: Spectrogram) -> Floats:
    """Return how suddenly the spectrum rises at each frame, however quiet the music is there."""
    loudness = loudness_of(heard)
    rises = np.pad((loudness[2:] - loudness[:-2]).clip(0) @ heard.hertz**-0.2, 1)
    sudden = (rises - smoothed(rises, 0.4 * FRAME_RATE)).clip(0)
    return np.asarray(sudden / (sudden.std() or 1.0))


def drums(heard: Spectrogram) -> Floats:
    """Return how hard each drum is struck, by frame. Cymbals and chords favour off-beats, and are left out."""
    rises = np.pad((heard.levels[4:] - heard.levels[:-4]).clip(0), ((2, 2), (0, 0)))
    struck = [rises[:, (low < heard.hertz) & (heard.hertz < high)].sum(axis=1) for low, high in DRUMS]
    return np.array([drum / (drum.std() or 1.0) for drum in struck]).T


def chord_changes(heard: Spectrogram, seconds: float) -> Floats:
    """Return how much the notes for this long after each frame differ from those before. It is 0 near the ends."""
    pitched, reach = loudness_of(heard)[:, slice(*np.searchsorted(heard.hertz, CHORDS))], round(seconds * FRAME_RATE)
    sums = np.pad(pitched, ((3, 0), (0, 0))).cumsum(axis=0, dtype=float)[: len(pitched)]
    frames, changes = np.arange(reach, len(sums) - reach), np.zeros(len(sums))
    changes[frames] = (sums[frames + reach] - 2 * sums[frames] + sums[frames - reach]).std(axis=1) / reach
    return changes


def _echo(strength: Floats) -> Floats:
    """Return the autocorrelation at each lag. Every stretch of the song has an equal weight, however loud."""
    padded = np.pad(strength, (0, max(0, ECHO_FRAMES - len(strength))))
    stretches = np.lib.stride_tricks.sliding_window_view(padded, ECHO_FRAMES)[::ECHO_HOP]
    power = np.abs(np.fft.rfft(stretches - stretches.mean(axis=1, keepdims=True), 4096)) ** 2
    echoes = np.fft.irfft(power)[:, :ECHO_FRAMES] / np.linspace(1, 0, ECHO_FRAMES, endpoint=False)
    return np.asarray((echoes / (echoes[:, :1] + 1e-9)).mean(axis=0))


def _echo_at(echo: Floats, beats: float, bpm: float) -> float:
    lag = int(beats * 60 * FRAME_RATE / bpm)
    return float(echo[lag - 1 : lag + 3].max())


def clarity(heard: Spectrogram, bpm: float) -> float:
    """Rate the beat's clarity from 0 to 1. A held note that ripples in time rates low, as its level hardly changes."""
    echo, levels = _echo(onsets(heard)), heard.levels
    change = float((levels[2:] - levels[:-2]).clip(0).mean() / levels.mean())
    return min(5 * change, max(_echo_at(echo, beats, bpm) for beats in (1, 2, 4)))


def rough_tempo(heard: Spectrogram, within: tuple[float, float] | None = None) -> float:
    """Estimate the tempo. A true beat is echoed at its half too, which a beat at two thirds of the tempo is not."""
    echo, tempos = _echo(onsets(heard)), np.geomspace(*within or (SLOWEST, FASTEST), 700)
    lags, frames = 60 * FRAME_RATE / tempos, np.arange(len(echo))
    support = sum(weight * np.interp(beats * lags, frames, echo) for beats, weight in ECHOES)
    bpm = float(tempos[np.argmax(support * np.exp(-0.5 * np.log2(tempos / LIKELIEST) ** 2))])
    if within is not None:
        return bpm
    quarter, third, half, one, two = (_echo_at(echo, beats, bpm) for beats in (1 / 4, 1 / 3, 1 / 2, 1, 2))
    if half > 0.85 and quarter < 0.15 and 2 * bpm <= FASTEST:
        return 2 * bpm  # its off-beats are just like its beats, with nothing between them
    # If nothing divides the beat, and every other one is weak, those are the off-beats of slow music.
    is_slow = max(third, half) < 0.25 * two and one < 0.45 * two
    return bpm / 2 if is_slow and bpm / 2 >= SLOWEST else bpm


def fold(strength: Floats, beats: Floats, cycle: int = 1) -> Floats:
    """Lay every `cycle` beats over the others, and return the mean. `beats` are how many have passed at each frame."""
    size = cycle * PHASES
    phase = ((beats - np.floor(beats / cycle) * cycle) * PHASES).astype(int) % size  # A float's % is far slower.
    totals = np.array([np.bincount(phase, strength, size), np.bincount(phase, minlength=size)])
    ring = np.concatenate([totals[:, -1:], totals, totals[:, :1]], axis=1)
    sums, counts = ring[:, :-2] + 2 * totals + ring[:, 2:]  # A fast beat skips phases, so neighbours are blended.
    return np.asarray(sums / counts.clip(1))


def _on_beat(folded: Floats) -> int:
    """Return the strongest phase, or the later of two swung phases that are a third of a beat apart."""
    peak = int(np.argmax(folded))
    at, third, half, two_thirds = (
        folded[(peak + round(share * PHASES) + np.arange(-2, 3)) % PHASES].max() - folded.min()
        for share in (0, 1 / 3, 1 / 2, 2 / 3)
    )
    return peak + PHASES // 3 * bool(third > max(0.4 * at, 2 * half, 2 * two_thirds))


def _beat_phase(heard: Spectrogram, passed: Floats, bpm: float, is_opening: bool) -> int:
    """Choose the beat's phase from the one that the drums mark most often and those whole sixteenths away from it.

    Syncopated music can have more strokes off the beat than on it, so the hardest strokes of a bar decide.
    """
    struck, changes = drums(heard), chord_changes(heard, 60 / bpm)
    phases = _on_beat(fold(struck @ DRUM_WEIGHTS, passed)) + np.arange(0, PHASES, PHASES // 4)
    signs = (struck[:, 0], struck[:, 2], changes / (changes.mean() + SLIGHT_CHANGE))
    kick, crack, chord = (fold(sign, passed, BEATS_PER_BAR).reshape(-1, PHASES) for sign in signs)
    hardest = np.array([kick, crack, chord - chord.mean(axis=0)]).max(axis=1)
    near = (phases[:, None] + np.arange(-2, 3)) % PHASES
    has_first_sound = (near == int(passed[sounding(heard.levels)[0]] % 1 * PHASES)).any(axis=1) & is_opening
    return int(phases[np.argmax(SIGNS @ hardest[:, near].max(axis=2) + OPENING * has_first_sound)])


def _steady(sharp: Floats, rough: float) -> tuple[float, Floats]:
    """Return the best steady tempo, and the beats that have passed at each frame."""
    minutes, tempos = np.arange(len(sharp)) / FRAME_RATE / 60, np.arange(round(0.985 * rough, 1), 1.015 * rough, 0.01)
    bpm = round(float(max(tempos, key=lambda tempo: (fold(sharp, tempo * minutes) ** 2).sum())), 2)
    return bpm, bpm * minutes


def _has_off_beats(sharp: Floats, bpm: float) -> bool:
    echo = _echo(sharp)
    return _echo_at(echo, 1 / 2, bpm) > 0.5 * _echo_at(echo, 1, bpm)


def _followed(strength: Floats, rough: float, parts: int) -> tuple[float, Floats]:
    """Return what `_steady` does for a drifting beat, after D. Ellis, "Beat Tracking by Dynamic Programming" (2007).

    Each beat is followed in this many `parts`, since a tracker of whole beats would slip to strong off-beats.
    """
    period = 60 * FRAME_RATE / rough / parts
    gaps = np.arange(round(0.8 * period), round(1.25 * period) + 1)
    cost, lead = STIFFNESS / parts**3 * np.log(gaps / period) ** 2, gaps[-1]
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
    reach = min(NEIGHBOURS * parts, len(found) - 1)
    window = np.hanning(2 * reach + 3)[1:-1]
    even = np.convolve(np.pad(found, reach, "reflect", reflect_type="odd"), window / window.sum(), "valid")
    frames = np.pad(even, 2, "reflect", reflect_type="odd")
    bpm = round(60 * FRAME_RATE / float(np.diff(even).mean()) / parts, 2)
    return bpm, np.interp(np.arange(len(strength)), frames, np.arange(len(frames)) / parts)


def _holds(sharp: Floats, steady: Floats, followed: Floats) -> bool:
    """Say whether a steady beat finds nearly as much as a followed one, overall and wherever the beat is clear."""
    whole = fold(sharp, steady)
    if np.ptp(whole) < STEADY_ENOUGH * np.ptp(fold(sharp, followed)):
        return False
    near = (np.argmax(whole) + np.add.outer((0, PHASES // 2), np.arange(-2, 3))) % PHASES
    parts = [slice(start, start + STRETCH) for start in range(0, max(1, len(sharp) - STRETCH), STRETCH // 4)]
    held = np.array([fold(sharp[part], steady[part])[near].max() - sharp[part].mean() for part in parts])
    found = np.array([fold(sharp[part], followed[part]).max() - sharp[part].mean() for part in parts])
    return int(np.sum((held < LOST * found) & (found > CLEAR))) <= MOST_LOST


def pulse_of(heard: Spectrogram, rough: float, is_opening: bool) -> Pulse:
    """Find a steady pulse, unless a followed one fits far better. Accents choose the phase, and onsets refine it."""
    sharp = onsets(heard)
    steady, followed = _steady(sharp, rough), _followed(sharp, rough, 2 if _has_off_beats(sharp, rough) else 1)
    is_steady = _holds(sharp, steady[1], followed[1])
    bpm, passed = steady if is_steady else followed
    near = _beat_phase(heard, passed, bpm, is_opening) + np.arange(-3, 4)
    phase = (near[np.argmax(fold(sharp, passed)[near % PHASES])] + 0.5) / PHASES % 1
    period = 60 * FRAME_RATE / bpm
    counts, frames = (passed[0] - 1, *passed, passed[-1] + 1), (-period, *range(len(passed)), len(passed) + period)
    beats = np.arange(np.floor(passed[0]) - 1, passed[-1]) + phase
    return Pulse(bpm, np.interp(beats, counts, frames) / FRAME_RATE, bool(is_steady))
