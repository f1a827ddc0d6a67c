"""Finds the things that the hands do on the way to a landing. They are the notes that a trick can survive missing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from components.command import ticks
from components.definitions.elements import Script
from components.events import EventKind
from components.vector import Vec
from game.performer.timing.cues import Act, CueKind
from systems.physics.forecast import Timeline

LEAST_STROKE = 0.08  # string lengths
QUICKEST = 0.05  # s that any stroke is taken to last
LEAST_FLIGHT = ticks(0.15)  # from a launch to its catch
# On Hard each of these events is a note for the hand that has the string.
HANDLING = {
    EventKind.THROWN: CueKind.LAUNCH,
    EventKind.BOUND: CueKind.STROKE,
    EventKind.TUGGED: CueKind.STROKE,
    EventKind.MOUNTED: CueKind.STROKE,
}


def strokes(script: Script, timeline: Timeline, throw_side: int) -> list[Act]:
    """Return an act at the middle of each large move of a hand, the fastest first."""
    found: list[tuple[float, Act]] = []
    is_two_handed = any(each.yoyo for each in timeline.events)
    # Role 0 is the throw hand and 1 the free hand. With two strings, each hand is the throw hand of its own.
    for yoyo, role in ((0, 0), (1, 0) if is_two_handed else (0, 1)):
        steps = [each for each in timeline.events if each.kind is None and each.yoyo == yoyo]
        place = None  # The first move depends on the element before, so it is no part of this one's rhythm.
        for begun, following in pairwise(steps):
            step = script[begun.step]
            goal = step.free_hand if role else step.throw_hand
            size = (Vec(*goal) - Vec(*place or goal) if goal else Vec(*step.shift or (0, 0))).length()
            place, middle = goal or place, begun.tick + min(ticks(step.seconds), following.tick - begun.tick) // 2
            if size >= LEAST_STROKE:
                found.append(
                    (size / max(QUICKEST, step.seconds), Act(CueKind.STROKE, middle, throw_side ^ yoyo ^ role))
                )
    return [act for _, act in sorted(found, reverse=True)]


def launches(script: Script, timeline: Timeline, throw_side: int, catches: Sequence[Act]) -> Iterator[Act]:
    """Yield each cast of slack or of a counterweight, and then the fastest stroke before each catch."""
    was_casting = False
    for begun in (each for each in timeline.events if each.kind is None and not each.yoyo):
        is_casting = bool(script[begun.step].cast) or script[begun.step].action == "release"
        if is_casting and not was_casting:
            yield Act(CueKind.CAST, begun.tick, throw_side)
        was_casting = is_casting
    moves = strokes(script, timeline, throw_side)
    for began, caught in pairwise([timeline.start, *(act.tick for act in catches)]):
        before = [act for act in moves if began <= act.tick < caught - LEAST_FLIGHT]
        yield from (act._replace(kind=CueKind.LAUNCH) for act in before[:1])


def other_acts(script: Script, timeline: Timeline, throw_side: int) -> Iterator[Act]:
    """Yield everything else that a hand does, the most important first."""
    for each in timeline.events:
        if each.kind in HANDLING:
            yield Act(HANDLING[each.kind], each.tick, throw_side ^ each.yoyo)
    for each in timeline.events:
        if each.kind is EventKind.WRAPPED:
            yield Act(CueKind.FINGER, each.tick, int(each.value))
    yield from strokes(script, timeline, throw_side)
    for each in timeline.events:
        step = script[min(each.step, len(script) - 1)]
        if each.kind is EventKind.CROSSED and (step.swing or step.pace):  # The hand drives a swing through its bottom.
            yield Act(CueKind.STROKE, each.tick, throw_side ^ each.yoyo)
