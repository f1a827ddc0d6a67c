"""Presses are judged by when they happened. The window's real frames run here on a clock that the tests move."""

from statistics import mean
from types import SimpleNamespace

import pytest

from components.command import TICK_RATE
from game.performer.timing.cues import CueKind
from tests.screens.fake_player import FakePlayer
from tests.screens.players import screen_name

ERRORS = (0.0, 0.011, -0.031, 0.052, -0.053, 0.029)  # s, of one press after another


class Desk:
    """Inputs wait in a queue until the frame in which they happened has ended, as they do behind vertical sync."""

    def __init__(self, player, monkeypatch, rate=60):
        self.player, self.window, self.app, self.rate = player, player.window, player.app, rate
        self.now, self.age, self.queue = 0.0, None, []
        self.app.clock.now = lambda: self.now
        monkeypatch.setattr(self.window, "age_of_input", lambda: self.age)
        monkeypatch.setattr("game.controls.pads.time", lambda: self.now)
        monkeypatch.setattr(self.window, "draw", lambda seconds: None)
        self.window._dispatch_frame(0.0)

    def frame(self):
        self.now += 1 / self.rate
        self.app.clock.end_frame()
        while self.queue and self.queue[0][0] <= self.now:
            moment, send = self.queue.pop(0)
            self.age = self.now - moment
            if hasattr(self.player, "pad"):
                stamp = SimpleNamespace(tv_sec=0, tv_usec=1e6 * moment)
                self.player.pad.device._event_queue = [SimpleNamespace(time=stamp)]
            send()
        self.window._dispatch_frame(0.0)

    def at(self, moment, key, down):
        self.queue.append((moment, lambda: self.player.send(key, down)))

    def tap_at(self, moment, key="SPACE"):
        self.at(moment, key, True)
        self.at(moment + 0.001, key, False)

    def until(self, is_true, seconds=20):
        deadline = self.now + seconds
        while not is_true():
            assert self.now < deadline, "it never happened"
            self.frame()

    def finish(self):
        self.until(lambda: not self.queue)

    def moment_of(self, cue):
        play = self.app.screen
        return self.now + (cue.tick - play.tick_in(0.0)) / TICK_RATE / play.performance.pace


def start(app, *elements, **settings):
    """Open practice with a throw and these elements queued."""
    from game.choices import Choices, complete
    from game.play.practice import PracticeRun
    from game.screens.stage.practice import Practice

    app.set(**settings)
    app.push(play := Practice(app, PracticeRun(app.profile, app.content, complete(app.content, Choices()), "guided")))
    assert all(play.hands.choose(name) for name in ("breakaway", *elements))
    return play


def marks_of(desk, errors, **settings):
    play = start(desk.app, "trapeze", "eli-hop", "eli-hop", **settings)
    timing = play.hands.timing
    for error in errors:
        desk.until(lambda: timing.next is not None)
        desk.tap_at(desk.moment_of(timing.next) + error / play.performance.pace)
        desk.finish()
    desk.app.pop()
    return timing.marks


def test_the_same_presses_get_the_same_grades_at_any_frame_rate(keys, monkeypatch):
    desk, outcomes = Desk(keys, monkeypatch), set()
    for desk.rate in (15, 30, 60, 120, 144):
        marks = (*marks_of(desk, ERRORS[:3]), *marks_of(desk, ERRORS[3:]))
        assert [mark.error for mark in marks] == pytest.approx(ERRORS, abs=1e-6)
        outcomes.add(tuple((mark.cue, mark.grade) for mark in marks))
    assert len(outcomes) == 1
    assert {mark.grade for mark in marks} >= {"perfect", "good"}


