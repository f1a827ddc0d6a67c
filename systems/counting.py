"""These pure functions count things in the judging log, for the rules of a mode and for goals.

To add a tally, write a function here and list it at the end of the file.
"""

from collections.abc import Callable, Iterator
from math import fsum, inf
from typing import NamedTuple

from components.command import TICK_RATE
from components.definitions.content import Content
from components.definitions.counts import Count
from components.definitions.rules import Round, Rules, Streak
from components.events import LOST_THROW, Credited, EventKind
from components.music import Music
from components.round import JudgingLog
from systems.statistics import CLEAN, STATISTICS, is_on_beat, longest_streak

EVENT_NAMES = frozenset(kind.value for kind in EventKind)
GROW, LOSE, BANK = range(3)  # what can happen to a streak's pot, in the order that holds within one tick


class RoundRecord(NamedTuple):
    """A record holds what has happened in a round so far."""

    content: Content
    rules: Rules
    round: Round
    music: Music
    log: JudgingLog
    tick: int
    string_length: float  # m
    call: tuple[str, ...] = ()  # the elements that this turn has to answer
    assumes_return: bool = False  # a throw that is under way is taken to come home, as a gauge shows it


class ThrowSpan(NamedTuple):
    """A throw lasts from when the first yo-yo leaves the hand until none is in play."""

    began: int
    ended: int
    came_home: bool
    is_over: bool = True


class Pot(NamedTuple):
    banked: float = 0.0
    clicks: float = 0.0  # at stake
    landings: int = 0
    multiplier: float = 1.0


def counted(what: Count, record: RoundRecord) -> float:
    if what.per_throw:
        records = (_within(record, throw) for throw in throws_of(record) if throw.came_home)
        return max((_in_all(what, each) for each in records), default=0.0)
    return _in_all(what, record)


def counted_this_throw(what: Count, record: RoundRecord) -> float:
    """Return the count within the throw that is under way, as though it came home now, or 0 if there is none."""
    assumed = record._replace(assumes_return=True)
    return next((_in_all(what, _within(assumed, each)) for each in throws_of(assumed) if not each.is_over), 0.0)


def _in_all(what: Count, record: RoundRecord) -> float:
    if what.count in TALLIES:
        return float(TALLIES[what.count](what, record))
    if what.count in STATISTICS:  # Statistics are measured only at the end of the round.
        return next((value for name, value, _ in record.log.statistics if name == what.count), 0.0)
    low, high = -inf if what.over is None else what.over, inf if what.under is None else what.under
    return float(sum(event.kind == what.count and low < event.value < high for _, event in record.log.events))


def throws_of(record: RoundRecord) -> Iterator[ThrowSpan]:
    out: set[int] = set()
    began, is_whole = 0, True
    for tick, (kind, yoyo, *_) in record.log.events:
        if kind == EventKind.THROWN:
            began, is_whole = (began, is_whole) if out else (tick, True)
            out.add(yoyo)
        elif yoyo in out and (kind == EventKind.RETURNED or kind in LOST_THROW):
            out.remove(yoyo)
            is_whole = is_whole and kind == EventKind.RETURNED
            if not out:
                yield ThrowSpan(began, tick, is_whole)
    if out:
        yield ThrowSpan(began, record.tick, is_whole and record.assumes_return, is_over=False)


def _within(record: RoundRecord, throw: ThrowSpan) -> RoundRecord:
    log, span = record.log, range(throw.began, throw.ended + 1)
    kept = JudgingLog(
        credits=tuple(each for each in log.credits if each.landing.tick in span),
        misses=tuple(each for each in log.misses if each.tick in span),
        deductions=tuple(each for each in log.deductions if each.tick in span),
        events=tuple(each for each in log.events if each[0] in span),
    )
    return record._replace(log=kept)


def is_wanted(what: Count, content: Content, name: str) -> bool:
    element = content.elements.get(name)
    has_tag = what.tag is None or (element is not None and what.tag in element.tags)
    has_family = what.family is None or (element is not None and what.family == element.family)
    return has_tag and has_family and (what.element is None or content.counts_as(name, what.element))


def _credits(what: Count, record: RoundRecord) -> list[Credited]:
    """Return the weighed credits that match. An element with no clicks, such as a bind, counts only if asked for."""
    return [
        each
        for each in record.log.credits
        if (each.is_weighed or (what.is_narrowed and not each.landing.clicks))
        and is_wanted(what, record.content, each.landing.element)
    ]


def tricks_called(record: RoundRecord) -> tuple[str, ...]:
    """Return the call that this turn's landings make, in the order in which they were landed."""
    rule, elements = record.round.call, record.content.elements
    if rule is None:
        return ()
    landings = (each.landing for each in _credits(Count(), record) if each.landing.element in elements)
    names = [each.element for each in landings if not elements[each.element].parts]  # Its parts were landed too.
    if rule.pick == "best":
        different = list(dict.fromkeys(names))
        best = sorted(different, key=lambda name: -elements[name].clicks)[: rule.tricks]
        return tuple(name for name in different if name in best)
    return tuple(names[: rule.tricks] if rule.pick == "first" else names[-rule.tricks :])


