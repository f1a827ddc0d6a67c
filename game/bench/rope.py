"""Measures how slack string hangs, swings and falls by itself, and checks that it gains no energy."""

from math import asinh, cosh, pi, sin, sqrt

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from components.command import TICK_RATE, ticks
from components.definitions.gear import Constants
from game.bench.findings import Figure, Findings, Plot, Series
from game.bench.rig import Rig
from systems.physics.kernel import ROPE_POINTS, Rope

Array = NDArray[np.float64]

ALONG = np.linspace(0, 1, ROPE_POINTS)
FIRST_BESSEL_ZERO = 2.404825557695773  # of J0
TILT = 0.03  # rad from which a hanging rope is let go
SWINGS = 6
SETTLING_SECONDS, SETTLING_DRAG = 20.0, 10.0  # thick air changes how soon it hangs still, and not where


def _positions(constants: Constants, start: Array, length: float, held_ends: int, seconds: float) -> Array:
    """Let a rope go from rest, and return its positions by tick, point and axis."""
    rope = Rope(constants, start.tolist())
    ends, positions = [tuple(start[0]), tuple(start[-1])][:held_ends], [start]
    for _ in range(ticks(seconds)):
        rope.step(length, *ends)
        positions.append(np.array(rope.points())[:, :2])
    return np.array(positions)


def _vee(length: float, span: float) -> Array:
    """Return the points of a V that hangs from two level ends."""
    return np.column_stack([span * (ALONG - 0.5), (abs(ALONG - 0.5) - 0.5) * sqrt(length * length - span * span)])


def catenary(length: float, span: float, xs: Array) -> Array:
    """Return y = a cosh(x / a) from the ends' height, where sinh(u) / u = length / span and u = span / 2a."""
    u = 1.0
    for _ in range(2000):
        u = asinh(u * length / span)
    a = span / (2 * u)
    return a * (np.cosh(xs / a) - cosh(u))


def _hanging(constants: Constants, length: float, span: float) -> tuple[Figure, Plot]:
    positions = _positions(replace(constants, rope_drag=SETTLING_DRAG), _vee(length, span), length, 2, SETTLING_SECONDS)
    xs, ys = positions[-TICK_RATE:].mean(axis=0).T
    exact = catenary(length, span, xs)
    series = [Series("kernel", xs.tolist(), ys.tolist()), Series("catenary", xs.tolist(), exact.tolist(), True)]
    sag = Figure("sag", "m", -float(ys.min()), -float(catenary(length, span, np.zeros(1))[0]))
    return sag, Plot("Hanging between two hands, m", "m", series)


def _swinging(constants: Constants, length: float) -> Figure:
    """Measure a hanging rope's period by its centre of mass, which moves almost wholly in the first mode."""
    period = 4 * pi / FIRST_BESSEL_ZERO * sqrt(length / constants.gravity)
    start = length * np.outer(ALONG, (sin(TILT), -sqrt(1 - sin(TILT) ** 2)))
    aside = _positions(replace(constants, rope_drag=0.0), start, length, 1, SWINGS * period)[:, :, 0].mean(axis=1)
    before = np.flatnonzero(aside[:-1] * aside[1:] < 0)
    crossings = (before + aside[before] / (aside[before] - aside[before + 1])) / TICK_RATE
    return Figure("period", "s", 2 * float(np.diff(crossings).mean()) if len(crossings) > 1 else None, period)


def _falling(constants: Constants, length: float) -> Figure:
    if not constants.rope_drag:
        return Figure("terminal_speed", "m/s", None)
    speed = sqrt(constants.gravity / constants.rope_drag)
    heights = _positions(constants, length * np.outer(ALONG, (1, 0)), length, 0, 6 * speed / constants.gravity)[:, :, 1]
    return Figure("terminal_speed", "m/s", float((heights[-2] - heights[-1]).mean()) * TICK_RATE, speed)


def _energy(constants: Constants, length: float, span: float) -> tuple[Figure, Plot]:
    """Measure the energy gained by a rope that is let go above still hands, with no air to hide a gain."""
    positions = _positions(replace(constants, rope_drag=0.0), _vee(length, span) * (1, -1), length, 2, 4.0)
    speeds_squared = ((np.diff(positions, axis=0) * TICK_RATE) ** 2).sum(axis=2).mean(axis=1)
    heights = positions[:, :, 1].mean(axis=1) - positions[0, :, 1].mean()
    gained = speeds_squared / 2 + constants.gravity * (heights[:-1] + heights[1:]) / 2
    series = [Series("kernel", (np.arange(len(gained)) / TICK_RATE).tolist(), gained.tolist())]
    most = Figure("energy_gained", "J/kg", max(0.0, float(gained.max())), 0.0)
    return most, Plot("Energy gained from still hands, J/kg", "s", series)


def rope(rig: Rig, span: float) -> Findings:
    """Run the rope's experiments. `span` is the distance between the hands, as a share of the length."""
    constants, length = rig.constants, rig.length
    (sag, shape), (gain, energy) = _hanging(constants, length, span * length), _energy(constants, length, span * length)
    note = (
        "The closed forms are those of a chain with no stiffness. The drag and the stiffness of a real yo-yo string "
        "are estimates, so this checks the rope's mechanics and not those two numbers."
    )
    return Findings([sag, _swinging(constants, length), _falling(constants, length), gain], [shape, energy], note)
