"""Real judges' sheets, as people save them."""

import zipfile
from io import BytesIO
from random import Random

import pytest

from game.errors import Unusable
from game.scoring.scores import standings
from game.scoring.sheets.cards import read_sheet

CLEAN = (
    "player,plus:A,minus:A,plus:B,minus:B,EXE,CTL,MU1,BDY,stops\nZoë,40,2,36,1,7.5,6,5,6,1\nBo,30,0,39,0,5,5.25,4,4,\n"
)
THREE = "player,plus:A,minus:A,plus:B,minus:B\nIda,61,3,58,2\nJo,40,0,44,5\nKim,33,4,30,1\n"


@pytest.fixture
def score_sheet(yoyo, tmp_path):
    def run(data, *options, code=0):
        (tmp_path / "sheet.csv").write_bytes(data if isinstance(data, bytes) else data.encode())
        return yoyo("score", tmp_path / "sheet.csv", "--round", "prelim", *options, code=code)

    return run


def test_judges_under_one_merged_heading_are_not_dropped_in_silence(score_sheet):
    assert "column 4" in score_sheet("player,te,EXE,,CTL,\nIda,50,9,2,8,1\n", code=2)
    assert "column 1" in " ".join(score_sheet(",player,te,EXE,CTL,MU1,BDY\n7,Ida,50,9,8,7,6\n")["notes"])


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Spring Open, Prelim\n\n" + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("plus:A", " Plus: a").replace("EXE", "exe").replace(",7.5", ', "7,5"'),
        CLEAN.replace("player,", "player,plus:0,minus:0,Club,").replace("Zoë,", "Zoë,,,x,").replace("Bo,", "Bo,,,,")
        + "Total,,,,70\n",
        CLEAN.replace("EXE", "EXE:1,EXE:2,EXE:3").replace("7.5", "7,8,").replace(",0,5,", ",0,,5,5,"),
    ],
    ids=[
        "semicolons",
        "BOM",
        "title and blanks",
        "UTF-16 tabs",
        "Windows-1252",
        "case and quotes",
        "empty first seat",
        "marks by judge",
    ],
)
def test_a_sheet_scores_the_same_however_it_was_saved(score_sheet, saved):
    clean = score_sheet(CLEAN)
    assert clean["players"][0] | {"technical": 0, "final": 0} == {
        "place": 1,
        "player": "Zoë",
        "evaluation": 24.5,
        "deductions": 1,
        "technical": 0,
        "final": 0,
    }
    assert score_sheet(saved)["players"] == clean["players"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("MU1", "Notes", "the column MU1 is missing"),
        ("minus:B", "Notes", "the column minus:B is missing"),
        ("player", "name", "`player` is missing"),
        ("7.5", "11", "line 2, column EXE: '11' should be a number from 0 to 10"),
        ("30,0", "30,-2", "line 3, column minus:A: '-2' should be a whole number from 0"),
        ("7.5", "nan", "line 2, column EXE"),
        ("7.5", "", "line 2, column EXE: the mark is missing"),
        ("7.5", "7,5", "line 2: more cells than headings"),
        ("stops", "stop", "did you mean 'stops'"),
        ("Bo", "B" * 1_000_000, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_in_a_sheet_names_its_place(score_sheet, old, new, told):
    assert told in score_sheet(CLEAN.replace(old, new), code=2)


def test_a_mangled_sheet_scores_or_is_refused(content, tmp_path):
    rules = content.rules["iyyf-2026"]
    chance, outcomes = Random(2), set()
    for _ in range(1500):
        data = bytearray(CLEAN.encode())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 2)] = chance.choice(
                [b"", b'"', b",", b";", b"\n", b"\0", b"\xff", b"9e999", b"-", b"7"]
            )
        (tmp_path / "sheet.csv").write_bytes(data)
        try:
            outcomes.add(
                bool(
                    standings(
                        read_sheet(tmp_path / "sheet.csv", rules, rules.rounds["prelim"]).cards,
                        rules,
                        rules.rounds["prelim"],
                    )
                )
            )
        except Unusable:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_an_empty_seat_in_one_row_and_a_name_in_two_are_noted(content, tmp_path):
    (tmp_path / "a.csv").write_text("player,plus:A,minus:A,stops\nAda,5,0,0\nAda,4,0,0\nBen,,,1\n")
    rules = content.rules["iyyf-2026"]
    twice, empty = read_sheet(tmp_path / "a.csv", rules, rules.rounds["wildcard"]).notes
    assert "Ada has 2 rows" in twice and "line 4: judge A's clicks are empty" in empty


def names(result):
    return [each["player"] for each in result["players"]]


