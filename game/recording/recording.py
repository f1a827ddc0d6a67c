"""What is kept of a run while it is being played: flat arrays, which the garbage collector never has to walk."""

from array import array
from itertools import islice
from struct import Struct
from typing import NamedTuple

from components.command import TICK_RATE, Command
from components.string import Contacts
from game.recording.channels import COMMAND_NAMES, rope_row, row_of
from game.simulation import Simulation
from systems.rendering.scene import Moment

CHECKPOINT_TICKS = TICK_RATE
PRACTICE_TICKS = 60 * TICK_RATE  # of track that practice keeps
PACKED_COMMAND = Struct(f"{len(COMMAND_NAMES)}h")  # which is several times as fast as an array's own conversion


class Mark(NamedTuple):
    """How far a recording had got."""

    ticks: int
    track: "array[float]"
    track_from: int
    lacings: int
    ropes: list[tuple[int, ...]]


class Recording:
    """The track has a row for the start and one after each Command."""

    def __init__(self, simulation: Simulation) -> None:
        self.first_tick = simulation.stage.tick
        self.ticks = 0
        self.commands = array("h")
        self.checkpoints: list[str] = []
        self.moments: list[Moment] = []
        self.ropes: list[tuple[int, ...]] = []
        self.lacings: dict[Contacts, int] = {}
        self.track = array("d", row_of(simulation, self.lacings))
        self.width, self.track_from = len(self.track), 0  # rows that have been let go of
        self._packed_row = Struct(f"{self.width}d")
        self._is_practice = simulation.stage.round is None

    def add(self, simulation: Simulation, command: Command, moments: list[Moment]) -> None:
        self.ticks += 1
        (right, left), step, reset = command
        self.commands.frombytes(PACKED_COMMAND.pack(*right, *left, step, reset))
        self.track.frombytes(self._packed_row.pack(*row_of(simulation, self.lacings)))
        for number, string in enumerate(simulation.strings):
            if string.rope:
                self.ropes.append(rope_row(string, self.ticks, number))
        self.moments += moments
        if self.ticks % CHECKPOINT_TICKS == 0:
            self.checkpoints.append(simulation.fingerprint())
            if self._is_practice and self.ticks - self.track_from > 2 * PRACTICE_TICKS:
                self.keep_from(self.ticks - PRACTICE_TICKS)

    def keep_from(self, row: int) -> None:
        """In new collections, since a Mark may still need the old ones."""
        self.track, self.track_from = self.track[(row - self.track_from) * self.width :], row
        self.ropes = [rope for rope in self.ropes if rope[0] >= row]

    def mark(self) -> Mark:
        return Mark(self.ticks, self.track, self.track_from, len(self.lacings), self.ropes)

    def cut_back_to(self, mark: Mark) -> None:
        """As if nothing after this had been played."""
        self.ticks, self.track_from = mark.ticks, mark.track_from
        self.track = mark.track[: (mark.ticks + 1 - mark.track_from) * self.width]
        self.ropes = [rope for rope in mark.ropes if rope[0] <= mark.ticks]
        self.lacings = dict(islice(self.lacings.items(), mark.lacings))
        del self.commands[mark.ticks * len(COMMAND_NAMES) :]
        del self.checkpoints[mark.ticks // CHECKPOINT_TICKS :]
        self.moments = [moment for moment in self.moments if moment.tick <= self.first_tick + mark.ticks]
