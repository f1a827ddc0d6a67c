"""Ghost hands perform an element in a rehearsal that starts from wherever the player is now."""

from components.command import ticks
from components.pose import Pose
from game.performer.pilot import Pilot

REST = ticks(0.5)  # for which the ghost stays idle before it shows the element again


class Ghost:
    def __init__(self) -> None:
        self._hands: Pilot | None = None
        self._tick = self._idle = 0

    def follow(self, player: Pilot, element: str | None) -> None:
        """Keep pace with the player's simulation, and start again from it after each showing."""
        now = player.round_state.tick
        if self._hands is not None and now - self._tick < REST:  # A longer jump in time is not caught up with.
            for _ in range(now - self._tick):
                self._hands.simulation.step(self._hands.command())
                self._idle = 0 if self._hands.planner.is_busy else self._idle + 1
        self._tick = now
        if self._hands is None or self._idle > REST:
            self._hands, self._idle = None, 0
            if element is not None and player.planner.current is None and player.is_ready():
                self._hands = Pilot(player.simulation.rehearsal())
                self._hands.choose(element)

    def pose(self) -> Pose | None:
        return None if self._hands is None else self._hands.simulation.pose()
