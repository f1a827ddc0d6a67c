"""A hand is built backwards from its index finger, in the plane of play, and is then tilted with that plane.

The simulation places the finger. The picture only slides it across the plane, to withdraw it or to pass the other hand.
"""

from collections.abc import Callable
from math import atan2, cos, dist, hypot, pi, sin, sqrt
from typing import NamedTuple

from components.pose import HandPose, Pose
from systems.physics.stage_places import UPRIGHT, Tilt, axis_of, tilt_of
from systems.rendering.rig.digits import THUMB_REACH, Fingers, Thumb, fingers_of, thumb_to
from systems.rendering.rig.gestures import Gesture
from systems.rendering.rig.skeleton import DIGITS, sided
from systems.rendering.vectors import UP, Axes, Vector, along, clamped, dot, facing, minus, mixed, placed, swung, unit

RAISED = 0.27  # the slope at which fingers point upwards, which sets their wraps at different heights
LAID_BACK = 0.5  # the slope by which fingers in a flat plane lean towards the viewer, which spares the wrist
PRONATED = 0.3  # rad by which the thumb's edge is turned inwards
OVER_AND_UNDER, PASSING = 0.6, 0.045  # the slope and the metres of depth that keep crossed hands apart
WITHDRAWN_BY = 0.05  # m behind the plane
TO_FINGERTIP, TO_THUMB_TIP = 0.021, 0.011  # m from where string lies on each to the middle of its end
INTO_THE_RIM: Vector = (0.0, 0.3, 0.3)  # added to the yo-yo's axis, for the way that a thumb in its cup points
THUMB_AT_REST: Vector = (-0.03, -0.088, 0.068)
THUMB_ON_YOYO: Vector = (-0.045, -0.08, 0.052)
PALM: Vector = (-0.037, -0.098, 0.004)  # the middle of a held yo-yo


class RiggedHand(NamedTuple):
    wrist: Vector
    axes: Axes
    fingers: Fingers
    thumb: Thumb
    touch: Vector  # where string lies on the index finger
    way: Vector
    palm: Vector
    tilt: Tilt = UPRIGHT  # of the plane that it was built in


def _aim(pose: Pose, side: int, elbow: Vector, gesture: Gesture) -> tuple[Vector, float]:
    """Return the direction from the wrist to the knuckles, and how far the hand moves in depth to pass the other."""
    place, apart, inwards = pose.hands[side].position, pose.hands[0].position - pose.hands[1].position, 1 - 2 * side
    across = clamped(1.1 * (place.x - elbow[0]) * inwards + 0.1, -0.9, 0.5) - 0.8 * gesture.pinching
    crossed = clamped((apart.x + 0.09) / 0.09, 0.0, 1.0) * clamped(2 - abs(apart.y) / 0.12, 0.0, 1.0)
    is_over = inwards * clamped((apart.y + 0.06) / 0.02, -1.0, 1.0)
    slope = clamped(RAISED + 1.6 * place.y, -0.7, 1.1) * cos(pose.tilt) - LAID_BACK * sin(pose.tilt)
    slope = slope * (1 - 0.6 * crossed) - OVER_AND_UNDER * crossed * is_over
    nearness = clamped(1.5 - apart.length() / 0.06, 0.0, 1.0)
    return unit((across * inwards, slope, 1.0)), PASSING * nearness * inwards


def _axes(hand: HandPose, side: int, aim: Vector, gesture: Gesture, fingers: Fingers) -> Axes:
    """Return the hand's axes. Using the thumb rolls the hand, and using the wrist swings it round the finger."""
    roll = pi / 2 - PRONATED * (1 - 2 * side) + 0.9 * gesture.holding * (1 - 2 * side)
    if gesture.thumbing:
        x, y = hand.thumb_offset
        wanted, lean = atan2(y, x), clamped((hypot(x, y) - 0.055) / 0.125, 0.0, 0.9)
        roll += gesture.thumbing * ((wanted - roll + pi) % (2 * pi) - pi)
        aim = mixed(aim, (-lean * cos(wanted), -lean * sin(wanted), sqrt(1 - lean * lean)), gesture.thumbing)
    axes = facing((-aim[0], -aim[1], -aim[2]), (cos(roll), sin(roll), 0.0))
    if not gesture.wristing:
        return axes
    (x, y), now, length = gesture.wrist, unit(placed(axes, fingers.touch)), sqrt(dot(fingers.touch, fingers.touch))
    span = hypot(x, y) or 1.0
    flat = min(0.99, span / length + gesture.grinding)  # In a grind, only the direction matters.
    goal = unit(mixed(now, (-flat * x / span, -flat * y / span, sqrt(1 - flat * flat)), gesture.wristing))
    return swung(axes[0], now, goal), swung(axes[1], now, goal), swung(axes[2], now, goal)


