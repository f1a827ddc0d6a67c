"""A contest's rulebook. docs/rules.md describes every key."""

from typing import Annotated, Literal

from msgspec import Meta

from components.definitions.base import Entry, Id, Name, Prose, Share, Table
from components.definitions.elements import Division

Points = Annotated[float, Meta(ge=0, le=1000)]
Statistic = Literal["success", "control", "variety", "difficulty", "space", "rhythm", "arc", "poise", "show"]


class Round(Table):
    name: Name
    seconds: Annotated[float, Meta(ge=5, le=600)]
    technical: Points
    evaluation: Points = 0.0
    categories: Annotated[tuple[Id, ...], Meta(max_length=12)] = ()
    deductions: bool = True


class Category(Table):
    name: Name
    statistic: Statistic


class Panel(Table):
    clickers: Annotated[int, Meta(ge=1, le=12)]
    evaluators: Annotated[int, Meta(ge=1, le=12)]
    strictness: Annotated[float, Meta(ge=0, le=0.5)]
    overlook: Annotated[float, Meta(ge=0, le=0.5)]


class Clicks(Table):
    miss: Annotated[int, Meta(ge=0, le=10)]
    unnamed_mount: Annotated[int, Meta(ge=0, le=10)]
    immediate_repeat: Share
    later_repeats: Annotated[tuple[Share, ...], Meta(min_length=1, max_length=20)]
    par_per_minute: Annotated[float, Meta(gt=0, le=1000)]
    par_fade: Annotated[float, Meta(ge=0, le=10)] = 0.0


class Deductions(Table):
    stop: Points
    discard: Points
    detach: Points
    not_home: Literal["nothing", "stop", "discard"]
    grace_seconds: Annotated[float, Meta(ge=0, le=30)]


class Evaluation(Table):
    """How the statistics of a routine are read."""

    full_pace: Annotated[float, Meta(gt=0, le=200)]
    beat_window: Annotated[float, Meta(gt=0, le=1)]
    bands: Annotated[tuple[tuple[Annotated[float, Meta(ge=0, le=10)], Name], ...], Meta(min_length=1, max_length=11)]


class Style(Table, kw_only=True):
    name: Name
    description: Prose = ""
    yoyo: Id


class StageBox(Table):
    width: Annotated[float, Meta(ge=1, le=30)]
    depth: Annotated[float, Meta(ge=1, le=30)]


class Rules(Entry, kw_only=True):
    """A contest's rulebook."""

    rounds: Annotated[dict[Id, Round], Meta(min_length=1, max_length=12)]
    categories: Annotated[dict[Id, Category], Meta(max_length=32)]
    divisions: Annotated[dict[Division, Style], Meta(min_length=1)]
    panel: Panel
    clicks: Clicks
    deductions: Deductions
    evaluation: Evaluation
    stage: StageBox
