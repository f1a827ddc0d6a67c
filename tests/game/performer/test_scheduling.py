"""Forecasts, the starts that are chosen with them, and the notes that they give."""

from copy import copy
from itertools import pairwise

import pytest

from components.command import TICK_RATE, ticks
from components.definitions.music import OwnMusic
from components.events import Credited, Landed
from game.choices import Choices, complete
from game.performer.guided import Guided
from game.performer.planner import Pick
from game.performer.timing.cues import LEVELS
from game.session import Session
from systems.music import beat_seconds
from systems.physics.forecast import Forecast
from systems.recognition.compiling import compiled
from systems.statistics import is_on_beat, off_beat
from tests.support import at_rest_in, built, play
from tools.beat import notes_of
from tools.checks.home import played

RUNS = {
    "1A": ["breakaway", "trapeze", "eli-hop", "trapeze-flip", "backflip", "trapeze-bind"],
    "2A": ["two-hand-loops", "inside-loop", "two-hand-moons"],
    "3A": ["double-breakaway", "two-hand-trapeze", "two-hand-hop", "two-hand-hop", "double-bind"],
}


def performance(content, elements, level="normal", **setup):
    guided = Guided(built(content, **setup), level=level)
    guided.pilot.follow(elements)
    return guided, [each for each in played(guided, ticks(0.5)) if isinstance(each, Landed) and each.clicks]


def forecast_of(simulation):
    return Forecast(simulation.kernel, simulation.watcher, simulation.runner, simulation.round_state.tick)


@pytest.mark.parametrize(
    ("division", "way", "name"),
    [("1A", ["breakaway", "trapeze"], "eli-hop"), ("2A", [], "two-hand-loops"), ("3A", RUNS["3A"][:2], "two-hand-hop")],
)
def test_a_forecast_gives_the_very_tick_of_the_landing_and_changes_nothing(content, division, way, name):
    pilot, element = at_rest_in(content, *way, division=division), content.elements[name]
    before, forecast = pilot.simulation.fingerprint(), forecast_of(pilot.simulation)
    forecast.start(element.script, pilot.power * pilot.round_state.physics.hardest_throw, element.plane == "front")
    timeline = forecast.perform(compiled(element.pattern), bool(element.together))
    assert pilot.simulation.fingerprint() == before
    assert timeline.is_clean and {each.yoyo for each in timeline.events} == set(range(len(pilot.simulation.yoyos)))
    guided = Guided(pilot.simulation, pilot=pilot.follow([name]))
    pilot.difficulty = None
    assert [each.tick for each in play(guided, 3) if isinstance(each, Landed)] == [timeline.landing]


def test_a_forecast_sees_that_a_script_will_not_land_and_its_copy_goes_its_own_way(content):
    forecast, hop = forecast_of(at_rest_in(content, "sleeper").simulation), content.elements["eli-hop"]
    (twin := copy(forecast)).start(hop.script)
    timeline = twin.perform(compiled(hop.pattern))
    assert (timeline.landing, timeline.is_clean) == (None, False)
    assert forecast.tick == timeline.start < twin.tick


@pytest.mark.parametrize("division", RUNS)
def test_notes_are_on_the_grid_and_perfect_play_earns_the_rhythm_mark(content, division):
    guided, landings = performance(content, RUNS[division], "hard", division=division)
    music, window = guided.pilot.simulation.music, guided.pilot.round_state.rules.evaluation.beat_window
    assert [each.element for each in landings] == [name for name in RUNS[division] if content.elements[name].clicks]
    assert all(is_on_beat(music, landing, window) for landing in landings)
    assert all(abs(off_beat(music, mark.cue.tick)) <= 0.5 / TICK_RATE for mark in guided.timing.marks)
    assert all(one.cue.tick < other.cue.tick for one, other in pairwise(guided.timing.marks))


