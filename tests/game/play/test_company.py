"""Several people at one machine, friends' replays, and what survives a kill."""

import shutil

import pytest
from msgspec.structs import replace

from game.career.achievements import Achievements
from game.career.challenges import leaderboard_result
from game.career.events import enter_event, leaderboard_key
from game.choices import Choices, complete
from game.contest.progress import PlayedRound, enter
from game.errors import UserError
from game.packs.loading import load
from game.play.against_ghost import against_ghost
from game.play.contest import ContestRun
from game.play.leaderboards import enter_guest, table_of
from game.play.performance import Performance
from game.play.profile import Profile
from game.replay import store
from game.replay.container import read
from game.replay.making import against_field
from game.replay.model import SIMULATION_VERSION
from game.replay.playback import Playback
from game.replay.verification import verify
from game.scoring.scores import Card
from game.storage import saves
from game.storage.journal import Journal, Placing
from game.storage.saver import Saver
from tests.support import SAMPLES, TOUR, bot_replay, close_heat, play_out, played_by, saved_contest


@pytest.fixture
def toured(pack):
    return load([pack(TOUR)]).content


@pytest.fixture
def host():
    return Profile(pytest.fail)


def party(host, count):
    return {"You": "1"} | {name: host.household.give_name(name) for name in "BCDEFGH"[: count - 1]}


def test_a_released_folder_is_the_first_player_and_a_second_starts_afresh(home):
    shutil.copytree(SAMPLES / "home-1", home)
    before = {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}
    first = Profile(pytest.fail)
    second = first.other(first.household.give_name("../Zoë"))
    second.set(left_handed=True)
    second.household.make_current(second.key)
    now = Profile(pytest.fail)
    assert (now.name, now.records.best, saved_contest(now), now.settings.left_handed) == ("../Zoë", {}, None, True)
    assert {best.version for best in now.other("1").records.best.values()} == {1}
    assert {path: path.read_bytes() for path in before} == before


def test_the_machines_settings_are_everybodys(host):
    host.other(host.household.give_name("Ada")).set(music_volume=0.1, dead_zone=0.5)
    assert (Profile(print).settings.music_volume, Profile(print).settings.dead_zone) == (0.1, 0.2)


@pytest.mark.parametrize("name", ["", "  ", "YOU", "x" * 25])
def test_a_name_that_will_not_do_is_refused(host, name):
    with pytest.raises(UserError):
        host.household.give_name(name)


def test_a_player_outlives_the_list_of_names(host, home):
    host.other(host.household.give_name("Ada")).keep_lesson("bind")
    (home / "profiles.json").write_text("{")
    again = Profile(print)
    assert (again.everyone["2"], again.other("2").records.lessons, again.household.give_name("Ben")) == (
        "Player 2",
        ("bind",),
        "3",
    )


def test_a_best_of_an_older_version_is_kept_beside_a_new_one(home, content):
    shutil.copytree(SAMPLES / "home-1", home)
    profile = Profile(pytest.fail)
    key, old = next(iter(profile.records.best.items()))
    (rules, round_, division, control), usual = key.split("/"), load([home / "packs" / "short"]).content
    idle = Performance(profile, usual, complete(usual, Choices(rules=rules, round=round_, division=division)), control)
    idle.give_up()
    score = idle.finish().score
    assert profile.records.best[key] == old and profile.records.best[f"{key}, easy"].final == 0
    profile.keep_score(idle.setup, control, score, is_modded=False)  # as a style with no levels would
    records = Profile(pytest.fail).records
    assert (records.earlier[key], records.best[key].version, records.best[key].final) == ((old,), SIMULATION_VERSION, 0)


def test_a_journal_passes_over_a_torn_line_and_a_newer_one_and_loses_neither(tmp_path):
    path, line, told = tmp_path / "j", Placing(date="d", contest="c", title="t", place=1, of=2), []
    Journal(path, Saver(pytest.fail)).add(line)
    whole = path.read_bytes()
    newer, torn = whole.replace(b'"format":2', b'"format":3'), whole[:30]
    path.write_bytes(odd := b"\xef\xbb\xbf" + whole.replace(b"\n", b"\r\n") + newer + torn)
    Journal(path, Saver(told.append)).add(line)
    assert Journal(path, Saver(print)).placings == [line] * 2
    assert path.read_bytes().startswith(odd)
    assert "line 2: it is from a newer version" in told[0]


@pytest.mark.parametrize(("people", "rounds"), [(2, 1), (3, 2), (5, 3), (8, 3)])
def test_any_number_of_friends_make_a_bracket_with_one_winner(toured, host, people, rounds):
    contest = enter(toured, complete(toured, Choices(rules="duel")), False, party(host, people), has_rivals=False)
    while contest.next_round:
        while name := contest.whose_turn():
            contest = contest.with_turn(PlayedRound((Card(player=name, technical=float(ord(name[0]))),)))
        contest = contest.with_round(PlayedRound())
    places = contest.placings()
    assert all(len(played.cards) % 2 == 0 for played in contest.played)  # nobody performs unopposed
    assert (len(contest.played), len(places), list(places.values())[:2], places["You"]) == (rounds, people, [1, 2], 1)


def test_two_friends_are_drawn_in_opposite_halves(toured, host):
    drawn = enter(toured, complete(toured, Choices(rules="duel")), False, party(host, 2)).drawn(0)
    assert (len(drawn), drawn.index("You"), drawn.index("B")) == (8, 0, 4)


