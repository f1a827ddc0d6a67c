"""This module varies a pack's script, for when a forecast says that it would not land as written.

A script is tuned to the swing that the element before it leaves. That swing changes whenever the earlier element is
retuned, and a pack's script cannot be retuned along with it.
"""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from components.definitions.elements import Script, ScriptStep, Until
from game.performer.hands.script import Point
from game.performer.hands.twirls import after_laps, starts_twirling

TEMPOS = (0.93, 1.07, 0.87, 1.15, 0.8, 1.25)  # What each step's seconds are multiplied by.
SIZES = (0.9, 1.1, 0.8, 1.2)  # What each place of the hands is multiplied by.


def _rock(across: float, seconds: float, pause: float) -> Script:
    """Return steps that start a swing: both hands go `across` string lengths to one side, come back and pause."""
    there, back = (ScriptStep(shift=(way * across, 0.0), seconds=seconds) for way in (1, -1))
    return there, back, ScriptStep(seconds=pause)


def _swing(height: float, until: Until) -> Script:
    """Return steps that bring the swing to a height, and end at one point of it."""
    return (ScriptStep(swing=(height, 0.22), until=replace(until, after=0.5), timeout=4.0),)


# A mount is handed over nearly still, so these try stillness, and small swings of each direction and phase.
WAYS_INTO_A_MOUNT: tuple[Script, ...] = (
    (ScriptStep(seconds=0.16),),
    (ScriptStep(seconds=0.6, brake=0.1),),
    *(_rock(across, 0.2, pause) for pause in (0.2, 0.0, 0.3, 0.1, 0.45) for across in (0.1, -0.1)),
    *(_rock(across, 0.35, pause) for pause in (0.45, 0.2) for across in (0.1, -0.1)),
    *(_rock(across, 0.2, pause) for pause in (0.0, 0.2) for across in (0.05, -0.05)),
)
# A throw hands over either a yo-yo that hangs, or one that swings back from one side.
WAYS_INTO_A_SWING: tuple[Script, ...] = (
    (ScriptStep(seconds=0.08),),
    (ScriptStep(brake=0.3, until=Until(slower=0.4, below=-0.97), timeout=4.0),),
    _swing(-0.1, Until(moving="down", right_of=0.75)),
    _swing(-0.1, Until(moving="down", left_of=-0.75)),
)


def _scaled(step: ScriptStep, by: float) -> ScriptStep:
    throw, free = (place and (place[0] * by, place[1] * by) for place in (step.throw_hand, step.free_hand))
    return replace(step, throw_hand=throw, free_hand=free)


def _turned(step: ScriptStep) -> ScriptStep:
    """Turn a grinding hand round, since a yo-yo that spins the other way runs the other way along it."""
    hand = _mirrored(step.throw_hand) if step.throw_from else step.throw_hand
    shift, wrist, balance = map(_mirrored, (step.shift, step.throw_wrist, step.balance))
    return replace(step, throw_hand=hand, shift=shift, throw_wrist=wrist, balance=balance)


def _mirrored(point: Point | None) -> Point | None:
    return point and (-point[0], point[1])


def _variations(script: Script, ways_in: tuple[Script, ...]) -> Iterator[Script]:
    if any(step.grind for step in script):
        yield tuple(map(_turned, script))
    split = next((index for index, step in enumerate(script) if step.second), None)
    for first, *rest in ways_in:
        way = replace(first, both=script[0].both), *rest, *script[:split]
        if split is not None:  # The second hand takes the same way into its own part, so that the two stay in step.
            way += replace(first, second=True), *rest, replace(script[split], second=False), *script[split + 1 :]
        yield way
    for by in TEMPOS:
        yield tuple(replace(step, seconds=step.seconds * by) for step in script)
    for by in SIZES:
        yield tuple(_scaled(step, by) for step in script)


@lru_cache(maxsize=16)
def variations(script: Script, is_held: bool, is_mounted: bool) -> tuple[Script, ...]:
    """Return versions of a script: first with each of several preparations, and then at other tempos and sizes."""
    ways_in = () if is_held else WAYS_INTO_A_MOUNT if is_mounted else WAYS_INTO_A_SWING
    if script and (script[0].loop or starts_twirling(script)) and not is_held:
        return after_laps(script, 1), after_laps(script, 2)  # Each plain lap leaves a loop or a twirl steadier.
    return tuple(dict.fromkeys(_variations(script, ways_in)))
