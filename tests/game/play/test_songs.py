import json
import shutil
import time

import pytest
from msgspec.structs import replace

from components.definitions.music import OwnMusic, Stretch
from game.choices import Choices, complete
from game.errors import UserError
from game.performer.timing.cues import LEVELS
from game.play.against_ghost import against_ghost
from game.play.leaderboards import table_of
from game.play.performance import Performance
from game.play.practice import PracticeRun
from game.play.profile import Profile
from game.play.rehearsal import RehearsalRun
from game.play.songs.chart_run import ChartRun, letter_for
from game.play.songs.charts import Song, chart_file, compose_chart, find_chart, keep_chart, setup_for, songs_of
from game.play.songs.song_list import SongList
from game.replay.playback import Playback
from game.routines.predicting import Prediction, play_perfectly
from tests.support import SAMPLES, landed, played_by

OWN = OwnMusic(file="/gone/a.ogg", digest="ab" * 12, bpm=120, first_beat=0.2, sections=(Stretch(16, 0.5),))


def own_song(**changes):
    own = replace(OWN, **changes)
    return Song(own.digest, "a", own.bpm, "", own)


@pytest.fixture
def profile():
    return Profile(pytest.fail)


@pytest.fixture(scope="module")
def chart(content):
    return compose_chart(content, own_song(), "normal")


def played(run, until=10**9):
    while (state := run.session.round_state).phase != "over" and state.tick < until:
        play_perfectly(run.hands, run.session.step)
    run.give_up()
    return run.finish()


def test_every_track_has_a_chart_at_each_level_that_lasts_its_round(content):
    for song in songs_of(content, {}):
        for level in LEVELS:
            plan = find_chart(content, song, level)
            assert (plan.music, plan.round) == (song.key, setup_for(content, song, level).round)
            assert plan.steps[-1].beat * 60 / song.bpm > content.rules[plan.rules].rounds[plan.round].seconds - 8


def test_a_chart_has_a_grade_and_a_best_for_each_level_and_player(profile, content, chart):
    run = ChartRun(profile, content, own_song(), "normal", chart)
    whole, half = played(run), played(run.again(), until=8 * 120)
    assert whole.score.final == Prediction(content, run.setup, chart).finished().final > half.score.final
    assert whole.remark == "Grade S. New best on Normal!" and half.remark.startswith("Grade D. Your best on Normal is")
    again = Profile(pytest.fail)
    best = again.song_best(OWN.digest, "guided, normal")
    assert (best.final, best.accuracy) == (whole.score.final, whole.grade[1])
    assert again.song_best(OWN.digest, "guided, hard") is again.other("2").song_best(OWN.digest, run.style) is None


def test_each_letter_begins_at_its_accuracy():
    assert "".join(map(letter_for, (1, 0.95, 0.949, 0.85, 0.849, 0.7, 0.699, 0.5, 0.499, 0))) == "SSAABBCCDD"


def test_a_chart_is_no_longer_than_its_song_allows(content):
    songs = [own_song(sections=(Stretch(bars, 0.5),)) for bars in (4, 29, 60, 200)]
    assert [setup_for(content, song, "hard").round for song in songs] == ["wildcard", "prelim", "semi", "final"]


def test_a_kept_chart_survives_a_renaming_but_not_a_new_beat_or_damage(content, chart):
    keep_chart(own_song(), "normal", chart)
    assert find_chart(content, own_song(file="/elsewhere/b.mp3"), "normal").steps == chart.steps
    assert find_chart(content, own_song(bpm=121), "normal") is find_chart(content, own_song(), "easy") is None
    chart_file(own_song(), "normal").write_text("steps = [")
    assert find_chart(content, own_song(), "normal") is None
    keep_chart(own_song(), "normal", chart)
    assert find_chart(content, own_song(), "normal").steps == chart.steps


def test_the_chart_that_is_wanted_is_composed_first_in_the_background_and_kept(profile, content):
    profile.set(own_music={OWN.digest: OWN})
    songs, seen = SongList(profile, content), set()
    cell = (songs.songs[-1], "hard")
    try:
        while cell not in songs.charts and not songs.faults:
            songs.update([cell])
            seen.add(songs.progress(cell))
            time.sleep(0.005)
    finally:
        songs.stop()
    assert any(share and 0 < share < 1 for share in seen) and (cell[0], "easy") not in songs.charts
    assert SongList(profile, content).charts[cell].steps == songs.charts[cell].steps
    with pytest.raises(UserError, match="cannot be found"):
        songs.start(cell)


def test_scores_are_kept_apart_by_level_and_marked_with_it(profile, content):
    setup, results = complete(content, Choices(round="wildcard")), {}
    for level, bot in (("hard", "pro"), ("easy", "novice")):
        profile.set(level=level)
        results[level] = played_by(Performance(profile, content, setup, "guided"), content.bots[bot]).finish()
    for level, result in results.items():
        assert result.remark == f"New best on {level.capitalize()}!"
        assert result.replay.header.title == f"1A WildCard, {level.capitalize()}"
        assert profile.best(setup, f"guided, {level}").final == result.score.final
    table = table_of(profile, profile.journal.results[0].course)
    assert [each.control for each in table] == ["guided, easy", "guided, hard"] and table[0].final < table[1].final
    assert against_ghost(profile, Playback(results["hard"].replay)).level == "hard"


def test_a_round_keeps_the_level_that_it_began_with(profile, content):
    profile.set(level="hard", leniency=1.5)
    round_ = Performance(profile, content, profile.setup(content, "wildcard"), "guided")
    practice = PracticeRun(profile, content, profile.setup(content), "guided")
    rehearsal = RehearsalRun(profile, profile.draft(content, content.routines["kite-day-novice"]), 1, 2)
    profile.set(level="easy")
    rehearsal.start_again()
    for run in (round_, round_.again(), practice.afresh(content), rehearsal):
        assert (run.hands.timing.level, run.style, run.is_assisted) == ("hard", "guided, hard (assisted)", True)


@pytest.mark.parametrize("first", [1, 3])
def test_a_rehearsal_plays_its_lead_in_and_then_the_passage_every_time(profile, content, first):
    plan = content.routines["kite-day-novice"]
    run, seen = RehearsalRun(profile, profile.draft(content, plan), first, 2), []
    while run.times < 2:
        if (cue := run.hands.timing.next) is not None and run.session.round_state.tick >= cue.tick:
            run.hands.timing.play(cue, cue.tick)
        run.advance(1 / 120)
        seen += landed(run.session.events)
    assert (seen, run.clean) == ([step.element for step in plan.steps[first - 1 : first + 2]] * 2, 2)


def test_a_level_from_the_command_line_is_not_saved_and_gives_way_to_a_choice(profile):
    profile.asked_level = "hard"
    profile.set(rumble=False)
    assert (profile.settings.level, Profile(pytest.fail).settings.level) == ("hard", "easy")
    profile.set(level="normal")
    assert profile.settings.level == "normal"


def test_released_bests_stay_whole_when_a_song_is_added_to_the_records(home):
    home.mkdir()
    before = json.loads(shutil.copy(SAMPLES / "home-2" / "records.json", home / "records.json").read_bytes())
    Profile(pytest.fail).keep_song("kite-day", "guided, easy", False, 40.0, 0.9)
    after = json.loads((home / "records.json").read_bytes())
    assert before["best"] and len(after.pop("songs")) == 1 and after == before | {"format": 3}
