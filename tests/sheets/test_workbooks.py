"""Workbooks, with their hidden, merged and calculated cells."""

from random import Random

import pytest

from game.errors import UserError
from game.scoring.sheets.cards import read_sheet
from tests.sheets.saving import CLEAN, PLAIN, RIGHT, THREE, finals, names, ods, repacked, with_columns, xlsx

both = pytest.mark.parametrize("save", [xlsx, ods])


def test_a_workbook_scores_as_its_csv_does(score_sheet):
    clean = score_sheet(CLEAN)["players"]
    for book in (xlsx(Notes="Hello", Scores=f"Spring Open\n\n{CLEAN}"), ods(CLEAN), xlsx(Final=THREE, Prelim=CLEAN)):
        assert score_sheet(book)["players"] == clean
    assert "--worksheet" in score_sheet(xlsx(A=THREE, B=CLEAN), code=2)
    assert score_sheet(xlsx(A=THREE, B=CLEAN), "--worksheet", "b")["players"] == clean
    assert "row 4, column EXE" in score_sheet(xlsx(A="\n\n" + CLEAN.replace("7.5", "12")), code=2)


@both
@pytest.mark.parametrize(
    ("cell", "told"),
    [("#REF!", "'#REF!'"), ("=1/0|#DIV/0!", "'#DIV/0!'"), ("=1+2", "no result"), ("=1*2", "no result")],
)
def test_an_error_in_a_workbook_is_not_taken_for_an_empty_cell(score_sheet, save, cell, told):
    refusal = score_sheet(save(f"player,te,stops\nIda,50,{cell}"), code=2)
    assert told in refusal and "cell C2" in refusal


@both
def test_a_hidden_worksheet_is_read_only_if_it_is_named(score_sheet, save):
    book = save(prelim=CLEAN, corrected=THREE, hide="prelim")
    assert names(score_sheet(book))[0] == "Ida" and "prelim is hidden" in score_sheet(book)["notes"][0]
    assert names(score_sheet(book, "--worksheet", "prelim"))[0] == "Zoë"
    assert "'Prelim' is hidden" in score_sheet(save(Prelim=CLEAN, Final=THREE, hide="Prelim"), code=2)


@both
def test_a_hidden_player_is_left_out(score_sheet, save):
    result = score_sheet(save(PLAIN.replace("Ben", "Dee,80,1,90,2,8,8,8,8,0\nBen"), rows=[2]))
    assert finals(result) == RIGHT and "row 3 (Dee)" in result["notes"][0]


@both
def test_an_empty_hidden_column_of_names_does_not_hide_a_player_who_scored_nothing(score_sheet, save):
    book = save("player,player,te\n,Ida,50\n,Ben,0", columns=[0])
    assert finals(score_sheet(book)) == {"Ida": 50, "Ben": 0}


@both
def test_a_hidden_judge_is_left_out(score_sheet, save):
    third = with_columns(PLAIN, "plus:C,minus:C", "10,0", "60,0", "30,0")
    result = score_sheet(save(third, columns=[10, 11]))
    assert finals(result) == RIGHT and "column K (plus:C)" in result["notes"][0]
    assert finals(score_sheet(save(with_columns(PLAIN, "EXE", "1", "9", "9"), columns=[10]))) == RIGHT


@both
@pytest.mark.parametrize(
    ("columns", "told"), [([0], "A (player)"), ([2], "C (minus:A)"), ([9], "J (stops)"), ([5, 6, 7, 8], "F (EXE)")]
)
def test_a_hidden_column_that_the_scores_need_is_refused(score_sheet, save, columns, told):
    assert f"column {told}" in score_sheet(save(PLAIN, columns=columns), code=2)


def test_hidden_clicks_or_a_hidden_te_are_needed_only_if_the_other_is_not_shown(score_sheet):
    sheet = "player,te,plus:A,minus:A\nIda,50,30,0\nJo,40,60,0"
    assert [names(score_sheet(xlsx(sheet, columns=hidden)))[0] for hidden in ([1], [2, 3])] == ["Jo", "Ida"]
    assert "B (te); column C (plus:A)" in score_sheet(xlsx(sheet, columns=[1, 2, 3]), code=2)


@both
def test_a_merge_down_holds_for_each_row_and_a_figure_merged_across_is_refused(score_sheet, save):
    sheet = PLAIN.replace("7,7,7,7,0", "7,7,7,7,")
    assert finals(score_sheet(save(sheet, merges=["J2:J3"]))) == RIGHT | {"Ben": 84.34}
    assert "cell C2" in score_sheet(save(PLAIN.replace("52,4", "48,"), merges=["B2:C2"]), code=2)


