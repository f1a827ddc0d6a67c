"""A whole contest as saved data: who entered, what has been played, and what follows from that."""

from msgspec import Struct
from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.rules import Rules, Rung
from game.choices import Setup, complete_saved
from game.contest.rivals import Entrant, draw_field
from game.errors import Unusable
from game.packs.linking import complaints_about
from game.scoring.scores import Card, Score, standings
from game.storage.saves import Saved
from systems.chance import split

PLAYER = "You"


class Played(Struct, frozen=True, forbid_unknown_fields=True):
    cards: tuple[Card, ...]
    replays: dict[str, str]  # file names, by player
    assisted: tuple[str, ...] = ()  # players who had wider windows, or a slower game


class Contest(Struct, frozen=True, forbid_unknown_fields=True):
    """It keeps its own rules and rivals, so it can be finished after their pack has changed."""

    setup: Setup
    rules: Rules
    field: tuple[Entrant, ...]
    played: tuple[Played, ...] = ()
    own_turn: Played | None = None  # the player's, in a round that the rivals have not finished

    def __post_init__(self) -> None:
        """A later round may be empty, if all were disqualified in the one before."""
        if len(self.played) + (self.own_turn is not None) > len(self.rules.rounds):
            raise ValueError("more rounds have been played than its rules have")
        if self.played and not self.played[0].cards:
            raise ValueError("nobody played in its first round")

    @property
    def next_round(self) -> str | None:
        return next(iter(list(self.rules.rounds)[len(self.played) :]), None)

    def results(self, number: int) -> list[Score]:
        return standings(self.played[number].cards, self.rules, list(self.rules.rounds.values())[number])

    def goes_on(self, number: int, score: Score) -> bool:
        """Everyone who ties for the last place goes through."""
        return score.place <= list(self.rules.rounds.values())[number].advance and not score.card.disqualified

    def still_in(self) -> list[str]:
        if not self.played:
            return [PLAYER, *(entrant.style.name for entrant in self.field)]
        last = len(self.played) - 1
        return [score.card.player for score in self.results(last) if self.goes_on(last, score)]

    def rivals_still_in(self) -> list[Entrant]:
        names = self.still_in()
        return [entrant for entrant in self.field if entrant.style.name in names]

    def next_stage(self, loaded: Content) -> tuple[Content, Setup]:
        content = replace(loaded, rules={**loaded.rules, self.setup.rules: _playable(self.rules, loaded)})
        for key, message in complaints_about(content.rules[self.setup.rules], content):
            raise Unusable(f"{key}: {message}")
        choices = self.setup.choices(round=self.next_round, seed=split(self.setup.seed, len(self.played)) % 2**31)
        return content, complete_saved(content, choices)

    def with_round(self, rivals: Played) -> "Contest":
        own = self.own_turn or Played((), {})
        return replace(
            self,
            played=(*self.played, Played(own.cards + rivals.cards, own.replays | rivals.replays, own.assisted)),
            own_turn=None,
        )


def _playable(rules: Rules, loaded: Content) -> Rules:
    """Without whatever they name from a pack that has gone."""
    usual = loaded.rules[loaded.feel.defaults.rules].divisions
    divisions, rounds = {}, dict(rules.rounds)
    for name, style in rules.divisions.items():
        yoyo = style.yoyo if style.yoyo in loaded.yoyos else usual.get(name, usual["1A"]).yoyo
        divisions[name] = replace(style, yoyo=yoyo, borrows=tuple(filter(loaded.elements.__contains__, style.borrows)))
    for key, round_ in rules.rounds.items():
        if round_.ladder is not None:
            rungs = tuple(
                rung if rung.element in (None, *loaded.elements) else Rung(rung.name, why_not="Its pack has gone.")
                for rung in round_.ladder.rungs
            )
            rounds[key] = replace(round_, ladder=replace(round_.ladder, rungs=rungs))
    return replace(rules, divisions=divisions, rounds=rounds)


class ContestFile(Saved, frozen=True, kw_only=True):
    format: int = 2  # its content may have keys that format 1 did not; nothing has changed its meaning
    contest: Contest | None = None


def enter(content: Content, setup: Setup, styles_meet: bool) -> Contest:
    rules = content.rules[setup.rules]
    divisions = list(rules.divisions) if styles_meet else [setup.division]
    field = draw_field(content, rules.ranking.rivals, divisions, setup.seed)
    return Contest(setup, rules, tuple(entrant for entrant in field if entrant.style.name != PLAYER))
