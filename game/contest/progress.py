"""A contest is saved as who entered and what has been played. Everything else is worked out from those."""

from collections.abc import Mapping, Sequence
from secrets import token_hex
from typing import Annotated

from msgspec import Meta, Struct
from msgspec import field as default
from msgspec.structs import replace

from components.definitions.careers import CareerEvent
from components.definitions.content import Content
from components.definitions.rules import Round, Rules, Rung
from game.choices import Setup, complete_saved
from game.contest.matches import Match, MatchTurn
from game.contest.rivals import Entrant, Heat, draw_field
from game.errors import UserError
from game.packs.checks.complaints import complaints_about
from game.packs.survivors import with_survivors
from game.scoring.scores import Card, Score, bouts, results, winners_first
from game.storage.people import FIRST, FIRST_NAME, Key
from systems.chance import split

MOST_PEOPLE = 8  # who can take turns in one contest
MOST_RIVALS = 40  # that a rulebook can ask for
Lineup = Annotated[dict[str, Key], Meta(min_length=1, max_length=MOST_PEOPLE)]  # profiles by name, in order of turn


class PlayedRound(Struct, frozen=True, forbid_unknown_fields=True):
    cards: tuple[Card, ...] = ()
    replays: dict[str, str] = {}  # file names, by player
    assisted: tuple[str, ...] = ()  # players who had wider windows, or a slower game
    turns: tuple[MatchTurn, ...] = ()  # of a round with a `call`; once it closes, `cards` has each player's last

    @property
    def files(self) -> set[str]:
        return {*self.replays.values(), *(turn.replay for turn in self.turns)}

    def joined(self, later: "PlayedRound") -> "PlayedRound":
        cards, assisted = self.cards + later.cards, tuple(dict.fromkeys(self.assisted + later.assisted))
        return PlayedRound(cards, self.replays | later.replays, assisted, self.turns + later.turns)


