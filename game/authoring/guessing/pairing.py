"""Guesses at a script for an element that has a pattern for each string, from a guess for each string by itself."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import ANYTHING, LONGEST_SCRIPT, Element, PatternStep
from game.authoring.parameters import Steps
from game.staging import formation_at

Guesser = Callable[[Content, Element], list[Steps]]
MOST_FOR_A_STRING = 3
HOLDING_SECONDS = 0.25  # for each of the moves of a hand whose yo-yo has nothing to do


def _without_other_yoyo(path: str) -> str:
    return " ".join(contact for contact in path.split(" ") if not contact.startswith("O"))


def _by_itself(element: Element, pattern: tuple[PatternStep, ...]) -> Element | None:
    """Return one string's part as an element of one string, or None if it only stays as it is or carries the other."""
    steps = [step if step.at is None else replace(step, at=_without_other_yoyo(step.at)) for step in pattern]
    if all(step.at == steps[0].at for step in steps):
        return None
    return replace(element, pattern=tuple(steps), second_pattern=(), together=0.0, script=())


def _part(steps: Steps, is_boarding: bool) -> Steps:
    """Return one hand's steps. Any path may come on the way, since the other hand's moves change this string too."""
    part = [{key: value for key, value in step.items() if not key.startswith(("free_", "both"))} for step in steps]
    if is_boarding:
        landing = {"catch": 1, "on_other": True, "until": {"event": "mounted"}}
        part = [step for step in part if "catch" not in step]
        part.append(landing | {"throw_hand": [-0.28, 0.0], "seconds": 0.2, "timeout": 1})
    return [step | {"via": [ANYTHING]} for step in part]


def _holding(content: Content, element: Element, pattern: tuple[PatternStep, ...]) -> Steps:
    pose = formation_at(content, pattern[0].at or "", element.plane or "side")
    place = pose.throw_hand if pose else (-0.25, 0.0)
    return [{"throw_hand": list(place), "seconds": HOLDING_SECONDS, "via": [ANYTHING]} for _ in range(4)]


def paired_guesses(content: Content, element: Element, guesser: Guesser) -> Iterator[Steps]:
    parts = []
    for pattern, other in (element.patterns, element.patterns[::-1]):
        alone, is_boarding = _by_itself(element, pattern), any("O" in (step.at or "") for step in other[1:])
        found = guesser(content, alone)[:MOST_FOR_A_STRING] if alone else [_holding(content, element, pattern)]
        parts.append([_part(steps, is_boarding) for steps in found if steps])
    for first in parts[0]:
        for start, *rest in parts[1]:
            if len(first) + len(rest) < LONGEST_SCRIPT:
                yield [*first, start | {"second": True}, *rest]
