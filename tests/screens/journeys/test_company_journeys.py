"""The career, modes, friends, the workshop and packs, by the real controls."""

import shutil
import time

import pytest

from game.packs.loading import load
from game.replay.container import save
from tests.screens.players import screen_name
from tests.support import SAMPLES, TOUR, bot_replay, saved_contest


def wait_for(player, screen, seen=None):
    """With time passing quickly, and other processes given theirs."""
    deadline = time.monotonic() + 120
    while screen_name(player.app) != screen:
        assert time.monotonic() < deadline, screen_name(player.app)
        if seen is not None and screen_name(player.app) not in seen:
            seen.append(screen_name(player.app))
            player.window.on_draw()
        player.window.on_update(0.1)
        time.sleep(0.03 if screen_name(player.app) in ("Waiting", "ContestScreen") else 0)


def name_it(player, letters):
    for letter in letters:
        player.pick(letter, exactly=True)
    player.pick("Done")


@pytest.fixture
def toured(app, pack):
    app.library = load([pack(TOUR)])


def test_an_event_is_entered_played_and_celebrated_and_its_cup_shelved(player, pack):
    career = TOUR["careers/tour.toml"].replace('"novice"', '"idle"')
    idle = 'extends = "novice"\nname = "Idle"\nhesitation = 30'
    app, seen = player.app, []
    app.library = load([pack(TOUR | {"careers/tour.toml": career, "bots/idle.toml": idle})])
    player.pick("Career")
    app.screen.focus = len(app.screen.widgets()) - 1
    player.tap("RIGHT")
    app.screen.focus = 1
    player.tap("ENTER")
    assert "opens once you have 2 stars" in next(iter(app.notices))
    player.tap("UP")
    player.tap("ENTER")
    player.pick("Bronze")
    wait_for(player, "Viewer")
    player.tap("ESCAPE")
    for label in ("Ghost", "Enter"):
        player.pick(label)
    wait_for(player, "ContestScreen")
    player.pick("Play the")
    assert screen_name(app) == "Introduction"
    player.tap("ENTER")
    player.first_combo()
    assert app.screen.scene().ghost is not None
    assert [tally.tone for tally in app.screen.standing().board.tallies][-1] == "good"
    wait_for(player, "Reel", seen)
    assert seen == ["ContestRound", "MarksCeremony", "ContestScreen", "Standings", "Podium"]
    player.tap("ESCAPE")
    player.pick("Done")
    assert app.screen.table[0].player == "You"
    player.tap("ESCAPE")
    assert any("You have cleared One! Prize" in notice for notice in app.notices)
    player.tap("ESCAPE")
    player.pick("Trophies")
    assert [(cup.title, cup.place) for cup in app.screen.cups] == [("A", 1)]
    player.pick("Your progress")
    assert len(app.screen.results) == 1
    player.tap("ESCAPE")
    for label in ("Open goals", "Page"):
        player.pick(label)
    assert ("first-click" in app.screen.reached, app.screen.page_number) == (True, 1)


def test_two_people_take_turns_and_leaving_is_no_second_try(player, toured):
    from game.screens.contests.entry import ContestEntry

    app = player.app
    app.set(ceremonies=False)
    app.push(ContestEntry(app, "duel"))
    for label in ("Players", "New player"):
        player.pick(label)
    name_it(player, "al")
    for label in ("Done", "Rivals fill", "Enter a new", "Play your turn"):
        player.pick(label)
    player.pause()
    player.pick("Leave")
    player.pick("Play your turn")
    player.until(lambda: player.pilot.round_state.phase == "playing")
    player.pause()
    player.pick("Give up")
    player.pick("Play al's turn")
    assert app.profile.name == "al"
    player.first_combo()
    wait_for(player, "ContestScreen")
    player.until(lambda: app.screen.run.heat is None)
    assert (app.profile.name, app.screen.run.news()) == ("You", "The title goes to al.")


@pytest.mark.parametrize(
    ("mode", "worths", "points", "footnote"),
    [
        ("Arcade", [10, 10], 30, ""),
        ("Hops only", [0, 2], None, "clicks: 2"),
        ("Longest sleeper", [0, 0], pytest.approx(5.6, abs=0.5), ""),
        ("Low gravity", [1, 1], None, "clicks: 2"),
        ("Sudden death", [1, 1], 2, ""),
    ],
)
def test_each_mode_is_played_from_its_menu(player, mode, worths, points, footnote):
    """`worths` are those of the trapeze and the hop. A mode that has judges shows their score in place of points."""
    player.app.profile.asked_for = {"seed": 0}  # The judges are drawn by the seed.
    player.pick("Modes")
    player.pick(mode)
    assert player.first_combo()[:3] == ["breakaway", "trapeze", "eli-hop"]
    standing = player.app.screen.standing()
    assert (player.app.screen.round_state.rules.name, standing.board.pot is not None) == (mode, mode == "Arcade")
    assert [credit.worth for credit in player.pilot.simulation.log.credits[1:3]] == worths
    assert (standing.board.points, standing.footnote) == (points, footnote)


