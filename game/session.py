"""A Session runs a simulation in real time, making fixed ticks from uneven frames and keeping recent poses."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple, Protocol

from components.command import TICK_RATE, Command
from components.definitions.content import Content
from components.events import Event, EventKind, Landed, PhysicsEvent
from components.music import Music
from components.pose import Drape, Pose, between
from components.yoyo import Gear
from game.choices import Setup, physics_of, style_of
from game.recording.recording import Mark, Recording
from game.simulation import Simulation
from systems.music import beat_at, energy_at
from systems.physics.slack_animation import SlackAnimator
from systems.rendering.past import PAST_TICKS, Past, trace_of
from systems.rendering.scene import FLIGHT_TICKS, Moment, Scene

LONGEST_FRAME = 0.1  # s; the rest of a stall is discarded, so the game never races to catch up
TRAIL_TICKS = 14
KEPT_MOMENTS = 200


class Performer(Protocol):
    def command(self) -> Command: ...


class Bookmark(NamedTuple):
    simulation: Simulation
    mark: Mark | None


def scene_of(
    content: Content,
    setup: Setup,
    gear: Gear,
    music: Music,
    tick: float,
    pose: Pose,
    trail: Sequence[Pose],
    moments: Sequence[Moment],
    drapes: Sequence[Drape],
    past: Past,
    flight: Sequence[Pose] = (),
) -> Scene:
    beat, model = beat_at(music, tick), content.yoyos[setup.yoyo]
    has_weight = "counterweight" in style_of(content.rules[setup.rules], setup.division).strings
    floor = physics_of(content, setup).kernel.floor_height
    energy = energy_at(music, beat)
    scene = Scene(tick, pose, trail, moments, model, gear, floor, beat, energy, has_weight, drapes, music, past)
    return scene._replace(flight=flight or trail, elements=content.elements)


class Session:
    """A session steps a simulation with a performer's Commands, and can record them."""

    def __init__(self, simulation: Simulation, setup: Setup, performer: Performer, recorded: bool = True) -> None:
        self.setup, self.performer = setup, performer
        self.recording = Recording(simulation) if recorded else None
        self.throws = 0
        self._adopt(simulation)

    def _adopt(self, simulation: Simulation) -> None:
        self.simulation, self.round_state = simulation, simulation.round_state
        self.trail = deque([simulation.pose()] * 2, maxlen=TRAIL_TICKS)
        self._flight = deque(self.trail, maxlen=FLIGHT_TICKS)
        self._traces = deque([trace_of(self.trail[-1])], maxlen=PAST_TICKS)
        self.moments: deque[Moment] = deque(maxlen=KEPT_MOMENTS)
        self.events: list[Event] = []  # of the last frame
        self._owed = 0.0  # ticks of real time that have not been simulated yet
        self._ticks, self._slack = 0, SlackAnimator(simulation.round_state.physics.kernel)

    @property
    def seconds(self) -> float:
        return (self.round_state.tick + self._owed) / TICK_RATE

    def advance(self, seconds: float) -> list[Moment]:
        """Run the ticks that fit in a frame of this length, and return their new moments."""
        self._owed += min(seconds, LONGEST_FRAME) * TICK_RATE
        fresh: list[Moment] = []
        self.events = []
        while self._owed >= 1:
            self._owed -= 1
            if self.round_state.phase != "over":
                fresh += self.tick()
                self.events += self.round_state.events
        return fresh

    def tick(self) -> list[Moment]:
        fresh = self.step(self.performer.command())
        self.trail.append(self.simulation.pose())
        self._flight.append(self.trail[-1])
        self._traces.append(trace_of(self.trail[-1]))
        self._ticks += 1
        return fresh

    def step(self, command: Command) -> list[Moment]:
        """Run one tick without adding to the trail of poses that is drawn."""
        events = self.simulation.step(command)
        fresh = self._moments_of(events) if events else []
        if self.recording is not None:
            self.recording.add(self.simulation, command, fresh)
        return fresh

    def _moments_of(self, events: list[Event]) -> list[Moment]:
        fresh = []
        entities = [string.yoyo for string in self.simulation.strings]
        for event in events:
            is_fleeting = isinstance(event, PhysicsEvent) and event.kind not in self.round_state.noted
            if not isinstance(event, Landed) and not is_fleeting:
                yoyo = self.simulation.yoyos[entities.index(getattr(event, "yoyo", entities[0]))]
                fresh.append(Moment(self.round_state.tick, *yoyo.position, event))
                self.throws += isinstance(event, PhysicsEvent) and event.kind == EventKind.THROWN
        self.moments += fresh
        return fresh

    def bookmark(self) -> Bookmark:
        return Bookmark(self.simulation.fork(), self.recording.mark() if self.recording else None)

    def go_back_to(self, bookmark: Bookmark) -> None:
        """Restore a bookmark. The caller must replace the performer, which is tied to the old simulation."""
        self._adopt(bookmark.simulation.fork())
        if self.recording and bookmark.mark:
            self.recording.cut_back_to(bookmark.mark)

    def _pose_at(self, tick: int) -> Pose:
        """Return the pose at a tick counted from when the simulation was adopted, or else the oldest kept."""
        return self.trail[max(-len(self.trail), tick - self._ticks - 1)]

    def scene(self) -> Scene:
        """Return the scene to draw, which lies between the simulation's last two poses."""
        state, simulation = self.round_state, self.simulation
        share = 1.0 if state.phase == "over" else self._owed
        pose = between(self.trail[-2], self.trail[-1], share)
        gear = simulation.yoyos[0].gear
        tick, drapes = state.tick + share - 1, self._slack.at(self._ticks - 1, self._pose_at)
        trail, flight, music = list(self.trail), list(self._flight), simulation.music
        past = Past(state.tick, list(self._traces))
        return scene_of(state.content, self.setup, gear, music, tick, pose, trail, self.moments, drapes, past, flight)
