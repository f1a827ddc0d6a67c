"""Matches in turns, by the real controls."""

import time

from components.events import Missed
from game.packs.loading import load
from game.play.commentary import whose
from systems.rendering.scene import Moment
from tests.screens.players import screen_name, unseen

PIG = 'extends = "horse"\nname = "A pig"\nrounds.game.call = { letters = "P", calls = 1 }'


def start(player, pack):
    from game.screens.contests.entry import ContestEntry

    player.app.library = load([pack({"rules/pig.toml": PIG})])
    player.app.set(ceremonies=False)
    player.app.profile.asked_for = {"seed": 0}
    player.app.push(ContestEntry(player.app, "pig"))


def play_turn(player, name, slot):
    """Flick a slot and go home, and return what the turn's screen showed at the start."""
    player.pick(f"Play {whose(name)} turn")
    screen = player.app.screen
    player.until(lambda: player.pilot.round_state.phase == "playing")
    with unseen():
        player.window.on_draw()
    shown = screen.advice(), screen.picture.look.onlookers
    player.flick(slot)
    player.frames(2)
    player.keep_time(lambda: screen.panel.kit.waiting is None, 20)
    player.tap("B")
    player.keep_time(lambda: screen.round_state.phase == "over", 30)
    player.until(lambda: screen_name(player.app) == "MatchScreen")
    return shown


def test_a_friend_answers_from_the_first_slot_and_giving_up_takes_a_letter(player, pack):
    app = player.app
    start(player, pack)
    app.screen.guests.append(app.profile.household.give_name("al"))
    app.profile.other(app.screen.guests[0]).set(outfit="workshop")
    for label in ("Enter a new", "Play the"):
        player.pick(label)
    assert play_turn(player, "You", 2)[1] == (app.look_for(player="al").outfit,) != (app.look_for().outfit,)
    assert "play the call" in play_turn(player, "al", 0)[0]
    assert [each.outcome for each in app.screen.match.judged] == ["called", "answered"]
    play_turn(player, "al", 1)
    player.pick("Play your turn")
    player.until(lambda: player.pilot.round_state.phase == "playing")
    player.pause()
    for label in ("Give up", "Its score sheet", "Done", "Done"):
        player.pick(label)
    player.until(lambda: app.screen.run.heat is None)
    assert app.screen.run.news() == "The title goes to al."


def test_a_rivals_turn_is_shown_before_its_verdict_and_can_be_skipped(keys, pack):
    from systems.rendering.solids.onlookers import reaction_to

    app, deadline = keys.app, time.monotonic() + 120
    start(keys, pack)
    for label in ("Enter a new", "Play the"):
        keys.pick(label)
    play_turn(keys, "You", 2)
    match = app.screen
    while screen_name(app) != "RivalTurn":
        assert time.monotonic() < deadline
        keys.window.on_update(0.1)
        time.sleep(0.03)
    assert (len(match.match.judged), app.screen.picture.look.onlookers) == (1, (app.look_for().outfit,))
    assert len(app.screen.live().tricks) == len(match.match.tricks_to_answer) > 0
    scene = app.screen.playback.scene(600.0)
    miss = Moment(540, 0.0, 0.0, Missed("hook", "Hook", 1, 540, "", 0))
    assert [reaction_to(scene._replace(moments=each)) for each in ((), [miss])] == [(0, 0), (1, 0)]
    keys.tap("ENTER")
    assert (app.screen, len(match.match.judged)) == (match, 2)
