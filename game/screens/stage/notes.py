"""Notes turns the cues and grades of Guided control into what the lane shows."""

from collections.abc import Sequence
from itertools import count, groupby, takewhile
from math import floor

from components.command import TICK_RATE
from components.music import BEATS_PER_BAR
from components.pose import Place
from game.performer.guided import Guided
from game.performer.timing.cues import Cue, CueKind
from game.performer.timing.grades import Graded, lateness
from systems.music import beat_at, tick_of
from systems.physics.forecast import Forecast
from systems.physics.stage_places import tilt_of
from systems.rendering.hud.lane import AHEAD, BEHIND, Lane, Note, Praise, Row

LEAST_STREAK = 3  # A shorter streak is not shown.


class Notes:
    def __init__(self, guided: Guided) -> None:
        self.pilot, self.timing = guided.pilot, guided.timing
        self.praise: Praise | None = None
        self.streak = 0  # notes hit in a row
        self._marked = len(self.timing.marks)
        self._catch: tuple[Cue, Place] | None = None

    def row_of(self, cue: Cue) -> int:
        """Return a cue's row. The performer's right hand is side 0, and is on the left of the screen."""
        return 0 if self.timing.level == "easy" else cue.side

    def update(self, seconds: float) -> tuple[Graded, ...]:
        """Advance one frame, and return the notes that have been graded since the last."""
        fresh, self._marked = self.timing.marks[self._marked :], len(self.timing.marks)
        self.praise = self.praise and self.praise._replace(age=self.praise.age + seconds)
        for mark in fresh:
            remark = "other hand" if mark.is_other_hand else "" if mark.error is None else lateness(mark.error)
            self.praise = Praise(0.0, mark.grade, remark, self.row_of(mark.cue))
            self.streak = 0 if mark.grade == "miss" else self.streak + 1
        return fresh

    def lane(self, tick: float, rows: Sequence[Row]) -> Lane:
        def to_go(then: int) -> float:
            return (then - tick) / TICK_RATE

        cues, music, elements = self.timing.cues, self.pilot.simulation.music, self.pilot.routes.elements
        notes: list[Note] = []
        held_from = 0.0  # A hold whose start has been answered is drawn from the line.
        for cue in cues:
            start = held_from if cue.kind is CueKind.RELEASE else None
            held_from = to_go(cue.tick) if cue.kind is CueKind.HOLD else held_from
            notes.append(Note(to_go(cue.tick), self.row_of(cue), cue.is_vital, start))
        numbers = count(floor(beat_at(music, tick - BEHIND * TICK_RATE)))
        beats = ((to_go(tick_of(music, number)), number % BEATS_PER_BAR == 0) for number in numbers)
        begun = {mark.cue.element for mark in self.timing.marks[-1:] if mark.cue.tick >= self.pilot.planner.began}
        names = [
            (0.0 if name in begun and not at else to_go(next(run).tick), elements[name].name)
            for at, (name, run) in enumerate(groupby(cues, lambda cue: cue.element))
        ]
        footnote = f"{self.streak} in a row  ·  " * (self.streak >= LEAST_STREAK) + self.timing.level.capitalize()
        return Lane(rows, notes, list(takewhile(lambda beat: beat[0] <= AHEAD, beats)), names, self.praise, footnote)

    def catch_point(self) -> tuple[Cue, Place] | None:
        """Return the next vital note of the element under way, and where the yo-yo will be then, on the stage."""
        pick, simulation = self.pilot.planner.pick, self.pilot.simulation
        cue = next((cue for cue in self.timing.cues if cue.is_vital), None)
        if cue is None or pick is None or pick.scheduled is None or cue not in pick.scheduled.cues:
            return None
        if self._catch is None or self._catch[0] != cue:
            now = simulation.round_state.tick
            forecast = Forecast(simulation.kernel, simulation.watcher, simulation.runner, now)
            forecast.wait_until(max(now, cue.tick))
            yoyo = forecast.yoyo
            self._catch = cue, tilt_of(yoyo.tilt).on_stage(yoyo.position.x, yoyo.position.y, yoyo.depth)
        return self._catch
