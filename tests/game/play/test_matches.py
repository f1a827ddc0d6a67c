"""Calls and answers, a division for each round, and points that are carried over."""

import shutil

import pytest
from msgspec.structs import replace

from components.definitions.rules import Call
from game.choices import Choices, complete
from game.contest.matches import Match, MatchTurn, match_turn_of
from game.contest.progress import PlayedRound, enter
from game.contest.rivals import play_round
from game.packs.loading import load
from game.play.commentary import task_of, verdict_on, who_leads
from game.play.contest import ContestRun
from game.play.profile import Profile
from game.replay.container import read
from game.replay.store import find
from game.replay.verification import verify
from game.scoring.judging import record_of
from game.scoring.scores import Card
from systems.counting import tricks_called, tricks_matched
from tests.support import SAMPLES, after_a_kill, close_heat, performed, play_out, played_by, saved_contest

SHORT = {
    "rules/pig.toml": 'extends = "horse"\nrounds.game.call = { tricks = 2, calls = 1 }',
    "rules/legs.toml": 'extends = "relay"\n[rounds]\ntwo-handed = false\noffstring = false\ncounterweight = false\n'
    "string.seconds = 6\nlooping.seconds = 6",
}


def match_after(rule, players, *turns):
    """Return the match after these turns. Each is a dict of MatchTurn fields, and is played by whoever is due."""
    match = Match(rule, players)
    for keys in turns:
        turn = MatchTurn(card=Card(player=match.whose_turn), **{"points": 1.0, "tricks": ("a",)} | keys)
        match = Match(rule, players, [*match.turns, turn])
    return match


def story(match):
    return " ".join(f"{each.turn.player}:{each.outcome}" for each in match.judged)


GOOD, SHORT_OF_IT = {}, {"unmatched": 1}


def test_everybody_answers_each_call_until_one_player_is_left():
    match = match_after(Call(letters="X", calls=5), "abc", GOOD, SHORT_OF_IT, GOOD, GOOD, SHORT_OF_IT)
    assert story(match) == "a:called b:failed c:answered c:called a:failed"
    assert (match.whose_turn, match.places()) == (None, {"c": 1, "a": 2, "b": 3})


def test_a_call_that_is_empty_flawed_or_repeated_is_not_answered():
    match = match_after(
        Call(letters="XY", calls=5, repeats=False), "ab", {"tricks": ()}, {"is_valid": False}, *[GOOD] * 3
    )
    assert (story(match), match.whose_turn) == ("a:no-call b:no-call a:called b:answered b:repeated", "a")


def test_where_points_decide_a_bad_call_takes_no_turn_from_the_other_player():
    match = match_after(
        Call(answer="beat"), "ab", {"tricks": (), "points": 0.0}, GOOD, {"points": 5.0}, {"points": 5.0}
    )
    assert story(match) == "a:no-call b:answered b:called a:failed"
    assert (match.points, who_leads(match)) == ({"a": 5.0, "b": 6.0}, "b wins by 1.0")


def test_in_a_chain_each_answer_is_the_next_call_until_one_fails():
    rule, longer = Call(chain=True, answer="both", letters="XY", calls=2), {"tricks": ("a", "b"), "points": 2.0}
    assert match_after(rule, "ab", GOOD, longer).tricks_to_answer == ("a", "b")
    match = match_after(rule, "ab", GOOD, longer, longer, GOOD)
    assert (story(match), match.places()) == ("a:called b:answered a:failed b:called", {"b": 1, "a": 2})


def test_the_commentary_names_the_letter_the_cause_and_the_task(content):
    round_ = content.rules["horse"].rounds["game"]
    assert task_of(match_after(round_.call, ["Al", "You"], GOOD), round_) == "You must land this:"
    words = verdict_on(match_after(round_.call, ["Al", "You"], GOOD, {"is_valid": False}), round_, content)
    assert words == "You take the letter H: the requirement “Bring it home” was not met."


