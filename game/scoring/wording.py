"""This module describes what a rulebook or a goal counts, in a player's words."""

from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.counts import Count, Target
from components.definitions.rules import Round
from game.scoring.scores import Card, Score, charges, earnings

# The words for each count. {} stands for the element, family or tag that the count is narrowed to.
PHRASES = {
    "landings": "{} landings",
    "different": "different {} elements",
    "families": "families of {} tricks",
    "clicks": "{} clicks",
    "clean": "clean {} landings",
    "big": "big {} landings",
    "on-beat": "{} landings on the beat",
    "streak": "{} landings without a miss",
    "finale": "end on: {}",
    "misses": "{} misses",
    "largest": "largest {} flight",
    "seconds-left": "seconds to spare",
    "required": "requirements met",
    "called": "tricks called",
    "matched": "called tricks landed",
    "unmatched": "called tricks not landed",
    "answered": "whole call landed",
    "returned": "throws brought home",
    "seconds-out": "seconds out of the hand",
}


def in_words(rule: Count, content: Content) -> str:
    if rule.name:
        return rule.name
    element = content.elements.get(rule.element or "")
    kind = element.name if element else rule.element or " ".join(filter(None, (rule.family, rule.tag)))
    if element and rule.count == "landings" and not rule.per_throw:
        return kind
    words = " ".join((PHRASES.get(rule.count, rule.count).format(kind) + " on one throw" * rule.per_throw).split())
    return words[:1].upper() + words[1:]


def shown_count(value: float) -> str:
    """Format a count without ever rounding it up, which could make a target seem to be met."""
    return f"{int(value * 100 + 1e-9) / 100:g}" if value < 1 else f"{int(value * 10 + 1e-9) / 10:,.10g}"


def against(target: Target, value: float) -> str:
    """Format a count beside its target, such as "3 of 5"."""
    if target.least:
        return f"{shown_count(value)} of {target.least:,.10g}"
    return f"{shown_count(value)}, at most {target.at_most or 0.0:,.10g}"


class CountedRow(NamedTuple):
    words: str
    counted: str
    points: float


def counted_rows(content: Content, round_: Round, card: Card) -> list[CountedRow]:
    """Return a row for each of the round's own rules that added to the score or took from it."""
    points = earnings(card, round_) | {key: -cost for key, cost in charges(card, round_).items()}
    rows = []
    for key, rule in round_.counts().items():
        if key in points:
            value = card.counts.get(key, 0.0)
            counted = against(rule, value) if isinstance(rule, Target) else shown_count(value)
            rows.append(CountedRow(in_words(rule, content), counted, points[key]))
    return rows


def parts_of(score: Score, round_: Round) -> list[tuple[str, float]]:
    """Return the named parts that this round adds up, before its deductions."""
    parts = [("technical", score.technical)] * bool(round_.technical or not round_.scores)
    parts += [("evaluation", score.evaluation)] * bool(round_.categories)
    parts += [("earned", score.earned)] * bool(round_.scores)
    return parts + [("carried", score.carried)] * bool(score.carried)
