"""The trunk stands behind the string's plane and leans after the hands. The arms are then solved to fit."""

from collections.abc import Sequence
from math import copysign, hypot, sqrt
from typing import NamedTuple

from components.vector import Vec
from systems.physics.stage_places import finger_places
from systems.rendering.rig import skeleton
from systems.rendering.rig.dance import BESIDE, FRONT_YAW, Dance
from systems.rendering.rig.gestures import Gesture
from systems.rendering.rig.hands import RiggedHand
from systems.rendering.rig.mood import Mood
from systems.rendering.rig.moves import scaled
from systems.rendering.rig.skeleton import FOREARM, UPPER_ARM, Bone, bone, sided
from systems.rendering.scene import Scene
from systems.rendering.vectors import (
    UP,
    Axes,
    Vector,
    along,
    clamped,
    dot,
    facing,
    minus,
    mixed,
    placed,
    smooth_step,
    square_to,
    turned,
    unit,
)

BEHIND = 0.44  # m from the plane
DEEPEST = 0.42  # m of crouch
REACH = UPPER_ARM + FOREARM - 0.004


class Trunk(NamedTuple):
    chest: Vector
    axes: Axes
    yaw: float
    pitch: float
    roll: float
    shrugs: tuple[float, float]
    spun: float = 0.0  # the part of the yaw that the hips share in full


def trunk_for(scene: Scene, turn: float, mood: Mood, dance: Dance) -> Trunk:
    """Return the trunk's preferred pose. It partly follows the hands of a moment ago, which makes it look heavy."""
    fingers = (*finger_places(scene.pose), *finger_places(scene.trail[0]))
    right, left, was_right, was_left = (Vec(x, y) for x, y, _ in fingers)
    middle, height = (right + left + was_right + was_left) / 4
    tilt, parted = (left - right + was_left - was_right).y / 2, clamped(abs(left.x - right.x) - 0.55, 0.0, 0.5)
    # A hand that reaches far across needs the trunk square behind it, so the dance gives way. A turn starts gently.
    step = scaled(dance.body, 1 - 0.8 * smooth_step((max(right.x, -left.x) - 0.12) / 0.35))
    turn = copysign(smooth_step(abs(turn)), turn)
    crouch = 0.55 * max(0.0, -0.1 - height) + 0.022 + mood.dip
    yaw = turn * FRONT_YAW * (1 - 1.4 * parted) + (0.45 * middle + 0.5 * step.yaw) * (1 - abs(turn)) + 0.5 * step.yaw
    pitch = 0.07 + min(0.4, 1.3 * crouch) - 0.25 * max(0.0, height) + 0.12 * mood.dismay - 0.14 * mood.delight
    pitch, roll = min(0.5, pitch + step.pitch), 0.16 * tilt - 0.15 * middle + 0.7 * mood.sway + step.roll
    across = 0.35 * middle - BESIDE * turn + 0.5 * mood.sway + step.shift
    chest = (across, -min(DEEPEST, crouch + step.sink), 0.04 * abs(turn) - BEHIND + dance.depth)
    return Trunk(chest, turned(yaw, pitch, roll), yaw, pitch, roll, dance.shrugs)


def rough_elbow(trunk: Trunk, side: int) -> Vector:
    return placed(trunk.axes, sided((0.27, -0.06, 0.06), side), trunk.chest)


def _collar(trunk: Trunk, side: int, wrist: Vector) -> tuple[Vector, Vector]:
    """Return the collar bone's root and direction. The shoulder follows a distant hand, above all one far across."""
    root, out = placed(trunk.axes, sided(skeleton.COLLAR, side), trunk.chest), placed(trunk.axes, (2 * side - 1, 0, 0))
    offset = minus(wrist, along(root, out, skeleton.COLLAR_BONE))
    far = sqrt(dot(offset, offset))
    rolled = 0.42 * smooth_step((far - 0.36) / 0.25) + 0.45 * smooth_step((-dot(offset, out) - 0.15) / 0.4)
    return root, unit(along(along(out, trunk.axes[1], trunk.shrugs[side]), unit(offset), rolled))


def _grind_elbow(hand: RiggedHand, gesture: Gesture) -> Vector:
    """Return the elbow's place during a grind, which is in line with the wrist, as it is in the simulation."""
    x, y, _ = unit((*gesture.wrist, 0.0))
    return along(hand.wrist, unit(hand.tilt.on_stage(x, y, -0.5)), FOREARM)


