"""A Playback shows a replay's track at any tick. It never simulates, so seeking costs the same as playing."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import partial
from math import floor, inf
from typing import Any

import numpy as np
from msgspec.structs import asdict

from components.board import Board
from components.command import TICK_RATE, Command
from components.events import Clicked, Credited, Deducted, Missed, PhysicsEvent
from components.pose import Pose, between
from components.round import JudgingLog
from game.choices import physics_of, round_of
from game.recording.channels import COMMAND_NAMES, ROPE_NAMES, commands_from, pose_from, track_units, with_rope
from game.replay.columns import unpacked
from game.replay.inspection import events_of
from game.replay.model import Body, Replay
from game.scoring.board import board_of
from game.scoring.scores import Score
from game.session import KEPT_MOMENTS, TRAIL_TICKS, scene_of
from game.staging import music_for
from systems.counting import RoundRecord
from systems.physics.gear import climb_spin, gear_of
from systems.physics.slack_animation import SlackAnimator
from systems.physics.stage_places import Tilt
from systems.rendering.past import PAST_TICKS, Past, Trace
from systems.rendering.scene import FLIGHT_TICKS, Moment, Scene


def commands_of(body: Body) -> Iterator[Command]:
    return commands_from(unpacked(body.commands, COMMAND_NAMES))


class Playback:
    def __init__(self, replay: Replay) -> None:
        self.replay, body = replay, replay.body
        self.content, self.setup = body.content, body.setup
        self.rules = body.content.rules[body.setup.rules]
        self.round = round_of(body.content, body.setup)
        self.music = music_for(body.content, body.setup)
        length, self.physics = body.setup.string_length, physics_of(body.content, body.setup)
        self.gear = gear_of(body.content.yoyos[body.setup.yoyo], self.physics, length)
        self.climb_spin = climb_spin(self.gear, length, self.physics.kernel.gravity)

        units = track_units(body.yoyos)
        self._columns, self._units = tuple(units), np.array(list(units.values()))
        self._track = unpacked(body.track, self._columns)  # in whole units, which take half the memory of floats
        self.first = body.first_tick + body.track_from
        self.last = self.first + len(self._track) - 1
        self._commands = unpacked(body.commands, COMMAND_NAMES)[body.track_from :].copy()  # frees the rest
        self._ropes = unpacked(body.ropes, ROPE_NAMES) if body.ropes else np.zeros((0, len(ROPE_NAMES)), np.int32)
        self._rope_rows = {(row, yoyo): at for at, (row, yoyo) in enumerate(self._ropes[:, :2].tolist())}
        self._slack_animator = SlackAnimator(self.physics.kernel)
        self._flight: dict[int, Pose] = {}  # the last scene's poses by tick, most of which the next scene needs too
        self._traces_from, self._traces = 0, list[Trace]()  # a row, and the traces from that row on
        self.moments = [Moment(note.tick, *note.at, *events_of(note)) for note in body.notes]
        self._ticks = [moment.tick for moment in self.moments]
        self._tallies = list(self._running_tallies())

    def _running_tallies(self) -> Iterator[tuple[tuple[tuple[int, int], ...], float]]:
        """Yield each judge's clicks and the points deducted, first before any moment and then after each."""
        clickers, deducted = ((0, 0),) * self.rules.panel.clickers, 0.0
        yield clickers, deducted
        for *_, event in self.moments:
            if isinstance(event, Clicked):
                plus, minus = clickers[event.seat]
                counts = (plus + max(0, event.clicks), minus + max(0, -event.clicks))
                clickers = (*clickers[: event.seat], counts, *clickers[event.seat + 1 :])
            elif isinstance(event, Deducted):
                deducted += getattr(self.rules.deductions, event.penalty, 0.0)
            yield clickers, deducted

    def tally(self, tick: float) -> tuple[tuple[tuple[int, int], ...], float]:
        return self._tallies[bisect_right(self._ticks, tick)]

    def between(self, after: float, until: float) -> list[Moment]:
        return self.moments[bisect_right(self._ticks, after) : bisect_right(self._ticks, until)]

    def pose(self, tick: int) -> Pose:
        body, row = self.replay.body, max(0, min(tick, self.last) - self.first)
        pose = pose_from((self._track[row] / self._units).tolist(), body.lacings, body.yoyos)
        found = [self._rope_rows.get((row + body.track_from, number)) for number in range(body.yoyos)]
        pairs = zip(pose.yoyos, found, strict=True)
        yoyos = (yoyo if at is None else with_rope(yoyo, self._ropes[at].tolist()) for yoyo, at in pairs)
        return pose if found.count(None) == body.yoyos else pose._replace(yoyos=tuple(yoyos))

    def command(self, tick: int) -> Command | None:
        """Return the Command that led to this tick, if the track has it."""
        row = tick - self.first - 1
        return next(commands_from(self._commands[row, None])) if self.first < tick <= self.last else None

    def channel(self, name: str, rows: slice = slice(None)) -> np.ndarray:
        """Return a column of the track in SI units."""
        index = self._columns.index(name)
        return np.asarray(self._track[rows, index] / self._units[index])

    def _traces_of(self, rows: slice) -> list[Trace]:
        """Return what `trace_of` gives for the pose of each row. Making the poses would take twenty times as long."""
        column: Callable[[str], Any] = partial(self.channel, rows=rows)
        x, angle, depth = column("yoyo0.x"), column("yoyo0.tilt"), column("yoyo0.depth")
        tilt = Tilt(np.cos(angle), np.sin(angle))
        middle = [(column(f"right.{name}") + column(f"left.{name}")) / 2 for name in ("x", "y", "depth")]
        y, hands = tilt.on_stage(x, column("yoyo0.y"), depth)[1], tilt.on_stage(*middle)[1]
        facing = column("yoyo0.sense") * column("yoyo0.front")
        return list(map(Trace, *np.array([column("stance"), facing, x, y, hands, angle, depth]).tolist()))

    def _past(self, row: int) -> Past:
        """Return the past up to a row. Traces are made a second ahead, so that the next frames can share them."""
        first = max(0, row + 1 - PAST_TICKS)
        if not self._traces_from <= first <= row < self._traces_from + len(self._traces):
            self._traces_from, self._traces = first, self._traces_of(slice(first, row + TICK_RATE))
        return Past(self.first + row, self._traces[first - self._traces_from : row + 1 - self._traces_from])

    def scene(self, tick: float) -> Scene:
        whole, seen = floor(tick), bisect_right(self._ticks, tick)
        ticks = range(whole + 1 - FLIGHT_TICKS, whole + 1)
        self._flight = {earlier: self._flight.get(earlier) or self.pose(earlier) for earlier in ticks}
        flight = list(self._flight.values())
        trail = flight[-TRAIL_TICKS:]
        pose = trail[-1] if tick == whole else between(trail[-1], self.pose(whole + 1), tick - whole)
        moments = self.moments[max(0, seen - KEPT_MOMENTS) : seen]
        drapes = self._slack_animator.at(whole, self.pose)
        past = self._past(max(0, min(whole, self.last) - self.first))
        scene = scene_of(
            self.content, self.setup, self.gear, self.music, tick, pose, trail, moments, drapes, past, flight
        )
        command = self.command(whole)
        hand = command.hands[pose.yoyos[0].hand] if command else None
        return scene._replace(catching=hand.catch_run) if hand and not hand.catch_other else scene

    def log(self, until: float = inf) -> JudgingLog:
        moments = self.between(-inf, until)
        events, verdict = [moment.event for moment in moments], self.replay.body.verdict if until >= self.last else None
        return JudgingLog(
            credits=tuple(event for event in events if isinstance(event, Credited)),
            misses=tuple(event for event in events if isinstance(event, Missed)),
            deductions=tuple(event for event in events if isinstance(event, Deducted)),
            events=tuple((tick, event) for tick, *_, event in moments if isinstance(event, PhysicsEvent)),
            rungs=verdict.rungs if verdict else (),
            statistics=verdict.statistics if verdict else (),
        )

    def board(self, tick: float) -> Board:
        return board_of(self.record(tick)) if self.round and self.round.counts() else Board()

    def record(self, tick: float) -> RoundRecord:
        assert self.round is not None
        log, length, call = self.log(tick), self.setup.string_length, self.setup.call
        return RoundRecord(self.content, self.rules, self.round, self.music, log, floor(tick), length, call)

    def score(self) -> Score | None:
        verdict = self.replay.body.verdict
        return None if verdict is None else Score(verdict.card, **asdict(verdict.points))
