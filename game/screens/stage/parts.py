"""The HUD gains each part when it is first used. This module says which parts of Guided control's HUD are shown."""

from typing import NamedTuple

from game.performer.timing.rhythm import vital_kind
from game.play.lessons.guided import LessonRun
from game.play.performance import Performance

CROSS = 4  # slots of the kit


class Parts(NamedTuple):
    lane: bool = True
    slots: int = 2 * CROSS  # of the kit
    heading: bool = True
    clock: bool = True
    hints: frozenset[str] | None = None  # The actions whose hints are always offered, or None for every action.


def has_competed(performance: Performance) -> bool:
    profile = performance.profile
    return bool(profile.records.best or profile.journal.results)


def parts_of_lesson(run: LessonRun) -> Parts:
    """Return the parts that the lesson's steps have used so far."""
    steps, elements = run.lesson.steps[: run.index + 1], run.content.elements
    has_notes = any(step.landed is None or step.input or vital_kind(elements[step.landed]) for step in steps)
    is_free = run.plan is None and any(not (step.landed or step.slot or step.lean) for step in steps)
    furthest = 2 * CROSS if is_free else max(step.slot or 0 for step in steps)
    slots = 0 if not furthest else len(run.lesson.kit) or (CROSS if furthest <= CROSS else 2 * CROSS)
    has_clock = has_competed(run) or any(step.clicks for step in steps)
    return Parts(has_notes, slots, has_clock, has_clock, frozenset())


def parts_of_round(performance: Performance) -> Parts:
    """Return the parts for a judged round. A player's first event has half of the kit, and no hint but the pause."""
    state = performance.session.round_state
    if performance.occasion.event and not has_competed(performance):
        return Parts(slots=CROSS, heading=False, hints=frozenset({"pause"}))
    codes = state.round.categories if state.round else ()
    is_travel_marked = any("space" in state.rules.categories[code].weights for code in codes)
    return Parts(hints=frozenset({"pause", "list", "camera", *("step_left", "step_right") * is_travel_marked}))
