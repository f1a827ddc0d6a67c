"""Which notes a trick gets at each level, for which hand, and where on the grid.

The forecasts here are written out, and their times are in half-beats.
"""

import pytest
from msgspec.structs import replace

from components.command import TICK_RATE, ticks
from components.definitions.elements import Element, PatternStep, ScriptStep, Until
from components.definitions.players import Inputs
from components.events import EventKind
from components.hand import LEFT, RIGHT
from components.music import Music
from game.performer.timing.chart import EARLIEST, LATEST
from game.performer.timing.cues import LEVELS, CueKind, Difficulty
from game.performer.timing.rhythm import FUMBLING_TICKS, RESTING, Rhythm, vital_kind, window_of
from systems.physics.forecast import Foreseen, Timeline

MUSIC, HALF_BEAT = Music(120, ()), TICK_RATE // 4  # ticks
START, LANDING = 10, 20
TRAPEZE = "Y+ F+"
WAIT, CATCH, TUG = ScriptStep(), ScriptStep(catch=1), ScriptStep(action="tug")
MOUNT = ScriptStep(until=Until(at=TRAPEZE))


def trick(*script, end=TRAPEZE, hold=0.3, **keys):
    pattern = (PatternStep(at=TRAPEZE), PatternStep(at=end, hold=hold))
    return Element(name="Trick", pattern=pattern, script=script, **{"clicks": 1, "catch_window": 0.2} | keys)


def seen(kind, *times, step=0, yoyo=0, value=0.0):
    return [Foreseen(round(at * HALF_BEAT), yoyo, kind and EventKind(kind), step, value) for at in times]


def steps(*times, yoyo=0):
    """The script's steps begin at these times."""
    return [each for step, at in enumerate(times) for each in seen(None, at, step=step, yoyo=yoyo)]


def rhythm(element, events=(), start=START, landing=LANDING, throw_side=RIGHT):
    in_order = sorted(events, key=lambda each: each.tick)
    timeline = Timeline(round(start * HALF_BEAT), in_order, landing and round(landing * HALF_BEAT), True)
    return Rhythm(element, element.script, timeline, throw_side)


def cues(element, events=(), level="normal", after=0, **forecast):
    return rhythm(element, events, **forecast).cues("trick", MUSIC, Inputs(), Difficulty(level), after * HALF_BEAT)


def notes(*forecast, **keys):
    return [(cue.tick / HALF_BEAT, cue.kind, cue.side) for cue in cues(*forecast, **keys)]


def times(*forecast, **keys):
    return [at for at, _, _ in notes(*forecast, **keys)]


# ---- Vital notes ----


@pytest.mark.parametrize(
    ("element", "kind"),
    [
        (trick(TUG, CATCH), "catch"),
        (trick(CATCH, clicks=0), "catch"),
        (trick(TUG), "tug"),
        (trick(CATCH, TUG, catch_window=0), "pass"),
        (trick(ScriptStep(action="grab")), "grab"),
        (trick(ScriptStep(action="twist")), "balance"),
        (trick(ScriptStep(grind="T")), "balance"),
        (trick(ScriptStep(tip="F")), "balance"),
        (trick(WAIT), "pass"),
        (trick(WAIT, clicks=0), None),
    ],
)
def test_the_script_decides_the_kind_of_the_vital_note(element, kind):
    assert vital_kind(element) == kind


def test_more_clicks_narrow_a_pass_but_not_a_catch_or_a_stroke():
    def windows(kind):
        return [window_of(kind, trick(clicks=clicks, catch_window=0.11), Inputs()) for clicks in (0, 1, 2, 6)]

    usual = Inputs().pass_window
    assert windows(CueKind.PASS) == pytest.approx([usual, usual, usual / 1.2, usual / 2])
    assert set(windows(CueKind.CATCH) + windows(CueKind.TUG)) == {0.11}
    assert set(windows(CueKind.LAUNCH) + windows(CueKind.FINGER)) == {Inputs().stroke_window}


