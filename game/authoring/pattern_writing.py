"""Writes the pattern of a move from the events of one or more performances of it, for `capture` and `explore`."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from components.command import TICK_RATE, ticks
from components.events import EventKind
from components.string import is_mount
from game.authoring.parameters import Steps

SEEN_TICKS, SEEN_AGAIN_TICKS = 4, ticks(0.15)  # A path must last this long to be asked for, and to be asked for again.
PATHS_A_SECOND = 4  # A pattern asks for no more paths than this, so that it leaves the hands some freedom.
MOST_VIA = 6  # A step that would list more paths than this allows any.
SPARE_SECONDS, HOLD_SECONDS = 0.25, 0.2

Step = dict[str, Any]


class ObservedEvent(NamedTuple):
    """An ObservedEvent is one event of a performance, with the path that the string had after it."""

    tick: int
    kind: EventKind
    path: str
    value: float = 0.0
    sense: int = 0


Viewing = Sequence[ObservedEvent]  # the events of one performance of a move


def meets(event: ObservedEvent, step: Step) -> bool:
    if "at" in step:
        return (event.kind, event.path) == (EventKind.LACED, step["at"])
    is_within = step.get("least", event.value) <= event.value <= step.get("most", event.value)
    is_placed = is_mount(event.path) or not step.get("mounted")
    return event.kind == step.get("event") and is_within and is_placed and step.get("sense", event.sense) == event.sense


def places_of(steps: Steps, viewing: Viewing) -> list[int]:
    """Return the index of the event that meets each step, for as many of the steps as are met in order."""
    remaining = iter(enumerate(viewing))
    return [at for step in steps if (at := next((n for n, one in remaining if meets(one, step)), None)) is not None]


def _shared_steps(start: str, viewings: Sequence[Viewing], event_steps: dict[int, Step]) -> Steps:
    """Choose from the first viewing what all of them show: its events, and then the paths that it dwells on longest."""
    first = viewings[0]
    chosen: dict[int, Step] = {}

    def choose(at: int, step: Step) -> None:
        steps = [each for _, each in sorted((chosen | {at: step}).items())]
        places = [start, *(each.get("at") for each in steps), first[-1].path]
        is_doubled = "at" in step and (step["at"], step["at"]) in pairwise(places)
        if not is_doubled and all(len(places_of(steps, viewing)) == len(steps) for viewing in viewings):
            chosen[at] = step

    for at, step in event_steps.items():
        choose(at, step)
    marks = [at for at, event in enumerate(first) if event.kind == EventKind.LACED or at in chosen]
    dwellings = [(first[later].tick - first[at].tick, at) for at, later in pairwise(marks) if at not in chosen]
    room = len(chosen) + PATHS_A_SECOND * ceil(sum(lasted for lasted, _ in dwellings) / TICK_RATE)
    for lasted, at in sorted(dwellings, key=lambda each: -each[0]):
        is_known = first[at].path in (start, first[-1].path, *(step.get("at") for step in chosen.values()))
        if lasted >= (SEEN_AGAIN_TICKS if is_known else SEEN_TICKS) and len(chosen) < room:
            choose(at, {"at": first[at].path})
    return [step for _, step in sorted(chosen.items())]


def pattern_of(start: str, viewings: Sequence[Viewing], step_for: Callable[[ObservedEvent], Step | None]) -> Steps:
    """Return a pattern that every viewing meets. They all begin at the path `start`, and end at one path.

    `step_for` gives the step that asks for an event, or None if that event is no part of the move.
    """
    always = (EventKind.LACED, EventKind.DROPPED)
    viewings = [[one for one in each if one.kind in always or step_for(one)] for each in viewings]
    if not all(viewings):
        return []
    event_steps = {at: step for at, event in enumerate(viewings[0]) if (step := step_for(event))}
    steps, path, end = _shared_steps(start, viewings, event_steps), start, viewings[0][-1].path
    met = [[-1, *places_of(steps, viewing), len(viewing) - 1] for viewing in viewings]
    pattern: Steps = [{"at": start}]
    for number, step in enumerate([*steps, {"at": end}]):
        stretches = [(viewing, at[number], at[number + 1]) for viewing, at in zip(viewings, met, strict=True)]
        seen = [event for viewing, since, to in stretches for event in viewing[since + 1 : to + 1]]
        via = sorted({event.path for event in seen if event.kind == EventKind.LACED} - {path, step.get("at")})
        took = max(viewing[to].tick - viewing[max(0, since)].tick for viewing, since, to in stretches) / TICK_RATE
        # A few viewings do not show how much a move varies, so the fewer there are, the more room they are given.
        allowed: Step = {"via": via if len(via) <= min(MOST_VIA, len(viewings) - 1) else ["*"]} if via else {}
        allowed |= {"drop": True} if any(event.kind == EventKind.DROPPED for event in seen) else {}
        seconds = took * (1 + 0.5 / len(viewings)) + SPARE_SECONDS
        pattern.append(step | allowed | {"within": ceil(10 * seconds) / 10})
        path = step.get("at", path)
    if is_mount(end):
        pattern[-1]["hold"] = HOLD_SECONDS
    if steps:
        pattern[-2]["commit"] = True
    return pattern
