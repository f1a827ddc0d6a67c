"""Tries random closed curves of the hands, and keeps those that the yo-yo falls into step with."""

from copy import copy
from typing import NamedTuple

from components.definitions.content import Content
from components.events import EventKind
from components.string import is_mount
from game.authoring.cycles.drafts import changed, drafted, lenders_from
from game.authoring.cycles.patterns import FEWEST_PASSES, longest_run, without_bounces
from game.authoring.exploring.finds import FoundMove, Start, cycles_through
from game.authoring.exploring.scouting import FRESH, PROBE, Scout
from game.authoring.parameters import Steps
from game.authoring.search import script_of
from game.authoring.trials.grading import FAILURE
from game.authoring.trials.move_kinds import CYCLES
from game.authoring.trials.rollouts import Rollouts
from game.authoring.trials.start_states import StartState
from systems.physics.forecast import Forecast
from systems.recognition.compiling import compiled

LEAST_TRAVEL = 0.15  # string lengths of flight above the hands or of swing, below which a cycle is only a jiggle
KEPT = 8  # the number of near misses that later tries may start from


class Seen(NamedTuple):
    mounts: tuple[str, ...]  # the mounts that one pass lands in, or none if the landings do not repeat
    landings: int
    end: str


class CycleScout(Scout):
    """A CycleScout keeps the tidiest new cycle for each number of contacts and each end."""

    POLISHING_SECONDS = 12.0

    def __init__(self, content: Content, start: Start, seed: int) -> None:
        super().__init__(content, start, seed)
        self._lenders, self._near = lenders_from(content, start.path), list[tuple[int, Steps]]()

    def _seen(self, steps: Steps, start_state: StartState) -> Seen:
        simulation = start_state.simulation
        ahead = Forecast(simulation.kernel, simulation.watcher, simulation.runner, 0)
        ahead.start(script_of(self.content, PROBE, steps))
        again, timeline = copy(ahead), ahead.perform(compiled(self.content.elements[PROBE].pattern))
        landings = without_bounces([each.tick for each in timeline.events if each.kind is EventKind.MOUNTED])
        travels = [each.value for each in timeline.events if each.kind in (EventKind.PEAKED, EventKind.SWUNG)]
        if not timeline.is_clean or min(len(landings), sum(each > LEAST_TRAVEL for each in travels)) < FEWEST_PASSES:
            return Seen((), min(len(landings), FEWEST_PASSES), ahead.path)
        paths = []
        for tick in landings:
            again.wait_until(tick)
            paths.append(again.path)
        first, contacts, passes = longest_run(paths)
        is_whole = contacts * (passes + 2) >= len(paths) and all(map(is_mount, (*paths, ahead.path)))
        mounts = tuple(sorted(paths[first : first + contacts])) if passes and is_whole else ()
        return Seen(mounts, FEWEST_PASSES + passes, ahead.path)

    def try_one(self) -> None:
        chance, parents = self._chance, [*(find.steps for find in self.best.values()), *(b for _, b in self._near)]
        if not parents or chance.random() < FRESH:
            steps = drafted(self.starts[0].hands, self._lenders, chance)
        else:
            steps = changed(chance.choice(parents), self.start.path, chance)
        mounts, landings, end = self._seen(steps, self.starts[0])
        if not mounts:
            self._near = sorted([(landings, steps), *self._near], key=lambda each: -each[0])[:KEPT]
        elif all(map(self.is_wanted, (*mounts, end))) and not cycles_through(self.content, self.start, set(mounts)):
            self._keep_if_best(FoundMove(end, CYCLES[len(mounts) - 1], steps, 0.0), mounts)

    def _keep_if_best(self, find: FoundMove, mounts: tuple[str, ...]) -> None:
        kind, total = (find.path, find.move.verb), 0.0
        to_beat = self.best[kind].cost * len(self.starts) if kind in self.best else float("inf")
        rollouts = Rollouts(self.content, PROBE, script_of(self.content, PROBE, find.steps))
        for start_state in self.starts:
            seen = self._seen(find.steps, start_state)
            total += rollouts.discover(start_state).cost if (seen.mounts, seen.end) == (mounts, find.path) else FAILURE
            if total >= to_beat:
                return
        self.best[kind] = find._replace(cost=total / len(self.starts))
