"""Searches until a script lands or the time is up, and tests what it found on trials that it never saw.

Each guess is first made to land from one start state. Only then is it tuned for all of them.
A pattern that goes through several mounts is also learnt one segment at a time.
When every guess has had its turn, the best of them have steps added and taken away.
"""

from collections.abc import Callable, Sequence
from itertools import count
from random import Random
from time import monotonic, sleep
from typing import NamedTuple

from msgspec.structs import replace

from components.definitions.content import Content
from components.string import is_mount
from game.authoring.cycles.learning import learn_cycle
from game.authoring.diagnosis import Diagnosis, diagnose
from game.authoring.guessing.reshaping import reshaped
from game.authoring.local_search import locally_improved
from game.authoring.parameters import Steps
from game.authoring.search import PULL, SearchResult, first_landing, grades, script_of, search, summary
from game.authoring.segments import learn_by_segments, stops_of
from game.authoring.trials.grading import FAILURE
from game.authoring.trials.start_states import start_states
from game.background import worker
from game.background.workers import Workers
from game.choices import Choices
from game.performer.trials import try_elements
from systems.chance import split

START_STATES, EXAM_TRIALS, EXAM_VARY = 24, 20, 0.15
GOOD_ENOUGH, ACCEPTABLE = 19, 15  # fresh trials that must land for the search to stop early, and to succeed
TIDYING = 16  # generations for which the search goes on after the script lands from every start state
SEGMENT_STARTS = 5
PATIENCE = 64  # The search tries another guess after this many generations without progress.
REFINING_PULL = 8  # multiplies PULL when the guess is the author's own script

Report = Callable[[float, str], None]


class Task(NamedTuple):
    content: Content
    name: str
    guesses: Sequence[Steps]
    seconds: float  # With 0, the best guess is tested and nothing is searched for.
    is_refining: bool = False  # If true, the only guess is the author's script, whose steps and poses are kept.


class TeachingResult(NamedTuple):
    steps: Steps
    lands_after: float
    landed: int
    trials: int
    diagnosis: Diagnosis


def examine(content: Content, name: str, steps: Steps, seed: int) -> int:
    """Count the fresh trials that land, each from a wound yo-yo. A mount has to last."""
    element = replace(content.elements[name], script=script_of(content, name, steps))
    with_script = replace(content, elements={**content.elements, name: element})
    seeds = (split(seed, 1, number) for number in range(EXAM_TRIALS))
    trials = (try_elements(with_script, [name], Choices(), EXAM_VARY, each, as_written=name) for each in seeds)
    return sum(name in each.recognised and (each.path == element.end or not is_mount(element.end)) for each in trials)


def _posed_as_written(content: Content, name: str, steps: Steps) -> Content:
    """Give the element's end formation the pose of the author's script, since a search draws the hands to it."""
    places = {key: tuple(step[key]) for step in steps for key in ("throw_hand", "free_hand") if key in step}
    end = content.elements[name].end
    posed = {key: replace(each, **places) for key, each in content.formations.items() if each.path == end}
    return replace(content, formations=content.formations | posed)


