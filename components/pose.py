"""A pose holds all that a picture needs of one tick. Live play and replays are both drawn from poses.

A field that is marked `Stored` is the kernel's channel of the same name, which kernel.h describes. Marking it is all
that it takes for the live pose to have it, and for a replay's track to store it.
"""

from typing import Annotated, NamedTuple

from components.bodies import BODIES, LIMB_RADII, BodyKind, body_of
from components.string import END_ON_THUMB, YOYO_OFF, Contacts, path_of
from components.vector import ZERO, Vec

Rope = tuple[Vec, ...]
Place = tuple[float, float, float]  # on the stage; systems/physics/stage_places.py finds these from a pose
Drape = tuple[tuple[Place, ...], ...]  # the points of each run of a slack string, or none if it is taut


class Stored(NamedTuple):
    """This marker says how a replay's track stores a channel as whole numbers."""

    units: int = 1  # in one SI unit
    prefix: str = ""  # of the two columns of a vector, before x and y


PLACE = 5000  # whole units in a metre
Whole = Annotated[int, Stored()]
Fine = Annotated[float, Stored(1000)]  # an angle or a share


class HandPose(NamedTuple):
    position: Annotated[Vec, Stored(PLACE)]
    thumb_offset: Annotated[Vec, Stored(PLACE, "thumb_")]
    finger: Whole
    thumb: Whole
    pinch: Whole
    wrist_offset: Annotated[Vec, Stored(PLACE, "wrist_")]
    grind: Whole
    depth: Annotated[float, Stored(PLACE)] = 0.0
    tip: Whole = 0
    give: Annotated[Vec, Stored(PLACE, "give_")] = ZERO
    give_depth: Annotated[float, Stored(PLACE)] = 0.0

    @property
    def thumb_tip(self) -> Vec:
        return self.position + self.thumb_offset


class YoyoPose(NamedTuple):
    position: Annotated[Vec, Stored(PLACE)]
    spin: Annotated[float, Stored(4)]
    lean: Annotated[float, Stored(500)]
    yaw: Annotated[float, Stored(200)]
    wound: Annotated[float, Stored(2000)]
    slack: Annotated[float, Stored(1000)]
    tension: Annotated[float, Stored(10)]
    state: Whole
    hand: Whole
    front: Whole
    sense: Whole
    loose_end: Whole
    start_offset: Annotated[Vec, Stored(PLACE, "start_")]
    hook: Annotated[Vec, Stored(PLACE, "hook_")]
    knots: Whole
    contacts: Contacts
    rope: Rope  # while the slack is flying
    depth: Annotated[float, Stored(PLACE)] = 0.0
    start_depth: Annotated[float, Stored(PLACE)] = 0.0
    hook_depth: Annotated[float, Stored(PLACE)] = 0.0
    tilt: Annotated[float, Stored(2000)] = 0.0
    behind: Whole = 0
    rope_depths: tuple[float, ...] = ()  # of the rope's points, or none if they all lie in the plane
    slot: int = 0  # its index among the yo-yos, which tells a contact on its own gap from one on another's

    @property
    def path(self) -> str:
        return path_of(self.state, self.contacts, self.hand, self.sense, self.loose_end, self.slot, self.behind)

    @property
    def last_body(self) -> int:
        """Return the body at the far end of this yo-yo's string."""
        if self.loose_end == YOYO_OFF:
            return body_of(BodyKind.FINGER, 1 - self.hand)
        if self.loose_end == END_ON_THUMB:
            return body_of(BodyKind.THUMB, self.hand)
        return body_of(BodyKind.YOYO, self.slot)


class FigurePose(NamedTuple):
    """The figure is all of the performer but the hands. Every field is 0 while it stands at rest."""

    aside: Annotated[float, Stored(PLACE)] = 0.0
    ahead: Annotated[float, Stored(PLACE)] = 0.0
    turn: Fine = 0.0
    bow: Fine = 0.0
    right_arm: Fine = 0.0
    left_arm: Fine = 0.0
    right_leg: Fine = 0.0
    left_leg: Fine = 0.0
    right_bearing: Fine = 0.0
    left_bearing: Fine = 0.0
    neck: Annotated[Vec, Stored(PLACE, "neck_")] = ZERO
    right_arm_peg: Annotated[Vec, Stored(PLACE, "right_arm_")] = ZERO
    left_arm_peg: Annotated[Vec, Stored(PLACE, "left_arm_")] = ZERO
    right_leg_peg: Annotated[Vec, Stored(PLACE, "right_leg_")] = ZERO
    left_leg_peg: Annotated[Vec, Stored(PLACE, "left_leg_")] = ZERO

    def peg_of(self, kind: BodyKind, side: int) -> Vec:
        """Return where a limb goes through the plane of play."""
        if kind == BodyKind.ARM:
            return self.left_arm_peg if side else self.right_arm_peg
        return self.neck if kind == BodyKind.NECK else self.left_leg_peg if side else self.right_leg_peg


