"""A Preview plays on the editor's stage: one step or offer repeatedly, or the routine from the cursor on."""

from collections.abc import Sequence

from components.command import Command, ticks
from game.performer.planner import Pick
from game.routines.editing import Draft
from game.routines.stepping import upright_command
from game.session import Session

REST = ticks(0.7)  # between showings


class Preview:
    def __init__(self, draft: Draft, index: int, picks: Sequence[Pick]) -> None:
        """Play `picks` from the state in which the step `index` falls due."""
        before = draft.prediction.before(index)
        self.pilot = before.twin(before.simulation.fork()).follow(picks, draft.plan.power)
        self.session = Session(self.pilot.simulation, draft.setup, self, recorded=False)
        self._idle = 0

    def command(self) -> Command:
        self.pilot.think()
        self._idle = 0 if self.pilot.planner.is_busy else self._idle + 1
        return upright_command(self.pilot)

    @property
    def is_over(self) -> bool:
        return self._idle > REST or self.pilot.round_state.phase == "over"
