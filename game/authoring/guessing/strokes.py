"""Gives a sketch the usual steps of a whip and of a grind. Both start by popping a yo-yo that hangs still."""

from typing import Any

from components.definitions.elements import PatternStep
from game.authoring.parameters import Steps

RIDE_SECONDS = 0.1  # for each `rode`
HANGING = {"slower": 0.4, "below": -0.98, "after": 0.2}
ANY = ["*"]
# This last step ends as soon as the mount is judged and bears the yo-yo, so the next element starts with it moving.
CUSHION = {"seconds": 0.2, "brake": 0.05, "via": ANY, "until": {"slower": 1.0, "below": -0.08, "after": 0.21}}


def _round_the_yoyo(hand: str, *places: tuple[float, float], seconds: float = 0.08) -> Steps:
    manner = {f"{hand}_from": "yoyo", "seconds": seconds, "flow": True, "via": ["*"]}
    return [{f"{hand}_hand": list(place), **manner} for place in places]


def stilling() -> Steps:
    hands = {"throw_hand": [-0.05, -0.15], "free_hand": [0.3, 0.0], "seconds": 0.2, "fingers": ""}
    return [hands | {"brake": 0.3, "until": HANGING, "timeout": 6}]


def whip(fingers: str) -> Steps:
    """Lift the yo-yo with the throw hand, come down its far side, and sweep the slack back underneath."""
    lift = {"throw_hand": [0.05, 0.45], "seconds": 0.1, "fingers": fingers, "cast": True, "flow": True, "via": ["*"]}
    *down, under = _round_the_yoyo("throw", (0.1, 0.25), (0.25, -0.1), (0.05, -0.1), (-0.2, -0.05))
    down[1]["seconds"] = 0.2
    beside = {"free_hand": [0.2, 0.25], "free_from": "yoyo"} if "F" in fingers else {}
    meeting = {"catch": 1, "until": {"event": "whipped"}, "timeout": 0.4}
    return [lift, *(step | beside for step in (*down, under | meeting)), *_round_the_yoyo("throw", (-0.15, 0.1))]


def perch(ride: PatternStep) -> Steps:
    """Send the hand that `ride` names beneath the yo-yo, to take it as it starts to fall."""
    hand, letter, inwards = ("free", "F", -1) if ride.sense < 0 else ("throw", "T", 1)
    ready, lift = _round_the_yoyo("throw", (0.0, 1.0), (0.0, 1.3), seconds=0.12)
    *down, under, taking = _round_the_yoyo(hand, (-0.05, 0.15), (-0.1, -0.15), (0.0, -0.05), (0.1 * inwards, 0.0))
    arm: dict[str, Any] = {"grind": letter, f"{hand}_wrist": [-0.14 * inwards, 0.02]}
    return [
        ready | {"flow": False},
        lift | {"until": {"faster": 3.5}, "timeout": 0.5},
        *down,
        under | {"until": {"moving": "down", "after": 0.05}},
        taking | arm | {"until": {"event": "perched"}, "timeout": 0.5},
    ]


def riding(ride: PatternStep) -> Steps:
    seconds = round(RIDE_SECONDS * (ride.times + 1), 2)
    place = 0.05 if ride.sense < 0 else -0.05
    return [{"shift": [0.0, 0.01], "seconds": seconds, "balance": [place, 1.5], "via": ["*"]}]


def letting_go() -> Steps:
    rest = {"throw_hand": [-0.25, 0.0], "free_hand": [0.3, -0.05], "seconds": 0.35, "brake": 0.15}
    off = {"shift": [0.0, 0.1], "seconds": 0.1, "fingers": "", "grind": "", "cast": False, "via": ["*"]}
    return [off, rest | {"via": ["*"], "until": {"below": -0.9, "after": 0.4}}]