@pytest.mark.parametrize(
    "saved",
    [
        THREE + "Yhteensä,134,7,132,8\n",
        THREE + ",134,7,132,8\n",
        THREE + "Total clicks,101,3,102,7\n",
        THREE + "Average,50,2,51,3\nLee,DNS\n",
        THREE.replace("Ida", "Juniors,101,3,102,7\nIda"),
        THREE.replace("plus:B", "Judge Tom +").replace("minus:B", "Judge Tom -"),
        THREE.replace("61", "\uff16\uff11"),
        THREE + "Σ,134,,132,\n",
        THREE + "Keskiarvo,44.7,2.33,44,2.7\n",
        THREE + "Итого,134,7,132,8\n平均点,44.67,2.33,44,2.67\n",
        THREE + "Total,140,7,132,8\n",
        THREE.replace("Ida", "Everybody,134,7,132,8\nIda"),
        THREE.replace("Kim", "Group one,101,3,102,7\nKim") + "All,134,7,132,8\n",
        "player,plus:A,minus:A,plus:B,minus:B,plus:Z,minus:Z\nIda,61,3,58,2,119,5\nJo,40,0,44,5,84,5\nKim,33,4,30,1,63,5",
        "player,plus:A,plus:B,plus:Ø,minus:A,minus:B,minus:Ø\nIda,61,58,59.5,3,2,2.5\nJo,40,44,42,0,5,2.5\nKim,33,30,31.5,4,1,2.5",
        *(
            THREE.replace("plus:B", plus).replace("minus:B", minus)
            for plus, minus in [("Plus B", "minus_B"), ("B plus", "B (minus)"), ("B+", "B-")]
        ),
    ],
)
def test_totals_are_known_by_their_arithmetic_and_judges_by_any_heading(score_sheet, saved):
    assert score_sheet(saved)["players"] == score_sheet(THREE)["players"]


@pytest.mark.parametrize("row", ["Sum,50,1,47,2", "Total,50,1,47,2", "Lee,45,2,44,3", "Max,90,1,95,0"])
def test_a_player_is_not_dropped_for_a_name_or_for_being_middling(score_sheet, row):
    assert len(score_sheet(THREE + row)["players"]) == 4


def test_a_mean_that_was_rounded_from_a_half_is_still_one(score_sheet):
    assert names(score_sheet("player,plus:A,minus:A\nIda,61,3\nJo,40,0\nAverage,51,2")) == ["Ida", "Jo"]


def test_one_figure_that_happens_to_be_a_sum_drops_nobody(score_sheet):
    assert names(score_sheet("player,te\nIda,20\nJo,25\nKim,45\nLee,31"))[0] == "Kim"
    assert "could be a total" in score_sheet("player,te\nIda,20\nJo,25\nKim,45")["notes"][0]


def test_marks_and_stops_are_found_under_other_headings_and_remarks_are_not(score_sheet):
    sheet = "player,te,EXE Tom,Jo EXE,EXE notes,CTL,MU1,BDY,Stops (-1)\nIda,50,8,4,good,6,6,6,2"
    assert score_sheet(sheet)["players"][0]["final"] == 50 + 24 - 2


def test_one_who_really_is_the_sum_of_the_others_can_be_kept(score_sheet):
    sheet = THREE + "Ace,134,7,132,8"
    assert "--no-totals" in score_sheet(sheet)["notes"][0]
    assert names(score_sheet(sheet, "--no-totals"))[0] == "Ace"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("山田花子", "shift_jis"), ("Řehoř Żółw", "cp1250"), ("Пётр", "cp1251"), ("Ida", "utf-16-le")],
)
def test_another_encoding_is_read_if_it_is_named_and_never_silently(
    yoyo, score_sheet, capsys, tmp_path, name, encoding
):
    from game.cli.main import main

    assert names(score_sheet(THREE.replace("Ida", name).encode(encoding), "--encoding", encoding))[0] == name
    main(["score", str(tmp_path / "sheet.csv"), "--round", "wildcard"])
    assert "--encoding" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("sheet", "options", "told"),
    [
        (
            "player,te,EXE,CTL,MU1,BDY,stops\nIda,50,8,7,5,6,7\nJo,40,7,7,7,7\n",
            (),
            "line 2: 7,5 may be two figures or one",
        ),
        (THREE.replace("Jo", '"Jo'), (), "line 3: a quotation mark"),
        (THREE.replace("Kim", '"Kim').rstrip(), (), "line 4: a quotation mark"),
        (THREE.replace("Ida", '"Ida').replace("Kim", 'Kim"'), (), "line 2: a quotation mark"),
        (THREE + "Celkem,133,7,132,8", (), "line 5 (Celkem) is nearly the total"),
        (THREE + ",9,9,9,9", (), "line 5, column player: the name is missing"),
        (THREE, ("--encoding", "klingon"), "no encoding 'klingon'"),
        (THREE, ("--encoding", "hex"), "no encoding 'hex'"),
    ],
)
def test_what_is_ambiguous_is_refused_by_its_line(score_sheet, sheet, options, told):
    assert told in score_sheet(sheet, *options, code=2)


