"""The lane, the kit and the camera, as a player sees, hears and presses them."""

import json
from math import dist

import numpy as np
import pytest

from components.command import TICK_RATE
from components.hand import LEFT, RIGHT
from game.audio.instruments import RATE, sine, times
from game.audio.pitches import Pitches, slowed
from game.audio.synthesis import Rendition
from game.controls.bindings import bound
from game.packs.loading import load
from game.performer.offers import offers_of
from game.storage.settings import saved_settings
from systems.music import half_beat_at
from tests.screens.fake_player import FakePlayer

SHORT, OPENER = 5, 0  # slots of the usual kit


def practising(player, **settings):
    player.app.set(**settings)
    player.pick("Practice")
    player.frames(2)
    return player.app.screen.panel


def wait_for_a_catch(player):
    player.keep_time(lambda: player.ask is not None and player.ask.kind == "catch" and not player.is_cue_due())
    player.until(player.is_cue_due)
    return player.ask


@pytest.mark.parametrize(
    ("level", "key", "is_hit"),
    [
        *(("easy", key, True) for key in ("SPACE", "Q", "E")),
        *(("normal", key, key == "E") for key in ("SPACE", "Q", "E")),
    ],
)
def test_a_note_of_the_hand_on_the_right_takes_its_own_button_except_on_easy(player, level, key, is_hit):
    panel = practising(player, level=level)
    player.flick(SHORT)
    assert wait_for_a_catch(player).side == LEFT
    player.tap(key)
    player.frames()
    assert (panel.timing.marks[-1].grade, panel.notes.praise.remark == "other hand") == (
        "perfect" if is_hit else "miss",
        not is_hit,
    )


@pytest.mark.parametrize(("is_left_handed", "side"), [(False, RIGHT), (True, LEFT)])
def test_the_throw_button_is_the_throw_hands_and_a_note_button_never_throws(keys, is_left_handed, side):
    panel = practising(keys, level="hard", left_handed=is_left_handed)
    keys.tap("Q")
    keys.tap("E")
    assert not keys.pilot.planner.is_busy
    keys.flick(OPENER)
    keys.keep_time(lambda: keys.ask is not None and keys.ask.side == side and not keys.is_cue_due())
    keys.until(keys.is_cue_due)
    keys.tap("SPACE")
    assert (panel.timing.marks[-1].cue.side, panel.timing.marks[-1].grade) == (side, "perfect")


def test_the_inputs_that_leaned_become_the_hands_and_the_slack_modifier_is_freed(home):
    stored = {"guided.key.lean_left": "key:Z", "guided.pad.lean_right": "pad:x", "guided.pad.tug": "pad:rightshoulder"}
    stored |= {"guided.key.slack": "key:U", "guided.key.hard": "key:G", "manual.key.lean_left": "key:V"}
    home.mkdir()
    (home / "settings.json").write_text(json.dumps({"format": 2, "binds_by_position": True, "bindings": stored}))
    changes = saved_settings().bindings
    keys, pad = bound("guided", "key", changes), bound("guided", "pad", changes)
    assert [keys[each] for each in ("note_left", "note_right", "hard", "lean_left")] == [f"key:{key}" for key in "ZEGU"]
    assert (pad["note_right"], pad["tug"], pad["lean_right"]) == ("pad:x", "pad:rightshoulder", "")
    assert bound("manual", "key", changes)["lean_left"] == "key:V"


def test_a_pack_that_sorted_elements_under_flicks_still_loads(pack):
    feel = 'queue_length = 3\n[flicks]\nup = ["hop"]\n[inputs]\npush_after_seconds = 0.3'
    assert load([pack({"feel.toml": feel})]).content.feel.queue_length == 3


def test_the_kit_is_priced_again_over_a_few_frames(player):
    kit = practising(player).kit
    fresh = kit.offers()
    kit.play(SHORT)
    kit.pilot.planner.begin_next(kit.pilot.here(), kit.pilot.round_state.tick)
    expected, shown = offers_of(kit.pilot, kit.guided.kit), []
    for _ in range(9):
        kit.update()
        shown.append(kit.offers())
    assert shown[0] == fresh != expected == shown[-1]