def _thumb(hand: HandPose, side: int, wrist: Vector, axes: Axes, touch: Vector, gesture: Gesture) -> Thumb:
    root = placed(axes, sided(DIGITS["thumb"][0], side), wrist)
    goal = placed(axes, sided(mixed(THUMB_AT_REST, THUMB_ON_YOYO, gesture.holding), side), wrist)
    goal = mixed(goal, along(touch, axes[2], 0.017), gesture.pinching)
    if gesture.thumbing:
        aside = dist(hand.thumb_tip, root[:2])
        depth = root[2] + sqrt(max(0.0, (0.98 * THUMB_REACH) ** 2 - aside * aside))
        goal = mixed(goal, (*hand.thumb_tip, depth), gesture.thumbing)
    return thumb_to(root, goal, along(axes[2], axes[1], 0.7))


def hand_of(pose: Pose, side: int, elbow: Vector, gesture: Gesture, way: Vector = UP, share: float = 0.0) -> RiggedHand:
    """Pose one hand, given a rough place for its elbow. It is turned by this share towards the `way` of its forearm."""
    hand, fingers = pose.hands[side], fingers_of(side, *gesture[:3], gesture.grinding)
    aim, passing = _aim(pose, side, elbow, gesture)
    axes = _axes(hand, side, aim, gesture, fingers)
    if share:
        goal = unit(mixed(aim, way, share))
        axes = swung(axes[0], aim, goal), swung(axes[1], aim, goal), swung(axes[2], aim, goal)
    reach = placed(axes, fingers.touch)
    withdrawn = 1 - max(gesture.pointing, gesture.thumbing, gesture.wristing, gesture.holding)
    depth = passing - WITHDRAWN_BY * withdrawn + 0.02 * gesture.thumbing + 0.5 * gesture.wristing * reach[2]
    touch = (*hand.position, hand.depth + depth)
    wrist = minus(touch, reach)
    thumb = _thumb(hand, side, wrist, axes, touch, gesture)
    palm = placed(axes, sided(PALM, side), wrist)
    rigged = RiggedHand(wrist, axes, fingers, thumb, touch, placed(axes, fingers.way), palm)
    rigged = _held_to_cup(rigged, pose, side, gesture) if any(gesture.tips) else rigged
    tilt = tilt_of(pose.tilt)
    return _turned(rigged, lambda vector: tilt.on_stage(*vector))._replace(tilt=tilt) if pose.tilt else rigged


def _held_to_cup(rigged: RiggedHand, pose: Pose, side: int, gesture: Gesture) -> RiggedHand:
    """Move the hand so that the end of its finger or thumb is where the simulation has the tip, with its give."""
    hand, now = pose.hands[side], rigged.thumb.way
    if gesture.tips[1]:  # The thumb points into the cup, and goes round with it.
        inwards = unit(along(tilt_of(pose.tilt).in_plane(*axis_of(pose.yoyos[0])), INTO_THE_RIM, 1.0))
        goal = unit(mixed(now, inwards, gesture.tips[1]))
        rigged = _turned(rigged, lambda vector: swung(vector, now, goal))
    ends = along(rigged.touch, rigged.way, TO_FINGERTIP), along(rigged.thumb.touch, rigged.thumb.way, TO_THUMB_TIP)
    wrist = rigged.wrist
    for place, end, share in zip((hand.position, hand.thumb_tip), ends, gesture.tips, strict=True):
        wrist = along(wrist, minus((*(place + hand.give), hand.depth + hand.give_depth), end), share)
    return dragged(rigged, wrist)


def _turned(hand: RiggedHand, turned: Callable[[Vector], Vector]) -> RiggedHand:
    bones = [(turned(head), turned(x), turned(y), turned(z)) for head, x, y, z in hand.thumb.bones]
    thumb, (x, y, z) = Thumb(bones, turned(hand.thumb.touch), turned(hand.thumb.way)), map(turned, hand.axes)
    wrist, touch, way, palm = map(turned, (hand.wrist, hand.touch, hand.way, hand.palm))
    return hand._replace(wrist=wrist, axes=(x, y, z), thumb=thumb, touch=touch, way=way, palm=palm)


def dragged(hand: RiggedHand, wrist: Vector) -> RiggedHand:
    """Move a hand that its arm cannot reach to this wrist, so that no bone stretches. The string goes with it."""
    by, thumb = minus(wrist, hand.wrist), hand.thumb
    bones = [(along(head, by), x, y, z) for head, x, y, z in thumb.bones]
    thumb = Thumb(bones, along(thumb.touch, by), thumb.way)
    return hand._replace(wrist=wrist, thumb=thumb, touch=along(hand.touch, by), palm=along(hand.palm, by))
