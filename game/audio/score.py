"""Writes a Track out as the notes of each bar, in sections exactly as the judges count them."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import cycle, islice
from typing import NamedTuple

from components.definitions.music import NOTE, Phrase, Section, Track, Voice
from game.audio.instruments import BASSES, CHORDS, DRUMS, UNPITCHED
from systems.music import arrange

STEPS_PER_BAR, LAST_BEAT = 16, 12
SOFT = 0.4  # of a voice's level
LOUD_ENERGY = 0.6  # From this energy, a cymbal starts every phrase and not only the section.
CYMBAL = Voice(instrument="crash", notes="1", level=0.6)
LAST_CHORD = (
    Voice(instrument="kick", notes="1..............."),
    Voice(instrument="bass", notes="1---------------", octave=-2),
    Voice(instrument="pad", notes="1---------------"),
    Voice(instrument="bell", notes="1---------------", octave=1),
)
NATURALS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class Note(NamedTuple):
    instrument: str
    step: int  # sixteenths into the bar
    held: int  # sixteenths
    pitch: int  # MIDI
    level: float
    pan: float


class Bar(NamedTuple):
    """A bar is a place in a phrase. Its notes are worked out only when they are needed."""

    phrase: Phrase | None  # The last chord has none.
    number: int  # in the phrase
    section: Section
    into_section: int
    has_fill: bool = False

    @property
    def chord(self) -> int:
        return self.phrase.chords[self.number % len(self.phrase.chords)] if self.phrase else 1

    @property
    def rise(self) -> tuple[float, float] | None:
        """Return how far a build has got, from 0 to 1, at the start and the end of the bar."""
        if self.phrase is None or not self.phrase.builds:
            return None
        return self.number / len(self.phrase.chords), (self.number + 1) / len(self.phrase.chords)


def _closing_bars(bars: int) -> int:
    """Return how many of a section's bars its closing phrase takes. If possible, the rest is a multiple of four."""
    return min(bars // 2, bars % 4 or (4 if bars >= 12 else bars // 4))


def bars_of_section(track: Track, section: Section, count: int) -> list[Bar]:
    phrases = [track.phrases[name] for name in section.phrases] or [Phrase(chords=section.chords, voices=())]
    close = track.phrases[section.close] if section.close else None
    ending = [(close, number) for number in range(len(close.chords))] if close else []
    ending = ending[max(0, len(ending) - _closing_bars(count)) :]
    body = islice(cycle((each, number) for each in phrases for number in range(len(each.chords))), count - len(ending))
    return [
        Bar(phrase, number, section, index, number == len(phrase.chords) - 1)
        for index, (phrase, number) in enumerate([*body, *ending])
    ]


def bars_of(track: Track, seconds: float) -> list[Bar]:
    """Return the bars of a round of this length, and one more for the last chord."""
    passages = arrange(track, seconds)
    bars = [bar for each in passages for bar in bars_of_section(track, track.sections[each.section], each.bars)]
    return [*bars, Bar(None, 0, bars[-1].section, 0)]


@lru_cache(maxsize=256)
def signs_of(notes: str) -> tuple[str, ...]:
    """Split a line into one sign for each sixteenth."""
    return tuple(re.findall(rf"{NOTE}|[.-]", notes))


def _pitches(track: Track, voice: Voice, chord: int, sign: str) -> list[int]:
    """Return the MIDI pitches of a sign. Chords from the fifth up drop an octave, to keep a line in one register."""
    if voice.instrument in UNPITCHED:
        return [60]
    if sign[0] in NATURALS:
        return [12 * (int(sign[-1]) + 1 + voice.octave) + NATURALS[sign[0]] + ("#" in sign) - ("b" in sign)]
    root = chord - 1 - (7 if chord >= 5 and voice.instrument not in BASSES else 0)
    degree = 0 if sign == "o" else int(sign) - 1
    steps = [root + degree + third for third in CHORDS.get(voice.instrument, (0,))]
    if len(steps) == 3:  # A triad takes the inversion nearest the key note, so that its parts move by small steps.
        steps = [(step + 1) % 7 - 1 + degree // 7 * 7 for step in steps]
    pitches = [track.key + 12 * (voice.octave + step // 7) + track.scale[step % 7] for step in steps]
    # Overdrive makes a diminished fifth harsh, so a guitar plays such a chord's root alone.
    return pitches[:1] if len(pitches) == 2 and pitches[1] - pitches[0] != 7 else pitches


def _played(track: Track, voices: Iterable[Voice], chord: int, number: int) -> Iterator[Note]:
    for voice in voices:
        signs = signs_of(track.voices[voice.follows].notes if voice.follows else voice.notes)
        for step in range(STEPS_PER_BAR):
            at = (number * STEPS_PER_BAR + step) % len(signs)
            if signs[at] not in ".-":
                after = signs[at + 1 : at + STEPS_PER_BAR]
                held = 1 + next((index for index, sign in enumerate(after) if sign != "-"), len(after))
                level = voice.level * (SOFT if signs[at] == "o" else 1)
                for pitch in _pitches(track, voice, chord, signs[at]):
                    yield Note(voice.instrument, step, held, pitch, level, voice.pan)


def _before_the_drop(notes: Iterable[Note]) -> list[Note]:
    """Stop the band for the last beat. The drums go on, without the kick, so that the player keeps the time."""
    return [
        note if note.instrument in DRUMS else note._replace(held=min(note.held, LAST_BEAT - note.step))
        for note in notes
        if note.step < LAST_BEAT or (note.instrument in DRUMS and note.instrument != "kick")
    ]


def notes_of(track: Track, bar: Bar) -> list[Note]:
    def play(names: Iterable[str], number: int) -> list[Note]:
        return list(_played(track, (track.voices[name] for name in names), bar.chord, number))

    phrase, cymbal = bar.phrase, list(_played(track, [CYMBAL], 1, 0))[:1]
    if phrase is None:
        return cymbal + (play(track.ending, 0) or list(_played(track, LAST_CHORD, 1, 0)))
    notes = play(bar.section.voices, bar.into_section) + play(phrase.voices, bar.number)
    if bar.has_fill and (fill := play(phrase.fill, 0)):
        first = min(note.step for note in fill)
        notes = [note for note in notes if note.step < first or note.instrument not in DRUMS[1:]] + fill
    if bar.rise:
        start, end = bar.rise
        swell = [0.45 + 0.55 * (start + (end - start) * step / STEPS_PER_BAR) for step in range(STEPS_PER_BAR)]
        notes = [n._replace(level=n.level * swell[n.step]) if n.instrument == "snare" else n for n in notes]
        notes = _before_the_drop(notes) if bar.has_fill else notes
    is_marked = bar.number == 0 and bar.section.phrases and bar.section.energy >= LOUD_ENERGY
    if bar.into_section == 0 or is_marked:
        notes.append(cymbal[0]._replace(level=CYMBAL.level * bar.section.energy))
    return notes


def layer_of(track: Track, bar: Bar, layer: int) -> list[Note]:
    """Return the notes that a streak adds to a bar."""
    voices = [track.voices[name] for name in track.layers[layer]] if bar.phrase else []
    notes = list(_played(track, voices, bar.chord, bar.number))
    return _before_the_drop(notes) if bar.rise and bar.has_fill else notes


def pitch_at(track: Track, bar: Bar, step: float) -> int:
    """Return the highest note that is held at a step of a bar, or else the chord's root, in semitones above C."""
    held = [n.pitch for n in notes_of(track, bar) if n.step <= step < n.step + n.held and n.instrument not in DRUMS]
    return max(held, default=track.key + track.scale[bar.chord - 1]) % 12
