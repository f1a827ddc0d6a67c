"""This module finds what cost a player the most points in a round, and which lesson would help."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.rules import Round, Rules
from components.events import ALIKE, OVERUSED, REPEAT
from components.round import JudgingLog
from game.scoring.scores import Score, charges, mean
from game.scoring.wording import in_words
from systems.clicker import value_of

MOST_SHOWN = 3
LEAST_SHOWN = 0.05  # points


class Cost(NamedTuple):
    points: float
    words: str
    cause: str = ""  # a word that a lesson's `mends` may list
    element: str | None = None  # the id of the element that was missed


def costliest(content: Content, rules: Rules, round_: Round, log: JudgingLog, score: Score) -> list[Cost]:
    """Return the largest costs. They are estimates, since a miss also costs time and lowers several marks."""
    charged, counts = charges(score.card, round_), round_.counts()
    deductions = Cost(score.deductions - sum(charged.values()), "Stops and discards", "deductions")
    costs = [*_of_marks(rules, round_, log, score), deductions]
    costs += [Cost(points, in_words(counts[key], content), "", counts[key].element) for key, points in charged.items()]
    costs += _of_ladder(round_, log) if round_.ladder else _of_clicks(content, rules, round_, log, score)
    return sorted((cost for cost in costs if cost.points > LEAST_SHOWN), key=lambda cost: -cost.points)[:MOST_SHOWN]


def _of_clicks(content: Content, rules: Rules, round_: Round, log: JudgingLog, score: Score) -> list[Cost]:
    short, full = round_.technical - score.technical, mean(list(score.best.values()))
    each_click, costs = round_.technical / max(1.0, full), []
    for name, times in Counter(miss.element for miss in log.misses).items():
        miss = next(miss for miss in log.misses if miss.element == name)
        clicks = times * (value_of(rules.clicks, miss.clicks) + rules.clicks.miss)
        words = f"Missed {miss.name}" + f", {times} times" * (times > 1)
        costs.append(Cost(clicks * each_click, words, "success", name if name in content.elements else None))
    costs += [Cost(clicks * each_click, words, "repeats") for clicks, words in _of_sameness(content, rules, log)]
    explained = sum(cost.points for cost in costs)
    share = min(1.0, short / explained) if explained else 0.0  # Scale the costs down to the points that were lost.
    rest = Cost(short - explained, "Too few clicks in the time", "pace")
    return [*(cost._replace(points=cost.points * share) for cost in costs), rest]


def _of_sameness(content: Content, rules: Rules, log: JudgingLog) -> Iterator[tuple[float, str]]:
    """Yield the clicks that were lost to repeats, to similar moves and to overused families, each with its words."""
    for note in (REPEAT, ALIKE, OVERUSED):
        if not (credits := [credit for credit in log.credits if credit.note == note]):
            continue
        count, plural = len(credits), "s" * (len(credits) > 1)
        words = f"{count} repeat{plural}" if note == REPEAT else f"{count} move{plural} much like an earlier one"
        if note == OVERUSED:
            known = filter(None, (content.elements.get(credit.landing.element) for credit in credits))
            families = [str(family) for family, _ in Counter(each.family for each in known).most_common(2)]
            words = f"Too many tricks of one family: {', '.join(families) or 'unknown'}"
        yield sum(max(0.0, value_of(rules.clicks, each.landing.clicks) - each.worth) for each in credits), words


def _of_ladder(round_: Round, log: JudgingLog) -> list[Cost]:
    rungs = round_.ladder.rungs if round_.ladder else ()
    missed = (rung for rung, passed in zip(rungs, log.rungs, strict=False) if passed is False)
    return [Cost(round_.technical / len(rungs), f"Missed {rung.name}", "success", rung.element) for rung in missed]


def _of_marks(rules: Rules, round_: Round, log: JudgingLog, score: Score) -> Iterator[Cost]:
    reasons = {name: why.partition(";")[0] for name, _, why in log.statistics}
    for code, mark in score.marks.items():
        category, points = rules.categories[code], (1 - mark / 10) * round_.evaluation / len(round_.categories)
        yield Cost(points, f"{category.name}: {reasons.get(category.main_statistic, '')}", category.main_statistic)


def lesson_for(content: Content, cost: Cost) -> str | None:
    """Return the earliest lesson whose `mends` lists this cost's cause."""
    lessons = [name for name, lesson in content.lessons.items() if cost.cause in lesson.mends]
    return min(lessons, key=lambda name: content.lessons[name].order, default=None)
