"""Where the two hands are meant to be. Scripts move these, and they become a Command."""

from dataclasses import dataclass

from components.command import PER_METRE, ticks
from game.simulation import Simulation
from systems.physics.kernel import direction

Point = tuple[float, float]  # string lengths, in a right-handed player's frame
FURTHEST = 2.5  # string lengths: beyond any arm, and within the 16 bits that a Command is recorded in
RAMP = 0.2  # share of a wheel spent speeding up, and again slowing down
SMOOTHING = 0.3  # share of a change in feedback that a hand takes up each tick


@dataclass(slots=True)
class Arm:
    x: float
    y: float
    origin: Point = (0.0, 0.0)
    goal: Point = (0.0, 0.0)
    age: int = 0
    duration: int = 0  # ticks
    wheel: tuple[Point, float] | None = None  # a centre, and the angle to go round it instead of straight
    shift_x: float = 0.0  # feedback, on top of x and y
    shift_y: float = 0.0
    flows: bool = False  # at one speed, into the next move, where it would ease to a stop
    landmark: Point = (0.0, 0.0)  # what x and y are measured from

    def move_to(self, goal: Point, seconds: float, flows: bool = False) -> None:
        self.origin, self.goal, self.age, self.duration = (self.x, self.y), goal, 0, max(1, ticks(seconds))
        self.wheel, self.flows = None, flows

    def measure_from(self, landmark: Point) -> None:
        """It stays where it is."""
        dx, dy = self.landmark[0] - landmark[0], self.landmark[1] - landmark[1]
        self.x, self.y, self.landmark = self.x + dx, self.y + dy, landmark
        self.origin, self.goal = ((x + dx, y + dy) for x, y in (self.origin, self.goal))

    def advance(self, shift_x: float, shift_y: float, length: float, sense: int) -> tuple[int, int]:
        """One tick on, giving the target in a Command's units."""
        if self.age < self.duration:
            self.age += 1
            done = self.age / self.duration
            eased = done if self.flows else done * done * (3 - 2 * done) if self.wheel is None else _steady(done)
            self.x = self.origin[0] + eased * (self.goal[0] - self.origin[0])
            self.y = self.origin[1] + eased * (self.goal[1] - self.origin[1])
            if self.wheel is not None:
                (x, y), (cosine, sine) = self.wheel[0], direction(eased * self.wheel[1])
                dx, dy = self.x - x, self.y - y
                self.x, self.y = x + dx * cosine - dy * sine, y + dx * sine + dy * cosine
        self.shift_x += SMOOTHING * (shift_x - self.shift_x)
        self.shift_y += SMOOTHING * (shift_y - self.shift_y)
        scale = length * PER_METRE
        x, y = self.x + self.shift_x + self.landmark[0], self.y + self.shift_y + self.landmark[1]
        if x * x + y * y > FURTHEST * FURTHEST:
            x, y = max(-FURTHEST, min(FURTHEST, x)), max(-FURTHEST, min(FURTHEST, y))
        return round(x * scale) * sense, round(y * scale)


def _steady(done: float) -> float:
    """Like easing, but at one speed between two short ramps."""
    edge = min(done, 1 - done)
    gone = (edge * edge / (2 * RAMP) if edge < RAMP else edge - RAMP / 2) / (1 - RAMP)
    return gone if done < 0.5 else 1 - gone


def arms_of(simulation: Simulation, number: int) -> tuple[Arm, Arm]:
    """The throw arm and the free arm, where they are now."""
    string = simulation.strings[number]
    throw, free = (simulation.hands[side] for side in (string.hand, 1 - string.hand))
    scale = string.sense / string.length
    return Arm(throw.x * scale, throw.y / string.length), Arm(free.x * scale, free.y / string.length)
