"""Searches over the numbers of a script with CMA-ES."""

import warnings
from collections.abc import Callable, Iterator, Sequence
from statistics import fmean, median
from typing import Any, NamedTuple

import msgspec

from components.definitions.content import Content
from components.definitions.elements import Script
from game.authoring.parameters import Steps, adjusted, parameters_of, value_of
from game.authoring.trials.grading import FAILURE, Grade
from game.authoring.trials.rollouts import Rollouts
from game.authoring.trials.script_runs import grade
from game.authoring.trials.start_states import StartState
from game.packs.linking import linked, repeated

POPULATION = 14
FINALISTS = 5  # the fewest candidates that a race keeps
ELIMINATED = 1000.0  # the cost that a candidate gets for each start state after it is dropped from a race
STARTS_EACH = 4  # start states for each generation. The next generation uses others, to avoid overfitting.
STALE = 30  # The search for a first landing stops after this many generations without progress.
REVIEW_EVERY = 16  # generations between trials in the real simulation
PULL = 0.0008  # the cost of an offset, squared, which keeps parameters that have no effect from drifting


class SearchResult(NamedTuple):
    steps: Steps
    cost: float
    landed: int
    trials: int
    lands_after: float


def script_of(content: Content, name: str, steps: Steps) -> Script:
    script = msgspec.convert(steps, Script)
    return linked(msgspec.structs.replace(content.elements[name], script=script), content).script


def grades(content: Content, name: str, steps: Steps, starts: Sequence[StartState]) -> list[Grade]:
    script = script_of(content, name, steps)
    return [grade(content, name, script, start) for start in starts]


class Variants:
    """Variants grades one script with many values of its parameters, by rollouts where those can do it."""

    def __init__(self, content: Content, name: str, steps: Steps, starts: Sequence[StartState], first: int = 0) -> None:
        """Vary only the steps from the index `first` on."""
        self.content, self.name, self.steps, self.starts = content, name, steps, starts
        self.parameters = [parameter for parameter in parameters_of(steps) if parameter.step >= first]
        script, order = script_of(content, name, steps), repeated(msgspec.convert(steps, Script))
        self._copies = [[at for at, index in enumerate(order) if index == step] for step in range(len(steps))]
        # A script that performs other elements has steps that are not its own, so it needs the real simulation.
        is_quick = len(script) == len(order)
        self._rollouts = Rollouts(content, name, script) if is_quick else None

    def cost(self, offsets: Sequence[float], start: int) -> float:
        if self._rollouts is None:
            script = script_of(self.content, self.name, adjusted(self.steps, self.parameters, offsets))
            return grade(self.content, self.name, script, self.starts[start]).cost
        for parameter, offset in zip(self.parameters, offsets, strict=True):
            self._rollouts.set(parameter, self._copies[parameter.step], value_of(self.steps, parameter, offset))
        return self._rollouts.grade(self.starts[start]).cost

    def race(self, candidates: Sequence[Sequence[float]], costs: list[float], starts: list[int]) -> list[float]:
        """Return the candidates' costs. Only the better half matters to CMA-ES, so each start drops the worst few."""
        costs, running = [cost * len(starts) for cost in costs], list(range(len(candidates)))
        for start in starts:
            for index in running:
                costs[index] += self.cost(candidates[index], start)
            running = sorted(running, key=costs.__getitem__)[: max(FINALISTS, len(running) * 2 // 3)]
            for index in set(range(len(candidates))) - set(running):
                costs[index] += ELIMINATED
        return costs


def summary(steps: Steps, results: list[Grade]) -> SearchResult:
    times = [result.lands_after for result in results if result.landed]
    cost = fmean(result.cost for result in results)
    return SearchResult(steps, cost, len(times), len(results), round(median(times or [1.0]), 2))


def _strategy(parameters: int, spread: float, population: int, seed: int) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it warns on import when matplotlib is missing
        import cma

    options = {"popsize": population, "seed": seed % 2**31 + 1, "verbose": -9, "CMA_diagonal": 20}
    return cma.CMAEvolutionStrategy([0.0] * parameters, spread, options)


def first_landing(
    content: Content, name: str, steps: Steps, start: StartState, seed: int, has_time: Callable[[], bool]
) -> tuple[float, Steps]:
    """Search in large steps from one start state until a few scripts land. Return the lowest cost, and its script."""
    variants = Variants(content, name, steps, [start])
    parameters = variants.parameters
    best = (variants.cost([0.0] * len(parameters), 0), [0.0] * len(parameters))
    if len(parameters) < 2 or best[0] < FAILURE:
        return best[0], steps
    strategy, stale = _strategy(len(parameters), 1.0 + 0.5 * (seed % 4), 2 * POPULATION, seed), 0
    while stale < STALE and has_time():
        candidates = strategy.ask()
        costs = [variants.cost(offsets, 0) for offsets in candidates]
        strategy.tell(candidates, [cost + PULL / 4 * float(x @ x) for cost, x in zip(costs, candidates, strict=True)])
        stale = 0 if min(costs) < best[0] - 0.03 else stale + 1
        best = min(best, *zip(costs, map(list, candidates), strict=True))
        if sum(cost < FAILURE for cost in costs) >= 3:
            break
    return best[0], adjusted(steps, parameters, best[1])


def search(
    content: Content, name: str, steps: Steps, starts: Sequence[StartState], seed: int, spread: float, pull: float
) -> Iterator[SearchResult]:
    """Yield the best script so far after each generation, until the caller stops asking."""
    best = summary(steps, grades(content, name, steps, starts))
    yield best
    variants = Variants(content, name, steps, starts)
    parameters = variants.parameters
    if len(parameters) < 2:
        return
    strategy = _strategy(len(parameters), spread, POPULATION, seed)
    hard: list[int] = []
    for generation in range(1, 100_000):
        some = [(generation * STARTS_EACH + i) % len(starts) for i in range(STARTS_EACH)]
        some[1:1] = [hard[generation % len(hard)]] if hard else []
        candidates = strategy.ask()
        drifts = [pull * float(offsets @ offsets) / spread for offsets in candidates]
        strategy.tell(candidates, variants.race(candidates, drifts, some))
        if generation % REVIEW_EVERY == 0:
            centre = adjusted(steps, parameters, strategy.mean)
            results = grades(content, name, centre, starts)
            hard = [index for index, result in enumerate(results) if not result.landed]
            best = min(best, summary(centre, results), key=lambda result: result.cost)
        yield best
