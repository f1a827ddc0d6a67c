"""Sets up one yo-yo under a clamped hand, far above the floor, and steps it exactly as the game does."""

from collections.abc import Iterator, Mapping
from math import inf, pi, sqrt
from typing import NamedTuple

from msgspec.structs import replace

from components.bodies import BodyKind, body_of
from components.command import TICK_RATE
from components.definitions.gear import Constants, Physics, YoyoModel
from components.events import EventKind
from components.yoyo import OUT, Gear
from game.errors import UserError
from systems.physics.gear import gear_of
from systems.physics.kernel import EVENT_KINDS, Kernel

LONGEST_RUN = 3600  # simulated seconds


class Rig(NamedTuple):
    gear: Gear
    constants: Constants
    length: float
    throw_speed: float | None  # None leaves it to the experiment
    hardest_throw: float

    def lossless(self) -> "Rig":
        gear = self.gear._replace(viscous_drag=0.0, rolling_drag=0.0, loop_friction=0.0)
        return self._replace(gear=gear, constants=replace(self.constants, air_drag=0.0, air_spin_drag=0.0))

    def with_gear(self, **changes: float) -> "Rig":
        return self._replace(gear=self.gear._replace(**changes))  # type: ignore[arg-type]


def rig_for(physics: Physics, model: YoyoModel, values: Mapping[str, float]) -> Rig:
    """Build a rig. Unless its radius is given, the coil keeps the cross-section that the string's length makes."""
    length = values.get("length", physics.string_length)
    gear = gear_of(model, physics, length)
    axle = values.get("axle_radius", gear.axle_radius)
    coil = values.get("coil_radius", sqrt(gear.coil_radius**2 - gear.axle_radius**2 + axle**2))
    if coil < axle:
        reason = "a coil cannot be thinner than its axle"
        raise UserError(f"coil_radius {coil:g} is less than axle_radius {axle:g}; {reason}")
    mass, inertia = values.get("mass", gear.mass), values.get("inertia", gear.inertia)
    gear = gear._replace(mass=mass, inertia=inertia, axle_radius=axle, coil_radius=coil)
    # The yo-yo is kept upright, is caught only when fully wound, and is dead only when it has stopped.
    constants = replace(
        physics.kernel, gravity=values.get("gravity", physics.kernel.gravity), floor_height=-1e3, hand_force=inf,
        string_strength=inf, lean_bias=0.0, grasp=0.0, dead_spin=0.0,
    )  # fmt: skip
    rig = Rig(gear, constants, length, values.get("throw_speed"), physics.hardest_throw)
    return rig if values.get("losses", 1) else rig.lossless()


class RigRun:
    """A run is one kernel that is set up from a rig. It notes the first event of each kind."""

    def __init__(self, rig: Rig) -> None:
        self.rig, self.ticks = rig, 0
        self.kernel = Kernel(rig.constants)
        self.kernel.place_hand(0, 0.0, 0.0)
        self.kernel.add_yoyo(rig.gear, 0, rig.length)
        world = self.kernel.world
        world.figure.is_absent = True
        self.yoyo, self.string, self.body = world.yoyos[0], world.strings[0], world.bodies[body_of(BodyKind.YOYO, 0)]
        self.seen: dict[EventKind, tuple[float, float]] = {}  # the time and value of the first event of each kind

    def throw(self, speed: float) -> "RigRun":
        self.kernel.throw(0, speed, -pi / 2)
        return self

    def hang(self, spin: float) -> "RigRun":
        """Put the yo-yo asleep and still at the end of the string."""
        self.yoyo.state, self.yoyo.spin = OUT, spin
        self.string.wound, self.string.taut = 0.0, 1
        self.body.position.y = -self.rig.length - self.rig.constants.string_lead
        return self

    @property
    def time(self) -> float:
        return self.ticks / TICK_RATE

    def step(self) -> None:
        world = self.kernel.world
        self.kernel.step()
        for event in world.events[0 : world.event_count] if world.event_count else ():
            self.seen.setdefault(EVENT_KINDS[event.type], (self.time + event.time, event.value))
        self.ticks += 1

    def until(self, *kinds: EventKind) -> Iterator[None]:
        """Step until one of these events happens, and yield after each tick before that."""
        while self.ticks < LONGEST_RUN * TICK_RATE:
            self.step()
            if self.seen and any(kind in self.seen for kind in kinds):
                return
            if EventKind.DETACHED in self.seen:
                advice = "lower throw_speed, gravity or length"
                raise UserError(f"the yo-yo passed the kernel's top speed of 30 m/s; {advice}")
            yield
        advice = "check inertia, axle_radius and losses"
        raise UserError(f"it was still going after {LONGEST_RUN} simulated seconds; {advice}")

    def finish(self, *kinds: EventKind) -> "RigRun":
        for _ in self.until(*kinds):
            pass
        return self
