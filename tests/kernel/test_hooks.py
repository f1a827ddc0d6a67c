from cmath import phase
from copy import copy
from math import dist, tau

import pytest
from msgspec.structs import replace

from components.bodies import BodyKind, body_of
from components.command import CHANGE, SLIP_BACK, SLIP_OVER, SLIP_THROUGH, TICK_RATE, WITHDRAWN, Command
from components.hand import LEFT, RIGHT
from game.performer.pilot import Pilot
from systems.physics.kernel import ROPE_POINTS, SUBSTEPS
from tests.support import at_rest_in, built, finish, hold_still, kinds, landed, performed, play, rescripted, shown

TRIANGLE = ("breakaway", "green-triangle")
HOOK, YOYO = body_of(BodyKind.HOOK, 0), body_of(BodyKind.YOYO, 0)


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


@pytest.mark.parametrize("is_eye", [0, 1])
def test_contacts_that_the_string_no_longer_has_do_nothing_to_a_hook(mounted, is_eye):
    """Removing a contact leaves old nodes past the string's end, and they may name any body."""
    clean, littered, way = fork_of(mounted), fork_of(mounted), ("slip-to-triangle", "triangle-return")
    finish(clean, *way)
    string = littered.simulation.kernel.world.strings[0]
    for _ in ticks_of(littered, *way):
        for node, body in enumerate((HOOK, body_of(BodyKind.FINGER, RIGHT), HOOK), string.node_count):
            string.nodes[node] = {"body": body, "turns": 1, "is_eye": is_eye}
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
        if node.body != HOOK
    ]
    assert len(wraps) >= 2 and all(angle == pytest.approx(expected, abs=0.01) for angle, expected in wraps)


def kernel_before_the_hook(content, *way):
    """Return the kernel as it was just before the tick that made a hook, with the commands of that tick."""
    pilot = Pilot(built(content))
    kernel = pilot.simulation.kernel
    before = copy(kernel)
    for events in ticks_of(pilot, *way):
        if "hooked" in kinds(events):
            before.world.commands = kernel.world.commands
            return before
        before = copy(kernel)
    raise AssertionError("no hook was made")


@pytest.mark.parametrize(("slip", "is_hooked"), [(SLIP_OVER, True), (SLIP_THROUGH, False)])
def test_a_wrap_slips_through_only_where_the_yoyo_is_mounted(content, slip, is_hooked):
    kernel = kernel_before_the_hook(content, "sleeper", "tower")
    for command in kernel.world.commands:
        command.slip = command.slip and slip
    kernel.step()
    assert kernel.world.strings[0].hook.exists == is_hooked


@pytest.fixture(scope="module")
def closing(content):
    return kernel_before_the_hook(content, "breakaway", "brent-stole")


def test_a_hook_that_closes_in_flight_carries_on_with_the_speed_of_its_loop(closing):
    plain, faster = copy(closing), copy(closing)
    for point in range(ROPE_POINTS):
        faster.world.strings[0].rope.move[0][point] += 1 / (TICK_RATE * SUBSTEPS)  # 1 m/s
    plain.step()
    faster.step()
    assert 0.2 < faster.world.bodies[HOOK].velocity.x - plain.world.bodies[HOOK].velocity.x < 1


def test_a_loop_that_closes_through_the_gap_mounts_a_yoyo_that_was_not_yet_on_the_string(closing):
    kernel = copy(closing)
    string = kernel.world.strings[0]
    string.nodes[1], string.nodes[2], string.node_count = string.nodes[2], string.nodes[3], 3
    kernel.step()
    contacts = [node.body for node in string.nodes[1 : string.node_count - 1]]
    assert contacts == [HOOK, body_of(BodyKind.FINGER, LEFT), YOYO, HOOK]


@pytest.fixture(scope="module")
def adrift(content):
    """A triangle with slack string and no gravity, in which nothing moves."""
    pilot = at_rest_in(content, *TRIANGLE)
    hold_still(pilot, 0.5)
    kernel = pilot.simulation.kernel
    world = kernel.world
    world.constants.gravity = world.constants.dead_spin = 0
    world.yoyos[0].spin = 1  # rad/s, which is too slow to wind the slack in
    world.strings[0].length += 0.3
    kernel.step()
    return kernel


def test_a_slack_hook_drifts_with_the_mean_of_its_strands(adrift):
    """Two of a triangle's four strands go to the yo-yo, and the other two to the hands."""
    kernel = copy(adrift)
    hook, yoyo = kernel.world.bodies[HOOK], kernel.world.bodies[YOYO]
    yoyo.velocity = (0.1, -0.06, 0)
    for _ in range(TICK_RATE // 10):
        kernel.step()
    assert (hook.velocity.x, hook.velocity.y) == pytest.approx((0.05, -0.03), abs=0.003)


def test_a_hook_that_hits_the_yoyo_stops_at_its_rim_and_only_nudges_it(adrift):
    kernel = copy(adrift)
    hook, yoyo, radius = kernel.world.bodies[HOOK], kernel.world.bodies[YOYO], kernel.world.yoyos[0].gear.radius
    hook.position = hook.previous = (yoyo.position.x, yoyo.position.y + radius + 0.008, yoyo.position.z)
    hook.velocity = (0, -2, 0)
    for _ in range(3):
        kernel.step()
    assert radius + 0.003 < hook.position.y - yoyo.position.y < radius + 0.008
    assert -0.3 < yoyo.velocity.y < -0.05  # The yo-yo is about ten times as heavy.