def _moved_for_grind(trunk: Trunk, side: int, hand: RiggedHand, gesture: Gesture) -> Trunk:
    """Move the trunk so that the shoulder is an upper arm's length from the elbow of the arm in a grind."""
    elbow, shoulder = _grind_elbow(hand, gesture), along(*_collar(trunk, side, hand.wrist), skeleton.COLLAR_BONE)
    wanted = along(elbow, unit(along(minus(shoulder, elbow), UP, 0.05)), UPPER_ARM)
    return trunk._replace(chest=along(trunk.chest, minus(wanted, shoulder), gesture.grinding))


def within_reach(trunk: Trunk, hands: Sequence[RiggedHand], gestures: Sequence[Gesture]) -> Trunk:
    """Pull the trunk towards each hand that is out of reach, mostly along the plane to keep it off the string."""
    for side, gesture in enumerate(gestures):
        trunk = _moved_for_grind(trunk, side, hands[side], gesture) if gesture.grinding else trunk
    for _ in range(24):
        chest = trunk.chest
        for side, hand in enumerate(hands):
            x, y, z = minus(hand.wrist, along(*_collar(trunk, side, hand.wrist), skeleton.COLLAR_BONE))
            if (short := hypot(x, y, z) - REACH + 0.006) > 0.002:
                chest = along(chest, unit((x, y, 0.5 * z)), short)
        if chest is trunk.chest:
            break
        trunk = trunk._replace(chest=chest)
    return trunk


def limb(root: Vector, tip: Vector, upper: float, lower: float, pole: Vector) -> tuple[Vector, Vector, Vector]:
    """Return a limb's middle joint, the way it points, and the nearest reach to `tip`, by the law of cosines."""
    offset = minus(tip, root)
    span, way = clamped(sqrt(dot(offset, offset)), 0.08, upper + lower - 1e-4), unit(offset)
    out, forward = square_to(way, pole), (upper * upper - lower * lower + span * span) / (2 * span)
    joint = along(along(root, way, forward), out, sqrt(upper * upper - forward * forward))
    return joint, out, along(root, way, span)


def arm(
    trunk: Trunk, side: int, hand: RiggedHand, gesture: Gesture, wanted: Vector = UP, share: float = 0.0
) -> tuple[list[Bone], Vector]:
    """Return the collar bone, the upper arm and the forearm, and the place of the wrist that they reach.

    The elbow goes this share of the way from its natural place to the one that is `wanted`.
    """
    (root, out), (across, up, ahead) = _collar(trunk, side, hand.wrist), trunk.axes
    if share:
        out = unit(mixed(out, placed(trunk.axes, (2 * side - 1, 0, 0)), share))
    shoulder, way = along(root, out, skeleton.COLLAR_BONE), 2 * side - 1
    # The elbow hangs down and out, and comes forward as the hand goes across, or the arm would be in the chest.
    crossing = clamped(-way * dot(minus(hand.wrist, shoulder), across) / 0.3, 0.0, 1.0)
    pole = placed(trunk.axes, (way * (0.7 + 1.5 * trunk.shrugs[side]), -1.0, 1.1 * crossing - 0.35))
    in_line = unit(minus(along(hand.wrist, hand.axes[1], FOREARM), mixed(shoulder, hand.wrist, 0.5)))
    pole = along(unit(pole), in_line, 0.35)
    if gesture.grinding:
        pole = mixed(pole, unit(minus(_grind_elbow(hand, gesture), shoulder)), gesture.grinding)
    if share:
        pole = mixed(pole, unit(minus(wanted, mixed(shoulder, hand.wrist, 0.5))), share)
    elbow, point, wrist = limb(shoulder, hand.wrist, UPPER_ARM, FOREARM, pole)
    fold, outwards = (-point[0], -point[1], -point[2]), (way * out[0], way * out[1], way * out[2])
    collar = bone(root, facing(square_to(outwards, up), square_to(outwards, ahead)))
    upper_arm = bone(shoulder, facing(minus(shoulder, elbow), fold))
    forearm = bone(elbow, facing(minus(elbow, wrist), along(fold, hand.axes[2], 0.8)))
    return [collar, upper_arm, forearm], wrist
