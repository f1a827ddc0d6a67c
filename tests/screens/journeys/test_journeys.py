"""Whole visits to the game, by its real controls."""

import os
import time
from random import Random

import numpy as np
import pytest
from PIL import Image

from components.events import Missed
from game.packs.loading import load
from game.replay import store
from game.replay.container import read, save
from game.replay.making import replay_of
from game.replay.verification import verify
from tests.screens.players import follow_prompts, screen_name, texts_on
from tests.support import SAMPLES, bot_replay, saved_contest


def test_from_the_title_through_a_lesson_a_round_its_replay_and_the_settings(player):
    app = player.app
    player.pick("Lessons")
    player.pick("Throw and sleep")
    assert follow_prompts(player, lambda: "trapeze" in app.profile.records.lessons) < 90
    player.pause()
    player.pick("Leave")
    player.tap("ESCAPE")
    player.pick("Play a round")
    player.pick("WildCard")
    assert player.first_combo() == ["breakaway", "trapeze", "eli-hop", "dismount", "bind"]
    player.until(lambda: screen_name(app) == "Sheet", 45)
    assert app.profile.records.best["iyyf-2026/wildcard/1A/guided, easy"].final == app.screen.score.final > 0
    player.pick("Replay")
    player.tap("UP")
    player.frames(60)
    assert (screen_name(app), app.screen.tick) == ("Viewer", pytest.approx(180))
    for _ in range(3):
        player.tap("ESCAPE")
    player.pick("Settings")
    player.tap("LEFT")
    assert app.settings.music_volume == 0.7
    assert verify(read(store.listing()[0].path)).status == "verified"


@pytest.mark.parametrize("rate", [30, 60, 144])
@pytest.mark.parametrize("control", ["guided", "assisted"])
def test_live_play_with_stalls_and_a_pause_mid_trick_verifies(pad, rate, control):
    pad.app.set(control=control)
    pad.pick("Practice")
    play, chance = pad.app.screen, Random(rate)
    pad.throw_to_the_side()
    for frame in range(5 * rate):
        pad.window.on_update(2.0 if frame % 97 == 50 else 1 / rate)
        if frame == rate:
            pad.pad.hold("a")
            pad.pause()
            pad.pad.hold("a", False)
            pad.tap("ENTER")
        if chance.random() < 8 / rate:
            pad.pad.stick(
                chance.choice(["left", "right"]), *(chance.choice([0, 0, chance.uniform(-1, 1)]) for _ in "xy")
            )
            pad.pad.hold(chance.choice(["a", "rightshoulder"]), chance.random() < 0.5)
    assert play.session.throws >= 1
    assert verify(replay_of(play.session, "You", control)).status == "verified"


def test_rebound_keys_work_after_a_restart_and_have_labels(keys, library):
    from game.screens.shell.app import App

    keys.pick("Settings")
    keys.pick("Keys and buttons")
    for label, symbol in (("Bind", ord("q")), ("Throw and catch", 0x1_0000_0077)):
        keys.pick(label)
        keys.window.on_key_press(symbol, 0)
    app = keys.app = keys.window.app = App(keys.window.ctx, library)
    assert [app.router.prompt("guided", action) for action in ("bind", "note_left")] == ["Q", "B"]
    assert app.router.prompt("guided", "action").startswith("#")
    from game.screens.menus.title import Title

    app.push(Title(app))
    keys.pick("Practice")
    keys.window.on_key_press(0x1_0000_0077, 0)
    keys.window.on_key_release(0x1_0000_0077, 0)
    keys.until(lambda: app.screen.session.throws)


def test_practice_has_slow_motion_ghost_hands_a_retry_and_a_save(keys):
    keys.pick("Practice")
    play = keys.app.screen
    keys.throw_to_the_side()
    keys.do("trapeze")
    keys.tap("F2")
    heights = []
    keys.until(
        lambda: heights.append((play.scene().ghost or play.scene().pose).yoyos[0].position.y) or heights[-1] > 0.25
    )
    keys.do("dismount")
    keys.tap("BACKSPACE")
    keys.tap("F1")
    before = play.round_state.tick
    keys.frames(60)
    assert (play.session.simulation.strings[0].path, play.round_state.tick - before) == (
        "Y+ F+",
        pytest.approx(60, abs=1),
    )
    keys.tap("F5")
    assert [(item.is_kept, verify(read(item.path)).status) for item in store.listing()] == [(True, "verified")]


def test_saving_a_pack_reloads_it_in_practice_and_a_fault_keeps_the_old_one(keys, pack):
    app, folder = keys.app, pack({"elements/mine.toml": 'extends = "trapeze"\nclicks = 2'})
    app.extra_packs, app.library = [folder], load([folder])
    keys.pick("Practice")
    for stamp, (clicks, expected) in enumerate([("5", 5), ("many", 5)]):
        (folder / "elements" / "mine.toml").write_text(f'extends = "trapeze"\nclicks = {clicks}')
        os.utime(folder / "elements" / "mine.toml", (stamp, stamp))
        keys.frames(40)
        assert app.screen.round_state.content.elements["mine"].clicks == expected
    assert any("mine.toml:2" in notice for notice in app.notices)


