"""The arithmetic of a score sheet. Nothing is rounded or floored here: that is for display alone."""

from collections.abc import Sequence
from math import fsum
from typing import NamedTuple

from msgspec import Struct

from components.definitions.rules import Round, Rules


class Card(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What the panel wrote down for one player, on stage or on paper."""

    player: str
    clicks: dict[str, tuple[float, float]] = {}  # (plus, minus), by judge
    marks: dict[str, tuple[float, ...]] = {}  # each judge's, by category
    stops: int = 0
    discards: int = 0
    detaches: int = 0


class Score(NamedTuple):
    card: Card
    best: dict[str, float]  # the net clicks that would have earned each judge's full marks
    by_judge: dict[str, float]  # each judge's clicks, normalised
    technical: float
    marks: dict[str, float]  # the panel's, 0 to 10
    evaluation: float
    deductions: float
    final: float
    place: int = 1


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values) if values else 0.0


def net(clicks: tuple[float, float]) -> float:
    return clicks[0] - clicks[1]


def deducted(card: Card, rules: Rules) -> float:
    costs = rules.deductions
    return card.stops * costs.stop + card.discards * costs.discard + card.detaches * costs.detach


def shown_score(value: float, places: int = 1) -> str:
    """For display, with no minus sign on a zero."""
    return f"{round(value, places) + 0.0:.{places}f}"


def score(card: Card, best: dict[str, float], rules: Rules, round_: Round) -> Score:
    """`best` has each judge's highest net in the field, which is what earns full Technical Execution."""
    by_judge = {
        judge: round_.technical * net(clicks) / best[judge] if best[judge] > 0 else 0.0
        for judge, clicks in card.clicks.items()
    }
    technical = mean(list(by_judge.values()))
    marks = {code: mean(card.marks[code]) for code in round_.categories if code in card.marks}
    evaluation = round_.evaluation * fsum(marks.values()) / (10 * len(round_.categories)) if marks else 0.0
    deductions = deducted(card, rules) if round_.deductions else 0.0
    return Score(card, best, by_judge, technical, marks, evaluation, deductions, technical + evaluation - deductions)


def par(rules: Rules, round_: Round) -> float:
    """The net clicks that stand in for the leader's when there is no field. Repeats make a long round earn more slowly."""
    minutes = round_.seconds / 60
    return rules.clicks.par_per_minute * minutes * (1 + rules.clicks.par_fade) / (1 + rules.clicks.par_fade * minutes)
