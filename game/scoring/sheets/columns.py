"""This module decides which columns are read, and refuses a table if leaving one out could change the result."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from pathlib import Path

from game.errors import UserError
from game.scoring.sheets.grids import BLANKS, listed
from game.scoring.sheets.headings import CLICKS, COUNTS, JUDGE, NAME, Codes, folded, is_scored, judge_of, kind_of
from game.scoring.sheets.rows import Row, figure_of
from game.scoring.sheets.tables import Column, Table

HIGHEST_MARK = 10
DEDUCTION = re.compile(r"\b(deduct|penalt|stop|discard|detach|restart|yo-?yo change)")
DISQUALIFICATION = re.compile(r"\b(dq|dsq|disqualif\w*)\b")


def _is_needed(hidden: Column, shown: set[str], marked: Collection[str]) -> bool:
    """Tell whether the scores depend on a hidden column.

    They do if it is the only column of its kind, or if it has a judge's plus or minus clicks and the other is shown.
    """
    kind, kinds = kind_of(hidden.key), set(map(kind_of, shown))
    if hidden.key in shown:
        return False
    if kind in CLICKS:
        has_other_half = any(kind_of(key) in CLICKS and judge_of(key) == judge_of(hidden.key) for key in shown)
        return has_other_half or not kinds & {kind, "te"}
    if kind == "te":
        return "plus" not in kinds
    return kind in (NAME, JUDGE, *COUNTS, *marked) and kind not in kinds


def _without_hidden(path: Path, table: Table, marked: Collection[str], notes: list[str]) -> list[Column]:
    hidden = table.grid.hidden_columns
    shown = [column for column in table.columns if column.at not in hidden]
    filled = [each for each in table.columns if each.at in hidden and any(line.cell(each.at) for line in table.lines)]
    names = {each: f"column {table.grid.column_name(each.at)} ({each.heading})" for each in filled}
    keys = {column.key for column in shown}
    if needed := [name for each, name in names.items() if _is_needed(each, keys, marked)]:
        raise UserError(f"{path}: {listed(needed)}: hidden, though the scores depend on it; show it, or delete it")
    if names:
        notes.append(f"hidden, and left out: {listed(names.values())}")
    return shown


def _about_unheaded(path: Path, table: Table, columns: list[Column], codes: Codes) -> Iterator[str]:
    """Yield a note on each column of figures with no heading. Refuse one near the scores, which may be a judge's."""
    scored = [column.at for column in columns if is_scored(column.key, codes)]
    for at in (column.at for column in columns if not column.key):
        cells = (line.cell(at) for line in table.lines if not line.is_merged_from_left(at))
        if not (values := [figure.value for cell in cells if (figure := figure_of("", cell))]):
            continue
        about = f"column {table.grid.column_name(at)} has figures but no heading"
        if scored and (scored[0] < at < scored[-1] or (at - 1 in scored and max(values) <= HIGHEST_MARK)):
            raise UserError(f"{path}: {about}; give each judge's column its own")
        yield f"{about}, and was left out"


def columns_to_read(path: Path, table: Table, codes: Codes, marked: Collection[str], notes: list[str]) -> list[Column]:
    """Return the visible columns that have headings. `marked` has the codes of the round's categories."""
    columns = _without_hidden(path, table, marked, notes)
    counts = Counter(column.key for column in columns)
    for column in columns:
        if counts[column.key] > 1 and (column.key in (NAME, JUDGE) or is_scored(column.key, codes)):
            places = " and ".join(table.grid.column_name(each.at) for each in columns if each.key == column.key)
            raise UserError(f"{path}: the column {column.heading} is there twice, as columns {places[:60]}")
    notes += _about_unheaded(path, table, columns, codes)
    return [column for column in columns if column.key]


def about_spare_columns(
    path: Path, headings: dict[str, str], rows: list[Row], used: set[str], codes: Codes
) -> Iterator[str]:
    """Yield a note on each column that is not scored. Refuse one that was probably meant to be scored."""
    known = ["te", *COUNTS, "plus:a", "minus:a", *codes.values()]
    for key in (key for key in headings if key not in used and kind_of(key) not in CLICKS):
        if not is_scored(key, codes) and (close := get_close_matches(key[:60], known, n=1, cutoff=0.8)):
            raise UserError(f"{path}: there is no column {headings[key]!r}; did you mean {close[0]!r}?")
        given = [row for row in rows if folded(row.cells.get(key, "")) not in (*BLANKS, "0", "no", "n", "false")]
        places = listed([row.where(key) for row in given])
        if given and DISQUALIFICATION.search(key):
            raise UserError(f"{path}, {places}: a disqualification is not scored; delete or hide that player's row")
        if DEDUCTION.search(key) and any(key in row.figures for row in given) and headings.keys().isdisjoint(COUNTS):
            raise UserError(f"{path}, {places}: deductions must be counts, under {', '.join(COUNTS)}")
        yield f"the column {headings[key]} is not scored in this round"
