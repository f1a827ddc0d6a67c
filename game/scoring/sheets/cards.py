"""From a sheet's rows to the cards that are scored."""

from collections import Counter
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from components.definitions.rules import Round, Rules
from game.errors import Unusable
from game.scoring.scores import Card
from game.scoring.sheets.files import read_grid
from game.scoring.sheets.grids import NAME_HEADING
from game.scoring.sheets.headings import COUNTS, is_scored, kind_of
from game.scoring.sheets.rows import Row, refuse_split_marks, rows_of
from game.scoring.sheets.totals import NO_TOTALS, total_columns, without_total_rows

MOST_CLICKS = 100_000
MANY_STUMBLES = 5


class Reading(NamedTuple):
    cards: list[Card]
    notes: list[str]  # on what was left out


class Options(NamedTuple):
    encoding: str | None = None
    worksheet: str | None = None
    may_have_totals: bool = True


def _players(
    path: Path, rules: Rules, round_: Round, options: Options, notes: list[str]
) -> tuple[dict[str, str], list[Row]]:
    """The headings and the rows, without totals of either."""
    codes = {code.casefold() for code in rules.categories}
    likely = [round_.name, *(name for name, each in rules.rounds.items() if each is round_)]
    grid = read_grid(path, options.encoding, options.worksheet, likely, notes)
    headings, rows = rows_of(path, grid, codes, notes)
    if options.may_have_totals:
        scored = dict.fromkeys(key for key in headings if is_scored(key, codes))
        rows = without_total_rows(rows, scored, notes)
        for key in list(total_columns(rows, scored)):
            notes.append(f"the column {headings.pop(key)} sums up others, and was left out; {NO_TOTALS}")
    if not rows:
        raise Unusable(f"{path} has headings but no players")
    for row in (row for row in rows if not row.name):
        raise Unusable(f"{row.place}, column {headings[NAME_HEADING]}: the name is missing")
    if grid.separator == ",":
        refuse_split_marks(rows, codes)
    return headings, rows


def _judges(path: Path, headings: dict[str, str], rows: list[Row]) -> list[str]:
    """Those whose seats were not empty."""
    named = dict.fromkeys(key.partition(":")[2] for key in headings if key.startswith(("plus:", "minus:")))
    for judge in named:
        for key, other in (("plus:", "minus:"), ("minus:", "plus:")):
            if key + judge not in headings:
                raise Unusable(
                    f"{path}: the column {key}{headings[other + judge].partition(':')[2].strip()} is missing"
                )
    seated = [
        judge
        for judge in named
        if any(row.cells.get(f"plus:{judge}") or row.cells.get(f"minus:{judge}") for row in rows)
    ]
    if not seated and "te" not in headings:
        raise Unusable(f"{path}: the column te is missing, and so are clicks under plus:J and minus:J")
    return seated


def _spare_columns(path: Path, headings: dict[str, str], rules: Rules, used: set[str]) -> Iterator[str]:
    known = ["te", *COUNTS, "plus:a", "minus:a", *(code.casefold() for code in rules.categories)]
    for key in (key for key in headings if key not in used and not key.startswith(("plus:", "minus:"))):
        close = get_close_matches(key[:60], known, n=1, cutoff=0.8)
        if close and kind_of(key) not in known:
            raise Unusable(f"{path}: there is no column {headings[key]!r}; did you mean {close[0]!r}?")
        yield f"the column {headings[key]} is not scored in this round"


def _doubts(rows: list[Row], judges: list[str], marks: list[str]) -> Iterator[str]:
    for name, count in Counter(row.cells["player"] for row in rows).items():
        if count > 1:
            yield f"{name[:40]} has {count} rows, and each is scored as a player"
    given = [key for key in marks if any(row.cells.get(key) for row in rows)]
    for row in rows:
        for judge in judges:
            if not row.cells.get(f"plus:{judge}"):  # an empty minus is usual
                yield f"{row.place}: judge {judge.upper()}'s clicks are empty, and count as 0"
        for key in (key for key in given if not row.cells.get(key)):
            yield f"{row.place}: the mark {row.headings[key]} is empty, so the other judges' mean stands"
        for key in (key for key in COUNTS if key in row.figures and row.figures[key].value >= MANY_STUMBLES):
            yield f"{row.place}: {row.cells[key]} {key} are a lot; has a decimal comma moved a mark there?"


def read_sheet(path: Path, rules: Rules, round_: Round, options: Options | None = None) -> Reading:
    notes: list[str] = []
    headings, rows = _players(path, rules, round_, options or Options(), notes)
    judges = _judges(path, headings, rows)
    columns = {code: [key for key in headings if kind_of(key) == code.casefold()] for code in round_.categories}
    if columns and not any(columns.values()):
        columns = {}
        notes.append("the sheet has none of this round's categories, so these scores have no Freestyle Evaluation")
    if absent := [code for code, keys in columns.items() if not keys]:
        raise Unusable(f"{path}: the column {absent[0]} is missing; {round_.name} scores {', '.join(columns)}")
    used = {"player", *COUNTS, *(() if judges else ("te",)), *(key for keys in columns.values() for key in keys)}
    notes += _spare_columns(path, headings, rules, used)
    notes += _doubts(rows, judges, [key for keys in columns.values() for key in keys])
    return Reading([_card(row, judges, columns, round_) for row in rows], notes)


def _card(row: Row, judges: list[str], columns: dict[str, list[str]], round_: Round) -> Card:
    marks = {
        code: tuple(row.number(key, 0, 10) for key in keys if row.cells.get(key)) for code, keys in columns.items()
    }
    empty = [code for code, given in marks.items() if not given] + ["te"] * (not judges and not row.cells.get("te"))
    if empty:
        raise Unusable(f"{row.place}, column {empty[0]}: the mark is missing")

    def count(key: str) -> int:
        return int(row.number(key, 0, MOST_CLICKS, whole=True))

    return Card(
        player=row.cells["player"],
        clicks={judge.upper(): (count(f"plus:{judge}"), count(f"minus:{judge}")) for judge in judges},
        technical=None if judges else row.number("te", -1000, round_.technical),
        marks=marks,
        stops=count("stops"),
        discards=count("discards"),
        detaches=count("detaches"),
    )
