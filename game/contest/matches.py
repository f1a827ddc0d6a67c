"""A round with a `call` is played as matches in turns. A match is worked out from the list of its turns alone."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from components.definitions.combos import MOST_ELEMENTS
from components.definitions.rules import Call
from game.scoring.judging import record_of, score_of
from game.scoring.scores import TIE, Card, Score
from game.simulation import Simulation
from systems.counting import counted, tricks_called, tricks_matched

Outcome = Literal["called", "no-call", "repeated", "answered", "failed"]


class MatchTurn(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    card: Card
    points: float  # the turn's score against par, as the player saw it
    tricks: Annotated[tuple[str, ...], Meta(max_length=MOST_ELEMENTS)] = ()  # what the turn calls, if it is a call
    unmatched: int = 0  # how many tricks of the call it answered were not landed
    is_valid: bool = True  # whether the turn met all that the round requires
    replay: str = ""  # the name of the replay's file

    @property
    def player(self) -> str:
        return self.card.player


class JudgedTurn(NamedTuple):
    turn: MatchTurn
    call: MatchTurn | None  # the turn that it answered
    outcome: Outcome


def match_turn_of(simulation: Simulation, player: str, replay: str = "") -> MatchTurn:
    record, score = record_of(simulation), score_of(simulation, player)
    is_valid = all(each.is_met(counted(each, record)) for each in record.round.required.values())
    return MatchTurn(
        card=score.card, points=score.final, tricks=tricks_called(record),
        unmatched=tricks_matched(record).count(False), is_valid=is_valid and not score.card.disqualified, replay=replay,
    )  # fmt: skip


class Match:
    """A Match holds the points, the letters and whose turn it is, after a list of turns."""

    def __init__(
        self, rule: Call, players: Sequence[str], turns: Sequence[MatchTurn] = (), carried: Mapping[str, float] = {}
    ) -> None:
        """Follow a match through its turns so far. The turns of other players are ignored."""
        self.rule, self.players, self.carried = rule, tuple(players), carried
        self.points = {name: carried.get(name, 0.0) for name in players}
        self.failures = dict.fromkeys(players, 0)
        self.judged: list[JudgedTurn] = []
        self.call: MatchTurn | None = None  # what the next turn has to answer
        self.lap = 1  # Each player calls once in a lap.
        self._out: list[str] = []  # the players who are out, earliest first
        self.calls_made: set[tuple[str, ...]] = set()
        order = self._order()
        self.whose_turn = next(order, None)
        for turn in turns:
            if turn.player == self.whose_turn:
                self._judge(turn)
                self.whose_turn = next(order, None)

    @property
    def turns(self) -> list[MatchTurn]:
        return [each.turn for each in self.judged]

    @property
    def tricks_to_answer(self) -> tuple[str, ...]:
        return self.call.tricks if self.call else ()

    def before(self, number: int) -> "Match":
        """Return the match as it stood when it had had this many turns."""
        return Match(self.rule, self.players, self.turns[:number], self.carried)

    def letters_of(self, name: str) -> str:
        return self.rule.letters[: self.failures[name]]

    def is_out(self, name: str) -> bool:
        return name in self._out

    def _can_play(self, name: str) -> bool:
        return name not in self._out and (not self._out or len(self._out) < len(self.players) - 1)

    def _order(self) -> Iterator[str]:
        """Yield whose turn it is. Each turn is judged before the next is asked for."""
        for lap in range(self.rule.calls):
            for seat, caller in enumerate(self.players):
                if not self._can_play(caller):
                    continue
                self.lap = lap + 1
                yield caller
                if not self.rule.chain:
                    others = (*self.players[seat + 1 :], *self.players[:seat]) if self.call else ()
                    yield from filter(self._can_play, others)
                    self.call = None

    def _judge(self, turn: MatchTurn) -> None:
        rule, call, name = self.rule, self.call, turn.player
        outcome = self._as_call(turn) if call is None else "answered" if self._answers(turn, call) else "failed"
        self.judged.append(JudgedTurn(turn, call, outcome))
        self.points[name] += turn.points
        self.failures[name] += outcome == "failed"
        if turn.card.disqualified or (rule.letters and self.failures[name] == len(rule.letters)):
            self._out.append(name)
        if call is None or rule.chain:
            stands = outcome != "failed" and self._as_call(turn) == "called"
            if stands:
                self.calls_made.add(turn.tricks)
            # In a match without letters every turn earns points, so the others still answer a bad call, with no tricks.
            empty = None if rule.letters else MatchTurn(card=turn.card, points=turn.points)
            self.call = turn if stands else empty

    def _as_call(self, turn: MatchTurn) -> Outcome:
        if not (turn.is_valid and turn.tricks):
            return "no-call"
        return "repeated" if turn.tricks in self.calls_made and not self.rule.repeats else "called"

    def _answers(self, turn: MatchTurn, call: MatchTurn) -> bool:
        is_matched = self.rule.answer == "beat" or not turn.unmatched
        is_beaten = self.rule.answer == "match" or turn.points > call.points + TIE
        return turn.is_valid and is_matched and is_beaten

    def places(self) -> dict[str, int]:
        """Return the places, best first: by who stayed in longest, then by the fewest letters, and then by points."""

        def merit(name: str) -> tuple[int, int, float]:
            lasted = self._out.index(name) if name in self._out else len(self.players)
            return lasted, -len(self.letters_of(name)), round(self.points[name], 6)

        ranked = sorted(self.players, key=merit, reverse=True)
        return {name: 1 + sum(merit(other) > merit(name) for other in ranked) for name in ranked}

    def last_turn_of(self, name: str) -> MatchTurn:
        """Return a player's last turn, or an empty one if the match ended before they had any."""
        own = [turn for turn in self.turns if turn.player == name]
        return own[-1] if own else MatchTurn(card=Card(player=name), points=0.0)

    def standings(self) -> list[Score]:
        """Return each player's total and place. The parts of a score belong to single turns, so they are left empty."""
        return [
            Score(self.last_turn_of(name).card, {}, {}, 0.0, {}, 0.0, 0.0, self.points[name], place)
            for name, place in self.places().items()
        ]
