"""Opens a sheet of any kind. It goes by the contents, and not by the name."""

from collections.abc import Collection
from pathlib import Path

from game.errors import Unusable
from game.scoring.sheets.grids import Grid, Line
from game.scoring.sheets.text import separated, text_of
from game.scoring.sheets.workbooks import chosen, worksheets

MOST_BYTES = 1_000_000


def read_grid(path: Path, encoding: str | None, tab: str | None, likely: Collection[str], notes: list[str]) -> Grid:
    """Of several worksheets that would do, it takes `tab`, or else one with a `likely` name."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unusable(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise Unusable(f"{path} is larger than the limit of {MOST_BYTES:,} bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unusable(f"{path} is an old or a locked workbook; save it as .xlsx, .ods or CSV, with no password")
    if data.startswith(b"PK\x03\x04"):
        grid = Grid(chosen(path, worksheets(path, data), tab, likely, notes), "row")
    else:
        grid = separated(path, text_of(path, data, encoding, notes))
    if not grid.lines:
        raise Unusable(f"{path}: the column `player` is missing; a row of headings needs it and the scores beside it")
    return grid._replace(lines=[Line(number, [cell.strip() for cell in cells]) for number, cells in grid.lines])