def test_each_takes_their_turn_with_their_own_gear_and_keeps_their_own_results(toured, host):
    people = party(host, 3)
    host.other(people["C"]).set(yoyo="anvil", left_handed=True)
    run = ContestRun(host, toured, enter(toured, complete(toured, Choices(rules="duel")), False, people, False))
    play_out(run)
    replay, bout = read(store.find(run.contest.played[0].replays["C"])), run.results[0]
    assert (replay.body.setup.yoyo, replay.body.setup.left_handed, verify(replay).status) == ("anvil", True, "verified")
    assert replay.header.final == next(each.final for each in bout if each.card.player == "C")
    ContestRun(host, toured, saved_contest(host))
    for name, key in people.items():
        kept = Profile(pytest.fail, key).journal
        assert {each.player for each in kept.results} == {name}
        assert [each.place for each in kept.placings] == [run.contest.placings()[name]]


@pytest.mark.parametrize("is_event", [True, False])
def test_a_kill_between_any_two_writes_loses_nothing_and_counts_nothing_twice(
    toured, home, tmp_path, monkeypatch, is_event
):
    """Every write is whole or not at all, so the folder after each one is every state that a kill can leave."""
    host, folders, write = Profile(pytest.fail), [], saves.write_file
    people, handed_in = party(host, 1 if is_event else 2), []

    def then_copy(act):
        def acting(*arguments):
            act(*arguments)
            folders.append((shutil.copytree(home, tmp_path / f"at-{len(folders)}"), len(handed_in)))

        return acting

    contest = (
        enter_event(toured, "tour/b", replace(toured.careers["tour"].events["b"], field=()), people)
        if is_event
        else enter(toured, complete(toured, Choices(rules="brief")), False, people, has_rivals=False)
    )
    with monkeypatch.context() as patch:
        patch.setattr(saves, "write_file", then_copy(write))
        patch.setattr(store, "write_file", then_copy(write))
        patch.setattr(Journal, "add", then_copy(Journal.add))
        run = ContestRun(host, toured, contest)
        while run.contest.next_round:
            while run.is_players_turn:
                handed_in.append(run.hand_in(played_by(run.begin_turn(), toured.bots["pro"])).score.card)
            close_heat(run)
    assert len(folders) > 4 * len(handed_in) >= 8
    for folder, finished in folders:
        monkeypatch.setenv("YOYO_HOME", str(folder))
        profile = Profile(print)
        was_on_stage = any(folder.glob("turns/*.turn"))
        again = ContestRun(profile, toured, saved_contest(profile)).contest
        cards = [card for played in (*again.played, again.own_turn or PlayedRound()) for card in played.cards]
        assert cards == handed_in[: finished + was_on_stage]
        assert sum(len(profile.other(key).journal.results) for key in people.values()) == len(cards)
        assert len(store.listing()) == len(cards)
        assert len(profile.journal.placings) == (again.next_round is None)


def test_a_second_copy_of_the_game_neither_undoes_a_turn_nor_plays_it_again(toured, host):
    first = ContestRun(host, toured, enter(toured, complete(toured, Choices(rules="brief")), False, has_rivals=False))
    other = Profile(pytest.fail)
    stale, second = saved_contest(other), ContestRun(other, toured, saved_contest(other))
    turn = first.begin_turn()
    with pytest.raises(UserError, match="Another copy of the game is playing"):
        second.begin_turn()
    first.hand_in(turn)
    with pytest.raises(UserError, match="Another copy"):
        second.begin_turn()
    assert ContestRun(other, toured, stale).contest == first.contest == saved_contest(Profile(print))
    assert (host.household.give_name("Ann"), other.household.give_name("Bob")) == ("2", "3")


def test_a_friends_replay_enters_the_table_once_at_its_true_score(host):
    clicks = dict.fromkeys(bot_replay().body.verdict.card.clicks, (1, 0))
    replay = against_field(bot_replay(), [Card(player="Feeble", clicks=clicks, division="1A")])
    result = leaderboard_result(replay)
    for _ in range(2):
        enter_guest(host, result, replay)
    own = against_ghost(host, Playback(replay), has_table=True)
    own.give_up()
    own.finish()
    table = table_of(host, leaderboard_key(replay.body.setup))
    assert [(each.player, each.final) for each in table] == [("You", 0), (replay.header.player, result.final)]
    assert result.final != replay.header.final  # which was scaled by cards that are taken on trust
    assert (host.records.best, Achievements(host.journal).every_goal, len(store.listing())) == ({}, set(), 2)


def test_a_replay_that_is_modded_edited_old_or_not_a_round_enters_no_table():
    fair = bot_replay()
    refused = {
        "modded": bot_replay(par=1.0),
        "Only a replay of this version.*96b97e7": read(SAMPLES / "pro-prelim-2.yoyo"),
        "edited": replace(fair, header=replace(fair.header, final=99.0)),
        "not a whole round": read(SAMPLES / "flop-1.yoyo"),
    }
    for why, replay in refused.items():
        with pytest.raises(UserError, match=why):
            leaderboard_result(replay)


def test_bots_replays_are_pruned_first_and_a_best_never(toured, host, monkeypatch):
    monkeypatch.setattr(store, "MOST_UNKEPT", 3)
    setup = complete(toured, Choices(rules="brief", round="prelim"))
    best, same = (played_by(Performance(host, toured, setup, "guided"), toured.bots["pro"]).finish() for _ in "12")
    later = replace(same.replay.header, control="bot", date="2999-01-01T00:00:00+00:00")
    for _ in range(5):
        host.save_replay(replace(same.replay, header=later))
    assert (best.file.exists(), same.file.exists(), len(store.listing())) == (True, True, 4)
    for _ in range(3):
        host.save_replay(replace(same.replay, header=replace(later, control="guided")))
    assert (best.file.exists(), same.file.exists()) == (True, False)
