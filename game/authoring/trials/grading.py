"""Grades one attempt at a script, as a cost. A failure costs less the nearer it came to landing.

A search cheats wherever it is allowed to, so this also charges for what a player would not do:
braking the yo-yo against a finger, yanking the string tight, leaving it loose, flailing, crowding the hands
together or crossing them, letting the yo-yo hang still, or ending out of pose.
"""

from math import dist
from typing import NamedTuple

from components.command import TICK_RATE, ticks
from components.definitions.elements import Element, Formation
from components.string import IN_HAND
from components.vector import Vec
from systems.physics.structs import NONE, vec_of
from systems.physics.trials import Measures, path_in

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
PER_LOOSEST = 12.0  # for each m by which the slack in a mount, at its worst, is more than UNSEEN_SLACK
UNSEEN_SLACK = 0.06  # m
PER_CROSSING = 0.4  # for each second of a side mount in which the arms are crossed
PER_GRAZE = 300.0  # for each m s by which a whipping hand is in the yo-yo's way
PER_INTRUSION = 150.0  # for each m s by which a tilted plane takes the yo-yo, its string or a hand into the body
PER_CROWDING = 30.0  # for each m s by which the hands, or a hand and the yo-yo, hide each other
PER_DAWDLE = 2.4  # for each second in which the yo-yo is out and hardly moves
PER_SWAY = 4.0  # for each m^2/s of swinging that a mount is left with, which the next element would have to cope with
PER_SPIN = 0.003  # for each rad/s lost
LINGER = ticks(0.3)  # how long a trial goes on after its script, to see that the result lasts
LONGEST = ticks(12)


class Grade(NamedTuple):
    cost: float
    landed: bool
    lands_after: float


class TrialResult(NamedTuple):
    """A TrialResult is what came of one attempt, in the real simulation or in a rollout."""

    measures: Measures
    landed_at: int | None  # the tick, from its start
    is_spoiled: bool  # whether the judges saw a miss, or paid for another element


def untidiness(measures: Measures) -> float:
    """Return the cost of the time that it took, and of all that a player would not do."""
    sums = measures.untidiness
    handling = (
        PER_BLOW * sums.blows + PER_EFFORT * sums.effort + PER_GRAZE * sums.grazing + PER_CROSSING * sums.crossing
    )
    handling += PER_CROWDING * sums.crowding + PER_DAWDLE * sums.dawdling + PER_SWAY * sums.sway
    handling += PER_INTRUSION * sums.intrusion
    string = PER_SLACK * sums.slack + PER_STRAIN * sums.strain + PER_SPIN * sums.spin_lost
    string += PER_LOOSEST * max(0.0, sums.loosest - UNSEEN_SLACK)
    return float(handling + string + PER_SECOND * measures.script_ticks / TICK_RATE)


def judge(element: Element, pose: Formation | None, run: TrialResult) -> Grade:
    """Grade an attempt. `pose` is the formation in which the element ends."""
    measures, steps_left = run.measures, run.measures.steps_left
    seconds = measures.script_ticks / TICK_RATE
    shortfall = 0.5 + PER_GOAL_UNSEEN * measures.unseen if run.landed_at is None else 0.0
    misplaced = 0.0 if steps_left else PER_POSE_ERROR * pose_error(pose, *map(vec_of, measures.places))
    cost = max(0.0, untidiness(measures) + misplaced)
    if steps_left or run.landed_at is None or run.is_spoiled or path_in(measures) != element.end:
        failure = FAILURE + PER_STEP_LEFT * steps_left + min(1.0, cost / 6) + shortfall
        return Grade(failure, False, seconds)
    if measures.quickest != NONE and element.record_seconds:
        spare = measures.quickest / TICK_RATE - element.record_seconds
        if spare < 0:  # A loop that is faster than the record is not one that a player could do.
            return Grade(FAILURE - spare, False, seconds)
        cost += PER_SECOND_OFF_RECORD * spare
    unjudged = (run.landed_at - measures.script_ticks) / TICK_RATE + element.pattern[-1].hold
    if unjudged > 0 and element.pattern[-1].hold:
        cost += PER_SECOND_UNJUDGED * (unjudged + 0.1)
    return Grade(cost_of_success(cost), True, run.landed_at / TICK_RATE)


def cost_of_success(untidiness: float) -> float:
    """Map untidiness to a cost that is always below the cost of any failure."""
    return FAILURE * untidiness / (1.5 + untidiness)


def pose_error(pose: Formation | None, throw_hand: Vec, free_hand: Vec) -> float:
    """Return how far the hands are from the pose, in string lengths. With no wraps, the pose counts for little."""
    if pose is None:
        return 0.0
    weight = 0.15 if pose.path in ("", IN_HAND) else 1.0
    return (dist(throw_hand, pose.throw_hand) + dist(free_hand, pose.free_hand)) * weight
