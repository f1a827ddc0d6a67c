"""This system scores Freestyle Evaluation. When the round ends, judges mark each category from its statistics."""

from math import fsum

import esper

from components.definitions.rules import Category, Round, Rules
from components.judge import Judge, Marks
from components.music import Music
from components.round import JudgingLog, RoundState
from systems.chance import scatter
from systems.entities import each, the
from systems.statistics import measure

WAVER = 0.5  # marks by which a judge may differ from their own usual standard


def evaluate(state: RoundState) -> None:
    if state.phase != "over" or state.round is None:
        return
    log = the(JudgingLog)
    log.statistics = measure(log, the(Music), state.rules, state.round, state.content.elements, state.division)
    for entity, marks in each(Marks):
        judge = esper.component_for_entity(entity, Judge)
        marks.by_category = marks_by(judge, state.rules, state.round, log.statistics)


def marks_by(
    judge: Judge, rules: Rules, round_: Round, statistics: tuple[tuple[str, float, str], ...]
) -> tuple[tuple[str, int], ...]:
    """Return the judge's mark in each of the round's categories."""
    values, codes = {name: value for name, value, _ in statistics}, round_.categories
    return tuple(
        (code, _mark(_reading(rules.categories[code], values), judge, index)) for index, code in enumerate(codes)
    )


def _reading(category: Category, values: dict[str, float]) -> float:
    weights = category.weights
    return fsum(weight * values[name] for name, weight in weights.items()) / fsum(weights.values())


def _mark(value: float, judge: Judge, category: int) -> int:
    if value <= 0:
        return 0
    leaning = (judge.generosity - 1) / 2  # judges differ less over marks than over clicks
    return max(0, min(10, round(10 * value * (1 + leaning) + WAVER * scatter(judge.seed, category))))
