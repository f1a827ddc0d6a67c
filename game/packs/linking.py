"""Linking expands the shorthand in which an element is written into the form in which it is played."""

from collections.abc import Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import Element, PatternStep, ScriptStep
from components.string import IN_HAND

Step = TypeVar("Step", PatternStep, ScriptStep)
NO_FAMILY = "other"  # the family of an element that fits no rule and has no tags


def repeated(steps: Sequence[Step]) -> list[int]:
    """Return the index of each step in the order in which they are taken, with every `repeat` written out."""
    order: list[int] = []
    for index, step in enumerate(steps):
        order.append(index)
        order += order[-step.repeat.steps :] * (step.repeat.times - 1) if step.repeat else []
    return order


def written_out(steps: Sequence[Step]) -> list[Step]:
    plain = [replace(step, repeat=None) if step.repeat else step for step in steps]
    return [plain[index] for index in repeated(steps)]


def path_at(place: str | None, content: Content) -> Any:
    return content.formations[place].path if place in content.formations and place != IN_HAND else place


def family_of(element: Element, content: Content) -> str:
    """Return the element's own family, or that of the first rule that fits it, or else its first tag."""
    if element.family:
        return element.family
    places = [step.at for step in element.pattern if step.at is not None] or [""]
    contacts = max(len(path_at(place, content).split()) for place in (places[0], places[-1]))
    words = {*element.tags, element.plane}
    for rule in content.feel.families:
        if rule.division in (None, element.division) and contacts >= rule.contacts and words & {*rule.tags}:
            return rule.family
    return element.tags[0] if element.tags else NO_FAMILY


def linked(element: Element, content: Content) -> Element:
    """Return the element with its family, with paths for formations' ids, and `repeat` and `perform` written out."""
    steps = written_out(element.script)
    scripts = (written_out(content.elements[step.perform].script) if step.perform else (step,) for step in steps)

    def with_paths(step: Step) -> Step:
        if step.via:
            step = replace(step, via=tuple([path_at(place, content) for place in step.via]))
        if isinstance(step, PatternStep):
            return replace(step, at=path_at(step.at, content)) if step.at else step
        until = step.until
        return replace(step, until=replace(until, at=path_at(until.at, content))) if until and until.at else step

    pattern, second = (tuple(map(with_paths, written_out(each))) for each in (element.pattern, element.second_pattern))
    if element.plane == "horizontal":  # The judges must see the yo-yo horizontal until it is back in the hand.
        pattern = tuple(replace(step, horizontal=step.at != IN_HAND) for step in pattern)
    script = tuple(with_paths(step) for each in scripts for step in each)
    return replace(element, pattern=pattern, second_pattern=second, script=script, family=family_of(element, content))
