"""Work survives a kill, a full disk, a second copy of the game, a wrong clock and a command that writes over it."""

import json
import shutil

import pytest
from msgspec.structs import replace

from components.definitions.routines import RoutineStep
from game.career.achievements import Achievements
from game.career.challenges import leaderboard_result
from game.career.events import enter_event
from game.choices import Choices, complete
from game.contest import turn_log
from game.contest.progress import enter
from game.packs.loading import load
from game.performer.bots.bot import BotPlayer
from game.play.contest import ContestRun
from game.play.leaderboards import enter_guest, table_of
from game.play.performance import Performance
from game.play.profile import Profile
from game.play.workshop import model_of
from game.replay import store
from game.replay.container import read
from game.routines.files import folder, read_routine
from game.storage.journal import Placing
from tests.support import SAMPLES, TOUR, after_a_kill, bot_replay, full_disk, play_out, played_by, saved_contest


@pytest.fixture
def toured(pack):
    return load([pack(TOUR)]).content


@pytest.fixture
def host():
    return Profile(pytest.fail)


def brief(content, seed=0):
    return enter(content, complete(content, Choices(rules="brief", seed=seed)), False, has_rivals=False)


def on_stage_until(run, seconds):
    turn = run.begin_turn()
    turn.session.performer = BotPlayer(turn.session.simulation, run.content.bots["pro"], 0)
    while turn.session.seconds < seconds:
        turn.advance(1 / 60)
    return turn


@pytest.mark.parametrize("seconds", [0.02, 1.0, 5.5, 7.9])
def test_a_kill_scores_exactly_as_giving_up_would_have(toured, host, home, monkeypatch, seconds):
    fixture = replace(toured.careers["tour"].events["a"], field=())
    run = ContestRun(host, toured, enter_event(toured, "tour/a", fixture, {"You": "1"}))
    turn = on_stage_until(run, seconds)
    with monkeypatch.context() as patch:
        killed = after_a_kill(home, patch)
        again = ContestRun(killed, toured, saved_contest(killed))
        replay = read(store.find(again.contest.own_turn.replays["You"]))
    given_up = run.hand_in(turn)
    assert (again.contest.own_turn, replay.body.hash) == (run.contest.own_turn, given_up.replay.body.hash)
    assert [replace(each, date="") for each in killed.journal.results] == [replace(host.journal.results[0], date="")]
    assert (given_up.score.final > 0) or seconds < 5


def test_a_kill_during_the_count_in_leaves_the_turn_to_be_taken(toured, host, home, monkeypatch):
    on_stage_until(ContestRun(host, toured, brief(toured)), -1)
    killed = after_a_kill(home, monkeypatch)
    assert ContestRun(killed, toured, saved_contest(killed)).begin_turn().session.round_state.phase == "count-in"


@pytest.mark.parametrize("why", ["damaged", "another version"])
def test_a_turn_that_cannot_be_played_again_is_taken_again_and_its_log_kept(toured, host, home, monkeypatch, why):
    on_stage_until(ContestRun(host, toured, brief(toured)), 1)
    killed, notices = after_a_kill(home, monkeypatch), []
    log, killed.notify = next(killed.folder.glob("turns/*.turn")), notices.append
    log.write_bytes(b"xyz") if why == "damaged" else monkeypatch.setattr(turn_log, "SIMULATION_VERSION", 99)
    assert ContestRun(killed, toured, saved_contest(killed)).is_players_turn
    assert why in notices[0] and any(killed.folder.glob("turns/.replaced/*.turn"))


def test_a_contest_played_on_a_full_disk_is_all_saved_once_there_is_room(toured, host):
    with full_disk():
        play_out(run := ContestRun(host, toured, brief(toured)))
        assert not host.saver.retry() and "No space" in host.saver.summary()
    assert host.saver.retry()
    later = Profile(pytest.fail)
    assert (saved_contest(later), later.records, len(later.journal.placings)) == (run.contest, host.records, 1)
    assert [store.find(each.replay).is_file() for each in later.journal.results] == [True, True]


def test_a_new_player_on_a_full_disk_is_known_to_everybody_and_saved_later(host):
    with full_disk():
        ada = host.other(host.household.give_name("Ada"))
        assert (ada.name, ada.everyone[ada.key], "could not save" in ada.saver.summary()) == ("Ada", "Ada", True)
    ada.saver.retry()
    assert Profile(pytest.fail).everyone == {"1": "You", "2": "Ada"}


