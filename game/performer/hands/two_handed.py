"""A string on each hand. Each hand follows the script for its own string, and lends a finger to the other's."""

from typing import Self

from components.command import WITHDRAWN, HandCommand
from components.definitions.elements import ScriptStep
from game.performer.hands.script import Offset, Scripted
from game.simulation import Simulation


class TwoHanded(Scripted):
    """A script whose first step has `both` is followed by the second hand too, that many seconds later."""

    def __init__(self, simulation: Simulation) -> None:
        super().__init__(simulation)
        self.partner = Scripted(simulation, 1)
        self._in_unison = self._is_waiting = False

    def twin(self, simulation: Simulation) -> Self:
        twin = super().twin(simulation)
        twin.partner = self.partner.twin(simulation)
        return twin

    def start(self, script: tuple[ScriptStep, ...], throw_speed: float = 0.0, front: bool = False) -> None:
        super().start(script, throw_speed, front)
        delay = script[0].both if script else None
        self._in_unison, self._is_waiting = delay == 0, False
        if delay is not None:
            self.partner.start((ScriptStep(seconds=delay), *script) if delay else script, throw_speed, front)

    def follow(self) -> None:
        """It is running until both hands have finished, and has failed as soon as either has."""
        self.partner.follow()
        if not self._is_waiting:
            super().follow()
        if self.script and self.script[0].both is not None and self.status != "failed":
            self._is_waiting = self._is_waiting or self.status == "done"
            self.status = self.partner.status if self._is_waiting or self.partner.status == "failed" else self.status

    def commands(self, offset: Offset = 0, lean: int = 0, push: float = 0.0) -> tuple[HandCommand, HandCommand]:
        """One catch serves both hands when they move together; a hand that follows on needs none."""
        first = super().commands(offset, lean, push)
        second = self.partner.commands(offset if self._in_unison else 0, lean)
        right, left = (first, second) if self.string.hand == 0 else (second, first)
        return _lending(right[0], left[0]), _lending(left[1], right[1])


def _lending(own: HandCommand, asked: HandCommand) -> HandCommand:
    return own if asked.finger == WITHDRAWN else own._replace(finger=asked.finger)


def hands_for(simulation: Simulation) -> Scripted:
    return TwoHanded(simulation) if len(simulation.strings) > 1 else Scripted(simulation)
