"""Divides a song into pieces, each with a pulse of its own. A song that is not cut together is one piece."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.music import BEATS_PER_BAR
from game.audio.beat.breaks import attacks, breaks_in
from game.audio.beat.spectrum import FRAME_RATE, Floats, Spectrogram, loudness_of, sounding
from game.audio.beat.tempo import PHASES, Pulse, onsets, pulse_of, rough_tempo

SAME_TEMPO, NEAR_TEMPO = 0.015, 0.06  # octaves
INTERLUDE = 1200  # frames; a shorter piece at its neighbour's tempo is more often syncopation than a splice
FITS, FITS_ANOTHER_TEMPO = 0.6, 0.9  # of a piece's own fit, which a neighbour's pulse must reach to take its place
CHANCE = 2.0  # the fit that a pulse finds in noise, times the square root of its number of beats
COPY, JUMP = 0.9, 0.15  # how alike two rhythms are when one is moved off the beat, and how much the move adds
EXACT_COPY = 0.93  # the same likeness, where nothing else suggests a break
CONTEXT = 2000  # frames on each side of a break from which a rhythm is learned
DOUBT, LEAST = 600, 200  # frames by which a break may be moved, and frames that a piece keeps
TIMBRE = 0.7  # the weight of loudness beside attacks in placing a break


class Piece(NamedTuple):
    start: int  # frames
    end: int
    pulse: Pulse  # timed from the start of the song


def piece_of(heard: Spectrogram, start: int, end: int, within: tuple[float, float] | None = None) -> Piece:
    """Find the pulse between two frames, at a tempo `within` two limits if they are given."""
    part = heard._replace(levels=heard.levels[start:end])
    pulse = pulse_of(part, rough_tempo(part, within), is_opening=start == 0)
    return Piece(start, end, pulse._replace(beats=pulse.beats + start / FRAME_RATE))


def _passed(pulse: Pulse, start: int, end: int) -> Floats:
    """Return how many beats have passed at each frame. The pulse runs on at its tempo beyond its own piece."""
    seconds = np.arange(start, end) / FRAME_RATE
    beyond = seconds - seconds.clip(pulse.beats[0], pulse.beats[-1])
    return np.asarray(np.interp(seconds, pulse.beats, np.arange(len(pulse.beats))) + beyond * pulse.bpm / 60)


def _steps(pulse: Pulse, start: int, end: int, beats: int) -> NDArray[np.int_]:
    """Return where each frame is in a cycle of this many beats, in PHASES to the beat."""
    return np.asarray((_passed(pulse, start, end) * PHASES).round() % (beats * PHASES), dtype=int)


def _pattern(sound: Floats, pulse: Pulse, start: int, end: int, beats: int) -> Floats:
    """Return the mean of the sound between two frames at each step of a cycle of this many beats."""
    steps, size = _steps(pulse, start, end, beats), beats * PHASES
    totals = np.array([np.bincount(steps, each, size) for each in (np.ones(len(steps)), *sound[start:end].T)]).T
    spread = np.average([np.roll(totals, shift, axis=0) for shift in range(-2, 3)], axis=0, weights=(1, 2, 3, 2, 1))
    return np.asarray(spread[:, 1:] / spread[:, :1].clip(0.1))


def _fit(sharp: Floats, pulse: Pulse, piece: Piece, phases: tuple[int, ...] = (0, PHASES // 2)) -> float:
    """Return how far a piece's onsets stand out at the best of these phases of a pulse, in standard deviations."""
    pattern = _pattern(sharp[:, None], pulse, piece.start, piece.end, 1)[:, 0]
    near = np.add.outer(phases, np.arange(-2, 3))
    return float((pattern[near].max() - pattern.mean()) / (sharp[piece.start : piece.end].std() or 1.0))


def _shift(sudden: Floats, pulse: Pulse, start: int, cut: int, end: int) -> float:
    """Return how alike the rhythms round a cut are if the second is the first moved off the beat, and otherwise 0.

    That is how a song sounds where it is spliced to itself.
    """
    one = _pattern(sudden, pulse, max(start, cut - CONTEXT), cut, BEATS_PER_BAR)
    other = _pattern(sudden, pulse, cut, min(end, cut + CONTEXT), BEATS_PER_BAR)
    likeness = np.fft.irfft((np.fft.rfft(one, axis=0) * np.fft.rfft(other, axis=0).conj()).sum(axis=1))
    likeness /= np.linalg.norm(one) * np.linalg.norm(other) or 1.0
    on_beat = likeness.reshape(-1, PHASES)[:, np.arange(-2, 3)].max()
    return float(likeness.max()) if likeness.max() > on_beat + JUMP else 0.0