class Contest(Struct, frozen=True, forbid_unknown_fields=True):
    """A Contest keeps its own copy of its rules and rivals, so it can be finished after their pack has changed."""

    setup: Setup
    rules: Rules
    field: tuple[Entrant, ...]
    played: tuple[PlayedRound, ...] = ()
    own_turn: PlayedRound | None = None  # the turns so far of the round under way, except the heat's
    has_begun: bool = False  # whether anybody has taken the stage
    people: Lineup = default(default_factory=lambda: {FIRST_NAME: FIRST})
    only: tuple[str, ...] = ()  # the ids of the rounds that are played; empty for all of the rules' rounds
    id: str = ""  # identifies the contest in the journal
    event: str = ""  # the key of a career's event or of a daily challenge
    fixture: CareerEvent | None = None  # a copy of that event

    def __post_init__(self) -> None:
        """Refuse impossible data. A later round may be empty, if everybody was disqualified in the one before."""
        if not set(self.only) <= self.rules.rounds.keys():
            raise ValueError("it has a round that its rules have not")
        if len(self.played) + (self.own_turn is not None) > len(self.round_ids):
            raise ValueError("more rounds have been played than its rules have")
        if self.played and not self.played[0].cards:
            raise ValueError("nobody played in its first round")

    @property
    def title(self) -> str:
        return self.fixture.name if self.fixture else self.rules.name

    @property
    def round_ids(self) -> Sequence[str]:
        return self.only or list(self.rules.rounds)

    @property
    def rounds(self) -> list[Round]:
        return [self.rules.rounds[name] for name in self.round_ids]

    @property
    def next_round(self) -> str | None:
        return next(iter(self.round_ids[len(self.played) :]), None)

    @property
    def is_under_way(self) -> bool:
        """Tell whether anything would be lost by giving the contest up."""
        return self.next_round is not None and bool(self.played or self.own_turn or self.has_begun)

    def is_same(self, other: "Contest | None") -> bool:
        return other is not None and (other.id, other.setup) == (self.id, self.setup)

    def is_behind(self, other: "Contest | None") -> bool:
        """Tell whether `other` is this same contest at a later point."""

        def progress(each: Contest) -> tuple[int, int, bool]:
            own = each.own_turn or PlayedRound()
            return len(each.played), len(own.cards) + len(own.turns), each.has_begun

        return other is not None and self.is_same(other) and progress(other) > progress(self)

    def results(self, number: int) -> list[Score]:
        round_ = self.rounds[number]
        if round_.call is None:
            return results(self.played[number].cards, self.rules, round_, self.carried(number))
        fought = [match.standings() for match in self.matches(number)]
        return winners_first(fought) if round_.head_to_head else [score for each in fought for score in each]

    def carried(self, number: int) -> dict[str, float]:
        """Return the points with which each player starts a round."""
        share = self.rounds[number].carry
        return {each.card.player: share * each.final for each in self.results(number - 1)} if share and number else {}

    def matches(self, number: int) -> list[Match]:
        """Return the matches of a round that has a `call`, as far as they have got."""
        if number >= len(self.round_ids) or (rule := self.rounds[number].call) is None:
            return []
        if number < len(self.played):
            names, turns = [card.player for card in self.played[number].cards], self.played[number].turns
        else:
            names, turns = self.still_in(), (self.own_turn or PlayedRound()).turns
        groups, carried = bouts(names) if self.rounds[number].head_to_head else [names], self.carried(number)
        return [Match(rule, group, turns, carried) for group in groups]

    def match_due(self) -> Match | None:
        """Return the first unfinished match that has a person in it. Such matches are played a turn at a time."""
        matches = (each for each in self.matches(len(self.played)) if each.whose_turn)
        return next((each for each in matches if not self.people.keys().isdisjoint(each.players)), None)

    def goes_on(self, number: int, score: Score) -> bool:
        """Tell whether a score goes through to the next round. Everyone who ties for the last place does."""
        round_ = self.rounds[number]
        return score.place <= (1 if round_.head_to_head else round_.advance) and not score.card.disqualified

    def drawn(self, number: int) -> list[str]:
        """Return the names of those who have reached this round, in the order of the draw.

        Human players take the seats in bit-reversed order, so that in a bracket they meet as late as possible.
        """
        if number == 0:
            seats, rivals = range(len(self.people) + len(self.field)), (entrant.style.name for entrant in self.field)
            seeded = dict(zip(sorted(seats, key=lambda seat: f"{seat:08b}"[::-1]), self.people, strict=False))
            return [seeded[seat] if seat in seeded else next(rivals) for seat in seats]
        winners = [score.card.player for score in self.results(number - 1) if self.goes_on(number - 1, score)]
        return winners + self.byes(number - 1)

    def byes(self, number: int) -> list[str]:
        """Return who sits out a bracket's first round, which has only enough bouts to leave a power of two."""
        if number or not all(round_.head_to_head for round_ in self.rounds):
            return []
        drawn = self.drawn(0)
        spare = 2 ** len(self.rounds) - len(drawn)
        return drawn[-spare:] if 0 < spare < len(drawn) else []

    def still_in(self) -> list[str]:
        """Return the names of those who play in the next round."""
        byes = self.byes(len(self.played))
        return [name for name in self.drawn(len(self.played)) if name not in byes]

    def rivals_still_in(self) -> list[Entrant]:
        names = self.still_in()
        return [entrant for entrant in self.field if entrant.style.name in names]

    def heat(self, loaded: Content, recorded: bool = True, workers: int = 1) -> Heat:
        """Start whatever the rivals can play of the next round without waiting for a person."""
        (content, setup), rivals = self.next_setup(loaded), {each.style.name: each for each in self.rivals_still_in()}
        if not (matches := self.matches(len(self.played))):
            return Heat(content, setup, list(rivals.values()), recorded, workers)
        groups = [[rivals[name] for name in each.players] for each in matches if rivals.keys() >= {*each.players}]
        return Heat(content, setup, (), recorded, workers, groups)

    def whose_turn(self) -> str | None:
        """Return the name of the human player whose turn is next, if there is one."""
        if self.next_round and self.rules.rounds[self.next_round].call:
            match = self.match_due()
            return match.whose_turn if match and match.whose_turn in self.people else None
        waiting = set(self.still_in()) - {card.player for card in (self.own_turn or PlayedRound()).cards}
        return next((name for name in self.people if name in waiting), None) if self.next_round else None

    def opponent_of(self, name: str) -> str | None:
        """Return a player's opponent in the next round, if that round is head to head."""
        pairs = bouts(self.still_in()) if self.rules.rounds[str(self.next_round)].head_to_head else ()
        return next((other for pair in pairs if name in pair for other in pair if other != name), None)

    def placings(self) -> dict[str, int]:
        """Return the places, best first. Players rank by how far they got, and then by their place in that round."""
        places: dict[str, int] = {}
        for number in reversed(range(len(self.played))):
            out, ahead = [each for each in self.results(number) if each.card.player not in places], len(places)
            for score in out:
                places[score.card.player] = 1 + ahead + sum(other.place < score.place for other in out)
        return places

    def next_setup(self, loaded: Content) -> tuple[Content, Setup]:
        """Return the content and setup of the next turn. Raise UserError if the loaded packs cannot play it."""
        content = replace(loaded, rules={**loaded.rules, self.setup.rules: playable(self.rules, loaded)})
        for key, message in complaints_about(content.rules[self.setup.rules], content):
            raise UserError(f"{key}: {message}")
        seed = self.setup.seed if self.fixture else split(self.setup.seed, len(self.played)) % 2**31
        called = match.tricks_to_answer if (match := self.match_due()) else ()
        call = tuple(map(loaded.present_id, called))
        return content, complete_saved(content, self.setup.choices(round=self.next_round, seed=seed, call=call))

    def with_turn(self, turn: PlayedRound) -> "Contest":
        return replace(self, own_turn=(self.own_turn or PlayedRound()).joined(turn))

    def with_round(self, rivals: PlayedRound) -> "Contest":
        """Return the contest with its round closed, by joining the rivals' turns to those that it already has."""
        whole = (self.own_turn or PlayedRound()).joined(rivals)
        if matches := replace(self, own_turn=whole).matches(len(self.played)):
            last = [match.last_turn_of(name) for match in matches for name in match.players]
            replays = {turn.player: turn.replay for turn in last if turn.replay}
            whole = replace(whole, cards=tuple(turn.card for turn in last), replays=replays)
        elif self.rounds[len(self.played)].head_to_head:
            draw = {name: place for place, name in enumerate(self.still_in())}
            whole = replace(whole, cards=tuple(sorted(whole.cards, key=lambda card: draw.get(card.player, len(draw)))))
        return replace(self, played=(*self.played, whole), own_turn=None)


