"""How well a script did from one opening, as a cost that still slopes towards success when it fails.

A search cheats wherever it is allowed to, so this also charges for what a player would not do:
braking the yo-yo against a finger, yanking the string tight, leaving it loose, flailing, crowding the hands
together, letting the yo-yo hang still, or ending out of pose.
"""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from components.command import TICK_RATE, ticks
from components.definitions.elements import Element, Formation
from components.string import IN_HAND
from game.performer.hands.arms import Point

FAILURE = 3.0  # the least that failing costs; any tidy success costs less
PER_STEP_LEFT = 0.3
PER_GOAL_UNSEEN = 1.0
PER_SECOND = 0.45
PER_SECOND_OFF_RECORD = 30.0  # of one pass of a loop
PER_SECOND_UNJUDGED = 6.0  # by which the script ends before the judges have seen its mount held
PER_BLOW = 0.6
PER_POSE_ERROR = 2.0  # for each string length by which the hands end away from the formation's pose
PER_EFFORT = 0.05  # for each m^2/s of hand speed squared
PER_STRAIN = 0.6  # for each N s of tension above a firm pull
PER_SLACK = 5.0  # for each m s of loose string
PER_GRAZE = 300.0  # for each m s by which a whipping hand is in the yo-yo's way
PER_CROWDING = 30.0  # for each m s by which the hands, or a hand and the yo-yo, hide each other
PER_DAWDLE = 2.4  # for each second in which the yo-yo is out and hardly moves
PER_SWAY = 4.0  # for each m^2/s of swinging that a mount is left with, which the next element would have to cope with
PER_SPIN = 0.003  # for each rad/s lost
LINGER = ticks(0.3)  # for which the result has to last, unless the judges are still making up their minds
LONGEST = ticks(12)


class Grade(NamedTuple):
    cost: float
    landed: bool
    lands_after: float
    note: str = ""


@dataclass(slots=True)
class Untidiness:
    """Field for field the last of a YyOutcome, which gives the units."""

    spin_lost: float = 0.0
    blows: float = 0.0
    effort: float = 0.0
    slack: float = 0.0
    strain: float = 0.0
    grazing: float = 0.0
    crowding: float = 0.0
    dawdling: float = 0.0
    sway: float = 0.0

    def cost(self) -> float:
        handling = PER_BLOW * self.blows + PER_EFFORT * self.effort + PER_GRAZE * self.grazing
        handling += PER_CROWDING * self.crowding + PER_DAWDLE * self.dawdling + PER_SWAY * self.sway
        return handling + PER_SLACK * self.slack + PER_STRAIN * self.strain + PER_SPIN * self.spin_lost


class Run(NamedTuple):
    """What came of one attempt, whether in the real simulation or in a rollout. Times are in ticks."""

    steps_left: float  # of the script
    ticks: int
    landed_at: int | None
    quickest_pass: int | None  # of a loop
    is_at_end: bool  # the string has the path that the element ends in
    unseen: float  # how much of the pattern the judges did not see
    pose_error: float
    untidiness: Untidiness
    spoiled: str = ""  # what else the judges saw


def judge(element: Element, run: Run) -> Grade:
    seconds, shortfall = run.ticks / TICK_RATE, 0.5 + PER_GOAL_UNSEEN * run.unseen if run.landed_at is None else 0.0
    cost = max(
        0.0, run.untidiness.cost() + PER_SECOND * seconds + (0.0 if run.steps_left else PER_POSE_ERROR * run.pose_error)
    )
    if run.steps_left or run.landed_at is None or run.spoiled or not run.is_at_end:
        failure = FAILURE + PER_STEP_LEFT * run.steps_left + min(1.0, cost / 6) + shortfall
        return Grade(failure, False, seconds, run.spoiled or ("unfinished" if run.steps_left else "unrecognised"))
    if run.quickest_pass is not None and element.record_seconds:
        spare = run.quickest_pass / TICK_RATE - element.record_seconds
        if spare < 0:
            return Grade(FAILURE - spare, False, seconds, "it beat the record")
        cost += PER_SECOND_OFF_RECORD * spare
    unjudged = (run.landed_at - run.ticks) / TICK_RATE + element.pattern[-1].hold
    if unjudged > 0 and element.pattern[-1].hold:
        cost += PER_SECOND_UNJUDGED * (unjudged + 0.1)
    return Grade(cost_of_success(cost), True, run.landed_at / TICK_RATE)


def cost_of_success(untidiness: float) -> float:
    """However untidy, it is under that of any failure."""
    return FAILURE * untidiness / (1.5 + untidiness)


def pose_error(pose: Formation | None, throw_hand: Point, free_hand: Point) -> float:
    """With no wraps, the pose hardly matters."""
    if pose is None:
        return 0.0
    return (dist(throw_hand, pose.throw_hand) + dist(free_hand, pose.free_hand)) * (
        1.0 if pose.path not in ("", IN_HAND) else 0.15
    )
