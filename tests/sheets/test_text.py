"""Score sheets that were saved as text."""

from random import Random

import pytest

from game.cli.main import main
from game.errors import UserError
from game.scoring.scores import standings
from game.scoring.sheets.cards import read_sheet
from tests.sheets.saving import CLEAN, THREE, names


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
        "sep=;\nSpring Open, Prelim, 1A, Hall 2, Sunday\n" + CLEAN.replace(",", ";").replace("stops", "stops (1,0)"),
        "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in CLEAN.splitlines()),
        CLEAN.replace(",", " | ").replace("player", "Player's name").replace("\n", "\r"),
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
        "commas in a title",
        "all quoted",
        "bars",
        "case and quotes",
        "empty first seat",
        "marks by judge",
    ],
)
def test_a_sheet_scores_the_same_however_it_was_saved(score_sheet, saved):
    clean = score_sheet(CLEAN)
    winner = [clean["players"][0][key] for key in ("place", "player", "technical", "evaluation", "deductions")]
    assert winner == [1, "Zoë", pytest.approx(30 * (1 + 35 / 39), abs=0.01), 24.5, 1]
    assert score_sheet(saved)["players"] == clean["players"]


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("MU1", "Notes", "the column MU1 is missing"),
        ("minus:B", "Notes", "the column minus:B is missing"),
        ("player", "who", "`player` is missing"),
        ("7.5", "11", "line 2, column EXE: '11' should be a number from 0 to 10"),
        ("30,0", "30,-2", "line 3, column minus:A has a minus sign, but line 2"),
        ("30,0", "-30,0", "line 3, column plus:A: '-30' should be a whole number from 0"),
        ("Bo,", "#N/A,", "line 3, column player: '#N/A' is a spreadsheet's error"),
        ("7.5", "nan", "line 2, column EXE"),
        ("7.5", "", "line 2, column EXE: the mark is missing"),
        ("7.5", "7,5", "line 2: more cells than headings"),
        ("stops", "stosp", "did you mean 'stops'"),
        ("Bo", "B" * 1_000_000, "larger than the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_in_a_sheet_names_its_place(score_sheet, old, new, told):
    assert told in score_sheet(CLEAN.replace(old, new), code=2)


def test_a_mangled_sheet_scores_or_is_refused(content, tmp_path):
    rules = content.rules["iyyf-2026"]
    prelim, chance, outcomes = rules.rounds["prelim"], Random(2), set()
    for _ in range(1500):
        data = bytearray(CLEAN.encode())
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(data))
            data[at : at + chance.randint(0, 2)] = chance.choice(
                [b"", b'"', b",", b";", b"\n", b"\0", b"\xff", b"9e999", b"-", b"7"]
            )
        (tmp_path / "sheet.csv").write_bytes(data)
        try:
            cards = read_sheet(tmp_path / "sheet.csv", rules, prelim).cards
            outcomes.add(bool(standings(cards, rules, prelim)))
        except UserError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("山田花子", "shift_jis"), ("Řehoř Żółw", "cp1250"), ("Пётр", "cp1251"), ("Zoë", "cp1252"), ("Ida", "utf-16-le")],
)
def test_another_encoding_is_read_if_it_is_named_and_never_guessed(score_sheet, name, encoding):
    saved = THREE.replace("Ida", name).encode(encoding)
    assert names(score_sheet(saved, "--encoding", encoding))[0] == name
    assert "--encoding" in score_sheet(saved, code=2)


@pytest.mark.parametrize(
    ("sheet", "options", "told"),
    [
        (
            "player,te,EXE,CTL,MU1,BDY,stops\nIda,50,8,7,5,6,7\nJo,40,7,7,7,7\n",
            (),
            "line 2: 7,5 may be two figures or one",
        ),
        ("player,te,EXE,CTL,MU1,BDY,stops\nIda,50,8,7,5,6,7\n", (), "line 2: 7,5 may be two figures or one"),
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


@pytest.mark.parametrize("escape", ["\x1b[2J", "\x1b]0;title\x07", "\x9b31m", "\u202e"])
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_terminal_escape_in_a_name_or_a_heading_is_not_printed(capsys, tmp_path, escape, options):
    sheet = f"player,te,club{escape}\nIda{escape},50,x\nJo{escape},DNS,y\n"
    (tmp_path / "a.csv").write_text(sheet, encoding="utf-8")
    assert main(["score", str(tmp_path / "a.csv"), "--round", "wildcard", *options]) == 0
    printed = capsys.readouterr()
    assert "Ida" in printed.out and "club" in printed.err and "Jo" in printed.err
    assert (printed.out + printed.err).replace("\n", "").isprintable()
