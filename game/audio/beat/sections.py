"""Divides a song where its sound changes."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from components.definitions.music import Stretch
from game.audio.beat.spectrum import FRAME_RATE, Floats, Spectrogram

SHORTEST = 4  # bars
PRICE = 2.0  # the penalty for a cut, in multiples of the variance of the song's bars
ODD = 0.5  # the share by which the penalty grows for a section that is not made of whole four-bar phrases


def sections_of(heard: Spectrogram, bar_lines: Floats, breaks: Sequence[float]) -> tuple[Stretch, ...]:
    """Return the sections whose bars are most alike. Energy is loudness, with the loudest section at 1.

    A section also starts at the bar line nearest to each of the `breaks` in the beat, which are in seconds.
    """
    edges = (bar_lines * FRAME_RATE).astype(int).clip(0, len(heard.levels) - 1)
    bars = np.array([heard.levels[start : max(end, start + 1)].mean(axis=0) for start, end in pairwise(edges)])
    sounds = np.log1p(2 * bars / (bars.mean() or 1.0)).astype(float)
    fixed = sorted({0, len(bars), *(int(np.abs(bar_lines - each).argmin()) for each in breaks)})
    cuts = [0, *(start + cut for start, end in pairwise(fixed) for cut in _cuts(sounds[start:end])[1:])]
    loudness = [float(np.sqrt(bars[start:end]).mean()) ** 2 for start, end in pairwise(cuts)]
    energies = [round(level / (max(loudness) or 1), 2) for level in loudness]
    return tuple(map(Stretch, np.diff(cuts).tolist(), energies))


def _cuts(sounds: Floats) -> list[int]:
    """Return the bars at which to cut, with both ends, so that the sections vary least within themselves."""
    count, price = len(sounds), PRICE * max(sounds.var(axis=0).sum(), 0.25)
    sums = np.vstack([np.zeros(sounds.shape[1]), sounds.cumsum(axis=0)])
    best, before = np.full(count + 1, np.inf), np.zeros(count + 1, int)
    best[0] = 0
    for end in range(SHORTEST, count + 1):
        starts = np.arange(end - SHORTEST + 1)
        alike = ((sums[end] - sums[starts]) ** 2).sum(axis=1) / (end - starts)  # the squares that its mean explains
        costs = best[starts] - alike + price * (1 + ODD * ((end - starts) % SHORTEST > 0))
        best[end], before[end] = costs.min(), costs.argmin()
    cuts = [count]
    while cuts[-1]:
        cuts.append(int(before[cuts[-1]]))
    return cuts[::-1]
