"""A simulation in real time: fixed ticks from uneven frames, and what the picture needs of the recent past."""

from collections import deque
from typing import Protocol

from components.command import TICK_RATE, Command
from components.events import Event, Happened, Landed
from components.judge import Clickers
from components.music import BEATS_PER_BAR, Music
from components.pose import Pose, between
from game.simulation import Simulation
from game.staging import Setup
from systems.music import beat_at
from systems.rendering.scene import Moment, Scene

LONGEST_FRAME = 0.1  # s; the rest of a stall is discarded, so the game never races to catch up
TRAIL_TICKS = 14
KEPT_MOMENTS = 200
UNSHOWN = ("laced", "peaked", "swung", "crossed", "neared", "jerked", "orbited", "walked", "dropped")


class Performer(Protocol):
    def command(self) -> Command: ...


def moments_of(events: list[Event], tick: int, pose: Pose) -> list[Moment]:
    yoyo = pose.yoyos[0]
    return [
        Moment(tick, yoyo.x, yoyo.y, event)
        for event in events
        if not isinstance(event, Landed) and not (isinstance(event, Happened) and event.kind in UNSHOWN)
    ]


def energy_at(music: Music, beat: float) -> float:
    """Practice outlasts its music, which then starts again."""
    bars = music.passages[-1].first_bar + music.passages[-1].bars
    bar = beat / BEATS_PER_BAR % bars
    return next((p.energy for p in reversed(music.passages) if p.first_bar <= bar), 0.0) if beat >= 0 else 0.0


class Session:
    def __init__(self, simulation: Simulation, setup: Setup, performer: Performer) -> None:
        self.simulation, self.setup, self.performer = simulation, setup, performer
        self.stage = simulation.stage
        self.clickers = simulation.all(Clickers)
        self.trail = deque([simulation.pose()] * 2, maxlen=TRAIL_TICKS)
        self.moments: deque[Moment] = deque(maxlen=KEPT_MOMENTS)
        self.throws = 0
        self._owed = 0.0  # ticks

    @property
    def seconds(self) -> float:
        return (self.stage.tick + self._owed) / TICK_RATE

    def advance(self, seconds: float) -> list[Moment]:
        self._owed += min(seconds, LONGEST_FRAME) * TICK_RATE
        fresh: list[Moment] = []
        while self._owed >= 1:
            self._owed -= 1
            if self.stage.phase != "over":
                fresh += self.tick()
        return fresh

    def tick(self) -> list[Moment]:
        events = self.simulation.step(self.performer.command())
        self.trail.append(self.simulation.pose())
        if not events:
            return []
        fresh = moments_of(events, self.stage.tick, self.trail[-1])
        self.moments += fresh
        self.throws += sum(isinstance(event, Happened) and event.kind == "thrown" for event in events)
        return fresh

    def scene(self) -> Scene:
        """Up to one tick behind the simulation, between its last two poses."""
        stage, music = self.stage, self.simulation.music
        share = 1.0 if stage.phase == "over" else self._owed
        beat = beat_at(music, stage.tick) + (share - 1) * beat_at(music, 1)
        return Scene(
            tick=stage.tick + share - 1,
            pose=between(self.trail[-2], self.trail[-1], share),
            trail=list(self.trail),
            moments=self.moments,
            model=stage.content.yoyos[str(self.setup.yoyo)],
            gear=self.simulation.yoyos[0].gear,
            floor=stage.content.physics.kernel.floor_height,
            beat=beat,
            energy=energy_at(music, beat) if music.playing else 0.0,
        )
