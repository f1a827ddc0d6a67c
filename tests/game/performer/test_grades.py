"""What a player is told about a press, and the odds that are shown for a trick."""

from statistics import NormalDist

import pytest
from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.elements import PatternStep, ScriptStep, Until
from components.definitions.players import Inputs
from components.hand import RIGHT
from game.performer.timing.cues import Cue, CueKind, Difficulty
from game.performer.timing.grades import graded, in_words
from game.performer.timing.odds import odds_of

CUE = Cue(CueKind.CATCH, 2 * TICK_RATE, 12, RIGHT, True, "eli-hop")


@pytest.mark.parametrize("sign", [-1, 1])
def test_each_grade_has_a_third_of_the_window_and_its_own_edge(sign):
    grades = [graded(CUE, CUE.tick + sign * late).grade for late in (4, 4.1, 8, 8.1, 12, 12.1)]
    assert grades == ["perfect", "good", "good", "rough", "rough", "miss"]


def test_a_window_closes_on_the_last_tick_that_is_not_a_miss_and_both_settings_widen_it():
    assert [graded(CUE, CUE.closes + more).grade for more in (0, 1)] == ["rough", "miss"]
    assert Difficulty("easy", 2).widening == 2 * Difficulty("easy").widening > 2 * Difficulty("hard").widening


@pytest.mark.parametrize(
    ("mark", "seconds", "share", "words"),
    [
        (graded(CUE, CUE.tick + 6), 2.05, 0.5, "caught 50 ms late"),
        (graded(CUE, CUE.tick - 6), 1.95, -0.5, "caught 50 ms early"),
        (graded(CUE, CUE.tick + 0.3), 2.0025, 0.025, "caught on the cue"),
        (graded(CUE, CUE.tick - 24), 1.8, 1, "caught 200 ms early"),
        (graded(CUE, CUE.tick, is_other_hand=True), 2, 1, "the catch was the other hand's"),
        (graded(CUE, None), 2, 1, "no catch was pressed"),
    ],
)
def test_a_mark_says_when_the_press_came_and_how_far_out_it_was(mark, seconds, share, words):
    assert (mark.seconds, mark.share, in_words(mark)) == (pytest.approx(seconds), pytest.approx(share), words)


def chance_within(window, timing_error):
    return 2 * NormalDist(0, timing_error).cdf(window / 2) - 1


@pytest.fixture
def hop(content):
    return replace(content.elements["eli-hop"], catch_window=0.2, script=(ScriptStep(catch=1, until=Until()),))


@pytest.mark.parametrize("share", [0.75, 1.5])
def test_the_odds_of_one_note_are_those_of_a_normal_error_falling_in_its_window(hop, share):
    for error in (0.02, 0.035, 0.05, 0.08, 0.15, 0.4):
        assert odds_of(hop, Inputs(), error, share) == pytest.approx(chance_within(0.2 * share, error), abs=0.0005)


def test_a_faultless_player_and_a_move_with_no_vital_note_are_certain(content, hop):
    assert odds_of(hop, Inputs(), 0) == odds_of(content.elements["breakaway"], Inputs(), 1) == 1


def test_every_catch_or_tug_that_is_waited_for_and_every_mount_of_a_cycle_must_be_met(hop):
    tug, waiting, offered = ScriptStep(action="tug", until=Until()), ScriptStep(until=Until()), ScriptStep(catch=1)
    three = replace(hop, script=(*hop.script, waiting, waiting, offered, tug, *hop.script))
    mounted, bare = PatternStep(at="Y+ F+"), PatternStep(event="peaked")
    cycle = replace(hop, keeps_time=True, pattern=(mounted, *(bare, mounted) * 5))
    once = odds_of(hop, Inputs(), 0.1)
    assert [odds_of(each, Inputs(), 0.1) for each in (three, cycle)] == pytest.approx([once**3, once**4])
