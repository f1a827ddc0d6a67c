"""This module defines a yo-yo's state and its physical properties."""

from dataclasses import dataclass
from math import pi
from typing import NamedTuple

from components.vector import ZERO, Vec

HELD, OUT, LOOSE = 0, 1, 2  # in the hand, on its string, or off it


def plane_of(front: int, tilt: float) -> str:
    """Return the name of a plane of play. `tilt` is in radians."""
    return "horizontal" if abs(tilt) > pi / 4 else "front" if front else "side"


class Gear(NamedTuple):
    """Gear has the same fields as the kernel's YyGear, where each is described."""

    mass: float
    inertia: float
    radius: float
    axle_radius: float
    coil_radius: float
    viscous_drag: float
    rolling_drag: float
    loop_friction: float
    loop_turns: float
    grip_spin: float
    crash_speed: float
    cup_radius: float
    cup_floor: float
    cup_shelf: float
    cup_foot: float
    cup_mouth: float
    cup_lip: float
    responsive: bool
    tied: bool


@dataclass(slots=True)
class Yoyo:
    """This component is one yo-yo. A field with the name of a channel in kernel.h is copied from it each tick."""

    slot: int  # its place in the kernel, which it shares with its string
    gear: Gear
    climb_spin: float  # rad/s: the least with which a sleeping yo-yo can still be brought home
    state: int = HELD
    position: Vec = ZERO
    velocity: Vec = ZERO
    spin: float = 0.0
    lean: float = 0.0
    tilt: float = 0.0
    front: bool = False
    stalled: bool = False

    @property
    def plane(self) -> str:
        """Return the plane of the yo-yo's last throw."""
        return plane_of(self.front, self.tilt)
