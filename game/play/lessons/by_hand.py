"""A HandLessonRun teaches one trick to a player who moves the hands. It prompts each move, and judges each try."""

from typing import NamedTuple

from components.command import ticks
from components.definitions.content import Content
from components.events import Event, Landed
from components.pose import Pose
from components.string import IN_HAND, is_mount
from components.yoyo import HELD
from game.choices import Choices, complete
from game.performer.by_hand.advice import NOT_HELD, Advice
from game.performer.by_hand.manual import Manual
from game.performer.by_hand.moves import Demonstration, Hold, MoveGuide, has_landed
from game.performer.hands.script import Point
from game.play.lessons.corrections import Habits, correction, held_keys, mirrored
from game.play.lessons.progress import LessonProgress, lessons_in_order
from game.play.profile import Profile
from game.session import LONGEST_FRAME
from systems.rendering.scene import Moment

LONGEST_MOVE = ticks(4.5)  # from when the player takes a move up until the try is given up
ADMIRING = ticks(0.8)  # for which a landed trick is held before the way home is prompted
LET_GO_AT = ticks(0.4)  # into a throw's charge. After a person's reaction time, the power is then nearly full.


class Prompt(NamedTuple):
    """A prompt is what the player is asked to do now. Its keys are for the hand that the player throws with."""

    say: str
    keys: tuple[str, ...] = ()
    free_hand: Point | None = None


def hand_lessons(content: Content) -> list[str]:
    return lessons_in_order(content, have_moves=True)


