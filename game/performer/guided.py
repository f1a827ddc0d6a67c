"""In Guided control the player picks elements and times their inputs, and scripts move the hands."""

from copy import copy
from typing import Self

from components.command import Command, ticks
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from game.performer.buttons import Buttons
from game.performer.kit import kit_of
from game.performer.pilot import Pilot
from game.performer.planner import Pick
from game.performer.routine_following import RoutineFollower
from game.performer.timekeeper import Timekeeper
from game.performer.timing.cues import Difficulty
from game.simulation import Simulation
from systems.physics.runner import KEEP_UPRIGHT


class Guided:
    def __init__(
        self, simulation: Simulation, leniency: float = 1.0, pilot: Pilot | None = None, level: Level = "normal"
    ) -> None:
        """Multiply every window by `leniency`. Given a `pilot`, the player takes over from its next element."""
        self.pilot = pilot or Pilot(simulation)
        self.pilot.difficulty = Difficulty(level, leniency, ticks(self.pilot.feel.cue_seconds))
        self.follower: RoutineFollower | None = None
        self.kit = kit_of(self.pilot.content.combos, self.pilot.round_state.division)
        self.timing = Timekeeper(self.pilot)
        self.buttons = Buttons(self.pilot, self.timing)

    def twin(self, simulation: Simulation) -> Self:
        twin = copy(self)
        twin.pilot = self.pilot.twin(simulation)
        twin.timing = self.timing.twin(twin.pilot)
        twin.buttons = self.buttons.twin(twin.pilot, twin.timing)
        twin.follower = self.follower and self.follower.twin(twin.pilot)
        return twin

    def perform(self, plan: RoutinePlan, first: int = 0) -> Self:
        self.follower = RoutineFollower(self.pilot, plan, first)
        return self

    def choose(self, name: str, is_pushed: bool = False) -> bool:
        """Queue an element if it can follow what is queued."""
        is_pushed = is_pushed and name in self.pilot.choices() and self.pilot.routes.elements[name].push is not None
        return self.pilot.choose(Pick(name, is_pushed=is_pushed))

    def command(self) -> Command:
        buttons = self.buttons
        if self.follower is not None:
            self.follower.update()
        self.pilot.think()
        offset, scrape = self.timing.update()
        lean = buttons.lean or KEEP_UPRIGHT
        return self.pilot.act(buttons.swing, lean, buttons.step, buttons.take_reset(), offset, scrape)
