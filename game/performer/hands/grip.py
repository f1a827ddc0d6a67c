"""What the parts of the two hands are doing. It outlasts a step of a script, unless the step says otherwise."""

from typing import NamedTuple

from components.command import (
    CARRY,
    FAR,
    NEAR,
    PINCH_FINGER,
    PINCH_THUMB,
    SLIP_BACK,
    SLIP_OVER,
    SLIP_THROUGH,
    SOLID,
    THUMB_PER_METRE,
    WITHDRAWN,
    HandCommand,
)
from components.definitions.elements import ScriptStep
from game.performer.hands.arms import Point

SLIPS = {"slip": SLIP_OVER, "slip-through": SLIP_THROUGH, "take-back": SLIP_BACK}
SIDES = {None: 0, "near": NEAR, "far": FAR}


class Grip(NamedTuple):
    """Each is the key of a script's step that has the same name."""

    fingers: str = ""
    pinch: str = ""
    thumb: Point = (0.0, 0.06)
    throw_thumb: Point = (0.0, 0.06)
    free_wrist: Point = (0.11, -0.04)
    throw_wrist: Point = (-0.11, -0.04)
    cast: bool = False
    grind: str = ""

    def after(self, step: ScriptStep) -> "Grip":
        return Grip._make(
            now if (new := getattr(step, key)) is None else new for key, now in zip(self._fields, self, strict=True)
        )


def hand_commands(
    grip: Grip, step: ScriptStep, is_acting: bool, length: float, sense: int
) -> tuple[HandCommand, HandCommand]:
    """All that stays the same through a step, for the throw hand and the free hand."""
    action, hands = step.action if is_acting else None, []
    for letters, thumb, wrist in (("THU", grip.throw_thumb, grip.throw_wrist), ("FGV", grip.thumb, grip.free_wrist)):
        finger, thumb_state, wrist_state = (_state(letter, grip.fingers) for letter in letters)
        grinds = letters[0] == grip.grind
        wrist_x, wrist_y = in_millimetres(wrist, length, sense) if wrist_state or grinds else (0, 0)
        hands.append(
            HandCommand(
                0, 0, *in_millimetres(thumb, length, sense), finger, thumb_state, _pinch(letters, grip.pinch),
                slip=SLIPS.get(action or "", 0) if letters[0] == step.by else 0,
                wrist_x=wrist_x, wrist_y=wrist_y, wrist=wrist_state, grind=int(grinds),
            )
        )  # fmt: skip
    thrower = hands[0]._replace(
        catch_run=step.catch, bind=action == "bind", tug=action == "tug", let_pass=action == "let-pass",
        twist=action == "twist", release=action == "release", reject=action == "reject", cast=grip.cast,
        side=SIDES[step.side],
    )  # fmt: skip
    return thrower, hands[1]


def _state(letter: str, fingers: str) -> int:
    return SOLID if letter in fingers else CARRY if letter.lower() in fingers else WITHDRAWN


def in_millimetres(offset: Point, length: float, sense: int) -> tuple[int, int]:
    scale = length * THUMB_PER_METRE
    return round(offset[0] * scale) * sense, round(offset[1] * scale)


def _pinch(letters: str, pinch: str) -> int:
    return PINCH_FINGER if letters[0] in pinch else PINCH_THUMB if letters[1] in pinch else 0
