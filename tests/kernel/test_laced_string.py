from itertools import islice, pairwise
from math import exp, hypot, pi

import numpy as np
import pytest
from msgspec.structs import replace

from components.command import CARRY, SOLID, WITHDRAWN, Command, HandCommand
from game.bench.rig import RigRun
from game.performer.pilot import Pilot
from tests.support import aim_axis, built, finish, kinds, performed, play, random_commands, with_constants


def fingertips(run):
    """The x and y of each index finger and thumb in turn."""
    return [part for body in run.kernel.world.bodies[0:4] for part in (body.position.x, body.position.y)]


def slide(run, side, x, y, seconds, **fingers):
    """Moves a hand steadily, and yields after each tick."""
    start, count = run.kernel.world.commands[side], round(120 * seconds)
    x0, y0 = start.x, start.y
    for tick in range(1, count + 1):
        share = tick / count
        run.kernel.command(
            side, HandCommand(round(x0 + share * (1e4 * x - x0)), round(y0 + share * (1e4 * y - y0)), **fingers)
        )
        run.step()
        yield


def move(*arguments, **fingers):
    for _ in slide(*arguments, **fingers):
        pass


def contacts(run):
    return [(node.body, node.turns) for node in run.string.nodes[1 : run.string.node_count - 1]]


def beside_the_string(rig):
    run = RigRun(rig).hang(500)
    run.kernel.place_hand(1, -0.05, -0.2)
    return run


def draped(rig):
    """Return a run whose string makes a quarter turn over the other hand's finger, level with the slipknot."""
    run = beside_the_string(rig)
    move(run, 1, 0.1, -0.2, 1.0, finger=SOLID)
    move(run, 1, 0.1, 0.0, 1.5, finger=SOLID)
    run.body.position.x, run.body.velocity = 0.1 + 0.009, (0, 0)
    return run


@pytest.mark.parametrize(("state", "expected"), [(SOLID, [(2, -1)]), (WITHDRAWN, []), (CARRY, [])])
def test_only_a_solid_finger_takes_the_string(rig, state, expected):
    run = beside_the_string(rig)
    move(run, 1, 0.1, -0.2, 0.5, finger=state)
    assert contacts(run) == expected


@pytest.mark.parametrize(("state", "expected"), [(CARRY, [(2, -1)]), (WITHDRAWN, [])])
def test_a_finger_that_is_pulled_out_drops_its_wrap(rig, state, expected):
    run = draped(rig)
    move(run, 1, 0.1, 0.0, 0.1, finger=state)
    assert contacts(run) == expected
    assert ("dropped" in run.seen) == (state == WITHDRAWN)


def test_a_finger_passes_beyond_the_end_of_a_run_without_touching(rig):
    run = RigRun(rig).hang(500)
    run.kernel.place_hand(1, -0.1, 0.1)
    move(run, 1, 0.1, 0.1, 0.3, finger=SOLID)
    assert contacts(run) == []


def test_a_dropped_string_is_caught_by_a_finger_inside_its_corner(rig):
    run = draped(rig)
    move(run, 1, 0.1, 0.0, 0.3, finger=SOLID, thumb_x=-40, thumb_y=-60)
    move(run, 1, 0.1, 0.0, 0.02, finger=WITHDRAWN, thumb=SOLID, thumb_x=-40, thumb_y=-60)
    assert contacts(run) == [(3, -1)]


def test_nothing_jumps_as_the_string_passes_between_its_two_models(ideal):
    run, trace = beside_the_string(ideal), []
    for x in (0.03, -0.05):
        trace += [
            (run.body.position.y, run.body.velocity.y, run.string.taut)
            for _ in slide(run, 1, x, -0.2, 1.5, finger=SOLID)
        ]
    assert [taut for index, (_, _, taut) in enumerate(trace) if not index or taut != trace[index - 1][2]] == [1, 0, 1]
    assert max(abs(a[0] - b[0]) for a, b in pairwise(trace)) < 3e-4
    assert max(abs(a[1] - b[1]) for a, b in pairwise(trace)) < 0.04


