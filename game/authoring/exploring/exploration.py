"""Explores on every core: scouts try random scripts, and then a search polishes the best that they found.

Nothing here waits, so a screen can drive it.
"""

from collections.abc import Sequence
from statistics import fmean
from time import monotonic

from components.definitions.content import Content
from game.authoring.exploring.finds import FoundMove, Start, id_of, with_find
from game.authoring.exploring.flat_scouting import FlatScout
from game.authoring.exploring.scouting import Scout, scout
from game.authoring.search import PULL, search
from game.authoring.teacher import EXAM_TRIALS, examine
from game.authoring.trials.start_states import start_states
from game.background.worker import report
from game.background.workers import Job, Workers
from systems.chance import split

SCOUTING = 0.3  # the share of the time that goes to scouting
START_STATES = 12


def polish(content: Content, start: Start, find: FoundMove, seconds: float, seed: int) -> FoundMove:
    began, name, extended = monotonic(), id_of(content, start, find), with_find(content, start, find)
    starts = list(start_states(extended, name, seed, START_STATES))
    for best in search(extended, name, find.steps, starts, seed, 0.7, PULL):  # noqa: B007
        report(min(1.0, (monotonic() - began) / seconds), "")
        if monotonic() - began > 0.85 * seconds:
            break
    landed = examine(extended, name, best.steps, seed)
    return find._replace(steps=best.steps, cost=best.cost, seconds=best.lands_after, landed=landed, trials=EXAM_TRIALS)


class Exploration:
    def __init__(
        self, content: Content, start: Start, seconds: float, seed: int, cores: int, kind: type[Scout] = Scout
    ) -> None:
        """`kind` is the scout, which decides whether single moves or cycles are looked for."""
        kind = FlatScout if start.plane == "horizontal" else kind
        self.content, self.start, self._seed, self._workers = content, start, seed, Workers(cores)
        self._most_finds = cores * max(1, round((1 - SCOUTING) * seconds / kind.POLISHING_SECONDS))
        self._polishing_seconds = min(kind.POLISHING_SECONDS, max(0.1, (1 - SCOUTING) * seconds))
        self._scouts = [
            self._workers.submit(scout, kind, content, start, SCOUTING * seconds, split(seed, core))
            for core in range(cores)
        ]
        self._polishers: list[Job[FoundMove]] | None = None

    def update(self) -> tuple[float, str]:
        """Return the share that is done, and a line of progress. Raise whatever a job raised."""
        if self._polishers is None:
            if not all(job.done() for job in self._scouts):
                return SCOUTING * fmean(job.progress[0] for job in self._scouts), self._scouts[0].progress[1]
            self._polishers = [
                self._workers.submit(polish, self.content, self.start, find, self._polishing_seconds, self._seed)
                for find in _best_of([find for job in self._scouts for find in job.result()])[: self._most_finds]
            ]
        shares = [1.0 if job.done() else job.progress[0] for job in self._polishers] or [1.0]
        reliable = sum(find.is_reliable for find in self.finds())
        return SCOUTING + (1 - SCOUTING) * fmean(shares), f"{reliable} land reliably"

    @property
    def is_over(self) -> bool:
        return self._polishers is not None and all(job.done() for job in self._polishers)

    def finds(self) -> list[FoundMove]:
        """Return the finds so far, with the reliable ones first, and among those the best looking."""
        done = [job.result() for job in self._polishers or () if job.done() and not job.cancelled()]
        return sorted(done, key=lambda find: (0 if find.is_reliable else find.trials - find.landed, find.ugliness))

    def stop(self) -> None:
        self._workers.stop()


def _best_of(finds: Sequence[FoundMove]) -> list[FoundMove]:
    """Return the best find of each kind for each mount, best first."""
    best = {(find.path, find.move.verb): find for find in sorted(finds, key=lambda find: -find.ugliness)}
    return sorted(best.values(), key=lambda find: find.ugliness)
