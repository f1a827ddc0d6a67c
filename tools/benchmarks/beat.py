"""Tempo found, beside librosa's: `python -m tools.benchmarks.beat FOLDER`, with librosa installed.

The folder has the songs, and `tempos.json` with each one's charted tempo by file name.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

import numpy as np

from game.audio.decoding import decode
from game.audio.instruments import RATE
from game.audio.own_music import LISTEN_SECONDS, beat_of, hear

WAYS = ("ours", "librosa", "a line through librosa's beats")


def tempos_of(path: Path) -> tuple[float, ...]:
    """librosa's own figure is rounded to its frames, so it is also given the benefit of a fit."""
    mono = decode(path, LISTEN_SECONDS).mean(axis=1)
    half_rate = mono[: len(mono) // 2 * 2].reshape(-1, 2).mean(axis=1)
    tempo, beats = import_module("librosa").beat.beat_track(y=half_rate, sr=RATE // 2, units="time")
    return beat_of(hear(path)).bpm, float(np.ravel(tempo)[0]), 60 / np.polyfit(np.arange(len(beats)), beats, 1)[0]


def main(folder: Path) -> None:
    charted, right = json.loads((folder / "tempos.json").read_text(encoding="utf-8")), np.zeros(len(WAYS), int)
    for name, true in charted.items():
        found = tempos_of(folder / name)
        right += np.abs(np.array(found) / true - 1) < 0.01
        print(f"{name:40} {true:6.1f}", *(f"{each:6.1f}" for each in found), flush=True)
    print(f"Within 1%, of {len(charted)}:", "; ".join(f"{way} {count}" for way, count in zip(WAYS, right, strict=True)))


if __name__ == "__main__":
    main(Path(sys.argv[1])) if len(sys.argv) == 2 else sys.exit(__doc__)
