"""Rows and columns of totals or means are recognised by their arithmetic. A label only settles doubtful cases."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from math import inf
from typing import NamedTuple

from game.errors import UserError
from game.scoring.sheets.headings import CLICKS, judge_of, kind_of
from game.scoring.sheets.rows import Row, SheetFigure

WORD = re.compile(r"(?i)\b(total[se]?|subtotal|sum(me|a)?|somme|gesamt|average|avg|mean)\b|合計|平均")
NEVER_A_NAME = re.compile(r"(?i)(average|avg|平均|maximum|max\.? (points|score)|out of)\W*")
# This many cells that match a sum or a mean are no coincidence. Trivial matches, such as 0 + 0, are not counted.
ENOUGH_SUMS, ENOUGH_MEANS, ENOUGH_FOR_A_JUDGE = 2, 3, 8
EXACT, NEARLY = 0.06, 0.03  # the largest error of an exact mean, and of a near sum as a share of that sum
GLARING = 1.5  # A row with this many times anybody else's clicks is too large to be a player's.
LARGEST_GROUP = 40  # players under a subtotal that comes before them
NO_TOTALS = "if it is somebody's own, give --no-totals"


@dataclass(slots=True)
class Tally:
    """A Tally summarises the figures that a total would be made from."""

    count: int = 0
    total: float = 0.0
    least: float = inf
    most: float = -inf

    def add(self, value: float) -> None:
        self.count, self.total = self.count + 1, self.total + value
        self.least, self.most = min(self.least, value), max(self.most, value)


class Tallies(defaultdict[str, Tally]):
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        super().__init__(Tally)
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        for key, figure in row.figures.items():
            self[key].add(figure.value)


class TotalEvidence(NamedTuple):
    """TotalEvidence counts the cells that are sums or means of other cells, without the trivial matches."""

    sums: int
    exact_means: int
    means: int
    has_part_of_a_click: bool


def evidence(cells: Iterable[tuple[SheetFigure, Tally]]) -> TotalEvidence | None:
    """Compare each figure with the tally that it might sum up. Return None if any is neither its sum nor its mean."""
    sums, exact, means, is_fractional = 0, 0, 0, False
    for (value, rounding, must_be_whole), parts in cells:
        off = abs(value - parts.total / parts.count) if parts.count else inf
        if abs(value - parts.total) < 1e-6:
            sums += parts.count > 1 and parts.total > parts.most
        elif off > rounding + 1e-9:
            return None
        elif parts.least < parts.most:
            exact, means = exact + (off < EXACT), means + 1
        is_fractional |= must_be_whole and not value.is_integer()
    return TotalEvidence(sums, exact, means, is_fractional)


def _is_certain(label: str, found: TotalEvidence, enough_means: float) -> bool:
    is_labelled = not label or WORD.search(label) is not None
    return is_labelled or found.has_part_of_a_click or found.sums >= ENOUGH_SUMS or found.exact_means >= enough_means


# ---- Rows ----


def _group_under(rows: Sequence[Row], at: int, key: str) -> Tallies:
    """Tally the following rows that add up to this row's figure in one column. The tally is empty if none do."""
    value, total, group = rows[at].figures[key].value, 0.0, []
    for row in islice(rows, at + 1, at + 1 + LARGEST_GROUP):
        group.append(row)
        if (total := total + (row.figures[key].value if key in row.figures else 0.0)) >= value - 1e-6:
            break
    return Tallies(group if abs(total - value) < 1e-6 and len(group) > 1 else ())


def _clicks_of(row: Row, others: Tallies) -> list[tuple[float, Tally]]:
    pluses = (key for key in row.figures if kind_of(key) == "plus")
    return [(row.figures[key].value, others[key]) for key in pluses if others[key].count]


def _is_unlike_a_player(row: Row, keys: list[str], others: Tallies, scored: Collection[str]) -> bool:
    """Tell whether a row is too sparse or too large for a player, as a partial or out-of-date total would be."""
    clicks, filled = _clicks_of(row, others), sum(bool(others[key].count) for key in scored)
    return 2 * len(keys) <= filled or (bool(clicks) and all(value > GLARING * tally.most for value, tally in clicks))


def _refuse_a_near_total(row: Row, others: Tallies) -> None:
    clicks = _clicks_of(row, others)
    near = (each.total > GLARING * each.most and abs(value - each.total) <= NEARLY * value for value, each in clicks)
    if all(near) and len(clicks) >= ENOUGH_SUMS:
        place = f"{row.place} ({row.name[:40]})"
        raise UserError(f"{row.path}, {place} is nearly the total of the others; delete it, or {NO_TOTALS}")


def without_total_rows(rows: list[Row], scored: Collection[str], notes: list[str]) -> list[Row]:
    """Return the rows that are not totals or means.

    A total may cover every row above it, or the group just above or below it. In the first row it may cover the rest.
    """
    players, above, group = [], Tallies(), Tallies()
    for at, row in enumerate(rows):
        keys, place = [key for key in row.figures if key in scored], f"{row.place} ({row.name[:40]})"
        is_last, is_at_an_end = at == len(rows) - 1, at == 0 or at >= len(rows) - 2
        others = above if at else Tallies(rows[1:])
        among = [others, group, _group_under(rows, at, keys[0])] if keys and len(rows) > 1 else []
        candidates = (evidence((row.figures[key], tallies[key]) for key in keys) for tallies in among if tallies)
        found = [each for each in candidates if each]
        is_total = (
            any(_is_certain(row.name, each, ENOUGH_MEANS if is_at_an_end and at else inf) for each in found)
            or (is_last and any(each.sums for each in found) and bool(_clicks_of(row, others)))
            or NEVER_A_NAME.fullmatch(row.name) is not None
            or (WORD.search(row.name) is not None and _is_unlike_a_player(row, keys, others, scored))
        )
        if is_total:
            notes.append(f"{place} sums up others, and was left out; {NO_TOTALS}")
            group = Tallies()
            continue
        if is_at_an_end:
            _refuse_a_near_total(row, others)
        if WORD.search(row.name) or (is_last and any(each.sums or each.means >= ENOUGH_MEANS for each in found)):
            notes.append(f"{place} could be a total or a mean, but is scored as a player")
        players.append(row)
        above.add(row)
        group.add(row)
    return players


# ---- Columns ----


def total_columns(rows: list[Row], scored: Collection[str]) -> Iterator[str]:
    """Yield the columns of any judge whose clicks, or marks in one category, all sum up the earlier judges'."""
    panels: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for key in sorted(scored, key=lambda key: WORD.search(key) is not None or not judge_of(key)):
        kind, _, judge = key.partition(":")
        panels["clicks" if kind in CLICKS else kind][judge].append(key)
    for judges in panels.values():
        before = [Tallies() for _ in rows]  # by plus, minus or category
        for seat, (judge, keys) in enumerate(judges.items()):
            places = ((row, key, tallies) for row, tallies in zip(rows, before, strict=True) for key in keys)
            cells = [(row.figures[key], tallies[kind_of(key)]) for row, key, tallies in places if key in row.figures]
            is_labelled = seat > 0 and WORD.search(judge) is not None
            found = evidence(cells) if (seat > 1 and cells) or is_labelled else None
            if found and _is_certain(judge, found, ENOUGH_FOR_A_JUDGE):
                yield from keys
            elif is_labelled:
                doubt = "is headed as a total or a mean, but is not that of the other judges"
                place = f"{rows[0].path}, {rows[0].where(keys[0])}"
                raise UserError(f"{place}: this column {doubt}; delete it, or {NO_TOTALS}")
            else:
                for figure, tally in cells:
                    tally.add(figure.value)