class HandLessonRun(LessonProgress):
    name: str

    def __init__(self, profile: Profile, content: Content, name: str) -> None:
        self.name, self.lesson = name, content.lessons[name]
        setup = complete(content, Choices(division=self.lesson.division, left_handed=profile.settings.left_handed))
        super().__init__(profile, content, setup, self.lesson.control)
        assert isinstance(self.hands, Manual)
        self.manual, self.pilot = self.hands, self.hands.pilot
        self.tries = 0
        self.advice: Advice | None = None  # on the last try, if it failed
        self.demonstration: Demonstration | None = None
        self._begin_try()

    def _begin_try(self) -> None:
        self.guide, self._habits = MoveGuide(self.lesson.moves), Habits()
        self._failures = self.manual.coach.failures
        self._taken_up_at: int | None = None  # the tick at which the player began the present move
        self._ended_at: int | None = None

    @property
    def is_trying(self) -> bool:
        """Return whether the moves are being prompted, as they are until the try has landed or failed."""
        return self._ended_at is None

    # ---- What the player is shown ----

    def prompt(self) -> Prompt:
        if not self.is_trying:
            return self._way_home()
        say, (keys, place) = self.guide.move.say, self.guide.hold(self.manual)
        keys, since = mirrored(keys, self.pilot.string.sense), self.manual.buttons.charging_since
        if self.guide.index > 0:
            return Prompt("Keep still while it settles." if self.guide.is_settling else say, keys, place)
        if since is not None and self.pilot.round_state.tick - since >= LET_GO_AT:
            return Prompt("Let go of {action}!", keys, place)
        return Prompt(say, (*keys, "action"), place)

    def _way_home(self) -> Prompt:
        pilot = self.pilot
        if self.is_done or pilot.planner.is_busy or pilot.yoyo.state == HELD or pilot.string.wound:
            return Prompt("")
        if self.advice is None and pilot.round_state.tick - (self._ended_at or 0) < ADMIRING:
            keys, place = self.guide.hold(self.manual)
            return Prompt("Landed!", mirrored(keys, pilot.string.sense), place)
        if pilot.is_stuck() or pilot.is_spent() or pilot.is_knotted() or not pilot.routes.way_home(pilot.here()):
            return Prompt("Press {reset} to wind the yo-yo again.", ("reset",))
        return Prompt("Press {bind} to bring it home.", ("bind",))

    def ghost_pose(self) -> Pose | None:
        return None if self.demonstration is None else self.demonstration.pose()

    # ---- Time ----

    def advance(self, seconds: float) -> list[Moment]:
        pilot = self.pilot
        self.speed = self.step.speed if self.is_trying and self.guide.index else 1.0
        moments = super().advance(seconds)
        if self.is_trying:
            self._follow_try(self.session.events)
        elif pilot.yoyo.state == HELD and (pilot.is_ready() or self.is_done) and not self._is_coming_home():
            self._begin_try()
        self._demonstrate(min(seconds, LONGEST_FRAME))
        return moments

    def _is_coming_home(self) -> bool:
        current = self.pilot.planner.current
        return self.is_done or (current is not None and self.content.elements[current].start != IN_HAND)

    def _demonstrate(self, seconds: float) -> None:
        """Show the ghost over and over, for as long as the lesson is waiting for the player."""
        is_waiting = self.is_trying and self._taken_up_at is None and self.manual.buttons.charging_since is None
        if not is_waiting or not self.pilot.is_ready() or self.pilot.planner.is_busy:
            self.demonstration = None
        elif self.demonstration is None or self.demonstration.is_over:
            self.demonstration = Demonstration(self.manual, self.guide, self.step.landed or "")
        else:
            self.demonstration.advance(seconds * self.step.speed)

    def _follow_try(self, events: list[Event]) -> None:
        manual, guide, before = self.manual, self.guide, self.guide.index
        tick, hold = self.pilot.round_state.tick, guide.hold(manual)
        guide.follow(manual, events)
        if guide.index == 0:
            self._failures = manual.coach.failures
            return
        if before == 0:
            self.advice, self._taken_up_at = None, tick
            self._habits = Habits(wrong_throw=set(hold.keys) != set(held_keys(manual, only_steering=True)))
        elif guide.index != before:
            self._habits, self._taken_up_at = Habits(), None
        elif self._taken_up_at is None:
            is_begun = (set(hold.keys) - set(guide.moves[before - 1].keys)) & set(held_keys(manual))
            self._taken_up_at = tick if is_begun or not is_mount(self.pilot.string.path) else None
        elif not self.pilot.planner.is_busy:
            self._habits = self._habits.after(manual, hold)
        if has_landed(manual, events, self.step.landed or ""):
            self._end_try(None)
        elif seen := self._failure(events):
            self._end_try(self._advice_on(seen, hold))

    def _failure(self, events: list[Event]) -> Advice | None:
        """Return advice on what went wrong if the try has just failed, and otherwise None."""
        manual, pilot, coach = self.manual, self.pilot, self.manual.coach
        if coach.failures > self._failures:
            return coach.advice
        on_the_way = [move.landed for move in self.lesson.moves if move.landed]
        for event in events:
            is_expected = any(has_landed(manual, [event], name) for name in on_the_way)
            if isinstance(event, Landed) and event.clicks and not is_expected:
                return Advice(f"That was another trick: {event.title}.", "Hold the hands just as the ghost does.")
        if pilot.yoyo.state == HELD and not pilot.planner.is_busy:
            return Advice("It came home before the trick.", "Leave {bind} and {reset} until it has landed.")
        if pilot.is_spent():
            return Advice("The spin ran out.", "Hold {action} longer for a harder throw, and start sooner.")
        is_timed = self._taken_up_at is not None and not self.guide.is_settling
        if is_timed and pilot.round_state.tick - (self._taken_up_at or 0) > LONGEST_MOVE:
            return coach.explain(pilot, manual.grip)
        return None

    def _advice_on(self, seen: Advice, hold: Hold) -> Advice:
        """Return the coach's advice, but if the player's hands differed from the ghost's, say to change that."""
        change = correction(self._habits, hold, self.lesson.moves[0].keys, self.pilot.string)
        if seen == NOT_HELD and not {"catch", "catch_first"} & set(hold.keys):
            seen = Advice("The string caught a finger on the way.", "Press the keys as soon as you have thrown.")
        return seen._replace(change=change or seen.change)

    def _end_try(self, advice: Advice | None) -> None:
        self.advice, self._ended_at, self.tries = advice, self.pilot.round_state.tick, self.tries + 1
        self.count_try(advice is None)
