"""A LessonRun tracks how far the player has got in a lesson, and what they should press next."""

from typing import Protocol

from components.command import ticks
from components.definitions.content import Content
from components.definitions.lessons import Lesson, LessonStep
from components.definitions.players import Level
from components.pose import Pose
from components.string import IN_HAND
from components.yoyo import HELD
from game.choices import Choices, Setup, complete
from game.errors import UserError
from game.performer.budget import seconds_of_spin
from game.performer.ghost import Ghost
from game.performer.guided import Guided
from game.performer.kit import kit_of
from game.performer.offers import offer_of
from game.performer.timing.cues import LEVELS, Cue
from game.performer.timing.rhythm import vital_kind
from game.performer.trials import obstacle, setup_to_perform
from game.play.lessons.progress import LessonProgress, lessons_in_order
from game.play.lessons.skill_checks import SkillChecker
from game.play.profile import Profile
from systems.rendering.scene import Moment

PROMPT_TICKS = 20  # before the cue: about the time that it takes to react
READING_TICKS = ticks(2.0)  # for which the hands wait before each try at a prompted step
# For each kind of note, this is the easiest level that has it. Any other kind is on Easy too.
LEAST_LEVELS: dict[str | None, Level] = {"finger": "hard", "stroke": "hard"}
LEAST_LEVELS |= dict.fromkeys(("hold", "release", "cast", "launch"), "normal")


class Keys(Protocol):
    """A control panel knows which actions do what."""

    def keys_for(self, name: str) -> tuple[str, ...]: ...

    def keys_of_note(self, cue: Cue) -> tuple[str, ...]: ...

    def keys_of_slot(self, slot: int) -> tuple[str, ...]: ...


def level_for(lesson: Lesson, chosen: Level) -> Level:
    """Return the level to play a lesson at, which has every kind of note that its steps ask for."""
    levels = [lesson.level or chosen, *(LEAST_LEVELS.get(step.input, "easy") for step in lesson.steps)]
    return LEVELS[max(map(LEVELS.index, levels))]


def in_order(content: Content) -> list[str]:
    """Return the lessons of the main list. Those with moves have a list of their own."""
    return lessons_in_order(content, have_moves=False)


def lesson_after(content: Content, name: str | None) -> str | None:
    """Return the next lesson, if it is of the same division."""
    names = in_order(content)
    if name is None or name not in names:
        return None
    later = names[names.index(name) + 1 :]
    return later[0] if later and content.lessons[later[0]].division == content.lessons[name].division else None


def drill(content: Content, name: str, left_handed: bool) -> tuple[Lesson, Setup]:
    """Make a lesson for any one element. Raise UserError if the element cannot be attempted."""
    if why_not := obstacle(content, [name], Choices()):
        raise UserError(f"It cannot be tried: {why_not}.")
    element = content.elements[name]
    steps = (
        LessonStep("Follow the prompts. Time waits at each cue.", name, speed=0.6, waits=True),
        LessonStep("Again, slowly. The timing is yours.", name, speed=0.6),
        LessonStep("Three in a row, at full speed.", name, times=3, in_a_row=True),
    )
    lesson = Lesson(name=element.name, steps=steps if vital_kind(element) else steps[-1:])
    return lesson, setup_to_perform(content, [name], Choices(left_handed=left_handed))


