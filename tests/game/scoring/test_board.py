"""What is counted in a round that is under way, and how its scoreboard shows that."""

import pytest
from msgspec.structs import replace

from components.command import ticks
from components.definitions.counts import Count, Requirement, Target, Worth
from components.definitions.rules import Call, Streak
from components.events import Credited, EventKind, Landed, Missed, PhysicsEvent
from components.round import JudgingLog
from game.scoring.board import MOST_LIVES, board_of, progress_row
from game.scoring.judging import record_of
from systems.counting import counted, counted_this_throw, throws_of, tricks_called
from tests.support import built


@pytest.fixture(scope="module")
def round_with(content):
    """Gives the record of a round of 30 s, at `now`. Each thing that has happened begins with its time in seconds."""
    empty = record_of(built(content, round="prelim"))

    def record(*credits, events=(), misses=0, now=10, call=(), answers=None, **rules):
        log = JudgingLog(
            credits=credits,
            misses=(Missed("eli-hop", "", 1, 0, "", 0),) * misses,
            events=tuple((ticks(at), PhysicsEvent(EventKind(kind), *yoyo or [0])) for at, kind, *yoyo in events),
        )
        round_ = replace(empty.round, **{"seconds": 30, "technical": 0, "call": answers} | rules)
        return empty._replace(round=round_, log=log, tick=ticks(now), call=call)

    return record


def credit(at, name="trapeze", worth=1, roughness=0.0):
    return Credited(Landed(name, name, "1A", worth, ticks(at), roughness, 0.0, 0.0, 500.0, (), 0), worth, "")


def rows(record):
    return [(row.label, row.figure, row.tone) for row in board_of(record).tallies]


@pytest.mark.parametrize(("now", "gone"), [(-2, 0), (12, 12), (31, 30)])
def test_the_clock_counts_neither_the_count_in_nor_overtime(round_with, now, gone):
    assert [counted(Count(count=name), round_with(now=now)) for name in ("seconds", "seconds-left")] == [
        gone,
        30 - gone,
    ]


def test_time_out_of_the_hand_stops_with_the_round(round_with):
    record = round_with(events=[(27, "thrown"), (32, "returned")], now=32)
    assert counted(Count(count="seconds-out"), record) == 3


@pytest.mark.parametrize(("first_end", "came_home"), [("returned", True), ("stalled", False)])
def test_two_yoyos_make_one_throw_which_comes_home_only_if_both_do(round_with, first_end, came_home):
    events = [(1, "thrown", 0), (2, "thrown", 1), (3, first_end, 0), (4, "rewound", 0), (5, "returned", 1)]
    assert list(throws_of(round_with(events=events))) == [(ticks(1), ticks(5), came_home, True)]


def test_a_throw_has_the_landings_of_its_first_and_last_ticks_and_none_is_counted_until_it_is_home(round_with):
    landings, per_throw = [credit(at) for at in (0.99, 1, 2, 2.01)], Count(per_throw=True)
    home, out = (
        round_with(*landings, events=[(1, "thrown"), (2, "returned")]),
        round_with(*landings, events=[(1, "thrown")]),
    )
    assert [(counted(per_throw, each), counted_this_throw(per_throw, each)) for each in (home, out)] == [(2, 0), (0, 3)]


def test_a_move_with_no_clicks_counts_only_by_name_and_a_rough_landing_is_not_clean(round_with):
    record = round_with(credit(1, "breakaway", 0), credit(2), credit(3), credit(4, roughness=1))
    assert [counted(each, record) for each in (Count(), Count(element="breakaway"), Count(count="clean"))] == [3, 1, 2]


def test_a_mount_with_no_name_has_no_tag_or_family(content, round_with):
    record, family = (
        round_with(credit(1, "Y+ F+ T+"), credit(2, "eli-hop"), credit(3)),
        content.elements["eli-hop"].family,
    )
    assert [counted(each, record) for each in (Count(), Count(tag="hop"), Count(family=family))] == [3, 1, 1]


def test_a_statistic_is_counted_by_its_name_once_it_has_been_measured(round_with):
    measured = round_with()._replace(log=JudgingLog(statistics=(("space", 0.25, ""), ("rhythm", 0.5, ""))))
    assert [counted(Count(count="rhythm"), each) for each in (round_with(), measured)] == [0, 0.5]


