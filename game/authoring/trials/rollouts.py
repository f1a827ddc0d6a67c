"""Grades scripts in C, many times as fast as the real simulation does, but ignoring every other element."""

from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.elements import Script
from game.authoring.parameters import Parameter
from game.authoring.trials import grading
from game.authoring.trials.grading import LINGER, LONGEST, Grade, TrialResult
from game.authoring.trials.move_kinds import MoveFeatures
from game.authoring.trials.start_states import StartState
from game.staging import formation_at
from systems.physics.runner import CompiledScript
from systems.physics.structs import NONE
from systems.physics.trials import Measures, path_in
from systems.recognition.compiling import compiled


class Discovery(NamedTuple):
    path: str | None  # the path that the script ends in, or None if the script fails
    cost: float
    features: MoveFeatures


class Rollouts:
    """Rollouts plays one script in C many times. The script's numbers can be changed in between."""

    def __init__(self, content: Content, name: str, script: Script) -> None:
        self.element = element = content.elements[name]
        self._pose = formation_at(content, element.end, element.plane or "side")
        self._script, self._pattern = CompiledScript(script), compiled(element.pattern, element.second_pattern)

    def set(self, parameter: Parameter, copies: list[int], value: float) -> None:
        """Change a number in each of the steps that a `repeat` has made of the parameter's step."""
        for step in map(self._script.c_steps.__getitem__, copies):
            if parameter.place is None:
                setattr(step, parameter.key, value)
            else:
                setattr(getattr(step, parameter.key), "xy"[parameter.place], value)

    def roll_out(self, start: StartState) -> Measures:
        return start.rollout_start.roll_out(self._script, self._pattern, self.element.plane == "front", LONGEST, LINGER)

    def grade(self, start: StartState) -> Grade:
        measures = self.roll_out(start)
        landed_at = None if measures.landed_at == NONE else measures.landed_at
        return grading.judge(self.element, self._pose, TrialResult(measures, landed_at, measures.misses > 0))

    def discover(self, start: StartState) -> Discovery:
        """Say where the script leads, and by what kind of move, with no pattern to meet."""
        measures = self.roll_out(start)
        features = MoveFeatures(*(getattr(measures.features, name) for name in MoveFeatures._fields))
        cost = grading.cost_of_success(max(0.0, grading.untidiness(measures)))
        return Discovery(None if measures.steps_left else path_in(measures), cost, features)