def test_each_flick_plays_its_slot_and_replaces_a_combo_that_is_waiting(player):
    panel = practising(player)
    player.flick(SHORT)
    player.keep_time(lambda: panel.kit.playing is not None)
    offers = panel.kit.offers()
    for slot, combo in enumerate(panel.guided.kit):
        player.flick(slot)
        assert (panel.kit.playing, panel.kit.waiting) == (panel.guided.kit[SHORT], combo)
        assert panel.kit.offers() == offers
    assert panel.kit.offers() is panel.kit.offers()
    panel.on_press("take_back")
    assert (panel.kit.waiting, player.pilot.planner.queue[-1]) == (None, panel.kit.playing.elements[-1])


@pytest.mark.parametrize("presses", [1, 2])
def test_bind_waits_for_the_combo_unless_it_is_pressed_again(keys, presses):
    panel = practising(keys)
    keys.flick(OPENER)
    keys.keep_time(lambda: len(keys.landings()) == 2)
    keys.flick(SHORT)
    assert panel.kit.is_short_of_spin()
    for _ in range(presses):
        keys.tap("B")
    assert (panel.kit.waiting, panel.kit.is_going_home(), panel.kit.is_short_of_spin()) == (None, True, False)
    keys.keep_time(lambda: not keys.pilot.planner.is_busy, 20)
    assert (set(panel.guided.kit[OPENER].elements) <= set(keys.landings())) == (presses == 1)
    assert (keys.pilot.string.path, keys.pilot.simulation.log.misses, panel.kit.playing) == ("in-hand", (), None)


@pytest.mark.parametrize("size", [(1280, 720), (600, 1000)])
def test_a_click_on_a_slot_plays_it(keys, size):
    panel = practising(keys)
    keys.app.draw(*size)
    rect = panel.widgets()[SHORT].rect
    keys.app.screen.on_click(rect.centre_x, rect.centre_y)
    assert panel.kit.waiting is panel.guided.kit[SHORT]


def test_the_lane_shows_a_combos_notes_well_ahead_with_holds_as_bars(keys):
    from systems.rendering.hud.lane import AHEAD

    panel, first_seen, bars = practising(keys, level="normal"), {}, []
    keys.flick(1)

    def watch():
        lane = panel.lane(keys.pilot.round_state.tick)
        for cue, note in zip(panel.timing.cues, lane.notes, strict=True):
            assert (note.row, note.is_vital) == (cue.side, cue.is_vital)
            if note.to_go <= AHEAD:
                first_seen.setdefault(cue, note.to_go)
        bars.extend(note.to_go - note.held_from for note in lane.notes if note.held_from)
        return not keys.pilot.planner.is_busy

    keys.keep_time(lambda: keys.landings()[1:])
    settled = keys.pilot.round_state.tick + AHEAD * TICK_RATE
    keys.keep_time(watch, 20)
    notices = [to_go for cue, to_go in first_seen.items() if cue.tick > settled]
    assert len(notices) > 5 and min(notices) >= 1.5
    assert bars and min(bars) > 0.2


def test_the_mark_is_where_the_yoyo_is_caught(keys):
    panel = practising(keys)
    keys.flick(SHORT)
    keys.keep_time(lambda: keys.pilot.planner.current == "eli-hop" and panel.notes.catch_point())
    cue, place = panel.notes.catch_point()
    assert dist(place, (*keys.pilot.yoyo.position, 0)) > 0.03
    keys.keep_time(lambda: keys.pilot.round_state.tick >= cue.tick)
    assert dist(place, (*keys.pilot.yoyo.position, 0)) < 0.03


