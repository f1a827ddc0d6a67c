"""What the judges keep in mind as they follow one string."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from components.events import Fact


class Circumstance(IntEnum):
    """Flags for what is true of the hands and the string when a goal is met."""

    PINCHED, MOUNTED, CROSSED, STACKED, TOGETHER, APART = 1, 2, 4, 8, 16, 32


class Goal(NamedTuple):
    """One step of a pattern, made ready for matching."""

    path: str | None  # to reach, or else
    event: Fact | None  # to see
    least: float
    most: float
    sense: int
    times: int
    hold_ticks: int
    limit_ticks: int
    tolerated: frozenset[str] | None  # paths that may come first; None allows any
    may_drop: bool
    commits: bool
    needs: int  # the Circumstances in which it can be met
    is_taut: bool  # slack on the way to it ends the attempt


class Pattern(NamedTuple):
    element: str
    plane: str | None
    goals: tuple[Goal, ...]  # the steps after the one that it starts from
    rank: tuple[int, ...]  # the higher wins when two end together
    together_ticks: int  # within which the other hand must do it too; 0 for one hand


ByStart = dict[str, tuple[Pattern, ...]]
Box = tuple[float, float, float, float]  # left, bottom, right, top


class Attempt(NamedTuple):
    pattern: Pattern
    began: int  # tick
    since: int  # tick at which the last goal was met
    goal: int = 0
    seen: int = 0  # of the goal's event so far
    committed: bool = False
    paid: int = 0  # clicks already given for parts of this same motion


@dataclass(slots=True)
class Repertoire:
    """Every pattern, by the path that it starts from, so idle ones cost nothing."""

    by_start: ByStart
    by_event: dict[Fact, ByStart]  # those whose first goal is this event
    named_paths: frozenset[str]
    combos: dict[str, tuple[str, ...]]  # by their last part
    asked_for: frozenset[Fact]  # by some pattern or script


@dataclass(slots=True)
class Watch:
    """Just enough of the yo-yo's past to notice peaks, swings and orbits."""

    vx: float = 0.0
    vy: float = 0.0
    side: float = 0.0  # of its pivot
    turned_at: float = 0.0  # x of the last reversal of its swing
    orbit_from: float = 0.0  # sweep
    orbit_low: float = 0.0
    orbit_high: float = 0.0
    floor_from: float | None = None  # x
    flops: int = 0
    near: bool = False
    wound: float = 0.0
    winding: bool = False
    whirl: tuple[float, float] | None = None  # a free counterweight's bearing, and how far it has gone round
    fingers_aside: tuple[float, float] = (0.0, 0.0)  # from the yo-yo to each hand, sideways
    riding_ticks: int = 0
    is_slack: bool = False
    pinches: int = 0


@dataclass(slots=True)
class Progress:
    path: str
    entered: int = 0  # tick
    attempts: tuple[Attempt, ...] = ()
    failed: tuple[Attempt, str] | None = None  # a committed attempt that died, and why, while others live on
    due: int | None = None  # the next tick at which time alone could change anything
    streak: tuple[tuple[tuple[str, ...], int], ...] = ()  # the readings of the last few landings in a row, and when
    outranked: tuple[str, ...] = ()  # the patterns that ended with the last verdict, and lost to it
    half: tuple[str, int] | None = None  # a two-handed element that this string has done, and when
    unclaimed: bool = False  # this mount has no name, and has not yet had its click
    has_touched_down: bool = False  # on string, since the last verdict
    roughness: float = 0.0
    box: Box = (0.0, 0.0, 0.0, 0.0)  # round the flight since the last verdict
