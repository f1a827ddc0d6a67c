"""This module gives scripts to the hands that work one string, and reports their progress."""

from typing import Literal

from components.command import CARRY, SOLID, HandCommand
from components.definitions.elements import Loop, Script, ScriptStep
from components.vector import Vec
from game.simulation import Simulation
from systems.physics.runner import HANDS_OFF, OFF_THE_GAP, STATUSES
from systems.physics.structs import vec_of

Offset = int | None  # how far a catch is from the middle of the gap, from -100 to 100; None misses the gap
Status = Literal["running", "done", "failed"]
Point = tuple[float, float]  # string lengths, in a right-handed player's frame


class ScriptedHands:
    """This class is a stateless view of the simulation's Runner, so a fork's view carries on from the same point.

    With a string on each hand, the first string's view commands and follows for both.
    """

    def __init__(self, simulation: Simulation, slot: int = 0) -> None:
        self.yoyo, self.string, self._slot = simulation.yoyos[slot], simulation.strings[slot], slot
        self._runner, self._kernel, self._watcher = simulation.runner, simulation.kernel, simulation.watcher
        self._follower = self._runner.state.followers[slot]

    def reset(self) -> None:
        """Leave both hands at rest where they are, with no script."""
        self._runner.reset(self._kernel)

    def start(self, script: Script, throw_speed: float = 0.0, front: bool = False) -> None:
        self._runner.start(self._kernel, self._slot, script, throw_speed, front)

    def steer(self, step: ScriptStep, throw_hand: Point, free_hand: Point) -> None:
        """For one tick with no script, send the hands to these places. `step` says what else they do."""
        self._runner.steer(self._kernel, self._slot, None if step == self.step else step, (throw_hand, free_hand))

    def aim_throw(self, speed: float, front: bool) -> None:
        """Say how hard a steered step throws, and in which plane."""
        self._follower.throw_speed, self._follower.front = speed, front

    def commands(self, offset: Offset = 0, lean: int = 0, push: float = 0.0) -> tuple[HandCommand, HandCommand]:
        """Return the right and left hands' commands. `offset` is how well the player has aimed the catch."""
        return self._runner.commands(self._kernel, OFF_THE_GAP if offset is None else offset, lean, push)

    def follow(self) -> None:
        """Look at what the last tick did, and go on to the next step if this one is over."""
        self._runner.follow(self._kernel, self._watcher)

    @property
    def status(self) -> Status:
        status: Status = STATUSES[self._follower.status]
        return status

    @property
    def script(self) -> Script:
        return self._runner.scripts[self._slot].steps

    @property
    def index(self) -> int:
        """Return the number of the present step, or the count of the steps once the script is done."""
        return int(self._follower.index)

    @property
    def step(self) -> ScriptStep:
        """Return the present step. The hands keep up the last one between scripts."""
        script, index = self.script, self.index
        return script[min(index, len(script) - 1)] if script and index >= 0 else HANDS_OFF

    @property
    def age(self) -> int:
        """Return the ticks for which the present step has run."""
        return int(self._follower.age)

    @property
    def loop(self) -> Loop | None:
        """Return the loop that the hands are making, which they keep up between scripts."""
        return self._runner.loop(self._kernel)

    def loop_in(self, seconds: float) -> None:
        """Say how long each pass of a loop is to take."""
        self._runner.state.loop_seconds = seconds

    @property
    def goals(self) -> tuple[Vec, ...]:
        """Return where the throw hand and the free hand are going."""
        return tuple(vec_of(arm.goal) for arm in self._follower.arms)

    @property
    def fingers(self) -> str:
        """Return the parts that are in the string, in the notation of a script's `fingers`."""
        states = [state for arm in self._follower.arms for state in (arm.finger, arm.thumb, arm.wrist)]
        letters = ({SOLID: each, CARRY: each.lower()}.get(state) for each, state in zip("THUFGV", states, strict=True))
        return " ".join(filter(None, letters))
