"""Finds the beat and the sections of a file of the player's own music."""

from collections.abc import Iterator, Sequence
from math import ceil, isclose
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.music import BAR_SECONDS, LATEST_START, OwnMusic
from components.music import BEATS_PER_BAR
from game.audio.beat.bars import EARLY, bar_lines_of
from game.audio.beat.pieces import Piece, piece_of, pieces_of
from game.audio.beat.sections import sections_of
from game.audio.beat.spectrum import FRAME_RATE, Spectrogram, listen, sounding
from game.audio.beat.tempo import clarity
from game.audio.decoding import blocks_of, refuse_if_too_long, tamed
from game.audio.instruments import RATE, Samples
from game.errors import UserError
from game.storage.paths import name_of
from systems.music import beat_at, own_music, tick_of

LISTEN_SECONDS = 610  # a little over the longest round
FEWEST_TAPS = 4
TAP_DOUBT = 0.04  # the share by which a tapped tempo may be wrong
TEMPOS = (50.0, 220.0)  # the slowest and the fastest bpm
CLEAR = 0.1  # the `clarity` below which the player is told that the tempo is a guess
LONG_SILENCE = 10.0  # s
SILENCE = 1e-4  # of full scale


class Song(NamedTuple):
    file: str
    heard: Spectrogram
    seconds: float  # of the whole file


def hear(path: Path) -> Song:
    """Analyse the file. It is decoded to the end, so that its length is the true one and any damage is found now."""
    refuse_if_too_long(path)
    count, peak = 0, 0.0

    def mono() -> Iterator[Samples]:
        nonlocal count, peak
        for block in blocks_of(path):
            if (count := count + len(block)) <= LISTEN_SECONDS * RATE:
                left, right = tamed(block.copy()).T
                is_opposed = (left * right).sum() < -0.45 * ((left * left).sum() + (right * right).sum())
                mixed = left - right if is_opposed else left + right  # Opposed channels would cancel in a sum.
                peak = max(peak, float(mixed.max(initial=0)))
                yield mixed

    heard = listen(mono())
    if peak < SILENCE:
        raise UserError(f"{path} is silent")
    return Song(name_of(path), heard, count / RATE)


def _described(song: Song, pieces: Sequence[Piece]) -> OwnMusic:
    """Describe the song. Its tempo is that of the first piece, because the count-in and a pickup are played at it."""
    lines = bar_lines_of(song.heard, pieces)
    lengths = np.diff(lines).clip(*BAR_SECONDS).round(5)
    breaks = [piece.start / FRAME_RATE for piece in pieces[1:]]
    is_steady = not breaks and pieces[0].pulse.is_steady
    return OwnMusic(
        file=song.file,
        bpm=min(TEMPOS[1], max(TEMPOS[0], pieces[0].pulse.bpm)),
        first_beat=round(max(0.0, float(lines[0])), 3),
        sections=sections_of(song.heard, lines[: max(2, len(lines) - 1)], breaks),
        bars=() if is_steady else tuple(lengths.tolist()),
    )


def beat_of(song: Song) -> OwnMusic:
    return _described(song, pieces_of(song.heard))


def beats_in(song: Song, own: OwnMusic) -> list[float]:
    """Return the beats that the game plays on, in seconds, from the song's first sound to its last."""
    music, (start, end) = own_music(own, song.seconds), np.array(sounding(song.heard.levels)) / FRAME_RATE - EARLY
    first, last = (beat_at(music, seconds * TICK_RATE) for seconds in (start, end))
    ticks = {max(0, tick_of(music, beat)) for beat in range(ceil(first), ceil(last))}
    return [round(tick / TICK_RATE, 3) for tick in sorted(ticks)]


def doubts_about(song: Song, own: OwnMusic) -> Iterator[str]:
    usual = BEATS_PER_BAR * 60 / float(np.median(own.bars)) if own.bars else own.bpm
    if max(clarity(song.heard, bpm) for bpm in {own.bpm, usual}) < CLEAR:
        yield "no clear beat was found, so this tempo is a guess"
    if (silence := sounding(song.heard.levels)[0] / FRAME_RATE) > LONG_SILENCE:
        yield f"it opens with {silence:.0f} s of silence, which counts as part of a round"


def tapped(song: Song, taps: Sequence[float]) -> OwnMusic | None:
    """Correct the beat by taps. They are too rough to set a tempo, so they choose among the song's tempos and phases.

    Taps correct the piece that they fall in, and the tempo of any other piece that had the same tempo. The result is
    None if there are too few, or if their tempo is out of range.
    """
    period = float(np.polyfit(np.arange(len(taps)), taps, 1)[0]) if len(taps) >= FEWEST_TAPS else 0.0
    if not 60 / TEMPOS[1] <= period <= 60 / TEMPOS[0]:
        return None
    found, within = pieces_of(song.heard), (60 / period * (1 - TAP_DOUBT), 60 / period * (1 + TAP_DOUBT))
    index = sum(piece.start <= float(np.median(taps)) * FRAME_RATE for piece in found[1:])
    pieces = [
        piece_of(song.heard, piece.start, piece.end, within)
        if isclose(piece.pulse.bpm, found[index].pulse.bpm, rel_tol=0.01)
        else piece
        for piece in found
    ]
    pulse = pieces[index].pulse
    if np.cos(2 * np.pi * np.interp(taps, pulse.beats, np.arange(len(pulse.beats)))).mean() < 0:
        pieces[index] = pieces[index]._replace(pulse=pulse._replace(beats=(pulse.beats[1:] + pulse.beats[:-1]) / 2))
    return _described(song, pieces)


def with_bars_moved(own: OwnMusic, beats: int) -> OwnMusic:
    """Start every bar some beats later, or sooner, on the same beats as before."""
    music = own_music(own, LISTEN_SECONDS)
    beats += BEATS_PER_BAR * (tick_of(music, beats) < 0)  # The first bar cannot start before the song does.
    lines = [tick_of(music, BEATS_PER_BAR * bar + beats) / TICK_RATE for bar in range(len(own.bars) + 1)]
    if not own.bars:
        return replace(own, first_beat=round(min(LATEST_START, own.first_beat + beats * 60 / own.bpm), 3))
    bars = np.diff(lines).clip(*BAR_SECONDS).tolist()
    return replace(own, first_beat=min(LATEST_START, lines[0]), bars=tuple(bars))