@pytest.mark.parametrize("is_played", [False, True])
def test_two_copies_each_keep_the_contest_that_they_start(toured, is_played):
    copies = Profile(pytest.fail), Profile(pytest.fail)
    runs = [ContestRun(profile, toured, brief(toured, seed)) for seed, profile in enumerate(copies)]
    for run in runs * is_played:
        run.hand_in(run.begin_turn())
    assert sorted(Profile(pytest.fail).contests.all(), key=lambda each: each.setup.seed) == [r.contest for r in runs]


def test_a_contest_that_was_backed_out_of_makes_room_and_one_that_is_given_up_can_be_got_back(toured, host):
    for seed in range(3):
        last = ContestRun(host, toured, brief(toured, seed)).contest
    assert host.contests.all() == [last]
    kept = host.contests.give_up(last)
    assert (host.contests.all(), json.loads(kept.read_bytes())["contest"]["id"]) == ([], last.id)


def test_two_copies_each_keep_the_settings_that_they_change():
    one, other = Profile(pytest.fail), Profile(pytest.fail)
    for profile, word, change in ((one, "a", {"glasses": True}), (other, "b", {"skin": "#112233"})):
        profile.set(uses={word: 1}, disabled_packs=(word,), alterations=replace(profile.settings.alterations, **change))
    both = Profile(pytest.fail).settings
    assert (both.uses, both.disabled_packs) == ({"a": 1, "b": 1}, ("a", "b"))
    assert (both.alterations.glasses, both.alterations.skin) == (True, "#112233")


def test_a_finished_first_release_contest_keeps_its_cup_and_its_date(home, content):
    shutil.copytree(SAMPLES / "home-1", home)
    stored = json.loads((home / "contest.json").read_bytes())
    stored["contest"]["rules"]["rounds"] = dict(list(stored["contest"]["rules"]["rounds"].items())[:1])
    stored["contest"]["own_turn"] = None
    (home / "contest.json").write_text(json.dumps(stored))
    stamp = max(stored["contest"]["played"][0]["replays"].values())[:8]
    profile = Profile(pytest.fail)
    ContestRun(profile, content, enter(content, complete(content, Choices()), False, has_rivals=False))
    (cup,) = Profile(pytest.fail).journal.placings
    assert (cup.date[:10].replace("-", ""), cup.title) == (stamp, stored["contest"]["rules"]["name"])


def test_a_round_of_a_first_release_contest_is_filed_apart_from_todays_bests(home, content):
    shutil.copytree(SAMPLES / "home-1", home)
    profile = Profile(pytest.fail)
    old = saved_contest(profile)
    unplayed = replace(old, setup=replace(old.setup, rules="iyyf-2026"), field=(), played=(), own_turn=None)
    run = ContestRun(profile, content, unplayed)
    run.hand_in(turn := run.begin_turn())
    assert (
        profile.best(turn.setup, "guided, easy"),
        profile.best(turn.setup, "guided, easy", is_modded=True).final,
    ) == (None, 0)


def test_a_modded_score_neither_replaces_a_fair_best_nor_wins_a_medal(content, host, pack):
    fixture = replace(content.careers["road-to-worlds"].events["first-night"], field=())
    eased = f'extends = "{fixture.rules}"\nrounds.{fixture.rounds[0]}.seconds = 12'
    results = []
    for each, bot in ((content, "novice"), (load([pack({f"rules/{fixture.rules}.toml": eased})]).content, "pro")):
        cheap = replace(fixture, medals=tuple(replace(medal, score=medal.score / 100) for medal in fixture.medals))
        run = ContestRun(host, each, enter_event(each, "road-to-worlds/first-night", cheap, {"You": "1"}))
        results.append(run.hand_in(played_by(turn := run.begin_turn(), content.bots[bot])))
    fair, modded = results
    assert (host.best(turn.setup, "guided, easy").final, host.best(turn.setup, "guided, easy", True).final) == (
        fair.score.final,
        modded.score.final,
    )
    assert (modded.medals, "modded best on Easy" in modded.remark) == (0, True)
    assert fair.medals == sum(fair.score.final >= medal.score for medal in fixture.medals) < 3
    assert Achievements(host.journal).medals["road-to-worlds/first-night"] == fair.medals


@pytest.mark.parametrize("is_tampered", [False, True])
def test_added_rules_and_a_yoyo_from_the_workshop_are_fair_but_other_yoyos_are_not(toured, host, is_tampered):
    specs = next(each.specs for each in toured.yoyos.values() if each.specs)
    own = model_of(toured, "Mine", specs)
    content = replace(toured, yoyos=toured.yoyos | {"mine": replace(own, specs=None) if is_tampered else own})
    turn = Performance(host, content, complete(content, Choices(rules="brief", round="prelim", yoyo="mine")), "guided")
    turn.give_up()
    turn.finish()
    assert host.journal.results[0].is_modded == is_tampered


