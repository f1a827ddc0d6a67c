"""Versioned JSON files that are never lost: written whole or not at all, and set aside if they cannot be read."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from game.errors import Unusable
from game.storage.files import write_atomically

MOST_BYTES = 4_000_000
LOCK_SECONDS = 2
TEXT_OR_LAST_COMMA = re.compile(r'("(?:[^"\\]|\\.?)*+"?)|,(?=\s*+[\]}])')


class Saved(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = 1


S = TypeVar("S", bound=Saved)


class SaveFile(Generic[S]):
    """Problems go to `notify`, and the game carries on with what it has in memory."""

    def __init__(self, path: Path, kind: type[S], notify: Callable[[str], None], read_only: bool = False) -> None:
        """`read_only` is for a glance from the command line, which leaves a damaged file for the game to deal with."""
        self._read_only = read_only
        self.path, self._kind, self._notify = path, kind, notify
        self._untouchable = ""  # why the file must not be written, if it must not
        self._unsaved: list[Callable[[S], S]] = []
        self.value = self._read()

    def fresh(self) -> S:
        """As it is on the disk now, in case another copy of the game has written it."""
        if not self._unsaved:
            self.value = self._read()
        return self.value

    def change(self, edit: Callable[[S], S]) -> None:
        """The edit is made to what is on the disk now, so two copies of the game do not undo each other."""
        edited = edit(self.value)
        if edited == self.value and not self._unsaved:
            return
        self.value = edited
        self._unsaved.append(edit)
        try:
            with self._locked():
                latest = self._read()
                if self._untouchable:
                    raise Unusable(f"{self.path} was not saved: {self._untouchable}")
                for pending in self._unsaved:
                    latest = pending(latest)
                latest = msgspec.structs.replace(latest, format=self._kind().format)
                self._write(latest)
            self.value, self._unsaved = latest, []
        except Unusable as error:
            self._notify(str(error))

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            with FileLock(self.path.with_name(".lock"), timeout=LOCK_SECONDS):
                yield
        except OSError as error:
            raise Unusable(f"could not save {self.path}: {error.strerror or error}") from error

    def _read(self) -> S:
        value, self._untouchable, document = self._kind(), "", None
        try:
            with self.path.open("rb") as file:
                document = _parsed(file.read(MOST_BYTES + 1))
            written_in = document.get("format") if isinstance(document, dict) else None
            if not isinstance(written_in, int) or written_in <= value.format:
                return msgspec.convert(document, self._kind)
            self._untouchable = "it is from a newer version of the game"
        except (FileNotFoundError, NotADirectoryError):
            return value
        except OSError as error:
            self._untouchable = f"it cannot be read ({error.strerror})"
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            value = _salvaged(document, self._kind)
            if not self._read_only:
                self._set_aside(str(error), value)
        if self._untouchable and not self._unsaved and not self._read_only:
            self._notify(f"{self.path} is left as it is: {self._untouchable}")
        return value

    def _set_aside(self, reason: str, salvaged: S) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        aside, has_rest = next(name for name in names if not name.exists()), salvaged != self._kind()
        try:
            if has_rest:
                write_atomically(aside, self.path.read_bytes())
                self._write(salvaged)
            else:
                self.path.rename(aside)
            told = f"Part of {self.path.name}" if has_rest else self.path.name
            self._notify(f"{told} could not be read ({reason}); the file is kept as {aside.name}")
        except (OSError, Unusable):
            self._untouchable = f"it is damaged ({reason}) and cannot be moved aside"

    def _write(self, value: S) -> None:
        write_atomically(self.path, msgspec.json.format(msgspec.json.encode(value)) + b"\n")


def _parsed(data: bytes) -> Any:
    """As an editor may have left it: in UTF-16, with a byte-order mark, or with a comma after the last item."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"larger than {MOST_BYTES:,} bytes")
    text = data.decode(json.detect_encoding(data))
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return msgspec.json.decode(TEXT_OR_LAST_COMMA.sub(lambda found: found[1] or "", text))


def _salvaged(document: Any, kind: type[S]) -> S:
    """Each key that is good by itself; and of a table that is not, each entry that is."""

    def fits(key: str, value: Any) -> bool:
        try:
            msgspec.convert({key: value}, kind)
        except (msgspec.ValidationError, RecursionError):
            return False
        return True

    kept = {}
    for key, value in document.items() if isinstance(document, dict) else ():
        if isinstance(value, dict) and not fits(key, value):
            value = {name: item for name, item in value.items() if fits(key, {name: item})}
        if key != "format" and fits(key, value):
            kept[key] = value
    return msgspec.convert(kept, kind)
