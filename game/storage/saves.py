"""Saves are versioned JSON files that are written whole or not at all, and set aside if they cannot be read."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from game.errors import UserError
from game.storage.files import saving, write_file
from game.storage.old_forms import table_in
from game.storage.saver import Saver
from game.storage.text import edited_json, text_of

MOST_BYTES = 4_000_000
LOCK_SECONDS = 2


class Saved(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    format: int = 1

    @staticmethod
    def upgrade(document: dict[str, Any]) -> dict[str, Any]:
        """Convert a document of any older format to the present one. Nothing else knows the older forms."""
        return document


S = TypeVar("S", bound=Saved)


class SaveFile(Generic[S]):
    """A SaveFile holds one save. A change that cannot be written stays in `value`, and the saver tries it again."""

    def __init__(self, path: Path, kind: type[S], saver: Saver, read_only: bool = False) -> None:
        """Read the file. The command line passes `read_only`, which leaves a damaged file for the game to deal with."""
        self.path, self._kind, self._saver, self._read_only = path, kind, saver, read_only
        self._why_unwritable = ""  # empty if the file may be written
        self.damage = ""  # why part of the file could not be read, if it could not
        self._unsaved: list[Callable[[S], S]] = []
        self._seen: bytes | None = None
        self.value = self._read()

    @property
    def is_left_alone(self) -> bool:
        """Tell whether the file must not be written, since it is from a newer game or cannot be read."""
        return bool(self._why_unwritable)

    def fresh(self) -> S:
        """Return what is on the disk now, in case another copy of the game has written it."""
        if not self._unsaved:
            self.value = self._read()
        return self.value

    def change(self, edit: Callable[[S], S]) -> None:
        """Make the edit to what is on the disk now, so that two copies of the game do not undo each other."""
        edited = edit(self.value)
        if edited != self.value:
            self.value = edited
            self._unsaved.append(edit)
            self._saver.save(self, self._save)

    def _save(self) -> None:
        from filelock import FileLock

        with saving(self.path), FileLock(self.path.with_name(".lock"), timeout=LOCK_SECONDS):
            latest = self._read()
            if self._why_unwritable:
                raise UserError(f"could not save {self.path}: {self._why_unwritable}")
            for edit in self._unsaved:
                latest = edit(latest)
            latest = msgspec.structs.replace(latest, format=self._kind().format)
            self._write(latest)
        self.value, self._unsaved = latest, []

    def _read(self) -> S:
        value, document = self._kind(), None
        was_unwritable, self._why_unwritable = self._why_unwritable, ""
        try:
            with self.path.open("rb") as file:
                self._seen = file.read(MOST_BYTES + 1)
            document = _parsed(self._seen)
            written_in = document.get("format", 1) if isinstance(document, dict) else None
            if isinstance(written_in, int) and written_in < value.format:
                document = self._kind.upgrade(document)
            if not isinstance(written_in, int) or written_in <= value.format:
                return msgspec.convert(document, self._kind)
            self._why_unwritable = "it is from a newer version of the game"
        except (FileNotFoundError, NotADirectoryError):
            return value
        except OSError as error:
            self._why_unwritable = f"it cannot be read ({error.strerror})"
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            value, self.damage = _salvaged(document, self._kind), _naming_the_entry(str(error), document, self._kind)
            if not self._read_only:
                self._set_aside(self.damage, value)
        if self._why_unwritable and not was_unwritable and not self._read_only:
            self._saver.notify(f"{self.path} is left as it is: {self._why_unwritable}")
        return value

    def _set_aside(self, reason: str, salvaged: S) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        aside, has_rest = next(name for name in names if not name.exists()), salvaged != self._kind()
        try:
            if has_rest:
                write_file(aside, self.path.read_bytes())
                self._write(salvaged)
            else:
                self.path.rename(aside)
            told = f"Part of {self.path.name}" if has_rest else self.path.name
            self._saver.notify(f"{told} could not be read ({reason}); the file is kept as {aside.name}")
        except (OSError, UserError):
            self._why_unwritable = f"it is damaged ({reason}) and cannot be moved aside"

    def _write(self, value: S) -> None:
        data = msgspec.json.format(msgspec.json.encode(value)) + b"\n"
        if len(data) > MOST_BYTES:
            raise UserError(f"could not save {self.path}: it would be larger than the limit of {MOST_BYTES:,} bytes")
        write_file(self.path, data, self._seen)


def _parsed(data: bytes) -> Any:
    if len(data) > MOST_BYTES:
        raise ValueError(f"larger than {MOST_BYTES:,} bytes")
    return edited_json(text_of(data))


def _fits(kind: type[Saved], key: str, value: Any) -> bool:
    try:
        msgspec.convert({key: value}, kind)
    except (msgspec.ValidationError, RecursionError):
        return False
    return True


def _naming_the_entry(message: str, document: Any, kind: type[Saved]) -> str:
    """Put the name of a table's faulty entry into msgspec's message, which has only `[...]` there."""
    if (found := re.search(r"`\$\.(\w+)\[\.\.\.\]", message)) is None:
        return message
    key, table = found[1], table_in(document, found[1])
    name = next((name for name, item in table.items() if not _fits(kind, key, {name: item})), "...")
    return message.replace(found[0], f"`$.{key}[{name[:60]}]")


def _salvaged(document: Any, kind: type[S]) -> S:
    """Keep each key that is good by itself, and the good entries of a table that is not."""
    fits = partial(_fits, kind)
    kept = {}
    for key, value in document.items() if isinstance(document, dict) else ():
        if isinstance(value, dict) and not fits(key, value):
            value = {name: item for name, item in value.items() if fits(key, {name: item})}
        if key != "format" and fits(key, value):
            kept[key] = value
    return msgspec.convert(kept, kind)
