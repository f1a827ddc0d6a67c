from copy import copy
from math import dist

import pytest
from msgspec.structs import replace

from components.command import CHANGE, SLIP_BACK, SLIP_OVER, WITHDRAWN, Command
from tests.support import at_rest_in, finish, hold_still, kinds, landed, play, rescripted, shown

TRIANGLE = ("breakaway", "green-triangle")


def test_a_still_finger_sheds_nothing(content):
    pilot = at_rest_in(content, "breakaway", "one-and-a-half-mount")
    assert "hooked" not in kinds(hold_still(pilot, 1, slip=SLIP_OVER))
    assert "hooked" in kinds(finish(pilot, "slip-to-triangle"))


def test_a_hook_comes_to_rest_with_its_triangle_open(content):
    pilot = at_rest_in(content, *TRIANGLE)
    hold_still(pilot, 4)
    before = shown(pilot).hook
    hold_still(pilot, 3)
    assert pilot.string.path == "K Y- F+ K"
    assert dist(before, shown(pilot).hook) < 0.005
    assert min(dist(before, body.position) for body in (pilot.yoyo, *pilot.simulation.hands)) > 0.05


def test_a_finger_takes_the_loop_back_only_by_going_to_it(content):
    pilot = at_rest_in(content, *TRIANGLE)
    hold_still(pilot, 0.5, slip=SLIP_BACK)
    assert "K" in pilot.string.path
    finish(pilot, "triangle-return")
    assert (pilot.string.path, pilot.string.knots) == ("Y- F+ T+", 0)


@pytest.mark.parametrize(("mount", "way_out"), [("green-triangle", "triangle-exit"), ("wrist-mount", "wrist-exit")])
@pytest.mark.parametrize(("side", "knots"), [("near", 0), ("far", 1), (None, 1)])
def test_only_the_near_side_comes_clean(content, mount, way_out, side, knots):
    pilot = at_rest_in(rescripted(content, way_out, lambda step: replace(step, side=side)), "breakaway", mount)
    events = finish(pilot, way_out) + play(pilot, 0.5)
    assert (pilot.string.path, pilot.string.knots) == ("", knots)
    assert (way_out in landed(events)) == (not knots)


def test_a_bight_pulls_out_clean(content):
    pilot = at_rest_in(content, "sleeper", "tower")
    assert (pilot.string.path, pilot.string.knots) == ("", 0)


def test_a_dropped_triangle_knots_and_binds_badly_until_the_string_is_changed(content):
    pilot = at_rest_in(content, *TRIANGLE)
    assert "knotted" in kinds(hold_still(pilot, 1, finger=WITHDRAWN))
    kernel = pilot.simulation.kernel
    yoyo = kernel.world.yoyos[0]
    yoyo.spin = 1.3 * yoyo.gear.grip_spin
    clean = copy(kernel)
    clean.restring(0)
    assert (kernel.engage(0), clean.engage(0)) == (False, True)
    pilot.simulation.step(Command(tuple(hand.command for hand in pilot.simulation.hands), reset=CHANGE))
    play(pilot, 1.5)
    assert pilot.string.knots == 0
