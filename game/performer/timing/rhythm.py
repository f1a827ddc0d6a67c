"""Gives an element its rhythm: each thing that a hand is forecast to do becomes a note on the nearest half-beat."""

from collections.abc import Iterator
from math import floor, fsum

from components.command import TICK_RATE, ticks
from components.definitions.elements import Element, Script
from components.definitions.players import Inputs, Level
from components.events import EventKind
from components.music import Music
from components.string import is_mount
from game.performer.timing.chart import Chart
from game.performer.timing.cues import Act, Cue, CueKind, Difficulty
from game.performer.timing.strokes import launches, other_acts
from systems.music import half_beat_at
from systems.physics.forecast import Timeline

RESTING = ticks(0.2)  # A mount that lasts this long on the way through a trick may be paid as a trick of its own.
FUMBLING_TICKS = 4  # A window closes this long before the judges' verdict, in case the forecast is a little out.
ROOM_TO_HOLD = ticks(0.6)  # A move that lasts this long is held through, and a quicker one is tapped.
NUDGES = 3  # notes in a balance, including the last
NARROWING = 0.2  # A window is divided by 1 plus this much for each click past the first.
EASY_GAP = ticks(0.7)  # the least time between two notes of one element on Easy
EASY_CYCLE_GAP = ticks(1.3)  # the same in a cycle, which goes on for several seconds
SWEEPS = (CueKind.CATCH, CueKind.TUG)  # These kinds have their element's own window.
VITAL_EVENTS = {CueKind.CATCH: EventKind.MOUNTED, CueKind.TUG: EventKind.TUGGED, CueKind.GRAB: EventKind.GRABBED}


def vital_kind(element: Element) -> CueKind | None:
    """Return the kind of note that an element cannot land without. Whatever scores has one."""
    actions = {step.action for step in element.script}
    if element.catch_window and any(step.catch for step in element.script):
        return CueKind.CATCH
    if element.catch_window and "tug" in actions:
        return CueKind.TUG
    if not element.clicks:
        return None
    if "grab" in actions:
        return CueKind.GRAB
    is_balanced = "twist" in actions or any(step.grind or step.tip for step in element.script)
    return CueKind.BALANCE if is_balanced else CueKind.PASS


def window_of(kind: CueKind, element: Element, inputs: Inputs) -> float:
    """Return the seconds from one end of a note's window to the other."""
    if kind in SWEEPS:
        return element.catch_window
    if kind in (CueKind.LAUNCH, CueKind.FINGER, CueKind.STROKE):
        return inputs.stroke_window
    return float(getattr(inputs, f"{kind}_window")) / (1 + NARROWING * max(0, element.clicks - 1))