@pytest.mark.parametrize("way", [-1, 1])
def test_string_sliding_over_a_finger_obeys_the_capstan_law(ideal, way):
    run = draped(ideal)
    move(run, 0, -0.2, 0.0, 1.0)
    tensions = [[node.tension for node in run.string.nodes[0:2]] for _ in slide(run, 0, -0.2 - 0.1 * way, 0.0, 0.8)]
    first, second = np.mean(tensions[-48:], axis=0)  # a Command's rounding makes each tick's jitter
    assert first / second == pytest.approx(exp(way * 0.2 * pi / 2), rel=0.02)
    assert second == pytest.approx(ideal.gear.mass * 9.80665, rel=0.03)


def test_a_wrap_takes_up_the_arc_round_the_finger(ideal):
    run = draped(ideal)
    move(run, 1, 0.1, 0.0, 0.5, finger=SOLID)
    assert hypot(run.body.position.x - 0.1, run.body.position.y) == pytest.approx(
        0.84 - 0.009 * (pi / 2 - 0.25), abs=6e-4
    )


@pytest.mark.parametrize(("pinch", "fall"), [(1, 0.0), (0, 0.05)])
def test_a_pinch_stops_the_string_sliding(ideal, pinch, fall):
    run = draped(ideal)
    move(run, 1, 0.1, 0.0, 0.3, finger=SOLID, pinch=pinch)
    before = run.body.position.y
    move(run, 0, 0.05, 0.0, 0.5)
    assert before - run.body.position.y == pytest.approx(fall, abs=0.002)


def test_hands_keep_to_their_limits_of_speed_and_acceleration(rig):
    run, speeds = RigRun(rig), [0.0]
    run.kernel.command(1, HandCommand(9000, 0))
    for _ in range(80):
        run.step()
        speeds.append(run.kernel.world.bodies[2].velocity.x)
    assert max(speeds) == pytest.approx(4.0, abs=0.01)
    assert max(abs(b - a) * 120 for a, b in pairwise(speeds)) == pytest.approx(60)
    assert fingertips(run)[4] == pytest.approx(0.9, abs=1e-3)


def test_hands_pulled_apart_yield_instead_of_breaking_the_string(ideal):
    run = draped(ideal._replace(constants=replace(ideal.constants, hand_force=40.0)))
    move(run, 1, 0.1, 0.0, 0.1, finger=SOLID, pinch=1)
    move(run, 1, 0.6, 0.0, 2.0, finger=SOLID, pinch=1)
    tips = fingertips(run)
    assert tips[4] - tips[0] < 0.13
    assert run.string.nodes[0].tension == pytest.approx(40, rel=0.05)


def test_solid_fingers_cannot_pass_through_each_other(rig):
    run = RigRun(rig)
    run.kernel.place_hand(1, 0.1, 0.0)
    move(run, 1, -0.1, 0.0, 0.5, finger=SOLID)
    tips = fingertips(run)
    assert tips[4] - tips[0] == pytest.approx(0.03, abs=0.002)


def test_a_tangle_is_cut_loose(rig):
    run = draped(rig)
    run.body.position.y -= 0.07
    run.step()
    assert "snagged" in run.seen
    assert contacts(run) == []


def spin_lost_in_a_second(pilot):
    before = abs(pilot.yoyo.spin)
    play(pilot, 1)
    return before - abs(pilot.yoyo.spin)


@pytest.mark.parametrize(("mount", "count"), [("trapeze", 2), ("double-or-nothing", 4)])
def test_each_contact_of_a_mount_costs_spin(content, mount, count):
    free, dragging = (performed(with_constants(content, contact_drag=drag), "breakaway", mount) for drag in (0.0, 2e-5))
    assert spin_lost_in_a_second(dragging) - spin_lost_in_a_second(free) == pytest.approx(
        count * 2e-5 / 2.314e-5, rel=0.05
    )