def test_a_pack_can_be_switched_off_on_its_screen(keys, pack, home):
    home.mkdir()
    (home / "packs").mkdir()
    pack({"elements/mine.toml": 'extends = "trapeze"'}).rename(home / "packs" / "mine")
    keys.pick("Packs")
    assert "mine" in keys.app.content.elements
    keys.pick("mine")
    assert "mine" not in keys.app.content.elements


def viewing(keys, replay=None):
    from game.screens.viewer.viewer import Viewer

    keys.app.push(Viewer(keys.app, replay or read(SAMPLES / "club-wildcard-1.yoyo")))
    return keys.app.screen


def test_the_viewer_steps_jumps_scrubs_and_loops(keys):
    viewer = viewing(keys)
    keys.tap("N")
    assert viewer.tick == next(m.tick for m in viewer.playback.moments if isinstance(m.event, Missed)) - 180
    keys.window.on_mouse_press(640, 62, 1, 0)
    keys.window.on_mouse_release(640, 62, 1, 0)
    middle = round((viewer.playback.first + viewer.playback.last) / 2)
    for key in ("PERIOD", "COMMA", "COMMA", "L"):
        keys.tap(key)
    assert viewer.tick == middle - 1
    keys.tap("SPACE")
    keys.frames(30)
    keys.tap("L")
    keys.frames(100)
    assert middle - 1 <= viewer.tick <= middle + 60


@pytest.mark.parametrize(("par", "is_marked"), [(1.0, True), (None, False)])
def test_the_viewer_marks_a_modded_replay(app, par, is_marked):
    from game.screens.viewer.viewer import Viewer

    app.push(Viewer(app, bot_replay(par=par)))
    written = texts_on(app)
    assert ("MODDED" in written, any("not checked" in each for each in written)) == (is_marked, False)
    app.push(Viewer(app, read(SAMPLES / "every-key-1.yoyo")))
    assert "From version 1: not checked for mods" in texts_on(app)


def test_an_older_replay_is_a_ghost_but_cannot_be_taken_over(keys, monkeypatch):
    viewer, told = viewing(keys), []
    monkeypatch.setattr(keys.app, "notify", told.append)
    keys.tap("ENTER")
    keys.pick("Take over")
    assert "Only the version that made a replay can take it over" in told[0]
    keys.pick("Play against")
    keys.frames(30)
    assert keys.app.screen.scene().ghost == viewer.playback.pose(keys.app.screen.round_state.tick)


def test_taking_over_resumes_from_that_very_moment_and_a_ghost_plays_along(keys):
    viewer = viewing(keys, bot_replay())
    viewer.seek(1500)
    keys.tap("ENTER")
    keys.pick("Take over")
    keys.until(lambda: screen_name(keys.app) == "Practice")
    assert np.array(keys.app.screen.session.trail[-1].places()) == pytest.approx(
        np.array(viewer.playback.pose(1500).places()), abs=2e-4
    )
    keys.app.pop()
    keys.tap("ENTER")
    keys.pick("Play against")
    keys.frames(400)
    assert keys.app.screen.scene().ghost == viewer.playback.pose(keys.app.screen.round_state.tick)


def test_a_contest_cuts_its_field_and_is_resumed_after_quitting(keys, pack, library):
    from game.screens.menus.title import Title
    from game.screens.shell.app import App

    rounds = "".join(
        f"[rounds.{name}]\nseconds = 10\nadvance = {count}\n"
        for name, count in (("wildcard", 3), ("prelim", 2), ("semi", 2), ("final", 1))
    )
    keys.app.library = load([pack({"rules/tiny.toml": f'extends = "iyyf-2026"\n{rounds}[ranking]\nrivals = 3'})])
    keys.app.set(rules="tiny", ceremonies=False)

    def wait_for(count):
        deadline = time.monotonic() + 120
        while len(saved_contest(keys.app.profile).played) < count and time.monotonic() < deadline:
            keys.window.on_update(0.1)
            time.sleep(0.03 if screen_name(keys.app) == "ContestScreen" else 0)

    for label in ("Contest", "Enter a new", "Play the WildCard"):
        keys.pick(label)
    keys.until(lambda: keys.pilot.round_state.phase == "playing")
    assert keys.app.screen.standing().score == 0
    wait_for(1)
    keys.app.pop(9)
    keys.app = keys.window.app = App(keys.window.ctx, library)  # without the pack
    keys.app.push(Title(keys.app))
    keys.pick("Contest")
    keys.pick("Continue")
    while saved_contest(keys.app.profile).next_round:
        if screen_name(keys.app) == "ContestScreen" and keys.app.screen.widgets()[0].label.startswith("Play"):
            keys.pick("Play")
        wait_for(len(saved_contest(keys.app.profile).played) + 1)
    contest = saved_contest(keys.app.profile)
    assert len(contest.played[0].cards) == 4 > len(contest.played[3].cards)
    assert any(widget.label.endswith("You   (out)") for widget in keys.app.screen.widgets())  # it has stayed on screen
    while keys.app.screen.shown != 3:
        keys.pick("Results of")
    keys.pick("1.")
    keys.pick("Replay")
    replay = keys.app.screen.playback.replay
    assert (replay.header.final, verify(replay).status) == (contest.results(3)[0].final, "verified")


