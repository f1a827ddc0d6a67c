"""Reads a real judges' sheet, as spreadsheets and people really save them."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from components.definitions.rules import Round, Rules
from game.errors import Unusable
from game.scoring.grids import NAME_HEADING, Grid, read_grid
from game.scoring.scores import Card
from game.scoring.totals import Figure, Tally, is_a_summary, summary_rows

MOST_PLAYERS, MOST_COLUMNS = 1_000, 400
MOST_CLICKS = 100_000
LONGEST_NUMBER = 40  # characters
COUNTS, CLICKS = ("stops", "discards", "detaches"), ("plus", "minus")
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?")
JOINT = r"[\s_.:/()\[\]-]"  # between a kind of figure and its judge
FRACTIONS = ("5", "25", "75", "50")  # that a mark has after its decimal comma
MANY_STUMBLES = 5
NO_TOTALS = "if it is somebody's own, give --no-totals"


class Reading(NamedTuple):
    cards: list[Card]
    notes: list[str]  # on what was left out


class Options(NamedTuple):
    encoding: str | None = None
    worksheet: str | None = None
    may_have_totals: bool = True


class Row:
    """One player's cells, by heading in small letters."""

    def __init__(self, place: str, headings: dict[str, str], cells: dict[str, str]) -> None:
        self.place, self.headings, self.cells = place, headings, cells
        self.name = cells.get(NAME_HEADING, "")
        self.figures = {key: figure for key, text in cells.items() if (figure := _figure(key, text))}

    def number(self, key: str, low: float, high: float, whole: bool = False) -> float:
        text = self.cells.get(key, "")
        value = self.figures[key].value if key in self.figures else None if text else 0.0
        if value is None or not low <= value <= high or (whole and not value.is_integer()):
            wanted = f"a {'whole ' * whole}number from {low:g} to {high:g}"
            raise Unusable(f"{self.place}, column {self.headings[key]}: {text[:30]!r} should be {wanted}")
        if whole and re.fullmatch(r"'?[1-9]\d{0,2}[.,]\d{3}", text):
            raise Unusable(
                f"{self.place}, column {self.headings[key]}: {text!r} is ambiguous; write it with no separator"
            )
        return value


def _figure(key: str, text: str) -> Figure | None:
    plain = normalize("NFKC", text[: LONGEST_NUMBER + 1]).replace("−", "-").removeprefix("'").lower()
    if len(plain) > LONGEST_NUMBER or not NUMBER.fullmatch(plain):
        return None
    plain = plain.replace(",", ".")
    return Figure(float(plain), 0.5 / 10 ** len(plain.partition(".")[2]), key.startswith(COUNTS + CLICKS))


def _key(heading: str, codes: Collection[str]) -> str:
    """Such as plus:b, from that or from "Plus B", "B plus", "plus (B)" or "B+"; and exe:b, from "EXE B"."""
    plain = ":".join(part.strip() for part in " ".join(heading[:100].casefold().split()).split(":"))
    if plain.partition(":")[0] in (*CLICKS, *codes):
        return plain
    for kind, sign in zip(CLICKS, ("[+]", "[-−]"), strict=True):
        forms = (rf"{kind}{JOINT}+(.+?)[)\]]?", rf"(.+?){JOINT}+{kind}\)?", rf"(\w\w?) ?{sign}", rf"{sign} ?(\w\w?)")
        for form in (*forms, rf"{kind}(\w\w?)"):
            if found := re.fullmatch(form, plain):
                return f"{kind}:{found[1]}"
    found = re.fullmatch(rf"(\w+?){JOINT}+((?:judge ?)?\w\w?)[)\]]?", plain)
    return f"{found[1]}:{found[2]}" if found and found[1] in codes else plain


