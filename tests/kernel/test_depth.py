"""The plane of play tilts, and depth decides what the string meets."""

from math import radians

import pytest
from msgspec.structs import replace

from components.definitions.elements import ScriptStep
from tests.support import kinds, performed, play


def stage_place(world):
    """Return the first yo-yo's place across the stage, above the chest and towards the viewer."""
    at, up = world.bodies[4].position, world.up
    return at.x, at.y * up.y + at.z * up.z, at.z * up.y - at.y * up.z


def test_tilting_the_plane_leaves_a_flying_yoyo_on_its_path(content):
    worlds = []
    for tilt in (0, 600):
        kernel = performed(content, "sleeper").simulation.kernel
        kernel.world.yoyos[0].state, kernel.world.bodies[4].velocity = 2, (1.0, 3.0, 0.5)
        kernel.world.commands[0].tilt = tilt
        for _ in range(40):
            kernel.step()
        worlds.append(kernel)
    upright, tilted = (kernel.world for kernel in worlds)
    assert tilted.tilt == pytest.approx(radians(60))
    assert stage_place(tilted) == pytest.approx(stage_place(upright), abs=1e-9)
    assert tilted.channels.yoyos[0].flatness == pytest.approx(upright.channels.yoyos[0].flatness, abs=1e-9)


@pytest.mark.parametrize(("depth", "is_met"), [(0.03, True), (0.06, False)])
def test_a_finger_takes_a_run_only_if_it_is_level_with_it(content, depth, is_met):
    pilot = performed(content, "side-sleeper")
    beside = ScriptStep(throw_hand=(0.0, 0.1), free_hand=(0.4, -0.3), free_depth=depth, seconds=0.4, brake=0.2)
    across = ScriptStep(free_hand=(-0.3, -0.3), fingers="F", seconds=0.4, via=("*",))
    pilot.hand_over()
    pilot.hands.start((beside, replace(beside, seconds=2.0), across))
    assert ("wrapped" in kinds(play(pilot, 2.8))) == is_met
