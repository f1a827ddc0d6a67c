"""This module stores the player's replays. It prunes the oldest of those that it saved itself, and no others."""

import re
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from msgspec.structs import replace

from game.errors import UserError
from game.replay.container import encode, read_header
from game.replay.model import BOT, Header, Replay
from game.storage.files import home, write_file
from game.storage.saver import Saver
from game.storage.saves import Saved, SaveFile

MOST_UNKEPT = 60
STAMP = "%Y%m%d-%H%M%S"  # how a name starts, in UTC


class Ledger(Saved, frozen=True, kw_only=True):
    """The Ledger lists the replays that may be pruned.

    File names cannot show that, since a friend's replay is named like ours, and a wrong clock gives a wrong date.
    """

    ours: tuple[str, ...] = ()  # in the order in which they were saved


class StoredReplay(NamedTuple):
    path: Path
    header: Header | None  # None if it cannot be read

    @property
    def is_kept(self) -> bool:
        return self.path.parent.name == "kept"


def folder() -> Path:
    return home() / "replays"


def new_name() -> str:
    return f"{datetime.now(UTC):{STAMP}}-{token_hex(3)}.yoyo"


def date_in(name: str) -> datetime | None:
    """Return when a replay of this name was played, if the game named it."""
    with suppress(ValueError):
        return datetime.strptime(re.sub(r"-\w+\.yoyo$", "", name), STAMP).replace(tzinfo=UTC)
    return None


class ReplayStore:
    def __init__(self, saver: Saver) -> None:
        self._saver, self._ledger = saver, SaveFile(home() / "replays.json", Ledger, saver)

    def add(self, replay: Replay, name: str, spare: Collection[str] = (), keep: bool = False) -> Path:
        """Save a replay, and prune the unkept ones past the limit: bots' before people's, and none in `spare`."""
        path, data = (folder() / "kept" if keep else folder()) / name, encode(replay)
        self._saver.save(path, lambda: write_file(path, data))
        others = [folder() / Path(each).name for each in self._ledger.fresh().ours if each not in (*spare, name)]
        others = list(filter(Path.exists, others))
        if (too_many := len(others) + (not keep) - MOST_UNKEPT) > 0:
            # An unreadable file may be a person's, from a newer game, so it goes with theirs.
            ranked = sorted(map(_listed, others), key=lambda each: not each.header or each.header.control != BOT)
            for old in ranked[:too_many]:
                with suppress(OSError):
                    old.path.unlink()
        self._ledger.change(lambda ledger: replace(ledger, ours=(*self._others_in(ledger, name), name)))
        return path

    def _others_in(self, ledger: Ledger, name: str) -> list[str]:
        return [each for each in ledger.ours if each != name and (find(each).exists() or is_unsaved(each, self._saver))]


def is_unsaved(name: str, saver: Saver) -> bool:
    return folder() / name in saver.failures or folder() / "kept" / name in saver.failures


def _listed(path: Path) -> StoredReplay:
    try:
        return StoredReplay(path, read_header(path))
    except UserError:
        return StoredReplay(path, None)


def find(name: str) -> Path:
    kept = folder() / "kept" / Path(name).name
    return kept if kept.exists() else folder() / Path(name).name


def listing() -> list[StoredReplay]:
    """List the replays, without the hidden `._NAME` files that macOS leaves beside the files that it copies."""
    paths = (path for each in (folder(), folder() / "kept") for path in each.glob("*.[yY][oO][yY][oO]"))
    return [_listed(path) for path in paths if not path.name.startswith("._")]


def set_kept(item: StoredReplay, keep: bool) -> None:
    target = (folder() / "kept" if keep else folder()) / item.path.name
    if target.exists():
        raise UserError(f"{target} is there already")
    try:
        target.parent.mkdir(exist_ok=True)
        item.path.rename(target)
    except OSError as error:
        raise UserError(f"could not move {item.path}: {error.strerror}") from error
