"""Every result that a player has had, one line of JSON each. It is only ever added to, so nothing in it can be lost."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from components.definitions.base import Id

JOURNAL_FILE, GUESTS_FILE = "journal.jsonl", "guests.jsonl"
FORMAT = 1
MOST_BYTES = 40_000_000  # some 100,000 rounds
Words = Annotated[str, Meta(max_length=200)]


class Course(NamedTuple):
    """Results on the same one had the same rules, song and judges, and can share a table."""

    version: int  # of the simulation
    rules: Id
    round: Id
    division: Id
    music: Id
    seed: int


class Line(Struct, frozen=True, kw_only=True, tag_field="kind"):
    format: Annotated[int, Meta(le=FORMAT)] = FORMAT
    date: Words  # ISO 8601
    event: Words = ""  # of a career, or the daily one


class Outing(Line, frozen=True, kw_only=True, tag="round"):
    course: Course
    player: Words
    control: Words
    final: Annotated[float, Meta(ge=-1e15, le=1e15)]  # against par, whoever else was playing
    landed: int = 0
    missed: int = 0
    replay: Words = ""  # the name of its file
    is_modded: bool = False  # known only where there is a table
    goals: tuple[Id, ...] = ()
    medals: Annotated[int, Meta(ge=0, le=3)] = 0


class Placing(Line, frozen=True, kw_only=True, tag="placing"):
    contest: Words  # its id
    title: Words
    place: Annotated[int, Meta(ge=1, le=1000)]
    of: Annotated[int, Meta(ge=1, le=1000)]


DECODER = msgspec.json.Decoder(Outing | Placing, strict=False)


class Journal:
    """A line that cannot be read, since it was cut short or is from a newer game, is passed over and left alone."""

    def __init__(self, path: Path, notify: Callable[[str], None]) -> None:
        self.path, self._notify = path, notify
        self.outings: list[Outing] = []
        self.placings: list[Placing] = []
        self._unsaved = b""
        unread = 0
        for text in filter(bytes.strip, self._contents().splitlines()):
            try:
                self._note(DECODER.decode(text))
            except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                unread += not text.startswith(b'{"') or b"}" in text  # or else a power cut left it short
        if unread:
            notify(f"{unread} of the lines of {path} cannot be read, or are from a newer game. They are left alone.")

    def _contents(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except (FileNotFoundError, NotADirectoryError):
            return b""
        except OSError as error:
            self._notify(f"{self.path} cannot be read: {error.strerror}")
            return b""
        if len(data) > MOST_BYTES:
            self._notify(f"Only the first {MOST_BYTES:,} bytes of {self.path} are read, which is the limit.")
        return data[:MOST_BYTES].removeprefix(b"\xef\xbb\xbf")

    def _note(self, line: Outing | Placing) -> None:
        self.outings.append(line) if isinstance(line, Outing) else self.placings.append(line)

    def add(self, line: Outing | Placing) -> None:
        """What cannot be written now is written with the next."""
        self._note(line)
        self._unsaved += msgspec.json.encode(line) + b"\n"
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("a+b") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                is_torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * is_torn + self._unsaved)
                file.flush()
                os.fsync(file.fileno())
            self._unsaved = b""
        except OSError as error:
            self._notify(f"could not save {self.path}: {error.strerror or error}")
