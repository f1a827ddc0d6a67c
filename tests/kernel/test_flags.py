"""A flag in a Command does no trick by itself. It only allows forces and movement to do one."""

from math import pi

import pytest

from components.command import CARRY, TICK_RATE, HandCommand
from components.events import Credited
from game.bench.rig import RigRun
from game.choices import Choices
from game.packs.loading import load
from game.performer.routes import HOME
from game.performer.trials import perform, routes_for, staged
from systems.chance import uniform
from tests.support import THOROUGH, aim_axis, at_rest_in, hold_still, kinds, play, shown

TRAPEZE = ("breakaway", "trapeze")
FLAGS = {
    "finger": (0, 1, 2, 3), "thumb": (0, 1, 2), "wrist": (0, 1, 2), "pinch": (0, 1, 2), "catch_run": (-2, -1, 1, 2, 3),
    "bind": (1,), "tug": (1,), "let_pass": (1,), "lean": (-1, 1), "twist": (1,), "release": (1,), "cast": (1,),
    "side": (-1, 1), "reject": (1,), "slip": (1, 2, 3), "grind": (1,), "scrape": (-99, 50, 100), "tip": (1, 2),
    "catch_other": (1,),
}  # fmt: skip


def one_element_for_each_start():
    elements = load().content.elements
    return list({(each.division, each.start, each.plane): name for name, each in elements.items()}.values())


def flag_sets():
    """Yield each value of each flag alone, and then thirty mixtures."""
    yield from ({flag: value} for flag, values in FLAGS.items() for value in values)
    for mix in range(30):
        draws = [(flag, values, uniform(mix, index)) for index, (flag, values) in enumerate(FLAGS.items())]
        yield {flag: values[int(draw * 97) % len(values)] for flag, values, draw in draws if draw < 0.4}


def test_these_are_all_the_flags():
    moves = {"x", "y", "thumb_x", "thumb_y", "wrist_x", "wrist_y", "throw_speed", "throw_angle", "throw_front"}
    moves |= {"aside", "ahead", "turn", "bow", "arm", "leg"}  # These move the body, as the others move the hands.
    assert set(HandCommand._fields) == {*FLAGS, *moves, "z", "tilt", "throw_loft", "catch_offset"}


@pytest.mark.parametrize("name", one_element_for_each_start())
def test_from_where_any_element_starts_still_hands_earn_nothing_with_any_flags(content, name):
    """Unless the run is thorough, each start is tried with a quarter of the sets of flags, chosen by its name."""
    way = routes_for(content, [name], Choices()).way_to_start(HOME, content.elements[name])
    pilot, _, _, power = staged(content, [name], Choices(), 0, 0)
    perform(pilot, way, power)
    play(pilot, 2.5)
    hold_still(pilot, 0.2)  # the hands that steadied it come to a stop
    for flags in list(flag_sets())[slice(None) if THOROUGH else slice(sum(name.encode()) % 4, None, 4)]:
        events = hold_still(pilot.twin(pilot.simulation.fork()), 3, **flags)
        assert [event.landing.element for event in events if isinstance(event, Credited) and event.worth] == [], flags


def test_a_twist_turns_the_yoyo_only_as_far_as_the_hands_have_gone(content):
    pilot = at_rest_in(content, *TRAPEZE)
    hold_still(pilot, 5, twist=1)
    assert abs(shown(pilot).yaw) < 0.3


@pytest.mark.parametrize(("yaw", "bites"), [(0.0, True), (pi / 2, False), (2 * pi, True)])
def test_a_yawed_yoyo_cannot_bind_until_it_has_come_round(content, yaw, bites):
    pilot = at_rest_in(content, *TRAPEZE)
    aim_axis(pilot.simulation.kernel.world.yoyos[0], yaw=yaw)
    assert ("bound" in kinds(hold_still(pilot, 0.05, bind=1))) == bites


@pytest.mark.parametrize("mount", ["double-or-nothing", "one-and-a-half-mount", "green-triangle", "lindy-mount"])
def test_a_bind_does_not_bite_from_a_lacing_that_could_not_wind(content, mount):
    assert "bound" not in kinds(hold_still(at_rest_in(content, "breakaway", mount), 0.5, bind=1))


def test_a_strand_that_bears_the_yoyo_is_not_rejected(content):
    pilot = at_rest_in(content, *TRAPEZE)
    assert "rejected" not in kinds(hold_still(pilot, 1, reject=1))
    assert pilot.string.path == "Y+ F+"


@pytest.mark.parametrize("spin", [500, -500])
def test_spin_drives_a_yoyo_along_a_level_arm_at_mu_g(ideal, spin):
    run, constants = RigRun(ideal).hang(spin), ideal.constants
    run.kernel.place_hand(1, 0.25, -0.3)
    run.kernel.command(1, HandCommand(2500, -3000, finger=CARRY, wrist_x=-100, grind=1))
    run.string.taut, run.body.position = 0, (0.03, -0.3 + ideal.gear.radius + constants.arm_radius)
    for _ in range(TICK_RATE // 2):
        run.step()
    expected = -spin / 500 * constants.arm_friction * constants.gravity / 2
    assert run.body.velocity.x == pytest.approx(expected, rel=0.01)
    assert run.body.position.y == pytest.approx(-0.3 + ideal.gear.radius + constants.arm_radius, abs=1e-3)
