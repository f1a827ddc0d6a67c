"""This module defines tracks, which are fitted to the round and synthesised when played, and players' own music."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

from components.definitions.base import Definition, Entry, Id, Name, Share

LATEST_START, BAR_SECONDS = 60.0, (0.8, 6.5)
Tempo = Annotated[float, Meta(ge=50, le=220)]  # beats a minute
Digest = Annotated[str, Meta(pattern=r"^([0-9a-f]{24})?$")]
Instrument = Literal[
    "kick", "snare", "clap", "tom", "hat", "shaker", "ride", "crash", "bass", "growl", "pad", "saws", "keys", "organ",
    "guitar", "piano", "pluck", "mallet", "bell", "lead", "synth", "flute", "brass",
]  # fmt: skip
NOTE = "[1-9o]|[A-G][#b]?[1-7]"
Chords = Annotated[tuple[Annotated[int, Meta(ge=1, le=7)], ...], Meta(min_length=1, max_length=32)]
Ids = Annotated[tuple[Id, ...], Meta(max_length=12)]


class Voice(Definition, frozen=True):
    """A voice is a line of notes that repeats.

    Each sign of `notes` is a sixteenth note. A digit is that step of the scale above the bar's chord (1 being its
    root), `o` is a soft 1, and a name such as `F#4` is that pitch over any chord. `-` holds the note before, `.` is a
    rest, and `|` and spaces are ignored.
    """

    instrument: Instrument
    notes: Annotated[str, Meta(pattern=rf"^[| ]*({NOTE}|\.)({NOTE}|[.| \-])*$", max_length=600)] = "."
    octave: Annotated[int, Meta(ge=-3, le=3)] = 0
    level: Share = 0.7
    pan: Annotated[float, Meta(ge=-1, le=1)] = 0.0
    follows: Id | None = None  # the voice whose `notes` it plays instead of its own


class Phrase(Definition, frozen=True):
    """A phrase is some voices over some chords, and lasts a bar for each chord."""

    chords: Chords
    voices: Ids
    fill: Ids = ()  # These voices take over from the drums in the last bar, from their first stroke.
    builds: bool = False  # It swells under a rising noise, and the band drops out for its last beat.


class Section(Definition, frozen=True):
    name: Name
    weight: Annotated[float, Meta(gt=0, le=100)]  # its part of the round, against the other sections
    energy: Share
    chords: Chords = (1,)  # if it has no phrases
    voices: Ids = ()  # These play throughout.
    phrases: Ids = ()  # These play in turn, and again if there is time.
    close: Id | None = None  # The end of this phrase takes the last one to four bars.


class Stretch(NamedTuple):
    """A stretch is a section of the player's own music."""

    bars: Annotated[int, Meta(ge=1, le=1000)]
    energy: Share


class OwnMusic(Definition, frozen=True, kw_only=True):
    """This table names one of the player's music files, and holds its tempo and sections."""

    file: Annotated[str, Meta(min_length=1, max_length=4096)]
    digest: Digest = ""  # of its sound, by which it is known wherever the file is and whatever it is called
    bpm: Tempo
    first_beat: Annotated[float, Meta(ge=0, le=LATEST_START)]  # s
    sections: Annotated[tuple[Stretch, ...], Meta(max_length=200)] = ()
    # These are the lengths of the bars in seconds, if the tempo drifts. After the last, `bpm` holds.
    bars: Annotated[tuple[Annotated[float, Meta(ge=BAR_SECONDS[0], le=BAR_SECONDS[1])], ...], Meta(max_length=800)] = ()


class Track(Entry, frozen=True, kw_only=True):
    """A track is a piece of music that the game synthesises."""

    bpm: Tempo
    key: Annotated[int, Meta(ge=36, le=72)]  # MIDI note
    scale: Annotated[tuple[Annotated[int, Meta(ge=0, le=11)], ...], Meta(min_length=7, max_length=7)]
    swing: Annotated[float, Meta(ge=0, le=0.5)] = 0.0
    pump: Share = 0.0  # how far the chords and the bass duck under each kick
    voices: Annotated[dict[Id, Voice], Meta(min_length=1, max_length=64)]
    phrases: Annotated[dict[Id, Phrase], Meta(max_length=32)] = {}
    sections: Annotated[tuple[Section, ...], Meta(min_length=1, max_length=16)]
    layers: Annotated[tuple[Ids, ...], Meta(max_length=2)] = ()  # the voices that join at each stage of a streak
    ending: Ids = ()  # the voices of the last chord
