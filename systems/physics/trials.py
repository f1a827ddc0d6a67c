"""This module binds csrc/search, which measures attempts at one element. trial.h says what each result is."""

from typing import Any

from components.definitions.elements import ANYTHING
from components.recognition import Milestone
from systems.physics.kernel import Kernel
from systems.physics.library import ffi, lib
from systems.physics.runner import CompiledScript, Runner
from systems.physics.structs import Array
from systems.physics.watcher import Watcher

Measures = Any  # a YyTrial


class CompiledPattern:
    """This class holds a pattern as a YyPattern, and owns the memory that it points to."""

    def __init__(self, start: str, goals: tuple[Milestone, ...], second: "CompiledPattern | None" = None) -> None:
        filled = [goal._replace(tolerated=goal.tolerated or frozenset({ANYTHING})) for goal in goals]
        self._array = Array("YyGoal", filled)
        self.second = second  # the second string's, if that has one of its own
        fields = self._array.text(start), self._array.items, len(goals), second.c_pattern if second else ffi.NULL
        self.c_pattern: Any = ffi.new("YyPattern *", fields)


class Observer:
    """An observer measures a trial that the game's own simulation plays."""

    def __init__(self, pattern: CompiledPattern, kernel: Kernel, watcher: Watcher, runner: Runner) -> None:
        self._kernel, self._watcher, self._runner = kernel, watcher, runner
        self._trials = [(ffi.new("YyTrial *"), each) for each in (pattern, pattern.second) if each is not None]
        for yoyo, (trial, each) in enumerate(self._trials):
            lib.yy_begin_trial(trial, each.c_pattern, kernel.world, yoyo)

    @property
    def measures(self) -> Measures:
        trials = [trial for trial, _ in self._trials]
        return lib.yy_join_trials(*trials) if trials[1:] else trials[0]

    def observe(self) -> None:
        state = self._kernel.world, self._watcher.state, self._runner.state
        for trial, pattern in self._trials:
            lib.yy_observe(trial, pattern.c_pattern, *state)

    def end_script(self) -> None:
        for trial, _ in self._trials:
            lib.yy_end_script(trial, self._runner.state)


class RolloutStart:
    """This class holds the moment from which rollouts are played. Rollouts do not change its components."""

    def __init__(self, kernel: Kernel, watcher: Watcher, runner: Runner, throw_speed: float) -> None:
        self._owned = kernel, watcher, runner, runner.scripts[1]
        fields = kernel.world, watcher.state, runner.state, runner.scripts[1].c_script, throw_speed
        self._start = ffi.new("YyStart *", fields)

    def roll_out(
        self, script: CompiledScript, pattern: CompiledPattern, front: bool, most: int, linger: int
    ) -> Measures:
        """Run the script for at most `most` ticks, and then see whether its result lasts for `linger`."""
        return lib.yy_roll_out(self._start, script.c_script, pattern.c_pattern, front, most, linger)


def path_in(measures: Measures) -> str:
    return str(ffi.string(measures.path.text).decode())