@pytest.mark.parametrize("ratio", [1, 1.25, 2])
def test_the_pointer_gives_the_same_command_at_any_pixel_ratio(keys, ratio):
    keys.app.set(control="free", camera="wide")
    keys.pick("Practice")
    keys.app.draw(round(1280 * ratio), round(720 * ratio))
    keys.window.on_mouse_motion(760, 380, 0, 0)
    keys.throw_to_the_side()
    keys.frames(60)
    # This is 120 units right of the chest and 4.4 below. The picture is 712 units high, which gives 244.1 a metre.
    assert keys.app.screen.round_state.command.hands[1][:2] == (4916, -181)


@pytest.mark.parametrize("ticks_off", [-21, -20, 20, 21])
def test_a_live_catch_at_the_edge_of_its_window_is_judged_the_same_from_its_file(keys, tmp_path, ticks_off):
    keys.pick("Practice")
    keys.throw_to_the_side()
    keys.slot(0)
    pilot, session = keys.pilot, keys.app.screen.session
    while not (keys.ask and pilot.round_state.tick == keys.ask.tick + ticks_off):
        keys.window.on_update(1 / 360)
    keys.tap("SPACE")
    keys.frames(120)
    save(replay_of(session, "You", "guided"), tmp_path / "a.yoyo")
    assert (pilot.string.path == "Y+ F+") == (abs(ticks_off) <= 20)  # Easy's window is 330 ms.
    assert verify(read(tmp_path / "a.yoyo"))[:4:3] == ("verified", session.simulation.fingerprint())


def test_the_last_minute_can_be_saved_across_a_fresh_start_of_practice(keys):
    keys.pick("Practice")
    keys.first_combo()
    keys.app.screen.restart(keys.app.content)
    keys.tap("F5")
    assert max(item.header.seconds for item in store.listing()) > 3


@pytest.mark.parametrize("suffix", ["png", "gif", "mp4"])
def test_export_needs_no_display(offscreen, tmp_path, suffix):
    import json
    import subprocess
    import sys

    import av

    out = tmp_path / f"out.{suffix}"
    command = [
        sys.executable,
        "-m",
        "game",
        "export",
        SAMPLES / "club-wildcard-1.yoyo",
        out,
        "--from",
        "2",
        "--to",
        "2.4",
        "--json",
    ]
    command += [] if suffix == "png" else ["--size", "320x180"]  # The still picture tries the usual size.
    headless = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "ARCADE_HEADLESS")}
    result = subprocess.run(command, env=headless | {"YOYO_HOME": str(tmp_path)}, capture_output=True, check=True)
    assert json.loads(result.stdout)["bytes"] == out.stat().st_size
    if suffix == "mp4":
        with av.open(out) as film:
            assert film.streams.video[0].frames == 12
            assert max(np.abs(frame.to_ndarray()).max() for frame in film.decode(audio=0)) > 0.1
    else:
        with Image.open(out) as picture:
            assert getattr(picture, "n_frames", 1) == {"png": 1, "gif": 10}[suffix]
            assert np.asarray(picture.convert("RGB")).std() > 15


def test_doctor_reports_with_nothing_attached(offscreen, tmp_path):
    import subprocess
    import sys

    result = subprocess.run(
        [sys.executable, "-m", "game", "doctor"],
        env={"YOYO_HOME": str(tmp_path), "PULSE_SERVER": f"unix:{tmp_path / 'no-server'}", "ALSOFT_DRIVERS": "null"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert all(word in result.stdout for word in ("working", "OpenGL", "sound", "pads", "writable"))


def test_the_invert_setting_flips_only_the_sticks_up_and_down(pad):
    pad.app.set(control="free")
    pad.pick("Practice")
    manual, places = pad.app.screen.panel.manual, []
    for invert in (False, True):
        pad.app.set(invert_y=invert)
        pad.pad.stick("left", 0.5, 0.7 + invert / 1000)
        pad.frames()
        places.append(np.subtract(manual.throw_place, manual.aids.throw_home))
    assert min(places[0]) > 0.1
    assert places[1] == pytest.approx(places[0] * (1, -1), abs=0.01)


def test_the_free_hand_rests_until_the_pointer_comes_to_it(keys):
    keys.app.set(control="free")
    keys.pick("Practice")
    keys.window.on_draw()
    manual = keys.app.screen.panel.manual
    for x, y, is_taken in ((300, 100, False), (720, 370, True), (300, 100, True)):
        keys.window.on_mouse_motion(x, y, 0, 0)
        keys.frames()
        assert (manual.free_place != manual.aids.free_home) == is_taken
