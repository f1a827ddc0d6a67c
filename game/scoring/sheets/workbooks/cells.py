"""These types hold a workbook's contents in one form for both file formats. Rows and columns count from 0."""

from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

MOST_FILLED_CELLS = 500_000  # in a workbook, with those that a merge covers
MOST_AREA = 4_000_000  # cells in the rectangle from a worksheet's first cell to its furthest


class TooLarge(Exception):
    """A workbook is past a limit. The message follows the file's name."""


class Cell(NamedTuple):
    value: float | str | None  # None is a formula with no stored result
    formula: str = ""  # as Excel writes it, without the equals sign


class Block(NamedTuple):
    """A Block is a rectangle of cells."""

    rows: range
    columns: range


@dataclass
class Worksheet:
    name: str
    is_hidden: bool
    cells: dict[tuple[int, int], Cell] = field(default_factory=dict)  # only those that are filled
    merges: list[Block] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: list[range] = field(default_factory=list)
    height: int = 0
    width: int = 0


@dataclass
class Workbook:
    sheets: list[Worksheet] = field(default_factory=list)
    asks_to_be_calculated: bool = False  # programs that write formulas and cannot calculate them say this
    saved_without_calculating: bool = False  # automatic calculation was turned off
    cell_count: int = 0

    def count(self, cells: int) -> None:
        self.cell_count += cells
        if self.cell_count > MOST_FILLED_CELLS:
            raise TooLarge(f"has filled cells past the limit of {MOST_FILLED_CELLS:,}")

    def fill(self, sheet: Worksheet, block: Block, cell: Cell) -> None:
        """Put a cell at every place in a block. The limits are checked before any memory is used."""
        sheet.height, sheet.width = max(sheet.height, block.rows.stop), max(sheet.width, block.columns.stop)
        if sheet.height * sheet.width > MOST_AREA:
            raise TooLarge(f"has cells as far out as row {sheet.height:,} and column {sheet.width:,}, past the limit")
        self.count(len(block.rows) * len(block.columns))
        for place in product(block.rows, block.columns):
            sheet.cells[place] = cell