def test_a_pad_and_the_mouse_are_timed_by_their_stamps_too_and_so_is_a_slowed_game(pad, keys, monkeypatch):
    from arcade import MOUSE_BUTTON_RIGHT

    window = keys.window
    keys.send = lambda _, down: (window.on_mouse_press if down else window.on_mouse_release)(
        0, 0, MOUSE_BUTTON_RIGHT, 0
    )
    desk = Desk(pad, monkeypatch, 15)
    for desk.player, speed in ((pad, 1.0), (keys, 0.5)):
        assert [mark.error for mark in marks_of(desk, ERRORS[:3], game_speed=speed)] == pytest.approx(
            ERRORS[:3], abs=1e-4
        )


def test_an_input_with_no_stamp_or_a_foreign_one_is_not_early_or_late_on_average():
    from game.controls.clock import InputClock

    now = SimpleNamespace(seconds=0.0)
    clock, errors = InputClock(lambda: now.seconds), []
    for number, age in enumerate([None, 5000.0] * 5):
        clock.rest_of(clock.begin_frame())
        now.seconds += 1 / 30
        clock.end_frame()
        errors.append(clock.time_until_input(age) - (number + 0.5) / 300)
    assert mean(errors) == pytest.approx(0, abs=1e-9)
    clock.rest_of(clock.begin_frame())
    clock.end_frame()
    now.seconds += 0.01  # The loop is idle, so this input is handled as it arrives.
    assert clock.time_until_input(None) == pytest.approx(0.01)
    assert (clock.time_until_input(0.004), clock.overrun) == (0.0, pytest.approx(0.004))
    assert clock.rest_of(0.03) == pytest.approx(0.02)


@pytest.mark.parametrize("lets_go", [False, True], ids=["kept down", "pressed again"])
def test_a_hold_outlasts_a_pause_and_play_resumes_after_a_count_in(player, monkeypatch, lets_go):
    desk = Desk(player, monkeypatch)
    play = start(player.app, "trapeze", "suicide", level="normal")
    timing = play.hands.timing
    while True:
        desk.until(lambda: timing.next is not None)
        kind, moment = timing.next.kind, desk.moment_of(timing.next)
        key = "QE"[timing.next.side]
        if kind is CueKind.HOLD:
            break
        desk.tap_at(moment, key)
        desk.finish()
    desk.at(moment, key, True)
    desk.finish()
    desk.age = 0.0
    player.pause()
    assert screen_name(player.app) == "Pause"
    if lets_go:
        player.send(key, False)
    player.pause()
    tick, release, banners = play.round_state.tick, timing.next, []
    if lets_go:
        desk.tap_at(desk.now + 0.3, key)
        desk.at(desk.now + 0.6, key, True)
    desk.at(desk.moment_of(release), key, False)
    desk.until(lambda: banners.append(play.cues(0.0).banner) or play.round_state.tick > tick)
    assert list(dict.fromkeys(banners)) == ["3", "2", "1", ""]
    desk.finish()
    assert (release.kind, timing.marks[-1].cue, timing.marks[-1].grade) == (CueKind.RELEASE, release, "perfect")


def test_the_dance_holds_still_while_a_count_in_winds_the_notes_back(player, monkeypatch):
    desk = Desk(player, monkeypatch)
    play = start(player.app, "trapeze", level="normal")
    desk.until(lambda: play.hands.timing.next is not None)
    player.pause()
    beat, tick = play.scene().beat, play.shown_tick()
    player.pause()
    for _ in range(5):
        desk.frame()
        assert play.shown_tick() < tick - TICK_RATE / 2
        assert play.scene().beat == pytest.approx(beat)


def with_speakers(app):
    from game.audio.speakers import Speakers

    app.speakers = Speakers(app.notify, FakePlayer)


@pytest.mark.parametrize("speed", [1.0, 0.5])
def test_both_delays_are_in_real_time_at_any_game_speed(app, speed):
    with_speakers(app)
    play = start(app, latency_ms=200, picture_delay_ms=80, game_speed=speed)
    app.update(0.1)
    assert app.speakers._music.time == pytest.approx(0.1 + 0.2)
    assert play.shown_tick() / TICK_RATE == pytest.approx((0.1 + 0.08) * speed)


