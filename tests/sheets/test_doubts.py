"""Sheets on either side of the line between what is read, what gets a note and what is refused."""

import pytest

from game.errors import UserError
from game.scoring.sheets.cards import read_sheet
from game.scoring.sheets.grids import MOST_COLUMNS, MOST_LISTED, letters_of, listed, reference_of
from game.scoring.sheets.headings import key_of
from tests.sheets.saving import PLAIN, THREE, with_columns

MARKS = "player,te,EXE,CTL,MU1,BDY\nIda,50,8,7,6,9\nJo,41,5,4,3,2\n"


@pytest.fixture
def read(content, tmp_path):
    def run(text):
        (tmp_path / "sheet.csv").write_text(text, encoding="utf-8")
        rules = content.rules["iyyf-2026"]
        return read_sheet(tmp_path / "sheet.csv", rules, rules.rounds["prelim"])

    return run


@pytest.mark.parametrize(
    ("sheet", "verdict"),
    [
        ("player,plus:A,minus:A\nIda,61,3\nJo,40,0\nMean,51,2", "left out"),
        ("player,plus:A,minus:A\nIda,61,3\nJo,40,0\nMean,52,2", "doubted"),
        (THREE + "Mean,44.7,2.3,44.0,2.7", "left out"),
        (THREE + "Lee,45,2,44,3", "doubted"),
        (THREE + "Lee,45,2,44,4", "plain"),
        (THREE + "Total,50,,47,", "left out"),
        (THREE + "Total,95,1,90,2", "left out"),
        (THREE + "Total,95,1,80,2", "doubted"),
        (THREE + "Lee,145,7,143,8", "plain"),
        (MARKS + "Lee,45.5,6.5,5.5,4.5,5.5", "left out"),
        (MARKS + "Lee,45.5,6.5,6,4,6", "doubted"),
        (MARKS + "Lee,45.5,6.5,5.5,4.5,5.5\nMo,30,1,1,1,1\nNed,20,2,2,2,2", "plain"),
        (THREE + "Lee,133,7,131,8\nMo,30,1,31,1\nNed,20,2,21,2", "plain"),
        ("player,plus:A,minus:A,plus:B,minus:B\nIda,61,3,58,2\nJo,0,0,0,0\nLee,61,3,58,2", "plain"),
        ("player,plus:A,minus:A,plus:B,minus:B\nIda,61,3,58,2\nJo,61,3,58,2\nLee,61,3,58,2", "plain"),
        ("player,plus:A,minus:A\nIda,61,0\nJo,40,0\nLee,101,0", "left out"),
    ],
)
def test_a_row_is_taken_for_a_total_only_when_chance_could_hardly_explain_it(read, sheet, verdict):
    cards, notes = read(sheet)
    told = " ".join(notes)
    assert len(cards) == len(sheet.splitlines()) - 1 - (verdict == "left out")
    assert ("sums up others" in told, "could be a total" in told) == (verdict == "left out", verdict == "doubted")


def test_a_subtotal_may_stand_above_a_later_group(read):
    sheet = THREE + "Seniors,75,5,70,3\nLee,45,2,50,1\nMo,30,3,20,2\nNed,20,2,21,2"
    assert [card.player for card in read(sheet).cards] == ["Ida", "Jo", "Kim", "Lee", "Mo", "Ned"]


@pytest.mark.parametrize(("players", "judges"), [(3, "ABC"), (4, "AB")])
def test_a_judge_who_is_always_midway_between_the_others_is_a_mean_only_in_enough_cells(read, players, judges):
    lines = [f"P{n},{50 + n * n},1,{60 + n * n},5,{55 + n * n},3" for n in range(players)]
    sheet = "\n".join(["player,plus:A,minus:A,plus:B,minus:B,plus:C,minus:C", *lines])
    assert "".join(read(sheet).cards[0].clicks) == judges


def test_a_column_of_judges_beside_one_row_for_each_player_only_says_who_wrote_it(read):
    assert read(with_columns(PLAIN, "Judge", "Tom", "Tom", "Sue")).cards == read(PLAIN).cards


@pytest.mark.parametrize("again", ["Ida", ""])
def test_judges_who_give_only_marks_may_have_a_row_each(read, again):
    [card] = read(f"player,judge,te,EXE,CTL,MU1,BDY\nIda,A,50,8,7,6,9\n{again},B,50,5,4,3,2").cards
    assert (card.technical, card.marks["EXE"], card.marks["BDY"]) == (50, (8, 5), (9, 2))


