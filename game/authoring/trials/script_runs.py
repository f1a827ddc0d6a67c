"""Runs a script in the real simulation, where the judges know every element, and grades it."""

from components.command import Command
from components.definitions.content import Content
from components.definitions.elements import Element, Script
from components.events import Landed, Missed
from components.recognition import MatchState
from game.authoring.trials.grading import LINGER, LONGEST, Grade, TrialResult, judge
from game.authoring.trials.start_states import StartState
from game.performer.hands.script import ScriptedHands
from game.staging import formation_at
from systems.physics.trials import Observer
from systems.recognition.compiling import compiled


class ScriptRun:
    """A ScriptRun plays a script once, and collects what is needed to grade it."""

    def __init__(self, start: StartState, name: str) -> None:
        self.simulation = simulation = start.simulation.fork()
        self.hands, self.progress = ScriptedHands(simulation), simulation.all(MatchState)[0]
        self.name, self.began = name, simulation.round_state.tick
        element = simulation.round_state.content.elements[name]
        pattern = compiled(element.pattern, element.second_pattern)
        self.observer = Observer(pattern, simulation.kernel, simulation.watcher, simulation.runner)
        self.landed_at: int | None = None  # the tick, from its start
        self.is_spoiled = False

    def _is_harmless(self, landing: Landed) -> bool:
        """Return whether the judges may see this other landing without the trial being spoiled.

        They may see a combo's bonus, or a nameless move on the way through a named trick.
        """
        elements = self.simulation.round_state.content.elements
        seen = elements.get(landing.element)
        is_on_the_way = seen is not None and (bool(seen.parts) or (elements[self.name].named and not seen.named))
        return not landing.clicks or is_on_the_way

    def tick(self) -> None:
        for event in self.simulation.step(Command(self.hands.commands())):
            if isinstance(event, Landed) and event.element == self.name:
                self.landed_at = event.tick - self.began if self.landed_at is None else self.landed_at
            elif isinstance(event, Missed) or (isinstance(event, Landed) and not self._is_harmless(event)):
                self.is_spoiled = True
        self.observer.observe()


def played(element: Element, name: str, script: Script, start: StartState) -> ScriptRun:
    """Run the script, and if it finishes go on for long enough to see whether its result lasts."""
    run = ScriptRun(start, name)
    hands, state = run.hands, run.simulation.round_state
    hands.start(script, start.throw_speed, element.plane == "front")
    while hands.status == "running" and state.tick - run.began < LONGEST:
        run.tick()
        hands.follow()
    run.observer.end_script()
    for tick in range(3 * LINGER if hands.status == "done" else 0):
        if tick < LINGER or run.landed_at is None:
            run.tick()
    return run


def grade(content: Content, name: str, script: Script, start: StartState) -> Grade:
    element = content.elements[name]
    run = played(element, name, script, start)
    pose = formation_at(content, element.end, element.plane or "side")
    return judge(element, pose, TrialResult(run.observer.measures, run.landed_at, run.is_spoiled))
