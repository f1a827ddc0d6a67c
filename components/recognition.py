"""These components hold what the judges remember as they follow one string."""

from dataclasses import dataclass
from typing import NamedTuple

from components.events import EventKind


class Milestone(NamedTuple):
    """A milestone is one step of a pattern, made ready for matching."""

    path: str | None  # the path to reach, if there is no event
    event: EventKind | None  # the event to see
    least: float
    most: float
    sense: int
    times: int
    hold_ticks: int
    limit_ticks: int
    tolerated: frozenset[str] | None  # paths that may come first; None allows any
    may_drop: bool
    commits: bool
    needs: int  # the sum of the watcher's circumstances in which it can be met
    is_taut: bool  # slack on the way to it ends the attempt


class Pattern(NamedTuple):
    element: str
    plane: str | None
    goals: tuple[Milestone, ...]  # the steps after the one that it starts from
    rank: tuple[int, ...]  # the higher wins when two end together
    together_ticks: int  # within which the other hand must do it too; 0 for one hand
    is_cycle: bool = False  # Once it commits, the moves that it is made of are not judged by themselves.
    slot: int | None = None  # the only string that it is for, if the element has a pattern for each
    beside: str | None = None  # the path that the other string has to keep meanwhile, if that is all it does


ByStart = dict[str, tuple[Pattern, ...]]


class Attempt(NamedTuple):
    pattern: Pattern
    began: int  # tick
    since: int  # tick at which the last goal was met
    goal: int = 0
    seen: int = 0  # of the goal's event so far
    committed: bool = False
    paid: int = 0  # clicks already given for parts of this same motion


class Half(NamedTuple):
    """A half is one string's finished part of a two-handed element."""

    element: str
    expires: int  # the last tick at which the other string can finish its part
    paid: int = 0  # clicks that the same motion was given as an element of one string


@dataclass(slots=True)
class Repertoire:
    """The repertoire indexes every pattern by its starting path, so patterns that cannot start cost no time."""

    by_start: ByStart
    by_event: dict[EventKind, ByStart]  # those whose first goal is this event
    named_paths: frozenset[str]
    combos: dict[str, tuple[str, ...]]  # by their last part
    asked_for: frozenset[EventKind]  # by some pattern or script


@dataclass(slots=True)
class MatchState:
    path: str
    entered: int = 0  # tick
    attempts: tuple[Attempt, ...] = ()
    failed: tuple[Attempt, str] | None = None  # a committed attempt that died, and why, while others live on
    due: int | None = None  # the next tick at which time alone could change anything
    streak: tuple[tuple[tuple[str, ...], int], ...] = ()  # for each recent landing in a row, its readings and its tick
    outranked: tuple[str, ...] = ()  # the elements that were completed with the last landing, but ranked lower
    halves: tuple[Half, ...] = ()  # this string's finished parts of two-handed elements
    unclaimed: bool = False  # this mount has no name, and has not yet had its click
    has_touched_down: bool = False  # on string, since the last verdict
    roughness: float = 0.0