class ScriptSearch:
    def __init__(self, task: Task, seed: int, report: Report) -> None:
        self.task, self._seed, self._report, self._began = task, seed, report, monotonic()
        self._name, self._chance, self._content = task.name, Random(seed), task.content
        if task.is_refining:
            self._content = _posed_as_written(task.content, task.name, task.guesses[0])
        self._starts = list(start_states(task.content, task.name, seed, START_STATES))
        graded = [self._graded(guess, 4) for guess in task.guesses]
        self._untried = sorted(graded, key=lambda result: -result.cost)
        self.best = self._graded(self._untried[-1].steps, START_STATES)
        # The first guess is the sketch. It grades badly but has the right steps, so it is always tried second.
        self._untried.remove(graded[0])
        self._untried.insert(-1, graded[0])
        self._tried: list[tuple[float, Steps]] = []  # each script that was searched from, after its final cost

    def _graded(self, steps: Steps, trials: int) -> SearchResult:
        return summary(steps, grades(self._content, self._name, steps, self._starts[:trials]))

    def _has_time(self) -> bool:
        spent = monotonic() - self._began
        self._report(spent / max(self.task.seconds, 1e-9), f"lands {self.best.landed} of {self.best.trials}")
        return spent < self.task.seconds

    def _next_guess(self, turn: int) -> Steps:
        if self._content.elements[self._name].keeps_time and not self.task.is_refining:
            return learn_cycle(self._content, self._name, self._starts, self._chance, self._has_time)
        is_paired = bool(self._content.elements[self._name].second_pattern)
        has_segments = not is_paired and len(stops_of(self._content, self._name)) > 2
        if has_segments and not self.task.is_refining and (turn % 3 != 2) and not self.best.landed:
            some = self._chance.sample(self._starts, min(SEGMENT_STARTS, len(self._starts)))
            if steps := learn_by_segments(self._content, self._name, some, self._chance, self._has_time):
                return steps
        if self._untried:
            return self._untried.pop().steps
        if self.task.is_refining:
            return self.best.steps
        if self._chance.random() < 0.3:
            return self._chance.choice(self.task.guesses)
        _, steps = min(self._chance.choices(self._tried, k=3), key=lambda each: each[0])
        return reshaped(steps, self._diagnosis(steps, 1).stuck, self._chance)

    def _diagnosis(self, steps: Steps, trials: int) -> Diagnosis:
        return diagnose(self._content, self._name, script_of(self._content, self._name, steps), self._starts[:trials])

    def _tune(self, steps: Steps, seed: int) -> SearchResult:
        pull = PULL * (REFINING_PULL if self.task.is_refining else 1)
        tidied, improved, record = 0, 0, float("inf")
        for generation, result in enumerate(search(self._content, self._name, steps, self._starts, seed, 0.8, pull)):
            self.best = min(self.best, result, key=lambda each: each.cost)
            tidied += result.landed == result.trials
            if result.cost < record - 0.02:
                improved, record = generation, result.cost
            if not self._has_time() or tidied > TIDYING or generation - improved > PATIENCE:
                break
        if result.landed < result.trials:
            steps = locally_improved(self._content, self._name, result.steps, self._starts, seed, self._has_time)
            result = self._graded(steps, START_STATES)
            self.best = min(self.best, result, key=lambda each: each.cost)
        return result

    def seek(self) -> TeachingResult:
        landed, examined = 0, None
        for turn in count():
            if not self._has_time() or landed >= GOOD_ENOUGH:
                break
            seed, start = split(self._seed, turn), self._starts[3 * turn % len(self._starts)]
            cost, steps = first_landing(self._content, self._name, self._next_guess(turn), start, seed, self._has_time)
            result = self._tune(steps, seed) if cost < FAILURE else self._graded(steps, START_STATES // 6)
            self._tried.append((min(cost, result.cost), result.steps))
            if not self.best.landed and result.cost < self.best.cost:
                self.best = self._graded(result.steps, START_STATES)
            if self.best is not examined and self.best.landed >= 0.9 * self.best.trials:
                landed, examined = examine(self.task.content, self._name, self.best.steps, self._seed), self.best
        if self.best is not examined:
            landed = examine(self.task.content, self._name, self.best.steps, self._seed)
        return TeachingResult(
            self.best.steps, self.best.lands_after, landed, EXAM_TRIALS, self._diagnosis(self.best.steps, 8)
        )


def _seek(task: Task, seed: int) -> TeachingResult:
    return ScriptSearch(task, seed, worker.report).seek()


def teach(task: Task, seed: int, report: Report, cores: int = 1) -> TeachingResult:
    """Search for a script. Each core has its own seed and share of the guesses, and the first to succeed ends it."""
    if cores == 1 or not task.seconds:
        taught = ScriptSearch(task, seed, report).seek()
    else:
        shares = [task._replace(guesses=task.guesses[core::cores] or task.guesses) for core in range(cores)]
        with Workers(cores) as workers:
            jobs = [workers.submit(_seek, share, seed + core) for core, share in enumerate(shares)]
            done: list[TeachingResult] = []
            while len(done) < cores and not any(each.landed >= GOOD_ENOUGH for each in done):
                sleep(0.05)
                report(*max(job.progress for job in jobs))
                done = [job.result() for job in jobs if job.done()]
        taught = max(done, key=lambda each: (each.landed, each.diagnosis.furthest))
    report(1.0, f"lands {taught.landed} of {taught.trials} fresh trials")
    return taught
