"""Careers, goals and medals, with no window. `python -m tools.career` goes through the whole of the real one."""

from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from game.career.achievements import Achievements
from game.career.daily import daily, tier_reached, with_medals_set
from game.career.events import enter_event, last_round, medal_run, medal_score
from game.career.goals import open_goals, tally_of
from game.career.sayings import line_of
from game.choices import Choices, complete
from game.contest.progress import enter
from game.errors import UserError
from game.packs.loading import load
from game.play.contest import ContestRun
from game.play.performance import Performance
from game.play.profile import Profile
from game.replay.verification import verify
from game.scoring.judging import record_of
from tests.support import THOROUGH, TOUR, close_heat, played_by
from tools.career.playing import compete, play_through
from tools.career.proofs import idle_gains, proof_of


@pytest.fixture
def toured(pack):
    return load([pack(TOUR)]).content


@pytest.fixture(scope="module")
def career(content):
    return content.careers["road-to-worlds"]


def test_the_career_has_every_division_and_all_modes_but_two_and_its_rivals_recur(content, career):
    events = career.events.values()
    assert (len(career.tiers), len(events) >= 20, len(content.goals) >= 100) == (5, True, True)
    assert {each.division for each in events} == {"1A", "2A", "3A", "4A", "5A"}
    assert set(content.rules) - {each.rules for each in events} == {"horse", "relay"}
    assert all(sum(name in each.field for each in events) >= 5 for name in content.rivals)
    assert {each.stars for each in events} == {7}


def test_medals_are_what_their_runs_score(content, career):
    """If this fails, run `python -m tools.career medals`."""
    for name in career.events if THOROUGH else ("first-night", "loopers-corner", "high-tide", "night-of-champions"):
        fixture = career.events[name]
        for medal in fixture.medals[0 if THOROUGH else 2 :]:
            assert medal_score(content, fixture, medal) == medal.score, name


def test_a_medals_replay_verifies_and_is_not_modded(content, career):
    fixture = career.events["first-night"]
    finding = verify(medal_run(content, fixture, fixture.medals[0]))
    assert (finding.status, finding.modified) == ("verified", [])
    assert finding.final == pytest.approx(fixture.medals[0].score + 0.05, abs=0.05)


@pytest.mark.parametrize("goal", ["on-the-string", "mic-drop", "forty-winks"])
def test_a_goal_has_a_run_that_reaches_it(goal):
    assert proof_of(goal)


def test_standing_still_gains_nothing(career):
    assert idle_gains(career.events["first-night"]) == []


def test_a_simulated_player_finishes_a_career_and_wins_its_prize(toured):
    profile, tour = Profile(pytest.fail), toured.careers["tour"]
    before = Achievements(profile.journal)
    assert (before.open_tiers("tour", tour), "prize" in before.prizes_to_win(toured)) == (["one"], True)
    assert list(play_through(profile, toured, "tour", toured.bots["pro"])) == [("one", 3), ("two", 1)]
    after = Achievements(Profile(pytest.fail).journal)
    assert (after.cleared("tour", tour), "prize" in after.prizes_to_win(toured)) == (["one", "two"], False)
    assert [(each.event, each.place, each.of) for each in profile.journal.placings] == [
        ("tour/a", 1, 2),
        ("tour/b", 1, 2),
    ]


def test_a_simulated_player_stops_at_a_contest_that_cannot_go_on(toured):
    run = ContestRun(Profile(pytest.fail), toured, enter(toured, complete(toured, Choices()), False, has_rivals=False))
    run.trouble = "A rival's turn could not be played."
    with pytest.raises(UserError, match="could not be played"):
        compete(run, toured.bots["pro"], 0, ())


def test_a_player_who_does_nothing_stays_in_the_first_tier(toured):
    profile, tour = Profile(pytest.fail), toured.careers["tour"]
    run = ContestRun(profile, toured, enter_event(toured, "tour/a", tour.events["a"], {"You": "1"}))
    result = run.hand_in(run.begin_turn())
    close_heat(run)
    won = Achievements(profile.journal)
    assert (result.goals, result.medals, won.stars_in("tour", tour, "one"), won.places) == ({}, 0, 0, {"tour/a": 2})
    assert [each.event for each in profile.contests.all()] == ["tour/a"]


def test_an_events_best_is_its_own_and_a_goal_that_needs_a_statistic_waits_for_the_end(toured):
    profile, fixture, remarks = Profile(pytest.fail), replace(toured.careers["tour"].events["a"], field=()), []
    for seed, bot in ((1, "pro"), (2, "club"), (2, "novice")):
        run = ContestRun(profile, toured, enter_event(toured, "tour/a", replace(fixture, seed=seed), {"You": "1"}))
        turn = run.begin_turn()
        before = [tally_of(toured.goals[name], record_of(turn.session.simulation)) for name in ("two", "in-the-pocket")]
        remarks.append(run.hand_in(played_by(turn, toured.bots[bot])).remark[:17])
    assert (remarks, [each.figure for each in before]) == (
        ["New best on Easy!", "New best on Easy!", "Your best on Easy"],
        ["0 of 2", "at the end"],
    )


