"""A combo is a named run of elements. Each part is clicked as it lands, and the combo adds its own at the end."""

import esper

from components.command import ticks
from components.definitions.elements import Element
from components.events import Landed, Missed
from components.recognition import Progress, Repertoire
from components.round import Stage
from components.string import String
from systems.entities import each, the

LONGEST_STREAK = 64  # as long as a pattern may be


def link_combos(stage: Stage) -> None:
    for event in list(stage.events) if stage.events else ():
        if not isinstance(event, Landed | Missed):
            continue
        progress = next(
            p for entity, p in each(Progress) if esper.component_for_entity(entity, String).yoyo == event.yoyo
        )
        if isinstance(event, Missed):
            progress.streak = ()
            continue
        progress.streak = (*progress.streak[1 - LONGEST_STREAK :], (event.element, event.tick))
        elements = stage.content.elements
        ended = [
            name
            for name in the(Repertoire).combos.get(event.element, ())
            if _ends_with(progress.streak, elements[name])
        ]
        if ended:
            name = max(reversed(ended), key=lambda name: len(elements[name].parts))
            combo = elements[name]
            stage.events.append(
                event._replace(element=name, name=combo.name, division=combo.division, clicks=combo.clicks)
            )


def _ends_with(streak: tuple[tuple[str, int], ...], combo: Element) -> bool:
    steps = combo.pattern[1:-1]
    tail = streak[-len(steps) :]
    return tuple(name for name, _ in tail) == combo.parts and all(
        later[1] - earlier[1] <= ticks(step.within)
        for earlier, later, step in zip(tail, tail[1:], steps[1:], strict=False)
    )