def tricks_matched(record: RoundRecord) -> list[bool]:
    """Return whether each trick of the call has been landed. Other tricks may come between them."""
    matched, is_in_order = [False] * len(record.call), record.round.call is not None and record.round.call.in_order
    for credit in _credits(Count(), record) if record.call else ():
        due = [at for at, is_done in enumerate(matched) if not is_done][: 1 if is_in_order else None]
        for at in [at for at in due if record.content.counts_as(credit.landing.element, record.call[at])][:1]:
            matched[at] = True
    return matched


def pot_of(streak: Streak, record: RoundRecord) -> Pot:
    """Return the streak's pot so far."""
    log, pot = record.log, Pot()
    changes = [(each.landing.tick, GROW, each.worth) for each in log.credits if each.worth]
    changes += [(miss.tick, LOSE, 0.0) for miss in log.misses]
    changes += [(tick, LOSE, 0.0) for tick, event in log.events if event.kind in LOST_THROW]
    changes += [(tick, BANK, 0.0) for tick, event in log.events if event.kind in streak.banked_by]
    for _, change, worth in sorted(changes):
        if change == GROW:
            multiplier = min(streak.most, 1 + streak.step * pot.landings)
            pot = Pot(pot.banked, pot.clicks + worth, pot.landings + 1, multiplier)
        else:
            pot = Pot(pot.banked + pot.clicks * pot.multiplier * (change == BANK))
    return pot


def _streak(what: Count, record: RoundRecord) -> int:
    return longest_streak([each.landing for each in _credits(what, record)], record.log.misses)


def _on_beat(what: Count, record: RoundRecord) -> int:
    window = record.rules.evaluation.beat_window
    return sum(is_on_beat(record.music, each.landing, window) for each in _credits(what, record))


def _big(what: Count, record: RoundRecord) -> int:
    elements, landings = record.content.elements, (each.landing for each in _credits(what, record))
    named = (each for each in landings if each.element in elements)  # a mount with no name is never big
    return sum(elements[each.element].is_big(each.size, record.string_length) for each in named)


def _families(what: Count, record: RoundRecord) -> int:
    elements, names = record.content.elements, {each.landing.element for each in _credits(what, record)}
    return len({elements[name].family for name in names if name in elements})


def _finale(what: Count, record: RoundRecord) -> bool:
    weighed = _credits(Count(), record)
    return bool(weighed) and is_wanted(what, record.content, weighed[-1].landing.element)


def _seconds_out(_: Count, record: RoundRecord) -> float:
    end = record.round.seconds * TICK_RATE
    return fsum(min(end, each.ended) - min(end, each.began) for each in throws_of(record) if each.came_home) / TICK_RATE


# These are the tallies that `element`, `tag` and `family` can narrow.
OF_ELEMENTS: dict[str, Callable[[Count, RoundRecord], float]] = {
    "landings": lambda what, record: len(_credits(what, record)),
    "different": lambda what, record: len({each.landing.element for each in _credits(what, record)}),
    "families": _families,
    "clicks": lambda what, record: fsum(each.worth for each in _credits(what, record)),
    "clean": lambda what, record: sum(each.landing.roughness < CLEAN for each in _credits(what, record)),
    "big": _big,
    "on-beat": _on_beat,
    "largest": lambda what, record: max((each.landing.size for each in _credits(what, record)), default=0.0),
    "streak": _streak,
    "finale": _finale,
    "misses": lambda what, record: sum(is_wanted(what, record.content, each.element) for each in record.log.misses),
}
TALLIES: dict[str, Callable[[Count, RoundRecord], float]] = OF_ELEMENTS | {
    "deductions": lambda _, record: len(record.log.deductions),
    "throws": lambda _, record: sum(throw.is_over for throw in throws_of(record)),
    "seconds": lambda _, record: max(0.0, min(record.round.seconds, record.tick / TICK_RATE)),
    "seconds-left": lambda _, record: max(0.0, record.round.seconds - max(0, record.tick) / TICK_RATE),
    "seconds-out": _seconds_out,
    "required": lambda _, record: sum(each.is_met(counted(each, record)) for each in record.round.required.values()),
    "banked": lambda _, record: pot_of(record.round.streak, record).banked if record.round.streak else 0.0,
    "rungs": lambda _, record: record.log.rungs.count(True),
    "called": lambda _, record: len(tricks_called(record)),
    "matched": lambda _, record: sum(tricks_matched(record)),
    "unmatched": lambda _, record: tricks_matched(record).count(False),
    "answered": lambda _, record: bool(record.call) and all(tricks_matched(record)),
}
