"""Follows every pattern that the string could be in the middle of, and gives one verdict for each motion.

It reads physical events alone, and never learns which key or script moved the hands.
"""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

import esper

from components.command import ticks
from components.events import Fact, Happened, Landed, Missed
from components.hand import Stance
from components.recognition import Attempt, Progress, Repertoire
from components.round import Stage
from components.string import String, is_mount, starts_for
from components.yoyo import Yoyo
from systems.entities import each, the
from systems.recognition.circumstances import circumstances
from systems.recognition.conditions import unmet_conditions
from systems.recognition.patterns import after_event, after_waiting, deadline, is_complete, next_due, tolerates
from systems.recognition.words import how_it_strayed

UNNAMED_HOLD_TICKS = ticks(0.6)  # longer than a named mount's: the judges need to see that it was meant
TOUCH_DOWNS = (Fact.MOUNTED, Fact.WHIPPED)
FATAL = {
    Fact.SNAGGED: "the string tangled",
    Fact.KNOTTED: "the string knotted",
    Fact.DETACHED: "the yo-yo came off",
    Fact.ESCAPED: "the yo-yo got away",
    Fact.STALLED: "the spin died",
    Fact.REWOUND: "the yo-yo was rewound by hand",
    Fact.CHANGED: "the yo-yo was changed",
    Fact.FETCHED: "the yo-yo was fetched",
}


class Verdict(NamedTuple):
    """The first fields of a Landed."""

    element: str
    name: str
    division: str | None
    clicks: int
    tick: int


def recognise(stage: Stage) -> None:
    """Every string is brought up to date before any verdict, since a two-handed one depends on both."""
    stirred = []
    for entity, progress in each(Progress):
        string = esper.component_for_entity(entity, String)
        yoyo = esper.component_for_entity(string.yoyo, Yoyo)
        _widen_box(progress, yoyo)
        if stage.events or (progress.due is not None and stage.tick >= progress.due):
            for event in [e for e in stage.events if isinstance(e, Happened) and e.yoyo == string.yoyo]:
                _take_event(stage, progress, string, yoyo, event)
            _let_time_pass(stage, progress, string)
            stirred.append((progress, string.yoyo))
    for progress, entity in stirred:
        _give_verdict(stage, progress, entity)
        dues = [next_due(attempt, progress.path, progress.entered) for attempt in progress.attempts]
        progress.due = min([*dues, progress.entered + UNNAMED_HOLD_TICKS] if progress.unclaimed else dues, default=None)


def _widen_box(progress: Progress, yoyo: Yoyo) -> None:
    left, bottom, right, top = progress.box
    if not (left <= yoyo.x <= right and bottom <= yoyo.y <= top):
        progress.box = (min(left, yoyo.x), min(bottom, yoyo.y), max(right, yoyo.x), max(top, yoyo.y))


def _take_event(stage: Stage, progress: Progress, string: String, yoyo: Yoyo, event: Happened) -> None:
    progress.has_touched_down |= event.kind in TOUCH_DOWNS
    if event.kind in FATAL:
        _end_attempts(progress, lambda _: True, FATAL[event.kind])
    elif event.kind in (Fact.MOUNTED, Fact.BONKED):
        progress.roughness = max(progress.roughness, min(1.0, event.value))
    elif event.kind == Fact.LACED:
        _take_path(stage, progress, string.path, yoyo)
    else:
        if event.kind == Fact.DROPPED:
            _end_attempts(progress, lambda a: not a.pattern.goals[a.goal].may_drop, "the string was dropped")
        if event.kind == Fact.TUGGED:
            _end_attempts(progress, lambda a: a.pattern.goals[a.goal].hold_ticks > 0, "it was tugged too soon")
        if event.kind is Fact.SLACKENED:
            _end_attempts(progress, lambda a: a.pattern.goals[a.goal].is_taut, "the string went slack")
        now = circumstances(string)
        moved = [a if is_complete(a) else after_event(a, event, stage.tick, now) for a in progress.attempts]
        for attempt in _fresh_attempts(stage, progress, yoyo, lambda first: first == event.kind):
            if (begun := after_event(attempt, event, stage.tick, now)) is not attempt:
                moved.append(begun)
        progress.attempts = tuple(moved)


def _take_path(stage: Stage, progress: Progress, path: str, yoyo: Yoyo) -> None:
    reason = how_it_strayed(progress.path, path) if any(a.committed for a in progress.attempts) else ""
    _end_attempts(progress, lambda a: not tolerates(a, path), reason)
    fresh = _fresh_attempts(stage, progress, yoyo, lambda first: True)
    progress.attempts += tuple(attempt for attempt in fresh if tolerates(attempt, path))
    progress.path, progress.entered = path, stage.tick
    progress.unclaimed = is_mount(path) and path not in the(Repertoire).named_paths


def _fresh_attempts(
    stage: Stage, progress: Progress, yoyo: Yoyo, opens_with: Callable[[Fact | None], bool]
) -> list[Attempt]:
    """One for each pattern that starts from the present path and is not under way already."""
    under_way = {attempt.pattern.element for attempt in progress.attempts}
    return [
        Attempt(pattern, stage.tick, stage.tick)
        for start in starts_for(progress.path)
        for pattern in the(Repertoire).by_start.get(start, ())
        if opens_with(pattern.goals[0].event)
        and pattern.plane in (None, yoyo.plane)
        and pattern.element not in under_way
    ]


