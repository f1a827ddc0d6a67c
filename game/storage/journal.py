"""The journal holds every result that a player has had, as lines of JSON. It only grows, so nothing can be lost."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from components.definitions.base import Id
from game.storage.files import saving, write_file
from game.storage.old_forms import table_in
from game.storage.saver import Saver
from game.storage.text import damaged_text_of, edited_json

JOURNAL_FILE, GUESTS_FILE = "journal.jsonl", "guests.jsonl"
FORMAT = 2  # A line of format 1 is read as it stands, since every later key has a default.
LONGEST_LINE = 100_000  # characters. The file as a whole has no limit, since no result may ever be left out.
Words = Annotated[str, Meta(max_length=200)]


class LeaderboardKey(NamedTuple):
    """Results with the same key had the same rules, song and judges, and can share a leaderboard."""

    version: int  # of the simulation
    rules: Id
    round: Id
    division: Id
    music: Id
    seed: int


class Line(Struct, frozen=True, kw_only=True, tag_field="kind"):
    format: Annotated[int, Meta(le=FORMAT)] = FORMAT
    date: Words  # ISO 8601
    event: Words = ""  # the key of a career's event or of a daily challenge


class RoundResult(Line, frozen=True, kw_only=True, tag="round"):
    course: LeaderboardKey
    player: Words
    control: Words
    final: Annotated[float, Meta(ge=-1e15, le=1e15)]  # against par, whoever else was playing
    landed: int = 0
    missed: int = 0
    replay: Words = ""  # the name of its file
    is_modded: bool = False
    goals: tuple[Id, ...] = ()
    medals: Annotated[int, Meta(ge=0, le=3)] = 0


class Placing(Line, frozen=True, kw_only=True, tag="placing"):
    contest: Words  # its id
    title: Words
    place: Annotated[int, Meta(ge=1, le=1000)]
    of: Annotated[int, Meta(ge=1, le=1000)]
    ahead_of: tuple[Words, ...] = ()  # names, which format 1 did not keep

    def has_beaten(self, name: str) -> bool:
        """Tell whether the player beat this entrant of the contest. First place beats everybody."""
        return self.place == 1 or name in self.ahead_of


DECODER = msgspec.json.Decoder(RoundResult | Placing, strict=False)


def _results_in(line: str) -> list[RoundResult | Placing]:
    """Return a line's result, or none for a blank line or a comment. Raise an error if it cannot be read."""
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is longer than the limit of {LONGEST_LINE:,} characters")
    with suppress(msgspec.DecodeError):
        return [DECODER.decode(line)]  # This is the quick way, for a line that nobody has edited.
    try:
        items = edited_json(f"[{line}\n]")  # In a list, a line may be empty or end with a comma.
    except ValueError as error:
        raise ValueError("it is not valid JSON") from error
    for item in items:
        if isinstance(written_in := table_in(item).get("format"), int) and written_in > FORMAT:
            raise ValueError("it is from a newer version of the game")
    return [msgspec.convert(item, RoundResult | Placing, strict=False) for item in items]


class Journal:
    """A Journal reads and adds lines. A line that was cut short or is from a newer game is skipped and left alone."""

    def __init__(self, path: Path, saver: Saver) -> None:
        self.path, self._saver = path, saver
        self._saved: list[RoundResult | Placing] = []
        self._unsaved: list[RoundResult | Placing] = []
        self._version: tuple[int, int] | None = None  # the size and the time of the file when it was read
        self._told = ""  # what was last found wrong with the file

    @property
    def results(self) -> list[RoundResult]:
        return [line for line in self._lines() if isinstance(line, RoundResult)]

    @property
    def placings(self) -> list[Placing]:
        return [line for line in self._lines() if isinstance(line, Placing)]

    def _lines(self) -> list[RoundResult | Placing]:
        """Read the file again if it has changed, as it does when another copy of the game adds to it."""
        try:
            status = self.path.stat()
            if self._version != (version := (status.st_size, status.st_mtime_ns)):
                self._read(damaged_text_of(self.path.read_bytes())[0])
                self._version = version  # Set last, so that a file that was locked is tried again.
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self._tell(f"{self.path} cannot be read: {error.strerror}")
        return self._saved + self._unsaved

    def _read(self, text: str) -> None:
        self._saved, faults = [], []
        for number, line in enumerate((each.strip("\0\t ") for each in text.split("\n")), 1):
            try:
                self._saved += _results_in(line)
            except (ValueError, msgspec.DecodeError, RecursionError) as error:
                if not line.startswith('{"') or "}" in line:  # Otherwise a power cut left it short.
                    faults.append(f"line {number}: {error!s:.200}")
        more = f", and {len(faults) - 1} more" * (len(faults) > 1)
        self._tell(f"Part of {self.path} cannot be read, and is left alone ({faults[0]}{more})." if faults else "")

    def _tell(self, fault: str) -> None:
        """Tell the player what is wrong with the file, unless nothing is or they have just been told."""
        if fault not in ("", self._told):
            self._saver.notify(fault)
        self._told = fault

    def add(self, line: RoundResult | Placing) -> None:
        self._unsaved.append(line)
        self._saver.save(self, self._save)

    def _save(self) -> None:
        self._lines()
        is_retry = self in self._saver.failures  # The failed write may have added some of its lines already.
        lines = [line for line in self._unsaved if not (is_retry and line in self._saved)]
        with saving(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            _make_utf8(self.path)
            with self.path.open("a+b") as file:
                file.seek(max(0, file.seek(0, os.SEEK_END) - 1))
                is_torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * is_torn + msgspec.json.Encoder().encode_lines(lines))
                file.flush()
                os.fsync(file.fileno())
        self._unsaved = []


def _make_utf8(path: Path) -> None:
    """Convert a journal that an editor has saved as UTF-16, since the lines that are added are UTF-8."""
    with suppress(FileNotFoundError):
        text, encoding = damaged_text_of(path.read_bytes())
        if encoding != "utf-8":
            write_file(path, text.encode())
