"""This module finds the table in a grid: its rows of headings, its columns and the lines under them."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError
from game.scoring.sheets.grids import BLANKS, MOST_COLUMNS, MOST_ROWS, MOST_TITLE_ROWS, NUMBER, Grid, SheetLine
from game.scoring.sheets.headings import NAME, NAME_HEADINGS, Codes, folded, is_scored, key_of, letters_in

MOST_EXTRA_HEADING_ROWS = 2  # above the row that has the heading of the names, and as many below it
MOST_CANDIDATES = 4  # rows that are tried as the one with the heading of the names


class Column(NamedTuple):
    at: int
    key: str  # empty if it has no heading of its own
    heading: str


class Table(NamedTuple):
    grid: Grid
    heading_lines: list[SheetLine]
    columns: list[Column]
    lines: list[SheetLine]
    names: int  # the column of the players' names


def _is_number(text: str) -> bool:
    return NUMBER.fullmatch(folded(text).removeprefix("'")) is not None


def _name_column(grid: Grid, line: SheetLine) -> int | None:
    words = [letters_in(cell) if cell else "" for cell in line.cells[:MOST_COLUMNS]]
    found = [at for at, word in enumerate(words) if word in NAME_HEADINGS]
    return min(found, key=lambda at: (at in grid.hidden_columns, NAME_HEADINGS.index(words[at])), default=None)


def _continues_headings(above: SheetLine, line: SheetLine, names: int) -> bool:
    """Tell whether a line is another row of headings. Such a row has no numbers but +1, -1 or judges' 1, 2, 3."""
    if line.is_merged_from_above(names):
        return True
    if line.uncalculated or (line.cell(names) not in BLANKS and letters_in(line.cell(names)) not in NAME_HEADINGS):
        return False
    numbers = {at: cell for at, cell in enumerate(line.cells) if cell and _is_number(cell)}
    if set(numbers.values()) <= {"+1", "-1"}:
        return True
    counts_up = all(b == "1" or (a.isdecimal() and b == str(int(a) + 1)) for a, b in pairwise(["0", *numbers.values()]))
    grouped = (above.cell(at) in ("", above.cell(at - 1)) or above.is_merged_from_left(at) for at in numbers if at)
    return counts_up and any(grouped)


def _headings(lines: list[SheetLine], width: int) -> list[list[str]]:
    """Return each column's headings, from the top down.

    A CSV file leaves the rest of a merged heading empty. So a heading with others under it also covers the empty cells
    to its right, for as long as they have others under them and the heading above stays the same.
    """
    columns: list[list[str]] = [[] for _ in range(width)]
    for index, line in enumerate(lines):
        spreads, last, before = not any(map(line.is_merged_from_left, line.merged)), "", [each[:] for each in columns]
        # A dash means minus only in a row that has a plus. In a row of units, it means that there is no unit.
        filler = () if any("+" in folded(cell) or "plus" in folded(cell) for cell in line.cells[:width]) else BLANKS
        for at, headings in enumerate(columns):
            is_over_others = any(each.cell(at) and not each.is_merged_from_above(at) for each in lines[index + 1 :])
            is_in_group = spreads and is_over_others and before[at] == before[at - 1]
            text = ("" if line.cell(at) in filler else line.cell(at)) or (last if is_in_group else "")
            last = text if is_over_others else ""
            if text and text not in headings:
                headings.append(text)
    return columns


def _columns(lines: list[SheetLine], names: int, numbered: set[int], codes: Codes) -> list[Column]:
    headings = _headings(lines, min(MOST_COLUMNS, max(len(line.cells) for line in lines)))
    has_negatives = any(re.search(r"(?<![^\W_])neg(?![^\W_])", folded(" ".join(each))) for each in headings)
    columns = []
    for at, parts in enumerate(headings):
        if at and parts == headings[at - 1] and any(line.is_merged_from_left(at) for line in lines):
            parts = []
        key = NAME if at == names else key_of(parts, codes, at in numbered, has_negatives)
        columns.append(Column(at, key, " ".join(" ".join(parts).split())[:100]))
    return columns


def scored_keys(table: Table, codes: Codes) -> set[str]:
    return {column.key for column in table.columns if is_scored(column.key, codes)}


def _table_at(path: Path, grid: Grid, index: int, names: int, codes: Codes) -> Table:
    lines, end = grid.lines, index + 1
    limit = min(len(lines), end + MOST_EXTRA_HEADING_ROWS)
    while end < limit and _continues_headings(lines[end - 1], lines[end], names):
        end += 1
    body = lines[end:]
    if len(body) > MOST_ROWS or any(lines[index].cells[MOST_COLUMNS:]):
        raise UserError(f"{path} has more than the limit of {MOST_ROWS:,} rows or {MOST_COLUMNS} columns")
    numbered = {at for line in body for at in line.uncalculated}
    for line in body:
        cells = enumerate(line.cells[:MOST_COLUMNS])
        numbered |= {at for at, cell in cells if cell and at not in numbered and _is_number(cell)}
    # A row above is a title, unless it tells more columns apart.
    starts = range(index, max(-1, index - 1 - MOST_EXTRA_HEADING_ROWS), -1)
    tables = [Table(grid, lines[at:end], _columns(lines[at:end], names, numbered, codes), body, names) for at in starts]
    return max(tables, key=lambda table: len(scored_keys(table, codes)))


def find_table(path: Path, grid: Grid, codes: Codes) -> Table | None:
    """Return the first table that has names and scores, or else the first that has names."""
    top = grid.lines[:MOST_TITLE_ROWS]
    found = [(index, names) for index, line in enumerate(top) if (names := _name_column(grid, line)) is not None]
    first = None
    for index, names in sorted(found, key=lambda each: top[each[0]].is_hidden)[:MOST_CANDIDATES]:
        if scored_keys(table := _table_at(path, grid, index, names, codes), codes):
            return table
        if first is None and len(table.columns) > 1:
            first = table
    return first
