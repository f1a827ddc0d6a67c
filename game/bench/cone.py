"""Swings a sleeping yo-yo in three dimensions: round a cone, and round an ellipse to check what it conserves."""

from itertools import pairwise
from math import acos, atan2, cos, degrees, hypot, pi, radians, sin, sqrt, tan
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from components.command import TICK_RATE, ticks
from game.bench.findings import Figure, Findings, Plot, Series
from game.bench.rig import Rig, RigRun

SPIN = 500.0  # rad/s
LAPS = 10  # of a small swing, for which each run lasts
ELLIPSE = 0.6  # of the speed that would keep it on the cone


class Sample(NamedTuple):
    x: float
    z: float
    angle: float  # rad from plumb
    energy: float  # J above hanging still, without the spin's
    momentum: float  # kg m^2/s about the plumb line, without the spin's


def _swing(rig: Rig, reach: float, angle: float, speed: float) -> list[Sample]:
    """Start the yo-yo at this angle from plumb, moving level at this speed, and return a sample of each tick."""
    run, mass, gravity, samples = RigRun(rig).hang(SPIN), rig.gear.mass, rig.constants.gravity, []
    run.body.position, run.body.velocity = (reach * sin(angle), -reach * cos(angle), 0.0), (0.0, 0.0, speed)
    at, moving = run.body.position, run.body.velocity
    for _ in range(ticks(LAPS * 2 * pi * sqrt(reach / gravity))):
        energy = mass * (hypot(moving.x, moving.y, moving.z) ** 2 / 2 + gravity * (at.y + reach))
        momentum = mass * (at.x * moving.z - at.z * moving.x)
        samples.append(Sample(at.x, at.z, acos(-at.y / hypot(at.x, at.y, at.z)), energy, momentum))
        run.step()
    return samples


def _period(samples: list[Sample]) -> float:
    turned = sum(atan2(a.x * b.z - a.z * b.x, a.x * b.x + a.z * b.z) for a, b in pairwise(samples))
    return 2 * pi * (len(samples) - 1) / TICK_RATE / turned


def _drift(values: list[float]) -> float:
    return max(abs(value / values[0] - 1) for value in values)


def cone(rig: Rig, angle_deg: float) -> Findings:
    rig = rig.lossless().with_gear(tied=False)
    rig = rig._replace(constants=replace(rig.constants, rim_friction=0.0))
    reach, gravity, angle = rig.length + rig.constants.string_lead, rig.constants.gravity, radians(angle_deg)
    speed = sqrt(gravity * reach * sin(angle) * tan(angle))
    steady, oval = _swing(rig, reach, angle, speed), _swing(rig, reach, angle, ELLIPSE * speed)
    figures = [
        Figure("angle", "°", degrees(fmean(each.angle for each in steady)), angle_deg),
        Figure("period", "s", _period(steady), 2 * pi * sqrt(reach * cos(angle) / gravity)),
        Figure("energy_drift", "", _drift([each.energy for each in oval]), 0.0),
        Figure("momentum_drift", "", _drift([each.momentum for each in oval]), 0.0),
    ]
    tracks = (("on the cone", steady[: len(steady) // LAPS]), ("slower", oval[: 2 * len(oval) // LAPS]))
    series = [Series(label, [each.x for each in track], [each.z for each in track]) for label, track in tracks]
    note = (
        "A conical pendulum, with losses off. The drifts are the largest shares by which a slower swing's energy, and "
        "its angular momentum about the plumb line, ever change."
    )
    return Findings(figures, [Plot("The path from above, m", "m", series)], note)
