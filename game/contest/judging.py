"""Collects what a simulation's panel wrote down."""

from collections import Counter

from components.judge import Clickers, Judge, Marks
from game.contest.scoring import Card, Score, net, par, score
from game.simulation import Simulation


def judge_name(seat: int) -> str:
    return chr(ord("A") + seat)


def card_of(simulation: Simulation, player: str) -> Card:
    marks = [dict(each.by_category) for each in simulation.all(Marks) if each.by_category]
    counts = Counter(deduction.penalty for deduction in simulation.routine.deductions)
    return Card(
        player=player,
        clicks={judge_name(seat): (each.plus, each.minus) for seat, each in enumerate(simulation.all(Clickers))},
        marks={code: tuple(each[code] for each in marks) for code in (marks[0] if marks else ())},
        stops=counts["stop"],
        discards=counts["discard"],
        detaches=counts["detach"],
    )


def pars(simulation: Simulation, card: Card) -> dict[str, float]:
    """Each judge's par follows their generosity. A player who beats it leads the field, as in a contest."""
    stage = simulation.stage
    assert stage.round is not None
    usual = par(stage.rules, stage.round)
    return {
        name: max(usual * judge.generosity, net(clicks))
        for (name, clicks), judge in zip(card.clicks.items(), simulation.all(Judge), strict=False)
    }


def score_against_par(simulation: Simulation, player: str) -> Score:
    card, stage = card_of(simulation, player), simulation.stage
    assert stage.round is not None
    return score(card, pars(simulation, card), stage.rules, stage.round)
