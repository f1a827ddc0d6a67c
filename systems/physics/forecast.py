"""This module binds csrc/search/forecast.c, which plays the hands ahead of the game with no Python in the tick."""

from copy import copy
from typing import Any, NamedTuple, Self

from components.command import TIP, ticks
from components.definitions.elements import Script
from components.events import EventKind
from systems.physics.kernel import EVENT_KINDS, Kernel
from systems.physics.library import ffi, lib
from systems.physics.runner import STATUSES, Runner
from systems.physics.structs import NONE
from systems.physics.trials import CompiledPattern
from systems.physics.watcher import Watcher

MOST_SCRIPT_TICKS = ticks(30)
VERDICT_TICKS = ticks(0.6)  # The judges may still see the pattern end this long after the hands have finished.
TANGLES = (EventKind.KNOTTED, EventKind.SNAGGED)


class Foreseen(NamedTuple):
    tick: int
    yoyo: int  # 0, or 1 for the second string
    kind: EventKind | None  # None as a step of the script begins
    step: int
    value: float


class Timeline(NamedTuple):
    """A Timeline lists what will happen in one element. Its ticks are on the round's clock."""

    start: int
    events: list[Foreseen]
    landing: int | None  # None if the pattern will not be met
    is_clean: bool  # whether the script will run to its end, with no miss and no knot on the way


class Forecast:
    """A Forecast plays ahead on its own copies of the kernel, the watcher and the script runner."""

    def __init__(self, kernel: Kernel, watcher: Watcher, runner: Runner, tick: int) -> None:
        self._kernel, self._watcher, self._runner, self.tick = copy(kernel), copy(watcher), copy(runner), tick
        self.yoyo: Any = self._kernel.world.channels.yoyos[0]  # the channels of the first yo-yo

    def __copy__(self) -> Self:
        return type(self)(self._kernel, self._watcher, self._runner, self.tick)

    @property
    def path(self) -> str:
        return str(ffi.string(self._kernel.world.paths[0].text).decode())

    @property
    def is_looping(self) -> bool:
        return self._runner.loop(self._kernel) is not None

    @property
    def paths(self) -> list[str]:
        world = self._kernel.world
        return [ffi.string(world.paths[yoyo].text).decode() for yoyo in range(world.yoyo_count)]

    @property
    def is_twirling(self) -> bool:
        return any(hand.finger == TIP for hand in self._kernel.world.channels.hands)

    def start(self, script: Script, throw_speed: float = 0.0, front: bool = False) -> None:
        self._runner.start(self._kernel, 0, script, throw_speed, front)

    def _play(self, most: int, stops_early: bool, timeline: Any = ffi.NULL, pattern: Any = ffi.NULL) -> None:
        state, scripts = (self._kernel.world, self._watcher.state, self._runner.state), self._runner.scripts
        self.tick += lib.yy_forecast(*state, *(each.c_script for each in scripts), most, stops_early, timeline, pattern)

    def wait_until(self, tick: int) -> None:
        self._play(tick - self.tick, stops_early=False)

    def finish_script(self) -> None:
        self._play(MOST_SCRIPT_TICKS, stops_early=True)

    def perform(self, pattern: CompiledPattern, is_two_handed: bool = False) -> Timeline:
        """Play to the end of the script that has just been started, and return what happens on the way.

        A two-handed element lands when the later of its two strings has met the pattern.
        """
        start, timeline = self.tick, ffi.new("YyTimeline *", {"yoyo_count": 1 + is_two_handed})
        trials = list(timeline.trials[0 : timeline.yoyo_count])
        for yoyo, trial in enumerate(trials):
            own = (yoyo and pattern.second) or pattern
            lib.yy_begin_trial(ffi.addressof(trial), own.c_pattern, self._kernel.world, yoyo)
        self._play(MOST_SCRIPT_TICKS, True, timeline, pattern.c_pattern)
        is_done = STATUSES[self._runner.state.followers[0].status] == "done"
        if is_done and any(trial.landed_at == NONE for trial in trials):
            copy(self)._play(VERDICT_TICKS, False, timeline, pattern.c_pattern)
        events = [
            Foreseen(start + each.tick, each.yoyo, EVENT_KINDS.get(each.type), each.step, each.value)
            for each in timeline.foreseen[0 : timeline.count]
        ]
        landings = [trial.landed_at for trial in trials]
        is_spoiled = any(trial.misses for trial in trials) or any(each.kind in TANGLES for each in events)
        landing = None if NONE in landings else start + max(landings)
        return Timeline(start, events, landing, is_done and not is_spoiled)
