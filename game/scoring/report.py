"""This module describes a performance as the JSON that `yoyo run` and `yoyo play` print."""

from typing import Any

from components.command import TICK_RATE
from components.round import JudgingLog
from game.scoring.scores import Score


def elements_of(log: JudgingLog) -> list[dict[str, Any]]:
    def entry(element: str, tick: int, landed: bool, clicks: float, **more: object) -> dict[str, Any]:
        return {"id": element, "time": tick / TICK_RATE, "landed": landed, "clicks": clicks, **more}

    landings = ((credit.landing, credit.worth) for credit in log.credits)
    landed = [entry(each.element, each.tick, True, each.clicks, worth=worth) for each, worth in landings]
    missed = [entry(miss.element, miss.tick, False, miss.clicks, reason=miss.reason) for miss in log.misses]
    return sorted(landed + missed, key=lambda each: each["time"])


def score_fields(score: Score) -> dict[str, Any]:
    card = score.card
    counts = {"stops": card.stops, "discards": card.discards, "detaches": card.detaches}
    return {
        "judges": {
            name: {"plus": plus, "minus": minus, "technical": score.by_judge[name]}
            for name, (plus, minus) in card.clicks.items()
        },
        "technical": score.technical,
        "evaluation": score.marks,
        "deductions": counts | {"points": score.deductions},
        "counts": card.counts,
        "earned": score.earned,
        "final": score.final,
    }
