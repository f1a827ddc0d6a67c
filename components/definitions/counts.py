"""This module defines what a rulebook or a goal can count in a round. docs/rules.md describes every key."""

from typing import Annotated

from msgspec import Meta

from components.definitions.base import Definition, Id

Amount = Annotated[float, Meta(ge=0, le=1e6)]
Label = Annotated[str, Meta(max_length=60)]


class Count(Definition, frozen=True, kw_only=True):
    count: Id = "landings"  # a tally of systems/counting.py, a statistic or a physical event
    name: Label = ""  # left out, the game makes one from the other keys
    element: Id | None = None  # these three narrow a tally of landings or misses
    tag: Id | None = None
    family: Id | None = None
    over: float | None = None  # these two narrow a physical event by its value
    under: float | None = None
    per_throw: bool = False  # the most in any one throw that came home

    @property
    def is_narrowed(self) -> bool:
        return self.element is not None or self.tag is not None or self.family is not None


class Worth(Count, frozen=True, kw_only=True):
    """This table turns a count into points that are earned or deducted."""

    each: Amount = 1.0
    most: Amount | None = None

    def points(self, counted: float) -> float:
        return counted * self.each if self.most is None else min(self.most, counted * self.each)


class Target(Count, frozen=True, kw_only=True):
    """A target sets bounds on a count. With neither `at_least` nor `at_most`, the count must be at least one."""

    at_least: Amount | None = None
    at_most: Amount | None = None

    @property
    def least(self) -> float:
        return float(self.at_most is None) if self.at_least is None else self.at_least

    def is_met(self, counted: float) -> bool:
        return counted >= self.least and (self.at_most is None or counted <= self.at_most)


class Requirement(Target, frozen=True, kw_only=True):
    points: Amount  # deducted if it is not met
