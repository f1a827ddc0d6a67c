"""This system follows every pattern that the string could be in, and gives one verdict for each motion.

It reads physical events alone, and never learns which key or script moved the hands.
"""

from collections.abc import Callable
from typing import NamedTuple

import esper

from components.command import ticks
from components.definitions.elements import suits
from components.events import EventKind, Landed, Missed, PhysicsEvent
from components.hand import Stance
from components.recognition import Attempt, ByStart, MatchState, Milestone, Repertoire
from components.round import RoundState
from components.string import String, is_mount, starts_for
from components.yoyo import Yoyo
from systems.entities import each, the
from systems.physics.kernel import Kernel
from systems.physics.watcher import Watcher, circumstances
from systems.recognition import pairs, patterns
from systems.recognition.conditions import unmet_conditions
from systems.recognition.patterns import is_complete
from systems.recognition.words import how_it_strayed

UNNAMED_HOLD_TICKS = ticks(0.6)  # longer than a named mount's: the judges need to see that it was meant
TOUCH_DOWNS = (EventKind.MOUNTED, EventKind.WHIPPED)
IMPACTS = (EventKind.MOUNTED, EventKind.BONKED, EventKind.SCRAPED)
# Each of these ends an attempt whose next milestone does not allow it.
SPOILERS: dict[EventKind, tuple[Callable[[Milestone], bool], str]] = {
    EventKind.DROPPED: (lambda goal: not goal.may_drop, "the string was dropped"),
    EventKind.TUGGED: (lambda goal: goal.hold_ticks > 0, "it was tugged too soon"),
    EventKind.SLACKENED: (lambda goal: goal.is_taut, "the string went slack"),
}
FATAL = {
    EventKind.SNAGGED: "the string tangled",
    EventKind.KNOTTED: "the string knotted",
    EventKind.DETACHED: "the yo-yo came off",
    EventKind.ESCAPED: "the yo-yo got away",
    EventKind.STALLED: "the spin died",
    EventKind.REWOUND: "the yo-yo was rewound by hand",
    EventKind.CHANGED: "the yo-yo was changed",
    EventKind.FETCHED: "the yo-yo was fetched",
}


class Recognition(NamedTuple):
    """A recognition says which element was landed and when. Its fields are the first five of a Landed."""

    element: str
    name: str
    division: str | None
    clicks: int
    tick: int


def recognise(state: RoundState) -> None:
    """Update every string's attempts and only then give verdicts, since a two-handed verdict depends on both."""
    updated = []
    for entity, progress in each(MatchState):
        if state.events or (progress.due is not None and state.tick >= progress.due):
            string = esper.component_for_entity(entity, String)
            yoyo = esper.component_for_entity(string.yoyo, Yoyo)
            for event in [e for e in state.events if isinstance(e, PhysicsEvent) and e.yoyo == string.yoyo]:
                _apply_event(state, progress, string, yoyo, event)
            _let_time_pass(state, progress, yoyo)
            updated.append((progress, string.yoyo))
    for progress, entity in updated:
        _give_verdict(state, progress, entity)
        dues = [patterns.next_due(attempt, progress.path, progress.entered) for attempt in progress.attempts]
        progress.due = min([*dues, progress.entered + UNNAMED_HOLD_TICKS] if progress.unclaimed else dues, default=None)


def _apply_event(state: RoundState, progress: MatchState, string: String, yoyo: Yoyo, event: PhysicsEvent) -> None:
    kind = event.kind
    progress.has_touched_down |= kind in TOUCH_DOWNS
    if kind in FATAL:
        _end_attempts(progress, lambda _: True, FATAL[kind])
    elif kind == EventKind.SCRAPED and event.value >= 1:
        _end_attempts(progress, lambda _: True, "the hands fumbled the string")
    elif kind == EventKind.SLIPPED:
        _commit_binds(state, progress, yoyo)
    elif kind in IMPACTS:
        progress.roughness = max(progress.roughness, min(1.0, event.value))
    elif kind == EventKind.LACED:
        _apply_path(state, progress, string.path, yoyo)
    else:
        if kind in SPOILERS:
            is_spoiled, reason = SPOILERS[kind]
            _end_attempts(progress, lambda attempt: is_spoiled(attempt.pattern.goals[attempt.goal]), reason)
        opened = _fresh_attempts(state, progress, yoyo, the(Repertoire).by_event.get(kind, {}))
        if progress.attempts or opened:
            now = circumstances(the(Kernel), yoyo.slot)
            moved = [
                a if is_complete(a) else patterns.after_event(a, event, state.tick, now) for a in progress.attempts
            ]
            moved += [begun for a in opened if (begun := patterns.after_event(a, event, state.tick, now)) is not a]
            progress.attempts = tuple(moved)


