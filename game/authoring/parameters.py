"""Treats a script as a vector of numbers that a search can adjust, each within bounds that keep the hands human."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import Any, NamedTuple

Steps = list[dict[str, Any]]  # a script as it is written in TOML


class Range(NamedTuple):
    low: float
    high: float
    nudge: float  # the size of a change that is worth trying, and the unit of a search's offsets


ACROSS, UP = Range(-0.6, 0.6, 0.035), Range(-0.7, 0.55, 0.035)
DEPTH = Range(-0.7, 0.4, 0.03)
REACH = Range(0.0, 0.3, 0.02)
ORBIT = (Range(0.0, 0.3, 0.02), Range(-360, 360, 15))
BESIDE = (Range(-0.14, 0.14, 0.01), Range(-0.14, 0.14, 0.01))
RANGES: dict[str, Range | tuple[Range, Range]] = {
    "throw_hand": (ACROSS, UP),
    "free_hand": (ACROSS, UP),
    "shift": (Range(-0.5, 0.5, 0.02), Range(-0.5, 0.5, 0.02)),
    "seconds": Range(0.06, 1.2, 0.04),
    "pace": (Range(0.0, 8.0, 0.35), REACH),
    "swing": (Range(-1.0, 0.6, 0.08), REACH),
    "brake": REACH,
    "tighten": Range(0.0, 0.3, 0.03),
    "track": Range(0.0, 1.0, 0.08),
    "free_orbit": ORBIT,
    "throw_orbit": ORBIT,
    "thumb": BESIDE,
    "throw_thumb": BESIDE,
    "throw_wrist": BESIDE,
    "free_wrist": BESIDE,
    "throw_depth": DEPTH,
    "free_depth": DEPTH,
    "loft": Range(-40, 40, 3),
    "lift": (Range(-30, 50, 3), Range(-0.4, 0.5, 0.04)),
    "twirl": Range(1.5, 7.0, 0.3),
    "level": (Range(0.0, 1.2, 0.1), Range(0.0, 0.2, 0.015)),
    "cradle": Range(0.1, 1.2, 0.08),
    "balance": (Range(-0.5, 0.5, 0.02), Range(0.0, 8.0, 0.4)),
}


class Parameter(NamedTuple):
    step: int
    key: str
    place: int | None  # the index in a pair of numbers, or None for a single number
    range: Range

    def read(self, steps: Steps) -> float:
        held = steps[self.step][self.key]
        return float(held if self.place is None else held[self.place])

    def write(self, steps: Steps, value: float) -> None:
        if self.place is None:
            steps[self.step][self.key] = value
        else:
            steps[self.step][self.key][self.place] = value


def parameters_of(steps: Steps) -> Iterator[Parameter]:
    for index, step in enumerate(steps):
        for key, ranges in RANGES.items():
            if key not in step:
                continue
            if isinstance(ranges, Range):
                yield Parameter(index, key, None, ranges)
            else:
                yield from (Parameter(index, key, place, each) for place, each in enumerate(ranges))


def value_of(steps: Steps, parameter: Parameter, offset: float) -> float:
    """Return the parameter moved by `offset` nudges, and rounded so that what is tried is what is saved."""
    was, (low, high, nudge) = parameter.read(steps), parameter.range
    low, high = min(low, was), max(high, was)  # A value that its author put outside the range may stay there.
    return round(max(low, min(high, was + float(offset) * nudge)), 0 if nudge > 1 else 2) + 0.0


def adjusted(steps: Steps, parameters: Sequence[Parameter], offsets: Sequence[float]) -> Steps:
    """Return a copy of the steps in which each parameter is moved by its offset, which is counted in nudges."""
    result = [{key: copy(value) for key, value in step.items()} for step in steps]
    for parameter, offset in zip(parameters, offsets, strict=True):
        parameter.write(result, value_of(steps, parameter, offset))
    return result
