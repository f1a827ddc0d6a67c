from itertools import pairwise
from math import atan2, cos, hypot, pi, sin, sqrt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from components.yoyo import HELD, LOOSE, OUT
from game.bench.rig import RigRun, rig_for
from systems.physics.gear import climb_floor, climb_spin
from systems.physics.kernel import KernelError
from systems.physics.library import lib
from systems.physics.structs import vec_of
from tests.oracles.mechanics import pendulum_period
from tests.support import aim_axis


def energy(run):
    gear, velocity = run.rig.gear, run.body.velocity
    kinetic = gear.mass * (velocity.x**2 + velocity.y**2) + gear.inertia * run.yoyo.spin**2
    return kinetic / 2 + gear.mass * run.rig.constants.gravity * run.body.position.y


def reach(run):
    return run.rig.length + run.rig.constants.string_lead - run.string.wound


def held_out(rig, angle, spin=400.0):
    """Return a run whose yo-yo is asleep and at rest, `angle` from straight down."""
    run = RigRun(rig).hang(spin)
    run.body.position = (reach(run) * sin(angle), -reach(run) * cos(angle))
    return run


def wait(run, seconds):
    for _ in range(round(120 * seconds)):
        run.step()
    return run


@pytest.mark.parametrize("amplitude", [0.1, 1.2])
def test_a_swing_has_the_period_of_a_pendulum(ideal, amplitude):
    run, xs = held_out(ideal, amplitude), []
    for _ in range(700):
        run.step()
        xs.append(run.body.position.x)
    crossings = [(tick + a / (a - b)) / 120 for tick, (a, b) in enumerate(pairwise(xs)) if a > 0 >= b]
    assert crossings[2] - crossings[1] == pytest.approx(pendulum_period(0.94, 9.80665, amplitude), rel=1e-6)


def test_angular_momentum_is_kept_while_string_pays_out(ideal):
    run = RigRun(ideal._replace(constants=replace(ideal.constants, gravity=0.0))).throw(1.0)
    run.body.velocity.x = 2.0
    moments = [
        run.body.position.x * run.body.velocity.y - run.body.position.y * run.body.velocity.x
        for _ in run.until("unwound")
    ]
    assert len(moments) > 50
    assert moments == pytest.approx([0.04 * 2.0] * len(moments), rel=1e-6)


@pytest.fixture(scope="module")
def no_losses(content):
    return rig_for(content.physics, content.yoyos["abyss"], {"losses": 0})


@settings(max_examples=40)
@given(st.floats(0, 8), st.floats(-pi, pi), st.booleans(), st.integers(0, 200))
def test_still_hands_add_no_energy_and_the_string_only_pulls(no_losses, speed, angle, tied, bind_at):
    run = RigRun(no_losses.with_gear(tied=tied))
    run.kernel.throw(0, speed, angle)
    before = energy(run)
    for tick in range(300):
        if tick == bind_at and not run.string.coil_sense:
            run.kernel.engage(0)
        run.step()
        if run.yoyo.state != OUT:
            break
        assert energy(run) <= before + 1e-5
        assert hypot(run.body.position.x, run.body.position.y) <= reach(run) + 1e-4
        assert run.string.nodes[0].tension >= 0
        before = energy(run)


def test_a_throw_to_the_side_keeps_its_energy_until_the_string_ends(ideal):
    run = RigRun(ideal)
    run.kernel.throw(0, 4.0, 0.3)
    start = energy(run)
    assert [energy(run) for _ in run.until("unwound")][-1] == pytest.approx(start, rel=1e-8)


def test_above_the_hand_it_falls_freely_on_a_slack_string(ideal):
    run = wait(held_out(ideal, 2.6), 0.25)
    assert run.body.velocity.y == pytest.approx(-9.80665 * 0.25)
    assert run.body.position.y == pytest.approx(-0.94 * cos(2.6) - 9.80665 * 0.25**2 / 2, abs=1e-9)
    assert run.body.velocity.x == pytest.approx(0, abs=1e-12)
    assert run.string.slack > 0.15


def test_one_bound_over_the_top_of_the_hand_goes_slack_and_still_comes_home(ideal):
    run = held_out(ideal, pi, 500)
    run.kernel.engage(0)
    slack = [run.string.slack for _ in run.until("returned")]
    assert max(slack) > 0.05


