"""Stages, outfits, cameras, quality and text, as they come out on the screen."""

import json
import subprocess
from itertools import combinations, product

import numpy as np
import pytest
from PIL import Image

from game.replay.container import read
from game.replay.exporting.highlights import best_landings, frame_ticks
from game.replay.playback import Playback
from game.storage.settings import saved_settings
from tests.support import SAMPLES, missing

REPLAY = SAMPLES / "club-wildcard-1.yoyo"
SMALL = (320, 180)


def viewed(app, camera="play", size=SMALL, tick=900):
    from game.screens.viewer.viewer import Viewer
    from tools.screenshots import picture

    app.push(viewer := Viewer(app, read(REPLAY), audible=False))
    viewer.camera.name, viewer.draw = camera, lambda: viewer.draw_picture(has_hud=False)
    viewer.seek(tick)
    viewer.follow(10.0)
    return np.asarray(picture(app, size)).astype(int)


def all_differ(pictures, by=1.0):
    return all(np.abs(one - other).mean() > by for one, other in combinations(pictures, 2))


def test_every_stage_and_every_camera_gives_its_own_picture(app):
    stages = [app.set(stage=name) or viewed(app, "wide") for name in app.content.stages]
    cameras = [viewed(app, name) for name in ("play", "close", "wide", "first-person", "broadcast", "orbit")]
    assert len(stages) >= 8
    assert all_differ(stages) and all_differ(cameras)


def test_higher_quality_is_the_same_picture_with_softer_edges(app):
    low, medium, high = (app.set(quality=name) or viewed(app) for name in ("low", "medium", "high"))
    assert all_differ([low, medium, high], 0.05)
    assert np.abs(low - high).mean() < 4
    assert np.square(np.diff(medium, axis=1)).mean() < np.square(np.diff(low, axis=1)).mean()


@pytest.mark.parametrize(("seconds", "level"), [(1 / 60, "high"), (1 / 25, "low")])
def test_quality_goes_down_only_while_frames_are_slow(seconds, level):
    from systems.rendering.quality import QualityChooser

    chooser = QualityChooser("A graphics card")
    for frame in range(400):
        chooser.time(1.5 if frame == 3 else seconds)
    assert chooser.level == level


def test_each_rival_has_an_outfit_of_their_own(app):
    worn = [app.look_for(None, rival.name).outfit for rival in app.content.rivals.values()]
    assert len({outfit.name for outfit in (*worn, app.look_for().outfit)}) == len(worn) + 1


def test_the_players_look_is_made_in_the_menu_kept_and_worn(player):
    before = viewed(player.app)
    player.app.pop()
    player.pick("Your look")
    for label in ("Hair", "Top", "Top colour"):
        player.pick(label)
    assert saved_settings().alterations.hair == "swept"
    assert np.abs(viewed(player.app) - before).mean() > 1


def test_a_pack_adds_a_stage_an_outfit_and_a_colour(pack, app):
    from game.packs.loading import load
    from game.screens.settings.wardrobe import palettes_of, swatches

    before = viewed(app, "wide")
    files = {
        "stages/roof.toml": 'extends = "club-room"\nname = "Roof"\nrounds = ["wildcard"]\nair = ["#80c0ff", "#2060c0"]',
        "outfits/mine.toml": 'extends = "track"\nname = "Mine"',
        "palettes/mine.toml": 'name = "Mine"\nstring = { Rust = "#b04020" }',
    }
    app.library = load([pack(files)])
    app.set(outfit="mine")
    assert (app.look_for("wildcard").venue.name, app.look_for().outfit.name) == ("Roof", "Mine")
    assert ("#b04020", "Rust") in swatches(palettes_of(app), "string", None)
    assert viewed(app, "wide").mean() > before.mean() + 10
    app.library = load()
    assert app.look_for().outfit.name == "Midnight"


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('crowd = [{ at = [0, 0, 0], count = 100, rows = 30, colour = "#ffffff" }]', "limit of 1,500"),
        ('props = [{ shape = "sign", at = [0, 0, 0], size = [1, 1, 1], colour = "#ffffff" }]', "go together"),
    ],
)
def test_a_stage_with_a_fault_is_refused_with_its_cause(pack, yoyo, text, why):
    faults = yoyo("check", pack({"stages/bad.toml": f'extends = "club-room"\n{text}'}), code=1)["faults"]
    assert why in json.dumps(faults)


