"""This module defines a contest's rulebook. docs/rules.md describes every key."""

from typing import Annotated, Literal

from msgspec import Meta

from components.definitions.base import Definition, Entry, Id, Name, Prose, Share
from components.definitions.combos import MOST_ELEMENTS
from components.definitions.counts import Count, Requirement, Target, Worth
from components.definitions.elements import Division
from components.string import Rig

Points = Annotated[float, Meta(ge=0, le=1000)]
Scale = Annotated[float, Meta(ge=0, le=10)]
Remainder = Annotated[float, Meta(gt=0, le=1)]  # of an element's value
FEW = Meta(max_length=8)
Condition = Literal["on-string", "can-climb", "spinning", "thrown"]


class Rung(Definition, frozen=True):
    name: Name
    element: Id | None = None  # left out, the rung is shown and skipped
    why_not: Prose = ""


class Ladder(Definition, frozen=True):
    """A ladder replaces the freestyle with set tricks, which are tried in order with one throw for each try."""

    misses: Annotated[int, Meta(ge=1, le=100)]  # the number that ends the ladder
    rungs: Annotated[tuple[Rung, ...], Meta(min_length=1, max_length=100)]
    tries: Annotated[int, Meta(ge=1, le=20)] = 1  # A rung is missed once this many throws at it have failed.


class Streak(Definition, frozen=True):
    """Clicks go into a pot, which each landing multiplies further. Coming home banks it, and a miss loses it."""

    step: Scale
    most: Annotated[float, Meta(ge=1, le=100)] = 100.0
    banked_by: Annotated[tuple[Id, ...], Meta(min_length=1, max_length=8)] = ("returned",)  # physical events


class Call(Definition, frozen=True):
    """This table makes a round a match in turns, in which one player's tricks are the target for the next."""

    tricks: Annotated[int, Meta(ge=1, le=MOST_ELEMENTS)] = 1  # the most in a call
    pick: Literal["first", "last", "best"] = "first"  # which of the caller's landings they are
    in_order: bool = True
    answer: Literal["match", "beat", "both"] = "match"  # An answer must land the tricks, score more, or do both.
    calls: Annotated[int, Meta(ge=1, le=30)] = 1  # by each player, after which the match ends
    letters: Annotated[str, Meta(max_length=10)] = ""  # A failed answer takes one, and a player with all is out.
    chain: bool = False  # Each answer is also the next call.
    repeats: bool = True  # whether the same call may be made twice in a match


class Round(Definition, frozen=True):
    name: Name
    seconds: Annotated[float, Meta(ge=5, le=600)]
    technical: Points
    evaluation: Points = 0.0
    categories: Annotated[tuple[Id, ...], Meta(max_length=12)] = ()
    deductions: bool = True
    advance: Annotated[int, Meta(ge=1, le=100)] = 100
    ladder: Ladder | None = None
    description: Prose = ""
    head_to_head: bool = False
    call: Call | None = None
    carry: Scale = 0.0  # times each player's total after the round before, which is added to this one's score
    division: Division | None = None  # the division that everybody has to play
    yoyo: Id | None = None  # the yo-yo that everybody has to play
    physics: Annotated[dict[Id, float], Meta(max_length=60)] = {}  # in place of those of physics.toml's `kernel`
    tags: Annotated[dict[Id, Scale], Meta(max_length=40)] = {}  # an element's value is scaled by its highest
    families: Annotated[dict[Id, Scale], Meta(max_length=40)] = {}  # which count as tags do
    untagged: Scale = 1.0  # or by this, if it has none of them
    streak: Streak | None = None
    scores: Annotated[dict[Id, Worth], FEW] = {}
    penalties: Annotated[dict[Id, Worth], FEW] = {}
    required: Annotated[dict[Id, Requirement], FEW] = {}
    ends: Annotated[dict[Id, Target], FEW] = {}  # the round stops when any one of these is met

    def counts(self) -> dict[str, Count]:
        """Return everything that the round counts, by dotted key."""
        groups = ("scores", "penalties", "required", "ends")
        return {f"{group}.{key}": each for group in groups for key, each in getattr(self, group).items()}


class Category(Definition, frozen=True):
    name: Name
    statistic: Annotated[str, Meta(max_length=60)] = ""  # one of those in systems/statistics.py
    mix: Annotated[dict[Id, Annotated[float, Meta(gt=0, le=1000)]], Meta(max_length=16)] = {}  # or several, by weight

    @property
    def weights(self) -> dict[str, float]:
        return self.mix or {self.statistic: 1.0}

    @property
    def main_statistic(self) -> str:
        return max(self.weights, key=self.weights.__getitem__)


