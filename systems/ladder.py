"""A round that is a ladder: each throw is one try at the next rung, and it counts when the yo-yo is home again."""

from components.definitions.content import Content
from components.definitions.rules import Ladder, Rung
from components.events import LOST_THROW, Fact, Happened
from components.round import Routine, Stage
from systems.entities import the

FAILED_TRY = (Fact.SLIPPED, *LOST_THROW)


def climb(stage: Stage) -> None:
    if not stage.events or stage.round is None or stage.round.ladder is None:
        return
    ladder, routine = stage.round.ladder, the(Routine)
    for kind in [event.kind for event in stage.events if isinstance(event, Happened)]:
        if kind == Fact.THROWN:
            routine.throw_began = stage.tick
        elif routine.throw_began is not None and (kind == Fact.RETURNED or kind in FAILED_TRY):
            _end_try(stage.content, ladder, routine, came_home=kind == Fact.RETURNED)
    if routine.rungs.count(False) >= ladder.misses or present_rung(ladder, routine) is None:
        stage.phase = "over"


def present_rung(ladder: Ladder, routine: Routine) -> Rung | None:
    return next((rung for rung in ladder.rungs[len(routine.rungs) :] if rung.element is not None), None)


def _has_missed(routine: Routine) -> bool:
    return routine.throw_began is not None and any(miss.tick >= routine.throw_began for miss in routine.misses)


def is_settled(content: Content, routine: Routine, element: str) -> bool:
    """Whether this try has landed the element or missed, so that there is only going home left."""
    began = routine.throw_began
    landings = [credit.landing for credit in routine.credits if began is not None and credit.landing.tick >= began]
    landed = any(content.counts_as(landing.element, element) for landing in landings)
    return landed or _has_missed(routine)


def _end_try(content: Content, ladder: Ladder, routine: Routine, came_home: bool) -> None:
    rung = present_rung(ladder, routine)
    if rung is None:
        return
    passed = came_home and is_settled(content, routine, str(rung.element)) and not _has_missed(routine)
    skipped = ladder.rungs.index(rung, len(routine.rungs)) - len(routine.rungs)
    routine.rungs, routine.throw_began = (*routine.rungs, *(None,) * skipped, passed), None
