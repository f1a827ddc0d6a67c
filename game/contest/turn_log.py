"""A turn is logged while it is being played, so that it can be scored after the game has been killed.

The file is a TurnStart, as MessagePack after its length, and then every Command as the recording packs it. Each
frame's Commands are written before the frame is drawn, so the log has everything that the player saw.
"""

import os
import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from components.command import TICK_RATE, Command
from components.definitions.content import Content
from game.choices import Setup
from game.contest.progress import Contest
from game.errors import UserError
from game.recording.channels import COMMAND_NAMES
from game.recording.recording import PACKED_COMMAND, Recording, commands_in
from game.replay.model import SIMULATION_VERSION
from game.storage.files import contents, saving, write_file
from game.storage.saver import Saver

PREAMBLE = struct.Struct("<HHI")  # the format, the simulation's version, and the length of the TurnStart
FORMAT = 1
MOST_BYTES = 40_000_000
SYNC_TICKS = TICK_RATE // 2  # a kill loses nothing, and a power cut loses about this much


class TurnStart(msgspec.Struct, frozen=True, kw_only=True):
    """A TurnStart holds everything besides the Commands that decides a turn's result."""

    round: str
    player: str
    control: str
    style: str
    replay: str  # the name that its replay will have, by which the journal knows whether it has the turn already
    content: Content
    setup: Setup


class TurnLog:
    def __init__(self, folder: Path, contest: Contest, saver: Saver) -> None:
        self.path = folder / "turns" / f"{sha256(contest.id.encode()).hexdigest()[:16]}.turn"
        self._saver, self._lock = saver, FileLock(self.path.with_suffix(".lock"))
        self._head, self._has_ended_unsaved = b"", False
        self._ticks: int | None = None  # how many Commands the file has; None until it has been made
        self._syncer = ThreadPoolExecutor(1)  # waiting for the disk would cost a frame

    def claim(self) -> None:
        """Raise UserError if another copy of the game has somebody on the stage. The claim ends with the process."""
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise UserError("Another copy of the game is playing a turn of this contest.") from None
        except OSError:
            pass  # The disk cannot be written, which the saver reports.

    def release(self) -> None:
        self._lock.release(force=True)

    @property
    def is_from_another_run(self) -> bool:
        """Tell whether a copy of the game that has since been killed left a turn here."""
        return not self._has_ended_unsaved and contents(self.path, 0) is not None

    def begin(self, start: TurnStart) -> None:
        packed = msgspec.msgpack.encode(start)
        self._head, self._ticks = PREAMBLE.pack(FORMAT, SIMULATION_VERSION, len(packed)) + packed, None

    def follow(self, recording: Recording) -> None:
        """Add the Commands that are new. While the disk refuses them, the saver chooses when to try again."""
        if self not in self._saver.failures and self._ticks != recording.ticks:
            self._saver.save(self, lambda: self._write(recording))

    def _write(self, recording: Recording) -> None:
        if self._ticks is None:
            write_file(self.path, self._head, seen=contents(self.path, MOST_BYTES))
            self._ticks = 0
        with saving(self.path), self.path.open("r+b") as file:
            file.seek(len(self._head) + self._ticks * PACKED_COMMAND.size)
            file.write(recording.commands[self._ticks * len(COMMAND_NAMES) :])
        if self._ticks // SYNC_TICKS != recording.ticks // SYNC_TICKS:
            self._syncer.submit(_sync, self.path)
        self._ticks = recording.ticks

    def read(self) -> tuple[TurnStart, Iterator[Command]] | None:
        """Return the turn that was cut off, if there is one. Raise UserError if it cannot be played again."""
        if (data := contents(self.path, MOST_BYTES)) is None:
            return None
        try:
            written_in, simulation, length = PREAMBLE.unpack_from(data)
            if (written_in, simulation) != (FORMAT, SIMULATION_VERSION):
                raise UserError("it was played in another version of the game")
            end = PREAMBLE.size + length
            start = msgspec.msgpack.decode(data[PREAMBLE.size : end], type=TurnStart)
        except (struct.error, msgspec.DecodeError, RecursionError) as error:
            raise UserError("its log is damaged") from error
        return start, commands_in(data[end:])

    def end(self) -> None:
        """Delete the log once the turn's result is safely saved, and let other copies of the game take the stage."""
        self._saver.failures.pop(self, None)
        self._syncer.submit(_sync, self.path).result()  # Windows cannot delete a file that a thread has open.
        self._has_ended_unsaved = bool(self._saver.failures)
        if not self._has_ended_unsaved:
            with suppress(OSError):
                self.path.unlink()
        self.release()


def _sync(path: Path) -> None:
    with suppress(OSError), path.open("r+b") as file:
        os.fsync(file.fileno())
