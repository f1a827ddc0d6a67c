"""Rounds, lessons and whole contests, with no window."""

import json
import shutil
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from game.choices import Choices, complete
from game.contest import rivals
from game.contest.progress import enter
from game.packs.loading import load
from game.play.against_ghost import against_ghost
from game.play.contest import ContestRun
from game.play.lessons.guided import LessonRun
from game.play.performance import Performance
from game.play.practice import PracticeRun
from game.play.profile import Profile
from game.replay.container import read
from game.replay.playback import Playback
from game.replay.store import find
from game.replay.verification import verify
from tests.support import ROOT, SAMPLES, close_heat, play_out, played_by, saved_contest

HOME = SAMPLES / "home-1"


@pytest.fixture
def notices():
    return []


@pytest.fixture
def profile(notices):
    return Profile(notices.append)


def keys_of(pilot):
    return SimpleNamespace(
        keys_for=lambda name: (f"slot{pilot.choices().index(name) + 1}",), keys_of_note=lambda cue: ("action",)
    )


def obey(lesson):
    """Press what the lesson asks for."""
    pilot, buttons = lesson.pilot, lesson.hands.buttons
    actions = lesson.next_actions(keys_of(pilot))
    if "action" in actions and (lesson.cue is None or pilot.round_state.tick >= lesson.cue.tick - 1):
        buttons.swing = -("swing_left" in actions)
        buttons.press()
        buttons.release()
        buttons.swing = 0
    elif actions == ("bind",):
        pilot.go_home()
    elif actions and actions[0].startswith("slot"):
        pilot.choose(pilot.choices()[int(actions[0][4:]) - 1])


@pytest.mark.parametrize("is_obeyed", [True, False])
def test_a_lesson_is_passed_and_recorded_by_doing_what_it_says(profile, content, is_obeyed):
    lesson = LessonRun(profile, content, "combo")
    for _ in range(60 * 40):
        if is_obeyed:
            obey(lesson)
        lesson.advance(1 / 60)
    assert lesson.is_done == is_obeyed == ("combo" in Profile(print).records.lessons)


def test_a_lesson_stops_time_at_a_cue_that_it_waits_for(profile, content):
    lesson = LessonRun(profile, content, "trapeze")
    lesson.pilot.follow(["breakaway", "trapeze"])
    for _ in range(60 * 20):
        lesson.advance(1 / 60)
    assert (lesson.speed, lesson.next_actions(keys_of(lesson.pilot))) == (0, ("action",))
    assert lesson.pilot.round_state.tick == pytest.approx(lesson.cue.tick, abs=1)


def test_only_a_better_score_is_a_new_best_and_none_against_a_ghost(profile, content):
    setup = complete(content, Choices(round="wildcard"))
    first, worse = (
        played_by(Performance(profile, content, setup, "guided"), content.bots[bot]).finish()
        for bot in ("club", "novice")
    )
    haunted = played_by(against_ghost(profile, Playback(first.replay)), content.bots["pro"]).finish()
    assert haunted.score.final > first.score.final == profile.best(setup, "guided, easy").final
    assert (first.remark, worse.remark[:20]) == ("New best on Easy!", "Your best on Easy is")
    assert haunted.remark == "Against a ghost"


def test_a_retry_brings_back_the_hands_as_well_as_the_yoyo(profile, content):
    practice = PracticeRun(profile, content, profile.setup(content), "assisted")
    assert not practice.retry()
    practice.hands.pilot.follow(["breakaway"])
    practice.hands.free_finger, practice.hands.catch_run = True, -1
    while "Y" not in practice.hands.pilot.string.path or len(practice.session.simulation.log.credits) < 2:
        practice.advance(1 / 120)
    ends = []
    for _ in range(2):
        for _ in range(60):
            practice.advance(1 / 120)
        ends.append(practice.session.simulation.fingerprint())
        assert practice.retry()
    assert ends[0] == ends[1]


def test_a_whole_contest_is_played_cut_and_won(profile, notices):
    content = load([HOME / "packs" / "short"]).content
    run = ContestRun(profile, content, enter(content, complete(content, Choices(rules="short", seed=21)), False))
    assert run.news() == "The judges are ready."
    play_out(run)
    assert [len(scores) for scores in run.results] == [3, 3, 2, 2]
    assert (saved_contest(Profile(print)), notices) == (run.contest, [])
    assert ("champion" in run.news()) == (run.results[-1][0].card.player == "You")
    for score in run.results[-1]:
        replay = read(find(run.contest.played[-1].replays[score.card.player]))
        assert (replay.header.final, verify(replay).status) == (score.final, "verified")


def test_none_of_that_needs_the_window_library():
    script = (
        "import sys, game.play.contest, game.play.lessons.guided, game.play.practice; print('pyglet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "False\n"


def die(*_):
    sys.exit(3)


def test_a_turn_that_cannot_be_played_is_reported_and_loses_nothing(home, content, monkeypatch):
    shutil.copytree(HOME, home)
    saved = saved_contest(profile := Profile(print))
    with monkeypatch.context() as patch:
        patch.setattr(rivals, "take_turn", die)
        run = ContestRun(profile, content, saved)
    while not run.trouble:
        assert not run.update()
        time.sleep(0.002)
    assert "could not be played" in run.news()
    close_heat(again := ContestRun(profile, content, saved_contest(profile)))
    again.leave()
    assert again.contest.played[1].cards[0] == saved.own_turn.cards[0]


@pytest.mark.parametrize(
    ("spoil", "told"),
    [(lambda played: played * 5, "more rounds"), (lambda played: [{"cards": [], "replays": {}}], "nobody played")],
)
def test_a_contest_that_cannot_have_happened_is_set_aside(home, notices, spoil, told):
    saved = json.loads((SAMPLES / "contest-1.json").read_text(encoding="utf-8"))
    saved["contest"]["played"] = spoil(saved["contest"]["played"])
    home.mkdir()
    (home / "contest.json").write_text(json.dumps(saved))
    assert saved_contest(Profile(notices.append)) is None
    assert told in notices[0]
    assert (home / "contest.json.damaged-1").exists()
