"""The player's replays. Those in `replays/` are pruned; those in `replays/kept/` never are."""

import re
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from game.errors import Unusable
from game.replay.container import read_header, save
from game.replay.model import BOT, Header, Replay
from game.storage.files import home

MOST_UNKEPT = 60
OUR_NAME = re.compile(r"\d{8}-\d{6}-[0-9a-f]{6}\.yoyo")  # a file with any other name is never pruned


class Shelved(NamedTuple):
    path: Path
    header: Header | None  # None if it cannot be read

    @property
    def is_kept(self) -> bool:
        return self.path.parent.name == "kept"


def folder() -> Path:
    return home() / "replays"


def shelve(replay: Replay, spare: Collection[str] = (), keep: bool = False) -> Path:
    """Saves it, and prunes the unkept ones past the limit: bots' before people's, and none named in `spare`."""
    stamp = re.sub(r"\D", "", replay.header.date)
    path = (folder() / "kept" if keep else folder()) / f"{stamp[:8]}-{stamp[8:14]}-{token_hex(3)}.yoyo"
    save(replay, path)
    ours = sorted(other for other in folder().glob("*.yoyo") if OUR_NAME.fullmatch(other.name))
    others = [other for other in ours if other.name not in spare and other != path]
    if (too_many := len(others) + (not keep) - MOST_UNKEPT) > 0:
        for old in sorted(others, key=_is_a_persons)[:too_many]:
            with suppress(OSError):
                old.unlink()
    return path


def _is_a_persons(path: Path) -> bool:
    try:
        return read_header(path).control != BOT
    except Unusable:
        return True  # it may be, from a newer game


def find(name: str) -> Path:
    kept = folder() / "kept" / Path(name).name
    return kept if kept.exists() else folder() / Path(name).name


def listing() -> list[Shelved]:
    found = []
    for path in (*folder().glob("*.yoyo"), *folder().glob("kept/*.yoyo")):
        try:
            found.append(Shelved(path, read_header(path)))
        except Unusable:
            found.append(Shelved(path, None))
    return found


def set_kept(item: Shelved, keep: bool) -> None:
    target = (folder() / "kept" if keep else folder()) / item.path.name
    if target.exists():
        raise Unusable(f"{target} is there already")
    try:
        target.parent.mkdir(exist_ok=True)
        item.path.rename(target)
    except OSError as error:
        raise Unusable(f"could not move {item.path}: {error.strerror}") from error


def delete(item: Shelved) -> None:
    try:
        item.path.unlink(missing_ok=True)
    except OSError as error:
        raise Unusable(f"could not delete {item.path}: {error.strerror}") from error
