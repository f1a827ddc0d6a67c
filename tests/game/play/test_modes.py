"""Modes are rules files, and each key of one does what the manual says."""

import pytest
from msgspec.structs import replace

from components.board import BoardRow
from components.definitions.counts import Count, Target
from components.definitions.rules import Streak
from components.events import Credited, EventKind, Missed, PhysicsEvent
from components.round import JudgingLog
from game.choices import Choices, complete
from game.contest.rivals import play_round
from game.packs.loading import load
from game.replay.container import read
from game.replay.playback import Playback
from game.scoring.board import board_of, progress_row
from game.scoring.judging import card_of, record_of, score_of
from game.scoring.scores import Card, results
from systems.counting import counted, counted_this_throw, pot_of
from tests.support import bot_round, built, finish, performed, play

MODES = ("arcade", "battle", "sudden-death", "longest-sleeper", "hops-only", "low-gravity")
BARE = 'extends = "iyyf-2026"\n[rounds.prelim]\nseconds = 15\n'


def ruled(pack, keys):
    library = load([pack({"rules/mine.toml": BARE + keys})])
    assert not library.left_out
    return library.content


def test_the_modes_are_those_that_say_so(content):
    assert {name for name, rules in content.rules.items() if rules.mode} == {*MODES, "horse", "relay"}


@pytest.mark.parametrize("mode", MODES)
def test_a_copy_of_each_runs_and_its_replay_verifies_without_the_pack(yoyo, content, pack, tmp_path, mode):
    first = next(iter(content.rules[mode].rounds))
    folder = pack({"rules/copy.toml": f'extends = "{mode}"\n[rounds.{first}]\nseconds = 20'})
    run = yoyo("run", "--pack", folder, "--rules", "copy", "--round", first, "--save", tmp_path / "a.yoyo")
    checked = yoyo("verify", tmp_path / "a.yoyo")
    assert (checked["status"], checked["final"], checked["modified"]) == ("verified", run["final"], ["rules/copy"])
    assert run["final"] > 10
    playback = Playback(read(tmp_path / "a.yoyo"))
    assert playback.board(playback.last).points == (pytest.approx(run["final"]) if run["earned"] else None)


@pytest.fixture(scope="module")
def record(content):
    """Two throws that come home, with a third between them that is lost, and a fourth still out."""
    real = performed(content, "breakaway", "trapeze", round="prelim")
    landing = real.simulation.log.credits[-1].landing
    miss = Missed(**dict.fromkeys(Missed._fields, 0) | {"element": "eli-hop", "tick": 320})
    landings = [("trapeze", 110, 1), ("eli-hop", 120, 2), ("eli-hop", 130, 1), ("trapeze", 310, 5), ("hook", 510, 3)]
    events = [(100, "thrown"), (220, "returned"), (300, "thrown"), (330, "grounded"), (460, "stalled")]
    events += [(500, "thrown"), (560, "returned"), (600, "thrown")]
    log = JudgingLog(
        credits=tuple(Credited(landing._replace(element=name, tick=tick), worth, "") for name, tick, worth in landings),
        misses=(miss,),
        events=tuple((tick, PhysicsEvent(EventKind(kind), 0, value=2.0)) for tick, kind in events),
    )
    return record_of(real.simulation)._replace(log=log, tick=840)


@pytest.mark.parametrize(
    ("what", "expected"),
    [
        (Count(), 5),
        (Count(tag="hop"), 2),
        (Count(count="different"), 3),
        (Count(count="clicks", element="trapeze"), 6),
        (Count(count="clicks", per_throw=True), 4),
        (Count(count="streak"), 4),
        (Count(count="misses", tag="hop"), 1),
        (Count(count="misses", element="trapeze"), 0),
        (Count(count="finale", element="hook"), 1),
        (Count(count="finale", tag="hop"), 0),
        (Count(count="throws"), 3),
        (Count(count="seconds"), 7),
        (Count(count="seconds-out"), 1.5),
        (Count(count="seconds-out", per_throw=True), 1),
        (Count(count="grounded", over=1.9), 1),
        (Count(count="grounded", over=2), 0),
        (Count(count="grounded", under=2), 0),
    ],
)
def test_each_count(record, what, expected):
    assert counted(what, record) == expected


