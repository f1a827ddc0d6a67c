import pytest
from msgspec.structs import replace

from components.command import CHANGE, REWIND, ticks
from components.events import Credited, Deducted, Landed, Missed, PhysicsEvent
from components.judge import Clickers, Marks
from components.music import Music, Passage
from components.round import JudgingLog
from game.performer.pilot import Pilot
from game.scoring.judging import card_of, score_of
from systems.clicker import click
from systems.ladder import climb
from systems.music import arrange
from systems.statistics import measure
from tests.support import aim_axis, built, finish, kinds, performed, play


def landing(element="a", tick=100, clicks=2, **changes):
    return Landed(element, element, "1A", clicks, tick, 0.0, 1.0, 0.0, 400.0, (), 0)._replace(**changes)


def with_rules(content, **tables):
    rules = content.rules["iyyf-2026"]
    rules = replace(rules, **{name: replace(getattr(rules, name), **changes) for name, changes in tables.items()})
    return replace(content, rules={"iyyf-2026": rules})


def shown_to(content, *events, system=click, **setup):
    simulation = built(content, **{"round": "prelim", **setup})
    for number, event in enumerate(events):
        simulation.round_state.tick, simulation.round_state.events = number, [event]
        system(simulation.round_state)
    return simulation


def worths(content, *events):
    return [credit.worth for credit in shown_to(content, *events).log.credits]


def test_an_immediate_repeat_earns_nothing_and_a_later_one_less_each_time(content):
    plain = with_rules(content, clicks={"later_repeats": (0.5, 0.25, 0.1), "recent_repeat": 1.0})
    assert worths(plain, *map(landing, "aabacadaea")) == [2, 0, 2, 0.5, 2, 0.2, 2, 0.2, 2, 0.2]
    assert worths(plain, *map(landing, "aba")) == [2, 2, 1]


def test_a_repeat_earns_less_again_while_the_judges_remember_it(content):
    forgetful = with_rules(content, clicks={"memory": 3})
    assert [worths(forgetful, *map(landing, names))[-1] for names in ("aba", "abca", "abcda")] == [0.2, 0.2, 1]


def test_a_plain_move_between_two_does_not_make_the_second_a_later_repeat(content):
    assert worths(content, landing(), landing("off", clicks=0), landing()) == [2, 0, 0]


@pytest.mark.parametrize(("tick", "worth"), [(-1, 0), (0, 2), (7199, 2), (7200, 0)])
def test_nothing_scores_outside_the_music(content, tick, worth):
    assert worths(content, landing(tick=tick)) == [worth]


@pytest.mark.parametrize("condition", ["on-string", "thrown", "spinning", "can-climb"])
def test_each_condition_gates_a_click_unless_the_rules_drop_it(content, condition):
    assert worths(content, landing(unmet=(condition,)), landing()) == [0, 2]
    assert worths(with_rules(content, clicks={"conditions": ()}), landing(unmet=(condition,))) == [2]


def test_a_band_scales_the_elements_in_it(content):
    bands = content.rules["iyyf-2026"].clicks.bands
    bold = with_rules(content, clicks={"bands": (bands[0], replace(bands[1], scale=1.5))})
    assert worths(bold, landing("a", clicks=1), landing("b", clicks=2), landing("c", clicks=4)) == [1, 3, 6]


def test_an_element_of_another_division_scores_nothing_but_missing_it_costs(content):
    exact = with_rules(content, panel={"strictness": 0.0, "overlook": 0.0})
    simulation = shown_to(exact, landing(division="2A"), landing("b"), Missed("c", "c", 1, 5, "", 0))
    assert {(each.plus, each.minus) for each in simulation.all(Clickers)} == {(2, 1)}


def test_parts_of_a_click_are_carried_over(content):
    clicks = {"later_repeats": (0.25,), "recent_repeat": 1.0}
    exact = with_rules(content, panel={"strictness": 0.0, "overlook": 0.0}, clicks=clicks)
    assert shown_to(exact, *(landing(name, clicks=1) for name in "abababababab")).all(Clickers)[0].plus in (4, 5)


@pytest.mark.parametrize("difference", ["strictness", "overlook"])
def test_judges_differ_by_the_seed(content, difference):
    panel = with_rules(content, panel={"strictness": 0.0, "overlook": 0.0, difference: 0.15})
    counts = [
        [each.plus for each in shown_to(panel, *map(landing, map(str, range(60))), seed=seed).all(Clickers)]
        for seed in (1, 1, 2)
    ]
    assert counts[0] == counts[1] != counts[2]
    assert len(set(counts[0])) > 2
    assert 95 < min(counts[0]) <= max(counts[0]) < 140


def kernel_yoyo(pilot):
    return pilot.simulation.kernel.world.yoyos[0]


