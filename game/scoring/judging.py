"""This module collects what a simulation's panel wrote down, and scores it."""

from collections import Counter
from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from components.definitions.elements import Division
from components.definitions.rules import Round, Rules
from components.judge import Clickers, Judge, Marks
from components.round import JudgingLog
from game.scoring.scores import Card, Score, net, par, score, standings
from game.simulation import Simulation
from systems.counting import RoundRecord, counted


def record_of(simulation: Simulation) -> RoundRecord:
    state = simulation.round_state
    assert state.round is not None
    length, music, log = simulation.strings[0].length, simulation.music, simulation.log
    return RoundRecord(state.content, state.rules, state.round, music, log, state.tick, length, state.call)


def counts_of(record: RoundRecord) -> dict[str, float]:
    return {key: counted(rule, record) for key, rule in record.round.counts().items()}


def with_deductions(card: Card, log: JudgingLog) -> Card:
    counts = Counter(deduction.penalty for deduction in log.deductions)
    card = replace(card, stops=counts["stop"], discards=counts["discard"], detaches=counts["detach"])
    return replace(card, disqualified=bool(counts["disqualification"]))


def card_of(simulation: Simulation, player: str) -> Card:
    state, log = simulation.round_state, simulation.log
    marks = [dict(each.by_category) for each in simulation.all(Marks) if each.by_category]
    clicks = {chr(ord("A") + seat): (each.plus, each.minus) for seat, each in enumerate(simulation.all(Clickers))}
    climbed = None
    if state.round and state.round.ladder:
        climbed = log.rungs.count(True) * state.round.technical / len(state.round.ladder.rungs)
    card = Card(
        player=player,
        clicks=dict(clicks) if climbed is None else {},
        technical=climbed,
        marks={code: tuple(each[code] for each in marks) for code in (marks[0] if marks else ())},
        first_miss=(*log.rungs, False).index(False),
        division=cast(Division, state.division),
        counts=counts_of(record_of(simulation)) if state.round else {},
    )
    return with_deductions(card, log)


def score_of(simulation: Simulation, player: str, field: Sequence[Card] = ()) -> Score:
    """Score a player against the rest of the field, or against par if there is no field."""
    card, state = card_of(simulation, player), simulation.round_state
    assert state.round is not None
    if field:
        return next(each for each in standings([card, *field], state.rules, state.round) if each.card is card)
    return against_par(card, simulation)


def against_par(card: Card, simulation: Simulation) -> Score:
    """Score a card from this simulation's judges. This is the score that the HUD, the bests and the medals share."""
    state = simulation.round_state
    assert state.round is not None
    return against_par_of(simulation.all(Judge), card, state.rules, state.round)


def against_par_of(judges: Sequence[Judge], card: Card, rules: Rules, round_: Round) -> Score:
    """Score a card against par, which is scaled by each judge's generosity.

    A player who beats it gets that judge's full marks, as a leader would.
    """
    usual = par(rules, round_, card.division)
    seated = zip(card.clicks.items(), judges, strict=False)
    pars = {name: max(usual * judge.generosity, net(clicks)) for (name, clicks), judge in seated}
    return score(card, pars, rules, round_)