class LessonRun(LessonProgress):
    def __init__(self, profile: Profile, content: Content, name: str, is_drill: bool = False) -> None:
        """Start the lesson `name`, or a drill of the element `name` if `is_drill`."""
        self.name, left_handed = None if is_drill else name, profile.settings.left_handed
        if is_drill:
            self.lesson, setup = drill(content, name, left_handed)
        else:
            self.lesson = content.lessons[name]
            setup = complete(content, Choices(division=self.lesson.division, left_handed=left_handed))
        plan = content.routines.get(self.lesson.routine or "")
        level = level_for(self.lesson, profile.settings.level)
        super().__init__(profile, content, setup, self.lesson.control, plan=plan, level=level)
        if isinstance(self.hands, Guided) and (self.lesson.kit or any(step.slot for step in self.lesson.steps)):
            self.hands.kit = kit_of(content.combos, setup.division, self.lesson.kit)  # The steps describe this kit.
        self.pilot, self.checker = self.hands.pilot, SkillChecker(self.hands)
        self._idle_since = 0  # the tick at which the hands last had something to do
        self.remark = ""  # on the last try, if it did not count
        self._ghost_hands = None if self.control == "guided" else Ghost()

    @property
    def cue(self) -> Cue | None:
        return self.hands.timing.next if isinstance(self.hands, Guided) else None

    @property
    def needs_another_go(self) -> bool:
        """Return whether the lesson's routine has run out before the lesson is done."""
        follower = self.hands.follower if isinstance(self.hands, Guided) else None
        return follower is not None and follower.is_over and not self.pilot.planner.is_busy and not self.is_done

    def is_press_too_soon(self) -> bool:
        """Return whether a press now should be ignored, because the step waits for a cue that is not yet due."""
        return self.step.waits and self.pilot.planner.is_busy and not self._is_cue_due()

    def _is_cue_due(self) -> bool:
        return self.cue is not None and self.pilot.round_state.tick >= self.cue.tick - 1

    def advance(self, seconds: float) -> list[Moment]:
        is_waiting = self.step.waits and self._is_cue_due()
        self.speed = 0.0 if is_waiting else self.step.speed if self.pilot.yoyo.state != HELD else 1.0
        moments = super().advance(seconds)
        if self._ghost_hands is not None:
            self._ghost_hands.follow(self.pilot, self.next_element())
        step = self.index
        for verdict in self.checker.watch(self.step, self.session.events):
            if self.index == step and not self.is_done:
                self.remark = verdict
                self.count_try(not verdict)
        if self.index != step and self.lesson.steps[step].prompted and not self.step.prompted:
            self.pilot.go_home()
        elif self.step.prompted and not self.is_done:
            self._prompt_the_hands()
        return moments

    def _prompt_the_hands(self) -> None:
        """After a pause for reading, send the hands to the step's element, with a new throw if it needs one."""
        pilot, name, now = self.pilot, str(self.step.landed), self.pilot.round_state.tick
        if pilot.planner.is_busy or not pilot.is_ready():
            self._idle_since = now
        elif now - self._idle_since > READING_TICKS and not pilot.is_stuck() and not pilot.is_spent():
            way = pilot.routes.way_to_start(pilot.here(), self.content.elements[name])
            if way is None or (pilot.yoyo.state != HELD and self._is_spin_low()):
                pilot.go_home()
            else:
                pilot.follow((*way, name), power=1.0)

    def ghost_pose(self) -> Pose | None:
        return self._ghost_hands.pose() if self._ghost_hands else None

    def next_element(self) -> str | None:
        pilot, name = self.pilot, self.step.landed
        if name is None or name in (pilot.planner.current, *pilot.planner.queue):
            return None
        way = pilot.routes.way_to_start(pilot.destination(), self.content.elements[name])
        return None if way is None else (*way, name)[0]

    def next_actions(self, keys: Keys) -> tuple[str, ...]:
        """Return the actions to press now."""
        pilot, throws = self.pilot, self.content.feel.throws
        if (cue := self.cue) is not None:
            is_near = self._is_cue_due() if self.step.waits else cue.tick - pilot.round_state.tick < PROMPT_TICKS
            return keys.keys_of_note(cue) if is_near else ()
        if pilot.is_lost() or pilot.is_split() or (pilot.is_spent() and not pilot.planner.current):
            return ("reset",)
        if self.is_done or pilot.planner.is_busy or self.step.prompted:
            return ()
        if self.step.lean is not None:
            return ("action",) if pilot.yoyo.state == HELD else self._way_to_lean(*self.step.lean)
        if self.step.slot is not None:
            return ("bind",) if self._is_slot_too_long(self.step.slot - 1) else keys.keys_of_slot(self.step.slot - 1)
        if pilot.yoyo.state != HELD and (0 < self.step.clicks <= self.checker.earned or self._is_spin_low()):
            return ("bind",)
        if (name := self.next_element()) is None:
            return ()
        if name in (throws.plain, throws.throw_side) and pilot.yoyo.state == HELD:
            needs_a_swing = name == throws.throw_side and self.control == "guided"
            return ("swing_right" if pilot.string.hand else "swing_left", "action") if needs_a_swing else ("action",)
        if self.step.keys:
            return self.step.keys
        element = self.content.elements[name]
        if element.end == IN_HAND and not element.clicks:
            return ("bind",)
        return ("hard",) * (self.step.pushed and name == self.step.landed) + keys.keys_for(name)

    def _is_slot_too_long(self, slot: int) -> bool:
        combo = self.hands.kit[slot] if isinstance(self.hands, Guided) else None
        offer = None if combo is None else offer_of(self.pilot, combo)
        return self.pilot.yoyo.state != HELD and (offer is None or offer.spin_needed > 1)

    def _is_spin_low(self) -> bool:
        pilot, wanted = self.pilot, self.content.elements.get(self.next_element() or "")
        if wanted is None or wanted.end == IN_HAND or pilot.yoyo.gear.responsive:
            return False
        seconds_home = pilot.routes.seconds(pilot.routes.way_home(pilot.here()))
        return seconds_of_spin(pilot, 0.0) < wanted.lands_after + seconds_home

    def _way_to_lean(self, least: float, most: float) -> tuple[str, ...]:
        lean = self.pilot.yoyo.lean
        return ("lean_right" if (lean >= 0) == (abs(lean) < (least + most) / 2) else "lean_left",)
