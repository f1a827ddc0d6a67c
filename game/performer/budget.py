"""This module estimates how much longer a throw can go on."""

from components.command import TICK_RATE
from components.yoyo import HELD
from game.performer.pilot import Pilot

SPIN_DECAY = 24.0  # rad/s^2 that is budgeted for; a little more than a mount really costs
FLAT_DECAY = 1.6  # times as much in horizontal play, where the string always rubs one half
FRESH_THROW = 60.0  # s that stand for no limit, when the spin is about to be renewed or there is no clock
LAST_BIND = 2.0  # s that are kept back at the end of a round, for the way home


def decay_in(plane: str | None) -> float:
    """Return how many times faster than upright the spin runs down in a plane."""
    return FLAT_DECAY if plane == "horizontal" else 1.0


def slipping_spin(pilot: Pilot) -> float:
    """Return the spin, in rad/s, under which a bind will not bite."""
    return pilot.yoyo.gear.grip_spin * (1 + pilot.round_state.physics.kernel.knot_grip * pilot.string.knots)


def seconds_of_spin(pilot: Pilot, margin: float) -> float:
    """Return how long the spare spin will last. `margin` is a reserve, as a share of the least spin that gets home."""
    yoyo = pilot.yoyo
    spare = abs(yoyo.spin) - max(yoyo.climb_spin, slipping_spin(pilot)) * (1 + margin)
    is_renewed = yoyo.state == HELD or pilot.hands.step.loop is not None  # Each pass of a loop is a new throw.
    return FRESH_THROW if is_renewed else spare / SPIN_DECAY / decay_in(yoyo.plane)


def seconds_of_music(pilot: Pilot) -> float:
    round_ = pilot.round_state.round
    return FRESH_THROW if round_ is None else round_.seconds - pilot.round_state.tick / TICK_RATE


def seconds_available(pilot: Pilot, margin: float) -> float:
    """Return the seconds until either the spin or the music runs out."""
    return min(seconds_of_spin(pilot, margin), seconds_of_music(pilot) - LAST_BIND)