def test_watching_a_routine_in_its_editor_allows_for_the_sound_delay(keys):
    with_speakers(keys.app)
    keys.app.set(latency_ms=200)
    for label in ("Routines", "Compose a new routine", "Breakaway", "Watch from here"):
        keys.pick(label, exactly=True)
        keys.frames(5)
        keys.window.on_draw()
    keys.until(lambda: keys.app.speakers._music is not None)
    assert keys.app.speakers._music.time == pytest.approx(keys.app.screen.preview.session.seconds + 0.2)


def test_one_calibration_measures_both_delays_and_refuses_uneven_taps(keys, monkeypatch):
    from game.screens.settings.latency import PERIOD, TAPS, Latency

    app, desk = keys.app, Desk(keys, monkeypatch, 10)
    with_speakers(app)
    monkeypatch.setattr(app.backdrop, "update", lambda seconds: None)
    app.push(screen := Latency(app))

    def tap_along(lateness):
        first = desk.now - screen.clock + PERIOD * max(0, screen.clock // PERIOD + 1)
        for number in range(TAPS):
            desk.tap_at(first + number * PERIOD + lateness(number))
        desk.finish()
        keys.window.on_draw()
        return app.settings.latency_ms, app.settings.picture_delay_ms

    assert tap_along(lambda number: number * 0.05) == (0, 0)
    assert tap_along(lambda number: 0.213 + 0.02 * (-1) ** number) == (213, 0)
    assert tap_along(lambda number: 0.064 + 0.3 * (number == 0)) == (213, 64)
    assert app.speakers._music is None
    assert tap_along(lambda number: 0.0) == (213, 64)


def test_frames_come_at_the_rate_of_the_fastest_display(offscreen):
    from game.screens.shell.desktop import fastest_rate

    def screen(mode):
        return SimpleNamespace(get_mode=lambda: mode)

    silent = [screen(None), screen(SimpleNamespace(rate=None)), screen(SimpleNamespace(rate=0))]
    assert (fastest_rate(silent), fastest_rate([*silent, screen(SimpleNamespace(rate=143.9))])) == (60, 143.9)


@pytest.mark.parametrize(
    ("legends", "z", "y"),
    [
        ({}, "Z", "Y"),
        ({"z": "Y", "y": "Z"}, "Y", "Z"),
        ({"z": "W", "w": "Z"}, "W", "Y"),
        ({"z": "Я"}, "Z", "Y"),
    ],
    ids=["US", "German", "French", "Russian"],
)
def test_undo_and_redo_are_on_the_printed_keys(keys, legends, z, y):
    from pyglet.window import key

    from game.controls.layouts import Layout

    keys.app.use_layout(Layout({}, {ord(place): legend for place, legend in legends.items()}))
    for label in ("Routines", "Compose a new routine", "Breakaway"):
        keys.pick(label, exactly=True)
    counts = []
    for place, modifiers in ((z, 0), (y, 0), (z, key.MOD_CTRL), (z, key.MOD_CTRL | key.MOD_SHIFT)):
        keys.window.on_key_press(getattr(key, place), modifiers)
        counts.append(len(keys.app.screen.draft.plan.steps))
    assert counts == [0, 1, 0, 1]


def test_the_combo_builders_undo_is_on_the_printed_key_too(keys):
    from pyglet.window import key

    from game.controls.layouts import Layout
    from game.screens.routines.combos.builder import ComboBuilder

    app = keys.app
    app.use_layout(Layout({}, {ord("w"): "Z", ord("z"): "W"}))
    app.push(builder := ComboBuilder(app, app.profile.practice_setup(app.content, "1A")))
    builder.draft.add(builder.draft.offers()[0])
    counts = []
    for place in (key.Z, key.W):
        keys.window.on_key_press(place, 0)
        counts.append(len(builder.draft.elements))
    assert counts == [1, 0]


def test_the_level_that_is_chosen_in_settings_is_played(keys):
    keys.pick("Settings")
    keys.pick("Level")
    keys.tap("ESCAPE")
    assert start(keys.app).hands.timing.level == "normal"
