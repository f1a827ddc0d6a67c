"""The drawn performer goes where the simulation says, and nothing stretches."""

from itertools import pairwise
from math import dist

import numpy as np
import pytest

from components.bodies import BODIES, BodyKind
from components.command import WITHDRAWN
from components.yoyo import OUT
from game.choices import Choices, complete
from game.performer.bots.bot import BotPlayer
from game.performer.trials import staged
from game.session import Session
from game.staging import build
from systems.physics.stage_places import tilt_of
from systems.rendering.camera import Camera
from systems.rendering.rig.digits import STRING_AT, THUMB_STRING_AT
from systems.rendering.rig.mood import mood_of
from systems.rendering.rig.posture import posture_of
from systems.rendering.rig.skeleton import DIGITS, NUMBERS, REST
from systems.rendering.sculpting.performer import sculpted
from systems.rendering.solids.strands import FINGER_RADIUS, strands_of
from tests.support import THOROUGH

CHAINS = [
    ("chest", "neck", "head"),
    *(
        tuple(f"{name}.{side}" if name not in NUMBERS else name for name in chain)
        for side in (0, 1)
        for chain in (
            ("chest", "collar"), ("arm", "forearm", "hand"), ("pelvis", "thigh", "shin", "foot"),
            *(("hand", f"{digit}0", f"{digit}1", f"{digit}2") for digit in DIGITS),
        )
    ),
]  # fmt: skip
PARENTS, CHILDREN = np.array([(NUMBERS[a], NUMBERS[b]) for each in CHAINS for a, b in pairwise(each)]).T
HEADS = np.array(list(REST.values()))


def frames(session, seconds, each_second=15):
    """Yield the scene and the posture of each frame."""
    turn = 0.0
    while session.seconds < seconds:
        session.advance(1 / each_second)
        scene = session.scene()
        turn += 0.4 * (scene.pose.yoyos[0].sense * scene.pose.yoyos[0].front - turn)
        yield scene, posture_of(scene, turn, mood_of(scene, False))


def down_bone(bones, name, distance):
    head, _, up, _ = bones[NUMBERS[name]]
    return head - distance * up


def errors_of(scene, posture):
    """Yield each kind of error in the bones that the shader is given, with its size in metres."""
    bones, laced = posture.bones, {body for yoyo in scene.pose.yoyos for body, _ in yoyo.contacts}
    rest = HEADS[CHILDREN] - HEADS[PARENTS]
    carried = bones[PARENTS, 0] + np.einsum("bi,bij->bj", rest, bones[PARENTS, 1:])
    yield "bones", np.abs(carried - bones[CHILDREN, 0]).max()
    yield "axes", np.abs(bones[:, 1:] @ bones[:, 1:].transpose(0, 2, 1) - np.eye(3)).max()
    waist, *chest = bones[NUMBERS["chest"]]
    for side, hand in enumerate(scene.pose.hands):
        finger = down_bone(bones, f"index1.{side}", STRING_AT * DIGITS["index"][1][1])
        if not any(pose.hands[side].tip for pose in scene.trail):  # A hand at a cup is placed by its tip instead.
            yield "finger", dist(tilt_of(scene.pose.tilt).in_plane(*finger)[:2], hand.position)
        if 2 * side + 1 in laced and hand.thumb != WITHDRAWN:
            thumb = down_bone(bones, f"thumb2.{side}", THUMB_STRING_AT * DIGITS["thumb"][1][2])
            yield "thumb", dist(thumb[:2], hand.thumb_tip)
        across, up, ahead = np.array(chest) @ (bones[NUMBERS[f"hand.{side}"], 0] - waist)
        yield "wrist in the trunk", 0.1 * (1 - np.hypot(across / 0.2, ahead / 0.14)) if -0.2 < up < 0.4 else 0.0
        collar, shoulder = bones[NUMBERS[f"collar.{side}"], 0], bones[NUMBERS[f"arm.{side}"], 0]
        yield "bones", abs(dist(collar, shoulder) - dist(REST["collar.0"], REST["arm.0"]))
        hip, knee, ankle = (bones[NUMBERS[f"{name}.{side}"], 0] for name in ("thigh", "shin", "foot"))
        yield "knee backwards", -(knee - (hip + ankle) / 2) @ bones[NUMBERS[f"foot.{side}"], 3] - 0.01