class Rhythm:
    """A Rhythm works out the notes of an element from one forecast of its performance."""

    def __init__(self, element: Element, script: Script, timeline: Timeline, throw_side: int) -> None:
        self._element, self._script, self._timeline, self._throw_side = element, script, timeline, throw_side
        self.landing = timeline.start + ticks(element.lands_after) if timeline.landing is None else timeline.landing
        self.is_recognised = timeline.landing is not None or bool(element.parts)
        self._events = [each for each in timeline.events if not each.yoyo]
        lacings = [each for each in self._events if each.kind is EventKind.LACED]
        ends = [*(each.tick for each in lacings[1:]), self.landing]
        # These are the lacings that last long enough to be paid for, each as its tick and the script's step.
        self._rests = {one.tick: one.step for one, end in zip(lacings, ends, strict=False) if end - one.tick >= RESTING}
        self._vital = self._with_first_rest(list(self._vital_acts()))
        spare = -ticks(element.timed_ahead) or ticks(element.pattern[-1].hold) - FUMBLING_TICKS
        self._deadline = self.landing + spare  # the last tick at which a missed note can still lose the trick

    @property
    def aim(self) -> int | None:
        """Return the tick that should fall on a half-beat, if the element has one."""
        if self._vital and self._element.loop_after:  # The tugs that follow keep time from this one.
            return self._vital[-1].tick
        if self._vital and self._element.plane == "horizontal":  # It is judged later, once it has been swung off again.
            return self._vital[-1].tick
        return self.landing if self._vital else None

    def mean_grid_error(self, half_beat: float) -> float:
        """Return the vital acts' mean distance, in half-beats, from a grid that goes through the landing.

        `half_beat` is in seconds.
        """
        offsets = [(self.landing - act.tick) / TICK_RATE / half_beat for act in self._vital]
        return fsum(abs(each - round(each)) for each in offsets) / max(1, len(offsets))

    def _vital_acts(self) -> Iterator[Act]:
        element, kind, throw, free = self._element, vital_kind(self._element), self._throw_side, 1 - self._throw_side
        catches = [each for each in self._timeline.events if each.kind is EventKind.MOUNTED]
        if kind is CueKind.CATCH and element.second_pattern and catches:  # Each hand times its own yo-yo.
            yield from (Act(kind, each.tick, throw ^ each.yoyo) for each in catches)
        elif kind in VITAL_EVENTS and (
            found := [each.tick for each in self._events if each.kind is VITAL_EVENTS[kind]]
        ):
            # A catch belongs to the hand that holds the string out, which is the free hand if that has any.
            side = free if kind is CueKind.CATCH and any(letter in element.end for letter in "FGV") else throw
            yield from (Act(kind, tick, side) for tick in found)
        elif kind is CueKind.PASS and element.keeps_time and self._rests:  # Its contacts are with the fingers.
            yield from (Act(kind, each.tick, throw) for each in self._events if each.kind is EventKind.LACED)
        elif kind is not None:  # A catch that the script offers may turn out not to be needed.
            yield Act(CueKind.BALANCE if kind is CueKind.BALANCE else CueKind.PASS, self.landing, throw)

    def _with_first_rest(self, vital: list[Act]) -> list[Act]:
        """Add a note for any mount in which the yo-yo rests before the first catch, since the judges pay for that."""
        for tick, index in self._rests.items():
            until = self._script[min(index, len(self._script) - 1)].until
            is_meant = until is not None and is_mount(until.at or "")
            if vital and is_meant and self._timeline.start + RESTING < tick <= vital[0].tick - RESTING:
                return [Act(CueKind.PASS, tick, self._throw_side), *vital]
        return vital

    def _lesser_acts(self, level: Level) -> Iterator[Act]:
        """Yield the acts that are not vital, the most important first. A throw or a bind has them only on Hard."""
        if self._vital and (level == "hard" or (level == "normal" and not self._element.keeps_time)):
            yield from launches(self._script, self._timeline, self._throw_side, self._vital)
        if level == "hard":
            yield from other_acts(self._script, self._timeline, self._throw_side)

    def _ending(self, chart: Chart, level: Level, hold_seconds: float) -> int:
        """Place the last vital note, with its hold or nudges. Return the half-beat of the hold, or else of the note."""
        last, start = self._vital[-1], self._timeline.start
        end = chart.nearest(last, self._deadline)
        if level != "easy" and last.kind is CueKind.PASS and self._deadline - start >= ROOM_TO_HOLD:
            end = max(chart.first, chart.nearest(release := last._replace(kind=CueKind.RELEASE), self._deadline))
            if (press := max(chart.first, end - chart.span(last.tick, hold_seconds))) < end:
                chart.put(end, release, is_vital=True)
                chart.put(press, last._replace(kind=CueKind.HOLD), is_vital=True)
                return press
        chart.put(end := max(chart.first, end), last, is_vital=True)
        for count in range(1, NUDGES) if level != "easy" and last.kind is CueKind.BALANCE else ():
            if chart.tick_of(end - 2 * count) >= start:
                chart.put(end - 2 * count, last._replace(side=last.side ^ count % 2), is_vital=True)
        return end

    def _contacts(self, chart: Chart, level: Level) -> int:
        """Place a note for each contact of a cycle, and return the half-beat of the last.

        The hands take turns, since one thumb cannot press on every half-beat. A bounce shares its landing's note.
        The first mount that could be paid by itself has a note at every level.
        """
        *earlier, last = self._vital
        chart.put(end := max(chart.first, chart.nearest(last, self._deadline)), last, is_vital=True)
        later, side, gap = end, last.side, EASY_CYCLE_GAP if level == "easy" else 1
        payable = [act for act in earlier if act.tick in self._rests][:1]
        for act in reversed(earlier):
            number = chart.nearest(act, act.tick + RESTING - FUMBLING_TICKS) if act in payable else chart.nearest(act)
            if chart.tick_of(later) - chart.tick_of(number) >= (1 if act in payable else gap):
                later, side = number, 1 - side
                chart.put(number, act._replace(side=side), is_vital=True)
        return end

    def cues(self, name: str, music: Music, inputs: Inputs, difficulty: Difficulty, after: int) -> tuple[Cue, ...]:
        """Return the notes in order. A half-beat has one at most, and all come later than the tick `after`."""
        windows = {kind: window_of(kind, self._element, inputs) * difficulty.widening for kind in CueKind}
        chart, level = Chart(name, music, windows, after, self.aim), difficulty.level
        if self._vital and self._element.keeps_time:
            end = self._contacts(chart, level)
        elif self._vital:
            end = free = self._ending(chart, level, inputs.hold_seconds)
            payable = [act for act in self._vital[:-1] if act.tick in self._rests]
            for act in reversed(self._vital[:-1]):
                number = chart.nearest(act, act.tick + RESTING - FUMBLING_TICKS if act in payable else self._deadline)
                if level != "easy" or act in payable[:1] or chart.tick_of(free) - act.tick >= EASY_GAP:
                    chart.put(free := min(number, free - 1), act, is_vital=True)
        else:
            end = floor(half_beat_at(music, self.landing - ticks(inputs.stroke_window / 2))) + 1
        for act in self._lesser_acts(level):
            if (number := chart.nearest(act)) < end:
                chart.put(number, act, is_vital=False)
        return chart.cues()