def test_one_judges_empty_mark_is_noted(score_sheet):
    [note] = score_sheet("player,te,EXE:1,EXE:2,CTL,MU1,BDY\nIda,50,9,,5,5,5\nJo,50,9,3,5,5,5")["notes"]
    assert "line 2: the mark EXE:2 is empty" in note


def cells_of(text):
    return [
        [float(cell) if cell[:1].isdigit() else cell or None for cell in line.split(",")] for line in text.splitlines()
    ]


def xlsx(hide=None, **sheets):
    from openpyxl import Workbook

    book, data = Workbook(), BytesIO()
    for name, text in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == hide else "visible"
        for row in cells_of(text):
            sheet.append([None, *row])
    book.save(data)
    return data.getvalue()


def ods(text, repeats=1):
    from odf import opendocument, table
    from odf.text import P

    book, sheet, data = opendocument.OpenDocumentSpreadsheet(), table.Table(name="One"), BytesIO()
    for cells in cells_of(text):
        sheet.addElement(row := table.TableRow(numberrowsrepeated=repeats))
        for value in cells:
            kind = {"valuetype": "float", "value": value} if isinstance(value, float) else {"valuetype": "string"}
            row.addElement(cell := table.TableCell(**kind, numbercolumnsrepeated=repeats))
            cell.addElement(P(text=value or ""))
        row.addElement(table.TableCell(numbercolumnsrepeated=16_000))  # as LibreOffice pads them
    sheet.addElement(row := table.TableRow(numberrowsrepeated=1_000_000))
    row.addElement(table.TableCell(numbercolumnsrepeated=16_000))
    book.spreadsheet.addElement(sheet)
    book.write(data)
    return data.getvalue()


def test_a_workbook_scores_as_its_csv_does(score_sheet):
    clean = score_sheet(CLEAN)["players"]
    for book in (xlsx(Notes="Hello", Scores=f"Spring Open\n\n{CLEAN}"), ods(CLEAN), xlsx(Final=THREE, Prelim=CLEAN)):
        assert score_sheet(book)["players"] == clean
    assert "--worksheet" in score_sheet(xlsx(A=THREE, B=CLEAN), code=2)
    assert score_sheet(xlsx(A=THREE, B=CLEAN), "--worksheet", "b")["players"] == clean
    assert "row 4, column EXE" in score_sheet(xlsx(A="\n\n" + CLEAN.replace("7.5", "12")), code=2)


@pytest.mark.parametrize(("cell", "told"), [("#REF!", "'#REF!'"), ("=1+2", "no result")])
def test_an_error_in_a_workbook_is_not_taken_for_an_empty_cell(score_sheet, cell, told):
    assert told in score_sheet(xlsx(A=f"player,te,stops\nIda,50,{cell}"), code=2)


def test_a_hidden_worksheet_is_not_read(score_sheet):
    assert names(score_sheet(xlsx(prelim=CLEAN, corrected=THREE, hide="prelim")))[0] == "Ida"


def repacked(book, change):
    data = BytesIO()
    with zipfile.ZipFile(BytesIO(book)) as old, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(
                name, change(old.read(name)) if name.endswith(("sheet2.xml", "content.xml")) else old.read(name)
            )
    return data.getvalue()


def test_a_small_workbook_that_would_fill_the_memory_is_refused(score_sheet):
    far = repacked(xlsx(A=THREE), lambda xml: xml.replace(b'r="F4"', b'r="XFD1048576"'))
    assert "row 1,048,576 and column 16,384" in score_sheet(far, code=2)
    for book in (ods(THREE, repeats=9000), repacked(xlsx(A=THREE), lambda xml: xml + b" " * 21_000_000)):
        assert "past the limit" in score_sheet(book, code=2)


@pytest.mark.parametrize("make", [lambda: xlsx(A=CLEAN), lambda: ods(CLEAN)], ids=["xlsx", "ods"])
def test_a_mangled_workbook_scores_or_is_refused(content, tmp_path, make):
    chance, outcomes, book, rules = Random(3), set(), make(), content.rules["iyyf-2026"]

    def mangled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.choice([b"", b"<", b'"', b"\xff", b"99999", b"-"]) + data[at + chance.randint(0, 3) :]

    for number in range(200):
        (tmp_path / "a").write_bytes(repacked(book, mangled) if number % 4 else mangled(book))
        try:
            outcomes.add(bool(read_sheet(tmp_path / "a", rules, rules.rounds["prelim"]).cards))
        except Unusable:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