@pytest.mark.parametrize("division", ["1A", "2A", "3A", "4A", "5A"])
def test_through_a_pros_final_fingers_are_within_3_mm_and_no_bone_stretches(content, division):
    setup = complete(content, Choices(round="final", division=division, seed=2, left_handed=division in ("3A", "4A")))
    simulation, worst = build(content, setup), {}
    for frame in frames(
        Session(simulation, setup, BotPlayer(simulation, content.bots["pro"], 2), False),
        *(180, 15) if THOROUGH else (70, 10),
    ):
        for kind, error in errors_of(*frame):
            worst[kind] = max(worst.get(kind, 0.0), error)
    assert max(worst.pop("bones"), worst.pop("axes")) < 1e-6
    assert max(worst.values()) < 0.003, worst


def held(content, name):
    pilot, setup, plan, power = staged(content, [name], Choices(), 0, 0)
    *_, last = frames(Session(pilot.simulation, setup, pilot.follow(plan, power), False), 7)
    return last


@pytest.mark.parametrize("name", ["triple-or-nothing", "one-and-a-half-mount", "plastic-whip", "split-bottom-mount"])
def test_every_wrap_lies_on_the_digit_that_the_simulation_has_it_on(content, name):
    scene, posture = held(content, name)
    (yoyo,), bones = scene.pose.yoyos, posture.bones
    runs, _ = strands_of(scene.pose, yoyo, (), posture.hands, posture.yoyos, scene.gear.axle_radius)
    wraps = [
        (body, run[:-1])
        for (body, _), run in zip(yoyo.contacts, runs[1:], strict=True)
        if BODIES[body].kind <= BodyKind.THUMB
    ]
    assert yoyo.state == OUT and wraps
    for body, points in wraps:
        digit = "thumb" if body % 2 else "index"
        core = [
            down_bone(bones, f"{digit}{joint}.{body // 2}", share * length)
            for joint, length in enumerate(DIGITS[digit][1])
            for share in np.linspace(0, 1, 20)
        ]
        gaps = [min(dist(point, each) for each in core) - FINGER_RADIUS for point in points]
        assert max(map(abs, gaps)) < 0.003


def test_the_default_camera_shows_a_triple_or_nothing_220_pixels_across_with_its_strands_apart(content):
    (scene, posture), camera = held(content, "triple-or-nothing"), Camera()
    camera.fill(1280, 720, 216)
    camera.follow(scene.pose, scene.pose, 10.0)
    lens = camera.lens(scene, 0.0, posture.eyes, False)
    runs, knot = strands_of(scene.pose, scene.pose.yoyos[0], (), posture.hands, posture.yoyos, 0.006)
    across = [lens.project(*point)[0] for run in (*runs, knot) for point in run]
    assert max(across) - min(across) >= 220
    lines = [np.array([lens.project(*point) for point in run[-2:]]) for run in runs]
    for number, line in enumerate(lines):
        for other in lines[:number]:
            assert min(np.abs(line - each).max() for each in (other, other[::-1])) > 5


def test_every_outfit_is_a_sound_mesh_within_what_software_gl_can_draw(content):
    assert len(content.outfits) >= 8
    for outfit in content.outfits.values():
        (vertices, triangles), below_the_neck = sculpted(outfit, 1.0)
        assert np.isfinite(vertices).all()
        assert 0 < below_the_neck < len(triangles) < 12_000
        assert (triangles.min(), triangles.max()) == (0, len(vertices) - 1)
