"""A Command says what the hands do in one tick. It is the simulation's only input, and never names an element."""

from typing import NamedTuple

TICK_RATE = 120  # Hz

# Each of these is the number of whole units of a Command in one metre or degree.
PER_METRE = 10_000
THUMB_PER_METRE = 1_000
PER_DEGREE = 10

# A finger drops its wraps, takes new ones, only keeps those it has, or keeps one on its tip and sheds the rest.
WITHDRAWN, SOLID, CARRY, TIP = range(4)
SLIP_OVER, SLIP_THROUGH, SLIP_BACK = 1, 2, 3  # the kernel's YySlip
PINCH_FINGER = 1  # the kernel's YyPinch
TIP_FINGER, TIP_THUMB = 1, 2  # the kernel's YyTip
REWIND, CHANGE = 1, 2  # the two ways to get a wound yo-yo back without a bind


class HandCommand(NamedTuple):
    """A hand's command has the same fields as the kernel's YyHandCommand, where each is described."""

    x: int = 0
    y: int = 0
    thumb_x: int = 0
    thumb_y: int = 0
    finger: int = WITHDRAWN
    thumb: int = WITHDRAWN
    pinch: int = 0
    catch_run: int = 0
    catch_offset: int = 0
    throw_speed: int = 0
    throw_angle: int = 0
    throw_front: int = 0
    bind: int = 0
    tug: int = 0
    let_pass: int = 0
    lean: int = 0
    twist: int = 0
    release: int = 0
    cast: int = 0
    side: int = 0
    reject: int = 0
    slip: int = 0
    wrist_x: int = 0
    wrist_y: int = 0
    wrist: int = WITHDRAWN
    grind: int = 0
    scrape: int = 0
    z: int = 0
    tilt: int = 0
    throw_loft: int = 0
    catch_other: int = 0
    tip: int = 0
    aside: int = 0
    ahead: int = 0
    turn: int = 0
    bow: int = 0
    arm: int = 0
    leg: int = 0


class Command(NamedTuple):
    hands: tuple[HandCommand, HandCommand]  # the performer's right, then left
    step: int = 0  # -1, 0 or 1: walk across the stage
    reset: int = 0  # REWIND or CHANGE


def ticks(seconds: float) -> int:
    return round(seconds * TICK_RATE)
