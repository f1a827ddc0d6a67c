"""Plays an element's script: one HandCommand for each hand, each tick, in answer to what the yo-yo does."""

from copy import copy
from math import pi, sqrt
from typing import Literal, Self

from components.command import PER_DEGREE, PER_METRE_PER_SECOND, TICK_RATE, HandCommand, ticks
from components.definitions.elements import ANYTHING, ScriptStep, Throw, Until
from components.events import Happened
from game.performer.hands import feedback
from game.performer.hands.arms import Point, arms_of
from game.performer.hands.grip import Grip, hand_commands, in_millimetres
from game.simulation import Simulation

Offset = int | None  # of a sweep from the middle of its window, -100 to 100; None outside it
Rest = tuple[int, ...]  # of a HandCommand, after its place
Status = Literal["running", "done", "failed"]
CALM_TICKS = 8  # for which a yo-yo must stay slow
STEADINESS = 0.25  # share of the way to a steered place that a hand goes each tick, so that a key is not a jolt
GRAB_LEAD, GRAB_INSIDE = 0.03, 0.07  # s, and a share of the way to the pivot
FURTHEST_GRAB = 1.0  # string lengths from the chest; nobody dives after a weight
HANDS_OFF = ScriptStep()
_made = tuple.__new__  # for what is made at every tick, where a NamedTuple's own constructor takes twice as long


