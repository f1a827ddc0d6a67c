"""This module turns a sheet's rows into cards, and refuses the cells that leave a result in doubt."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from components.definitions.rules import Round, Rules
from game.errors import UserError
from game.scoring.scores import Card, standings
from game.scoring.sheets.columns import HIGHEST_MARK, about_spare_columns
from game.scoring.sheets.files import Options
from game.scoring.sheets.grids import listed
from game.scoring.sheets.headings import CLICKS, COUNTS, NAME, judge_of, kind_of
from game.scoring.sheets.players import codes_of, read_players
from game.scoring.sheets.rows import Row, plain_number

MOST_CLICKS = 100_000

Marks = dict[str, list[str]]  # the keys of each category's columns, by its code


class Reading(NamedTuple):
    cards: list[Card]
    notes: list[str]  # on what was left out


def _click_keys(judge: str) -> tuple[str, str]:
    return (f"plus:{judge}", f"minus:{judge}") if judge else CLICKS


def _judges(path: Path, headings: dict[str, str], rows: list[Row]) -> list[str]:
    """Return the judges who have any clicks in the sheet. The name is empty if the only judge has none."""
    named = dict.fromkeys(judge_of(key) for key in headings if kind_of(key) in CLICKS)
    seated = [judge for judge in named if any(row.cells.get(key) for row in rows for key in _click_keys(judge))]
    for judge in seated:
        plus, minus = _click_keys(judge)
        for key, other in ((plus, minus), (minus, plus)):
            if key not in headings:
                written = headings[other].partition(":")[2].strip() or judge
                raise UserError(f"{path}: the column {kind_of(key)}{':' * bool(judge)}{written} is missing")
    if "" in seated and len(seated) > 1:
        raise UserError(f"{path}: the column {headings['plus']} names no judge; name one, or delete the column")
    if not seated and "te" not in headings:
        raise UserError(f"{path}: the column te is missing, and so are clicks under plus:J and minus:J")
    return seated


def _marks(path: Path, headings: dict[str, str], rows: list[Row], round_: Round, notes: list[str]) -> Marks:
    marks = {code: [key for key in headings if kind_of(key) == code.casefold()] for code in round_.categories}
    if marks and not any(marks.values()):
        notes.append("the sheet has none of this round's categories, so these scores have no Freestyle Evaluation")
        return {}
    if absent := [code for code, keys in marks.items() if not keys]:
        raise UserError(f"{path}: the column {absent[0]} is missing; {round_.name} scores {', '.join(marks)}")
    return {code: [key for key in keys if any(row.cells[key] for row in rows)] or keys for code, keys in marks.items()}


def _refuse_faults(path: Path, rows: list[Row], used: set[str]) -> None:
    faulty = [entry for row in rows for key, entry in row.entries.items() if key in used and entry.fault]
    if faulty:
        places = [entry.place for entry in faulty if entry.fault == faulty[0].fault]
        raise UserError(f"{path}, {listed(places)}: {faulty[0].fault}")


def _refuse_doubtful_clicks(path: Path, rows: list[Row], judges: list[str]) -> None:
    """Refuse an empty plus, and minus clicks with mixed signs. An empty minus is the usual way to write 0."""
    keys = [_click_keys(judge) for judge in judges]
    if empty := [row.where(plus) for row in rows for plus, _ in keys if not row.cells[plus]]:
        advice = "fill them in, with 0 if there were none, or leave that judge out for every player"
        raise UserError(f"{path}, {listed(empty)}: the clicks are missing; {advice}")
    for _, minus in keys:
        clicked = [row for row in rows if minus in row.figures and row.figures[minus].value]
        signed = [row for row in clicked if plain_number(minus, row.cells[minus]).startswith("-")]
        if signed and (unsigned := [row for row in clicked if row not in signed]):
            places = f"{signed[0].where(minus)} has a minus sign, but {unsigned[0].where(minus)} has none"
            raise UserError(f"{path}, {places}; write all of a judge's minus clicks in one way")


def _card(row: Row, judges: list[str], marks: Marks, round_: Round) -> Card:
    given = {code: tuple(row.number(key, 0, HIGHEST_MARK) for key in marks[code] if row.cells[key]) for code in marks}
    empty = [marks[code][0] for code in marks if not given[code]] + ["te"] * (not judges and not row.cells.get("te"))
    if empty:
        raise UserError(f"{row.path}, {row.where(empty[0])}: the mark is missing")

    def count(key: str) -> int:
        return int(row.number(key, 0, MOST_CLICKS, whole=True))

    return Card(
        player=row.name,
        clicks={judge.upper(): (count(plus), count(minus)) for judge in judges for plus, minus in [_click_keys(judge)]},
        technical=None if judges else row.number("te", -1000, round_.technical),
        marks=given,
        stops=count("stops"),
        discards=count("discards"),
        detaches=count("detaches"),
    )


def _about_empty_marks(rows: list[Row], cards: list[Card], marks: Marks, rules: Rules, round_: Round) -> list[str]:
    """Return a note on each player's empty marks. Refuse them if any mark there could change somebody's place."""
    gaps = {row.name: [row.where(key) for keys in marks.values() for key in keys if not row.cells[key]] for row in rows}
    if not (gaps := {name: places for name, places in gaps.items() if places}):
        return []

    def finals(mark: float) -> dict[str, float]:
        filled = []
        for card in cards:
            padded = {code: got + (mark,) * (len(marks[code]) - len(got)) for code, got in card.marks.items()}
            filled.append(replace(card, marks=padded))
        return {each.card.player: each.final for each in standings(filled, rules, round_)}

    low, high = finals(0), finals(HIGHEST_MARK)
    close = [name for name in gaps if any(low[name] <= high[b] and low[b] <= high[name] for b in low if b != name)]
    if close:
        places = listed([place for name in close for place in gaps[name]])
        advice = "fill it in, with the other judges' mean if this one stood aside"
        raise UserError(f"{rows[0].path}, {places}: the mark is missing, and could change the places; {advice}")
    return [f"{listed(places)}: the mark is empty, so the other judges' mean stands" for places in gaps.values()]


def _refuse_forgotten_minus(rows: list[Row], cards: list[Card], judges: list[str], rules: Rules, round_: Round) -> None:
    """Refuse an empty minus cell that could change the places, if the sheet writes 0 in other minus cells."""
    keys = {judge.upper(): _click_keys(judge)[1] for judge in judges}
    empty = [row.where(key) for row in rows for key in keys.values() if not row.cells[key]]
    if not empty or not any(row.cells[key] == "0" for row in rows for key in keys.values()):
        return
    most = {judge: max(card.clicks[judge][1] for card in cards) for judge in keys}
    filled = []
    for row, card in zip(rows, cards, strict=True):
        clicks = {j: (plus, minus if row.cells[keys[j]] else most[j]) for j, (plus, minus) in card.clicks.items()}
        filled.append(replace(card, clicks=clicks))
    before, after = (standings(field, rules, round_) for field in (cards, filled))
    if {each.card.player: each.place for each in before} != {each.card.player: each.place for each in after}:
        doubt = "the clicks are missing, and could change the places"
        raise UserError(f"{rows[0].path}, {listed(empty)}: {doubt}; write 0 if there were none")


def read_sheet(path: Path, rules: Rules, round_: Round, options: Options | None = None) -> Reading:
    notes: list[str] = []
    headings, rows = read_players(path, rules, round_, options or Options(), notes)
    judges, marks = _judges(path, headings, rows), _marks(path, headings, rows, round_, notes)
    technical = [key for judge in judges for key in _click_keys(judge)] or ["te"]
    used = {NAME, *COUNTS, *technical, *(key for keys in marks.values() for key in keys)}
    _refuse_faults(path, rows, used)
    empty_seats = {key for key in headings if kind_of(key) in map(str.casefold, marks)}
    notes += about_spare_columns(path, headings, rows, used | empty_seats, codes_of(rules))
    _refuse_doubtful_clicks(path, rows, judges)
    cards = [_card(row, judges, marks, round_) for row in rows]
    _refuse_forgotten_minus(rows, cards, judges, rules, round_)
    return Reading(cards, notes + _about_empty_marks(rows, cards, marks, rules, round_))