@both
def test_a_player_may_take_two_merged_rows_and_only_a_figure_shared_with_another_is_noted(score_sheet, save):
    tall = score_sheet(save("player,te\nIda,50\n,\nJo,40", merges=["A2:A3", "B2:B3"]))
    assert (finals(tall), [note for note in tall["notes"] if "merged" in note]) == ({"Ida": 50, "Jo": 40}, [])
    shared = score_sheet(save("player,te\nIda,50\nJo,\nKim,30", merges=["B2:B3"]))
    assert [note for note in shared["notes"] if "merged" in note and "cell B3" in note and "cell B2" not in note]


@both
def test_merged_titles_and_absences_are_not_players(score_sheet, save):
    sheet = "Spring Open\n" + PLAIN.replace("Ben", "Juniors\nDee,DNS\nBen")
    assert finals(score_sheet(save(sheet, merges=["A1:J1", "A4:J4", "B5:J5"]))) == RIGHT


TALLY = "name,first half,second half\nAda,1,1\nBen,0,0\nCyd,0,1"


def with_stops(*cells):
    return with_columns("\n".join(line.rpartition(",")[0] for line in PLAIN.splitlines()), "stops", *cells)


@both
@pytest.mark.parametrize("formula", ["=Tally!B{0}+Tally!C{0}", "=SUM(Tally!B{0}:C{0})", "=COUNTIF(Tally!B{0}:C{0};1)"])
def test_a_formula_is_scored_only_if_it_was_calculated(score_sheet, save, formula):
    def book(*results):
        return save(with_stops(*(f"{formula.format(row)}|{each}" for row, each in enumerate(results, 2))), Tally=TALLY)

    assert finals(score_sheet(book(2, 0, 1))) == RIGHT
    for refusal in (score_sheet(book(0, 0, 0), code=2), score_sheet(book("", "", ""), code=2)):
        assert "cell J2" in refusal and "cell J4" in refusal


@both
def test_a_result_that_is_out_of_date_is_refused_however_it_is_reached(score_sheet, save):
    book = save(with_stops("=Tally!D2|1", "0", "1"), Tally="name,a,b,sum\nAda,1,1,=B2+C2|1")
    assert "cell J2" in score_sheet(book, code=2)


@both
def test_formulas_that_are_not_scored_need_no_result(score_sheet, save):
    sheet = with_columns(PLAIN, "Final,plus:Total", "=B2*2|0,=B2+D2|0", "=B3*2,=B3+D3|0", "=1/0|#DIV/0!,=B4+D4|0")
    assert finals(score_sheet(save(sheet + "Total,=SUM(B2:B4)|0,=SUM(C2:C4)"))) == RIGHT


def test_a_merge_of_a_whole_worksheet_is_not_unfolded(score_sheet):
    book = repacked(xlsx(PLAIN, merges=["L9:M9"]), lambda xml: xml.replace(b'"L9:M9"', b'"L9:XFD1048576"'))
    assert finals(score_sheet(book)) == RIGHT


def test_a_small_workbook_that_would_fill_the_memory_is_refused(score_sheet):
    far = repacked(xlsx(A=THREE), lambda xml: xml.replace(b'r="E4"', b'r="XFD1048576"'))
    assert "row 1,048,576 and column 16,384" in score_sheet(far, code=2)
    crowded = repacked(xlsx(A=THREE), lambda xml: xml.replace(b"</row>", b"<c/>" * 300_000 + b"</row>"))
    for book in (crowded, ods(THREE, repeats=9000), repacked(xlsx(A=THREE), lambda xml: xml + b" " * 21_000_000)):
        assert "past the limit" in score_sheet(book, code=2)


@pytest.mark.parametrize("make", [lambda: xlsx(A=CLEAN), lambda: ods(CLEAN)], ids=["xlsx", "ods"])
def test_a_mangled_workbook_scores_or_is_refused(content, tmp_path, make):
    chance, outcomes, book, rules = Random(3), set(), make(), content.rules["iyyf-2026"]

    def mangled(data):
        at = chance.randrange(len(data))
        return data[:at] + chance.choice([b"", b"<", b'"', b"\xff", b"99999", b"-"]) + data[at + chance.randint(0, 3) :]

    for number in range(100):
        (tmp_path / "a").write_bytes(repacked(book, mangled) if number % 4 else mangled(book))
        try:
            outcomes.add(bool(read_sheet(tmp_path / "a", rules, rules.rounds["prelim"]).cards))
        except UserError:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
