"""The scoreboard of a round under way is built from the round's rules, so every mode has one that suits it."""

from collections.abc import Iterator, Sequence
from math import fsum

from components.board import Board, BoardRow
from components.definitions.content import Content
from components.definitions.counts import Target
from game.scoring.judging import counts_of
from game.scoring.scores import Card, charges, earnings
from game.scoring.wording import against, in_words, shown_count
from systems.counting import RoundRecord, counted, counted_this_throw, pot_of

SHOWN_AS_LIVES = ("misses", "deductions", "throws")  # counts that can end a round
MOST_LIVES = 8  # More lives than this are shown as a number.


def board_of(record: RoundRecord, extra: Sequence[BoardRow] = ()) -> Board:
    round_, card = record.round, Card(player="", counts=counts_of(record))
    penalties = {key: cost for key, cost in charges(card, round_).items() if key.startswith("penalties.")}
    points = fsum(earnings(card, round_).values()) - fsum(penalties.values())
    tallies = (*_scores(record), *_ends(record, card), *_demands(record, card, penalties), *extra)
    return Board(points if round_.scores and not round_.technical else None, _pot(record), tallies)


def _pot(record: RoundRecord) -> tuple[float, float] | None:
    """Return the points that are not yet banked and their multiplier, if the round has a `streak`."""
    if record.round.streak is None:
        return None
    pot = pot_of(record.round.streak, record)
    each = next((rule.each for rule in record.round.scores.values() if rule.count == "banked"), 1.0)
    return pot.clicks * each, pot.multiplier


def _scores(record: RoundRecord) -> Iterator[BoardRow]:
    """Yield a row for each count that scores, except one that would only repeat the score itself."""
    scores = record.round.scores
    for rule in scores.values():
        if rule.count in ("matched", "answered") and not record.call:
            continue
        if rule.per_throw and (now := counted_this_throw(rule, record)):
            yield BoardRow("This throw", shown_count(now), "good" if now > counted(rule, record) else "plain")
        if len(scores) > 1 or record.round.technical:
            yield BoardRow(in_words(rule, record.content), shown_count(counted(rule, record)))


def _ends(record: RoundRecord, card: Card) -> Iterator[BoardRow]:
    for key, end in record.round.ends.items():
        value, label = card.counts[f"ends.{key}"], in_words(end, record.content)
        if end.least <= MOST_LIVES and end.count in SHOWN_AS_LIVES:
            yield BoardRow(f"{label} left", "", lives=(int(max(0, end.least - value)), int(end.least)))
        else:
            yield BoardRow(label, against(end, value), share=value / end.least)


def _demands(record: RoundRecord, card: Card, penalties: dict[str, float]) -> Iterator[BoardRow]:
    for key, rule in record.round.required.items():
        yield progress_row([(rule, card.counts[f"required.{key}"])], record.content)
    for key, cost in record.round.penalties.items():
        points = penalties[f"penalties.{key}"]
        text = f"−{shown_count(points)}" if points else "0"
        yield BoardRow(in_words(cost, record.content), text, "bad" if points else "plain")


def progress_row(needs: Sequence[tuple[Target, float]], content: Content) -> BoardRow:
    """Return the row of the worst need: one whose `at_most` is exceeded, or else the furthest from being met."""

    def share(need: tuple[Target, float]) -> float:
        target, value = need
        is_exceeded = target.at_most is not None and value > target.at_most
        return -1.0 if is_exceeded else min(1.0, value / target.least) if target.least else 2.0

    least = min(needs, key=share)
    done, label = share(least), in_words(least[0], content)
    filled = min(1.0, max(0.0, done))
    return BoardRow(label, against(*least), "bad" if done < 0 else "good" if done >= 1 else "plain", filled)
