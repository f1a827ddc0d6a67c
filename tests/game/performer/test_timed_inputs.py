import pytest

from components.command import ticks
from components.events import Credited, Missed
from components.hand import LEFT, RIGHT
from components.string import is_mount
from components.yoyo import HELD
from game.packs.loading import plain_content
from game.performer.by_hand.manual import Manual
from game.performer.guided import Guided
from game.performer.pay import history_by_then, would_pay
from game.performer.planner import Pick
from game.performer.timing.cues import CueKind
from game.performer.timing.rhythm import vital_kind
from tests.support import at_rest_in, built, finish, kinds, landed, performed, play
from tools.checks.inputs import CHEATS, earned, on_time

SCORING = {name: each for name, each in plain_content().elements.items() if each.clicks and each.script}
ONE_OF_EACH = {(each.division, vital_kind(each)): name for name, each in reversed(SCORING.items()) if not each.parts}
# Each of these lands with no hands, or passes through another scoring element on its way.
SLIPPERY = [
    ("toss", "left out"), ("pop-to-trapeze", "left out"), ("matrix", "left out"), ("boingy-boing", "held"),
    ("two-hand-roll", "left out"), ("offstring-flop", "left out"), ("4a-wrap-roll-to-over", "mashed"),
    ("double-underpass-to-lindy", "mashed"), ("around-the-world", "left out"), ("two-hand-loops", "left out"),
]  # fmt: skip


def test_whatever_scores_has_a_vital_note():
    assert [name for name, each in SCORING.items() if vital_kind(each) is None] == []


@pytest.mark.parametrize(("name", "cheat"), [*SLIPPERY, *zip(ONE_OF_EACH.values(), [*CHEATS] * 9, strict=False)])
def test_it_lands_on_time_and_earns_nothing_left_out_held_or_mashed(content, name, cheat):
    """tools/checks/inputs.py tries every element in every way, at every level."""
    assert name in earned(content, name, on_time, level="hard")
    assert earned(content, name, CHEATS[cheat], level="easy") == []


def chosen(
    content, name="eli-hop", level="normal", leniency=1.0, is_pushed=False, way=("breakaway", "trapeze"), **setup
):
    pilot = at_rest_in(content, *way, **setup)
    guided = Guided(pilot.simulation, leniency, pilot, level)
    guided.choose(name, is_pushed)
    play(guided, 1 / 120)
    return guided


def answered(guided, late=lambda cue: 0, side=lambda cue: cue.side):
    """Play the notes that are known, each `late(cue)` ticks late or else not at all, and wait for the verdict."""
    events, cues = [], guided.timing.cues
    while (now := guided.pilot.round_state.tick) < cues[-1].tick + ticks(1):
        for cue in cues:
            if late(cue) is not None and now == cue.tick + late(cue):
                (guided.timing.release if cue.kind is CueKind.RELEASE else guided.timing.press)(side(cue))
        events += guided.pilot.simulation.step(guided.command())
    return events


@pytest.mark.parametrize(("late", "grade"), [(0, "perfect"), (8, "good"), (-12, "rough"), (-15, "miss")])
def test_a_note_is_graded_by_its_lateness_and_the_verdict_agrees(content, late, grade):
    events = answered(guided := chosen(content, level="easy"), lambda cue: late)
    assert [(mark.grade, mark.error) for mark in guided.timing.marks] == [(grade, pytest.approx(late / 120))]
    assert ("eli-hop" in landed(events)) == (grade != "miss")
    assert sum(isinstance(event, Missed) for event in events) == (grade == "miss")


def test_wider_windows_land_what_would_have_been_missed(content):
    tries = (answered(chosen(content, level="easy", leniency=each), lambda cue: -15) for each in (1, 2))
    assert ["eli-hop" in landed(events) for events in tries] == [False, True]


def test_an_easier_level_has_wider_windows(content):
    catches = (chosen(content, level=level).timing.cues[-1] for level in ("easy", "normal", "hard"))
    assert [cue.half_window for cue in catches] == [13, 11, 9]  # The element's own window is 150 ms.


def test_a_pushed_hop_flies_higher_and_pays_more(content):
    plain, pushed = (
        next(each for each in answered(chosen(content, is_pushed=is_pushed)) if isinstance(each, Credited))
        for is_pushed in (False, True)
    )
    assert pushed.worth > plain.worth


def test_a_mistimed_note_costs_spin_and_is_seen_as_roughness(content):
    clean, rough = (
        next(each.landing for each in answered(chosen(content), late) if isinstance(each, Credited))
        for late in (lambda cue: 0, lambda cue: -cue.half_window)
    )
    assert clean.roughness == pytest.approx(0, abs=1e-30) and 0.9 < rough.roughness < 1
    assert rough.spin < 0.93 * clean.spin


