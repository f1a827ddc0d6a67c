"""This module works out the score that a player's HUD showed at any moment of their replay."""

from math import floor

from msgspec.structs import replace

from game.choices import round_of
from game.replay.playback import Playback
from game.scoring.judging import against_par_of, counts_of, with_deductions
from game.scoring.running import as_it_stands
from game.staging import judges_of


def score_at(playback: Playback, tick: float) -> float | None:
    """Return the running score against par, or None if the replay cannot give it.

    Practice has no score, a ladder's rungs are stored without their times, and another version gave its marks by
    other statistics.
    """
    proof, verdict, setup = playback.replay.proof, playback.replay.body.verdict, playback.setup
    if proof is None or verdict is None:
        return None
    # The content for showing a replay lacks the elements, and only the proof's rules have been checked for scoring.
    rules, round_ = proof.content.rules[setup.rules], round_of(proof.content, setup)
    if round_ is None or round_.ladder is not None:
        return None
    judges, card = judges_of(rules.panel, setup.seed, bool(round_.categories)), verdict.card
    if tick < playback.last:
        record = playback.record(floor(tick))._replace(content=proof.content, rules=rules, round=round_)
        clicks = dict(zip(card.clicks, playback.tally(tick)[0], strict=False))
        card = with_deductions(replace(card, clicks=clicks, marks={}, counts=counts_of(record)), record.log)
        try:
            card = as_it_stands(card, record, judges)
        except ZeroDivisionError:  # Only an edited replay can pay for landings that have no clicks.
            return None
    return against_par_of(judges, card, rules, round_).final
