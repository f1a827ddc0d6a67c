"""What a rulebook or a goal counts, in a player's words."""

from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.counts import Count, Target
from components.definitions.rules import Round
from game.scoring.scores import Card, Score, charges, earnings

# {} is for the kind of element that it is narrowed to.
PHRASES = {
    "landings": "{} landings",
    "different": "different {} elements",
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
    "returned": "throws brought home",
    "seconds-out": "seconds out of the hand",
}


def in_words(what: Count, content: Content) -> str:
    if what.name:
        return what.name
    element = content.elements.get(what.element or "")
    kind = element.name if element else what.element or what.tag or ""
    if element and what.count == "landings" and not what.per_throw:
        return kind
    words = " ".join((PHRASES.get(what.count, what.count).format(kind) + " on one throw" * what.per_throw).split())
    return words[:1].upper() + words[1:]


def shown_count(value: float) -> str:
    """Never rounded up, or a target would seem to be met."""
    return f"{int(value * 100) / 100:g}" if value < 1 else f"{int(value * 10 + 1e-9) / 10:,.10g}"


def against(target: Target, value: float) -> str:
    """Such as "3 of 5"."""
    if target.least:
        return f"{shown_count(value)} of {shown_count(target.least)}"
    return f"{shown_count(value)}, at most {shown_count(target.at_most or 0.0)}"


class CountedRow(NamedTuple):
    words: str
    counted: str
    points: float


def counted_rows(content: Content, round_: Round, card: Card) -> list[CountedRow]:
    """What the round's own rules added to a score, and took from it."""
    points = earnings(card, round_) | {key: -cost for key, cost in charges(card, round_).items()}
    rows = []
    for key, what in round_.counts().items():
        if key in points:
            value = card.counts.get(key, 0.0)
            counted = against(what, value) if isinstance(what, Target) else shown_count(value)
            rows.append(CountedRow(in_words(what, content), counted, points[key]))
    return rows


def parts_of(score: Score, round_: Round) -> list[tuple[str, float]]:
    """That this round adds up, before its deductions."""
    parts = [("technical", score.technical)] * bool(round_.technical or not round_.scores)
    parts += [("evaluation", score.evaluation)] * bool(round_.categories)
    return parts + [("earned", score.earned)] * bool(round_.scores)