def _commit_binds(state: RoundState, progress: MatchState, yoyo: Yoyo) -> None:
    """Commit every attempt that waits for a bind, so that a bind that slips is a miss unless it bites in time."""
    opened = _fresh_attempts(state, progress, yoyo, the(Repertoire).by_event.get(EventKind.BOUND, {}))
    progress.attempts = tuple(
        a._replace(committed=True) if not is_complete(a) and a.pattern.goals[a.goal].event is EventKind.BOUND else a
        for a in (*progress.attempts, *opened)
    )


def _apply_path(state: RoundState, progress: MatchState, path: str, yoyo: Yoyo) -> None:
    reason = how_it_strayed(progress.path, path) if any(a.committed for a in progress.attempts) else ""
    _end_attempts(progress, lambda a: not patterns.tolerates(a, path), reason)
    fresh = _fresh_attempts(state, progress, yoyo, the(Repertoire).by_start)
    progress.attempts += tuple(attempt for attempt in fresh if patterns.tolerates(attempt, path))
    progress.path, progress.entered = path, state.tick
    progress.unclaimed = is_mount(path) and path not in the(Repertoire).named_paths


def _fresh_attempts(state: RoundState, progress: MatchState, yoyo: Yoyo, by_start: ByStart) -> list[Attempt]:
    """Return an attempt for each of these patterns that starts from the present path and is not yet under way.

    An attempt that has run on from an earlier landing may be a false start, so it does not stand in the way.
    Nor does one that opened on a pass of a loop, since any later pass may be the true start.
    """
    candidates = [pattern for start in starts_for(progress.path) for pattern in by_start.get(start, ())]
    under_way = {attempt.pattern.element for attempt in progress.attempts if not attempt.paid} if candidates else ()
    return [
        Attempt(pattern, state.tick, state.tick)
        for pattern in candidates
        if suits(pattern.plane, yoyo.plane)
        and pattern.slot in (None, yoyo.slot)
        and (pattern.element not in under_way or pattern.goals[0].event is EventKind.UNWOUND)
    ]


def _end_attempts(progress: MatchState, has_failed: Callable[[Attempt], bool], reason: str) -> None:
    survivors = []
    for attempt in progress.attempts:
        if is_complete(attempt) or not has_failed(attempt):
            survivors.append(attempt)
        elif attempt.committed and (progress.failed is None or _nearness(attempt) > _nearness(progress.failed[0])):
            progress.failed = (attempt, reason)
    progress.attempts = tuple(survivors)


def _nearness(attempt: Attempt) -> tuple[int, int]:
    """Return a key that ranks attempts by the fewest milestones left, and then by the most met."""
    return attempt.goal - len(attempt.pattern.goals), attempt.goal


def _let_time_pass(state: RoundState, progress: MatchState, yoyo: Yoyo) -> None:
    tick, path = state.tick, progress.path
    _end_attempts(progress, lambda attempt: tick >= patterns.deadline(attempt), "it took too long")
    if any(patterns.waits_at(attempt, path) for attempt in progress.attempts):
        now = circumstances(the(Kernel), yoyo.slot)
        progress.attempts = tuple(
            patterns.after_waiting(a, path, progress.entered, tick, now) for a in progress.attempts
        )


def _give_verdict(state: RoundState, progress: MatchState, entity: int) -> None:
    if any(each.pattern.is_cycle and each.committed and not is_complete(each) for each in progress.attempts):
        progress.attempts = tuple(each for each in progress.attempts if each.pattern.is_cycle or not is_complete(each))
    if any(map(is_complete, progress.attempts)):
        _credit_the_best(state, progress, entity)
    elif progress.unclaimed and state.tick >= progress.entered + UNNAMED_HOLD_TICKS:
        progress.unclaimed = False
        is_midway = any(attempt.goal for attempt in progress.attempts)
        if progress.has_touched_down and not is_midway:
            clicks = state.rules.clicks.unnamed_mount
            _land(state, progress, entity, Recognition(progress.path, progress.path, None, clicks, progress.entered))
    elif progress.failed and not any(_reads_same_motion(attempt, progress.failed[0]) for attempt in progress.attempts):
        # Until every reading of the motion has died, it may yet turn out to be another element.
        attempt, reason = progress.failed
        element = state.content.elements[attempt.pattern.element]
        state.events.append(Missed(attempt.pattern.element, element.name, element.clicks, state.tick, reason, entity))
        _begin_motion(progress, esper.component_for_entity(entity, Yoyo), 0)


