"""Technical Execution: what the rules make of each landing and miss, and what each judge clicks."""

import esper

from components.command import ticks
from components.definitions.rules import Clicks
from components.events import Clicked, Credited, Landed, Missed
from components.judge import Clickers, Judge
from components.round import Routine, Stage
from systems.chance import uniform
from systems.entities import each, the


def click(stage: Stage) -> None:
    if not stage.events:
        return
    routine = the(Routine)
    for event in list(stage.events):
        if isinstance(event, Landed):
            credit = Credited(event, *_worth(stage, routine, event))
            routine.credits += (credit,)
            stage.events.append(credit)
            if credit.worth:
                _press_clickers(stage, credit.worth)
        elif isinstance(event, Missed):
            routine.misses += (event,)
            _press_clickers(stage, -stage.rules.clicks.miss)


def _worth(stage: Stage, routine: Routine, landing: Landed) -> tuple[float, str]:
    if not landing.clicks:
        return 0.0, ""
    if fault := _why_it_cannot_score(stage, landing):
        return 0.0, fault
    share, note = repeat_share(stage.rules.clicks, shown(routine), landing.element)
    return landing.clicks * share, note


def _why_it_cannot_score(stage: Stage, landing: Landed) -> str:
    if stage.round is not None and not 0 <= landing.tick < ticks(stage.round.seconds):
        return "outside the music"
    if landing.division not in (None, stage.division):
        return "out of division"
    return ""


def shown(routine: Routine) -> list[str]:
    """The elements that the judges have had to weigh so far, in order."""
    return [credit.landing.element for credit in routine.credits if credit.worth or credit.note == "repeat"]


def repeat_share(rules: Clicks, before: list[str], element: str) -> tuple[float, str]:
    if element not in before:
        return 1.0, ""
    if before[-1] == element:
        return rules.immediate_repeat, "repeat"
    return rules.later_repeats[min(before.count(element), len(rules.later_repeats)) - 1], "repeat"


def _press_clickers(stage: Stage, worth: float) -> None:
    for entity, clickers in each(Clickers):
        judge = esper.component_for_entity(entity, Judge)
        if uniform(judge.seed, stage.tick) < clickers.overlooks:
            continue
        if worth > 0:
            clickers.owed += worth * judge.generosity
            clicks = int(clickers.owed + 0.5)
            clickers.owed -= clicks
            clickers.plus += clicks
        else:
            clicks = int(worth)
            clickers.minus -= clicks
        if clicks:
            stage.events.append(Clicked(judge.seat, clicks))
