"""The inked shading, and the trail, bursts, names and streaks that landings bring."""

import numpy as np
import pytest
from msgspec.structs import replace

from components.command import TICK_RATE
from components.events import Credited, Landed, Missed
from game.replay.container import read
from game.replay.playback import Playback
from systems.rendering.scene import Moment
from systems.rendering.streak import heat_of, signature_of
from tests.support import SAMPLES

TICK, SIZE = 900, (640, 360)


@pytest.fixture(scope="module")
def scene():
    return Playback(read(SAMPLES / "club-wildcard-1.yoyo")).scene(TICK)._replace(moments=[])


def landed(ago, element="", clicks=1, worth=1.0):
    tick = TICK - round(ago * TICK_RATE)
    landing = Landed(element, "A name that is long enough to need a few lines", "1A", clicks, tick, 0, 0, 0, 0, (), 0)
    return Moment(tick, 0.0, 0.0, Credited(landing, worth, ""))


def streak(count):
    return [landed(2 + number / 2) for number in reversed(range(count))]


def signature(scene, is_named=True, clicks=3, worth=3.0, ago=0.5):
    element = replace(next(iter(scene.elements.values())), named=is_named)
    return scene._replace(moments=[landed(ago, "mine", clicks, worth)], elements={"mine": element})


def drawn(app, scene, since_perfect=9.0, is_still=False):
    """Return the picture of the solids, and the pixels at the middle of the yo-yo and of each palm."""
    from systems.rendering.camera import Camera
    from systems.rendering.frame import Cues, Frame
    from systems.rendering.schedule import JUDGED, draw_solids_and_splash, render

    camera, context = Camera(), app.canvas.context
    camera.follow(scene.trail[-2], scene.pose, 10.0)
    look = app.look_for()._replace(reduced_motion=is_still)
    frame = Frame(app.canvas, app.view, camera, scene, look, cues=Cues(TICK, None, "", "", since_perfect))
    target = context.framebuffer(
        color_attachments=[context.texture(SIZE)], depth_attachment=context.depth_texture(SIZE)
    )
    with target.activate():
        app.canvas.begin(*SIZE)
        render(frame, JUDGED[: JUDGED.index(draw_solids_and_splash) + 1])
        picture = np.frombuffer(target.read(components=4), "u1").reshape(*SIZE[::-1], 4)[::-1, :, :3].astype(int)
    places = [frame.lens.project(*at) for at in (frame.posture.yoyos[0], *(hand.palm for hand in frame.posture.hands))]
    return picture, [picture[round(y / 2), round(x / 2)].tolist() for x, y in places]


def changed(one, other):
    return int((one != other).any(axis=2).sum())


def test_heat_grows_with_each_landing_and_a_miss_ends_it(scene):
    heats = [heat_of(scene._replace(moments=streak(count))) for count in (0, 3, 6, 12, 20)]
    assert heats == pytest.approx([0, 0.25, 0.5, 1, 1])
    miss = Moment(TICK - TICK_RATE, 0.0, 0.0, Missed("", "", 1, 0, "", 0))
    assert heat_of(scene._replace(moments=[*streak(12), miss])) == 0
    assert heat_of(scene._replace(moments=[landed(2, worth=0.0)])) == 0


def test_only_a_fresh_named_element_of_many_clicks_that_earns_something_is_a_signature(scene):
    assert signature_of(signature(scene))[0] == 0.5
    for change in ({"is_named": False}, {"clicks": 2}, {"worth": 0.0}, {"ago": 2}):
        assert signature_of(signature(scene, **change)) is None


@pytest.mark.parametrize("quality", ["low", "high"])
def test_the_performer_is_outlined_in_ink(app, scene, quality, monkeypatch):
    from systems.rendering import schedule

    app.set(quality=quality)
    app.draw(16, 16)
    monkeypatch.setattr(schedule, "SET", ())
    picture, _ = drawn(app, scene)
    assert (np.abs(picture - (27, 20, 51)).max(axis=2) <= 1).sum() > 300


def test_each_effect_shows_and_leaves_the_hands_and_the_yoyo_clear(app, scene):
    bare = scene._replace(flight=[])
    plain, spots = drawn(app, bare)
    effects = [(scene,), (bare, 0.05), (signature(bare),), (bare._replace(moments=streak(12)),)]
    for picture, after in (drawn(app, *each) for each in effects):
        assert changed(picture, plain) > 200
        assert after[0] == spots[0] and np.abs(np.subtract(after, spots)).max() < 3


def test_reduced_motion_has_no_trail_and_holds_the_burst_still(app, scene):
    plain, _ = drawn(app, scene._replace(flight=[]), is_still=True)
    early, late, none = (drawn(app, scene, age, is_still=True)[0] for age in (0.02, 0.2, 9.0))
    assert (changed(none, plain), changed(early, late)) == (0, 0)
    assert changed(early, plain) > 50


@pytest.mark.parametrize(("quality", "is_shown"), [("low", False), ("medium", True)])
def test_string_behind_a_raised_leg_shows_faintly_above_the_lowest_quality(app, scene, quality, is_shown, monkeypatch):
    from systems.rendering import schedule
    from systems.rendering.quality import LEVELS

    monkeypatch.setattr(app.view, "quality", LEVELS[quality])
    scene = scene._replace(pose=scene.pose._replace(figure=scene.pose.figure._replace(right_leg=1.0, ahead=0.6)))
    picture, _ = drawn(app, scene)
    monkeypatch.setattr(schedule, "draw_hidden_strings", lambda _: None)
    assert (changed(picture, drawn(app, scene)[0]) > 20) == is_shown


def test_a_signature_is_splashed_below_the_key_hints(app, scene):
    from systems.rendering.hud.splash import BANNER

    picture, _ = drawn(app, signature(scene))
    rows = (np.abs(picture - 255 * np.array(BANNER[:3])).max(axis=2) < 2).any(axis=1).nonzero()[0]
    assert 2 * rows.min() > 262  # where the hints end