def test_a_hint_goes_once_it_is_learned_and_comes_back_for_the_mouse(keys):
    keys.pick("Practice")
    for _ in range(3):
        assert keys.app.screen.hints.is_shown("camera")
        keys.tap("C")
    keys.app.pop()
    keys.pick("Practice")
    hints = keys.app.screen.hints
    assert (hints.is_shown("camera"), hints.is_shown("bind")) == (False, True)
    keys.window.on_mouse_motion(1200, 60, 0, 0)
    assert hints.is_shown("camera")


def test_the_hints_leave_the_judges_corner_unless_the_list_needs_their_place(keys):
    keys.pick("Practice")
    play = keys.app.screen
    for shows_list in (False, True):
        keys.app.set(shows_list=shows_list)
        keys.app.update(0.01)
        keys.app.draw(1280, 720)
        camera = next(each.rect for each in play.widgets() if each.action == "camera")
        assert (camera.x > 640) == shows_list
        play.hints.uses["camera"] = 3
        play.hints.update(10.0)
        assert not play.hints.is_shown("camera")
        play.on_point(camera.centre_x, camera.centre_y)
        assert play.hints.is_shown("camera")


def test_dragging_in_the_viewer_orbits(window):
    before = viewed(window.app, "orbit")
    window.app.draw(1280, 720)
    window.on_mouse_press(640, 400, 1, 0)
    window.on_mouse_drag(900, 400, 0, 0, 1, 0)
    from tools.screenshots import picture

    assert np.abs(np.asarray(picture(window.app, SMALL)) - before).mean() > 3


def test_a_broadcast_slows_for_the_best_landings_alone():
    playback = Playback(read(REPLAY))
    best = best_landings(playback)
    ticks = np.array(list(frame_ticks((playback.first, playback.last), 30, best)))
    slow = ticks[:-1][np.diff(ticks) < 2]
    assert len(best) >= 2
    assert {min(best, key=lambda each: abs(each - tick)) for tick in slow} == set(best)
    assert all(min(abs(each - tick) for each in best) < 60 for tick in slow)


def test_an_export_has_the_size_asked_for_and_can_leave_out_the_hud(offscreen, yoyo, tmp_path):
    def exported(*words):
        yoyo("export", REPLAY, tmp_path / "a.png", "--from", 9, "--size", "360X640", "--quality", "low", *words)
        return np.asarray(Image.open(tmp_path / "a.png")).astype(int)

    plain, bare = exported(), exported("--no-hud")
    assert plain.shape == bare.shape == (640, 360, 3)
    assert plain[:60].max() > bare[:60].max() + 40


def test_a_highlight_reel_is_shorter_than_its_round_and_its_sound_is_as_long(offscreen, yoyo, tmp_path):
    import av

    yoyo("export", REPLAY, tmp_path / "a.mp4", "--highlights", "--size", "96x64", "--from", 0, "--to", 12)
    with av.open(tmp_path / "a.mp4") as file:
        picture, sound = (float(stream.duration * stream.time_base) for stream in file.streams)
    assert 2 < picture < 11
    assert sound == pytest.approx(picture, abs=0.1)


@pytest.mark.parametrize(("words", "why"), [("a.png --size 99999x2", "4096"), ("a.mp4 --size 101x100", "even")])
def test_a_size_that_cannot_be_made_is_refused(yoyo, tmp_path, words, why):
    name, *rest = words.split()
    assert why in yoyo("export", REPLAY, tmp_path / name, *rest, code=2)


def test_letters_that_our_font_lacks_are_drawn_and_not_as_boxes(offscreen):
    from systems.rendering.flat.lettering import font, pieces_of

    masks = {bytes(font(letter, "plain", 24).getmask(letter)) for letter in "აბبتԱ\U0010fffd"}
    assert len(masks) == 6
    assert pieces_of("e\u0301 سلام دنیا!") == ("é", " ", "سلام دنیا", "!")


def test_every_shader_is_valid_glsl_330_core(offscreen, tmp_path):
    from systems.rendering.programs import SHADERS, source_of

    names = [each.name for each in SHADERS.iterdir() if each.name.count(".") == 2]
    kinds = [(), ("OUTLINE",), ("FINE",), ("FINE", "SHADOWS"), ("FINE", "SHADOWS", "CASTING")]
    for name, (number, switches) in product(names, enumerate(kinds)):
        (tmp_path / f"{number}{name.removesuffix('.glsl')}").write_text(source_of(name, switches))
    files = list(tmp_path.glob("*.*"))
    assert all(file.read_text(encoding="utf-8").startswith("#version 330\n") for file in files)
    try:
        checked = subprocess.run(["glslangValidator", *files], capture_output=True, text=True, check=False)
    except FileNotFoundError:
        missing("glslangValidator")
    assert (checked.returncode, len(files)) == (0, 5 * 24), checked.stdout
