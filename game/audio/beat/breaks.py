"""Finds where a song's beat may break, at a change of tempo or at a splice.

The song is first cut into short spans that each have one tempo and phase. Neighbours are then joined wherever the beat
runs on from one into the next, and the cuts that are left are the breaks.
"""

from functools import cache, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from game.audio.beat.spectrum import FRAME_RATE, Floats, Spectrogram, loudness_of, smoothed

Waves = NDArray[np.complex64]

REGISTERS = (0, 130, 400, 1500, 5000)  # Hz at which each band of pitch starts
BLOCK = 200  # frames
TEMPOS = np.geomspace(98, 204, 600)  # bpm; a slower or faster beat is found by its multiples
MULTIPLES = np.array([0.5, 1, 2, 3, 4])
SHORTEST, LONGEST = 3, 12  # blocks in a span
PRICE = 0.06  # the penalty for each extra span, in the units of `_strength`
FAINT = 0.12  # the strength below which a span has no beat of its own; that of noise is about 0.04
BEND, BEND_COST = 30, 0.9  # the steps of TEMPOS (about 4%) by which a tempo may drift at a cut, and the continuity lost
UNBROKEN = 0.5  # the continuity from which two spans are joined
ALIKE, JUMP = 0.8, 0.1  # how alike two rhythms are when one is moved in time, and how much the move adds, at a splice


def attacks(heard: Spectrogram) -> Floats:
    """Return how suddenly the sound rises, by frame and register, with loud and quiet passages at one level."""
    loudness = loudness_of(heard)
    rises = np.pad((loudness[2:] - loudness[:-2]).clip(0), ((1, 1), (0, 0)))
    starts = np.searchsorted(heard.hertz, REGISTERS)
    registers = np.add.reduceat(rises, starts, axis=1) / np.sqrt(np.diff(starts, append=len(heard.hertz)))
    sudden = np.array([each - smoothed(each, 0.6 * FRAME_RATE) for each in registers.T]).T
    power = smoothed((sudden**2).sum(axis=1), 6 * FRAME_RATE)
    return np.asarray(sudden / np.sqrt(power + 0.1 * power.mean() + 1e-9)[:, None])


def _turns(frames: Floats) -> Waves:
    """Return the phase that each multiple of each tempo has reached at these frames."""
    cycles = np.multiply.outer(frames / FRAME_RATE / 60, np.outer(TEMPOS, MULTIPLES))
    return np.asarray(np.exp(-2j * np.pi * cycles), dtype=np.complex64)


def _running_waves(heard: Spectrogram) -> Waves:
    """Return the Fourier sums of the attacks up to the start of each block, by tempo, multiple and register."""
    sudden = attacks(heard).astype(np.float32)
    blocks = np.pad(sudden, ((BLOCK, -len(sudden) % BLOCK), (0, 0))).reshape(-1, BLOCK, len(REGISTERS))
    waves = np.tensordot(blocks / BLOCK, _turns(np.arange(BLOCK, dtype=float)), (1, 0)).transpose(0, 2, 3, 1)
    return np.cumsum(waves * _turns(BLOCK * np.arange(-1.0, len(blocks) - 1))[..., None], axis=0)


def _power(waves: Waves) -> Floats:
    """Return the strength of the beat at each tempo."""
    return np.asarray((waves.real**2 + waves.imag**2).sum(axis=(-2, -1)))


def _spans(sums: Waves) -> list[int]:
    """Return the blocks at which to cut so that one tempo and phase fit each span best. They include every break."""
    best, before = np.full(len(sums), -np.inf), np.zeros(len(sums), int)
    best[0] = 0
    for end in range(SHORTEST, len(sums)):
        starts = np.arange(max(0, end - LONGEST), end - SHORTEST + 1)
        scores = best[starts] + _power(sums[end] - sums[starts]).max(axis=1) / (end - starts) - PRICE
        best[end], before[end] = scores.max(), starts[scores.argmax()]
    cuts = [len(sums) - 1]
    while cuts[-1]:
        cuts.append(int(before[cuts[-1]]))
    return cuts[::-1]


def _continuity(sums: Waves, start: int, cut: int, end: int) -> float:
    """Rate from 0 to 1 how well the beat before a cut runs on into the beat after it, if the tempo may bend there.

    It is 0 if the same rhythm goes on after a jump in time, as it does where a song is spliced to itself.
    """
    back = _turns(np.array(float(cut * BLOCK))).conj()[..., None]
    sides = (sums[cut] - sums[max(start, cut - LONGEST)], sums[min(end, cut + LONGEST)] - sums[cut])
    before, after = (side * back / np.sqrt(_power(side).max() + 1e-9) for side in sides)
    others = (np.arange(len(TEMPOS))[:, None] + np.arange(-BEND, BEND + 1)).clip(0, len(TEMPOS) - 1)
    first, step = divmod(int(np.argmax(_power(before)[:, None] * _power(after)[others])), 2 * BEND + 1)
    products = (before[first] * after[others[first, step]].conj()).sum(axis=1)
    shifted = (np.exp(2j * np.pi * np.outer(np.arange(0, 2, 1 / 48), MULTIPLES)) @ products).real
    running_on = float(shifted[[-2, -1, 0, 1, 2]].max())
    return 0.0 if shifted.max() > max(ALIKE, running_on + JUMP) else running_on - BEND_COST * abs(step / BEND - 1)


def _strength(sums: Waves, start: int, end: int) -> float:
    """Return the evidence for a beat in the clearest stretch between two cuts."""
    length = min(LONGEST, end - start)
    return float(_power(sums[start + length : end + 1] - sums[start : end + 1 - length]).max()) / length


def breaks_in(heard: Spectrogram) -> list[int]:
    """Return the frames at which the beat may break, to within a few seconds, with the song's start and end."""
    sums = _running_waves(heard)
    cuts, continuity, strength = _spans(sums), cache(partial(_continuity, sums)), cache(partial(_strength, sums))
    while len(cuts) > 2:
        joins = [continuity(*cuts[index : index + 3]) for index in range(len(cuts) - 2)]
        if max(joins) >= UNBROKEN:
            del cuts[1 + int(np.argmax(joins))]
            continue
        strengths = [strength(start, end) for start, end in pairwise(cuts)]
        if min(strengths) >= FAINT:
            break
        faintest, sides = int(np.argmin(strengths)), [-1.0, *joins, -1.0]
        del cuts[faintest + (sides[faintest + 1] > sides[faintest])]
    return [cut * BLOCK for cut in cuts[:-1]] + [len(heard.levels)]
