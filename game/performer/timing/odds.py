"""Works out how likely a player is to meet an element's vital notes."""

from math import sqrt

from components.definitions.elements import Element
from components.definitions.players import Inputs
from components.string import is_mount
from game.performer.timing.rhythm import vital_kind, window_of


def odds_of(element: Element, inputs: Inputs, timing_error: float, share: float = 1.0) -> float:
    """Return the chance that a player presses every vital note of an element in time.

    `timing_error` is the standard deviation of the presses in seconds, and `share` multiplies each window.
    """
    if (kind := vital_kind(element)) is None:
        return 1.0
    notes = sum(bool(step.catch or step.action == "tug") and step.until is not None for step in element.script)
    if element.keeps_time:
        notes = sum(is_mount(step.at or "") for step in element.pattern[1:-1])
    each, odds = _erf(window_of(kind, element, inputs) * share / 2 / (timing_error * sqrt(2) + 1e-9)), 1.0
    for _ in range(max(1, notes)):
        odds *= each
    return odds


def _erf(x: float) -> float:
    """Abramowitz and Stegun's 7.1.27, which is within 0.0005. Unlike `math.erf`, it is the same on every machine."""
    base = 1 + x * (0.278393 + x * (0.230389 + x * (0.000972 + x * 0.078108)))
    return 1 - 1 / (base * base * base * base)
