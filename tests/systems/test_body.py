"""The figure: its limbs take string, its trunk and head stop things, and the rig is where the kernel says."""

from itertools import pairwise
from math import dist, hypot

import pytest

from components.bodies import LIMB_RADII, BodyKind
from components.command import TICK_RATE, HandCommand, ticks
from components.pose import AT_REST
from components.string import ANY_MOUNT, starts_for
from game.authoring.guessing.borrowing import guesses_for
from game.packs.loading import plain_content
from game.strobe import _figure
from systems.physics.gear import gear_of
from systems.physics.kernel import Kernel
from systems.physics.library import ffi
from tools.strips import poses_of

CONTENT = plain_content()
LEG_UP = {"ahead": 220, "leg": 100}


def hanging(x, y):
    """Return a kernel whose yo-yo sleeps at rest below the right hand."""
    kernel = Kernel(CONTENT.physics.kernel)
    kernel.place_hand(0, x, y)
    kernel.place_hand(1, 0.5, 0.0)
    kernel.add_yoyo(gear_of(CONTENT.yoyos["abyss"], CONTENT.physics, 0.9), 0, 0.7)
    kernel.throw(0, 3.0, -1.5707963)
    move(kernel, (x, y, 0), (x, y, 0), 1.5)
    return kernel


def move(kernel, start, end, seconds, **others):
    for tick in range(1, ticks(seconds) + 1):
        x, y, z = (round(1e4 * (a + (b - a) * tick / ticks(seconds))) for a, b in zip(start, end, strict=True))
        kernel.command(0, HandCommand(x, y, z=z, **others))
        kernel.step()


def path(kernel):
    return ffi.string(kernel.world.paths[0].text).decode()


def test_a_thigh_takes_string_at_its_surface_and_holds_the_yoyo_a_radius_from_its_middle():
    kernel = hanging(0.15, -0.1)
    move(kernel, (0.15, -0.1, 0), (0.15, -0.1, 0), 1, **LEG_UP)
    thigh, radius = kernel.world.channels.figure.right_leg_peg, LIMB_RADII[BodyKind.LEG]
    assert path(kernel) == ""
    move(kernel, (0.15, -0.1, 0), (thigh.x, -0.1, 0), 4, **LEG_UP)
    assert path(kernel) == "L-"
    move(kernel, (thigh.x, -0.1, 0), (-0.3, -0.15, 0), 4, **LEG_UP)
    assert kernel.world.channels.yoyos[0].position.x == pytest.approx(thigh.x + radius, abs=0.015)
    move(kernel, (-0.3, -0.15, 0), (-0.3, -0.15, 0), 1)
    assert path(kernel) == ""


@pytest.mark.parametrize(("depth", "posture"), [(0.12, LEG_UP), (0.0, {"leg": 100, "ahead": -150})])
def test_a_thigh_that_is_not_level_with_the_run_takes_nothing(depth, posture):
    kernel = hanging(0.2, 0.42)
    move(kernel, (0.2, 0.42, 0), (0.2, 0.0, depth), 4, **posture)
    move(kernel, (0.2, 0.0, depth), (-0.09, 0.0, depth), 4, **posture)
    assert path(kernel) == ""


@pytest.mark.parametrize("height", [0.6, 0.75])
def test_neither_the_yoyo_nor_its_string_can_be_carried_through_the_figure(height):
    kernel = hanging(0.0, height)
    move(kernel, (0.0, height, 0), (0.0, height, -0.7), 3)
    assert kernel.world.channels.yoyos[0].depth > -0.36  # The front of the chest is at -0.34.


def test_the_figure_moves_no_faster_than_a_person_and_keeps_a_foot_down():
    kernel, turns = hanging(-0.5, 0.0), []
    kernel.command(1, HandCommand(5000, 0, leg=100))
    for _ in range(TICK_RATE):
        move(kernel, (-0.5, 0, 0), (-0.5, 0, 0), 1 / TICK_RATE, turn=30000, leg=100)
        turns.append(kernel.world.channels.figure.turn)
    assert 5 < max(b - a for a, b in pairwise(turns)) * TICK_RATE <= 7.5 + 1e-9
    assert (kernel.world.channels.figure.right_leg, kernel.world.channels.figure.left_leg) == (1, 0)


@pytest.mark.parametrize(("turn", "expected"), [(2550, "R"), (-1050, "")])
def test_a_hand_is_behind_the_back_only_if_it_went_round_by_its_own_side(turn, expected):
    kernel = hanging(0.17, -0.2)
    move(kernel, (0.17, -0.2, 0), (0.17, -0.2, 0), 1.2, turn=turn, ahead=180)
    assert path(kernel) == expected


def test_a_mount_on_the_body_is_no_start_for_a_move_from_any_mount():
    assert ANY_MOUNT in starts_for("Y+ V+")
    assert ANY_MOUNT not in starts_for("N- Y+ F+")


@pytest.mark.parametrize(
    ("name", "kind"),
    [("neck-trapeze", BodyKind.NECK), ("shoulder-trapeze", BodyKind.ARM), ("under-the-leg-trapeze", BodyKind.LEG)],
)
def test_the_limb_that_is_drawn_goes_through_the_wrap(name, kind):
    poses = poses_of(CONTENT, name)
    assert poses[-1].figure != AT_REST
    parts = _figure(poses, CONTENT.physics.kernel.floor_height)
    start, end, _ = parts[{BodyKind.LEG: 0, BodyKind.ARM: 1, BodyKind.NECK: -1}[kind]][0]
    share = start[2] / (start[2] - end[2])
    crossing = [a + (b - a) * share for a, b in zip(start[:2], end[:2], strict=True)]
    assert 0 < share < 1.1
    assert dist(crossing, poses[-1].figure.peg_of(kind, 0)) < 0.03 < hypot(*crossing)


def test_guesses_take_up_a_posture_only_for_a_pattern_that_needs_one():
    assert guesses_for(CONTENT, "under-the-leg-trapeze")[0][0]["body"]["throw_leg"] == 1
    assert not any("body" in step for guess in guesses_for(CONTENT, "trapeze") for step in guess)