def test_a_call_is_the_first_the_last_or_the_best_different_landings_and_never_a_combo(content, round_with):
    clicks = {"eli-hop": 1, "trapeze": 2, "hook": 3, "kwyjibo": 9}
    elements = {name: replace(content.elements[name], clicks=each) for name, each in clicks.items()}
    landings = [credit(at, name) for at, name in enumerate(["eli-hop", "trapeze", "hook", "hook", "kwyjibo"])]

    def called(pick):
        record = round_with(*landings, answers=Call(2, pick))
        return tricks_called(record._replace(content=replace(content, elements=elements)))

    assert (called("first"), called("last")) == (("eli-hop", "trapeze"), ("hook", "hook"))
    assert called("best") == ("trapeze", "hook")


@pytest.mark.parametrize(
    ("call", "in_order", "counts"),
    [(("eli-hop", "trapeze"), True, [1, 1, 0]), (("eli-hop", "trapeze"), False, [2, 0, 1]), ((), True, [0, 0, 0])],
)
def test_a_call_is_answered_only_if_there_is_one_and_all_of_it_is_landed(round_with, call, in_order, counts):
    record = round_with(credit(1), credit(2, "eli-hop"), call=call, answers=Call(in_order=in_order))
    assert [counted(Count(count=name), record) for name in ("matched", "unmatched", "answered")] == counts


def test_the_points_are_what_is_earned_less_penalties_but_no_requirement_is_charged_yet(round_with):
    rules = {
        "scores": {"a": Worth(each=10)},
        "penalties": {"a": Worth(count="misses", each=3)},
        "required": {"a": Requirement(at_least=4, points=50)},
    }
    clean, flawed = (round_with(credit(1), credit(2), misses=misses, **rules) for misses in (0, 2))
    assert (board_of(clean).points, board_of(flawed).points) == (20, 14)
    assert rows(clean) == [("Landings", "2 of 4", "plain"), ("Misses", "0", "plain")]
    assert rows(flawed)[1] == ("Misses", "−6", "bad")


def test_a_score_has_a_row_unless_it_is_the_only_thing_that_scores(round_with):
    one, two = {"a": Worth()}, {"a": Worth(), "b": Worth(count="clicks")}
    alone, judged, both = (
        round_with(credit(1, worth=3), scores=scores, technical=technical)
        for scores, technical in ((one, 0), (one, 60), (two, 0))
    )
    landings, clicks = ("Landings", "1", "plain"), ("Clicks", "3", "plain")
    assert (rows(alone), rows(judged), rows(both)) == ([], [landings], [landings, clicks])
    assert (board_of(judged).points, board_of(round_with()).points) == (None, None)


def test_a_caller_is_not_shown_how_much_of_a_call_is_matched(round_with):
    rules = {"scores": {"a": Worth(), "b": Worth(count="matched")}, "answers": Call()}
    assert [len(rows(round_with(call=call, **rules))) for call in ((), ("trapeze",))] == [1, 2]


@pytest.mark.parametrize(("now", "figure", "tone"), [(7, "2", "plain"), (8, "3", "plain"), (9, "4", "good")])
def test_the_throw_under_way_turns_good_once_it_beats_the_best(round_with, now, figure, tone):
    events, scores = [(1, "thrown"), (4, "returned"), (5, "thrown")], {"a": Worth(count="seconds-out", per_throw=True)}
    assert rows(round_with(events=events, now=now, scores=scores)) == [("This throw", figure, tone)]
    assert rows(round_with(events=events[:2], now=now, scores=scores)) == []


def test_the_pot_is_shown_in_points_beside_its_multiplier(round_with):
    scores = {"other": Worth(each=7), "bank": Worth(count="banked", each=10)}
    landings = credit(1, worth=2), credit(2, worth=3), credit(3)
    assert board_of(round_with(*landings, streak=Streak(0.25), scores=scores)).pot == (60, 1.5)
    assert board_of(round_with(*landings)).pot is None


def test_a_few_lives_are_counted_down_and_any_other_end_fills_a_bar(round_with):
    ends = {
        "few": Target(count="misses", at_least=MOST_LIVES),
        "many": Target(count="misses", at_least=20),
        "goal": Target(at_least=4),
    }
    few, many, goal = board_of(round_with(credit(1), misses=2, ends=ends)).tallies
    assert (few.label, few.lives) == ("Misses left", (MOST_LIVES - 2, MOST_LIVES))
    assert [(row.lives, row.figure, row.share) for row in (many, goal)] == [
        (None, "2 of 20", 0.1),
        (None, "1 of 4", 0.25),
    ]


def test_a_need_with_two_bounds_is_good_only_between_them(content):
    shown = [progress_row([(Target(at_least=2, at_most=3), value)], content) for value in range(5)]
    assert [row.tone for row in shown] == ["plain", "plain", "good", "good", "bad"]
    assert [row.share for row in shown] == [0, 0.5, 1, 1, 0]