def test_a_new_player_has_the_controls_after_a_restart_and_plays_the_daily(player, library):
    from game.screens.shell.app import App

    player.pick("Players")
    player.pick("New player")
    name_it(player, "bo")
    assert App(player.window.ctx, library).profile.name == "bo"
    player.tap("ESCAPE")
    player.pick("Daily challenge")
    wait_for(player, "EventScreen")
    assert player.app.screen.event.medals
    player.pick("Enter")
    player.pick("Go straight in")
    assert (saved_contest(player.app.profile).event[:6], player.app.screen.run.whose_turn) == ("daily:", "bo")


def test_a_yoyo_is_made_tried_saved_and_chosen(player):
    app = player.app
    player.pick("Workshop")
    bench = app.screen
    player.pick("Mass")
    player.tap("RIGHT")
    while bench.is_waiting:
        player.frames()
        time.sleep(0.002)
    assert 100 < bench.slept[1].figures[0].measured < 300
    player.pick("Try it")
    assert player.pilot.yoyo.gear.mass == pytest.approx(0.0665)
    player.pause()
    for label in ("Leave", "Name and save it"):
        player.pick(label)
    name_it(player, "a'")
    assert app.content.yoyos[app.profile.setup(app.content).yoyo].specs == bench.specs


def test_a_dropped_zip_is_installed_and_shown_and_a_newer_one_sets_it_aside(keys, pack, tmp_path, home):
    for clicks in (2, 2, 3):
        files = {
            "elements/mine.toml": 'extends = "trapeze"\nname = "Mine"',
            "elements/hook.toml": f'extends = "hook"\nclicks = {clicks}',
        }
        keys.window.on_file_drop(0, 0, [shutil.make_archive(tmp_path / "a", "zip", pack(files))])
    keys.pick("Replace")
    keys.window.on_draw()
    assert (len(keys.app.screens), keys.app.content.elements["hook"].clicks) == (2, 3)
    changes = keys.app.screen.changes
    assert list(changes) == [home / "packs" / "a.zip", home / "packs" / ".replaced" / "a.zip"]
    assert changes[home / "packs" / "a.zip"] == ({"elements": ["Mine"]}, {"elements": ["Hook"]})
    assert sorted(path.relative_to(home / "packs").as_posix() for path in home.rglob("*.zip")) == [
        ".replaced/a.zip",
        "a.zip",
    ]
    assert any("installed already" in notice for notice in keys.app.notices)


def test_two_packs_from_the_command_line_are_both_listed(player, pack):
    player.app.extra_packs = [pack({}, "one"), pack({}, "two")]
    player.pick("Packs")
    player.pick("two")
    assert (player.app.screen.chosen.name, len(player.app.library.packs)) == ("two", 3)


def test_a_dropped_pack_with_faults_shows_them_and_other_files_are_refused(keys, pack, tmp_path, home):
    (tmp_path / "a.zip").write_text("no")
    keys.window.on_file_drop(0, 0, [str(tmp_path / "a.zip"), str(tmp_path / "a.doc")])
    assert (len(keys.app.notices), screen_name(keys.app), (home / "packs").exists()) == (2, "Title", False)
    keys.window.on_file_drop(0, 0, [str(pack({f"elements/e{n}.toml": 'extends = "trapese"' for n in range(6)}))])
    keys.pick("Faults")
    assert ([len(each) for each in keys.app.screen.faults.values()], keys.app.screen.fault_page) == ([6], 1)


def test_a_pack_that_is_dropped_on_another_screen_waits_to_be_loaded(keys, pack, home):
    keys.pick("Modes")
    keys.window.on_file_drop(0, 0, [str(pack({"rules/mine.toml": 'extends = "arcade"'}))])
    assert (screen_name(keys.app), "mine" in keys.app.content.rules, (home / "packs" / "mine.zip").exists()) == (
        "Modes",
        False,
        True,
    )


@pytest.mark.parametrize(("is_old", "table"), [(False, ["You", "Club"]), (True, [])])
def test_a_dropped_replay_is_a_challenge_but_only_this_versions_has_a_table(player, tmp_path, is_old, table):
    save(bot_replay(), ours := tmp_path / "a.yoyo")
    player.window.on_file_drop(0, 0, [str(SAMPLES / "club-wildcard-1.yoyo" if is_old else ours)])
    wait_for(player, "Challenge")
    player.pick("Play, beside")
    player.app.screen.performance.give_up()
    wait_for(player, "Sheet")
    player.pick("Done")
    assert [each.player for each in player.app.screen.table] == table
