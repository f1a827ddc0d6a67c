"""The moves by which hands answer the yo-yo. Each gives a shift of the hands, in string lengths.

All of it is in a right-handed player's frame, and made of + - * / and sqrt, so bots are deterministic.
"""

from itertools import pairwise
from math import fsum, pi, sqrt
from typing import NamedTuple

from components.definitions.elements import Landmark
from components.string import String
from components.yoyo import Yoyo
from systems.physics.kernel import direction

PACE_GAIN = 0.08  # string lengths for each m/s of error
DAMPING = 0.55  # of critical, while braking or building a swing
FORESIGHT = 0.3  # s ahead that a balancing hand looks
MOST_TILT = 0.4  # rad
LOWEST_LANDMARK = -0.7  # string lengths; nobody follows a loose yo-yo to the floor


class Flight(NamedTuple):
    """The yo-yo, from the finger that it hangs from. Metres and seconds."""

    x: float
    y: float
    vx: float
    vy: float
    gravity: float


def _lead(flight: Flight, speed_squared_at_pivot: float, gain: float, reach: float) -> tuple[float, float]:
    """Hands ahead of the yo-yo on its circle tow it faster, and hands behind it hold it back."""
    x, y, vx, vy, gravity = flight
    radius = sqrt(x * x + y * y) + 1e-9
    speed = (x * vy - y * vx) / radius
    wanted = sqrt(max(0.0, speed_squared_at_pivot - 2 * gravity * y))
    shift = max(-reach, min(reach, gain * ((wanted if speed >= 0 else -wanted) - speed))) / radius
    return -y * shift, x * shift


def pace(flight: Flight, speed: float, reach: float) -> tuple[float, float]:
    """Towards an orbit that has this speed when level with the finger."""
    return _lead(flight, speed * speed, PACE_GAIN, reach)


def swing(flight: Flight, height: float, reach: float) -> tuple[float, float]:
    """Towards a swing that turns at this height: 0 is level with the finger, and -1 is hanging still."""
    radius = sqrt(flight.x * flight.x + flight.y * flight.y)
    # A pendulum whose pivot trails by gain * speed is damped at gain * sqrt(g / radius) / 2 of critical.
    return _lead(flight, 2 * flight.gravity * height * radius, 2 * DAMPING * sqrt(radius / flight.gravity), reach)


def brake(flight: Flight, reach: float) -> tuple[float, float]:
    return swing(flight, -1.0, reach)


def orbit(flight: Flight, radius: float, lead_degrees: float) -> tuple[float, float]:
    """Round a small circle, a fixed angle ahead of the yo-yo."""
    cosine, sine = direction(lead_degrees * pi / 180)
    size = radius / (sqrt(flight.x * flight.x + flight.y * flight.y) + 1e-9)
    return (flight.x * cosine - flight.y * sine) * size, (flight.x * sine + flight.y * cosine) * size


def balance(wrist: tuple[float, float], aside: float, drift: float, place: float, gain: float) -> tuple[float, float]:
    """The wrist, turned about the fingertip so that the arm slopes down towards `place`."""
    cosine, sine = direction(max(-MOST_TILT, min(MOST_TILT, gain * (aside + FORESIGHT * drift - place))))
    return wrist[0] * cosine - wrist[1] * sine, wrist[0] * sine + wrist[1] * cosine


def landmark(name: Landmark | None, yoyo: Yoyo, string: String) -> tuple[float, float]:
    """Where it is, from the chest."""
    if name is None:
        return 0.0, 0.0
    x, y = string.hook if name == "hook" and "K" in string.path else (yoyo.x, yoyo.y)
    if name == "loop" and string.rope:
        loop = _loop(string)
        x, y = (fsum(axis) / len(loop) for axis in zip(*loop, strict=True))
    y /= string.length
    return x * string.sense / string.length, max(LOWEST_LANDMARK, y) if string.loose_end else y


def _loop(string: String) -> tuple[tuple[float, float], ...]:
    """The flying rope that hangs from the gap; or, until some does, the half that is next to the yo-yo."""
    return string.rope[string.gap if string.gap >= 0 else len(string.rope) // 2 :]


def is_in_loop(string: String, x: float, y: float) -> bool:
    loop, crossings = _loop(string), 0
    for (ax, ay), (bx, by) in pairwise((*loop, *loop[:1])):
        crossings += (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay)
    return string.gap >= 0 and crossings % 2 == 1