def _reads_same_motion(attempt: Attempt, failed: Attempt) -> bool:
    """Return whether a live attempt may be another reading of the motion in which `failed` died.

    It must have begun no later than `failed` did. A failed attempt may have opened early, on a bounce, so a committed
    attempt need only have begun by the last milestone that `failed` met.
    """
    return attempt.began <= (failed.since if attempt.committed else failed.began)


def _credit_the_best(state: RoundState, progress: MatchState, entity: int) -> None:
    """Land the best of the complete attempts. Half of a two-handed element is kept until the other half is done."""
    others = [other for _, other in each(MatchState) if other is not progress]
    complete = [one for one in progress.attempts if is_complete(one)]
    winner = pairs.best_reading(complete, others, state.tick)
    parts = [one for one in complete if one.pattern.slot is not None]  # of elements with a pattern for each string
    if winner is None:
        pairs.keep_halves(progress, parts, state.tick)
        progress.failed = None if parts else progress.failed  # The other hand may be about to take its turn.
        progress.attempts = tuple(attempt for attempt in progress.attempts if not is_complete(attempt))
        return
    name, element = winner.pattern.element, state.content.elements[winner.pattern.element]
    ready = [one for one in complete if pairs.other_hand_agrees(one, others, state.tick)]
    half = pairs.other_half(winner, others, state.tick)
    if winner.pattern.together_ticks and half is None:
        pairs.keep_halves(progress, [one for one in complete if one in ready or one in parts], state.tick)
        _begin_motion(progress, esper.component_for_entity(entity, Yoyo), 0)
        return
    progress.outranked = tuple(one.pattern.element for one in ready if one is not winner)
    # A false start that ran on from the last landing can finish just ahead of the true attempt, which owes nothing.
    same = [each for each in progress.attempts if each.pattern is winner.pattern and each.goal >= winner.goal - 1]
    clicks = max(0, element.clicks - (winner.paid if element.parts else min(each.paid for each in same)))
    if half is None:
        pairs.keep_halves(progress, parts, state.tick, clicks)
    else:
        clicks = max(0, clicks - half.paid)
        for string in (progress, *others):
            string.halves = ()
    progress.attempts = tuple(attempt for attempt in progress.attempts if attempt.pattern is not winner.pattern)
    if winner.pattern.is_cycle:  # Its contacts have been paid for, and cannot be the first steps of a slower trick.
        progress.attempts = tuple(attempt for attempt in progress.attempts if attempt.pattern.is_cycle)
    touched_down = state.tick - winner.pattern.goals[-1].hold_ticks
    _land(state, progress, entity, Recognition(name, element.name, element.division, clicks, touched_down))


def _land(state: RoundState, progress: MatchState, entity: int, verdict: Recognition) -> None:
    yoyo = esper.component_for_entity(entity, Yoyo)
    size, unmet = the(Watcher).flight_size(yoyo.slot), unmet_conditions(state, yoyo)
    state.events.append(Landed(*verdict, progress.roughness, size, the(Stance).x, abs(yoyo.spin), unmet, entity))
    _begin_motion(progress, yoyo, verdict.clicks)


def _begin_motion(progress: MatchState, yoyo: Yoyo, paid: int) -> None:
    """Start a new motion. A longer pattern may run on, but what was judged is neither paid nor missed again.

    A speed combo runs on past one landing only. If its hops are paid one by one, it is too slow to be a combo.
    """
    progress.attempts = tuple(
        attempt._replace(paid=attempt.paid + paid, committed=False)
        for attempt in progress.attempts
        if not is_complete(attempt) and not (attempt.pattern.is_cycle and attempt.paid and paid)
    )
    progress.failed, progress.roughness, progress.has_touched_down = None, 0.0, False
    the(Watcher).begin_flight(yoyo.slot, yoyo.position)
