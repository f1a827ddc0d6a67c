"""This module plays a replay's Commands again."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from components.command import Command
from components.definitions.content import Content
from game.background.worker import report
from game.choices import Setup, physics_of
from game.errors import UserError
from game.replay.making import replay_of
from game.replay.model import Body, Replay, other_version
from game.replay.playback import commands_of
from game.session import TRAIL_TICKS, Session
from game.staging import build

REPORT_TICKS = 1200  # Played between two reports of progress.


class RecordedPerformer:
    """This performer repeats recorded Commands."""

    def __init__(self, commands: Iterator[Command]) -> None:
        self._commands = commands

    def command(self) -> Command:
        return next(self._commands)


class Resuming:
    """A Resuming plays a replay's Commands in a new session up to a tick, over as many calls as the caller likes."""

    def __init__(self, body: Body, content: Content, setup: Setup, ticks: int) -> None:
        self._commands, self._ticks, self.ticks_left = commands_of(body), ticks, ticks
        self.session = Session(build(content, setup), setup, RecordedPerformer(self._commands))

    @property
    def share(self) -> float:
        return 1 - self.ticks_left / max(1, self._ticks)

    def advance(self, most: int) -> None:
        """Play up to `most` ticks. Poses are made only for the final few, which the picture's trail needs."""
        ticks = min(most, self.ticks_left)
        unseen = max(0, min(ticks, self.ticks_left - TRAIL_TICKS))
        for command in islice(self._commands, unseen):
            self.session.step(command)
        for _ in range(ticks - unseen):
            self.session.tick()
        self.ticks_left -= ticks


def content_of(replay: Replay) -> Content:
    """Return the content that a replay is played under. Raise UserError if the replay is from another version."""
    if replay.proof is None:
        raise UserError(f"Only the version that made a replay can take it over. {other_version(replay.header)}")
    return replay.proof.content


def resuming_as_practice(replay: Replay, tick: int) -> Resuming:
    """Return a Resuming that plays up to this tick with the round's physics, but without its clock."""
    body, content = replay.body, content_of(replay)
    content = replace(content, physics=physics_of(content, body.setup))
    return Resuming(body, content, replace(body.setup, round=None), tick - body.first_tick)


def played_through(replay: Replay) -> Session:
    """Play every Command. A background job that calls this reports how far it has got."""
    resuming = Resuming(replay.body, content_of(replay), replay.body.setup, replay.body.commands.rows)
    while resuming.ticks_left:
        resuming.advance(REPORT_TICKS)
        report(resuming.share, "")
    return resuming.session


def played_again(replay: Replay, session: Session | None = None) -> Replay:
    """Return the replay that the Commands give now. A `session` from `played_through` saves playing them twice."""
    header, body, session = replay.header, replay.body, session or played_through(replay)
    return replay_of(session, header.player, header.control, body.verdict.field if body.verdict else ())
