"""The running score is what a round would score if nothing more happened, so at the end it equals the result."""

from collections.abc import Sequence

from msgspec.structs import replace

from components.board import Chase
from components.definitions.careers import MEDALS, Medal
from components.judge import Judge
from game.scoring.judging import card_of, record_of
from game.scoring.scores import Card
from game.simulation import Simulation
from systems.counting import RoundRecord
from systems.evaluation import marks_by
from systems.statistics import measure


def card_so_far(simulation: Simulation) -> Card:
    """Return the card with the marks that the judges would give now. A requirement is not charged until the end."""
    card, state = card_of(simulation, ""), simulation.round_state
    if state.round is None or state.phase == "over":
        return card
    return as_it_stands(card, record_of(simulation), simulation.all(Judge))


def as_it_stands(card: Card, record: RoundRecord, judges: Sequence[Judge]) -> Card:
    """Give the card of an unfinished round its marks so far, and leave out its requirements."""
    rules, round_ = record.rules, record.round
    card = replace(card, counts={key: count for key, count in card.counts.items() if not key.startswith("required.")})
    if not (evaluators := judges[rules.panel.clickers :]):
        return card
    read = measure(record.log, record.music, rules, round_, record.content.elements, str(card.division))
    marks = [dict(marks_by(judge, rules, round_, read)) for judge in evaluators]
    return replace(card, marks={code: tuple(each[code] for each in marks) for code in marks[0]})


def chase_of(score: float, medals: Sequence[Medal], best: float | None) -> Chase | None:
    """Return the progress bar towards the next medal or, with no medal left to win, towards the player's best."""
    won = sum(score >= medal.score for medal in medals)
    start = medals[won - 1].score if won else 0.0
    if won < len(medals):
        words, goal = MEDALS[won], medals[won].score
    elif best is not None and best > start and score <= best:
        words, goal = "Your best", best
    elif medals or (best is not None and best > 0):
        return Chase("New best!" if best is not None and score > best else f"{MEDALS[won - 1]}!", None, 1.0, won, won)
    else:
        return None
    return Chase(words, goal, max(0.0, score - start) / (goal - start), won, len(medals))