def test_a_landing_at_the_edge_of_the_gap_costs_spin_and_lean(content):
    def land(offset):
        pilot = performed(content, "breakaway")
        pilot.hands.start(content.elements["trapeze"].script)
        while pilot.hands.status == "running" and "Y" not in pilot.string.path:
            pilot.simulation.step(Command(pilot.hands.commands(offset)))
            pilot.hands.follow()
        return pilot

    clean, rough, wide = land(0), land(-90), land(100)
    assert rough.yoyo.spin / clean.yoyo.spin == pytest.approx(1 - 0.08 * 0.81, rel=1e-3)
    precessed = 0.002  # The strands now slant, and have turned the axis for the rest of the tick.
    assert rough.yoyo.lean - clean.yoyo.lean == pytest.approx(-0.12 * 0.81 - precessed, rel=0.01)
    assert "Y" not in wide.string.path


def test_a_leaning_yoyo_cannot_be_landed(content):
    pilot = performed(content, "breakaway")
    aim_axis(pilot.simulation.kernel.world.yoyos[0], lean=0.75)
    assert "mounted" not in kinds(finish(pilot, "trapeze"))


def test_a_left_handed_player_is_a_mirror_image(content):
    right, left = (performed(content, "breakaway", "double-or-nothing", left_handed=side) for side in (False, True))
    assert left.string.path == right.string.path == "F+ T+ Y+ F+"
    assert (*left.yoyo.position, left.yoyo.spin) == pytest.approx(
        (*right.yoyo.position.mirrored(), -right.yoyo.spin), abs=1e-3
    )


def test_still_hands_add_no_energy_to_a_mount(content):
    pilot = Pilot(built(content))
    pilot.follow(["breakaway", "trapeze"])
    while "Y" not in pilot.string.path:
        command = pilot.command()
        pilot.simulation.step(command)
    still, yoyo, energies = Command(tuple(hand._replace(catch_run=0) for hand in command.hands)), pilot.yoyo, []
    for _ in range(600):
        pilot.simulation.step(still)
        stretch = pilot.simulation.kernel.world.strings[0].stretch
        energies.append(
            3000 * stretch**2 / 2 + yoyo.gear.mass * (yoyo.velocity.length() ** 2 / 2 + 9.80665 * yoyo.position.y)
        )
    settled = energies[30:]  # by when the hands have stopped
    assert max(later - min(settled[:index]) for index, later in enumerate(settled) if index) < 0.002
    assert settled[-1] < settled[0]


@pytest.mark.parametrize("seed", range(3))
def test_random_hands_leave_the_state_finite_and_no_tension_negative(content, seed):
    simulation = built(content, yoyo=list(content.yoyos)[seed])
    string, most = simulation.kernel.world.strings[0], 0
    for command in islice(random_commands(seed), 120 * 40):
        simulation.step(command)
        assert min(node.tension for node in string.nodes[0 : string.node_count - 1]) >= 0
        most = max(most, string.node_count)
    assert most > 4


def test_a_yoyo_that_is_reeled_up_to_a_finger_is_stopped_by_it(rig):
    run, nearest = draped(rig), 1.0
    for _ in slide(run, 0, -0.82, 0.0, 4.0):
        tips = fingertips(run)
        nearest = min(nearest, hypot(run.body.position.x - tips[4], run.body.position.y - tips[5]))
    assert nearest == pytest.approx(0.028 + 0.009, abs=0.003)


def test_climbing_over_a_finger_is_paid_for_in_spin(ideal):
    run = draped(ideal)
    run.kernel.engage(0)
    move(run, 1, 0.1, 0.0, 0.1, finger=SOLID)
    assert run.string.wound > 0.2
    assert 400 < run.yoyo.spin < 500 * 0.8956


def test_the_strings_forces_on_all_its_bodies_cancel(content):
    world = performed(content, "breakaway", "double-or-nothing").simulation.kernel.world
    forces = np.array([(body.force.x, body.force.y) for body in world.bodies[0:5]])
    assert np.abs(forces).max() > 0.2
    assert forces.sum(axis=0) == pytest.approx((0, 0), abs=1e-12)
