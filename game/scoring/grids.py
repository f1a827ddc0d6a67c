"""The cells of a CSV file or a workbook, as text, from the row of headings on."""

import csv
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from io import BytesIO, StringIO
from pathlib import Path
from typing import NamedTuple

from game.errors import Unusable, suggestion

MOST_BYTES, MOST_INFLATED_BYTES = 1_000_000, 20_000_000
MOST_CELLS = 4_000_000  # in the rectangle from a worksheet's first cell to its furthest, which is read whole
MOST_TITLE_ROWS = 50
NAME_HEADING = "player"
XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]{0,200}>""")
ODS_TAG = re.compile(rb"<\w+:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*+)?>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")


class Line(NamedTuple):
    number: int
    cells: list[str]


class Grid(NamedTuple):
    lines: list[Line]  # with none that is blank
    word: str  # for one of them
    separator: str = ""


def _from_headings(lines: list[Line]) -> list[Line]:
    """Nothing, if there are none."""
    filled = [line for line in lines if any(cell.strip() for cell in line.cells)]
    for index, (_, cells) in enumerate(filled[:MOST_TITLE_ROWS]):
        words = [cell.strip().casefold() for cell in cells if cell.strip()]
        if NAME_HEADING in words and len(words) > 1:
            return filled[index:]
    return []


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
        grid = Grid(_chosen(path, _worksheets(path, data), tab, likely, notes), "row")
    else:
        grid = _separated(path, _text_of(path, data, encoding, notes))
    if not grid.lines:
        raise Unusable(f"{path}: the column `player` is missing; a row of headings needs it and the scores beside it")
    return grid._replace(lines=[Line(number, [cell.strip() for cell in cells]) for number, cells in grid.lines])


# ---- Text ----


def _text_of(path: Path, data: bytes, encoding: str | None, notes: list[str]) -> str:
    advice = "give --encoding, such as cp1250, cp1251, shift_jis or gbk, or save it as UTF-8"
    marked = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8"
    for name in [encoding] if encoding else [marked, "cp1252"]:
        try:
            text = data.decode(name).removeprefix("\ufeff")
        except LookupError:
            raise Unusable(f"there is no encoding {name!r}; {advice}") from None
        except UnicodeError:
            continue
        if "\0" in text[:20] and not encoding:
            break
        if name == "cp1252" and not encoding:
            notes.append(f"it is not UTF-8, and was read as Western European; if a name is garbled, {advice}")
        return text
    raise Unusable(f"{path} is not {encoding or 'UTF-8'} text; {advice}")


def _records(path: Path, text: str, separator: str) -> Iterator[Line]:
    reader = csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=separator != "\t")
    start = 1
    try:
        for cells in reader:
            yield Line(start, cells)
            start = reader.line_num + 1
    except csv.Error as error:
        raise Unusable(f"{path}, line {start}: {error}; is a quotation mark left open?") from error


def _separated(path: Path, text: str) -> Grid:
    """With whichever separator gives a row of headings."""
    for separator in ",;\t|":
        lines = _from_headings(list(_records(path, text, separator)))
        scores = re.compile(rf"{re.escape(separator)}\s*\d+\s*{re.escape(separator)}\s*\d")
        for number, cells in lines:
            if any(scores.search(cell) and ("\n" in cell or len(cells) == 1) for cell in cells):
                raise Unusable(f"{path}, line {number}: a quotation mark is not closed, and swallows what follows it")
        if lines:
            return Grid(lines, "line", separator)
    return Grid([], "line")


# ---- Workbooks ----


def _reach(xml: bytes) -> Iterator[tuple[int, int]]:
    """The row and column of each cell that is filled, in either format, found without making room for them."""
    for letters, digits in XLSX_CELL.findall(xml):
        yield int(digits), sum((letter & 31) * 26**power for power, letter in enumerate(reversed(letters)))
    row = column = 0
    for kind, keys in ODS_TAG.findall(xml):
        repeats = int(found[1]) if (found := ODS_REPEATS.search(keys)) else 1
        row, column = {b"table": (0, 0), b"table-row": (row + repeats, 0)}.get(kind, (row, column + repeats))
        if b"value" in keys or b"formula" in keys:
            yield row, column


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    room = MOST_INFLATED_BYTES
    for member in archive.infolist():
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("it has an unusual compression")
        with archive.open(member) as file:
            xml = file.read(room + 1)
        if (room := room - len(xml)) < 0:
            raise Unusable(f"{path} inflates past the limit of {MOST_INFLATED_BYTES:,} bytes")
        rows = columns = 0
        for row, column in _reach(xml):
            rows, columns = max(rows, row), max(columns, column)
        if rows * columns > MOST_CELLS:
            raise Unusable(f"{path} has cells as far out as row {rows:,} and column {columns:,}, past the limit")


def _worksheets(path: Path, data: bytes) -> dict[str, list[Line]]:
    from python_calamine import CalamineError, CalamineWorkbook

    def text(value: object) -> str:
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            _check_size(path, archive)
        book, sheets = CalamineWorkbook.from_filelike(BytesIO(data)), {}
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            filled = ((number, row) for number, row in enumerate(rows, 1) if row.count("") < len(row))
            sheets[name] = _from_headings([Line(number, [*map(text, row)]) for number, row in filled])
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Unusable(f"{path} is not an .xlsx or .ods workbook that can be read ({str(error)[:80]})") from error
    return sheets


def _chosen(
    path: Path, sheets: dict[str, list[Line]], tab: str | None, likely: Collection[str], notes: list[str]
) -> list[Line]:
    names = [name for name in sheets if (name.casefold() == tab.casefold() if tab else sheets[name])]
    if tab and not names:
        raise Unusable(f"{path} has no worksheet {tab!r}; {suggestion(tab, sheets)}")
    if len(names) > 1:
        named = [name for name in names if name.strip().casefold() in map(str.casefold, likely)]
        if len(named) != 1:
            raise Unusable(f"{path} has several worksheets of scores; give --worksheet, and {suggestion('', names)}")
        names = named
        notes.append(f"of its worksheets, {names[0]} was read")
    return sheets[names[0]] if names else []