def test_a_lesser_note_that_is_left_out_jerks_the_string_and_keeps_the_trick(content):
    events = answered(guided := chosen(content), lambda cue: 0 if cue.is_vital else None)
    assert [mark.grade for mark in guided.timing.marks] == ["miss", "perfect"]
    assert "scraped" in kinds(events) and "eli-hop" in landed(events)


def test_a_press_too_late_for_one_note_does_not_spoil_the_next(content):
    events = answered(chosen(content), lambda cue: 0 if cue.is_vital else cue.half_window + 2)
    assert "eli-hop" in landed(events)


@pytest.mark.parametrize(("level", "lands"), [("easy", True), ("normal", False)])
def test_only_easy_accepts_the_other_hands_button(content, level, lands):
    assert ("eli-hop" in landed(answered(chosen(content, level=level), side=lambda cue: 1 - cue.side))) == lands


@pytest.mark.parametrize(("left_handed", "side"), [(False, LEFT), (True, RIGHT)])
def test_a_catch_on_the_free_finger_is_the_free_hands_note(content, left_handed, side):
    assert [cue.side for cue in chosen(content, left_handed=left_handed).timing.cues if cue.is_vital] == [side]


def test_a_roll_is_held_and_must_be_let_go(content):
    guided = chosen(content, "around-the-world", way=("sleeper",))
    assert [cue.kind for cue in guided.timing.cues if cue.is_vital] == [CueKind.HOLD, CueKind.RELEASE]
    events = answered(guided, lambda cue: None if cue.kind is CueKind.RELEASE else 0)
    assert "around-the-world" not in landed(events)
    assert guided.pilot.why_failed == "the button was never let go"


@pytest.mark.parametrize(
    ("division", "way", "name", "jerked"),
    [("2A", (), "two-hand-loops", [1]), ("3A", ("double-breakaway", "two-hand-trapeze"), "two-hand-roll", [0, 1])],
)
def test_with_two_strings_each_hand_jerks_its_own_unless_they_move_as_one(content, division, way, name, jerked):
    guided = chosen(content, name, "hard", way=way, division=division)
    events = answered(guided, lambda cue: 5 * (cue.side == LEFT or cue.kind is CueKind.RELEASE))
    scraped = {event.yoyo for event in events if getattr(event, "kind", None) == "scraped"}
    assert scraped == {guided.pilot.simulation.strings[slot].yoyo for slot in jerked}


def test_a_throws_note_that_is_early_jerks_the_string_once_it_is_out(content):
    guided = Guided(built(content), level="hard")
    guided.pilot.choose(Pick("sleeper", not_before=ticks(1.5)))
    play(guided, 1 / 120)
    seen = kinds(answered(guided, lambda cue: -cue.half_window))
    assert seen.index("thrown") < seen.index("scraped")


@pytest.mark.parametrize("queued", [0, 4])
def test_the_bind_button_goes_home_promptly_and_asks_for_nothing(content, queued):
    pilot = performed(content, "breakaway", "double-or-nothing")
    guided = Guided(pilot.simulation, pilot=pilot)
    for _ in range(queued):
        assert guided.choose(next(name for name in pilot.choices() if content.elements[name].clicks))
    pilot.go_home()
    events = play(guided, 7)
    assert pilot.yoyo.state == HELD
    assert not guided.timing.marks and not any(isinstance(event, Missed) for event in events)


@pytest.mark.parametrize(
    ("way", "name"),
    [(("sleeper", "split-bottom-mount", "mach-5"), "mach-5"), (("breakaway", "trapeze"), "kwyjibo")],
)
def test_a_slot_shows_what_it_will_pay_even_while_the_same_is_under_way(content, way, name):
    pilot = performed(content, *way[:-1]).follow(way[-1:])
    play(pilot, 0.3)
    shown = would_pay(pilot.round_state, history_by_then(pilot), name)
    finish(pilot)
    play(pilot, 0.5)
    events = finish(pilot, name) + play(pilot, 1)
    assert name in landed(events)
    assert sum(each.worth for each in events if isinstance(each, Credited)) == pytest.approx(shown)


def test_assisted_hands_that_only_hold_both_fingers_in_miss_nothing_but_a_mount(content):
    manual = Manual(built(content), assisted=True)
    finish(manual, "breakaway")
    manual.free_finger = manual.throw_finger = True
    missed = [content.elements[event.element] for event in play(manual, 4) if isinstance(event, Missed)]
    assert [each.name for each in missed if not is_mount(each.end)] == []