def _end_attempts(progress: Progress, has_failed: Callable[[Attempt], bool], reason: str) -> None:
    survivors = []
    for attempt in progress.attempts:
        if is_complete(attempt) or not has_failed(attempt):
            survivors.append(attempt)
        elif attempt.committed and (progress.failed is None or _nearness(attempt) > _nearness(progress.failed[0])):
            progress.failed = (attempt, reason)
    progress.attempts = tuple(survivors)


def _nearness(attempt: Attempt) -> tuple[int, int]:
    return attempt.goal - len(attempt.pattern.goals), attempt.goal


def _let_time_pass(stage: Stage, progress: Progress, string: String) -> None:
    _end_attempts(progress, lambda attempt: stage.tick >= deadline(attempt), "it took too long")
    now = circumstances(string) if progress.attempts else 0
    progress.attempts = tuple(
        after_waiting(a, progress.path, progress.entered, stage.tick, now) for a in progress.attempts
    )


def _give_verdict(stage: Stage, progress: Progress, entity: int) -> None:
    if any(map(is_complete, progress.attempts)):
        _credit_the_best(stage, progress, entity)
    elif progress.unclaimed and stage.tick >= progress.entered + UNNAMED_HOLD_TICKS:
        progress.unclaimed = False
        is_earned = progress.has_touched_down or not stage.rules.clicks.unnamed_must_land
        if is_earned and not any(attempt.goal for attempt in progress.attempts):  # or it is the middle of something
            clicks = stage.rules.clicks.unnamed_mount
            _land(stage, progress, entity, Verdict(progress.path, progress.path, None, clicks, progress.entered))
    elif progress.failed and not any(attempt.began <= progress.failed[0].began for attempt in progress.attempts):
        # Until every reading of the motion has died, it may yet turn out to be another element.
        attempt, reason = progress.failed
        element = stage.content.elements[attempt.pattern.element]
        stage.events.append(Missed(attempt.pattern.element, element.name, element.clicks, stage.tick, reason, entity))
        _begin_motion(progress, esper.component_for_entity(entity, Yoyo), 0)


def _credit_the_best(stage: Stage, progress: Progress, entity: int) -> None:
    others = [other for _, other in each(Progress) if other is not progress]
    ready = [one for one in progress.attempts if is_complete(one) and _other_hand_agrees(stage, one, others)]
    if not ready:
        progress.attempts = tuple(attempt for attempt in progress.attempts if not is_complete(attempt))
        return
    winner = max(ready, key=lambda attempt: attempt.pattern.rank)
    name, element = winner.pattern.element, stage.content.elements[winner.pattern.element]
    if winner.pattern.together_ticks and not _claim_half(stage, winner, others):
        progress.half = (name, stage.tick)
        _begin_motion(progress, esper.component_for_entity(entity, Yoyo), 0)
        return
    progress.outranked = tuple(one.pattern.element for one in ready if one is not winner)
    clicks = max(0, element.clicks - winner.paid)
    touched_down = stage.tick - winner.pattern.goals[-1].hold_ticks
    _land(stage, progress, entity, Verdict(name, element.name, element.division, clicks, touched_down))


def _has_done_half(stage: Stage, attempt: Attempt, other: Progress) -> bool:
    pattern, half = attempt.pattern, other.half
    return half is not None and half[0] == pattern.element and stage.tick - half[1] <= pattern.together_ticks


def _other_hand_agrees(stage: Stage, attempt: Attempt, others: list[Progress]) -> bool:
    """A two-handed element needs the other string to have just done it, or to be in the middle of it."""
    return not attempt.pattern.together_ticks or any(
        _has_done_half(stage, attempt, other) or any(each.pattern is attempt.pattern for each in other.attempts)
        for other in others
    )


def _claim_half(stage: Stage, attempt: Attempt, others: list[Progress]) -> bool:
    """The second string to finish it is the one that lands it."""
    for other in others:
        if _has_done_half(stage, attempt, other):
            other.half = None
            return True
    return False


def _land(stage: Stage, progress: Progress, entity: int, verdict: Verdict) -> None:
    yoyo = esper.component_for_entity(entity, Yoyo)
    left, bottom, right, top = progress.box
    size = sqrt((right - left) * (right - left) + (top - bottom) * (top - bottom))
    spin = abs(yoyo.spin)
    stage.events.append(
        Landed(*verdict, progress.roughness, size, the(Stance).x, spin, unmet_conditions(stage, yoyo), entity)
    )
    _begin_motion(progress, yoyo, verdict.clicks)


def _begin_motion(progress: Progress, yoyo: Yoyo, paid: int) -> None:
    """A longer pattern may run on past a verdict, but what was judged is neither paid nor missed again."""
    progress.attempts = tuple(
        attempt._replace(paid=attempt.paid + paid, committed=False)
        for attempt in progress.attempts
        if not is_complete(attempt)
    )
    progress.failed, progress.roughness, progress.has_touched_down = None, 0.0, False
    progress.box = (yoyo.x, yoyo.y, yoyo.x, yoyo.y)
