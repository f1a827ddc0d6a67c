"""What is kept of a run while it is being played: flat arrays, which the garbage collector never has to walk."""

from array import array

from components.command import TICK_RATE, Command
from components.pose import Pose
from components.string import Contacts
from game.replay.channels import COMMAND_NAMES, row_of
from game.simulation import Simulation
from systems.rendering.scene import Moment

CHECKPOINT_TICKS = TICK_RATE
PRACTICE_TICKS = 60 * TICK_RATE  # of track that practice keeps


class Recording:
    """The track has a row for the start and one after each Command."""

    def __init__(self, simulation: Simulation) -> None:
        self.first_tick = simulation.stage.tick
        self.ticks = 0
        self.commands = array("h")
        self.checkpoints: list[str] = []
        self.moments: list[Moment] = []
        self.lacings: dict[Contacts, int] = {}
        self.track = array("d", row_of(simulation.pose(), self.lacings))
        self.width, self.track_from = len(self.track), 0  # rows that have been let go of
        self._is_practice = simulation.stage.round is None

    def add(self, simulation: Simulation, command: Command, pose: Pose, moments: list[Moment]) -> None:
        self.ticks += 1
        self.commands.fromlist([*command.hands[0], *command.hands[1], command.step, command.reset])
        self.track.fromlist(row_of(pose, self.lacings))
        self.moments += moments
        if self.ticks % CHECKPOINT_TICKS == 0:
            self.checkpoints.append(simulation.fingerprint())
            if self._is_practice and self.ticks - self.track_from > 2 * PRACTICE_TICKS:
                self.keep_from(self.ticks - PRACTICE_TICKS)

    def keep_from(self, row: int) -> None:
        del self.track[: (row - self.track_from) * self.width]
        self.track_from = row

    def cut_back_to(self, ticks: int, pose: Pose) -> None:
        """As if nothing after this had been played."""
        self.ticks, self.track_from = ticks, min(self.track_from, ticks)
        del self.commands[ticks * len(COMMAND_NAMES) :]
        del self.checkpoints[ticks // CHECKPOINT_TICKS :]
        del self.track[(ticks - self.track_from) * self.width :]
        self.track.fromlist(row_of(pose, self.lacings))
        self.moments = [moment for moment in self.moments if moment.tick <= self.first_tick + ticks]
