"""The cells of a sheet, as text, from its row of headings on."""

from typing import NamedTuple

MOST_TITLE_ROWS = 50
NAME_HEADING = "player"


class Line(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    lines: list[Line]  # with none that is blank
    word: str  # for one of them
    separator: str = ""


def from_headings(lines: list[Line]) -> list[Line]:
    """Nothing, if there are none."""
    filled = [line for line in lines if any(cell.strip() for cell in line.cells)]
    for index, (_, cells) in enumerate(filled[:MOST_TITLE_ROWS]):
        words = [cell.strip().casefold() for cell in cells if cell.strip()]
        if NAME_HEADING in words and len(words) > 1:
            return filled[index:]
    return []
