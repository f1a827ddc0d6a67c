"""Drafts the script of a cycle: a short way in, a closed curve for each hand that is repeated, and a way out."""

from collections.abc import Sequence
from copy import deepcopy
from math import cos, sin, tau
from random import Random

from components.command import TICK_RATE
from components.definitions.content import Content
from components.definitions.elements import Element
from game.authoring.guessing.borrowing import steps_of
from game.authoring.guessing.strokes import ANY, CUSHION
from game.authoring.parameters import Steps, adjusted, parameters_of
from game.performer.hands.cycles import cycle_in
from game.performer.hands.script import ScriptedHands

HANDS = ("throw_hand", "free_hand")
# Each shape is the ticks of a cycle's steps, and its number of passes. At 128 bpm they last 1 and 1.5 beats a pass.
SHAPES = (((9, 9, 10, 9, 9, 10), 8), ((14,) * 6, 5))
BORROWING = 0.6  # the share of drafts that are another cycle, changed
REDRAWING = 0.35  # the chance that a change aims some steps at another run
WAVES, NUDGES = (0.005, 0.01, 0.02), (0.0, 0.1, 0.3)  # string lengths; nudges of each number


def folded(element: Element) -> Steps:
    """Return an element's script with its cycle written as a `repeat`, so that a change reaches every pass."""
    steps = steps_of(element)
    if (cycle := cycle_in(element.script)) is not None:
        steps[cycle.first + cycle.steps : cycle.end] = []
        steps[cycle.first + cycle.steps - 1]["repeat"] = {"steps": cycle.steps, "times": cycle.times}
    return steps


def lenders_from(content: Content, path: str) -> list[Steps]:
    """Return the scripts of the cycles that start from a path, in either plane."""
    cycles = (each for each in content.elements.values() if each.keeps_time and each.start == path)
    return [folded(each) for each in cycles if cycle_in(each.script)]


def _cycle_of(steps: Steps) -> Steps:
    last = next(at for at, step in enumerate(steps) if "repeat" in step)
    return steps[last + 1 - steps[last]["repeat"]["steps"] : last + 1]


def _add_wave(cycle: Steps, size: float, chance: Random) -> None:
    """Move the hands round an ellipse, once or twice in a pass: together, against each other, or one alone."""
    turns, shares = chance.choice((1, 1, 2)), chance.choice(((1, 1), (1, -1), (1, 0), (0, 1)))
    axes = [(chance.gauss(0, size), chance.gauss(0, size)) for _ in "xy"]
    for at, step in enumerate(cycle):
        angle = tau * turns * at / len(cycle)
        moves = [a * cos(angle) + b * sin(angle) for a, b in axes]
        for hand, share in zip(HANDS, shares, strict=True):
            if hand in step:
                step[hand] = [round(was + share * move, 3) for was, move in zip(step[hand], moves, strict=True)]


def _aim(cycle: Steps, path: str, chance: Random) -> None:
    """Line up some run of the string with the gap, for a part of each pass."""
    first, run = chance.randrange(len(cycle)), chance.choice((-1, *range(1, len(path.split()))))
    for at in range(first, first + chance.randint(1, len(cycle) // 2 + 1)):
        cycle[at % len(cycle)]["catch"] = run


def drafted(hands: ScriptedHands, lenders: Sequence[Steps], chance: Random) -> Steps:
    """Return a random cycle for hands that hold a mount."""
    path = hands.string.path
    if lenders and chance.random() < BORROWING:
        return changed(chance.choice(lenders), path, chance)
    (lengths, passes), wide = chance.choice(SHAPES), chance.uniform(1.0, 1.5)
    rest = {hand: [round(x, 2), round(y, 2)] for hand, (x, y) in zip(HANDS, hands.goals, strict=True)}
    middle = {hand: [x * wide, y] for hand, (x, y) in rest.items()}
    flowing = {"catch": -1, "track": chance.choice((0.0, 0.25)), "flow": True, "via": ANY}
    cycle: Steps = [middle | flowing | {"seconds": round(length / TICK_RATE, 3)} for length in lengths]
    for _ in range(3):
        _add_wave(cycle, 0.04, chance)
        _aim(cycle, path, chance)
    ready = rest | {"seconds": 0.15, "fingers": hands.fingers.lower(), "brake": 0.05, "via": ANY}
    way_in = deepcopy(cycle[-1]) | {"seconds": 0.12}
    cycle[-1]["repeat"] = {"steps": len(cycle), "times": passes}
    return [ready, way_in, *cycle, deepcopy(rest | CUSHION) | {"catch": -1, "timeout": 1}]


def changed(steps: Steps, path: str, chance: Random) -> Steps:
    """Return the script with a small smooth change to its cycle, and perhaps with another run to land on."""
    parameters, size = [each for each in parameters_of(steps) if each.key != "seconds"], chance.choice(NUDGES)
    result = adjusted(steps, parameters if size else [], [chance.gauss(0, size) for _ in parameters if size])
    _add_wave(cycle := _cycle_of(result), chance.choice(WAVES), chance)
    if chance.random() < REDRAWING:
        _aim(cycle, path, chance)
    return result