def test_a_call_is_picked_from_the_landings_and_matched_in_order_if_the_rules_say(content):
    record = record_of(performed(content, "breakaway", "trapeze", "eli-hop", "iron-whip", round="prelim").simulation)

    def under(call=(), **keys):
        return record._replace(round=replace(record.round, call=Call(**keys)), call=call)

    picked = [tricks_called(under(tricks=count, pick=pick)) for count, pick in ((2, "first"), (2, "last"), (1, "best"))]
    assert picked == [("trapeze", "eli-hop"), ("eli-hop", "iron-whip"), ("iron-whip",)]
    call = ("iron-whip", "trapeze", "trapeze")
    assert tricks_matched(under(call)) == [True, False, False]
    assert tricks_matched(under(call, in_order=False)) == [True, True, False]


@pytest.mark.parametrize(("rules", "round_", "bot"), [("horse", "game", "club"), ("battle", "last-eight", "human")])
def test_a_bot_lands_a_call_that_it_would_not_have_chosen(content, rules, round_, bot):
    style, call = replace(content.bots[bot], timing_error=0.0), ("iron-whip", "eli-hop")
    setup = complete(content, Choices(rules=rules, round=round_, call=call))
    turn = match_turn_of(play_round(content, setup, style, 0, False).simulation, "")
    assert (turn.unmatched, turn.is_valid) == (0, True)


def test_a_match_goes_on_after_a_kill_between_turns_and_each_replay_verifies(pack, home, monkeypatch):
    content = load([pack(SHORT)]).content
    exact = replace(content.bots["pro"], timing_error=0.0)
    contest = enter(content, complete(content, Choices(rules="pig")), False)
    run = ContestRun(Profile(print), content, replace(contest, field=(replace(contest.field[0], style=exact),)))
    run.hand_in(played_by(run.begin_turn(), exact))
    run.leave()
    killed = after_a_kill(home, monkeypatch)
    play_out(run := ContestRun(killed, content, saved_contest(killed)))
    [match] = saved_contest(killed).matches(0)
    assert story(match) == "You:called Pro:answered Pro:called You:answered"
    replays = [read(find(turn.replay)) for turn in match.turns]
    assert [each.body.setup.call for each in replays] == [(), match.turns[0].tricks, (), match.turns[2].tricks]
    assert [verify(each).status for each in replays[1::2]] == ["verified"] * 2
    assert match.turns[0].tricks != match.turns[2].tricks


def test_totals_are_carried_through_a_relay_whose_legs_set_the_division_and_the_gear(content):
    contest = enter(
        content, complete(content, Choices(rules="relay", yoyo="anvil")), False, {"a": "1", "b": "2"}, False
    )
    gear = []
    for points in (50.0, 1.0, 1.0, 1.0, 1.0):
        setup = contest.next_setup(content)[1]
        gear.append((setup.division, setup.yoyo))
        contest = contest.with_round(PlayedRound((Card(player="a", technical=points), Card(player="b", technical=10))))
    assert gear[:2] == [("1A", "anvil"), ("2A", "loop-classic")]
    assert [division for division, _ in gear] == ["1A", "2A", "3A", "4A", "5A"]
    totals = [(each.card.player, each.final, each.carried) for each in contest.results(4)]
    assert totals == [("a", 54, 53), ("b", 50, 40)]


def test_run_plays_a_whole_contest_and_refuses_what_the_round_does_not_allow(yoyo, pack, tmp_path):
    words = ("run", "--pack", pack(SHORT), "--rules", "legs")
    first, second = yoyo(*words, "--contest", "--rivals", 1, "--save", tmp_path / "a.yoyo")["rounds"]
    totals = {each["player"]: each["final"] for each in first["standings"]}
    assert {each["player"]: each["carried"] for each in second["standings"]} == totals
    assert yoyo("verify", tmp_path / "a.yoyo")["status"] == "verified"
    assert "in 2A" in str(yoyo(*words, "--round", "looping", "--division", "1A", code=2))
    assert "`call`" in str(yoyo(*words, "--round", "string", "--call", "trapeze", code=2))


def test_a_released_battle_goes_on_under_its_own_rules(content, home):
    home.mkdir()
    shutil.copy(SAMPLES / "battle-2.json", home / "contest.json")
    profile = Profile(print)
    close_heat(run := ContestRun(profile, content, saved_contest(profile)))
    run.leave()
    assert ([len(each) for each in run.results], run.contest.matches(2), run.trouble) == ([8, 4], [], "")
