"""Plays a replay's Commands again."""

from collections.abc import Iterator
from itertools import islice

from components.command import Command
from game.choices import Setup
from game.replay.making import replay_of
from game.replay.model import Body, Replay
from game.replay.playback import commands_of
from game.session import TRAIL_TICKS, Session
from game.staging import build


class Recorded:
    """A performer that only repeats."""

    def __init__(self, commands: Iterator[Command]) -> None:
        self._commands = commands

    def command(self) -> Command:
        return next(self._commands)


def resumed(body: Body, setup: Setup, ticks: int) -> Session:
    """A new session, brought this far by the replay's own Commands."""
    commands, unseen = commands_of(body), max(0, ticks - TRAIL_TICKS)
    session = Session(build(body.content, setup), setup, Recorded(commands))
    for command in islice(commands, unseen):
        session.step(command)
    for _ in range(ticks - unseen):
        session.tick()
    return session


def played_through(replay: Replay) -> Session:
    return resumed(replay.body, replay.body.setup, replay.body.commands.rows)


def played_again(replay: Replay, session: Session | None = None) -> Replay:
    """`session` saves the playing, for a caller who has it from `played_through`."""
    header, body, session = replay.header, replay.body, session or played_through(replay)
    return replay_of(session, header.player, header.control, body.verdict.field if body.verdict else ())