AT_REST = FigurePose()


class Pose(NamedTuple):
    stance: float
    hands: tuple[HandPose, ...]
    yoyos: tuple[YoyoPose, ...]
    figure: FigurePose = AT_REST

    @property
    def tilt(self) -> float:
        """Return the radians by which the plane of play is tilted from upright."""
        return self.yoyos[0].tilt

    def place_of(self, body: int, yoyo: YoyoPose) -> Vec:
        """Return the place of a body that this yo-yo's string touches."""
        kind, owner, _ = BODIES[body]
        match kind:
            case BodyKind.FINGER:
                return self.hands[owner].position
            case BodyKind.THUMB:
                return self.hands[owner].thumb_tip
            case BodyKind.WRIST:
                return self.hands[owner].position + self.hands[owner].wrist_offset
            case BodyKind.YOYO if owner != yoyo.slot and owner < len(self.yoyos):
                return self.yoyos[owner].position
        if kind in LIMB_RADII:
            return self.figure.peg_of(kind, owner)
        return yoyo.hook if kind == BodyKind.HOOK else yoyo.position

    def depth_of(self, body: int, yoyo: YoyoPose) -> float:
        """Return how far out of the plane that body is."""
        kind, owner, _ = BODIES[body]
        if kind in (BodyKind.FINGER, BodyKind.THUMB, BodyKind.WRIST):
            return self.hands[owner].depth
        if kind == BodyKind.YOYO and owner != yoyo.slot and owner < len(self.yoyos):
            return self.yoyos[owner].depth
        if kind in LIMB_RADII:
            return 0.0
        return yoyo.hook_depth if kind == BodyKind.HOOK else yoyo.depth

    def start_of(self, yoyo: YoyoPose) -> Vec:
        """Return the place of the slipknot or the counterweight of this yo-yo's string."""
        return self.hands[yoyo.hand].position + yoyo.start_offset

    def ends_of(self, yoyo: YoyoPose) -> tuple[Vec, Vec]:
        return self.start_of(yoyo), self.place_of(yoyo.last_body, yoyo)

    def places(self) -> list[Vec]:
        """Return the place of everything that a picture has to hold."""
        hands, yoyos = [hand.position for hand in self.hands], [yoyo.position for yoyo in self.yoyos]
        return [*hands, *yoyos, *map(self.start_of, self.yoyos)]


def stored_in(pose: type[HandPose | YoyoPose | FigurePose]) -> dict[str, tuple[type, Stored]]:
    """Return the type of each channel that a kind of pose has, and how it is stored."""
    marked = {name: kind for name, kind in pose.__annotations__.items() if hasattr(kind, "__metadata__")}
    return {name: (kind.__origin__, kind.__metadata__[0]) for name, kind in marked.items()}


def _blended(a: YoyoPose, b: YoyoPose, share: float) -> YoyoPose:
    """Blend a yo-yo's places. A plane that turns changes the lean within it, so the lean then goes with the tilt."""
    b = b._replace(position=a.position.towards(b.position, share))
    if a.depth == b.depth and a.start_depth == b.start_depth and a.tilt == b.tilt:
        return b
    return b._replace(
        depth=a.depth + (b.depth - a.depth) * share,
        start_depth=a.start_depth + (b.start_depth - a.start_depth) * share,
        tilt=a.tilt + (b.tilt - a.tilt) * share,
        lean=b.lean if a.tilt == b.tilt else a.lean + (b.lean - a.lean) * share,
    )


def _blended_figure(a: FigurePose, b: FigurePose, share: float) -> FigurePose:
    if a == b:
        return b
    return FigurePose._make(y if isinstance(y, Vec) else x + (y - x) * share for x, y in zip(a, b, strict=True))  # type: ignore[operator]


def between(earlier: Pose, later: Pose, share: float) -> Pose:
    """Blend the places of two poses. Every other field is taken from the later pose."""
    hands = []
    for a, b in zip(earlier.hands, later.hands, strict=True):
        thumb_offset, depth = a.thumb_offset.towards(b.thumb_offset, share), a.depth + (b.depth - a.depth) * share
        b = b._replace(give=a.give.towards(b.give, share)) if b.tip else b
        hands.append(b._replace(position=a.position.towards(b.position, share), thumb_offset=thumb_offset, depth=depth))
    pairs = zip(earlier.yoyos, later.yoyos, strict=True)
    yoyos = tuple(_blended(a, b, share) for a, b in pairs)
    figure = _blended_figure(earlier.figure, later.figure, share)
    return Pose(earlier.stance + (later.stance - earlier.stance) * share, tuple(hands), yoyos, figure)