@pytest.mark.parametrize(("throw", "free"), [(RIGHT, LEFT), (LEFT, RIGHT)])
def test_only_a_catch_on_string_that_the_free_hand_holds_is_the_free_hands(throw, free):
    def sides(step, event, end):
        return [cue.side for cue in cues(trick(step, end=end), seen(event, LANDING), throw_side=throw)]

    assert [sides(CATCH, "mounted", end) for end in (TRAPEZE, "Y+ G+", "Y+ T+")] == [[free], [free], [throw]]
    assert sides(TUG, "tugged", TRAPEZE) == sides(ScriptStep(action="grab"), "grabbed", TRAPEZE) == [throw]


def test_two_yoyos_have_a_catch_each_only_if_each_has_its_own_pattern():
    events, alike = seen("mounted", 16, yoyo=1) + seen("mounted", 20), trick(CATCH, end="Y+ T+")
    assert notes(alike, events) == [(20, "catch", RIGHT)]
    assert notes(replace(alike, second_pattern=alike.pattern), events) == [(16, "catch", LEFT), (20, "catch", RIGHT)]


def test_a_catch_that_is_not_needed_still_leaves_a_note_at_the_landing():
    assert notes(trick(CATCH), level="easy") == [(LANDING, "pass", RIGHT)]


def test_a_combo_or_a_trick_that_is_not_foreseen_to_land_is_timed_by_its_file():
    element = trick(WAIT, lands_after=1.5)
    combo = replace(element, pattern=(*element.pattern, PatternStep(landed="trapeze")))
    assert times(element, level="easy", landing=None) == [START + 6]
    forecasts = rhythm(element), rhythm(element, landing=None), rhythm(combo, landing=None)
    assert [each.is_recognised for each in forecasts] == [True, False, True]


@pytest.mark.parametrize("late", range(EARLIEST, LATEST + 1))
def test_each_catch_is_on_its_nearest_half_beat_even_if_the_trick_runs_a_few_ticks_out(late):
    catches = [at + late / HALF_BEAT for at in (12.46, 15.54, LANDING)]
    assert times(trick(CATCH), seen("mounted", *catches), landing=catches[-1]) == [12, 16, LANDING]


def test_a_trick_that_is_well_off_the_grid_has_its_notes_where_its_catches_really_are():
    assert times(trick(CATCH), seen("mounted", 15.6, 20.3), landing=20.3) == [16, 20]
    assert times(trick(CATCH), seen("mounted", 15.4, 19.7), landing=19.7) == [15, 20]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("keys", "spare"), [({"hold": 0.1}, ticks(0.1) - FUMBLING_TICKS), ({"timed_ahead": 0.3}, -ticks(0.3))]
)
def test_the_last_note_is_as_late_as_it_can_be_while_missing_it_still_loses_the_trick(level, keys, spare):
    for landing in range(LANDING * HALF_BEAT, (LANDING + 1) * HALF_BEAT):
        at = landing / HALF_BEAT
        [cue] = cues(trick(CATCH, **keys), seen("mounted", at), level, landing=at)
        assert cue.closes <= landing + spare < cue.closes + HALF_BEAT


def test_catches_that_share_a_half_beat_each_keep_a_note():
    assert times(trick(CATCH), seen("mounted", 19.6, 19.8, 20)) == [18, 19, 20]


def test_no_note_comes_before_it_can_be_shown_and_the_last_is_put_off_instead():
    assert [times(trick(CATCH), seen("mounted", 15, 20), after=at) for at in (14, 15, 20)] == [[15, 20], [20], [21]]


def test_easy_leaves_out_a_catch_that_comes_just_before_the_next():
    events = seen("mounted", 14, 16, 17, 19, 20)
    assert times(trick(CATCH), events, "normal") == [14, 16, 17, 19, 20]
    assert times(trick(CATCH), events, "easy") == [14, 17, 20]


@pytest.mark.parametrize("level", LEVELS)
def test_a_mount_on_the_way_has_a_note_that_closes_before_the_judges_pay_for_it(level):
    first, last = cues(trick(MOUNT, CATCH), seen("laced", 17.6) + seen("mounted", 20), level)
    assert (first.kind, first.side, first.is_vital, last.kind) == ("pass", RIGHT, True, "catch")
    assert first.closes <= 17.6 * HALF_BEAT + RESTING - FUMBLING_TICKS < first.closes + HALF_BEAT