def test_any_round_reaches_an_open_goal_once_but_never_an_events(toured):
    profile, setup = Profile(pytest.fail), last_round(toured, toured.careers["tour"].events["a"])
    first, second = (
        played_by(Performance(profile, toured, setup, "guided"), toured.bots["pro"]).finish() for _ in "12"
    )
    assert "first-click" in first.goals
    assert first.goals.keys() <= open_goals(toured).keys() - {"two"}
    assert second.goals == {}


def test_a_rival_has_no_line_at_an_event_whose_field_leaves_them_out(pack):
    without = 'extends = "road-to-worlds"\nevents.first-night.field = ["odile-fenwright"]'
    content = load([pack({"careers/road-to-worlds.toml": without})]).content
    bram, journal = content.rivals["bram-tinsley-oak"], Profile(pytest.fail).journal
    assert line_of(content, journal, "road-to-worlds/sleeper-trial", bram, "before") == bram.says.before[0]


def test_the_daily_challenge_follows_the_date_and_the_tier(content):
    days = [date(2027, 1, 1) + timedelta(number) for number in range(60)]
    drawn = [daily(day, "region") for day in days]
    assert drawn[7] == daily(days[7], "region")
    assert len({key for key, _ in drawn}) == len({each.seed for _, each in drawn}) == 60
    assert len({each.goals for _, each in drawn}) >= 6
    assert {each.tier for _, each in drawn} == {"town", "region"}
    assert {last_round(content, each).music for _, each in drawn} == set(content.music)


def test_a_new_player_gets_the_first_tiers_daily_whose_medals_are_runs_of_that_day(content):
    tier = tier_reached(Profile(pytest.fail).journal)
    drawn = [daily(date(2027, 1, 1) + timedelta(number), tier)[1] for number in range(12)]
    assert {each.tier for each in drawn} == {"club"}
    event = with_medals_set(next(each for each in drawn if each.rounds == ("wildcard",)))
    bronze, silver, gold = event.medals
    assert bronze.score < silver.score < gold.score <= medal_run(content, event, gold).header.final < gold.score + 0.1


def test_the_daily_challenge_leaves_out_the_players_packs(pack):
    modded = load([pack({"elements/trapeze.toml": 'extends = "trapeze"\nclicks = 9'})]).content
    event, fixture = daily(date(2027, 1, 1), "club")
    run = ContestRun(Profile(pytest.fail), modded, enter_event(modded, event, replace(fixture, field=()), {"You": "1"}))
    assert run.begin_turn().content.elements["trapeze"].clicks == 1


def test_a_pack_that_takes_away_an_events_round_still_loads_and_the_event_says_why_not(pack):
    library = load([pack({"rules/nyyl.toml": 'extends = "nyyl"\nrounds.semi = false'})])
    assert not library.left_out
    with pytest.raises(UserError, match=r"String theory cannot be held.*no round 'semi'"):
        last_round(library.content, library.content.careers["road-to-worlds"].events["string-theory"])


@pytest.mark.parametrize(
    ("file", "old", "new", "key"),
    [
        ("goals/two.toml", "at_least = 2", "at_most = 2", "needs"),
        ("goals/two.toml", "at_least = 2", 'count = "peaked"', "needs[0].count"),
        ("goals/two.toml", "at_least = 2", 'tag = "hops"', "needs[0].tag"),
        ("goals/two.toml", "needs", 'division = "2A"\nneeds', "events.a.goals"),
        ("careers/tour.toml", "to_clear = 2", "to_clear = 4", "tiers.one.to_clear"),
        ("careers/tour.toml", 'prize = "prize"', 'prize = "cup"', "tiers.one.prize"),
        ("careers/tour.toml", 'rounds = ["prelim"]', 'rounds = ["heat"]', "events.a.rounds"),
        ("careers/tour.toml", 'by = "club"', 'by = "clubs"', "events.a.medals[0].by"),
        ("careers/tour.toml", "score = 5 }", 'score = 5 }, { by = "pro", score = 4 }', "events.a.medals"),
    ],
)
def test_a_fault_names_its_key(pack, file, old, new, key):
    [faults] = load([pack(TOUR | {file: TOUR[file].replace(old, new)})]).left_out.values()
    assert [(fault.key, fault.line > 0) for fault in faults] == [(key, True)]
