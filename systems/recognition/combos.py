"""A combo is a named run of elements. Each part is clicked as it lands, and the combo adds its own at the end."""

from itertools import pairwise

import esper

from components.command import ticks
from components.definitions.content import Content
from components.definitions.elements import LONGEST_PATTERN, Element
from components.events import Landed, Missed
from components.recognition import MatchState, Repertoire
from components.round import RoundState
from components.string import String
from systems.entities import the


def link_combos(state: RoundState) -> None:
    for event in list(state.events) if state.events else ():
        if not isinstance(event, Landed | Missed):
            continue
        progress = next(one for _, (tied, one) in esper.get_components(String, MatchState) if tied.yoyo == event.yoyo)
        if isinstance(event, Missed):
            progress.streak = ()
            continue
        readings = (event.element, *progress.outranked)
        progress.streak, progress.outranked = (*progress.streak[1 - LONGEST_PATTERN :], (readings, event.tick)), ()
        elements = state.content.elements
        ended = [
            name
            for reading in reversed(readings)
            for name in the(Repertoire).combos.get(reading, ())
            if _ends_with(state.content, progress.streak, elements[name])
        ]
        if ended:
            name = max(reversed(ended), key=lambda name: len(elements[name].parts))
            combo = elements[name]
            landing = event._replace(element=name, name=combo.name, division=combo.division, clicks=combo.clicks)
            state.events.append(landing)


def _ends_with(content: Content, streak: tuple[tuple[tuple[str, ...], int], ...], combo: Element) -> bool:
    steps = combo.pattern[1:-1]
    tail = streak[-len(steps) :]
    if len(tail) < len(steps):
        return False
    for (readings, _), part in zip(tail, combo.parts, strict=True):
        if not any(content.counts_as(name, part) for name in readings):
            return False
    gaps = (later - earlier for (_, earlier), (_, later) in pairwise(tail))
    return all(gap <= ticks(step.within) for gap, step in zip(gaps, steps[1:], strict=True))