def test_only_our_own_oldest_replays_are_pruned_whatever_their_names_say(host, monkeypatch):
    monkeypatch.setattr(store, "MOST_UNKEPT", 2)
    replay, friends = read(SAMPLES / "flop-1.yoyo"), store.folder() / "20000101-000000-abcdef.yoyo"
    friends.parent.mkdir(parents=True)
    shutil.copy(SAMPLES / "flop-1.yoyo", friends)
    ours = [host.save_replay(replay, name=f"{year}0101-000000-abcdef.yoyo") for year in (2030, 2020, 2010, 2005)]
    assert [each.exists() for each in (friends, *ours)] == [True, False, False, True, True]


def test_two_friends_of_one_name_have_a_row_each(host):
    replay = bot_replay()
    outing = replace(leaderboard_result(replay), player="You")
    for each in (outing, replace(outing, final=5.0, date="2026-01-01")):
        enter_guest(host, each, replay)
    assert [each.final for each in table_of(host, outing.course)] == [outing.final, 5.0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_journal_of_any_size_or_encoding_is_read_to_its_end_and_added_to(host, encoding):
    cups = [Placing(date="d", contest=name, title="Zoë's", place=1, of=2) for name in "abc"]
    host.journal.add(cups[0])
    line, padding = host.journal.path.read_text(encoding="utf-8"), " " * 41_000_000 * (encoding == "utf-8")
    host.journal.path.write_bytes((line + padding + "\r\n" + line.replace(':"a"', ':"b"')).encode(encoding))
    host.journal.add(cups[2])
    assert Profile(pytest.fail).journal.placings == host.journal.placings == cups


def test_a_removed_player_leaves_the_lists_and_comes_back_whole(host):
    household = host.household
    host.keep_lesson("bind")
    household.give_name("Ada")
    household.remove("1")
    later = Profile(pytest.fail)
    assert (later.everyone, later.key, household.give_name("Ben")) == ({"2": "Ada"}, "2", "3")
    household.bring_back("1")
    assert (next(iter(Profile(print).everyone.values())), later.other("1").records.lessons) == ("You", ("bind",))


@pytest.fixture
def draft(content, host):
    folder().mkdir(parents=True)
    file = folder() / "mine.toml"
    file.write_text('name = "Mine"\nround = "Prelim"\nmusic = "Kite-Day"\nsteps = [{ element = "Sleeper" }]')
    return host.draft(content, read_routine(file), file)


def test_a_routines_ids_are_read_in_any_case(draft):
    assert (draft.setup.round, draft.setup.music, draft.plan.steps) == ("prelim", "kite-day", (RoutineStep("sleeper"),))


@pytest.mark.parametrize("theirs", ['name = "Theirs"\nsteps = []', "name = half typed"])
def test_a_routine_that_was_changed_elsewhere_is_not_overwritten(draft, host, theirs):
    file, host.saver.notify = draft.file, print
    file.write_text(theirs)
    draft.rename("Ours")
    assert (file.read_text(encoding="utf-8"), read_routine(draft.file).name) == (theirs, "Ours")


def test_a_routine_is_unsaved_until_the_disk_has_room(draft, host):
    before = draft.file.read_bytes()
    with full_disk():
        draft.rename("Ours")
        assert (draft.is_saved, draft.file.read_bytes()) == (False, before)
    host.saver.retry()
    assert (draft.is_saved, read_routine(draft.file).name) == (True, "Ours")


@pytest.mark.parametrize(
    ("words", "name", "old"),
    [
        (("export", SAMPLES / "flop-1.yoyo"), "a.csv", b"time,x,y,my notes\n"),
        (("perform", "sleeper", "--strobe"), "a.png", b"a photograph"),
        (("perform", "sleeper", "--save"), "a.yoyo", (SAMPLES / "flop-1.yoyo").read_bytes()),
        (("bench", "capstan", "--plot"), "a.png", b"a photograph"),
        (("compose", "--replay", SAMPLES / "flop-1.yoyo", "--out"), "a.toml", b'name = "Old"\nsteps = []'),
    ],
    ids=lambda each: each[-1] if isinstance(each, tuple) else "",
)
def test_a_command_keeps_the_file_that_it_replaces_and_says_where(tmp_path, capsys, words, name, old):
    from game.cli.main import main

    (tmp_path / name).write_bytes(old)
    assert main([*map(str, words), str(tmp_path / name)]) == 0
    assert f"is kept as {tmp_path / '.replaced' / name}" in capsys.readouterr().err
    assert (tmp_path / ".replaced" / name).read_bytes() == old != (tmp_path / name).read_bytes()
