"""Groups the beats of a song's pieces into bars."""

from collections.abc import Sequence

import numpy as np

from components.definitions.music import BAR_SECONDS, LATEST_START
from components.music import BEATS_PER_BAR
from game.audio.beat.pieces import Piece
from game.audio.beat.spectrum import FRAME_RATE, Floats, Spectrogram, sounding
from game.audio.beat.tempo import SLIGHT_CHANGE, chord_changes, drums

EARLY = 0.05  # s by which a beat may come before the sound that it belongs to
BEATS_WEIGHED = 128  # Only a piece's first beats count, since an odd bar later on would move the downbeats after it.
# The weights of the signs of a downbeat: a new chord, a new bar's worth of chords, a kick, and a snare. They were
# fitted to songs with known bars, each sign being counted in standard deviations.
SIGNS = np.array([2.3, 1.8, 1.7, -1.1])
HEAD_START = 1.5  # This is added to the score of a piece's first beat, since most music starts on a downbeat.


def pickup_of(heard: Spectrogram, beats: Floats) -> int:
    """Return how many of the beats come before the first downbeat."""
    if len(beats) <= 4 * BEATS_PER_BAR:
        return 0
    last_bar = (len(beats) - 1) // BEATS_PER_BAR * BEATS_PER_BAR - BEATS_PER_BAR
    weighed = beats[BEATS_PER_BAR : min(BEATS_WEIGHED, last_bar)]
    frames, period = (weighed * FRAME_RATE).round().astype(int), float(np.diff(weighed).mean())
    changes = [chord_changes(heard, reach * period)[frames] for reach in (1, BEATS_PER_BAR)]
    kick, snare, _ = drums(heard)[frames[:, None] + np.arange(-2, 4)].max(axis=1).T
    signs = np.array([*changes, kick, snare])
    noise = np.array([SLIGHT_CHANGE, SLIGHT_CHANGE, 0.2 * kick.mean(), 0.2 * snare.mean()])
    scores = (SIGNS / (np.hypot(signs.std(axis=1), noise) + 1e-9) @ signs).reshape(-1, BEATS_PER_BAR).mean(axis=0)
    scores[0] += HEAD_START
    return int(np.argmax(scores))


def _opening_lines(heard: Spectrogram, piece: Piece) -> Floats:
    """Return the bar lines of the first piece, from the first downbeat on or after the first sound."""
    first_sound = min(LATEST_START - 2, sounding(heard.levels)[0] / FRAME_RATE)
    beats = piece.pulse.beats[piece.pulse.beats >= first_sound - EARLY]
    beats = beats[beats < piece.end / FRAME_RATE - EARLY]
    if not len(beats) or beats[0] > LATEST_START:
        return np.array([first_sound])
    pickup = pickup_of(heard, beats)
    return np.asarray(beats[pickup if beats[pickup] <= LATEST_START else 0 :: BEATS_PER_BAR])


def _joined(lines: list[float], heard: Spectrogram, piece: Piece) -> list[float]:
    """Add a piece's bar lines. The bar before it is cut short, and its own pickup is a short bar.

    A bar that would be too short to be stored becomes part of the bar before it.
    """
    beats = piece.pulse.beats
    beats = beats[(piece.start / FRAME_RATE - EARLY <= beats) & (beats < piece.end / FRAME_RATE - EARLY)]
    if not len(beats):
        return lines
    own = beats[pickup_of(heard, beats) :: BEATS_PER_BAR].tolist()
    earlier = own[0] - BEATS_PER_BAR * 60 / piece.pulse.bpm
    if abs(earlier - lines[-1]) < EARLY and beats[0] - earlier < BAR_SECONDS[0]:
        own.insert(0, earlier)  # Both pieces have this bar line, so the break was really there.
    elif own[0] - beats[0] >= BAR_SECONDS[0]:
        own.insert(0, float(beats[0]))
    return [lines[0], *(line for line in lines[1:] if own[0] - line >= BAR_SECONDS[0]), *own]


def bar_lines_of(heard: Spectrogram, pieces: Sequence[Piece]) -> Floats:
    """Return the time at which each bar starts, in seconds, and the time at which the last one ends."""
    lines = _opening_lines(heard, pieces[0]).tolist()
    for piece in pieces[1:]:
        lines = _joined(lines, heard, piece)
    return np.array([*lines, lines[-1] + BEATS_PER_BAR * float(np.diff(pieces[-1].pulse.beats)[-1])])
