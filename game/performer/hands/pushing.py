"""This module makes the pushed version of a script, which has faster and longer strokes."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from msgspec.structs import replace

from components.definitions.elements import Element, Push, Script
from game.performer.hands.script import Point

QUICKEST = 0.05  # s; no arm does a stroke in less, whatever the script says


class Stroke(NamedTuple):
    """A Stroke is one hand's move, from the place that one step gives it to the place that a later step does."""

    hand: str
    first: int
    last: int
    start: Point
    end: Point

    def at(self, share: float) -> dict[str, Any]:
        return {self.hand: tuple(a + (b - a) * share for a, b in zip(self.start, self.end, strict=True))}


def _strokes(script: Script) -> Iterator[Stroke]:
    for hand in ("throw_hand", "free_hand"):
        places = [(index, place) for index, step in enumerate(script) if (place := getattr(step, hand))]
        for (first, start), (last, end) in pairwise(places):
            yield Stroke(hand, first, last, start, end)


def _launch(script: Script) -> list[Stroke]:
    """Return the strokes of the step in which the hands move fastest."""
    strokes, speeds = list(_strokes(script)), [0.0] * len(script)
    for _, _, last, (x0, y0), (x1, y1) in strokes:
        speeds[last] += (abs(x1 - x0) + abs(y1 - y0)) / max(QUICKEST, script[last].seconds)
    return [each for each in strokes if each.last == speeds.index(max(speeds))]


def pushed(script: Script, push: Push) -> Script:
    """Speed up the steps before the first catch, or else the last step, and lengthen the launch at both ends."""
    landing = next((index for index, step in enumerate(script) if step.catch), len(script) - 1)
    steps = [
        replace(step, seconds=step.seconds / push.speed, pace=step.pace and (step.pace[0] * push.speed, step.pace[1]))
        for step in script[:landing]
    ]
    for stroke in _launch(script[:landing]):
        steps[stroke.first] = replace(steps[stroke.first], **stroke.at(-push.wind_up))
        steps[stroke.last] = replace(steps[stroke.last], **stroke.at(1 + push.follow_through))
    return (*steps, *script[landing:])


def script_of(element: Element, is_pushed: bool) -> Script:
    return pushed(element.script, element.push) if is_pushed and element.push else element.script
