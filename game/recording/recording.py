"""A run is recorded in flat arrays, which the garbage collector never has to walk."""

from array import array
from collections.abc import Iterator
from itertools import islice
from struct import Struct
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from components.command import TICK_RATE, Command
from components.string import Contacts
from game.recording.channels import COMMAND_NAMES, commands_from, rope_row, track_of
from game.simulation import Simulation
from systems.rendering.scene import Moment

CHECKPOINT_TICKS = TICK_RATE
PRACTICE_TICKS = 60 * TICK_RATE  # of track that practice keeps
PACKED_COMMAND = Struct(f"{len(COMMAND_NAMES)}h")  # This is several times as fast as an array's own conversion.


def commands_in(packed: bytes) -> Iterator[Command]:
    """Unpack Commands as a recording keeps them. One that has been cut short is left out."""
    count = len(packed) // PACKED_COMMAND.size * len(COMMAND_NAMES)
    return commands_from(np.frombuffer(packed, np.int16, count).astype(np.int32).reshape(-1, len(COMMAND_NAMES)))


class Mark(NamedTuple):
    """A Mark holds how far a recording had got, so that the recording can be cut back to that point."""

    ticks: int
    channels: bytearray
    first_row: int
    lacings: int
    ropes: list[tuple[int, ...]]


class Recording:
    """A Recording holds a run's Commands, and the kernel's own bytes for the start and after each Command."""

    def __init__(self, simulation: Simulation) -> None:
        self.first_tick = simulation.round_state.tick
        self.ticks = 0
        self.commands = array("h")
        self.checkpoints: list[str] = []
        self.moments: list[Moment] = []
        self.ropes: list[tuple[int, ...]] = []
        self.lacings: dict[Contacts, int] = {}  # numbered as they first appear
        self._laced = array("i")  # the number of each string's lacing, in each row since the start
        self._channels, self._first_row = bytearray(), 0  # Practice lets go of its earliest rows.
        self._yoyos, self._is_practice = len(simulation.yoyos), simulation.round_state.round is None
        self._add_row(simulation)
        self._row_bytes = len(self._channels)

    def _add_row(self, simulation: Simulation) -> None:
        self._channels += simulation.kernel.channels(self._yoyos)
        for slot, string in enumerate(simulation.strings):
            self._laced.append(self.lacings.setdefault(string.contacts, len(self.lacings)))
            if string.flying:
                kernel = simulation.kernel
                self.ropes.append(rope_row(kernel.rope(slot), kernel.rope_depths(slot), self.ticks, slot))

    def add(self, simulation: Simulation, command: Command, moments: list[Moment]) -> None:
        self.ticks += 1
        (right, left), step, reset = command
        self.commands.frombytes(PACKED_COMMAND.pack(*right, *left, step, reset))
        self._add_row(simulation)
        self.moments += moments
        if self.ticks % CHECKPOINT_TICKS == 0:
            self.checkpoints.append(simulation.fingerprint())
            if self._is_practice and self.ticks - self._first_row > 2 * PRACTICE_TICKS:
                self.keep_from(self.ticks - PRACTICE_TICKS)

    def track(self) -> NDArray[np.int32]:
        """Return the rows in whole units, in the order of `track_units`. Practice gives only its last minute."""
        rows = min(self.ticks - self._first_row, PRACTICE_TICKS if self._is_practice else self.ticks) + 1
        laced = np.array(self._laced[-rows * self._yoyos :], np.int32).reshape(rows, self._yoyos)
        return track_of(bytes(self._channels[-rows * self._row_bytes :]), laced)

    def keep_from(self, row: int) -> None:
        """Discard the rows before this one. The collections are replaced, since a Mark may still need the old ones."""
        self._channels, self._first_row = self._channels[(row - self._first_row) * self._row_bytes :], row
        self.ropes = [rope for rope in self.ropes if rope[0] >= row]

    def mark(self) -> Mark:
        return Mark(self.ticks, self._channels, self._first_row, len(self.lacings), self.ropes)

    def cut_back_to(self, mark: Mark) -> None:
        """Discard everything that was recorded after the mark."""
        self.ticks, self._first_row = mark.ticks, mark.first_row
        self._channels = mark.channels[: (mark.ticks + 1 - mark.first_row) * self._row_bytes]
        self.ropes = [rope for rope in mark.ropes if rope[0] <= mark.ticks]
        self.lacings = dict(islice(self.lacings.items(), mark.lacings))
        del self._laced[(mark.ticks + 1) * self._yoyos :]
        del self.commands[mark.ticks * len(COMMAND_NAMES) :]
        del self.checkpoints[mark.ticks // CHECKPOINT_TICKS :]
        self.moments = [moment for moment in self.moments if moment.tick <= self.first_tick + mark.ticks]
