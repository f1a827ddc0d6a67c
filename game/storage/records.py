"""Records hold a player's best scores, the tally of each element, and the finished lessons."""

import re
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.storage.old_forms import table_in
from game.storage.saves import Saved

ASSISTED = " (assisted)"  # This ends the name of a style that was played with wider windows or a slower game.


class Best(Struct, frozen=True, forbid_unknown_fields=True):
    final: float
    net_clicks: float  # kept too, because they stay comparable if par is ever changed
    date: str
    version: int  # of the simulation that it was set in


class SongBest(Struct, frozen=True, forbid_unknown_fields=True):
    """A SongBest holds the best score and the best accuracy on a chart, which may be from different tries."""

    final: float
    accuracy: Annotated[float, Meta(ge=0, le=1)]


def with_level(control: str, level: str) -> str:
    """Mark a style of control with its level of notes. Bests, journals and replays all store it this way."""
    return f"{control}, {level}"


def level_of(style: str) -> str:
    """Return the level that a style is marked with. It is empty for hands that get no notes, and before version 3."""
    return found[1] if (found := re.search(r", (\w+)", style)) else ""


class Records(Saved, frozen=True, kw_only=True):
    format: int = 3
    best: dict[str, Best] = {}  # by rules/round/division/control
    earlier: dict[str, tuple[Best, ...]] = {}  # by the same keys, the bests of older versions
    songs: dict[str, SongBest] = {}  # by simulation version/song/control
    elements: dict[str, tuple[int, int]] = {}  # (landed, missed)
    lessons: tuple[str, ...] = ()  # finished

    @staticmethod
    def upgrade(document: dict[str, Any]) -> dict[str, Any]:
        """Convert format 1, which did not say which simulation a best was set in, since there was only one.

        Format 2 had no songs and no levels. Its bests stay as they are, under keys that name no level.
        """
        for key in table_in(document, "best"):
            table_in(document, "best", key).setdefault("version", 1)
        return document


def with_result(records: Records, key: str, result: Best) -> Records:
    """Keep a result if it is a new best. Versions score differently, so another version's best moves to `earlier`."""
    before = records.best.get(key)
    if before is not None and before.version != result.version:
        records = replace(records, earlier=records.earlier | {key: (*records.earlier.get(key, ()), before)})
    elif before is not None and before.final >= result.final:
        return records
    return replace(records, best={**records.best, key: result})


def with_song(records: Records, key: str, result: SongBest) -> Records:
    before = records.songs.get(key, result)
    best = SongBest(max(before.final, result.final), max(before.accuracy, result.accuracy))
    return replace(records, songs=records.songs | {key: best})


def with_tally(records: Records, landed: list[str], missed: list[str]) -> Records:
    elements = dict(records.elements)
    for name in {*landed, *missed}:
        before = elements.get(name, (0, 0))
        elements[name] = (before[0] + landed.count(name), before[1] + missed.count(name))
    return replace(records, elements=dict(sorted(elements.items())))
