"""Rivals really play their rounds, in other processes."""

import multiprocessing
import os
import signal
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.players import Bot
from game.contest.judging import card_of
from game.contest.scoring import Card
from game.performer.bot import BotPlayer
from game.replay.making import replay_of
from game.replay.model import Replay
from game.session import Session
from game.staging import Setup, build, complete
from systems.chance import split


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    style: Bot
    division: str


class Turn(NamedTuple):
    card: Card
    replay: Replay | None


def draw_field(content: Content, count: int, divisions: Sequence[str], seed: int) -> list[Entrant]:
    """In an order that the seed shuffles. A rival or a name that comes up again is numbered."""
    styles = list((content.rivals or content.bots).values())
    order = sorted(range(len(styles)), key=lambda index: split(seed, 2000, index))
    field, entered = [], Counter[str]()
    for index, division in islice(zip(cycle(order), cycle(divisions)), count):
        style = styles[index]
        entered[style.name] += 1
        twin = entered[style.name]
        field.append(Entrant(replace(style, name=f"{style.name[:55]} {twin}") if twin > 1 else style, division))
    return field


def play_round(content: Content, setup: Setup, style: Bot, seed: int, recorded: bool) -> Session:
    """The panel comes from the setup's seed, so everyone in a round has the same judges."""
    setup = complete(content, setup)
    simulation = build(content, setup)
    bot = BotPlayer(simulation, style, seed)
    session = Session(simulation, setup, bot, recorded)
    while simulation.stage.phase != "over":
        if recorded:
            session.tick()
        else:
            simulation.step(bot.command())
    return session


def take_turn(content: Content, setup: Setup, entrant: Entrant, recorded: bool) -> Turn:
    own = replace(setup, division=entrant.division, yoyo=None, string_length=None, left_handed=False)
    name = entrant.style.name
    session = play_round(content, own, entrant.style, split(setup.seed, *name.encode()), recorded)
    return Turn(card_of(session.simulation, name), replay_of(session, name, "bot") if recorded else None)


def _stay_in_the_background() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)


class Heat:
    """The rivals' turns in one round, under way from the moment that it is made."""

    def __init__(
        self, content: Content, setup: Setup, field: Sequence[Entrant], recorded: bool, workers: int = 1
    ) -> None:
        self._pool = multiprocessing.get_context("spawn").Pool(workers, _stay_in_the_background)
        self._turns = [self._pool.apply_async(take_turn, (content, setup, entrant, recorded)) for entrant in field]
        self._pool.close()

    def finished(self) -> list[Turn]:
        return [turn.get() for turn in self._turns if turn.ready()]

    @property
    def is_over(self) -> bool:
        return all(turn.ready() for turn in self._turns)

    def wait(self) -> list[Turn]:
        return [turn.get() for turn in self._turns]

    def stop(self) -> None:
        self._pool.terminate()
