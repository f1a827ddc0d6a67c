"""A sheet that was saved as .xlsx or .ods. calamine reads it, once it is known to be of a safe size."""

import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from io import BytesIO
from pathlib import Path

from game.errors import Unusable, suggestion
from game.scoring.sheets.grids import Line, from_headings

MOST_INFLATED_BYTES = 20_000_000
MOST_CELLS = 4_000_000  # in the rectangle from a worksheet's first cell to its furthest, which is read whole
XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]{1,9})(\d{1,12})["'][^<>/]{0,200}>""")
ODS_TAG = re.compile(rb"<\w+:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*+)?>")
ODS_REPEATS = re.compile(rb"""-repeated=["'](\d{1,12})""")
ERROR_CELL = re.compile(rb"""(<c\s[^<>]{0,200}?\bt=["'])e(["'])""")
UNCALCULATED = re.compile(rb"""<c (r="\w+")(?: s="\d+")?(?: t="n")?><f>[^<]*+</f>(?:<v ?/>|<v></v>)?</c>""")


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


def _checked(path: Path, archive: zipfile.ZipFile) -> Iterator[tuple[str, bytes]]:
    """Each file in it. calamine would read an error, or a formula with no result, as empty, so those become text."""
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
        xml = UNCALCULATED.sub(rb'<c \1 t="str"><v>a formula with no result</v></c>', xml)
        yield member.filename, ERROR_CELL.sub(rb"\1str\2", xml)


def worksheets(path: Path, data: bytes) -> dict[str, list[Line]]:
    """Those that are not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    def text(value: object) -> str:
        return f"{value:.12g}" if isinstance(value, float) else str(value)

    try:
        with zipfile.ZipFile(BytesIO(data)) as archive, zipfile.ZipFile(plain := BytesIO(), "w") as copy:
            for name, xml in dict(_checked(path, archive)).items():
                copy.writestr(name, xml)
        book, sheets = CalamineWorkbook.from_filelike(BytesIO(plain.getvalue())), {}
        for name in (each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            rows = book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            filled = ((number, row) for number, row in enumerate(rows, 1) if row.count("") < len(row))
            sheets[name] = from_headings([Line(number, [*map(text, row)]) for number, row in filled])
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise Unusable(f"{path} is not an .xlsx or .ods workbook that can be read ({str(error)[:80]})") from error
    return sheets


def chosen(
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
