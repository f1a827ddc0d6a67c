"""A grid holds the cells of a sheet as text, whatever kind of file they came from. Columns count from 0."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple

MOST_ROWS, MOST_COLUMNS, MOST_TITLE_ROWS = 1_000, 400, 50
MOST_LISTED = 8  # places that one message names
BLANKS = ("", "-", "–", "—", "−")
NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?")
ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#N/A|#NV|#{3,}|Err:\d+")  # what a spreadsheet shows for a formula that failed


class SheetLine(NamedTuple):
    number: int  # as the user sees it, from 1
    cells: list[str]  # every cell of a merge has its text
    is_hidden: bool = False
    merged: Mapping[int, tuple[int, int]] = {}  # by column, the row and column (from 0) at which its merge starts
    uncalculated: frozenset[int] = frozenset()  # the columns whose formulas have no result to trust

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def is_merged_from_left(self, column: int) -> bool:
        return column in self.merged and self.merged[column][1] < column

    def is_merged_from_above(self, column: int) -> bool:
        return column in self.merged and self.merged[column][0] < self.number - 1


class Grid(NamedTuple):
    lines: list[SheetLine]  # Blank lines are left out.
    separator: str = ""  # a worksheet has none
    hidden_columns: frozenset[int] = frozenset()
    is_hidden: bool = False

    def place(self, line: SheetLine) -> str:
        return f"{'line' if self.separator else 'row'} {line.number}"

    def column_name(self, column: int) -> str:
        return str(column + 1) if self.separator else letters_of(column)


def letters_of(column: int) -> str:
    return (letters_of(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def reference_of(address: str) -> tuple[int, int]:
    """Return the row and the column of an address such as B7 or $B$7, both from 0."""
    letters = [each for each in address if each.isalpha()]
    column = sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters)))
    return int("".join(filter(str.isdigit, address))) - 1, column - 1


def listed(places: Collection[str]) -> str:
    """Join places for a message, which stays short however many there are."""
    more = len(places) - MOST_LISTED
    return "; ".join(list(places)[:MOST_LISTED]) + (f"; and {more} more" if more > 0 else "")
