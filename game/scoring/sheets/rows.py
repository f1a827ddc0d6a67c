"""This module makes the rows of a sheet, in which each cell is found by the key of its column."""

import re
from collections.abc import Collection
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.scoring.sheets.grids import BLANKS, ERROR, NUMBER, SheetLine, letters_of, listed
from game.scoring.sheets.headings import CLICKS, COUNTS, JUDGE, NAME, Codes, folded, is_scored, kind_of
from game.scoring.sheets.tables import Column, Table

LONGEST_NUMBER = 40  # characters
FRACTIONS = ("5", "25", "75", "50")  # the digits that a mark usually has after a decimal comma
MANY_DEDUCTIONS = 5  # A count of stops, discards or detaches this high is probably a mark in the wrong column.
ABSENT = ("", "dns", "wd", "absent")
UNCALCULATED = (
    "a formula with no result, or with one that was not calculated from today's cells; "
    "recalculate the workbook in full and save it, or type the value in"
)


class SheetFigure(NamedTuple):
    value: float  # under minus, the number of clicks, whichever sign it was written with
    rounding: float  # half of its last written digit
    must_be_whole: bool


class SheetEntry(NamedTuple):
    """A SheetEntry is one cell of a row."""

    text: str
    place: str
    line: int  # the line's number
    fault: str = ""  # why it cannot be scored


class Row:
    def __init__(self, path: Path, place: str, entries: dict[str, SheetEntry]) -> None:
        self.path, self.place, self.entries = path, place, entries
        self.cells = {key: entry.text for key, entry in entries.items()}
        self.name = self.cells.get(NAME, "")
        self.figures = {key: figure for key, text in self.cells.items() if (figure := figure_of(key, text))}

    def where(self, key: str) -> str:
        return self.entries[key].place if key in self.entries else f"{self.place}, column {key}"

    def number(self, key: str, low: float, high: float, whole: bool = False) -> float:
        text = self.cells.get(key, "")
        value = self.figures[key].value if key in self.figures else None if text else 0.0
        if value is None or not low <= value <= high or (whole and not value.is_integer()):
            wanted = f"a {'whole ' * whole}number from {low:g} to {high:g}"
            raise UserError(f"{self.path}, {self.where(key)}: {text[:30]!r} should be {wanted}")
        if whole and re.fullmatch(r"'?[+-]?[1-9]\d{0,2}[.,]\d{3}", folded(text)):
            raise UserError(f"{self.path}, {self.where(key)}: {text!r} is ambiguous; write it with no separator")
        return value


def plain_number(key: str, text: str) -> str:
    """Return a cell in plain characters. Under minus, the accountant's (4) and 4- become -4."""
    plain = folded(text).removeprefix("'")
    return re.sub(r"^\((\d+)\)$|^(\d+)-$", r"-\1\2", plain) if kind_of(key) == "minus" else plain


def figure_of(key: str, text: str) -> SheetFigure | None:
    plain = plain_number(key, text)
    if len(plain) > LONGEST_NUMBER or not NUMBER.fullmatch(plain):
        return None
    plain = plain.replace(",", ".")
    value = abs(float(plain)) if kind_of(key) == "minus" else float(plain)
    return SheetFigure(value, 0.5 / 10 ** len(plain.partition(".")[2]), kind_of(key) in COUNTS + CLICKS)


def _entry(table: Table, line: SheetLine, column: Column, is_score: bool) -> SheetEntry:
    text, place = line.cell(column.at), f"{table.grid.place(line)}, column {column.heading}"
    if not table.grid.separator:
        place += f" (cell {letters_of(column.at)}{line.number})"
    fault = ""
    if column.at in line.uncalculated:
        fault = UNCALCULATED
    elif ERROR.fullmatch(text):
        fault = f"{text[:30]!r} is a spreadsheet's error"
    elif is_score and line.is_merged_from_left(column.at):
        if figure_of("", text):
            fault = "one figure is merged across several columns; give each its own"
        elif line.merged[column.at][1] <= table.names:
            text = ""  # Text that starts in the name is a group's title. Other text, such as DNS, fills every column.
    elif is_score and text in BLANKS:
        text = ""
    return SheetEntry(text, place, line.number, fault)


def rows_of(path: Path, table: Table, columns: list[Column], codes: Codes, notes: list[str]) -> list[Row]:
    """Return the visible rows, without repeats of the headings and without the blank rows of a template."""
    rows, hidden, place = [], [], table.grid.place
    scored = {column.at: column.key for column in columns if is_scored(column.key, codes)}
    names, headings = table.names, [[*map(folded, line.cells)] for line in table.heading_lines]
    for line in table.lines:
        if line.is_hidden:
            hidden.append(f"{place(line)} ({line.cell(names)[:40]})")
            continue
        if table.grid.separator and any(line.cells[len(table.columns) :]):
            advice = "with decimal commas, separate the cells with semicolons"
            raise UserError(f"{path}, {place(line)}: more cells than headings; {advice}")
        own = [at for at in scored if line.cell(at) and not line.is_merged_from_above(at)]
        is_unused = line.cell(names) in ("", "0") and all(line.cell(at) == "0" for at in own)
        if is_unused and not (own and any(column.key == JUDGE for column in columns)):
            continue
        if (line.is_merged_from_above(names) and not own) or [*map(folded, line.cells)] in headings:
            continue
        row = Row(path, place(line), {each.key: _entry(table, line, each, each.at in scored) for each in columns})
        shared = [row.where(key) for at, key in scored.items() if line.is_merged_from_above(at) and line.cell(at)]
        if shared and not line.is_merged_from_above(names):
            notes.append(f"{listed(shared)}: merged with the cell above, so it has that figure")
        rows.append(row)
    if hidden:
        notes.append(f"hidden or filtered, and left out: {listed(hidden)}")
    return rows


def without_absentees(rows: list[Row], scored: Collection[str], notes: list[str]) -> list[Row]:
    """Leave out the rows that have a name and no scores, such as a player who did not start or a group's title."""
    present = []
    for row in rows:
        if scored and all(row.cells.get(key, "").casefold() in ABSENT for key in scored):
            notes.append(f"{row.place} ({row.name[:40]}) was not taken for a player's scores, and was left out")
        else:
            present.append(row)
    return present


def refuse_split_marks(path: Path, lines: list[SheetLine], columns: list[Column], codes: Codes) -> None:
    """Refuse a mark that a decimal comma has split in two, which can pass unseen where rows omit their last cells."""
    marks = {column.at for column in columns if kind_of(column.key) in (*codes, "te")}
    counts = [column.at for column in columns if column.key in COUNTS]
    splits = {
        line.number: f"{whole},{fraction}"
        for line in lines
        for at, (whole, fraction) in enumerate(pairwise(line.cells))
        if at in marks and whole.isdigit() and fraction in FRACTIONS
    }
    shortest = min((len(line.cells) for line in lines), default=0)
    are_all_shifted = all(
        line.number in splits
        and any((figure := figure_of("", line.cell(at))) and figure.value >= MANY_DEDUCTIONS for at in counts)
        for line in lines
    )
    for line in lines:
        if (split := splits.get(line.number)) and (are_all_shifted or len(line.cells) > shortest):
            advice = f"write {split.replace(',', '.')} or {split.replace(',', '.0,')}"
            raise UserError(f"{path}, line {line.number}: {split} may be two figures or one; {advice}")
