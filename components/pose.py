"""All that a picture needs of one tick. Live play and replays are both drawn from these."""

from typing import NamedTuple

from components.hand import Hand, Stance
from components.string import Contacts, String, path_of
from components.yoyo import Yoyo


class HandPose(NamedTuple):
    x: float
    y: float
    thumb_x: float
    thumb_y: float
    finger: int
    thumb: int
    pinch: int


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
    contacts: Contacts

    @property
    def path(self) -> str:
        return path_of(self.state, self.contacts, self.hand, self.sense, self.loose_end)


class Pose(NamedTuple):
    stance: float
    hands: tuple[HandPose, ...]
    yoyos: tuple[YoyoPose, ...]

    def places(self) -> list[tuple[float, float]]:
        """Of everything that a picture has to hold."""
        weights = [(self.hands[y.hand].x + y.start_x, self.hands[y.hand].y + y.start_y) for y in self.yoyos]
        return [(hand.x, hand.y) for hand in self.hands] + [(yoyo.x, yoyo.y) for yoyo in self.yoyos] + weights


def pose_of(stance: Stance, hands: list[Hand], yoyos: list[Yoyo], strings: list[String]) -> Pose:
    hand_poses = [_hand_pose(hand) for hand in hands]
    yoyo_poses = [_yoyo_pose(yoyo, string, hands[string.hand]) for yoyo, string in zip(yoyos, strings, strict=True)]
    return Pose(stance.x, tuple(hand_poses), tuple(yoyo_poses))


def _hand_pose(hand: Hand) -> HandPose:
    command = hand.command
    return HandPose(hand.x, hand.y, hand.thumb_x, hand.thumb_y, command.finger, command.thumb, command.pinch)


def _yoyo_pose(yoyo: Yoyo, string: String, hand: Hand) -> YoyoPose:
    return YoyoPose(
        yoyo.x, yoyo.y, yoyo.spin, yoyo.lean, yoyo.yaw, string.wound / string.length, string.slack, string.tension,
        yoyo.state, string.hand, yoyo.plane == "front", string.sense, string.loose_end,
        string.start[0] - hand.x, string.start[1] - hand.y, string.contacts,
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