@pytest.mark.parametrize(("share", "expected"), [(1.01, 2), (0.99, 0)])
def test_a_landing_is_big_by_its_flight_even_as_a_repeat(content, record, share, expected):
    size = share * content.elements["eli-hop"].push.big_from * record.string_length
    hop = record.log.credits[1].landing._replace(size=size)
    credits = Credited(hop, 2, ""), Credited(hop, 0, "repeat"), Credited(hop._replace(element="Y+ F+ T+"), 1, "")
    assert counted(Count(count="big"), record._replace(log=JudgingLog(credits=credits))) == expected


def test_a_bot_spends_its_spare_spin_on_a_goal_that_is_counted_within_a_throw(content):
    goal, setup = Target(per_throw=True, at_least=30), complete(content, Choices(round="wildcard"))
    rounds = (play_round(content, setup, content.bots["pro"], 1, False, goals=goals) for goals in ((), (goal,)))
    usual, stretched = (counted(goal, record_of(each.simulation)) for each in rounds)
    assert stretched >= usual + 2


def test_the_throw_under_way_is_shown_but_not_yet_counted(record):
    assert counted_this_throw(Count(count="seconds-out"), record) == 2


@pytest.mark.parametrize(("streak", "banked"), [(Streak(0.5), 4 * 2 + 3), (Streak(0.5, most=1.5), 4 * 1.5 + 3)])
def test_a_streak_is_banked_by_coming_home_and_lost_by_a_miss(record, streak, banked):
    assert pot_of(streak, record) == (banked, 0, 0, 1)


def test_a_goal_shows_the_need_that_is_furthest_from_being_met(content):
    five, none = Target(tag="hop", at_least=5), Target(count="misses", at_most=0)
    assert progress_row([(five, 2), (none, 0)], content) == BoardRow("Hop landings", "2 of 5", "plain", 0.4)
    assert progress_row([(five, 6), (none, 0)], content).tone == "good"
    assert progress_row([(five, 6), (none, 1)], content) == BoardRow("Misses", "1, at most 0", "bad", 0)


def test_an_end_stops_the_round_and_its_lives_are_on_the_board(pack):
    content = ruled(
        pack, 'ends.done = { count = "landings", at_least = 3 }\nends.out = { count = "misses", at_least = 2 }'
    )
    done, out = board_of(record_of(built(content, rules="mine", round="prelim"))).tallies
    assert (done.figure, out.lives) == ("0 of 3", (2, 2))
    simulation = bot_round(content, rules="mine")
    assert (card_of(simulation, "").counts, simulation.log.deductions) == ({"ends.done": 3, "ends.out": 0}, ())
    assert simulation.round_state.tick < 120 * 8


def test_a_race_ends_when_all_that_is_required_is_met_and_pays_for_the_time_left(pack):
    wanted = "".join(f'required.{name} = {{ element = "{name}", points = 9 }}\n' for name in ("trapeze", "eli-hop"))
    keys = 'ends.done = { count = "required", at_least = 2 }\nscores.time = { count = "seconds-left" }\n'
    simulation = bot_round(
        ruled(pack, f'{wanted}{keys}scores.high = {{ count = "largest", tag = "hop" }}'), rules="mine"
    )
    counts, last = card_of(simulation, "").counts, simulation.log.credits[-1].landing
    assert (last.element, counts["scores.high"]) == ("eli-hop", last.size)
    assert counts["scores.time"] == 15 - simulation.round_state.tick / 120 > 9


def test_tags_scale_what_the_judges_click(pack):
    content = ruled(pack, "tags = { hop = 3 }\nuntagged = 0")
    pilot = performed(content, rules="mine", round="prelim")
    play(pilot, content.feel.count_in_seconds)
    finish(pilot, "breakaway", "trapeze", "eli-hop")
    assert [credit.worth for credit in pilot.simulation.log.credits] == [0, 0, 3]


def test_a_requirement_is_charged_for_only_if_it_is_not_met_and_a_bot_meets_it(pack):
    content = ruled(pack, 'required.it = { element = "double-or-nothing", points = 7 }')
    idle = built(content, rules="mine", round="prelim")
    assert (score_of(idle, "").deductions, score_of(bot_round(content, rules="mine"), "").deductions) == (7, 0)


