"""A Prediction performs a routine with perfect presses, a step at a time, through the stage's own controls."""

from collections.abc import Callable
from typing import NamedTuple

from components.command import Command
from components.definitions.content import Content
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan, RoutineStep
from game.choices import Setup
from game.performer.guided import Guided
from game.performer.pilot import Pilot
from game.performer.routes import HOME
from game.performer.routine_following import pick_of
from game.routines.stepping import PlayedStep, idle_fork, rest_of_step
from game.scoring.judging import score_of
from game.scoring.scores import Score
from game.staging import build

MOST_TICKS = 200  # that one call of `work` simulates


class PredictedStep(NamedTuple):
    """A PredictedStep is one step of a routine, with how it would go."""

    step: RoutineStep
    played: PlayedStep
    trouble: str  # what would go wrong, in words that follow the element's name; empty if nothing would


def play_perfectly(player: Guided, step: Callable[[Command], object]) -> None:
    """Play one tick of a routine. The player also fetches a lost yo-yo, and goes home when the steps have run out."""
    pilot, timing = player.pilot, player.timing
    if (cue := timing.next) is not None and pilot.round_state.tick >= cue.tick:
        timing.play(cue, cue.tick)
    if not pilot.planner.is_busy:
        if pilot.is_stuck():
            player.buttons.reset()
        elif player.follower is not None and player.follower.is_over and pilot.here() != HOME:
            pilot.go_home()
    step(player.command())


def _missing_link(before: Pilot, name: str) -> str:
    routes = before.routes
    if name in routes.choices(before.here()):
        return ""
    way = routes.way_to_start(before.here(), routes.elements[name])
    return f"does not follow on; it needs {routes.elements[way[0]].name} first" if way else ""


def _trouble_with(played: PlayedStep, before: Pilot, begun: Pilot) -> str:
    """Say what is wrong with a step. `before` has just ended the step before it, and `begun` has just begun it."""
    name = played.pick.name
    if link := _missing_link(before, name):
        return link
    if played.landing is None and (begun.routes.elements[name].clicks or played.after.failures > begun.failures):
        return "would not land: the spin has gone" if before.is_spent() else "would not land"
    return "leaves too little spin to get home" if played.after.is_spent() else ""


def _why_skipped(before: Pilot, name: str, is_last: bool) -> str:
    """Say why a step is left out. `is_last` means that no later step is played either."""
    if name not in before.content.elements:
        return "is missing: no loaded pack has it"
    if name not in before.routes.elements:
        return "needs another division, or another yo-yo"
    if before.round_state.phase == "over":
        return "comes after the end of the round"
    if name not in before.routes.choices(before.here()):
        return _missing_link(before, name) or "cannot be reached from here"
    return "is left out: too little spin or music is left" if is_last else "is left out: it lacks the spin or the time"


class Prediction:
    def __init__(
        self, content: Content, setup: Setup, plan: RoutinePlan, level: Level = "normal", leniency: float = 1.0
    ) -> None:
        """Start to predict a plan. The level and leniency matter, since an element waits for room for its notes."""
        self._start = Guided(build(content, setup), leniency, level=level)
        self.opening = idle_fork(self._start.pilot)
        self.steps: list[PredictedStep] = []
        self._bookmarks: list[tuple[int, Guided]] = []  # each with the number of steps that were predicted by then
        self.plan = plan
        self.follow(plan)

    def follow(self, plan: RoutinePlan) -> None:
        """Switch to an edited plan, and go back to before the hands first looked ahead to the change."""
        pairs = enumerate(zip(self.plan.steps, plan.steps, strict=False))
        same = next((at for at, (old, new) in pairs if old != new), min(len(self.plan.steps), len(plan.steps)))
        same *= plan.power == self.plan.power
        self._bookmarks = [each for each in self._bookmarks if each[1].follower and each[1].follower.furthest < same]
        count, player = self._bookmarks[-1] if self._bookmarks else (0, self._start)
        self._player = player = player.twin(player.pilot.simulation.fork())
        player.follower.switch_to(plan) if player.follower else player.perform(plan)
        self.steps, self.plan = self.steps[:count], plan
        self.score: Score | None = None

    def before(self, index: int) -> Pilot:
        """Return the pilot as it is when this step falls due."""
        while len(self.steps) < index:
            self.work()
        return self.steps[index - 1].played.after if index else self.opening

    def work(self) -> None:
        """Predict a little further, unless there is a score already."""
        player, pilot = self._player, self._player.pilot
        for _ in range(MOST_TICKS if self.score is None else 0):
            play_perfectly(player, pilot.simulation.step)
            if pilot.round_state.phase == "over":
                self._skip_to(len(self.plan.steps))
                self.score = score_of(pilot.simulation, self.plan.name)
                return
            if (pick := pilot.planner.pick) is not None and pick.step is not None and pick.step >= len(self.steps):
                self._skip_to(pick.step)
                played = rest_of_step(pilot)
                trouble = _trouble_with(played, self.before(pick.step), pilot)
                self.steps.append(PredictedStep(self.plan.steps[pick.step], played, trouble))
                self._bookmarks.append((len(self.steps), player.twin(pilot.simulation.fork())))
                return
            if player.follower is not None and player.follower.is_over and len(self.steps) < len(self.plan.steps):
                self._skip_to(len(self.plan.steps))
                return

    def _skip_to(self, index: int) -> None:
        for step in self.plan.steps[len(self.steps) : index]:
            before = self.before(len(self.steps))
            unplayed = PlayedStep(pick_of(step, before.simulation.music), before.round_state.tick, None, 0.0, before)
            trouble = _why_skipped(before, step.element, index == len(self.plan.steps))
            self.steps.append(PredictedStep(step, unplayed, trouble))

    def finished(self) -> Score:
        while self.score is None:
            self.work()
        return self.score