@pytest.mark.parametrize(
    ("step", "lacings"),
    [(WAIT, [15]), (ScriptStep(until=Until(at="F+")), [15]), (MOUNT, [START + 0.5]), (MOUNT, [17.5]), (MOUNT, [19])],
    ids=["not waited for", "not a mount", "where it began", "just before the catch", "after the catch"],
)
def test_any_other_lacing_on_the_way_has_no_note(step, lacings):
    assert times(trick(step, CATCH), seen("laced", *lacings) + seen("mounted", 18)) == [18]


def test_a_mount_that_is_left_at_once_has_no_note():
    events = seen("laced", 15) + seen("laced", 15.5, step=1) + seen("mounted", 20)
    assert times(trick(MOUNT, CATCH), events) == [20]


def test_a_long_pass_is_held_but_a_quick_one_and_any_on_easy_are_tapped():
    assert notes(trick(WAIT)) == [(18, "hold", RIGHT), (20, "release", RIGHT)]  # 0.4 s needs two half-beats.
    assert all(cue.is_vital for cue in cues(trick(WAIT)))
    tapped = [(20, "pass", RIGHT)]
    assert notes(trick(WAIT), level="easy") == notes(trick(WAIT), start=19) == tapped
    assert (times(trick(WAIT), after=18), notes(trick(WAIT), after=19)) == ([19, 20], tapped)


def test_a_balance_is_nudged_on_each_beat_by_the_hands_in_turn_once_it_has_begun():
    grind, nudges = (
        trick(ScriptStep(grind="T")),
        [(16, "balance", RIGHT), (18, "balance", LEFT), (20, "balance", RIGHT)],
    )
    assert (notes(grind), notes(grind, start=17), notes(grind, level="easy")) == (nudges, nudges[1:], nudges[2:])


def test_the_landing_is_aimed_at_the_grid_but_loops_and_horizontal_tricks_aim_their_last_act():
    events = seen("mounted", 12, 18) + seen("tugged", 11, 17)
    loop, flat = trick(replace(TUG, loop=(90, 0))), trick(CATCH, plane="horizontal")
    aims = [rhythm(each, events).aim for each in (trick(CATCH), loop, flat, trick(WAIT, clicks=0))]
    assert aims == [LANDING * HALF_BEAT, 17 * HALF_BEAT, 18 * HALF_BEAT, None]


def test_the_grid_error_is_the_catches_mean_distance_from_half_beats_counted_back_from_the_landing():
    off = rhythm(trick(CATCH), seen("mounted", 15.2, 17.5, 20.3), landing=20.3)
    assert off.mean_grid_error(HALF_BEAT / TICK_RATE) == pytest.approx((0.1 + 0.2 + 0) / 3)


# ---- Cycles ----


def test_the_hands_take_turns_in_a_cycle_and_a_bounce_shares_its_landings_note():
    played = notes(trick(CATCH, keeps_time=True), seen("mounted", 17, 18, 18.2, 19, 20))
    assert played == [(17, "catch", RIGHT), (18, "catch", LEFT), (19, "catch", RIGHT), (20, "catch", LEFT)]


def test_easy_spaces_a_cycle_out_but_keeps_the_first_mount_that_could_be_paid():
    cycle, contacts = trick(CATCH, keeps_time=True), seen("mounted", *range(6, 21))
    assert times(cycle, contacts, "easy", start=5) == [8, 14, 20]  # 1.3 s needs six half-beats.
    assert times(cycle, contacts + seen("laced", 6, 7), "easy", start=5) == [6, 8, 14, 20]


def test_a_cycles_first_mount_has_a_note_that_closes_before_the_judges_pay_for_it():
    first, _ = cues(trick(CATCH, keeps_time=True), seen("mounted", 15.7, 20) + seen("laced", 15.7))
    assert first.closes <= 15.7 * HALF_BEAT + RESTING - FUMBLING_TICKS < first.closes + HALF_BEAT


def test_finger_contacts_are_notes_only_in_a_cycle():
    lacings = seen("laced", 14, 16, 20)
    assert notes(trick(WAIT, keeps_time=True), lacings) == [
        (14, "pass", RIGHT),
        (16, "pass", LEFT),
        (20, "pass", RIGHT),
    ]
    assert times(trick(WAIT), lacings, "easy") == times(trick(WAIT, keeps_time=True)) == [20]


# ---- Notes that a trick survives missing ----