def test_it_stops_dead_in_the_hand_with_the_string_fully_wound(ideal):
    run = RigRun(ideal).hang(400)
    run.kernel.engage(0)
    run.finish("returned")
    assert (run.yoyo.state, run.yoyo.spin, run.string.wound, run.body.velocity.y) == (HELD, 0, 0.9, 0)
    assert run.body.position.y == pytest.approx(-0.04)


@pytest.mark.parametrize(("share", "home"), [(1.001, True), (0.999, False)])
def test_the_climb_floor_is_the_least_spin_that_comes_home(ideal, share, home):
    run = RigRun(ideal).hang(share * climb_spin(ideal.gear, 0.9, 9.80665))
    run.kernel.engage(0)
    assert ("returned" in wait(run, 1.5).seen) == home
    assert climb_floor(ideal.gear, 0.9, 9.80665) == pytest.approx(213.799135, rel=1e-7)


@pytest.mark.parametrize(("grasp", "let_pass", "home"), [(0.127, 0, True), (0.127, 1, False), (0.05, 0, False)])
def test_the_hand_closes_on_one_that_comes_near_enough(ideal, grasp, let_pass, home):
    run = RigRun(ideal._replace(constants=replace(ideal.constants, grasp=grasp))).hang(
        0.95 * climb_spin(ideal.gear, 0.9, 9.80665)
    )
    run.kernel.world.commands[0].let_pass = let_pass
    run.kernel.engage(0)
    assert ("returned" in wait(run, 1.5).seen) == home


def test_friction_at_the_loop_never_lifts_it(ideal):
    for step in range(60):
        run = wait(RigRun(ideal.with_gear(loop_friction=2.0, loop_turns=20)).hang(0.1 * 1e13 ** (step / 59)), 0.1)
        assert run.string.wound == 0
        assert run.body.position.y == pytest.approx(-0.94)


@pytest.mark.parametrize("responsive", [True, False])
def test_a_tug_returns_only_a_responsive_yoyo(rig, responsive):
    run = RigRun(rig.with_gear(responsive=responsive)).hang(500)
    run.kernel.world.commands[0].tug = 1
    assert ("returned" in wait(run, 1).seen) == responsive


def test_a_bind_needs_string_doubled_in_the_gap(rig):
    run = RigRun(rig).hang(500)
    run.kernel.world.commands[0].bind = 1
    assert wait(run, 0.2).seen == {}


@pytest.mark.parametrize(
    ("spin", "lean", "bites"), [(201, 0, True), (199, 0, False), (290, 0.4, False), (310, 0.4, True)]
)
def test_the_response_slips_when_the_spin_is_low_or_it_leans(rig, spin, lean, bites):
    run = RigRun(rig).hang(spin)
    aim_axis(run.yoyo, lean=lean)
    assert run.kernel.engage(0) == bites


@pytest.mark.parametrize(("speed", "state"), [(12, OUT), (18, LOOSE)])
def test_a_hard_enough_jerk_breaks_the_string(rig, speed, state):
    run = RigRun(rig._replace(constants=replace(rig.constants, string_strength=220))).hang(300)
    run.string.taut, run.body.position.y, run.body.velocity.y = 0, -0.5, -speed
    assert wait(run, 0.2).yoyo.state == state


def on_a_floor(rig, height):
    return rig._replace(constants=replace(rig.constants, floor_height=height))


@pytest.mark.parametrize(("speed", "state"), [(7, OUT), (10, LOOSE)])
def test_a_hard_enough_blow_on_the_floor_knocks_it_off(rig, speed, state):
    run = RigRun(on_a_floor(rig, -0.8)).hang(300)
    run.string.taut, run.body.position.y, run.body.velocity.y = 0, -0.7, -speed
    assert wait(run, 0.05).yoyo.state == state
    assert run.body.velocity.y == pytest.approx(0.45 * speed, rel=0.2)