@pytest.mark.parametrize(
    ("sheet", "told"),
    [
        ("player,judge,+,-\n,A,52,4\nAda,B,61,3", "line 2, column player: the name is missing"),
        ("player,judge,+,-\nAda,,52,4\nAda,B,61,3", "line 2, column judge: the name is missing"),
        ("player,judge,+,-\nAda,A,52,4\n,,61,3", "line 3, column player: the name is missing"),
        ("player,judge,+,-\nAda,A,52,4\nAda,#REF!,61,3", "line 3, column judge: '#REF!' is a spreadsheet's error"),
        ("player,judge,+,-\nAda,A,52,4\nBen,B,61,3", "Ada has no row from b"),
        ("player,plus,minus,plus:B,minus:B\nIda,61,3,58,2", "the column plus names no judge"),
        ("player,plus\nIda,61", "the column minus is missing"),
        ("player,EXE,CTL,MU1,BDY\nIda,8,7,6,9", "the column te is missing"),
        ("player,te,te\nIda,50,40", "the column te is there twice, as columns 2 and 3"),
        (MARKS.replace("41", ""), "line 3, column te: the mark is missing"),
        (MARKS.replace("41", "61"), "'61' should be a number from -1000 to 60"),
        (THREE.replace("40,0", "40.5,0"), "'40.5' should be a whole number"),
        (THREE.replace("40,0", "4.000,0"), "'4.000' is ambiguous"),
        (with_columns(MARKS, "Round", "Semi", "Final"), "keep the rows of one round"),
        (with_columns(THREE, "Round", "Prelim", "Final", ""), "keep the rows of one round"),
        ("player,te,,stops\nIda,50,77,0", "column 3 has figures but no heading; give"),
        ("player,te,,club\nIda,50,10,x", "column 3 has figures but no heading; give"),
    ],
)
def test_a_doubt_is_refused_by_its_cause(read, sheet, told):
    with pytest.raises(UserError) as refusal:
        read(sheet)
    assert told in str(refusal.value)


@pytest.mark.parametrize(
    "column",
    [
        ("", "86.5", "86.3", "63.4"),
        ("DQ", "no", "", "0"),
        ("Penalty points", "2", "0", "1"),
        ("Division", "1A", "1a", "1A"),
        ("Round", "Heat", "Heat", "Heat"),
    ],
    ids=str,
)
def test_a_column_that_cannot_change_the_result_is_only_noted(read, column):
    cards, [note] = read(with_columns(PLAIN, *column))
    assert cards == read(PLAIN).cards and (column[0] or "no heading") in note


def test_marks_of_7_and_5_in_full_rows_are_two_marks_and_a_mark_may_have_three_decimals(read):
    ida, jo = read("player,te,EXE,CTL,MU1,BDY,stops\nIda,50,7,5,6,6,1\nJo,40,7,5,6.125,6,5").cards
    assert (ida.marks["EXE"], ida.marks["CTL"], jo.marks["MU1"], jo.stops) == ((7,), (5,), (6.125,), 5)


def test_a_repeat_of_the_headings_is_skipped_but_a_player_who_scored_nothing_is_not(read):
    cards = read(THREE + THREE.partition("\n")[0] + "\nLee,0,0,0,0\n0,0,0,0,0").cards
    assert [card.player for card in cards] == ["Ida", "Jo", "Kim", "Lee"]


@pytest.mark.parametrize("first", ["Ida,,,,", "Ida,DNS,,,"])
def test_an_absent_first_player_is_not_taken_for_more_headings(read, first):
    cards, notes = read(THREE.replace("Ida,61,3,58,2", first))
    assert [list(card.clicks) for card in cards] == [["A", "B"]] * 2 and "(Ida)" in notes[0]


@pytest.mark.parametrize(
    ("headings", "has_numbers", "key"),
    [
        (["Tom", "EXE"], True, "exe:tom"),
        (["EXE", "Tom"], True, "exe:tom"),
        (["EXE", "(0-10)"], True, "exe"),
        (["plus", "Tom"], False, "plus:tom"),
        (["Deductions", "No. of restarts"], True, "stops"),
        (["stops"], False, "stops"),
        (["Judge no."], True, "judge"),
        (["EXE", "Tom"], False, "exe tom"),
        (["EXE", "Rank"], True, "exe rank"),
        (["TE", "Raw"], True, "te raw"),
        (["Cut"], False, "cut"),
        (["Pos"], True, "pos"),
    ],
    ids=str,
)
def test_a_heading_is_read_with_those_above_it_and_with_what_its_column_holds(headings, has_numbers, key):
    assert key_of(headings, {"exe": "exe"}, has_numbers, has_negatives=False) == key


def test_cells_are_named_as_a_spreadsheet_names_them():
    assert [letters_of(column) for column in (0, 25, 26, 51, 52)] == ["A", "Z", "AA", "AZ", "BA"]
    assert all(reference_of(f"${letters_of(column)}$12") == (11, column) for column in range(MOST_COLUMNS))


def test_a_message_names_a_few_places_and_counts_the_rest():
    assert listed(["x"] * MOST_LISTED).split("; ") == ["x"] * MOST_LISTED
    assert listed(["x"] * (MOST_LISTED + 3)).split("; ") == ["x"] * MOST_LISTED + ["and 3 more"]
