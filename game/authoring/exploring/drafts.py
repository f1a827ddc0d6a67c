"""Drafts random scripts of one move: get ready, set the yo-yo going, meet it with a run of string, and give way."""

from collections.abc import Sequence
from copy import deepcopy
from random import Random
from typing import Any, NamedTuple

from game.authoring.guessing.sketch import LAPPING_SPEED, wind_up
from game.authoring.guessing.strokes import ANY, CUSHION
from game.authoring.parameters import ACROSS, UP, Steps, adjusted, parameters_of
from game.performer.hands.script import Point

HAND_SPREADS = (0.07, 0.14, 0.2)  # string lengths by which the hands stray from their pose
ODDS = (5, 4, 1)  # that a finger is solid, carrying or withdrawn
THUMBING = 0.15  # the chance that a move brings in a thumb
MUTATIONS = (0.3, 0.7, 1.5)  # nudges
REDRAWING = 0.08  # the chance that a mutation changes a step's fingers, or its run
BORROWING = 0.45  # the share of drafts that are another element's motion


class StartingPose(NamedTuple):
    """A StartingPose says how the hands are as a move begins."""

    path: str
    throw_hand: Point
    free_hand: Point
    fingers: str
    is_mirrored: bool = False  # each hand has a string, and does as the other does
    has_weight: bool = False


def draft(pose: StartingPose, lenders: Sequence[Steps], chance: Random) -> Steps:
    """Return a random script. `lenders` are scripts that may be tried here, though they were made for elsewhere."""
    thumb = chance.choice("GH") if chance.random() < THUMBING else ""
    pose = pose._replace(path=pose.path + thumb) if pose.path else pose
    if lenders and chance.random() < BORROWING:
        steps = _borrowed(pose, chance.choice(lenders), chance)
    elif pose.has_weight:
        steps = _let_go(pose, chance)
    else:
        steps = _from_mount(pose, chance) if pose.path else _from_open(pose, chance)
    ending = pose._replace(throw_hand=steps[-1].get("throw_hand", pose.throw_hand))
    ending = ending._replace(free_hand=steps[-1].get("free_hand", pose.free_hand))
    letters = [letter for letter in "tfghuv" if any(letter in step.get("fingers", "").lower() for step in steps)]
    cushion = CUSHION | {"timeout": 1, "fingers": " ".join(letters)}
    steps.append(_move(chance.choice((pose, ending)), 0.05, chance) | cushion)
    if any(step.get("pinch") for step in steps):
        steps[-1]["pinch"] = ""
    return _in_unison(steps) if pose.is_mirrored else steps


def _in_unison(steps: Steps) -> Steps:
    steps = [{key: value for key, value in step.items() if not key.startswith("free_")} for step in steps]
    return [steps[0] | {"both": 0.0}, *steps[1:]]


def _from_mount(pose: StartingPose, chance: Random) -> Steps:
    ready = _move(pose, 0.04, chance) | {"fingers": pose.fingers, "seconds": 0.18, "brake": 0.03}
    *steps, last = chance.choice((_pop, _pop, _pass_under, _wander, _roll))(pose, chance)
    return [ready, *steps, last if "until" in last else _landing(last, chance)]


def _from_open(pose: StartingPose, chance: Random) -> Steps:
    speed = chance.uniform(3, LAPPING_SPEED)
    steps = wind_up((pose.throw_hand, pose.free_hand), chance.choice((1, 1, -1)), speed)
    steps += [step | {"pace": [round(chance.uniform(2, speed), 1), 0.1]} for step in _wander(pose, chance)]
    return [*steps[:-1], _landing(steps[-1], chance)]


def _let_go(pose: StartingPose, chance: Random) -> Steps:
    """Draft a 5A move: the free hand pinches, and the throw hand flicks the weight away and catches it again."""
    ready = _move(pose, 0.1, chance) | {"fingers": pose.fingers or "F", "seconds": 0.25, "brake": 0.03, "via": ANY}
    flick = [step | {"pinch": "F", "fingers": ready["fingers"]} for step in _wander(pose, chance)[:2]]
    loose = {"action": "release", "flow": False, "timeout": 1, "catch": chance.choice((0, 0, _run(chance)))}
    flight = _stroke(pose, 0.15, chance) | loose | {"seconds": round(chance.uniform(0.25, 0.6), 2)}
    if chance.random() < 0.5:
        flight |= {"watch": "weight", "pace": [round(chance.uniform(2, 5), 1), 0.1], "until": {"event": "whirled"}}
    grab = {"action": "grab", "watch": "weight", "via": ANY, "until": {"event": "grabbed"}, "timeout": 0.7}
    return [ready, *flick, flight, grab]


def _landing(step: dict[str, Any], chance: Random) -> dict[str, Any]:
    return step | {"catch": _run(chance), "until": {"event": "mounted"}, "timeout": 0.6}


