"""The rows of a sheet, with their cells by heading."""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from game.errors import Unusable
from game.scoring.sheets.grids import NAME_HEADING, Grid
from game.scoring.sheets.headings import CLICKS, COUNTS, is_scored, key_of, kind_of

MOST_PLAYERS, MOST_COLUMNS = 1_000, 400
LONGEST_NUMBER = 40  # characters
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?")
FRACTIONS = ("5", "25", "75", "50")  # that a mark has after its decimal comma
ABSENT = ("", "-", "–", "dns", "wd", "absent")


class Figure(NamedTuple):
    value: float
    rounding: float  # half of its last written digit
    must_be_whole: bool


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


def _about_unheaded(path: Path, keys: list[str], columns: list[int], codes: Collection[str]) -> Iterator[str]:
    """Figures with no heading. Among the scores they are probably judges, under one heading that was merged."""
    scored = [at for at, key in enumerate(keys) if is_scored(key, codes)]
    for at in columns:
        if at - 1 in scored and at < scored[-1]:
            raise Unusable(f"{path}: column {at + 1} has figures but no heading; give each judge's column its own")
        yield f"column {at + 1} has figures but no heading, and was left out"


def rows_of(path: Path, grid: Grid, codes: Collection[str], notes: list[str]) -> tuple[dict[str, str], list[Row]]:
    (_, top), *lines = grid.lines
    if len(lines) > MOST_PLAYERS or any(top[MOST_COLUMNS:]):
        raise Unusable(f"{path} has more than the limit of {MOST_PLAYERS:,} rows or {MOST_COLUMNS} columns")
    numbered = {at for _, cells in lines for at, cell in enumerate(cells[:MOST_COLUMNS]) if NUMBER.fullmatch(cell[:40])}
    keys = [key_of(cell, codes, at in numbered) for at, cell in enumerate(top[:MOST_COLUMNS])]
    if twice := [heading for key, heading in zip(keys, top, strict=False) if key and keys.count(key) > 1]:
        raise Unusable(f"{path}: the column {twice[0]} is there twice")
    headings, rows = {key: heading for key, heading in zip(keys, top, strict=False) if key}, []
    notes += _about_unheaded(path, keys, sorted(at for at in numbered if at < len(keys) and not top[at]), codes)
    has_scores = any(is_scored(key, codes) for key in keys)
    for number, cells in lines:
        row = Row(f"{path}, {grid.word} {number}", headings, dict(zip(keys, cells, strict=False)))
        if any(cells[len(keys) :]):
            raise Unusable(
                f"{row.place}: more cells than headings; with decimal commas, separate the cells with semicolons"
            )
        scores = [cell for key, cell in row.cells.items() if is_scored(key, codes)]
        is_absent = has_scores and all(cell.casefold() in ABSENT for cell in scores)
        if (row.name and is_absent) or [*map(str.casefold, cells)] == [*map(str.casefold, top)]:
            notes.append(
                f"{grid.word} {number} ({row.name[:40]}) was not taken for a player's scores, and was left out"
            )
        else:
            rows.append(row)
    return headings, rows


def refuse_split_marks(rows: list[Row], codes: Collection[str]) -> None:
    """Where rows leave off their last cells, a decimal comma makes one longer without making it too long."""
    shortest = min(len(row.cells) for row in rows)
    for row in (row for row in rows if len(row.cells) > shortest):
        for (key, whole), (_, fraction) in pairwise(row.cells.items()):
            if kind_of(key) in (*codes, "te") and whole.isdigit() and fraction in FRACTIONS:
                doubt = f"{whole},{fraction} may be two figures or one, since other rows have fewer cells"
                raise Unusable(f"{row.place}: {doubt}; write {whole}.{fraction}, or give every row all of its cells")
