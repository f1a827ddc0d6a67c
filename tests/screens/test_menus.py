"""These tests try single screens at moments when the player does something unexpected."""

import pytest

from game.choices import round_of
from game.errors import UserError
from game.packs.loading import load
from game.play.performance import Performance
from game.replay.playback import Playback
from game.scoring.scores import Card, score
from tests.screens.players import screen_name, texts_on
from tests.support import bot_replay


def test_a_space_in_the_trick_books_search_is_a_space(keys):
    keys.pick("Trick book")
    for letter in "double or":
        keys.tap("SPACE" if letter == " " else letter.upper())
        keys.window.on_text(letter)
    assert (screen_name(keys.app), keys.app.screen.search) == ("TrickBook", "double or")


def test_a_round_that_is_left_during_the_bow_is_kept_once(app):
    from game.screens.stage.freestyle import Freestyle

    performance = Performance(app.profile, app.content, app.profile.setup(app.content, "wildcard"), "guided")
    app.push(Freestyle(app, performance, None))
    performance.give_up()
    for _ in range(3):
        app.screen.update(0.01)
    app.pop()
    assert len(app.profile.journal.results) == 1


def test_the_sheet_of_a_turn_that_was_never_marked_is_drawn(keys):
    from game.screens.stage.sheet import Sheet

    app = keys.app
    setup = app.profile.setup(app.content, "prelim")
    rules, round_ = app.content.rules[setup.rules], round_of(app.content, setup)
    app.push(
        Sheet(app, rules, round_, None, score(Card(player="You"), {}, rules, round_), "", [("Done", app.pop)], True)
    )
    assert {"Prelim score sheet", "0.0"} <= texts_on(app).keys()


def test_the_trick_book_shows_its_trick_again_on_a_fast_display(keys):
    keys.pick("Trick book")
    book = keys.app.screen
    keys.until(lambda: book.pilot.planner.current is None)
    first = book.session
    for _ in range(360):
        book.update(1 / 360)
    assert book.session is not first


def test_the_trick_book_lists_an_element_that_was_added_while_it_was_covered(keys, pack):
    keys.pick("Trick book")
    keys.window.on_text("Brand new")
    keys.pick("Search")
    keys.app.library = load([pack({"elements/mine.toml": 'extends = "trapeze"\nname = "Brand new"'})])
    keys.tap("ESCAPE")
    assert "Brand new" in [each.label for each in keys.app.screen.widgets()]


def test_the_list_of_replays_gains_one_that_was_saved_while_it_was_covered(keys):
    keys.app.profile.save_replay(bot_replay())
    keys.pick("Replays")
    keys.tap("ENTER")
    keys.app.profile.save_replay(bot_replay())
    keys.tap("ESCAPE")
    assert len(keys.app.screen.items) == 2


@pytest.mark.parametrize("way_out", ["Resume", "Leave"])
def test_the_hints_are_brought_back_from_the_pause_menu(keys, way_out):
    keys.pick("Practice")
    hints = keys.app.screen.hints
    for _ in range(3):
        keys.tap("C")
    assert not hints.is_shown("camera")
    keys.pause()
    keys.app.set(uses={})
    keys.pick(way_out)
    assert hints.is_shown("camera") or way_out == "Leave"
    keys.app.pop()
    assert keys.app.settings.uses == {}


def test_a_name_that_is_refused_can_be_corrected(keys):
    for label in ("Players", "New player"):
        keys.pick(label)
    keys.window.on_text("You")
    keys.tap("ENTER")
    assert list(keys.app.notices) == ["Somebody is called You already."]
    keys.window.on_text("ng")
    keys.tap("ENTER")
    assert (screen_name(keys.app), keys.app.profile.name) == ("Players", "Young")


def test_an_error_from_changing_a_value_is_a_notice(keys, monkeypatch):
    def refuse(**changes):
        raise UserError("No.")

    keys.pick("Settings")
    monkeypatch.setattr(keys.app, "set", refuse)
    keys.tap("LEFT")
    assert list(keys.app.notices) == ["No."]


def test_a_long_verdict_is_wrapped_to_fit_the_sheet(app):
    from game.screens.stage.sheet import VERDICT_WIDTH, Sheet
    from systems.rendering.flat.lettering import width_of

    played, verdict = Playback(bot_replay()), "Grade D. Your modded assisted best on Normal is 45.2"
    app.push(Sheet(app, played.rules, played.round, None, played.score(), verdict, [("Done", app.pop)]))
    lines = {text: size for text, size in texts_on(app).items() if " " in text and text in verdict}
    assert " ".join(lines) == verdict
    assert all(size * width_of(text, "display") <= VERDICT_WIDTH for text, size in lines.items())