def _borrowed(pose: StartingPose, script: Steps, chance: Random) -> Steps:
    """Adapt another move's script to wait for any change of path, and leave out its last step, which only settles."""
    steps = deepcopy(script[:-1])
    for step in steps:
        if step.get("until", {}).pop("at", None) is not None:
            step["until"].setdefault("event", "mounted" if step.get("catch") else "laced")
        if "fingers" in step and pose.path:
            step["fingers"] = _keeping(pose.path, step["fingers"])
        if step.get("catch") and chance.random() < 0.5:
            step["catch"] = _run(chance)
        step["via"] = ANY
        step.pop("body", None)  # A new move keeps the posture that it starts in.
    if pose.path:
        steps[0]["fingers"] = pose.fingers
    return nudged(steps, chance) if len(steps) > 1 else steps


def _keeping(path: str, fingers: str) -> str:
    """Return `fingers`, with every other peg of the path added as carrying its string."""
    others = (each.lower() for each in "TFGHUV" if each in path and each not in fingers.upper())
    return " ".join([*fingers.split(), *others])


def _move(pose: StartingPose, spread: float, chance: Random) -> dict[str, Any]:
    throw, free = (_near(place, spread, chance) for place in (pose.throw_hand, pose.free_hand))
    return {"throw_hand": throw, "free_hand": free, "seconds": round(chance.uniform(0.08, 0.24), 2)}


def _stroke(pose: StartingPose, spread: float, chance: Random) -> dict[str, Any]:
    return _move(pose, spread, chance) | {"fingers": _fingers(pose.path, chance), "flow": True, "via": ANY}


def _wander(pose: StartingPose, chance: Random) -> Steps:
    spread = chance.choice(HAND_SPREADS)
    return [_stroke(pose, spread, chance) for _ in range(chance.randint(1, 3))]


def _pop(pose: StartingPose, chance: Random) -> Steps:
    """Part the hands to throw the yo-yo up. While it flies the hands may meet, or change places."""
    widening, lift = chance.uniform(0.06, 0.2), chance.uniform(0.0, 0.15)
    apart = widening if pose.free_hand[0] > pose.throw_hand[0] else -widening
    (throw_x, throw_y), (free_x, free_y) = pose.throw_hand, pose.free_hand
    parted = pose._replace(throw_hand=(throw_x - apart, throw_y + lift), free_hand=(free_x + apart, free_y + lift))
    crossed = pose._replace(throw_hand=pose.free_hand, free_hand=pose.throw_hand)
    flight = _wander(chance.choice((pose, crossed)), chance)[:2]
    launch = _stroke(parted, 0.04, chance) | {"seconds": 0.12, "fingers": pose.fingers}
    return [launch, *(step | {"track": 0.1} for step in flight)]


def _pass_under(pose: StartingPose, chance: Random) -> Steps:
    """Draft a move in which one hand goes down one side of the yo-yo, and up the other."""
    hand, side, fingers = chance.choice(("throw", "free")), chance.choice((-0.12, 0.12)), _fingers(pose.path, chance)
    return [
        _stroke(pose, 0.07, chance)
        | {f"{hand}_hand": _near(place, 0.03, chance), f"{hand}_from": "yoyo", "fingers": fingers}
        for place in ((side, 0.02), (side / 3, -0.11), (-side, -0.02))
    ]


def _roll(pose: StartingPose, chance: Random) -> Steps:
    """Send the hands to one side, whip them back, and then tow the yo-yo over the top."""
    way, reach, fingers = chance.choice((1, -1)), chance.uniform(0.1, 0.3), _fingers(pose.path, chance)
    throw, free = ((x + way * reach, y - 0.1) for x, y in (pose.throw_hand, pose.free_hand))
    aside = pose._replace(throw_hand=throw, free_hand=free)
    towing = {"fingers": fingers, "pace": [round(chance.uniform(1.5, 3), 1), 0.08], "flow": False, "timeout": 0.7}
    return [
        _stroke(aside, 0.05, chance) | {"fingers": pose.fingers, "seconds": 0.2, "flow": False},
        _stroke(pose, 0.12, chance) | towing | {"until": {"event": "peaked"}},
        _stroke(pose, 0.08, chance) | towing | {"catch": chance.choice((0, _run(chance))), "until": {"below": -0.08}},
    ]


def nudged(steps: Steps, chance: Random) -> Steps:
    parameters, size = list(parameters_of(steps)), chance.choice(MUTATIONS)
    return adjusted(steps, parameters, [chance.gauss(0, size) for _ in parameters])


def mutated(steps: Steps, chance: Random) -> Steps:
    result = nudged(steps, chance)
    for step in result[1:-1]:
        if chance.random() < REDRAWING:
            step["fingers"] = _fingers(result[-1]["fingers"].upper(), chance)
        if step.get("catch") and chance.random() < 2 * REDRAWING:
            step["catch"] = _run(chance)
    return result


def _near(place: Point, spread: float, chance: Random) -> list[float]:
    axes = zip(place, (ACROSS, UP), strict=True)
    return [round(max(low, min(high, chance.gauss(middle, spread))), 2) + 0.0 for middle, (low, high, _) in axes]


def _fingers(path: str, chance: Random) -> str:
    """Choose a random state for each index finger, and for any other peg that is in the path."""
    letters = (letter for letter in "TFGHUV" if letter in "TF" + path)
    return " ".join(filter(None, (chance.choices((letter, letter.lower(), ""), ODDS)[0] for letter in letters)))


def _run(chance: Random) -> int:
    return chance.choice((1, 1, 2, 2, 3, -1))
