"""Scripts graded in C, many times as fast as in the real simulation, and blind to every other element.

Of two strings, only the first is watched. The second is played only where it is the first's mirror image.
"""

from itertools import accumulate, takewhile
from math import nan
from typing import Any, NamedTuple

from components.command import TICK_RATE
from components.definitions.content import Content
from components.definitions.elements import ANYTHING, ScriptStep, Until
from components.recognition import Watch
from game.performer.hands.arms import Arm
from game.performer.hands.grip import Grip, hand_commands
from game.staging import formation_at
from game.teaching.judging.deeds import Deeds
from game.teaching.judging.grading import (
    LINGER,
    LONGEST,
    PER_SECOND,
    Grade,
    Run,
    Untidiness,
    cost_of_success,
    judge,
    pose_error,
)
from game.teaching.judging.openings import Opening
from game.teaching.knobs import Knob
from systems.physics.kernel import Kernel
from systems.physics.rollout import NONE, Plan, event_code, new_opening, path_code, path_of, paths_code
from systems.recognition.patterns import goals_of

NO_PAIR = (nan, nan)
LANDMARKS, WAYS = (None, "yoyo", "loop", "hook"), (None, "left", "right", "up", "down")
LIMITS = ("above", "below", "left_of", "right_of", "swept", "slower", "faster", "unwound", "after", "yawed")


class Venture(NamedTuple):
    path: str | None  # that it ends in; None if the script fails
    cost: float
    deeds: Deeds


def _until_code(until: Until) -> dict[str, Any]:
    limits = {name: nan if getattr(until, name) is None else getattr(until, name) for name in LIMITS}
    named = {"at": path_code(until.at), "event": event_code(until.event), "moving": WAYS.index(until.moving)}
    return limits | named | {"in_loop": until.in_loop}


def _step_code(step: ScriptStep, grip: Grip) -> dict[str, Any]:
    thrower, other = hand_commands(grip, step, is_acting=True, length=1.0, sense=1)
    moves = (
        (thrower, step.throw_hand, step.throw_orbit, step.throw_from, grip.throw_thumb, grip.throw_wrist),
        (other, step.free_hand, step.free_orbit, step.free_from, grip.thumb, grip.free_wrist),
    )
    hands = [
        {"command": command, "place": place or NO_PAIR, "orbit": orbit or NO_PAIR, "from": LANDMARKS.index(mark),
         "thumb": thumb, "wrist": wrist}
        for command, place, orbit, mark, thumb, wrist in moves
    ]  # fmt: skip
    return {
        "hands": hands,
        **{name: getattr(step, name) or NO_PAIR for name in ("shift", "pace", "swing", "balance")},
        **{name: getattr(step, name) for name in ("wheel", "seconds", "brake", "track", "timeout", "flow")},
        "throw_aim": NO_PAIR if step.throw is None else (step.throw.angle, step.throw.share),
        "grabs": step.action == "grab",
        "watches_weight": step.watch == "weight",
        "has_until": step.until is not None,
        "until": _until_code(step.until or Until()),
        "via": paths_code(None if ANYTHING in step.via else step.via),
    }


def _arm_code(arm: Arm) -> dict[str, Any]:
    centre, wheel = arm.wheel or ((0.0, 0.0), 0.0)
    same = {name: getattr(arm, name) for name in ("origin", "goal", "landmark", "age", "duration", "flows")}
    return same | {"place": (arm.x, arm.y), "shift": (arm.shift_x, arm.shift_y), "centre": centre, "wheel": wheel}


def opening_code(opening: Opening) -> Any:
    simulation, hands = opening.simulation, opening.hands
    fields = {"arms": [_arm_code(hands.throw_arm), _arm_code(hands.free_arm)], "sense": hands.sense}
    fields["has_mirror"] = simulation.strings[-1].sense != hands.sense
    return new_opening(
        simulation.all(Kernel)[0], simulation.all(Watch)[0], fields | {"throw_speed": opening.throw_speed}
    )


class Rollouts:
    """Of one script, whose numbers can be turned. `grip` is what the element before it left."""

    def __init__(self, content: Content, name: str, script: tuple[ScriptStep, ...], grip: Grip) -> None:
        self.element = element = content.elements[name]
        self._pose = formation_at(content, element.end, element.plane or "side")
        self._script, grips = script, accumulate(script, Grip.after, initial=grip)
        steps = [_step_code(step, grip) for step, grip in zip(script, list(grips)[1:], strict=True)]
        goals = list(goals_of(element.pattern))
        manner = {"front": element.plane == "front", "in_unison": script[0].both == 0}
        self.plan = Plan(steps, element.start, goals, most_ticks=LONGEST, linger_ticks=LINGER, **manner)

    def set(self, knob: Knob, value: float) -> None:
        hand, _, part = ("free_thumb" if knob.key == "thumb" else knob.key).partition("_")
        later = takewhile(
            lambda at: getattr(self._script[at], knob.key) is None, range(knob.step + 1, len(self._script))
        )
        for at in (knob.step, *(later if part in ("wrist", "thumb") else ())):  # these stay where they were put
            step = self.plan.steps[at]
            if knob.place is None:
                setattr(step, knob.key, value)
            else:
                pair = (
                    getattr(step.hands[hand == "free"], part.replace("hand", "place"))
                    if part
                    else getattr(step, knob.key)
                )
                setattr(pair, "xy"[knob.place], value)

    def grade(self, opening: Any) -> Grade:
        """`opening` is from `opening_code`."""
        outcome = self.plan.roll(opening)
        run = Run(
            steps_left=len(self._script) - outcome.steps_done,
            ticks=outcome.ticks,
            landed_at=None if outcome.landed_at == NONE else outcome.landed_at,
            quickest_pass=None if outcome.quickest == NONE else outcome.quickest,
            is_at_end=path_of(outcome.path) == self.element.end,
            unseen=outcome.unseen,
            pose_error=pose_error(self._pose, *((goal.x, goal.y) for goal in outcome.goals)),
            untidiness=_untidiness(outcome),
            spoiled="the judges saw a miss first" if outcome.misses else "",
        )
        return judge(self.element, run)

    def venture(self, opening: Any) -> Venture:
        """With no pattern to meet."""
        outcome = self.plan.roll(opening)
        untidiness = max(0.0, _untidiness(outcome).cost() + PER_SECOND * outcome.ticks / TICK_RATE)
        path = path_of(outcome.path) if outcome.steps_done == len(self._script) else None
        return Venture(
            path, cost_of_success(untidiness), Deeds(*(getattr(outcome.deeds, name) for name in Deeds._fields))
        )


def _untidiness(outcome: Any) -> Untidiness:
    return Untidiness(*(getattr(outcome, name) for name in Untidiness.__slots__))
