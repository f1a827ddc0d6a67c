"""A Draft is a routine that is being edited. Every change can be undone, and is saved at once."""

from collections.abc import Iterator
from math import pi
from pathlib import Path

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.players import Bot, Level
from components.definitions.routines import MOST_STEPS, RoutinePlan, RoutineStep
from game.choices import Setup
from game.errors import UserError
from game.performer.planner import Pick
from game.performer.routes import HOME, after, fits
from game.routines.composing import composed
from game.routines.drafting import with_music_of
from game.routines.files import bytes_in, new_file, routine_bytes
from game.routines.predicting import Prediction
from game.routines.stepping import play_step
from game.storage.files import write_file
from game.storage.saver import Saver
from systems.music import beat_at

Steps = tuple[RoutineStep, ...]
NUDGE = 0.25  # of a beat
MOST_UNDONE = 500


class Draft:
    """A Draft's `cursor` counts the steps before it, and the last of those steps is the selected one."""

    def __init__(
        self,
        content: Content,
        setup: Setup,
        plan: RoutinePlan,
        saver: Saver,
        file: Path | None = None,
        level: Level = "normal",
        leniency: float = 1.0,
    ) -> None:
        """Open a plan. With no `file`, the first change creates one among the player's own routines."""
        self.content, self.setup, self.plan, self.file = content, setup, plan, file
        self._saver, self._has_written = saver, False
        self._on_disk = bytes_in(file) if file else None  # as this draft last read or wrote it
        self.prediction = Prediction(content, setup, plan, level, leniency)
        self.cursor = 0
        self.music, self.routes = self.prediction.opening.simulation.music, self.prediction.opening.routes
        self._past: list[tuple[RoutinePlan, int]] = []
        self._undone: list[tuple[RoutinePlan, int]] = []

    @property
    def selected(self) -> RoutineStep | None:
        return self.plan.steps[self.cursor - 1] if self.cursor else None

    @property
    def is_foreseen(self) -> bool:
        """Return whether the prediction has reached the cursor, so that an edit there need not wait."""
        return len(self.prediction.steps) >= self.cursor

    def move_to(self, cursor: int) -> None:
        self.cursor = max(0, min(len(self.plan.steps), cursor))

    def offers(self) -> list[str]:
        """Return the elements that can go at the cursor, starting with those that lead on to the next step."""
        pilot, routes = self.prediction.before(self.cursor), self.routes
        names = () if pilot.round_state.phase == "over" else routes.choices(pilot.here())
        return sorted(names, key=lambda name: not self.leads_on(name))

    def leads_on(self, name: str) -> bool:
        elements, here = self.routes.elements, self.prediction.before(self.cursor).here()
        following = [elements[step.element] for step in self.plan.steps[self.cursor :] if step.element in elements]
        return bool(following) and fits(following[0], after(elements[name], here))

    def name_of(self, step: RoutineStep) -> str:
        element = self.content.elements.get(step.element)
        return element.name if element else step.element

    def about_selected(self) -> tuple[str, bool]:
        """Return a description of the selected step, and whether that step has a problem."""
        if not self.cursor or not self.is_foreseen:
            return "Working it out…" if self.cursor else "Choose on the left what comes first.", False
        step, played, trouble = self.prediction.steps[self.cursor - 1]
        if trouble:
            return f"{self.name_of(step)} {trouble}.", True
        left = "in the hand" if played.after.here() == HOME else f"at {abs(played.after.yoyo.spin) * 30 / pi:,.0f} rpm"
        return f"{self.name_of(step)}: earns {played.worth:.2g}, and ends {left}.", False

    # ---- Changes ----

    def insert(self, *names: str) -> None:
        """Add one element or several, such as the way through a combo, as one change."""
        if len(self.plan.steps) + len(names) > MOST_STEPS:
            raise UserError(f"A routine has at most {MOST_STEPS:,} steps.")
        pilot, steps, is_thrown = self.prediction.before(self.cursor), [], False
        for name, then in zip(names, (*names[1:], None), strict=False):
            played = play_step(pilot, Pick(name, then=then, is_hurried=is_thrown), self.plan.power)
            pilot, is_thrown = played.after, pilot.here() == HOME and played.after.here().path == ""
            steps.append(played.step())
        self._splice(self.cursor, self.cursor, tuple(steps))

    def remove(self) -> None:
        if self.cursor:
            self._splice(self.cursor - 1, self.cursor, ())

    def nudge(self, way: int) -> None:
        """Move the selected step by NUDGE beats, but no earlier than the end of the step before."""
        if (step := self.selected) is None:
            return
        free = beat_at(self.music, self.prediction.before(self.cursor - 1).round_state.tick)
        beat = max(free, 0.0, max(free, 0.0, step.beat or 0.0) + way * NUDGE)
        self._splice(self.cursor - 1, self.cursor, (replace(step, beat=round(beat, 2)),))

    def push(self, is_pushed: bool) -> None:
        if (step := self.selected) is not None:
            self._splice(self.cursor - 1, self.cursor, (replace(step, push=is_pushed),))

    def rename(self, name: str) -> None:
        self._change(replace(self.plan, name=name.strip() or self.plan.name), self.cursor)

    def retime(self) -> Iterator[None]:
        """Start each step from the selected one as soon as it can land on a beat. Yield after each step."""
        self._remember()
        for index in range(max(0, self.cursor - 1), len(self.plan.steps)):
            step, steps, before = self.plan.steps[index], self.plan.steps, self.prediction.before(index)
            if step.element in self.routes.choices(before.here()):
                step = play_step(before, Pick(step.element, is_pushed=step.push), self.plan.power).step()
            self._set_plan(replace(self.plan, steps=(*steps[:index], step, *steps[index + 1 :])), index + 1)
            yield

    def compose_rest(self, style: Bot, seed: int) -> Iterator[None]:
        """Compose new steps in place of whatever follows the cursor. Yield after each step."""
        self._change(replace(self.plan, steps=self.plan.steps[: self.cursor]), self.cursor)
        for played in composed(self.prediction.before(self.cursor), replace(style, power=self.plan.power), seed):
            if len(self.plan.steps) < MOST_STEPS:
                self._set_plan(replace(self.plan, steps=(*self.plan.steps, played.step())), len(self.plan.steps) + 1)
                yield

    def _splice(self, start: int, end: int, steps: Steps) -> None:
        old = self.plan.steps
        self._change(replace(self.plan, steps=(*old[:start], *steps, *old[end:])), start + len(steps))

    # ---- History ----

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def undo(self) -> None:
        if self._past:
            self._undone.append((self.plan, self.cursor))
            self._set_plan(*self._past.pop())

    def redo(self) -> None:
        if self._undone:
            self._past.append((self.plan, self.cursor))
            self._set_plan(*self._undone.pop())

    def _remember(self) -> None:
        self._past, self._undone = [*self._past[-MOST_UNDONE:], (self.plan, self.cursor)], []

    def _change(self, plan: RoutinePlan, cursor: int) -> None:
        self._remember()
        self._set_plan(plan, cursor)

    def _set_plan(self, plan: RoutinePlan, cursor: int) -> None:
        self.plan, self.cursor = plan, cursor
        self.prediction.follow(plan)
        self.save()

    # ---- Saving ----

    @property
    def is_saved(self) -> bool:
        return self not in self._saver.failures

    @property
    def was_changed_elsewhere(self) -> bool:
        return self.file is not None and bytes_in(self.file) not in (None, self._on_disk)

    def save(self) -> None:
        self._saver.save(self, self._write)

    def _write(self) -> None:
        """Write the file, never over somebody else's changes. The file as it was opened is backed up once."""
        if self.file is None or self.was_changed_elsewhere:
            theirs, self.file, self._on_disk = self.file, new_file(self.content, self.plan.name), None
            self._has_written = True
            if theirs is not None:
                self._saver.notify(f"{theirs.name} was changed by another program, so yours is now {self.file.name}.")
        own = self.setup.own_music  # The song's file may have moved since the routine was written.
        data = routine_bytes(with_music_of(self.plan, self.setup) if own else self.plan, self.file)
        write_file(self.file, data, self._on_disk if self._has_written else None)
        self._on_disk, self._has_written = data, True
