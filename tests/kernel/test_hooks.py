from cmath import phase
from copy import copy
from math import dist, tau

import pytest
from msgspec.structs import replace

from components.bodies import BodyKind, body_of
from components.command import CHANGE, SLIP_BACK, SLIP_OVER, WITHDRAWN, Command
from components.hand import RIGHT
from tests.support import at_rest_in, finish, hold_still, kinds, landed, performed, play, rescripted, shown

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


@pytest.fixture(scope="module")
def mounted(content):
    return at_rest_in(content, "breakaway", "one-and-a-half-mount")


def fork_of(pilot):
    return pilot.twin(pilot.simulation.fork())


def ticks_of(pilot, *elements):
    """Perform the elements, and yield the events of each tick."""
    pilot.follow(elements)
    while pilot.planner.is_busy:
        yield pilot.simulation.step(pilot.command())


def test_a_loop_closes_beside_the_finger_that_shed_it_and_never_sinks_into_the_yoyo(mounted):
    pilot, gaps = fork_of(mounted), []
    for events in ticks_of(pilot, "slip-to-triangle"):
        if "hooked" in kinds(events):
            assert min(dist(shown(pilot).hook, hand.position) for hand in pilot.simulation.hands) < 0.04
        if "K" in pilot.string.path:
            gaps.append(dist(shown(pilot).hook, pilot.yoyo.position))
    assert min(gaps) > pilot.simulation.kernel.world.yoyos[0].gear.radius


def test_contacts_that_the_string_no_longer_has_do_nothing_to_a_hook(mounted):
    """Removing a contact leaves old nodes past the string's end, and they may name any body."""
    hook, finger = body_of(BodyKind.HOOK, 0), body_of(BodyKind.FINGER, RIGHT)
    clean, littered, way = fork_of(mounted), fork_of(mounted), ("slip-to-triangle", "triangle-return")
    finish(clean, *way)
    string = littered.simulation.kernel.world.strings[0]
    for _ in ticks_of(littered, *way):
        for node, body in enumerate((hook, finger, hook), string.node_count):
            string.nodes[node] = {"body": body, "turns": 1, "is_eye": 0}
    assert clean.string.path == "Y- F+ T+"
    assert littered.simulation.fingerprint() == clean.simulation.fingerprint()


@pytest.mark.parametrize(
    "way", [("brent-stole",), ("green-triangle",), ("one-and-a-half-mount", "slip-to-triangle", "triangle-return")]
)
def test_however_a_hook_is_made_or_undone_each_wrap_is_as_deep_as_its_strands_show(content, way):
    """A wrap lets go by its angle, so a wrong one would drop the string early or hold it too long."""
    world = performed(content, "breakaway", *way).simulation.kernel.world
    nodes = list(world.strings[0].nodes[0 : world.strings[0].node_count])
    places = [complex(at.x, at.y) for at in (world.bodies[node.body].position for node in nodes)]
    corners = [phase((c - b) / (a - b)) for a, b, c in zip(places, places[1:], places[2:], strict=False)]
    wraps = [
        (node.angle, corner + tau * node.turns)
        for node, corner in zip(nodes[1:-1], corners, strict=True)
        if node.body != body_of(BodyKind.HOOK, 0)
    ]
    assert len(wraps) >= 2 and all(angle == pytest.approx(expected, abs=0.01) for angle, expected in wraps)
