"""Each of a player's saved contests has a file of its own, so that entering one never ends another."""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from game.contest.progress import Contest, PlayedRound
from game.replay.store import date_in
from game.storage.files import numbered, set_aside
from game.storage.old_forms import convert_bot, convert_own_music, convert_rules, table_in
from game.storage.saver import Saver
from game.storage.saves import Saved, SaveFile

KINDS = ("contest", "event", "daily")  # the files are contest.json, contest-2.json and so on
DAILY = "daily:"  # The key of a daily challenge starts with this. No career's id can have a colon.


class ContestFile(Saved, frozen=True, kw_only=True):
    format: int = 3
    contest: Contest | None = None

    @staticmethod
    def upgrade(document: dict[str, Any]) -> dict[str, Any]:
        """Convert formats 1 and 2."""
        contest = table_in(document, "contest")
        if cut_off := contest.pop("on_stage", None):  # The last card of a turn that was cut off stands as the turn.
            before, turn = (msgspec.convert(each, PlayedRound) for each in (contest.get("own_turn") or {}, cut_off))
            contest["own_turn"] = msgspec.to_builtins(before.joined(turn))
        if contest and not contest.get("id"):  # The journal knows a contest of format 1 by its seed.
            contest["id"] = str(table_in(contest, "setup").get("seed", 0))
        if not table_in(contest, "rules", "panel").get("scales_ladder"):  # Each rung goes on earning one point.
            for round_ in table_in(contest, "rules", "rounds").values():
                if isinstance(rungs := table_in(round_, "ladder").get("rungs"), list):
                    round_["technical"] = len(rungs)
        for entrant in contest["field"] if isinstance(contest.get("field"), list) else ():
            convert_bot(table_in(entrant, "style"))
        convert_rules(table_in(contest, "rules"))
        convert_own_music(table_in(contest, "setup", "own_music"))
        return document


def kind_of(event: str) -> str:
    return "daily" if event.startswith(DAILY) else "event" if event else "contest"


class SavedContests:
    def __init__(self, folder: Path, saver: Saver) -> None:
        self._folder, self._saver = folder, saver
        self._files: dict[Path, SaveFile[ContestFile]] = {}
        self._entered: set[str] = set()  # the ids of the contests that this copy of the game has saved

    def _file(self, path: Path) -> SaveFile[ContestFile]:
        if path not in self._files:
            self._files[path] = SaveFile(path, ContestFile, self._saver)
        return self._files[path]

    def _held(self) -> Iterator[tuple[SaveFile[ContestFile], Contest]]:
        """Yield each contest with its file, read afresh from the disk, including any change that is not yet saved."""
        patterns = (f"{kind}{number}.json" for kind in KINDS for number in ("", "-[0-9]*"))
        found = {path for pattern in patterns for path in self._folder.glob(pattern)}
        for file in map(self._file, sorted(found | self._files.keys())):
            if (contest := file.fresh().contest) is not None:
                yield file, contest

    def all(self) -> list[Contest]:
        """Return every contest, with the one that was played last at the front."""
        return [contest for _, contest in sorted(self._held(), key=lambda held: _saved_at(held[0]), reverse=True)]

    def saved_at(self, contest: Contest) -> datetime:
        files = (file for file in self._files.values() if contest.is_same(file.value.contest))
        return max(map(_saved_at, files), default=datetime.now(UTC))

    def latest(self, contest: Contest) -> Contest:
        """Return the contest as far as any copy of the game has got with it."""
        return next((saved for _, saved in self._held() if contest.is_behind(saved)), contest)

    def finished(self) -> Iterator[tuple[Contest, datetime]]:
        """Yield each contest that is over, with the time of its last round."""
        for file, contest in self._held():
            if contest.next_round is None:
                names = (name for played in contest.played for name in played.replays.values())
                yield contest, max(filter(None, map(date_in, names)), default=_saved_at(file))

    def keep(self, contest: Contest) -> None:
        """Save a contest, unless another copy of the game has got further with it.

        A new contest may take the file of a finished one, so the caller first puts those in the journal.
        """

        def kept(saved: ContestFile) -> ContestFile:
            is_ours = contest.is_same(saved.contest) and not contest.is_behind(saved.contest)
            is_free = not contest.is_same(saved.contest) and self._is_replaceable(saved.contest)
            return replace(saved, contest=contest) if is_ours or is_free else saved

        self._entered.add(contest.id)
        holders = [file for file, saved in self._held() if contest.is_same(saved)]
        for file in chain(holders, map(self._file, numbered(self._folder / f"{kind_of(contest.event)}.json"))):
            if not (file.is_left_alone and os.path.lexists(file.path)):
                file.change(kept)
                if contest.is_same(file.value.contest):
                    return

    def _is_replaceable(self, saved: Contest | None) -> bool:
        """Tell whether a contest may be overwritten.

        A finished contest may be. So may one that has not begun, if it is an event or this copy of the game saved it.
        """
        if saved is None or saved.next_round is None:
            return True
        return not saved.is_under_way and (bool(saved.event) or saved.id in self._entered)

    def give_up(self, contest: Contest) -> Path | None:
        """Move a contest's file aside, and return its new path."""
        return next((set_aside(file.path) for file, saved in self._held() if contest.is_same(saved)), None)


def _saved_at(file: SaveFile[ContestFile]) -> datetime:
    try:
        return datetime.fromtimestamp(file.path.stat().st_mtime, UTC)
    except OSError:
        return datetime.now(UTC)
