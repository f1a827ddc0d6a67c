"""Saves a sheet, written as comma-separated text, in each kind of file.

In a workbook, the cell `=B2+C2|7` is a formula whose stored result is 7, and `=B2+C2` is one with no result.
"""

import re
import zipfile
from io import BytesIO

from odf import opendocument, style, table
from odf.text import P
from openpyxl.utils import range_boundaries
from xlsxwriter import Workbook

CLEAN = (
    "player,plus:A,minus:A,plus:B,minus:B,EXE,CTL,MU1,BDY,stops\nZoë,40,2,36,1,7.5,6,5,6,1\nBo,30,0,39,0,5,5.25,4,4,\n"
)
THREE = "player,plus:A,minus:A,plus:B,minus:B\nIda,61,3,58,2\nJo,40,0,44,5\nKim,33,4,30,1\n"
PLAIN = """player,plus:A,minus:A,plus:B,minus:B,EXE,CTL,MU1,BDY,stops
Ada,52,4,61,3,7,6.5,8,7,2
Ben,50,3,58,2,7,7,7,7,0
Cyd,40,6,44,5,6,5,6,6,1
"""
RIGHT = {"Ada": 86.5, "Ben": 86.34, "Cyd": 63.42}  # Ben has 30 × (47/48 + 56/58) + 28


def finals(result):
    return {each["player"]: round(each["final"], 2) for each in result["players"]}


def with_columns(text, *cells):
    return "".join(f"{line},{more}\n" for line, more in zip(text.splitlines(), cells, strict=True))


def names(result):
    return [each["player"] for each in result["players"]]


def cells_of(text):
    return [[_value(cell) for cell in line.split(",")] for line in text.splitlines()]


def _value(cell):
    return float(cell) if re.fullmatch(r"-?[\d.]+", cell) else cell


def _formula(cell):
    formula, _, result = cell.partition("|")
    return formula, _value(result)


def csv(text, merges=()):
    """A spreadsheet exports a merge as its first cell, and leaves the rest empty."""
    return text.encode()


def xlsx(text=None, merges=(), rows=(), columns=(), hide=None, **sheets):
    """`rows` and `columns` are those to hide, from 0. They and `merges` apply to the first worksheet."""
    book = Workbook(data := BytesIO(), {"in_memory": True})
    for index, (name, cells) in enumerate((({"One": text} if text else {}) | sheets).items()):
        sheet = book.add_worksheet(name)
        sheet.hide() if name == hide else sheet.activate()
        if index == 0:
            for merge in merges:
                sheet.merge_range(merge, "")
            for row in rows:
                sheet.set_row(row, options={"hidden": True})
            if columns:
                sheet.set_column(min(columns), max(columns), options={"hidden": True})
        for row, values in enumerate(cells_of(cells)):
            for column, value in enumerate(values):
                if str(value).startswith("="):
                    formula, result = _formula(value)
                    sheet.write_formula(row, column, formula.replace(";", ","), value=result)
                elif value != "":
                    sheet.write(row, column, value)
    book.close()
    return data.getvalue()


def _ods_cell(value, **keys):
    if str(value).startswith("="):
        formula, value = _formula(value)
        address = r"(?:(\w+)!)?([A-Z]\d)(?::([A-Z]\d))?"
        keys["formula"] = "of:" + re.sub(
            address, lambda at: f"[{at[1] or ''}.{at[2]}{f':.{at[3]}' * bool(at[3])}]", formula
        )
    if value == "":
        return table.TableCell(**keys)
    kind = {"valuetype": "float", "value": value} if isinstance(value, float) else {"valuetype": "string"}
    cell = table.TableCell(**kind, **keys)
    cell.addElement(P(text=value))
    return cell


def _ods_table(sheet, text, merges, rows, columns, repeats):
    spans = {
        (top - 1, left - 1): {"numberrowsspanned": bottom - top + 1, "numbercolumnsspanned": right - left + 1}
        for left, top, right, bottom in map(range_boundaries, merges)
    }
    if columns:
        for _ in range(min(columns)):
            sheet.addElement(table.TableColumn())
        sheet.addElement(table.TableColumn(visibility="collapse", numbercolumnsrepeated=len(columns)))
    for at, values in enumerate(cells_of(text)):
        row = table.TableRow(numberrowsrepeated=repeats, visibility="filter" if at in rows else "visible")
        for column, value in enumerate(values):
            row.addElement(_ods_cell(value, numbercolumnsrepeated=repeats, **spans.get((at, column), {})))
        row.addElement(table.TableCell(numbercolumnsrepeated=16_000))  # as LibreOffice pads them
        sheet.addElement(row)
    sheet.addElement(row := table.TableRow(numberrowsrepeated=1_000_000))
    row.addElement(table.TableCell(numbercolumnsrepeated=16_000))


def ods(text=None, merges=(), rows=(), columns=(), hide=None, repeats=1, **sheets):
    book, data = opendocument.OpenDocumentSpreadsheet(), BytesIO()
    book.automaticstyles.addElement(hidden := style.Style(name="hidden", family="table"))
    hidden.addElement(style.TableProperties(display="false"))
    for index, (name, cells) in enumerate((({"One": text} if text else {}) | sheets).items()):
        sheet = table.Table(name=name, **({"stylename": hidden} if name == hide else {}))
        _ods_table(sheet, cells, *((merges, rows, columns) if index == 0 else ((), (), ())), repeats)
        book.spreadsheet.addElement(sheet)
    book.write(data)
    return data.getvalue()


def repacked(book, change):
    data = BytesIO()
    with zipfile.ZipFile(BytesIO(book)) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, change(old.read(name)) if name.endswith(("sheet1.xml", "content.xml")) else old.read(name)
            )
    return data.getvalue()
