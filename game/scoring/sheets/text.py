"""A sheet that was saved as text."""

import csv
import re
from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from game.errors import Unusable
from game.scoring.sheets.grids import Grid, Line, from_headings


def text_of(path: Path, data: bytes, encoding: str | None, notes: list[str]) -> str:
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


def separated(path: Path, text: str) -> Grid:
    """With whichever separator gives a row of headings."""
    for separator in ",;\t|":
        lines = from_headings(list(_records(path, text, separator)))
        scores = re.compile(rf"{re.escape(separator)}\s*\d+\s*{re.escape(separator)}\s*\d")
        for number, cells in lines:
            if any(scores.search(cell) and ("\n" in cell or len(cells) == 1) for cell in cells):
                raise Unusable(f"{path}, line {number}: a quotation mark is not closed, and swallows what follows it")
        if lines:
            return Grid(lines, "line", separator)
    return Grid([], "line")