def _rows(path: Path, grid: Grid, codes: Collection[str], notes: list[str]) -> tuple[dict[str, str], list[Row]]:
    (_, top), *lines = grid.lines
    if len(lines) > MOST_PLAYERS or any(top[MOST_COLUMNS:]):
        raise Unusable(f"{path} has more than the limit of {MOST_PLAYERS:,} rows or {MOST_COLUMNS} columns")
    keys = [_key(cell, codes) for cell in top[:MOST_COLUMNS]]
    if twice := [heading for key, heading in zip(keys, top, strict=False) if key and keys.count(key) > 1]:
        raise Unusable(f"{path}: the column {twice[0]} is there twice")
    headings, rows = {key: heading for key, heading in zip(keys, top, strict=False) if key}, []
    for number, cells in lines:
        row = Row(f"{path}, {grid.word} {number}", headings, dict(zip(keys, cells, strict=False)))
        if any(cells[len(keys) :]):
            raise Unusable(
                f"{row.place}: more cells than headings; with decimal commas, separate the cells with semicolons"
            )
        if (row.name and sum(map(bool, cells)) == 1) or [*map(str.casefold, cells)] == [*map(str.casefold, top)]:
            notes.append(
                f"{grid.word} {number} ({row.name[:40]}) was not taken for a player's scores, and was left out"
            )
        else:
            rows.append(row)
    return headings, rows


def _without_total_rows(rows: list[Row], scored: Collection[str], notes: list[str]) -> list[Row]:
    figures = [(row.name, {key: each for key, each in row.figures.items() if key in scored}) for row in rows]
    totals = summary_rows(figures)
    notes += (f"{rows[at].place} ({rows[at].name[:40]}) sums up others, and was left out; {NO_TOTALS}" for at in totals)
    return [row for at, row in enumerate(rows) if at not in totals]


def _total_columns(rows: list[Row], scored: Collection[str]) -> Iterator[str]:
    """A judge whose every figure, of clicks or of one category, sums up those of the judges to the left."""
    seats: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for key in scored:
        kind, _, judge = key.partition(":")
        seats["clicks" if kind in CLICKS else kind][judge].append(key)
    for judges in seats.values():
        left: defaultdict[tuple[int, str], Tally] = defaultdict(Tally)  # by row, and by plus, minus or category
        for seat, (judge, keys) in enumerate(judges.items()):
            own = [
                (row.figures[key], left[at, key.partition(":")[0]])
                for at, row in enumerate(rows)
                for key in keys
                if key in row.figures
            ]
            if seat > 1 and own and is_a_summary(judge, own):
                yield from keys
            else:
                for figure, tally in own:
                    tally.add(figure.value)


def _refuse_split_marks(rows: list[Row], codes: Collection[str]) -> None:
    """Where rows leave off their last cells, a decimal comma makes one longer without making it too long."""
    shortest = min(len(row.cells) for row in rows)
    for row in (row for row in rows if len(row.cells) > shortest):
        for (key, whole), (_, fraction) in pairwise(row.cells.items()):
            if key.partition(":")[0] in (*codes, "te") and whole.isdigit() and fraction in FRACTIONS:
                doubt = f"{whole},{fraction} may be two figures or one, since other rows have fewer cells"
                raise Unusable(f"{row.place}: {doubt}; write {whole}.{fraction}, or give every row all of its cells")


def _players(
    path: Path, rules: Rules, round_: Round, options: Options, notes: list[str]
) -> tuple[dict[str, str], list[Row]]:
    """The headings and the rows, without totals of either."""
    codes = {code.casefold() for code in rules.categories}
    likely = [round_.name, *(name for name, each in rules.rounds.items() if each is round_)]
    grid = read_grid(path, options.encoding, options.worksheet, likely, notes)
    headings, rows = _rows(path, grid, codes, notes)
    if options.may_have_totals:
        scored = dict.fromkeys(key for key in headings if key.partition(":")[0] in (*CLICKS, *COUNTS, "te", *codes))
        rows = _without_total_rows(rows, scored, notes)
        for key in list(_total_columns(rows, scored)):
            notes.append(f"the column {headings.pop(key)} sums up others, and was left out; {NO_TOTALS}")
    if not rows:
        raise Unusable(f"{path} has headings but no players")
    for row in (row for row in rows if not row.name):
        raise Unusable(f"{row.place}, column {headings[NAME_HEADING]}: the name is missing")
    if grid.separator == ",":
        _refuse_split_marks(rows, codes)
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
        if close and key.partition(":")[0] not in known:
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
    columns = {
        code: [key for key in headings if key.partition(":")[0] == code.casefold()] for code in round_.categories
    }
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