def test_on_the_floor_friction_trades_spin_for_travel(ideal):
    run = RigRun(on_a_floor(ideal, -0.8)).hang(-400)
    run.string.taut, run.body.position.y = 0, -0.8 + 0.028
    wait(run, 0.3)
    assert run.body.velocity.x == pytest.approx(0.25 * 9.80665 * 0.3, rel=0.01)
    assert run.yoyo.spin + 400 == pytest.approx(ideal.gear.mass * run.body.velocity.x * 0.028 / ideal.gear.inertia)
    assert run.yoyo.on_floor


@pytest.mark.parametrize("spin", [200, 600])
def test_a_torque_precesses_the_axis_at_torque_over_momentum(ideal, spin):
    run = RigRun(ideal).hang(spin)
    run.kernel.world.commands[0].lean = -1
    torque = ideal.gear.mass * 9.80665 * ideal.constants.lean_steer
    assert wait(run, 0.2).yoyo.lean == pytest.approx(-0.2 * torque / (ideal.gear.inertia * spin), rel=1e-6)


def test_an_untended_lean_grows_and_then_rubs_the_spin_away(ideal):
    run = wait(RigRun(ideal._replace(constants=replace(ideal.constants, lean_bias=0.001))).hang(500), 1)
    assert 0.05 < run.yoyo.lean < 0.1
    assert run.yoyo.spin == 500
    assert wait(run, 6).yoyo.spin < 480


def test_the_air_slows_a_swing_and_a_spin(rig):
    still_axle = rig.with_gear(viscous_drag=0.0, rolling_drag=0.0)
    run = wait(RigRun(still_axle).hang(600), 1)
    assert 600 - run.yoyo.spin == pytest.approx(0.012 * 0.028**5 * 600**2 / rig.gear.inertia, rel=0.01)
    falling = wait(held_out(rig, pi), 0.5)
    terminal = sqrt(rig.gear.mass * 9.80665 / (1.5 * 0.028**2))
    assert -falling.body.velocity.y == pytest.approx(4.903 * (1 - (4.903 / terminal) ** 2 / 3), rel=1e-3)


def test_the_walking_performer_is_an_accelerating_frame(ideal):
    run = held_out(ideal, pi)
    run.kernel.world.frame_acceleration = 0.3
    assert wait(run, 0.2).body.velocity.x == pytest.approx(-0.06)


def test_a_state_that_is_not_finite_is_an_error(rig):
    run = RigRun(rig).hang(300)
    run.body.velocity.x = float("nan")
    with pytest.raises(KernelError):
        run.step()


@given(st.floats(-50, 50))
def test_our_trigonometry_agrees_with_the_library(angle):
    assert vec_of(lib.yy_direction(angle)) == pytest.approx((cos(angle), sin(angle)), abs=1e-13)
    assert lib.yy_atan2(sin(angle), cos(angle)) == pytest.approx(atan2(sin(angle), cos(angle)), abs=3e-8)


def test_a_hand_that_drops_faster_than_gravity_leaves_the_yoyo_to_fall(ideal):
    run = RigRun(ideal).hang(300)
    run.kernel.world.commands[0].y = -8000
    assert wait(run, 0.1).body.velocity.y == pytest.approx(-0.980665)


def test_nothing_rubs_at_the_axle_while_string_is_wound(rig):
    in_a_vacuum = rig.lossless().with_gear(viscous_drag=1e-6, loop_friction=0.3)
    assert RigRun(in_a_vacuum).throw(0).finish("unwound").seen["unwound"][1] == pytest.approx(213.79913, rel=1e-7)


@pytest.mark.parametrize(("yaw", "winds"), [(0.0, True), (pi / 2, False)])
def test_a_yoyo_that_winds_itself_waits_without_slipping_while_it_is_yawed(rig, yaw, winds):
    run = RigRun(rig.with_gear(viscous_drag=1e-5)).hang(600)
    aim_axis(run.yoyo, yaw=yaw)
    assert "slipped" not in wait(run, 0.02).seen
    assert bool(run.string.coil_sense) == winds


def test_a_twist_does_nothing_to_a_yoyo_that_is_not_mounted(rig):
    run = RigRun(rig).hang(400)
    run.kernel.world.commands[0].twist = 1
    for across in (3000, -3000):  # The free hand passes the other, as it does in a flop.
        run.kernel.world.commands[1].x = across
        assert wait(run, 0.4).yoyo.yaw == 0