def test_a_penalty_can_be_on_any_event_and_has_a_ceiling(pack):
    content = ruled(pack, 'penalties.it = { count = "peaked", each = 2, most = 3 }')
    score = score_of(bot_round(content, rules="mine"), "")
    assert (score.card.counts["penalties.it"] > 2, score.deductions) == (True, 3)


def test_physics_holds_for_its_own_round_alone(pack):
    content = ruled(pack, "physics = { gravity = 5 }")
    gravities = [
        built(content, rules="mine", round=name).round_state.physics.kernel.gravity for name in ("prelim", "semi")
    ]
    assert gravities == [5, content.physics.kernel.gravity]


def test_a_mix_is_the_weighted_mean_of_its_statistics(pack):
    mixes = {"A": "space = 1", "B": "success = 1", "C": "space = 1, success = 3"}
    keys = "".join(f'{code} = {{ name = "x", mix = {{ {mix} }} }}\n' for code, mix in mixes.items())
    content = ruled(
        pack, f'categories = ["A", "B", "C"]\n[panel]\nstrictness = 0\nevaluators = 12\n[categories]\n{keys}'
    )
    marks = score_of(bot_round(content, rules="mine"), "").marks
    assert abs(marks["A"] - marks["B"]) > 2
    assert marks["C"] == pytest.approx((marks["A"] + 3 * marks["B"]) / 4, abs=0.7)


def test_rounds_can_be_put_in_any_order(pack):
    order = ["final", "wildcard", "semi", "prelim"]
    assert list(load([pack({"rules/mine.toml": f"order = {order}\n{BARE}"})]).content.rules["mine"].rounds) == order


def test_each_bout_is_scored_by_itself_with_a_bye_for_the_odd_one_out(content):
    rules = content.rules["battle"]
    round_ = replace(rules.rounds["title"], categories=(), call=None)
    cards = [
        Card(player=name, clicks={"A": (plus, 0)}) for name, plus in zip("abcdefg", (1, 2, 9, 8, 5, 5, 3), strict=True)
    ]
    ranked = [(each.card.player, each.place) for each in results(cards, rules, round_)]
    assert ranked == [("b", 1), ("c", 1), ("e", 1), ("g", 1), ("a", 5), ("d", 5), ("f", 5)]


@pytest.mark.parametrize(
    ("keys", "key", "told"),
    [
        ('scores.a = { count = "landing" }', "scores.a.count", "'landings'"),
        ('scores.a = { tag = "hops" }', "scores.a.tag", "'hop'"),
        ('scores.a = { count = "throws", tag = "hop" }', "scores.a.tag", "narrows only"),
        ("scores.a = { over = 1 }", "scores.a.over", "physical event"),
        ('scores.a = { count = "banked" }', "scores.a.count", "streak"),
        ('required.a = { element = "trapese", points = 1 }', "required.a.element", "'trapeze'"),
        ("required.a = { at_least = 3, at_most = 2, points = 1 }", "required.a.at_most", "less than"),
        ('ends.a = { count = "rhythm" }', "ends.a.count", "over"),
        ("ends.a = { at_most = 2 }", "ends.a", "before the round"),
        ('scores.a = { count = "peaked", over = 2, under = 1 }', "scores.a.under", "between"),
        ('scores.a = { count = "rungs" }', "scores.a.count", "ladder"),
        ('required.a = { count = "rhythm", at_least = 50, points = 1 }', "required.a.at_least", "0 to 1"),
        ('required.a = { count = "required", points = 1 }', "required.a.count", "itself"),
        ("streak = { step = 1 }", "streak", "nothing reads it"),
        ("physics = { gravty = 3 }", "physics.gravty", "'gravity'"),
        ("physics = { gravity = 300 }", "physics.gravity", "30"),
        ("tags = { whips = 2 }", "tags.whips", "'whip'"),
        ('scores.a = { count = "matched" }', "scores.a.count", "`call`"),
        ("call = { tricks = 9 }", "call.tricks", "8"),
        ('call = { pick = "frist" }', "call.pick", "first"),
        ('yoyo = "abys"', "yoyo", "'abyss'"),
    ],
)
def test_a_fault_names_its_key_and_its_line(pack, keys, key, told):
    [[fault]] = load([pack({"rules/mine.toml": BARE + keys})]).left_out.values()
    assert (fault.key, fault.line, told in fault.message) == (f"rounds.prelim.{key}", 4, True)
