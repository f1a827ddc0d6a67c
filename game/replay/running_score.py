"""This module works out the score that a player's HUD showed at any moment of their replay."""

from collections import Counter
from math import floor

from msgspec.structs import replace

from game.replay.playback import Playback
from game.scoring.judging import against_par_of, counts_of
from game.scoring.running import as_it_stands
from game.staging import judges_of


def score_at(playback: Playback, tick: float) -> float | None:
    """Return the running score against par, or None if the replay cannot give it.

    Practice has no score, a ladder's rungs are stored without their times, and another version gave its marks by
    other statistics.
    """
    replay, rules, round_ = playback.replay, playback.rules, playback.round
    if round_ is None or round_.ladder is not None or replay.proof is None or replay.body.verdict is None:
        return None
    judges, card = judges_of(rules.panel, playback.setup.seed, bool(round_.categories)), replay.body.verdict.card
    if tick < playback.last:
        # The statistics read the elements, which the content for showing a replay leaves out.
        record = playback.record(floor(tick))._replace(content=replay.proof.content)
        penalties = Counter(deduction.penalty for deduction in record.log.deductions)
        card = replace(
            card,
            clicks=dict(zip(card.clicks, playback.tally(tick)[0], strict=False)),
            marks={},
            stops=penalties["stop"],
            discards=penalties["discard"],
            detaches=penalties["detach"],
            disqualified=bool(penalties["disqualification"]),
            counts=counts_of(record),
        )
        try:
            card = as_it_stands(card, record, judges)
        except ZeroDivisionError:  # Only an edited replay can pay for landings that have no clicks.
            return None
    return against_par_of(judges, card, rules, round_).final