class Panel(Definition, frozen=True):
    clickers: Annotated[int, Meta(ge=1, le=12)]
    evaluators: Annotated[int, Meta(ge=1, le=12)]
    strictness: Annotated[float, Meta(ge=0, le=0.5)]
    overlook: Annotated[float, Meta(ge=0, le=0.5)]
    trim_from: Annotated[int, Meta(ge=0, le=100)] = 0  # judges from which the top and bottom are dropped; 0 is never
    normalise: Literal["leader", "par"] = "leader"


class Band(Definition, frozen=True):
    least: Annotated[int, Meta(ge=1, le=10)]
    name: Name
    scale: Annotated[float, Meta(ge=0, le=10)] = 1.0


class Clicks(Definition, frozen=True):
    bands: Annotated[tuple[Band, ...], Meta(max_length=10)]
    conditions: Annotated[tuple[Condition, ...], Meta(max_length=4)]
    out_of_division: Share
    miss: Annotated[int, Meta(ge=0, le=10)]
    unnamed_mount: Annotated[int, Meta(ge=0, le=10)]
    immediate_repeat: Share
    later_repeats: Annotated[tuple[Share, ...], Meta(min_length=1, max_length=20)]
    par_per_minute: Annotated[float, Meta(gt=0, le=1000)]
    par_fade: Annotated[float, Meta(ge=0, le=10)] = 0.0
    big_bonus: Annotated[float, Meta(ge=0, le=10)] = 0.0
    memory: Annotated[int, Meta(ge=1, le=200)] = 20  # how many of the latest landings count as recent
    recent_repeat: Share = 1.0
    alike: Remainder = 1.0
    family_share: Share = 1.0
    overused: Remainder = 1.0


class Deductions(Definition, frozen=True):
    stop: Points
    discard: Points
    detach: Points
    not_home: Literal["nothing", "stop", "discard"]
    grace_seconds: Annotated[float, Meta(ge=0, le=30)]


class Evaluation(Definition, frozen=True):
    """These settings say how the statistics of a routine are turned into marks."""

    full_pace: Annotated[float, Meta(gt=0, le=200)]
    beat_window: Annotated[float, Meta(gt=0, le=1)]
    bands: Annotated[tuple[tuple[Annotated[float, Meta(ge=0, le=10)], Name], ...], Meta(min_length=1, max_length=11)]
    least_fresh: Share = 0.0


class Style(Definition, frozen=True, kw_only=True):
    name: Name
    description: Prose = ""
    yoyo: Id
    strings: Annotated[tuple[Rig, ...], Meta(min_length=1, max_length=2)] = ("slipknot",)
    mirrored: bool = False  # the second string is played as the first one's mirror image
    borrows: Annotated[tuple[Id, ...], Meta(max_length=40)] = ()  # the elements that it needs from other divisions
    coefficient: Annotated[float, Meta(gt=0, le=10)] = 1.0
    par_share: Annotated[float, Meta(gt=0, le=10)] = 1.0  # of the rulebook's par
    family_share: Share = 0.0  # in place of the rulebook's if it is more, for a division with few families


class StageBox(Definition, frozen=True):
    width: Annotated[float, Meta(ge=1, le=30)]
    depth: Annotated[float, Meta(ge=1, le=30)]
    audience: Annotated[float, Meta(ge=1, le=100)]  # m from the centre of the stage


class Ranking(Definition, frozen=True):
    rivals: Annotated[int, Meta(ge=1, le=40)]
    tie_breaks: Annotated[tuple[Literal["technical", "evaluation", "first-miss"], ...], Meta(max_length=3)]
    coefficients_on: Literal["net", "plus"]


class Rules(Entry, frozen=True, kw_only=True):
    """A rulebook sets a contest's rounds, divisions, judges and scoring."""

    rounds: Annotated[dict[Id, Round], Meta(min_length=1, max_length=12)]
    categories: Annotated[dict[Id, Category], Meta(max_length=32)]
    divisions: Annotated[dict[Division, Style], Meta(min_length=1)]
    panel: Panel
    clicks: Clicks
    deductions: Deductions
    evaluation: Evaluation
    stage: StageBox
    ranking: Ranking
    order: Annotated[tuple[Id, ...], Meta(max_length=12)] = ()  # of the rounds, if it is not as they are written
    mode: bool = False  # listed among the game's modes, and not among the rulebooks