@pytest.mark.parametrize("division", ["1A", "2A", "4A", "5A"])
def test_the_camera_never_moves_in_during_a_throw_and_keeps_the_play_clear_of_the_lane(keys, division):
    from game.screens.stage.layout import fit_camera, strip_for
    from systems.rendering.camera import THROW

    practising(keys, division=division)
    play, zooms, heights = keys.app.screen, [], [THROW[3]]
    keys.flick(OPENER)

    def watch():
        scene = play.scene()
        for width, height in ((2560, 720), (1280, 2276), (1280, 1500), (880, 1564), (1280, 720)):
            strip = strip_for(width, height)
            fit_camera(play.camera, width, height, 0.0, strip.height)
            lens = play.picture.frame(scene).lens
            for place in scene.pose.places():
                x, y = lens.project(*place)
                assert 0 < x < width and 0 < y < strip.on_canvas(strip.lane).y - 0.03 * lens.zoom_at((*place, 0))
        heights.extend(y for _, y in scene.pose.places())
        zooms.extend([lens.zoom_at((0, 0, 0))] * (keys.pilot.string.path != "in-hand"))
        return not keys.pilot.planner.is_busy

    keys.keep_time(lambda: keys.pilot.round_state.tick % 8 < 2 and watch(), 25)
    needed = (THROW[1] + max(heights)) / (THROW[1] + THROW[3])  # It backs off only as far as a high toss makes it.
    assert len(zooms) > 30 and max(zooms) < max(1.15, 1.05 * needed) * min(zooms)
    assert max(np.diff(zooms)) < 1


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
def test_nothing_is_drawn_over_the_lane(keys, size):
    from game.screens.stage.layout import strip_for
    from tools.screenshots import picture

    practising(keys, shows_list=True)
    play, canvas, seen = keys.app.screen, keys.app.canvas, []
    for camera, has_overlay in (("play", False), ("close", True)):
        play.camera.name, play.overlay.shown = camera, has_overlay
        pixels = np.asarray(picture(keys.app, size))
        strip = strip_for(canvas.width, canvas.height)
        x, y, width, height = (round(each * canvas.scale) for each in strip.on_canvas(strip.lane))
        seen.append(pixels[y + 4 : y + height - 4, x + 4 : x + width - 4])
    assert seen[0].std() > 10 and np.array_equal(*seen)


@pytest.mark.parametrize(("rate", "delay"), [(24, 0), (60, 200)])
def test_each_pickup_starts_half_a_beat_before_its_cue_by_the_musics_clock(keys, monkeypatch, rate, delay):
    from game.audio.speakers import Speakers

    speakers = keys.app.speakers = Speakers(print, FakePlayer)
    panel, heard = practising(keys, latency_ms=delay), []

    def play(name, after=0.0, is_vital=False):
        if name.startswith("pickup"):
            heard.append(speakers.music_seconds() + after)

    monkeypatch.setattr(speakers, "play", play)
    keys.frames(180)
    keys.flick(SHORT)
    while keys.pilot.planner.is_busy:
        speakers._music.time += 1 / rate
        keys.window.on_update(1 / rate)
        if keys.ask is not None and keys.ask.tick - keys.pilot.round_state.tick < 5:
            panel.timing.press(None, keys.ask.tick)
    music = keys.pilot.simulation.music
    cues = [half_beat_at(music, mark.cue.tick) - 1 for mark in panel.timing.marks]
    assert len(cues) >= 2
    assert [half_beat_at(music, seconds * TICK_RATE) for seconds in heard] == pytest.approx(cues, abs=0.03)


def test_a_hit_takes_the_pitch_that_the_song_is_playing(content):
    song = np.concatenate([sine(hertz * times(1.0)) + 2 * sine(55 * times(1.0)) for hertz in (440.0, 277.2, 784.0)])
    assert len(song) == 3 * RATE
    pitches = Pitches(song[:, None])
    assert [pitches.pitch_at(seconds) for seconds in (0.2, 1.2, 2.9, 3.2)] == [9, 1, 7, 9]
    assert slowed(pitches.pitch_at(0.2), pace=0.75) == 4
    track = content.music["bearing-glow"]
    rendition = Rendition(track, 60)
    assert [rendition.pitch_at(step * 15 / track.bpm) for step in (16, 19, 22)] == [2, 2, 11]  # Its hook has D, D, B.
    assert (rendition.pitch_at(1.2) - track.key) % 12 in track.scale
