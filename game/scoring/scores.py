"""This is the arithmetic of a score sheet, for the game and for real contests. Only the display rounds a score."""

from collections.abc import Mapping, Sequence
from math import fsum
from typing import Annotated, NamedTuple, TypeVar

from msgspec import Meta, Struct

from components.definitions.counts import Requirement, Worth
from components.definitions.elements import Division
from components.definitions.rules import Round, Rules

T = TypeVar("T")
FEW = Meta(max_length=400)  # Cards are read from replays and saves, so their size is limited.
TIE = 1e-9  # points; scores nearer than this differ only by the order in which they were added up


class Card(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A Card holds what the panel wrote down for one player."""

    player: str
    clicks: Annotated[dict[str, tuple[float, float]], FEW] = {}  # (plus, minus), by judge
    technical: float | None = None  # used instead of clicks: a sheet's normalised score, or a ladder's points
    marks: Annotated[dict[str, Annotated[tuple[float, ...], FEW]], FEW] = {}  # each judge's, by category
    stops: int = 0
    discards: int = 0
    detaches: int = 0
    disqualified: bool = False
    first_miss: int = 0  # on a ladder, how many rungs came before the first miss
    division: Division | None = None
    counts: Annotated[dict[str, float], FEW] = {}  # what the round's own rules count, by dotted key


class Score(NamedTuple):
    card: Card
    best: Mapping[str, float]  # the net clicks that would have earned each judge's full marks
    by_judge: dict[str, float]  # each judge's clicks, normalised
    technical: float
    marks: dict[str, float]  # the panel's, 0 to 10
    evaluation: float
    deductions: float
    final: float
    place: int = 1
    earned: float = 0.0  # by the round's own `scores`
    carried: float = 0.0  # from the round before, in a contest; it is part of `final`


def mean(values: Sequence[float], trim_from: int = 0) -> float:
    """Return the mean. With `trim_from` values or more, the highest and the lowest are left out, unless it is 0."""
    kept = sorted(values)[1:-1] if 0 < trim_from <= len(values) else values
    return fsum(kept) / len(kept) if kept else 0.0


def net(clicks: tuple[float, float]) -> float:
    return clicks[0] - clicks[1]


def mean_net(card: Card) -> float:
    return mean([net(each) for each in card.clicks.values()])


def nets(card: Card, rules: Rules, styles_meet: bool) -> dict[str, float]:
    """Return each judge's net clicks. Coefficients apply only where different divisions share one ranking."""
    style = rules.divisions.get(card.division) if styles_meet and card.division else None
    scale = 1.0 if style is None else style.coefficient
    minus_scale = scale if rules.ranking.coefficients_on == "net" else 1.0
    return {judge: plus * scale - minus * minus_scale for judge, (plus, minus) in card.clicks.items()}


def deducted(card: Card, rules: Rules) -> float:
    costs = rules.deductions
    return card.stops * costs.stop + card.discards * costs.discard + card.detaches * costs.detach


def earnings(card: Card, round_: Round) -> dict[str, float]:
    """Return the points that each of the round's `scores` has earned, by dotted key."""
    return {f"scores.{key}": each.points(card.counts.get(f"scores.{key}", 0.0)) for key, each in round_.scores.items()}


def charges(card: Card, round_: Round) -> dict[str, float]:
    """Return the points lost to requirements and penalties, by dotted key. A card without counts loses none."""
    points = {}
    for key, rule in round_.counts().items():
        if key in card.counts and isinstance(rule, Requirement):
            points[key] = 0.0 if rule.is_met(card.counts[key]) else rule.points
        elif key in card.counts and isinstance(rule, Worth) and key.startswith("penalties."):
            points[key] = rule.points(card.counts[key])
    return points


def par(rules: Rules, round_: Round, division: Division | None = None) -> float:
    """Return the net clicks that stand in for a leader's. Repeats make a long round earn more slowly."""
    minutes, clicks = round_.seconds / 60, rules.clicks
    share = rules.divisions[division].par_share if division in rules.divisions else 1.0
    return share * clicks.par_per_minute * minutes * (1 + clicks.par_fade) / (1 + clicks.par_fade * minutes)


def score(card: Card, best: Mapping[str, float], rules: Rules, round_: Round, styles_meet: bool = False) -> Score:
    """Score a card. A judge whose best net is not positive gives 0, since dividing by it would rank the worst first."""
    by_judge = {
        judge: round_.technical * clicks / best[judge] if best.get(judge, 0) > 0 else 0.0
        for judge, clicks in nets(card, rules, styles_meet).items()
    }
    trim = rules.panel.trim_from
    technical = mean(list(by_judge.values()), trim) if card.technical is None else card.technical
    marks = {code: mean(card.marks[code], trim) for code in round_.categories if code in card.marks}
    evaluation = round_.evaluation * fsum(marks.values()) / (10 * len(round_.categories)) if marks else 0.0
    deductions = (deducted(card, rules) if round_.deductions else 0.0) + fsum(charges(card, round_).values())
    earned = fsum(earnings(card, round_).values())
    final = 0.0 if card.disqualified else technical + evaluation + earned - deductions
    return Score(card, best, by_judge, technical, marks, evaluation, deductions, final, earned=earned)


def standings(cards: Sequence[Card], rules: Rules, round_: Round, carried: Mapping[str, float] = {}) -> list[Score]:
    """Return the scores, best first. Players whom no tie-break separates share a place, and the next is skipped."""
    styles_meet = len({card.division for card in cards}) > 1
    usual = par(rules, round_, None if styles_meet or not cards else cards[0].division)
    best: dict[str, float] = {}
    for card in cards:
        for judge, clicks in nets(card, rules, styles_meet).items() if not card.disqualified else ():
            best[judge] = usual if rules.panel.normalise == "par" else max(clicks, best.get(judge, clicks))
    scores = [score(card, best, rules, round_, styles_meet) for card in cards]
    scores = [_with_carried(each, carried.get(each.card.player, 0.0)) for each in scores]
    merits = [_merits(each, rules) for each in scores]
    places = [1 + sum(_beats(other, own) for other in merits) for own in merits]
    placed = (each._replace(place=place) for each, place in zip(scores, places, strict=True))
    return sorted(placed, key=lambda each: each.place)


def _with_carried(own: Score, points: float) -> Score:
    return own._replace(final=own.final + points, carried=points) if points and not own.card.disqualified else own


def bouts(drawn: Sequence[T]) -> list[Sequence[T]]:
    """Pair neighbours in the draw. An odd one out at the end has a bye."""
    return [drawn[first : first + 2] for first in range(0, len(drawn), 2)]


def results(cards: Sequence[Card], rules: Rules, round_: Round, carried: Mapping[str, float] = {}) -> list[Score]:
    """Return the standings or, head to head, each bout's winner in the order of the draw and then the losers.

    A bout is scored by itself, and a dead heat goes to whoever was drawn first.
    """
    if not round_.head_to_head:
        return standings(cards, rules, round_, carried)
    return winners_first([standings(pair, rules, round_, carried) for pair in bouts(cards)])


def winners_first(fought: Sequence[Sequence[Score]]) -> list[Score]:
    """Given each bout's standings, return the winners in the order of the draw and then the losers."""
    return [pair[0] for pair in fought] + [pair[1]._replace(place=len(fought) + 1) for pair in fought if pair[1:]]


def field_of(card: Card, cards: Sequence[Card], round_: Round) -> list[Card]:
    """Return the other cards that this card is scored against."""
    group = next(pair for pair in bouts(cards) if any(each is card for each in pair)) if round_.head_to_head else cards
    return [other for other in group if other is not card]


def _merits(result: Score, rules: Rules) -> list[float]:
    breaks = {"technical": result.technical, "evaluation": result.evaluation, "first-miss": result.card.first_miss}
    return [not result.card.disqualified, result.final, *(breaks[name] for name in rules.ranking.tie_breaks)]


def _beats(one: list[float], other: list[float]) -> bool:
    return next((mine > theirs for mine, theirs in zip(one, other, strict=True) if abs(mine - theirs) > TIE), False)


def shown_score(value: float, places: int = 1) -> str:
    """Format a score for display, with no minus sign on a zero."""
    return f"{round(value, places) + 0.0:.{places}f}"


def shown_final(score: Score, places: int = 1) -> str:
    return "DQ" if score.card.disqualified else shown_score(score.final, places)