@pytest.mark.parametrize(("spin", "unmet"), [(300, ()), (240, ("can-climb",))])
def test_a_yoyo_too_slow_to_climb_earns_no_click(content, spin, unmet):
    pilot = performed(content, "breakaway", "trapeze")
    kernel_yoyo(pilot).spin = spin
    assert [event.landing.unmet for event in finish(pilot, "eli-hop") if isinstance(event, Credited)] == [unmet]


def test_a_dead_yoyo_is_one_stop_and_nothing_that_it_does_scores(content):
    pilot = performed(content, "breakaway", "trapeze")
    kernel_yoyo(pilot).spin = 10
    events = play(pilot, 0.1)
    aim_axis(kernel_yoyo(pilot), lean=0)
    events += finish(pilot, "dismount")
    assert [event.penalty for event in events if isinstance(event, Deducted)] == ["stop"]
    assert [event.landing.unmet for event in events if isinstance(event, Credited)] == [
        ("thrown", "spinning", "can-climb")
    ]


def on_stage(content, round_="prelim", *elements):
    pilot = Pilot(built(content, round=round_))
    finish(pilot, *elements)
    return pilot


def penalties(pilot):
    return [deduction.penalty for deduction in pilot.simulation.log.deductions]


def skip_to(pilot, seconds):
    pilot.round_state.tick = ticks(seconds)
    return pilot


@pytest.mark.parametrize(("reset", "penalty"), [(REWIND, "stop"), (CHANGE, "discard")])
def test_getting_a_live_yoyo_back_by_hand_costs(content, reset, penalty):
    pilot = on_stage(content, "prelim", "sleeper")
    for _ in range(2):  # the second time it is in the hand already
        pilot.simulation.step(pilot.command()._replace(reset=reset))
    assert penalties(pilot) == [penalty]


def test_nothing_can_be_thrown_in_the_count_in(content):
    simulation = built(content, round="prelim")
    throw = simulation.round_state.command._replace(
        hands=tuple(hand._replace(throw_speed=5000) for hand in simulation.round_state.command.hands)
    )
    while "thrown" not in kinds(simulation.step(throw)):
        assert simulation.round_state.tick <= 0
    assert simulation.round_state.tick == 1


def test_a_round_ends_with_its_music_if_the_yoyo_is_home(content):
    pilot = skip_to(on_stage(content), 59)
    play(pilot, 3)
    assert (pilot.round_state.tick, pilot.round_state.phase, penalties(pilot)) == (7200, "over", [])
    assert score_of(pilot.simulation, "still").final == 0


@pytest.mark.parametrize(("round_", "seconds", "expected"), [("prelim", 60, ["discard"]), ("wildcard", 30, [])])
def test_one_that_is_not_home_a_second_later_is_a_discard_where_there_are_deductions(
    content, round_, seconds, expected
):
    pilot = skip_to(on_stage(content, round_, "sleeper"), seconds - 0.5)
    play(pilot, 3)
    assert (pilot.round_state.tick, penalties(pilot)) == (ticks(seconds + 1), expected)


def fling(pilot, vx, vy):
    world = pilot.simulation.kernel.world
    world.bodies[4].velocity, world.strings[0].taut = (vx, vy), 0
    world.yoyos[0].spin = 40  # or it would skid off the stage as it bounced
    play(pilot, 1.5)


def test_a_broken_string_is_a_detach_with_nothing_on_top(content):
    pilot = skip_to(on_stage(content, "prelim", "sleeper"), 58)
    fling(pilot, 0, -20)
    play(pilot, 3)
    assert (penalties(pilot), card_of(pilot.simulation, "").detaches) == (["detach"], 1)


def test_a_yoyo_that_flies_into_the_audience_disqualifies(content):
    pilot = on_stage(content, "prelim", "sleeper")
    fling(pilot, 31, 8)
    assert (penalties(pilot), pilot.round_state.phase) == (["detach", "disqualification"], "over")
    assert score_of(pilot.simulation, "").final == 0


def test_the_performer_can_walk_out_of_the_box_with_no_penalty_but_not_off_the_stage(content):
    pilot = on_stage(content)
    for _ in range(ticks(14)):
        pilot.simulation.step(pilot.command(step=1))
    assert 3 < pilot.simulation.stance.x < 3.5
    assert penalties(pilot) == []


MUSIC = Music(120.0, (Passage(0, 0, 15, 0.2), Passage(1, 15, 14, 1.0)))
EVEN = [landing(str(number), 360 * number + 120) for number in range(20)]