def test_notes_and_landings_follow_a_song_whose_tempo_changes(content):
    bars = (2.4, 2.4, 1.6, 1.6, 1.9, 1.9, 1.9, 1.9, 1.9)
    song = OwnMusic(file="medley.opus", bpm=126, first_beat=0.3, bars=bars)
    guided, landings = performance(content, ["breakaway", "trapeze", *["eli-hop"] * 6], own_music=song)
    grid = [0.3 + sum(bars[:bar]) + bars[bar] * eighth / 8 for bar in range(len(bars)) for eighth in range(8)]

    def error(tick):
        return min(abs(tick / TICK_RATE - line) for line in grid)

    cues = [mark.cue.tick for mark in guided.timing.marks]
    assert len({round(beat_seconds(guided.pilot.simulation.music, tick), 3) for tick in cues}) == 3
    assert max(map(error, cues)) < 0.005
    assert len(landings) == 7 and all(error(each.tick) < 0.05 for each in landings)


@pytest.mark.parametrize("division", ["1A", "3A"])
def test_each_level_has_more_notes_than_the_one_below(content, division):
    easy, normal, hard = (performance(content, RUNS[division], level, division=division)[0] for level in LEVELS)
    assert len(easy.timing.marks) < len(normal.timing.marks) < len(hard.timing.marks)
    assert all(mark.cue.is_vital for mark in easy.timing.marks)
    assert {mark.cue.element for mark in hard.timing.marks} >= set(RUNS[division][1:])


def test_a_trick_has_the_same_notes_and_a_seconds_notice_whenever_it_is_chosen(content):
    pilot, heard = at_rest_in(content, "breakaway", "trapeze"), set()
    for _ in range(6):
        play(pilot, 0.11)
        guided = Guided((twin := pilot.twin(pilot.simulation.fork())).simulation, pilot=twin, level="normal")
        guided.choose("eli-hop")
        play(guided, 1 / 120)
        assert guided.timing.next.tick >= pilot.round_state.tick + ticks(content.feel.cue_seconds)
        heard.add(notes_of(guided.timing.cues, pilot.simulation.music))
    assert [len(notes) for notes in heard] == [2]


def test_a_score_pops_up_at_the_yoyo_that_landed_last(content):
    pilot = Guided(built(content, division="2A")).pilot.follow(["two-hand-loops"])
    session = Session(pilot.simulation, complete(content, Choices(division="2A")), pilot, recorded=False)
    moments = (each for _ in range(ticks(5)) for each in session.step(pilot.command()))
    pop = next(each for each in moments if isinstance(each.event, Credited))
    first, second = (yoyo.position for yoyo in pilot.simulation.yoyos)
    assert (pop.x, pop.y) == second != first


def test_spreading_forecasts_over_ticks_changes_no_note_and_a_twin_can_finish_them(content, monkeypatch):
    def notes(guided):
        played(guided)
        return [mark.cue for mark in guided.timing.marks], guided.pilot.simulation.fingerprint()

    spread, at_once = Guided(built(content)), Guided(built(content))
    for guided in (spread, at_once):
        guided.pilot.follow(RUNS["1A"])
    for _ in range(ticks(5)):
        if spread.pilot._pending and spread.pilot._pending.job.attempts:
            break
        spread.pilot.simulation.step(spread.command())
    assert spread.pilot._pending.job.due > spread.pilot.round_state.tick
    with monkeypatch.context() as patched:
        patched.setattr("game.performer.scheduling.LONGEST_JOB", 0)
        while at_once.pilot.round_state.tick < spread.pilot.round_state.tick:
            at_once.pilot.simulation.step(at_once.command())
        expected = notes(at_once)
    twin = spread.twin(spread.pilot.simulation.fork())
    assert len(expected[0]) >= 4 and notes(spread) == notes(twin) == expected


def test_a_pick_that_is_replaced_while_it_is_being_scheduled_leaves_no_notes(content):
    pilot = at_rest_in(content, "breakaway", "trapeze")
    guided, later = Guided(pilot.simulation, pilot=pilot), pilot.round_state.tick + ticks(2.4)
    guided.pilot.choose(Pick("eli-hop", not_before=later))
    pilot.simulation.step(guided.command())
    assert pilot.planner.picks[0].scheduled is None
    pilot.planner.take_back()
    guided.pilot.choose(Pick("trapeze-flip", not_before=later))
    play(guided, 0.3)
    assert pilot.planner.queue == ("trapeze-flip",) and {cue.element for cue in guided.timing.cues} == {"trapeze-flip"}
