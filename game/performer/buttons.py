"""This module handles the buttons that every control style has: throw and catch, reset, and the held ones."""

from copy import copy
from typing import Self

from components.command import CHANGE, REWIND, ticks
from components.yoyo import HELD
from game.performer.pilot import Pilot
from game.performer.timekeeper import Timekeeper


class Buttons:
    """Buttons holds what the player is pressing, and turns a press and a release into a throw."""

    def __init__(self, pilot: Pilot, timing: Timekeeper | None = None) -> None:
        self.pilot, self._timing = pilot, timing
        self.charging_since: int | None = None
        self.swing = self.lean = self.step = 0  # what is held: -1, 0 or 1, as seen on the screen
        self._reset = 0

    def twin(self, pilot: Pilot, timing: Timekeeper | None = None) -> Self:
        twin = copy(self)
        twin.pilot, twin._timing = pilot, timing
        return twin

    def press(self, side: int | None = None, tick: float | None = None) -> None:
        """Press the main button, which starts to charge a throw or else answers a cue as `Timekeeper.press` does."""
        pilot = self.pilot
        if pilot.yoyo.state == HELD and not pilot.planner.is_busy:
            self.charging_since = pilot.round_state.tick
        elif self._timing is not None:
            self._timing.press(side, tick)

    def release(self, side: int | None = None, tick: float | None = None) -> None:
        if self._timing is not None:
            self._timing.release(side, tick)
        if self.charging_since is None:
            return
        power, self.charging_since = self.charge(), None
        self.throw(power)

    def throw(self, power: float) -> None:
        pilot, throws = self.pilot, self.pilot.feel.throws
        wanted = (throws.plain, throws.free_side, throws.throw_side)[self.swing * pilot.string.sense]
        if any(map(pilot.choose, (wanted, *pilot.choices()))):  # other divisions have other throws
            pilot.power = power

    def charge(self) -> float:
        """Return the throw's power, which rises, falls and rises again while the button is held."""
        feel = self.pilot.feel
        held = 0 if self.charging_since is None else self.pilot.round_state.tick - self.charging_since
        rise = 1 - abs(held / ticks(feel.charge_seconds) % 2 - 1)
        return feel.weakest_power + (1 - feel.weakest_power) * rise

    def reset(self) -> None:
        """Ask for a rewind, which is slow but cheap, if the yo-yo is too weak to come home, or else for a change."""
        pilot = self.pilot
        if pilot.is_knotted():
            self._reset = CHANGE
        elif pilot.yoyo.state != HELD or pilot.is_split():
            self._reset = REWIND if pilot.is_spent() or (pilot.is_split() and not pilot.is_lost()) else CHANGE

    def take_reset(self) -> int:
        reset, self._reset = self._reset, 0
        return reset

    def let_go(self) -> None:
        """Forget whatever is held, as when the game is paused."""
        self.charging_since = None
        self.swing = self.lean = self.step = 0


class BareButtons(Buttons):
    """These buttons only record a throw's power, for styles in which the hands must make their own throw."""

    power = 0.0

    def throw(self, power: float) -> None:
        self.power = power

    def take_power(self) -> float:
        power, self.power = self.power, 0.0
        return power