def statistics(content, landings, misses=(), deductions=()):
    rules = content.rules["iyyf-2026"]
    routine = JudgingLog(tuple(Credited(each, 1.0, "") for each in landings), tuple(misses), tuple(deductions))
    return {name: value for name, value, _ in measure(routine, MUSIC, rules, rules.rounds["prelim"], {}, "1A")}


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("control", lambda each: each._replace(roughness=0.3)),
        ("variety", lambda each: each._replace(element=each.element[0])),
        ("difficulty", lambda each: each._replace(clicks=1)),
        ("space", lambda each: each._replace(size=0.2)),
        ("rhythm", lambda each: each._replace(tick=each.tick + 12)),
        ("arc", lambda each: each._replace(clicks=9 if each.tick < 3600 else 1)),
        ("poise", lambda each: each._replace(tick=each.tick // 2)),
    ],
)
def test_each_statistic_falls_when_its_own_quality_does(content, name, spoil):
    assert statistics(content, map(spoil, EVEN))[name] < statistics(content, EVEN)[name] - 0.1


def test_misses_deductions_and_walking_are_noticed(content):
    clean = statistics(content, EVEN)
    flawed = statistics(content, EVEN, [Missed("a", "a", 1, 3700, "", 0)] * 5, [Deducted("stop", 0, "")])
    assert (flawed["success"], flawed["show"], flawed["poise"]) == pytest.approx(
        (0.64, clean["show"] / 2, clean["poise"] - 0.15)
    )
    assert statistics(content, [each._replace(place=each.tick / 2000) for each in EVEN])["space"] == pytest.approx(
        clean["space"] + 0.4
    )


def test_a_thin_routine_is_marked_down_and_an_empty_one_gets_nothing(content):
    assert statistics(content, EVEN[:5])["success"] == 0.25
    assert set(statistics(content, []).values()) == {0}


def test_each_evaluator_gives_whole_marks_near_ten_times_the_statistic(content):
    pilot = skip_to(on_stage(content), 59.9)
    pilot.simulation.log.credits = tuple(Credited(each, 1.0, "") for each in EVEN[:10])
    play(pilot, 0.2)
    assert [dict(marks.by_category)["EXE"] for marks in pilot.simulation.all(Marks)] == pytest.approx([5] * 4, abs=1)


@pytest.mark.parametrize("seconds", [5, 30, 45, 180])
def test_a_track_is_fitted_to_the_round_with_no_gap(content, seconds):
    for track in content.music.values():
        passages = arrange(track, seconds)
        assert [each.first_bar for each in passages] == [0, *(each.first_bar + each.bars for each in passages[:-1])]
        assert 1 <= seconds - sum(each.bars for each in passages) * 240 / track.bpm < 1 + 240 / track.bpm


def test_on_a_ladder_a_rung_needs_its_trick_and_the_return_and_the_second_miss_ends_it(content):
    def tries(*throws, each=1):
        simulation = built(content, rules="sport-ladder", round="ladder")
        state = simulation.round_state
        state.round = replace(state.round, ladder=replace(state.round.ladder, tries=each))
        for tick, (element, ending) in enumerate(throws):
            simulation.round_state.tick, simulation.round_state.events = tick, [PhysicsEvent("thrown", 0)]
            climb(simulation.round_state)
            simulation.log.credits += (Credited(landing(element, tick), 0.0, ""),)
            simulation.round_state.events = [PhysicsEvent(ending, 0)]
            climb(simulation.round_state)
        return simulation.log.rungs, simulation.round_state.phase == "over"

    start = [("sleeper", "returned"), ("world-tour", "slipped"), ("tower", "returned")]
    assert tries(*start) == ((True, False, True), False)
    assert tries(*start, ("sleeper", "returned")) == ((True, False, True, False), True)
    retried = [("sleeper", "slipped"), *start[:2], ("world-tour", "returned")]
    assert tries(*retried, each=2) == ((True, True), False)
    assert tries(*retried, *[("tower", "slipped")] * 2, each=2) == ((True, True, False), False)


def test_one_that_only_rolls_as_far_as_the_audience_does_not_disqualify(content):
    pilot = on_stage(content, "prelim", "sleeper")
    fling(pilot, 0, -20)
    pilot.simulation.kernel.world.bodies[4] = {"position": (6, -1.27), "velocity": (1, 0)}
    play(pilot, 0.2)
    assert penalties(pilot) == ["detach"]


def test_nothing_can_be_thrown_until_the_yoyo_has_been_changed(content):
    pilot = on_stage(content, "prelim", "sleeper")
    simulation, idle = pilot.simulation, pilot.command()
    simulation.step(idle._replace(reset=CHANGE))
    throw = idle._replace(hands=tuple(hand._replace(throw_speed=5000) for hand in idle.hands))
    thrown = ["thrown" in kinds(simulation.step(throw)) for _ in range(200)]
    assert thrown.index(True) + 1 == ticks(content.physics.change_seconds)
