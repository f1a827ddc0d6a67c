"""Turns the player's presses into what the hands do. A script's Command is perfect, and bad timing changes it.

A press that is off its note jerks the string against the yo-yo, which costs spin, tilts it and is seen by the judges.
If a vital note is missed, the hands give the hardest jerk and lose the string. A vital note's window closes before
the judges would give their verdict, so that the trick is really lost.
"""

from copy import copy
from typing import Self

from components.command import ticks
from components.definitions.players import Level
from components.hand import LEFT, RIGHT
from components.string import is_mount, starts_for
from components.yoyo import HELD
from game.performer.hands.script import Offset
from game.performer.pilot import STEADY, Jerks, Pilot
from game.performer.timing.cues import Cue, CueKind
from game.performer.timing.grades import Graded, graded, in_words

MASHING = ticks(0.15)  # A press this soon after one that answered nothing counts as that one.
TOO_LATE = ticks(0.35)  # A press later than this after a note was not meant for it.
FUMBLED, ROUGHEST = 100, 99  # The judges see a jerk of 100% as a miss, and anything less as roughness.
LESSER_SHARE = 0.6  # A note that is not vital gives this share of the jerk that a vital one would.


class Timekeeper:
    def __init__(self, pilot: Pilot) -> None:
        self.pilot, self._failures = pilot, pilot.failures
        self.cues: tuple[Cue, ...] = ()  # those that are known and not yet answered, in order
        self.marks: tuple[Graded, ...] = ()
        self._taken: tuple[Cue, ...] = pilot.planner.cues  # the planner's cues, as they were last seen
        self._jerks = STEADY  # that the hands are about to give
        self._lost: tuple[Cue, Graded] | None = None  # a vital note that was missed, whose trick is about to be lost
        self._jerked_in = ""  # the path in which the string was last jerked, while that trick runs on
        self._stray: tuple[float, float] | None = None  # when a run of presses that answered nothing began and ended

    def twin(self, pilot: Pilot) -> Self:
        twin = copy(self)
        twin.pilot = pilot
        return twin

    @property
    def level(self) -> Level:
        assert self.pilot.difficulty is not None
        return self.pilot.difficulty.level

    @property
    def next(self) -> Cue | None:
        return self.cues[0] if self.cues else None

    def press(self, side: int | None, tick: float | None = None) -> None:
        """Answer the next note with one hand's button, or with None for a button that serves either.

        `tick` is when the button went down, if that was not exactly now. Only the first try at a note counts.
        """
        tick, cue = self.pilot.round_state.tick if tick is None else tick, self.next
        began = self._stray[0] if self._stray and tick - self._stray[1] <= MASHING else tick
        if self._is_for_the_last(tick):
            self._note_lateness(tick)
        elif cue is None or cue.tick - tick > ticks(self.pilot.feel.early_press_seconds):
            self._stray = (began, tick)
        elif cue.kind is not CueKind.RELEASE:
            is_other_hand = side not in (None, cue.side) and self.level != "easy"
            self._stray = None
            self._answer(cue, graded(cue, began, is_other_hand))

    def _is_for_the_last(self, tick: float) -> bool:
        """Return whether a press is too late for a note that has just gone by, and so must not spoil the next one."""
        last, cue = self.marks[-1] if self.marks else None, self.next
        if last is None or last.error is not None or last.cue.kind is CueKind.RELEASE:
            return False
        late = tick - last.cue.tick
        return 0 < late <= TOO_LATE and (cue is None or cue.tick - tick > max(late, cue.half_window))

    def _note_lateness(self, tick: float) -> None:
        """Record how late a press was for the last note. The note stays a miss, but the player is told by how much."""
        missed = self.marks[-1]
        mark = graded(missed.cue, tick)._replace(grade="miss")
        self.marks = (*self.marks[:-1], mark)
        if self._lost is not None and self._lost[1] is missed:
            self._lost = (mark.cue, mark)
        elif mark.cue.is_vital:
            self.pilot.why_failed = in_words(mark)

    def release(self, side: int | None, tick: float | None = None) -> None:
        """Answer the end of a hold. Letting go of the other hand's button, or at any other time, does nothing."""
        if (cue := self.next) is not None and cue.kind is CueKind.RELEASE and side in (None, cue.side):
            self._answer(cue, graded(cue, self.pilot.round_state.tick if tick is None else tick))

    def play(self, cue: Cue, tick: float | None = None) -> None:
        """Do what a note asks, with its own hand, as a simulated player does."""
        (self.release if cue.kind is CueKind.RELEASE else self.press)(cue.side, tick)

    def _answer(self, cue: Cue, mark: Graded) -> None:
        self.cues, self.marks = self.cues[1:], (*self.marks, mark)
        if mark.grade == "miss" and cue.is_vital:
            self._lost, self.cues = (cue, mark), ()
        else:
            size, sides = round(ROUGHEST * mark.share * (1.0 if cue.is_vital else LESSER_SHARE)), self._jerking(cue)
            self._jerks = size * (RIGHT in sides), size * (LEFT in sides)

    def _jerking(self, cue: Cue) -> tuple[int, ...]:
        """Return the hands whose strings a note jerks. Hands that move together both jerk, so they stay in step."""
        element = self.pilot.routes.elements[cue.element]
        if element.second_pattern:
            return (cue.side,)
        lag = element.script[0].both
        if lag is None or self.pilot.second_hands is None:
            return (self.pilot.string.hand,)
        return (cue.side,) if lag else (RIGHT, LEFT)

    def update(self) -> tuple[Offset, Jerks]:
        """Return the catch's offset, which is None for no catch, and each hand's jerk. Call this before `Pilot.act`."""
        pilot, tick = self.pilot, self.pilot.round_state.tick
        if pilot.failures != self._failures:
            self._failures, pilot.why_failed = pilot.failures, pilot.why_failed or self._likely_cause()
        if pilot.planner.cues is not self._taken:
            self._follow_plan(pilot.planner.cues)
        while self.cues and tick > self.cues[0].closes:
            self._answer(self.cues[0], graded(self.cues[0], None))
        if self._lost is not None and tick == self._lost[0].closes + 1:  # The jerk comes first, and then the drop.
            return None, (FUMBLED, FUMBLED)
        if self._lost is not None and tick > self._lost[0].closes:
            pilot.fumble(in_words(self._lost[1]), was_a_catch=self._lost[0].kind is CueKind.CATCH)
            self._lost, self._jerks, self._jerked_in = None, STEADY, ""
        is_being_lost = self._lost is not None and pilot.planner.current == self._lost[0].element
        if is_being_lost and self._has_reached_another_mount():
            self._jerked_in = pilot.string.path
            return None, (FUMBLED, FUMBLED)
        return None if is_being_lost else 0, STEADY if self._jerks == STEADY else self._take_jerks()

    def _has_reached_another_mount(self) -> bool:
        """Return whether a trick that is already lost has just reached a mount, which could be paid as another."""
        element, path = self.pilot.planner.element, self.pilot.string.path
        is_new = element is not None and element.pattern[0].at not in starts_for(path) and path != self._jerked_in
        return is_new and is_mount(path)

    def _take_jerks(self) -> Jerks:
        """Return the jerks that are due. A jerk that is earned while the yo-yo is in the hand waits for the throw."""
        simulation, jerks = self.pilot.simulation, self._jerks
        states = [
            yoyo.state for yoyo, tied in zip(simulation.yoyos, simulation.strings, strict=True) if jerks[tied.hand]
        ]
        if HELD in states and self.pilot.planner.is_busy:
            return STEADY
        self._jerks = STEADY
        return jerks

    def _likely_cause(self) -> str:
        """Say why an element failed before the hands let go of it."""
        last = self._lost[1] if self._lost else self.marks[-1] if self.marks else None
        is_to_blame = last and last.cue.tick >= self.pilot.planner.began and last.grade != "perfect"
        return in_words(last) if last and is_to_blame else "the yo-yo was off its line"

    def _follow_plan(self, planned: tuple[Cue, ...]) -> None:
        """Take up the cues of newly scheduled picks, and forget those of picks that have been dropped."""
        fresh = [cue for cue in planned if cue not in self._taken and self._lost is None]
        self.cues, self._taken = (*(cue for cue in self.cues if cue in planned), *fresh), planned
        if self._lost is not None and self._lost[0] not in planned:
            self._lost = None
