"""Versioned JSON files that are never lost: written whole or not at all, and set aside if they cannot be read."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from game.errors import Unusable
from game.storage.files import write_atomically

MOST_BYTES = 4_000_000
LOCK_SECONDS = 2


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
                write_atomically(self.path, msgspec.json.format(msgspec.json.encode(latest)) + b"\n")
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
        fresh, self._untouchable = self._kind(), ""
        try:
            with self.path.open("rb") as file:
                data = file.read(MOST_BYTES + 1).removeprefix(b"\xef\xbb\xbf")
            if len(data) > MOST_BYTES:
                raise ValueError(f"larger than {MOST_BYTES:,} bytes")
            document = msgspec.json.decode(data)
            written_in = document.get("format") if isinstance(document, dict) else None
            if not isinstance(written_in, int) or written_in <= fresh.format:
                return msgspec.convert(document, self._kind)
            self._untouchable = "it is from a newer version of the game"
        except (FileNotFoundError, NotADirectoryError):
            return fresh
        except OSError as error:
            self._untouchable = f"it cannot be read ({error.strerror})"
        except (ValueError, msgspec.DecodeError, RecursionError) as error:
            if not self._read_only:
                self._set_aside(str(error))
        if self._untouchable and not self._unsaved and not self._read_only:
            self._notify(f"{self.path} is left as it is: {self._untouchable}")
        return fresh

    def _set_aside(self, reason: str) -> None:
        names = (self.path.with_name(f"{self.path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
            self._notify(f"{self.path.name} could not be read ({reason}); it is kept as {aside.name}")
        except OSError:
            self._untouchable = f"it is damaged ({reason}) and cannot be moved aside"
