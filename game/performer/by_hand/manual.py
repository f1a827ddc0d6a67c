"""In Free and Assisted control the player moves both hands. Scripts only throw and bring the yo-yo home."""

from copy import copy
from functools import partial
from typing import Literal, Self

from msgspec.structs import replace

from components.command import TICK_RATE, Command
from components.definitions.elements import ScriptStep
from components.definitions.players import Paces
from components.string import is_mount
from components.vector import Vec
from components.yoyo import OUT
from game.performer.buttons import Buttons
from game.performer.by_hand.advice import Grip
from game.performer.by_hand.coach import Coach
from game.performer.by_hand.touch import catch_offset, slip_for
from game.performer.hands.script import Point
from game.performer.pilot import Pilot
from game.simulation import Simulation
from game.staging import formation_at

NO_CUSHION: tuple[float, ...] = (0.0, 0.0, 0.0, 0.0)
TREMOR = 0.2  # m/s of a hand on the mouse that is meant to be still


class Manual:
    """Controls set the public attributes between ticks. Places are in string lengths, for a right-handed player."""

    def __init__(self, simulation: Simulation, assisted: bool) -> None:
        self.pilot = Pilot(simulation, holds_poses=False)
        self.buttons, self.coach = Buttons(self.pilot), Coach()
        self.assisted, self.aids = assisted, self.pilot.feel.hands
        self.throw_place, self.free_place = self.homes
        self.throw_finger = self.free_finger = self.spreading = self.casting = self.slipping = False
        self.catch_run = 0  # the run of string to catch on: 1 for the first, -1 for the last and 0 for none
        self.grip = Grip()  # of the last tick
        self._catch_ticks = 0  # for which the catch has been held
        self._began_hooked = False  # whether the string was hooked when the slip button went down
        self._were_at: list[Vec] = []
        self._spread = 0.0  # string lengths by which the spread button has moved each hand outwards
        self._popped = False  # whether assistance ended this spread because the yo-yo was rising fast enough
        self._cushion = self._cushion_goal = NO_CUSHION  # added to the places of the two hands
        self._mounted_as = ""  # the path of the mount that was last cushioned, until the string is open again

    @property
    def homes(self) -> tuple[Point, Point]:
        """Return where the throw hand and the free hand rest."""
        return self.aids.throw_home, self.aids.free_home

    def twin(self, simulation: Simulation) -> Self:
        twin = copy(self)
        twin.pilot, twin.coach = self.pilot.twin(simulation), copy(self.coach)
        twin.buttons = self.buttons.twin(twin.pilot)
        return twin

    def aim(self, across: float, up: float) -> None:
        """Choose the next throw by where the throw hand is pushed: down for a front throw, across for a reverse one."""
        sense = self.pilot.string.sense
        self.buttons.swing = 0 if up < -0.5 else sense if across > 0.5 else -sense

    def let_go(self) -> None:
        """Release the held buttons. The fingers stay as they are, or every pause would drop the mount."""
        self.buttons.let_go()
        self.spreading = self.casting = self.slipping = False
        self.catch_run = 0

    def command(self) -> Command:
        pilot, buttons, velocities = self.pilot, self.buttons, self._follow_hands()
        fastest = max(velocities, key=Vec.length)
        held = (self.throw_finger, self.free_finger, self.catch_run, self.casting, self.spreading)
        self.grip = Grip(*held, fastest.length())
        self.coach.watch(pilot, self.grip)
        if self._is_scripted():
            return pilot.command(buttons.swing, buttons.lean, buttons.step, buttons.take_reset())
        pilot.hand_over()
        self._steer(velocities)
        self._catch_ticks = self._catch_ticks + 1 if self.catch_run else 0
        offset = catch_offset(self.aids, fastest, self._catch_ticks / TICK_RATE, self.assisted)
        return Command(pilot.hands.commands(offset, buttons.lean), buttons.step, buttons.take_reset())

    def _is_scripted(self) -> bool:
        pilot = self.pilot
        return pilot.planner.is_busy or pilot.hands.status == "running" or pilot.yoyo.state != OUT

    def _steer(self, velocities: list[Vec]) -> None:
        places = self._aided_places()
        self.pilot.hands.steer(self._with_string_work(self._step(), velocities), *places)

    def _aided_places(self) -> tuple[Point, Point]:
        self._spread_hands()
        if self.assisted:
            self._cushion_landing()
        shifts, half = self._cushion, self._spread if self.throw_place[0] < self.free_place[0] else -self._spread
        throw = (self.throw_place[0] + shifts[0] - half, self.throw_place[1] + shifts[1] + 0.6 * self._spread)
        free = (self.free_place[0] + shifts[2] + half, self.free_place[1] + shifts[3] + 0.6 * self._spread)
        return throw, free

    def _with_string_work(self, step: ScriptStep, velocities: list[Vec]) -> ScriptStep:
        string, lean = self.pilot.string, self.buttons.lean
        step, is_hooked = replace(step, cast=self.casting), "K" in string.path
        if is_hooked and (lean or self.assisted):
            step = replace(step, side="far" if lean > 0 else "near")
        if not self.slipping:
            self._began_hooked = is_hooked
            return step
        # A wrap slips off the finger that is being drawn away, which is the one on the faster hand.
        is_throw_hand_faster = velocities[string.hand].length() >= velocities[1 - string.hand].length() - TREMOR
        finger: Literal["T", "F"] = "T" if is_throw_hand_faster else "F"
        return replace(step, action=slip_for(string.path, finger, self._began_hooked), by=finger)

    def _follow_hands(self) -> list[Vec]:
        """Return the velocity of each hand over the last tick."""
        before, self._were_at = self._were_at, [hand.position for hand in self.pilot.simulation.hands]
        return [(now - was) * TICK_RATE for was, now in zip(before or self._were_at, self._were_at, strict=True)]

    def _spread_hands(self) -> None:
        aids, (spread, spread_speed) = self.aids, self._spreads_by()
        is_fast_enough = self.assisted and self.pilot.yoyo.velocity.y > aids.pop_speed
        self._popped = self.spreading and (self._popped or is_fast_enough)
        change = spread_speed / TICK_RATE
        wanted = spread if self.spreading and not self._popped else 0.0
        self._spread += max(-change / 2, min(change, wanted - self._spread))

    def _spreads_by(self) -> tuple[float, float]:
        return self.aids.spread, self.aids.spread_speed

    def _cushion_landing(self) -> None:
        """Ease the hands into a mount's pose as it lands. The player's own movement then counts from there."""
        path = self.pilot.string.path
        pose = formation_at(self.pilot.content, path, self.pilot.yoyo.plane) if is_mount(path) else None
        if pose is not None and path != self._mounted_as:
            places = zip((*pose.throw_hand, *pose.free_hand), (*self.throw_place, *self.free_place), strict=True)
            self._cushion_goal, self._mounted_as = tuple(wanted - now for wanted, now in places), path
        elif not path:
            self._cushion_goal, self._mounted_as = NO_CUSHION, ""
        rate = 1 / (self.aids.cushion_seconds * TICK_RATE)
        pairs = zip(self._cushion, self._cushion_goal, strict=True)
        self._cushion = tuple(now + (goal - now) * rate for now, goal in pairs)

    def _step(self) -> ScriptStep:
        path, aids = self.pilot.string.path, self.aids
        held = {"T": self.throw_finger, "F": self.free_finger}
        kept = self.assisted and bool(self._mounted_as)
        fingers = "".join(name if down else name.lower() if kept else "" for name, down in held.items())
        if kept and (self.slipping or "K" in path):  # A finger that took string now would undo the slip.
            fingers = fingers.lower()
        step = partial(ScriptStep, fingers=fingers, catch=self.catch_run)
        if not self.assisted or self.casting or self.pilot.string.wound:
            return step()
        if is_mount(path):
            return step(brake=0.0 if self.spreading else aids.brake)
        if self._mounted_as:
            return step(track=aids.track)
        speeds = self._paces()
        wraps = min(len(self.pilot.string.contacts), len(speeds) - 1)
        return step(pace=speeds[wraps] if self.free_finger else None)

    def _paces(self) -> Paces:
        return self.aids.two_finger_pace if self.throw_finger else self.aids.pace
