"""This module decides what each camera keeps in the picture, and where the camera stands."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from math import cos, exp, floor, inf, sin
from typing import NamedTuple

from components.command import TICK_RATE
from components.definitions.looks import CameraName
from components.music import BEATS_PER_BAR
from components.pose import AT_REST, FigurePose, Pose
from components.vector import Vec
from components.yoyo import HELD
from systems.physics.stage_places import Tilt, finger_places, places_of, tilt_of
from systems.rendering.lens import Lens, fitted_eye, looking, orbiting
from systems.rendering.rig.simulated import share_of
from systems.rendering.scene import Scene
from systems.rendering.vectors import Vector, along, clamped, mixed, smooth_step

Box = tuple[float, float, float, float]  # metres to the left, down, to the right and up

WIDE_ZOOM, WIDE_HEIGHT = 240.0, -0.1  # units in a metre; m, at the middle of the screen
FORESIGHT = 0.17  # s of the yo-yo's flight that are kept in the picture
WIDENING, NARROWING, PATIENCE = 13.0, 2.4, 0.8  # /s, /s, and the s for which an edge waits before it comes in
READY = (Vec(-0.7, -0.65), Vec(0.7, 0.5))  # These are shown before a throw, so the camera need not leap back for it.
THROW: Box = (1.25, 1.28, 1.25, 0.82)  # A steady camera has room for the feet, a throw to either side, and most hops.
HAND_PLAY: Box = (1.02, 0.98, 1.02, 0.72)  # A head-on camera has room for the hands and a hanging yo-yo, and no more.
RETURNING = 1.5  # /s at which a steady camera comes back to THROW, between throws
CLEARANCE = 0.05  # m from the middle of a yo-yo to the edge of a steady camera's frame
HAND_LENGTH = 0.16  # m
BARS_A_SHOT = 2
FIRST_PERSON_FOCAL = 580.0
OVERLOOKING = 0.55  # rad above level from which the camera looks down on horizontal play
RISING = 3.2  # /s at which the camera follows a tilt
DEEP, TILTED = 0.15, 0.3  # m of depth and rad of tilt; beyond either, the frame is fitted in three dimensions


class Shot(NamedTuple):
    bearing: float  # rad, for a right-handed player
    elevation: float
    focal: float  # units in a metre, a metre away
    closest: float  # the greatest zoom, in units in a metre
    least: Box  # the box that the shot always shows
    has_face: bool = True


HANDS: Box = (0.0, -1.0, 0.0, -1.0)  # This box is empty, so a shot that has it shows only the play.
FIGURE: Box = (0.7, 1.4, 0.7, 0.9)
CROWN, HEAD_DEPTH = 0.665, 0.38  # m: the top of the tallest hair or hat, and how far it is behind the string
NAPE = 0.52  # m behind the string. From above, the back of the head is its highest part in the picture.
LOWEST_ANGLE = -0.38  # rad. Close up, the play camera looks up at the hands, which brings the head into the picture.
HEAD_ROOM = 0.26  # m to each side, within which the head moves as the performer dances
SHOTS = {
    "play": Shot(0.15, -0.12, 1040.0, 1560.0, HANDS),
    "close": Shot(0.32, -0.06, 1700.0, 2400.0, HANDS, has_face=False),
    "wide": Shot(0.0, 0.05, 1300.0, WIDE_ZOOM, FIGURE),
}
BROADCAST = (
    Shot(0.0, 0.07, 1300.0, 300.0, FIGURE),
    Shot(0.45, -0.1, 1300.0, 1000.0, HANDS),
    Shot(-0.3, 0.1, 1600.0, 1700.0, HANDS, has_face=False),
    Shot(-0.5, -0.22, 800.0, 450.0, (0.4, 0.9, 0.4, 0.6)),
    Shot(0.1, -0.05, 1150.0, 1300.0, HANDS),
    Shot(0.6, 0.3, 1100.0, 330.0, FIGURE),
    Shot(0.35, -0.12, 1500.0, 1900.0, HANDS, has_face=False),
    Shot(-0.4, 0.0, 1500.0, 900.0, HANDS),
)
DRIFT = 0.16  # rad through which a broadcast shot moves


def _within(own: Tilt, places: list[Vector]) -> list[Vector]:
    return [own.in_plane(*place) for place in places] if own.sine else places


def _is_tip_out(pose: Pose) -> bool:
    return bool(pose.hands[0].tip or pose.hands[1].tip)


def _figure_places(figure: FigurePose) -> list[Vector]:
    """Return the crown and a place below the hips. A body that has come up to the string is part of the trick."""
    share, lifted = share_of(figure), max(figure.right_leg, figure.left_leg)
    crown, knee = CROWN - 0.2 * figure.bow, -0.42 - 0.3 * lifted
    return [(figure.aside, share * crown, 0.2 * share * figure.bow), (figure.aside, share * knee, 0.2 * lifted)]


def _needed(pose: Pose, earlier: Pose, own: Tilt) -> tuple[float, ...]:
    """Return the box round the hands, the yo-yo and where it is going, and the whole swing of an open string.

    It is measured in the camera's own plane, and ends with the metres behind that plane and in front of it.
    """
    places, tilt = places_of(pose), tilt_of(pose.tilt)
    for yoyo, was in zip(pose.yoyos, earlier.yoyos, strict=True):
        if yoyo.state != HELD and was.state != HELD:
            hand, ahead = pose.hands[yoyo.hand], (yoyo.position - was.position) * (FORESIGHT * TICK_RATE)
            soon = yoyo.position + Vec(clamped(ahead.x, -0.3, 0.3), clamped(ahead.y, -0.2, 0.3))
            places.append(tilt.on_stage(*soon, yoyo.depth))
            if not yoyo.contacts and not yoyo.loose_end and not (pose.tilt and _is_tip_out(pose)):
                x, y = hand.position
                places.append(tilt.on_stage(x, y - (yoyo.position - hand.position).length(), hand.depth))
        elif yoyo.state == HELD:
            places += (tilt.on_stage(x, y, 0.0) for x, y in READY)
    if _is_tip_out(pose):  # The hand is under a finger that points up, and is part of the trick.
        places += ((x, y - HAND_LENGTH, z) for x, y, z in finger_places(pose))
    places += _figure_places(pose.figure) if pose.figure != AT_REST else ()
    xs, ys, zs = zip(*_within(own, places), strict=True)
    return 0.1 - min(xs), 0.048 - min(ys), max(xs) + 0.1, max(ys) + 0.09, max(0.0, -min(zs)), max(0.0, *zs)


@dataclass(slots=True)
class Camera:
    name: CameraName = "play"
    screen: tuple[float, float] = (640.0, 360.0)  # where its picture is centred
    room: tuple[float, float] = (900.0, 700.0)  # units within which it keeps the play
    bottom: float = 720.0  # of its picture
    is_steady: bool = False  # If so, the play camera holds its frame, for a player who has a lane to watch.
    is_head_on: bool = False  # If so, it never moves at all, and a hand can be exactly under the mouse.
    bearing: float = 0.5  # This and the next two place the orbit camera.
    elevation: float = 0.15
    nearness: float = 1.0
    edges: list[float] = field(default_factory=lambda: [0.3] * 4 + [0.0] * 2)  # a Box, and then behind and in front
    waits: list[float] = field(default_factory=lambda: [0.0] * 6)
    tilt: float = 0.0  # of its own plane, in which the edges are measured
    tilt_ahead: float = 0.0  # This follows the plane of play, and `tilt` follows this, so it starts and stops gently.

    @property
    def holds_still(self) -> bool:
        return self.is_steady and self.name == "play"

    def fill(self, width: float, height: float, sides: float = 0.0, foot: float = 0.0, head: float = 0.0) -> None:
        """Fit the picture to a screen of this size, less a margin at each side, along the foot and along the top."""
        self.bottom = height - foot
        self.screen, self.room = (width / 2, (self.bottom + head) / 2), (width - 2 * sides, self.bottom - head - 8)

    def follow(self, earlier: Pose, pose: Pose, seconds: float, still: bool = False) -> None:
        """Move the edges after two poses that are a tick apart. An edge widens at once, but waits to narrow."""
        if pose.tilt or self.tilt:
            wanted = 0.0 if _is_tip_out(pose) else pose.tilt  # From above, a yo-yo would hide the finger under it.
            self._follow_tilt(wanted, seconds / 2 if still else seconds)
        if self.holds_still:
            self._hold(pose, seconds)
            return
        patience, narrowing = (4 * PATIENCE, NARROWING / 4) if still else (PATIENCE, NARROWING)
        for side, needed in enumerate(_needed(pose, earlier, tilt_of(self.tilt))):
            edge = self.edges[side]
            if edge == needed == 0:
                continue
            self.waits[side] = (
                patience if needed > max(edge - 0.03, edge / 2 if side > 3 else -inf) else self.waits[side] - seconds
            )
            rate = WIDENING if needed > edge else narrowing * clamped(-2 * self.waits[side], 0.0, 1.0)
            self.edges[side] = needed if seconds > patience else edge + (needed - edge) * (1 - exp(-rate * seconds))

    def _follow_tilt(self, wanted: float, seconds: float) -> None:
        share = 1 - exp(-RISING * seconds)
        self.tilt_ahead += (wanted - self.tilt_ahead) * share
        self.tilt += (self.tilt_ahead - self.tilt) * share
        if not wanted and abs(self.tilt) + abs(self.tilt_ahead) < 1e-4:
            self.tilt = self.tilt_ahead = 0.0

    def _hold(self, pose: Pose, seconds: float) -> None:
        """Keep one frame. An edge goes out only for play that would leave it, and stays until the throw is over."""
        is_over = all(yoyo.state == HELD for yoyo in pose.yoyos)
        xs, ys, zs = zip(*_within(tilt_of(self.tilt), places_of(pose)), strict=True)
        for side, reach in enumerate((-min(xs), -min(ys), max(xs), max(ys))):
            spare = max(0.0, self.edges[side] - THROW[side]) * exp(-RETURNING * seconds * is_over)
            self.edges[side] = max(THROW[side] + spare, reach + CLEARANCE)
        for side, reach in ((4, -min(zs)), (5, max(zs))):  # The frame has room for some depth, so these need not leap.
            rate = RISING if reach > self.edges[side] else RETURNING * (1.0 if is_over else 0.3)
            self.edges[side] += (max(0.0, reach) - self.edges[side]) * (1 - exp(-rate * seconds))

    def cycle(self, names: Sequence[CameraName]) -> None:
        self.name = names[(names.index(self.name) + 1) % len(names) if self.name in names else 0]

    def turn(self, bearing: float, elevation: float, nearer: float = 0.0) -> None:
        self.name, self.bearing = "orbit", self.bearing + bearing
        self.elevation = clamped(self.elevation + elevation, -0.3, 1.3)
        self.nearness = clamped(self.nearness * exp(nearer), 0.3, 3.0)

    def _shot(self, scene: Scene, still: bool) -> Shot:
        if self.name == "orbit":
            bearing = self.bearing * scene.pose.yoyos[0].sense
            return Shot(bearing, self.elevation, 1200.0, 700 * self.nearness, HANDS, self.nearness < 1.5)
        if self.name == "broadcast" and not still:
            shots = max(0.0, scene.beat) / (BARS_A_SHOT * BEATS_PER_BAR)
            shot = BROADCAST[floor(shots) % len(BROADCAST)]
            return shot._replace(bearing=shot.bearing + DRIFT * (shots % 1 - 0.5) * (-1) ** floor(shots))
        shot = SHOTS.get(self.name, SHOTS["play"])
        if shot is not SHOTS["play"]:
            return shot
        closeness = smooth_step((1.0 - self.edges[1] - self.edges[3]) / 0.75)
        return shot._replace(elevation=shot.elevation + (LOWEST_ANGLE - shot.elevation) * closeness)

    def lens(self, scene: Scene, turn: float, eyes: Vector, still: bool) -> Lens:
        """Return the lens for a scene. `turn` is the way that the performer faces, and `eyes` is their place."""
        shot, (left, down, right, up, behind, in_front) = self._shot(scene, still), self.edges
        if self.name == "first-person":
            aside, height = 0.3 * (right - left) + 0.1 * turn, clamped(0.3 * (up - down), -0.3, 0.1)
            target = tilt_of(self.tilt).on_stage(aside, height, 0.05)
            return looking(along(eyes, (0.0, 0.02, 0.03)), target, FIRST_PERSON_FOCAL * self.room[1] / 640, self.screen)
        if self.is_head_on and self.name == "play":
            zoom, target = self._fixed_framing()
            return looking(orbiting(target, 0.0, 0.0, shot.focal / zoom), target, shot.focal, self.screen)
        if self.tilt > 0 and self.name != "orbit":
            rise = smooth_step(sin(self.tilt)) * (0.5 if self.name == "wide" else 1.0)
            shot = shot._replace(elevation=shot.elevation + (OVERLOOKING - shot.elevation) * rise)
        zoom, target = self._fixed_framing() if self.name == "wide" else self._framing(shot, turn)
        eye = orbiting(target, shot.bearing * scene.pose.yoyos[0].sense, shot.elevation, shot.focal / zoom)
        lens = looking((eye[0], max(eye[1], scene.floor + 0.25), eye[2]), target, shot.focal, self.screen)
        share = smooth_step(max((behind + in_front) / DEEP, abs(self.tilt) / TILTED))
        if share < 1e-6 or self.name == "wide":
            return lens
        x, y, z = mixed(lens.eye, fitted_eye(lens, self._corners(shot, turn), self.room, shot.closest), share)
        return lens._replace(eye=(x, max(y, scene.floor + 0.25), z))

    def _corners(self, shot: Shot, turn: float) -> list[Vector]:
        """Return the corners of the box that the edges make, and of whatever else the shot always shows."""
        (left, down, right, up, behind, in_front), own = self.edges, tilt_of(self.tilt)
        up = min(up, up * own.cosine + HEAD_DEPTH * abs(own.sine)) if self.holds_still else up  # The body is there.
        corners = [own.on_stage(*each) for each in product((-left, right), (-down, up), (-behind, in_front))]
        if shot.least != HANDS:
            corners += product((-shot.least[0], shot.least[2]), (-shot.least[1], shot.least[3]), (0.0,))
        if shot.has_face:
            corners += product((-HEAD_ROOM - 0.2 * turn, HEAD_ROOM - 0.2 * turn), (CROWN,), (-HEAD_DEPTH, -NAPE))
        return corners

    def _framing(self, shot: Shot, turn: float) -> tuple[float, Vector]:
        """Return the zoom and the target. The head's apparent size depends on the zoom, so the two are iterated."""
        left, down, right, highest = map(max, self.edges[:4], shot.least)
        if shot.has_face:
            left, right = max(left, HEAD_ROOM + 0.2 * turn), max(right, HEAD_ROOM - 0.2 * turn)
        up, level, tilt = highest, cos(shot.elevation), sin(shot.elevation)
        for _ in range(6):
            zoom, middle = min(shot.closest, self.room[0] / (left + right), self.room[1] / (down + up)), (up - down) / 2
            above, behind = (CROWN - middle) * level + HEAD_DEPTH * tilt, HEAD_DEPTH * level - (CROWN - middle) * tilt
            crown = middle + above * shot.focal / (shot.focal + behind * zoom)
            up = max(highest, crown) if shot.has_face else highest
        return zoom, ((right - left) / 2, (up - down) / 2, 0.0)

    def _fixed_framing(self) -> tuple[float, Vector]:
        """Return the zoom and the target of the wide camera if that is in use, or else of the head-on one."""
        if self.name == "wide":
            return WIDE_ZOOM * min(self.room[0] / 600, max(1.0, self.room[1] / 700)), (0.0, WIDE_HEIGHT, 0.0)
        left, down, right, up = HAND_PLAY
        return min(self.room[0] / (left + right), self.room[1] / (down + up)), (0.0, (up - down) / 2, 0.0)

    def pointed_at(self, x: float, y: float) -> tuple[float, float]:
        """Convert a point on the canvas to metres. A fixed framing is used, since a moving one would move the hand."""
        zoom, (_, height, _) = self._fixed_framing()
        return (x - self.screen[0]) / zoom, height - (y - self.screen[1]) / zoom