def move(x, seconds=0.5, hand="throw_hand"):
    return ScriptStep(**{hand: (x, 0.0)}, seconds=seconds)


def test_easy_has_the_catch_normal_adds_the_launch_and_hard_adds_the_rest():
    hop = trick(move(0.1), move(0.3), move(0.8), CATCH)
    events = steps(10, 12, 14, 16) + seen("wrapped", 18, value=LEFT) + seen("mounted", 20)
    stroke, launch, finger, catch = (
        (13, "stroke", RIGHT),
        (15, "launch", RIGHT),
        (18, "finger", LEFT),
        (20, "catch", LEFT),
    )
    assert [notes(hop, events, level) for level in LEVELS] == [
        [catch],
        [launch, catch],
        [stroke, launch, finger, catch],
    ]
    assert [cue.is_vital for cue in cues(hop, events, "hard")] == [False, False, False, True]
    cycle = replace(hop, keeps_time=True)
    assert (notes(cycle, events), notes(cycle, events, "hard")) == ([catch], [stroke, launch, finger, catch])


def test_each_catch_is_launched_by_the_fastest_stroke_since_the_catch_before():
    hops = trick(
        move(0), move(0.4, 1), move(0.1), WAIT, move(0.9, hand="free_hand"), move(0.7, hand="free_hand"), CATCH
    )
    events = steps(8, 8, 12, 14, 16, 16, 18) + seen("mounted", 15, 20)
    launches = [(at, side) for at, kind, side in notes(hops, events, start=8) if kind == "launch"]
    assert launches == [(13, RIGHT), (17, LEFT)]


def test_a_stroke_that_meets_the_yoyo_is_not_its_launch():
    hop = trick(move(0), move(0.2), move(0.9, 0.1), CATCH)
    assert times(hop, steps(10, 14, 19.4, 19.8) + seen("mounted", 20)) == [15, 20]


def test_a_stroke_is_a_large_move_or_shift_and_its_note_is_at_the_middle_of_what_was_played():
    script = move(0.9), move(0.85), ScriptStep(shift=(0, 0.3), seconds=0.5), move(0.2, 5), CATCH
    events = steps(6, 8, 10, 14, 18) + seen("mounted", 20)
    assert times(trick(*script), events, "hard", start=6) == [11, 16, 20]


@pytest.mark.parametrize("cast", [ScriptStep(cast=True), ScriptStep(action="release")])
def test_a_cast_has_one_note_however_many_steps_it_lasts(cast):
    events = steps(10, 12, 14, 16, 17, 18) + steps(11, 13, yoyo=1) + seen("mounted", 20)
    played = notes(trick(WAIT, cast, cast, WAIT, cast, CATCH), events)
    assert played == [(12, "cast", RIGHT), (17, "cast", RIGHT), (20, "catch", LEFT)]


def test_with_two_strings_each_hand_has_the_strokes_of_its_own():
    events = steps(10, 12, 14) + steps(10, 16, 18, yoyo=1) + seen("tugged", 20) + seen("thrown", 11, yoyo=1)
    played = notes(trick(move(0), move(0.5), TUG), events, "hard")
    assert [(at, side) for at, _, side in played] == [(11, LEFT), (13, RIGHT), (17, LEFT), (20, RIGHT)]


def test_a_swing_is_a_stroke_at_its_bottom_only_where_the_hand_drives_it():
    script = WAIT, ScriptStep(swing=(1, 0.1)), ScriptStep(pace=(3, 0.1)), CATCH
    crossings = [each for step in range(5) for each in seen("crossed", 12 + step, step=step)]
    assert times(trick(*script), crossings + seen("peaked", 18, step=1) + seen("mounted", 20), "hard") == [13, 14, 20]


def test_nothing_else_is_asked_for_during_a_hold_or_after_the_last_vital_note():
    assert times(trick(WAIT), seen("wrapped", 17, 19, 21), "hard") == [17, 18, 20]


def test_a_throw_has_notes_only_on_hard_and_all_close_before_it_is_over():
    throw, events = trick(ScriptStep(cast=True), clicks=0), steps(11) + seen("thrown", 12) + seen("wrapped", 19, 20)
    assert [times(throw, events, level) for level in LEVELS] == [[], [], [12, 19]]
    assert not any(cue.is_vital for cue in cues(throw, events, "hard"))
