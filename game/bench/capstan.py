"""Checks the capstan law on string that slides over a finger, and on a loop that slips round a fixed axle."""

from math import cos, exp, hypot, pi, sin, tanh
from statistics import fmean

from msgspec.structs import replace

from components.bodies import BodyKind, body_of
from components.command import CARRY, PER_METRE, TICK_RATE
from game.bench.findings import Figure, Findings, Plot, Series
from game.bench.rig import Rig, RigRun

MOST_FINGER_TURNS, MOST_FINGER_FRICTION = 4.0, 2.0  # more would not fit on a finger, or be allowed in content
HAUL_SPEED, HAUL_TICKS = 0.1, 90  # m/s, and for how long; the second half is measured
START = 0.2  # m from the finger to the hand that hauls


def hauling_ratio(rig: Rig, friction: float, turns: float) -> float:
    """Return the pull, in yo-yo weights, on a hand that steadily hauls the yo-yo up over the other hand's finger."""
    rig = rig.lossless().with_gear(tied=False)._replace(length=1.0)
    run = RigRun(rig._replace(constants=replace(rig.constants, finger_friction=friction))).hang(300)
    wrap = 2 * pi * turns
    kernel, world, way = run.kernel, run.kernel.world, (-sin(wrap), cos(wrap))
    kernel.place_hand(0, START * way[0], START * way[1])
    kernel.place_hand(1, 0.0, 0.0)
    world.commands[1].finger, run.string.taut, run.string.node_count = CARRY, 0, 3
    run.string.nodes[1] = {"body": body_of(BodyKind.FINGER, 1), "angle": -pi - wrap, "turns": -1}
    run.string.nodes[2] = {"body": body_of(BodyKind.YOYO, 0)}
    run.body.position.y += START + rig.constants.finger_radius * wrap
    pulls = []
    for tick in range(1, HAUL_TICKS + 1):
        reach = (START + HAUL_SPEED * tick / TICK_RATE) * PER_METRE
        world.commands[0].x, world.commands[0].y = round(reach * way[0]), round(reach * way[1])
        run.step()
        pulls.append(hypot(world.bodies[0].force.x, world.bodies[0].force.y))
    return fmean(pulls[HAUL_TICKS // 2 :]) / (rig.gear.mass * rig.constants.gravity)


def carried_fraction(rig: Rig, friction: float, turns: float) -> float:
    """Return the braking torque of a bare loop over one tick, as a share of the torque that would lift the yo-yo."""
    gear = rig.gear
    lifting = gear.mass * rig.constants.gravity * gear.axle_radius
    spin = 100 + lifting / gear.inertia
    run = RigRun(rig.lossless().with_gear(loop_friction=friction, loop_turns=turns, tied=False)).hang(spin)
    run.step()
    return float((spin - run.yoyo.spin) * TICK_RATE * gear.inertia / lifting)


def capstan(rig: Rig, friction: float, turns: float) -> Findings:
    fits = 0 < turns <= MOST_FINGER_TURNS and friction <= MOST_FINGER_FRICTION
    skin, counts = min(friction, MOST_FINGER_FRICTION), [step / 8 for step in range(1, 17)]
    series = [
        Series("kernel", counts, [hauling_ratio(rig, skin, count) for count in counts]),
        Series("exp(μφ)", counts, [exp(2 * pi * skin * count) for count in counts], True),
    ]
    ratio = (hauling_ratio(rig, friction, turns), exp(2 * pi * friction * turns)) if fits else (None, None)
    figures = [
        Figure("finger_tension_ratio", "", *ratio),
        Figure("carried_fraction", "", carried_fraction(rig, friction, turns), tanh(friction * turns * pi)),
    ]
    note = (
        "The finger's ratio is measured by hauling the yo-yo up over it. The share that a loop on the axle carries is "
        "an input: the kernel holds that closed form."
    )
    return Findings(figures, [Plot("Pull on the hand, in yo-yo weights", "turns round the finger", series)], note)
