from math import hypot

import pytest

from systems.chance import scatter
from tests.screens.players import screen_name


def on_stage(player):
    player.pick("Practice")
    player.frames(2)
    return player.app.screen


def is_paused(app):
    return screen_name(app) == "Pause"


def test_unplugging_a_pad_pauses_with_nothing_held_and_the_keyboard_still_works(pad, keys):
    play = on_stage(pad)
    pad.send("SPACE", True)
    pad.app.pads.on_disconnect(pad.pad.controller)
    assert is_paused(pad.app)
    keys.tap("ENTER")
    keys.frames(60)
    assert play.session.throws == 0
    keys.tap("SPACE")
    keys.frames(60)
    assert play.session.throws == 1


def test_a_pad_plugged_in_ten_times_still_makes_one_action_a_press(pad):
    for _ in range(10):
        pad.app.pads.on_disconnect(pad.pad.controller)
        pad.app.pads.on_connect(pad.pad.controller)
    pad.tap("DOWN")
    assert pad.app.screen.focus == 1


def test_a_pad_that_cannot_be_opened_is_reported(app):
    class Broken:
        name = "Broken"

        def open(self):
            raise OSError("permission denied")

    app.pads.on_connect(Broken())
    assert app.pads.connected == []
    assert any("permission denied" in notice for notice in app.notices)


def test_a_worn_stick_does_not_steer(pad):
    for tick in range(600):
        pad.pad.stick("left", 0.12 + 0.03 * scatter(1, tick), -0.09 + 0.03 * scatter(2, tick))
        assert pad.app.router.sticks["left"] == (0, 0)


def test_a_stick_rises_smoothly_from_its_dead_zone_to_full_scale_and_up_is_up(pad):
    def reads(x, y):
        pad.pad.stick("right", x, y)
        return pad.app.router.sticks["right"]

    assert reads(0, 0.21) == pytest.approx((0, 0.0125), abs=0.002)
    assert reads(0, 1) == pytest.approx((0, 1), abs=0.002)
    assert hypot(*reads(1, 1)) == pytest.approx(1)


@pytest.fixture
def wired(offscreen):
    """Return a Pads that has no pad yet, and lists of the presses, releases and stick moves that it reports."""
    from game.controls.pads import Pads, Wiring

    presses, releases, moves = [], [], []
    wiring = Wiring(presses.append, releases.append, lambda _, stick: moves.append(stick), print, print, print, print)
    return Pads(wiring, 0.2), presses, releases, moves


def test_a_trigger_of_either_range_makes_one_press_however_it_jitters_and_whichever_pad_came_before(wired):
    from tests.screens.fake_pad import FakePad

    pads, presses, releases, _ = wired
    for count, (low, high) in enumerate([(0, 255), (-32768, 32767), (0, 255)], 1):
        device = FakePad((low, high))
        pads.on_connect(device.controller)
        for share in (0.0, 0.02, 0.4, 0.45, 0.4, 0.45, 1.0, 0.0):
            device.axes["rz"].value = round(low + share * (high - low))
        assert presses == releases == ["pad:righttrigger"] * count


def test_the_jitter_of_an_idle_pad_does_not_disturb_the_pad_that_is_being_played(wired):
    from tests.screens.fake_pad import FakePad

    (pads, presses, releases, moves), played, idle = wired, FakePad(), FakePad()
    for device in (played, idle):
        pads.on_connect(device.controller)
    played.stick("left", 1, 0)
    played.axes["rz"].value = 255
    idle.stick("left", 0.05, 0.02)
    idle.axes["rz"].value = 3
    assert (presses, releases, moves[-1]) == (
        ["pad:stickright", "pad:righttrigger"],
        [],
        pytest.approx((1, 0), abs=0.01),
    )
    played.stick("left", 0, 0)
    played.axes["rz"].value = 0
    assert (releases, moves[-1]) == (presses, (0, 0))


def test_losing_the_focus_pauses_and_no_key_sticks(keys):
    play = on_stage(keys)
    keys.send("O", True)
    keys.window.on_deactivate()
    keys.frames()
    keys.window.on_activate()
    assert is_paused(keys.app)
    keys.tap("ENTER")
    keys.frames()
    assert play.panel.buttons.lean == 0
    keys.send("O", False)
    keys.send("O", True)
    assert play.panel.buttons.lean == 1


def test_no_time_passes_in_a_pause_and_the_button_that_ends_it_does_not_throw(player):
    play = on_stage(player)
    player.send("SPACE", True)
    player.pause()
    tick = play.round_state.tick
    player.send("SPACE", False)
    player.frames(30)
    assert play.round_state.tick == tick
    player.tap("SPACE")
    player.frames(60)
    assert (player.app.screen, play.session.throws) == (play, 0)
    player.tap("SPACE")
    player.frames(60)
    assert play.session.throws == 1


def test_a_letter_released_with_shift_down_is_not_stranded(keys):
    play = on_stage(keys)
    keys.window.on_key_press(ord("o"), 0)
    keys.window.on_key_release(ord("O"), 1)
    assert play.panel.buttons.lean == 0


def test_the_on_screen_buttons_throw_choose_and_catch(keys):
    window, play = keys.window, on_stage(keys)

    def click(action):
        window.on_draw()
        rect = next(widget.rect for widget in play.widgets() if widget.action == action)
        window.on_mouse_press(rect.centre_x, 720 - rect.centre_y, 1, 0)
        window.on_mouse_release(rect.centre_x, 720 - rect.centre_y, 1, 0)

    pilot = play.panel.pilot
    click("list")
    click(f"slot{play.panel.numbered.slots().index('breakaway') + 1}")
    click(f"slot{play.panel.numbered.slots().index('trapeze') + 1}")
    keys.until(keys.is_cue_due)
    click("action")
    keys.until(lambda: pilot.string.path == "Y+ F+")
    click("bind")
    keys.until(lambda: pilot.string.path == "in-hand")


def test_a_key_with_no_symbol_does_nothing(keys):
    keys.window.on_key_press(None, 0)
    keys.window.on_key_release(None, 0)
    assert len(keys.app.screens) == 1


def test_a_key_that_the_first_release_saved_by_its_symbol_stays_on_that_key(app):
    from game.controls.layouts import Layout
    from game.storage.settings import Settings

    app.set(**Settings.upgrade({"bindings": {"guided.key.bind": "key:W"}}))
    app.use_layout(Layout({ord("w"): ord("z")}, {ord("z"): "W"}))
    assert (app.router.changes["guided.key.bind"], app.router.prompt("guided", "bind")) == ("key:Z", "W")


@pytest.mark.parametrize("division", ["2A", "3A", "4A", "5A"])
def test_a_tap_between_two_frames_throws_with_assisted_hands(player, division):
    player.app.set(control="assisted", division=division)
    player.pick("Practice")
    player.frames(50)
    player.tap("SPACE")
    player.frames(25)
    assert player.app.screen.panel.context == "manual"
    assert player.pilot.string.path != "in-hand"
