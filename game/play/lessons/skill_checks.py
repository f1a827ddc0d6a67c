"""A SkillChecker watches a player for the skill that one step of a lesson asks for."""

from math import dist

from components.definitions.combos import Combo
from components.definitions.lessons import LessonStep
from components.events import Credited, Event, EventKind, Landed, Missed, PhysicsEvent
from components.yoyo import OUT
from game.performer.by_hand.manual import Manual
from game.performer.guided import Guided
from game.performer.styles import Hands
from game.performer.timing.grades import GRADES, Graded
from systems.statistics import off_beat

Verdict = str | None  # "" for a success, why not for a failure, and None if there is nothing to say


class SkillChecker:
    def __init__(self, hands: Hands) -> None:
        self.hands, self.pilot = hands, hands.pilot
        self.earned = 0.0  # clicks, in this throw
        self._marked = 0
        self._combo: Combo | None = None  # the combo that was begun last, unless something has been missed since
        self._worst = 0  # the index in GRADES of the worst note since the last landing
        self._steered_from: tuple[tuple[float, float], ...] = ()
        self._steered = 0.0

    def watch(self, step: LessonStep, events: list[Event]) -> list[str]:
        """Return this frame's verdicts: "" for each success, and the reason for each failure."""
        self._follow_steering()
        self._combo = (pick.opens if (pick := self.pilot.planner.pick) else None) or self._combo
        verdicts = [*(self._of_mark(step, mark) for mark in self._fresh_marks()), self._of_lean(step)]
        verdicts += [self._of_event(step, event) for event in events]
        return [verdict for verdict in verdicts if verdict is not None]

    def _fresh_marks(self) -> tuple[Graded, ...]:
        marks = self.hands.timing.marks if isinstance(self.hands, Guided) else ()
        fresh, self._marked = marks[self._marked :], len(marks)
        return fresh

    def _follow_steering(self) -> None:
        if isinstance(self.hands, Manual):
            places = (self.hands.throw_place, self.hands.free_place)
            self._steered_from = self._steered_from or places
            self._steered = max(self._steered, *map(dist, places, self._steered_from))

    def _of_mark(self, step: LessonStep, mark: Graded) -> Verdict:
        self._worst = max(self._worst, GRADES.index(mark.grade))
        if mark.cue.kind != step.input:
            return None
        return "" if GRADES.index(mark.grade) <= GRADES.index(step.grade) else "That was too far from the cue."

    def _of_lean(self, step: LessonStep) -> Verdict:
        yoyo, is_leaning = self.pilot.yoyo, self.hands.buttons.lean
        is_there = step.lean is not None and step.lean[0] <= abs(yoyo.lean) <= step.lean[1]
        return "" if is_there and is_leaning and yoyo.state == OUT else None

    def _of_event(self, step: LessonStep, event: Event) -> Verdict:
        match event:
            case PhysicsEvent(kind=EventKind.THROWN):
                self.earned, self._worst = 0.0, 0
            case Credited():
                self.earned += event.worth
            case PhysicsEvent(kind=EventKind.RETURNED) if step.clicks:
                return "" if self.earned >= step.clicks else f"That throw earned {self.earned:.0f} of {step.clicks}."
            case Missed():
                self._worst, self._combo = 0, None
                return "That one was missed."
            case Landed() if step.slot is not None:
                return self._of_combo(step.slot - 1, event)
            case Landed():
                verdict = None if step.input or step.lean or step.clicks else self._of_landing(step, event)
                self._worst, self._steered_from, self._steered = 0, (), 0.0
                return verdict
        return None

    def _of_combo(self, slot: int, landing: Landed) -> Verdict:
        """Count a success if this landing is the last element of the slot's combo."""
        wanted = self.hands.kit[slot] if isinstance(self.hands, Guided) else None
        if wanted is None or wanted is not self._combo or landing.element != wanted.elements[-1]:
            return None
        self._combo = None
        return ""

    def _of_landing(self, step: LessonStep, landing: Landed) -> Verdict:
        content, state = self.pilot.content, self.pilot.round_state
        if not (landing.clicks if step.landed is None else content.counts_as(landing.element, step.landed)):
            return None
        late, element = off_beat(self.pilot.simulation.music, landing.tick), content.elements.get(landing.element)
        if step.on_beat and abs(late) > state.rules.evaluation.beat_window:
            return f"That landed {abs(late) * 1000:.0f} ms {'after' if late > 0 else 'before'} the beat."
        if self._worst > GRADES.index(step.grade):
            return "Landed, but meet the cue more closely."
        if step.pushed and (element is None or not element.is_big(landing.size, self.pilot.string.length)):
            return "Landed, but not pushed: choose it with the push button held."
        return "Landed, but move a hand yourself." if self._steered < step.steered else ""