def playable(rules: Rules, loaded: Content) -> Rules:
    """Return the rules without whatever they name from a pack that has gone, and with merged ids converted."""
    rules = with_survivors(rules, loaded.survivors)
    usual = loaded.rules[loaded.feel.defaults.rules].divisions
    divisions, rounds = {}, dict(rules.rounds)
    for name, style in rules.divisions.items():
        yoyo = style.yoyo if style.yoyo in loaded.yoyos else usual.get(name, usual["1A"]).yoyo
        divisions[name] = replace(style, yoyo=yoyo, borrows=tuple(filter(loaded.elements.__contains__, style.borrows)))
    for key, round_ in rules.rounds.items():
        rounds[key] = round_ = replace(round_, yoyo=round_.yoyo if round_.yoyo in loaded.yoyos else None)
        if round_.ladder is not None:
            rungs = tuple(
                rung if rung.element in (None, *loaded.elements) else Rung(rung.name, why_not="Its pack has gone.")
                for rung in round_.ladder.rungs
            )
            rounds[key] = replace(round_, ladder=replace(round_.ladder, rungs=rungs))
    return replace(rules, divisions=divisions, rounds=rounds)


def styles_can_meet(rules: Rules) -> bool:
    """Tell whether players of different divisions could share these rules. They cannot match each other's tricks."""
    rounds = rules.rounds.values()
    return not all(each.division for each in rounds) and not any(it.call and it.call.answer != "beat" for it in rounds)


def enter(
    content: Content, setup: Setup, styles_meet: bool, people: Mapping[str, str] | None = None, has_rivals: bool = True
) -> Contest:
    """Start a contest, in which each human player takes the place of a rival."""
    rules, people = content.rules[setup.rules], dict(people or {FIRST_NAME: FIRST})
    divisions = list(rules.divisions) if styles_meet and styles_can_meet(rules) else [setup.division]
    drawn = [each for each in draw_field(content, MOST_RIVALS, divisions, setup.seed) if each.style.name not in people]
    field = tuple(drawn[: max(0, rules.ranking.rivals + 1 - len(people)) * has_rivals])
    only: tuple[str, ...] = ()
    if all(round_.head_to_head for round_ in rules.rounds.values()):  # A small bracket leaves out its first rounds.
        only = tuple(rules.rounds)[-max(1, (len(people) + len(field) - 1).bit_length()) :]
    return Contest(setup, rules, field, people=people, only=only, id=token_hex(8))