class Scripted:
    """A pair of hands that can follow scripts. Between scripts they keep up the last step's feedback."""

    def __init__(self, simulation: Simulation, number: int = 0) -> None:
        """`number` says which string they work."""
        self._number = number
        self._watch(simulation)
        self.throw_arm, self.free_arm = arms_of(simulation, number)
        self.grip, self._is_steered = Grip(), False
        self.throw_speed, self.front = 0.0, False
        self.script: tuple[ScriptStep, ...] = ()
        self.index, self.step = 0, HANDS_OFF
        self.status: Status = "done"
        self._begin(HANDS_OFF)

    def _watch(self, simulation: Simulation) -> None:
        self.stage, self.yoyo, self.string = (
            simulation.stage,
            simulation.yoyos[self._number],
            simulation.strings[self._number],
        )
        self.sense, self._hands = self.string.sense, simulation.hands
        self.gravity = simulation.stage.physics.kernel.gravity

    def twin(self, simulation: Simulation) -> Self:
        """The same hands, at the same point of the same script, in a fork of their simulation."""
        twin = copy(self)
        twin._watch(simulation)
        twin.throw_arm, twin.free_arm = copy(self.throw_arm), copy(self.free_arm)
        return twin

    def start(self, script: tuple[ScriptStep, ...], throw_speed: float = 0.0, front: bool = False) -> None:
        self.script, self.index, self.throw_speed, self.front = script, 0, throw_speed, front
        self.status, self._is_steered = "running" if script else "done", False
        self._begin(script[0] if script else HANDS_OFF)

    def steer(self, step: ScriptStep, throw_hand: Point, free_hand: Point) -> None:
        """For one tick with no script: the hands go where they are told, and `step` says what else they do."""
        self._is_steered = True
        if step != self.step:
            self._begin(step)
        for arm, (x, y) in ((self.throw_arm, throw_hand), (self.free_arm, free_hand)):
            arm.duration, arm.x, arm.y = 0, arm.x + STEADINESS * (x - arm.x), arm.y + STEADINESS * (y - arm.y)

    def _begin(self, step: ScriptStep) -> None:
        self.step, self.age, self.calm, self.calm_from = step, 0, 0, (0.0, 0.0)
        self.first_path, self.first_sweep, self.first_yaw = self.string.path, self.string.sweep, self.yoyo.yaw
        self._set_off(step)
        self.grip = self.grip.after(step)
        self._steady: tuple[bool, Rest, Rest] | None = None  # whether it was acting, and each hand

    def _set_off(self, step: ScriptStep) -> None:
        throw, free = self.throw_arm, self.free_arm
        for arm, landmark in ((throw, step.throw_from), (free, step.free_from)):
            if landmark is not None or arm.landmark != (0.0, 0.0):
                arm.measure_from(feedback.landmark(landmark, self.yoyo, self.string))
        middle, (dx, dy) = ((throw.x + free.x) / 2, (throw.y + free.y) / 2), step.shift or (0.0, 0.0)
        for arm, goal in ((throw, step.throw_hand), (free, step.free_hand)):
            if goal is not None or step.shift is not None or step.wheel:
                arm.move_to(goal or (arm.x + dx, arm.y + dy), step.seconds, step.flow)
            if step.wheel:
                arm.wheel = (middle, step.wheel * pi / 180)

    def follow(self) -> None:
        """Look at what the last tick did, and go on to the next step if this one is over."""
        if self.status != "running" or not self.age:
            return
        step, path = self.step, self.string.path
        until = step.until
        if path != self.first_path and (until is None or path != until.at) and not _allows(step, path):
            self.status = "failed"
        elif self._is_met(until) if until else self.age >= ticks(step.seconds):
            self.index += 1
            if self.index == len(self.script):
                self.status = "done"
            else:
                self._begin(self.script[self.index])
        elif until and self.age >= step.timeout * TICK_RATE:
            self.status = "failed"

    def _is_met(self, until: Until) -> bool:
        if until.at is not None and until.at != self.string.path:
            return False
        string, free = self.string, self._hands[1 - self.string.hand]
        x, y, vx, vy, _ = self._flight()
        x, y, speed_squared = x / string.length, y / string.length, vx * vx + vy * vy
        if until.slower is not None:
            self._count_calm(until.slower * until.slower, speed_squared)
        return (
            self.age >= until.after * TICK_RATE
            and (until.above is None or y > until.above)
            and (until.below is None or y < until.below)
            and (until.left_of is None or x < until.left_of)
            and (until.right_of is None or x > until.right_of)
            and (until.moving is None or self._speed_towards(until.moving) > 0)
            and (until.slower is None or self.calm >= CALM_TICKS)
            and (until.faster is None or speed_squared > until.faster * until.faster)
            and (until.unwound is None or self._is_unwound(until.unwound))
            and (not until.in_loop or feedback.is_in_loop(string, free.x, free.y))
            and (until.yawed is None or (self.yoyo.yaw - self.first_yaw) * 180 / pi >= until.yawed)
            and (until.swept is None or self._has_swept(until.swept))
            and (
                until.event is None
                or any(
                    isinstance(e, Happened) and (e.kind, e.yoyo) == (until.event, string.yoyo)
                    for e in self.stage.events
                )
            )
        )

    def _count_calm(self, limit_squared: float, speed_squared: float) -> None:
        """A yo-yo is slow at the end of a swing too, but there its velocity is changing fast."""
        dx, dy = self.yoyo.vx - self.calm_from[0], self.yoyo.vy - self.calm_from[1]
        if speed_squared < limit_squared and dx * dx + dy * dy < limit_squared / 3:
            self.calm += 1
        else:
            self.calm, self.calm_from = 0, (self.yoyo.vx, self.yoyo.vy)

    def _speed_towards(self, way: str) -> float:
        speed = self._flight().vx if way in ("left", "right") else self._flight().vy
        return speed if way in ("right", "up") else -speed

    def _is_unwound(self, share: float) -> bool:
        """At least this share of the string is off the coil; or, if it is negative, at most."""
        unwound = 1 - self.string.wound / self.string.length
        return unwound >= share if share >= 0 else unwound <= -share

    def _has_swept(self, degrees: float) -> bool:
        swept = (self.string.sweep - self.first_sweep) * self.sense * 180 / pi
        return swept >= degrees if degrees >= 0 else swept <= degrees

    def commands(self, offset: Offset = 0, lean: int = 0, push: float = 0.0) -> tuple[HandCommand, HandCommand]:
        """For the right and left hand. `offset` is how well the player has timed this step, if it is theirs to time."""
        step, length, sense = self.step, self.string.length, self.sense
        throw_x, throw_y, free_x, free_y = self._shifts(step)
        self.age += 1
        is_acting = self.status == "running" or self._is_steered
        if self._steady is None or self._steady[0] != is_acting:
            thrower, other = hand_commands(self.grip, step, is_acting, length, sense)
            self._steady = (is_acting, thrower[2:], other[2:])
        _, throwers_rest, others_rest = self._steady
        if step.throw_from:
            self.throw_arm.landmark = feedback.landmark(step.throw_from, self.yoyo, self.string)
        if step.free_from:
            self.free_arm.landmark = feedback.landmark(step.free_from, self.yoyo, self.string)
        thrower = _made(HandCommand, self.throw_arm.advance(throw_x + push, throw_y, length, sense) + throwers_rest)
        other = _made(HandCommand, self.free_arm.advance(free_x + push, free_y, length, sense) + others_rest)
        if lean:
            thrower = thrower._replace(lean=lean)
        if step.throw and self.age == 1:
            thrower = self._throwing(thrower, step.throw)
        if step.balance:
            thrower, other = (
                self._balancing(thrower, self.grip.throw_wrist, step),
                self._balancing(other, self.grip.free_wrist, step),
            )
        if offset != 0:
            thrower = _as_timed(thrower, step, offset)
        return (other, thrower) if self.string.hand else (thrower, other)

    def _throwing(self, command: HandCommand, throw: Throw) -> HandCommand:
        degrees = throw.angle if self.sense > 0 else 180 - throw.angle
        speed = round(self.throw_speed * throw.share * PER_METRE_PER_SECOND)
        return command._replace(
            throw_speed=speed, throw_angle=round(degrees % 360 * PER_DEGREE), throw_front=int(self.front)
        )

    def _balancing(self, command: HandCommand, wrist: Point, step: ScriptStep) -> HandCommand:
        if not command.grind or step.balance is None:
            return command
        hand, length = (
            self._hands[self.string.hand if self.grip.grind == "T" else 1 - self.string.hand],
            self.string.length,
        )
        aside, drift = (self.yoyo.x - hand.x) * self.sense / length, self.yoyo.vx * self.sense / length
        x, y = in_millimetres(feedback.balance(wrist, aside, drift, *step.balance), length, self.sense)
        return command._replace(wrist_x=x, wrist_y=y)

    def _flight(self) -> feedback.Flight:
        """Of whatever this step watches."""
        yoyo, string, sense = self.yoyo, self.string, self.sense
        x, y, vx, vy = string.start if self.step.watch == "weight" else (yoyo.x, yoyo.y, yoyo.vx, yoyo.vy)
        return _made(feedback.Flight, ((x - string.pivot_x) * sense, y - string.pivot_y, vx * sense, vy, self.gravity))

    def _towards_weight(self) -> tuple[float, float]:
        """A little ahead of it, and a little towards where its string goes, so that taking it does not yank."""
        (x, y, vx, vy), string, arm = self.string.start, self.string, self.throw_arm
        x, y = (
            x + GRAB_LEAD * vx + GRAB_INSIDE * (string.pivot_x - x),
            y + GRAB_LEAD * vy + GRAB_INSIDE * (string.pivot_y - y),
        )
        scale = max(string.length, sqrt(x * x + y * y) / FURTHEST_GRAB)
        return x * self.sense / scale - arm.x, y / scale - arm.y

    def _shifts(self, step: ScriptStep) -> tuple[float, float, float, float]:
        yoyo, string, sense = self.yoyo, self.string, self.sense
        flight = self._flight()
        x = y = 0.0
        if step.pace:
            x, y = feedback.pace(flight, *step.pace)
        elif step.swing:
            x, y = feedback.swing(flight, *step.swing)
        elif step.brake:
            x, y = feedback.brake(flight, step.brake)
        if step.track:
            x += step.track * (yoyo.x * sense / string.length - (self.throw_arm.x + self.free_arm.x) / 2)
        if step.action == "grab" and string.loose_end:
            return *self._towards_weight(), x, y
        if not (step.throw_orbit or step.free_orbit):
            return x, y, x, y
        throw_x, throw_y = feedback.orbit(flight, *step.throw_orbit) if step.throw_orbit else (0.0, 0.0)
        free_x, free_y = feedback.orbit(flight, *step.free_orbit) if step.free_orbit else (0.0, 0.0)
        return x + throw_x, y + throw_y, x + free_x, y + free_y


def _as_timed(command: HandCommand, step: ScriptStep, offset: Offset) -> HandCommand:
    """Outside its window a catch is clear of the gap, and a tug is limp."""
    if offset is None:
        return command._replace(catch_run=0, tug=0)
    return command._replace(catch_offset=offset) if step.catch else command


def _allows(step: ScriptStep, path: str) -> bool:
    return path in step.via or ANYTHING in step.via
