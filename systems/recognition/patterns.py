"""These pure functions prepare patterns for matching, and advance an attempt through its pattern."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf

from components.command import ticks
from components.definitions.content import MOST_ENTRIES, Content
from components.definitions.elements import ANYTHING, Division, Element, PatternStep
from components.definitions.rules import Rules, Style
from components.events import EventKind, PhysicsEvent
from components.recognition import Attempt, ByStart, Milestone, Pattern, Repertoire
from components.string import BESIDE
from systems.physics.watcher import CIRCUMSTANCES


def learn(content: Content, rules: Rules, division: str, style: Style, counted: Iterable[EventKind] = ()) -> Repertoire:
    """Return the repertoire of patterns that the judges look for in a division.

    Of patterns that end together the longest wins, then a two-handed one, then the division's own, then the last
    loaded. An element with `gives_way` loses to all others, and is looked for only in its own division.
    """
    by_start: ByStart = {}
    by_event: dict[EventKind, ByStart] = {}
    combos: dict[str, tuple[str, ...]] = {}
    books = (*content.rules.values(), rules)  # The rules in play come last, so that their divisions win.
    rigs = {name: each.strings[0] for book in books for name, each in book.divisions.items()}
    for order, (element_id, element) in enumerate(content.elements.items()):
        if element.parts:
            for last in (name for name in content.elements if content.counts_as(name, element.parts[-1])):
                combos[last] = (*combos.get(last, ()), element_id)
            continue
        if (element.gives_way and element.division != division) or not _is_possible(element, style, rigs):
            continue
        length = sum(goal.times for steps in element.patterns for goal in milestones_of(steps))
        rank = (not element.gives_way, length, bool(element.together), element.division == division, order)
        for start, pattern in _patterns_of(element_id, element, rank):
            event = pattern.goals[0].event
            for index in (by_start, by_event.setdefault(event, {})) if event else (by_start,):
                index[start] = (*index.get(start, ()), pattern)
    named = {formation.path for formation in content.formations.values()}
    named |= {path for element in content.elements.values() for path in element.end.split(BESIDE)}
    return Repertoire(by_start, by_event, frozenset(named), combos, frozenset((*_asked_for(content), *counted)))


def _patterns_of(name: str, element: Element, rank: tuple[int, ...]) -> Iterator[tuple[str, Pattern]]:
    """Yield the start and the pattern of each string that has something to do in the element."""
    second = element.second_pattern
    beside = second[0].at if len(second) == 1 else None
    for slot, steps in enumerate(element.patterns):
        pattern = Pattern(name, element.plane, milestones_of(steps), rank, ticks(element.together), element.keeps_time)
        if pattern.goals:
            yield steps[0].at or "", pattern._replace(slot=slot, beside=beside) if second else pattern


def _asked_for(content: Content) -> Iterator[EventKind]:
    steps = [step for element in content.elements.values() for each in element.patterns for step in each]
    untils = {step.until.event for element in content.elements.values() for step in element.script if step.until}
    yield from (EventKind(event) for event in {step.event for step in steps} | untils if event)
    yield from (EventKind.SLACKENED for step in steps if step.taut)


def _is_possible(element: Element, style: Style, rigs: Mapping[Division, str]) -> bool:
    """Return whether the style's strings allow the element. Otherwise a plain throw could count as a miss of it."""
    has_rig = rigs.get(element.division, "slipknot") in ("slipknot", style.strings[0])
    return has_rig and (len(style.strings) > 1 or not element.together)


@lru_cache(maxsize=MOST_ENTRIES)
def milestones_of(pattern: tuple[PatternStep, ...]) -> tuple[Milestone, ...]:
    """Return a milestone for each step of a pattern after the first, which only says where it starts."""
    return tuple(_milestones(pattern))


def _milestones(pattern: tuple[PatternStep, ...]) -> Iterator[Milestone]:
    last_path = pattern[0].at or ""
    for step in pattern[1:]:
        # The path before is tolerated too, so that a landing may bounce.
        tolerated = frozenset({last_path, *step.via, last_path if step.at is None else step.at})
        event = None if step.event is None else EventKind(step.event)
        yield Milestone(
            path=step.at,
            event=event,
            least=-inf if step.least is None else step.least,
            most=inf if step.most is None else step.most,
            sense=step.sense,
            times=step.times,
            hold_ticks=ticks(step.hold),
            limit_ticks=ticks(step.within + step.hold),
            tolerated=None if ANYTHING in step.via else tolerated,
            may_drop=step.drop or event is EventKind.DROPPED,
            commits=step.commit,
            needs=_needs(step),
            is_taut=step.taut,
        )
        last_path = last_path if step.at is None else step.at


def _needs(step: PatternStep) -> int:
    pose = CIRCUMSTANCES[step.hands] if step.hands else 0
    pose |= CIRCUMSTANCES[f"other-{step.other}"] if step.other else 0
    return pose + sum(CIRCUMSTANCES[key] for key in ("pinched", "mounted", "horizontal") if getattr(step, key))


def is_complete(attempt: Attempt) -> bool:
    return attempt.goal == len(attempt.pattern.goals)


def _meet_goal(attempt: Attempt, tick: int) -> Attempt:
    goal = attempt.pattern.goals[attempt.goal]
    if attempt.seen + 1 < goal.times:
        return attempt._replace(seen=attempt.seen + 1, since=tick)
    return attempt._replace(goal=attempt.goal + 1, seen=0, since=tick, committed=attempt.committed or goal.commits)


def after_event(attempt: Attempt, event: PhysicsEvent, tick: int, circumstances: int) -> Attempt:
    goal = attempt.pattern.goals[attempt.goal]
    if goal.needs & ~circumstances:
        return attempt
    if goal.event == event.kind and goal.least <= event.value <= goal.most and goal.sense in (0, event.sense):
        return _meet_goal(attempt, tick)
    return attempt


def waits_at(attempt: Attempt, path: str) -> bool:
    goals = attempt.pattern.goals
    return attempt.goal < len(goals) and goals[attempt.goal].path == path


def after_waiting(attempt: Attempt, path: str, entered: int, tick: int, circumstances: int) -> Attempt:
    """Advance past each milestone in a row that asks only for the present path, once it is held long enough."""
    while waits_at(attempt, path):
        goal = attempt.pattern.goals[attempt.goal]
        if tick < max(entered, attempt.since) + goal.hold_ticks or goal.needs & ~circumstances:
            break
        attempt = _meet_goal(attempt, tick)
    return attempt


def tolerates(attempt: Attempt, path: str) -> bool:
    tolerated = attempt.pattern.goals[attempt.goal].tolerated
    return tolerated is None or path in tolerated


def deadline(attempt: Attempt) -> int:
    """Return the first tick that is too late for the attempt's next milestone."""
    return attempt.since + attempt.pattern.goals[attempt.goal].limit_ticks + 1


def next_due(attempt: Attempt, path: str, entered: int) -> int:
    goal = attempt.pattern.goals[attempt.goal]
    held = max(entered, attempt.since) + goal.hold_ticks
    return min(held, deadline(attempt)) if goal.path == path else deadline(attempt)
