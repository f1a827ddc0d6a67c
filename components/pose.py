"""All that a picture needs of one tick. Live play and replays are both drawn from these."""

from typing import NamedTuple

from components.hand import Hand, Stance
from components.string import END_ON_THUMB, FINGERS, FIRST_HOOK, FIRST_WRIST, YOYO_OFF, Contacts, String, path_of
from components.yoyo import Yoyo

Drape = tuple[tuple[tuple[float, float], ...], ...]  # the points of each run of a slack string, or none if it is taut


class HandPose(NamedTuple):
    x: float
    y: float
    thumb_x: float
    thumb_y: float
    finger: int
    thumb: int
    pinch: int
    wrist_x: float  # from the index finger, or 0 while the arm is out of the plane
    wrist_y: float
    grind: int


class YoyoPose(NamedTuple):
    x: float
    y: float
    spin: float
    lean: float
    yaw: float
    wound: float  # share of the string
    slack: float
    tension: float
    state: int
    hand: int
    front: bool
    sense: int
    loose_end: int
    start_x: float  # of the slipknot or the counterweight, from its hand
    start_y: float
    hook_x: float
    hook_y: float
    knots: int
    contacts: Contacts
    rope: tuple[tuple[float, float], ...]  # while the slack is flying

    @property
    def path(self) -> str:
        return path_of(self.state, self.contacts, self.hand, self.sense, self.loose_end)


class Pose(NamedTuple):
    stance: float
    hands: tuple[HandPose, ...]
    yoyos: tuple[YoyoPose, ...]

    def place_of(self, body: int, yoyo: YoyoPose) -> tuple[float, float]:
        """Of a body that this yo-yo's string touches."""
        if body < FINGERS:
            hand = self.hands[body // 2]
            return (hand.thumb_x, hand.thumb_y) if body % 2 else (hand.x, hand.y)
        if FIRST_WRIST <= body < FIRST_HOOK:
            hand = self.hands[body - FIRST_WRIST]
            return hand.x + hand.wrist_x, hand.y + hand.wrist_y
        return (yoyo.x, yoyo.y) if body < FIRST_HOOK else (yoyo.hook_x, yoyo.hook_y)

    def ends_of(self, yoyo: YoyoPose) -> tuple[tuple[float, float], tuple[float, float]]:
        hand = self.hands[yoyo.hand]
        last = {YOYO_OFF: 2 - 2 * yoyo.hand, END_ON_THUMB: 2 * yoyo.hand + 1}.get(yoyo.loose_end, FINGERS)
        return (hand.x + yoyo.start_x, hand.y + yoyo.start_y), self.place_of(last, yoyo)

    def places(self) -> list[tuple[float, float]]:
        """Of everything that a picture has to hold."""
        weights = [(self.hands[y.hand].x + y.start_x, self.hands[y.hand].y + y.start_y) for y in self.yoyos]
        return [(hand.x, hand.y) for hand in self.hands] + [(yoyo.x, yoyo.y) for yoyo in self.yoyos] + weights


def pose_of(stance: Stance, hands: list[Hand], yoyos: list[Yoyo], strings: list[String]) -> Pose:
    yoyo_poses = (
        YoyoPose._make((*yoyo_figures(yoyo, string, hands[string.hand]), string.contacts, string.rope))
        for yoyo, string in zip(yoyos, strings, strict=True)
    )
    return Pose(stance.x, tuple(map(HandPose._make, map(hand_figures, hands))), tuple(yoyo_poses))


def hand_figures(hand: Hand) -> tuple[float, ...]:
    """The numbers of a HandPose, which a recording takes as they are."""
    command, x, y = hand.command, hand.x, hand.y
    across, up = (hand.wrist_x - x, hand.wrist_y - y) if command.wrist or command.grind else (0.0, 0.0)
    return x, y, hand.thumb_x, hand.thumb_y, command.finger, command.thumb, command.pinch, across, up, command.grind


def yoyo_figures(yoyo: Yoyo, string: String, hand: Hand) -> tuple[float, ...]:
    """A YoyoPose's numbers, in the order of its fields. The hand is the one that wears the string."""
    hook_x, hook_y = string.hook
    return (
        yoyo.x, yoyo.y, yoyo.spin, yoyo.lean, yoyo.yaw, string.wound / string.length, string.slack, string.tension,
        yoyo.state, string.hand, yoyo.plane == "front", string.sense, string.loose_end, string.start[0] - hand.x,
        string.start[1] - hand.y, hook_x, hook_y, string.knots,
    )  # fmt: skip


def between(earlier: Pose, later: Pose, share: float) -> Pose:
    """Only places are blended; whatever is counted or switched is the later pose's."""

    def mix(a: float, b: float) -> float:
        return a + (b - a) * share

    hands = tuple(
        b._replace(
            x=mix(a.x, b.x), y=mix(a.y, b.y), thumb_x=mix(a.thumb_x, b.thumb_x), thumb_y=mix(a.thumb_y, b.thumb_y)
        )
        for a, b in zip(earlier.hands, later.hands, strict=True)
    )
    yoyos = tuple(b._replace(x=mix(a.x, b.x), y=mix(a.y, b.y)) for a, b in zip(earlier.yoyos, later.yoyos, strict=True))
    return Pose(mix(earlier.stance, later.stance), hands, yoyos)
