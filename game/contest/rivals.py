"""Rivals play their rounds in the full simulation, in other processes."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.counts import Target
from components.definitions.players import Bot, Level
from components.definitions.routines import RoutinePlan
from game.background.workers import Workers
from game.choices import Setup, complete
from game.contest.matches import Match, MatchTurn, match_turn_of
from game.performer.bots.bot import BotPlayer
from game.performer.kit import Kit
from game.replay.making import replay_of
from game.replay.model import BOT, Replay
from game.scoring.judging import card_of
from game.scoring.scores import Card
from game.session import Session
from game.staging import build
from systems.chance import split


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    style: Bot
    division: str


class Turn(NamedTuple):
    """A Turn is the result of one rival's performance."""

    card: Card
    replay: Replay | None
    in_match: MatchTurn | None = None  # only in a round with a `call`


def draw_field(content: Content, count: int, divisions: Sequence[str], seed: int) -> list[Entrant]:
    """Draw rivals in an order that the seed shuffles. A name that comes up again gets a number."""
    styles = list((content.rivals or content.bots).values())
    order = sorted(range(len(styles)), key=lambda index: split(seed, 2000, index))
    field, entered = [], Counter[str]()
    for index, division in islice(zip(cycle(order), cycle(divisions)), count):
        style = styles[index]
        entered[style.name] += 1
        number = entered[style.name]
        field.append(Entrant(replace(style, name=f"{style.name[:55]} {number}") if number > 1 else style, division))
    return field


def play_round(
    content: Content,
    setup: Setup,
    style: Bot,
    seed: int,
    recorded: bool,
    plan: RoutinePlan | None = None,
    goals: Sequence[Target] = (),
    level: Level = "normal",
    kit: Kit | None = None,
    called: Sequence[str] = (),
) -> Session:
    """Let a bot play a round. The panel comes from the setup's seed, so everyone in a round has the same judges."""
    simulation = build(content, setup)
    bot = BotPlayer(simulation, style, seed, plan, goals, level, called)
    bot.guided.kit = kit or bot.guided.kit
    session = Session(simulation, setup, bot, recorded)
    while simulation.round_state.phase != "over":
        session.step(bot.command())
    return session


def seed_of(setup: Setup, style: Bot) -> int:
    """Return the seed of a rival's own choices and timing in a contest's round."""
    return split(setup.seed, *style.name.encode())


def take_turn(content: Content, setup: Setup, entrant: Entrant, recorded: bool, match: Match | None = None) -> Turn:
    """Play a rival's round, or their next turn in a `match`."""
    own = complete(content, setup.choices(division=entrant.division, yoyo=None, string_length=None, left_handed=False))
    name, seed = entrant.style.name, seed_of(setup, entrant.style)
    seed = split(seed, len(match.judged)) if match else seed
    called = [trick for call in match.calls_made for trick in call] if match and not match.rule.repeats else []
    session = play_round(content, own, entrant.style, seed, recorded, called=called)
    in_match = match_turn_of(session.simulation, name) if match else None
    return Turn(card_of(session.simulation, name), replay_of(session, name, BOT) if recorded else None, in_match)


def play_match(content: Content, setup: Setup, group: Sequence[Entrant], recorded: bool) -> list[Turn]:
    """Play a whole match among rivals, and return its turns."""
    rule, entrants = content.rules[setup.rules].rounds[str(setup.round)].call, {each.style.name: each for each in group}
    assert rule is not None
    turns: list[Turn] = []
    while (match := Match(rule, list(entrants), [each.in_match for each in turns if each.in_match])).whose_turn:
        own = replace(setup, call=match.tricks_to_answer)
        turns.append(take_turn(content, own, entrants[match.whose_turn], recorded, match))
    return turns


class Heat:
    """A Heat plays the rivals' turns in one round, and any `matches` among them. It starts as soon as it is made."""

    def __init__(
        self,
        content: Content,
        setup: Setup,
        field: Sequence[Entrant],
        recorded: bool,
        workers: int = 1,
        matches: Sequence[Sequence[Entrant]] = (),
    ) -> None:
        self.workers = Workers(workers)
        self._turns = [self.workers.submit(take_turn, content, setup, entrant, recorded) for entrant in field]
        self._matches = [self.workers.submit(play_match, content, setup, group, recorded) for group in matches]

    def finished(self) -> list[Turn]:
        return [turn.result() for turn in self._turns if turn.has_result()]

    @property
    def is_over(self) -> bool:
        return all(turn.done() for turn in self._turns) and all(match.done() for match in self._matches)

    def wait(self) -> list[Turn]:
        """Wait for every turn and return them all. Raise UserError if one could not be played at all."""
        try:
            return [turn.result() for turn in self._turns] + [turn for each in self._matches for turn in each.result()]
        finally:
            self.stop()

    def stop(self) -> None:
        self.workers.stop()
