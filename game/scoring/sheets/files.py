"""This module opens a sheet, works out the kind of file from its contents, and chooses among its worksheets."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from game.errors import UserError, suggestion
from game.scoring.sheets.grids import Grid
from game.scoring.sheets.headings import Codes, letters_in
from game.scoring.sheets.tables import Table, find_table, scored_keys
from game.scoring.sheets.text import read_text
from game.scoring.sheets.workbooks.reading import worksheets

MOST_BYTES = 1_000_000

# The keys are each round's id and name, as `letters_in` gives them. The value is True for the round being scored.
RoundNames = Mapping[str, bool]


class Options(NamedTuple):
    encoding: str | None = None
    worksheet: str | None = None
    may_have_totals: bool = True


def _named_worksheet(path: Path, sheets: dict[str, Grid], wanted: str) -> Grid:
    for name, grid in sheets.items():
        if name.casefold() == wanted.casefold():
            return grid
    raise UserError(f"{path} has no worksheet {wanted!r}; {suggestion(wanted, sheets)}")


def _chosen(path: Path, sheets: dict[str, Grid], codes: Codes, rounds: RoundNames, notes: list[str]) -> Table | None:
    """Return the one visible worksheet of scores, or the one that is named after the round."""
    visible = {name: grid for name, grid in sheets.items() if not grid.is_hidden}
    shown = {name: table for name, grid in visible.items() if (table := find_table(path, grid, codes))}
    names = [name for name, table in shown.items() if scored_keys(table, codes)] or list(shown)[:1]
    for name in (name for name in sheets if name not in visible):
        is_wanted = rounds.get(letters_in(name)) and all(rounds.get(letters_in(each)) is False for each in names)
        if is_wanted or not names:
            raise UserError(f"{path}: the worksheet {name!r} is hidden; show it, or give --worksheet")
        notes.append(f"the worksheet {name} is hidden, and was not read")
    if len(names) > 1:
        named = [name for name in names if rounds.get(letters_in(name))]
        if len(named) != 1:
            raise UserError(f"{path} has several worksheets of scores; give --worksheet, and {suggestion('', names)}")
        names = named
        notes.append(f"of its worksheets, {names[0]} was read")
    return shown[names[0]] if names else None


def read_table(path: Path, options: Options, codes: Codes, rounds: RoundNames, notes: list[str]) -> Table:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {path}: {error.strerror}") from error
    if len(data) > MOST_BYTES:
        raise UserError(f"{path} is larger than the limit of {MOST_BYTES:,} bytes")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise UserError(f"{path} is an old or a locked workbook; save it as .xlsx, .ods or CSV, with no password")
    if not data.startswith(b"PK\x03\x04"):
        table = find_table(path, read_text(path, data, options.encoding), codes)
    elif options.worksheet:
        table = find_table(path, _named_worksheet(path, worksheets(path, data), options.worksheet), codes)
    else:
        table = _chosen(path, worksheets(path, data), codes, rounds, notes)
    if table is None:
        raise UserError(f"{path}: the column `player` is missing; a row of headings needs it and the scores beside it")
    return table