def _split(heard: Spectrogram, sudden: Floats, piece: Piece) -> list[Piece]:
    """Divide a steady piece where it is spliced by half a beat or so, which leaves its onsets on the same grid."""
    cuts = range(piece.start + DOUBT, piece.end - DOUBT, LEAST) if piece.pulse.is_steady else ()
    shift, cut = max(((_shift(sudden, piece.pulse, piece.start, cut, piece.end), cut) for cut in cuts), default=(0, 0))
    if shift < EXACT_COPY:
        return [piece]
    halves = (piece_of(heard, piece.start, cut), piece_of(heard, cut, piece.end))
    return [part for half in halves for part in _split(heard, sudden, half)]


def _agreement(sharp: Floats, host: Piece, guest: Piece) -> float:
    """Rate how well the host's pulse would do for the guest too. From 1 upwards, it does well enough."""
    octaves = abs(np.log2(host.pulse.bpm / guest.pulse.bpm))
    is_drifting = octaves < NEAR_TEMPO and not (host.pulse.is_steady and guest.pulse.is_steady)
    is_interlude = octaves < SAME_TEMPO and guest.end - guest.start < INTERLUDE
    own = _fit(sharp, guest.pulse, guest) - CHANCE / np.sqrt(len(guest.pulse.beats))
    if is_drifting or is_interlude or own <= 0:
        return 1.0
    off_beat = max((PHASES // 2, 2 * PHASES // 3), key=lambda phase: _fit(sharp, host.pulse, host, (phase,)))
    enough = FITS if abs(octaves - round(octaves)) < NEAR_TEMPO else FITS_ANOTHER_TEMPO
    return float(_fit(sharp, host.pulse, guest, (0, off_beat)) / own / enough)


def _needless_break(sharp: Floats, sudden: Floats, pieces: list[Piece]) -> int | None:
    """Return the index of a piece that is on one pulse with the next, if any is.

    Of each pair, the piece with the clearer beat is the host, and its pulse is tried on the other, which is the guest.
    """
    agreements = {}
    for index, pair in enumerate(pairwise(pieces)):
        guest, host = sorted(pair, key=lambda piece: _fit(sharp, piece.pulse, piece) ** 2 * len(piece.pulse.beats))
        agreement = _agreement(sharp, host, guest)
        if agreement >= 1 and _shift(sudden, host.pulse, pair[0].start, pair[0].end, pair[1].end) < COPY:
            agreements[index] = agreement
    return max(agreements, key=lambda index: agreements[index], default=None)


def _join(heard: Spectrogram, sound: Floats, before: Piece, after: Piece) -> int:
    """Return the frame at which the sound stops being like one piece's bars, and starts to be like the next's.

    Silence between the two belongs to the first.
    """
    start = before.end - min(DOUBT, (before.end - before.start - LEAST) // 2)
    end = after.start + min(DOUBT, (after.end - after.start - LEAST) // 2)
    misfits = []
    for piece in (before, after):
        pattern = _pattern(sound, piece.pulse, max(piece.start, start - CONTEXT), min(piece.end, end + CONTEXT), 2)
        misfits.append(((sound[start:end] - pattern[_steps(piece.pulse, start, end, 2)]) ** 2).sum(axis=1))
    cut = start + int(np.argmin(np.cumsum(misfits[0] - misfits[1])))
    return cut + sounding(heard.levels[cut : (after.start + after.end) // 2])[0]


def pieces_of(heard: Spectrogram) -> list[Piece]:
    """Return the pieces in order. Each one's pulse is found again once its ends are known exactly."""
    pieces = [piece_of(heard, start, end) for start, end in pairwise(breaks_in(heard))]
    sharp, sudden = onsets(heard), attacks(heard)
    while (index := _needless_break(sharp, sudden, pieces)) is not None:
        pieces[index : index + 2] = [piece_of(heard, pieces[index].start, pieces[index + 1].end)]
    pieces = [part for piece in pieces for part in _split(heard, sudden, piece)]
    if len(pieces) == 1:
        return pieces
    timbre = loudness_of(heard)
    sound = np.hstack([sudden, TIMBRE * timbre.reshape(len(timbre), -1, 4).mean(axis=2)])
    cuts = [0, *(_join(heard, sound, *pair) for pair in pairwise(pieces)), len(sound)]
    return [piece_of(heard, start, end) for start, end in pairwise(cuts)]
