"""The Planner tracks the current element and the queue. Its fields are immutable, so `copy` gives a twin."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from components.command import ticks
from components.definitions.combos import Combo
from components.definitions.elements import Element, Script
from game.performer.routes import HOME, Routes, Spot, after
from game.performer.timing.cues import Cue

AT_ONCE = -(2**31)


class Scheduled(NamedTuple):
    """A Scheduled says when and how a pick will be performed. See scheduling.py."""

    start: int  # a tick
    script: Script
    end: int  # the tick at which the hands are forecast to finish
    cues: tuple[Cue, ...] = ()


class Pick(NamedTuple):
    """A Pick is an element that has been queued, with how it is to be performed."""

    name: str
    not_before: int = AT_ONCE  # a tick
    is_pushed: bool = False
    is_prompted: bool = False  # whether a routine queued it, in which case the player may overrule it
    power: float | None = None  # of a throw; None for the pilot's own
    then: str | None = None  # the element that will use a throw's swing, if that is known
    opens: Combo | None = None  # the combo that it is the first pick of
    is_homeward: bool = False  # The bind button chose it, so it asks only for the notes that it cannot do without.
    scheduled: Scheduled | None = None
    step: int | None = None  # its place in a routine
    is_hurried: bool = False  # It is not put off to land on the grid, though its notes are still on it.

    @property
    def start(self) -> int:
        return self.not_before if self.scheduled is None else self.scheduled.start


@dataclass(slots=True)
class Planner:
    routes: Routes
    picks: tuple[Pick, ...] = ()  # waiting their turn
    pick: Pick | None = None  # under way
    began: int = 0  # the tick at which the current element began
    begun: int = 0  # how many elements have been begun
    going_to: Spot = HOME  # where the current element ends
    cues: tuple[Cue, ...] = ()  # of the picks that have been scheduled, in order, with some that are past

    @property
    def queue(self) -> tuple[str, ...]:
        return tuple(pick.name for pick in self.picks)

    @property
    def current(self) -> str | None:
        return None if self.pick is None else self.pick.name

    @property
    def is_busy(self) -> bool:
        return self.pick is not None or bool(self.picks)

    @property
    def element(self) -> Element | None:
        return None if self.pick is None else self.routes.elements[self.pick.name]

    def destination(self, here: Spot, with_prompted: bool = False) -> Spot:
        """Return where the current element and the queue end. Picks that a routine prompted are usually left out."""
        there = here if self.pick is None else self.going_to
        for pick in self.picks:
            if with_prompted or not pick.is_prompted:
                there = after(self.routes.elements[pick.name], there)
        return there

    def free_at(self, tick: int) -> int:
        """Estimate the tick at which the current element and the whole queue will be over. `tick` is now."""
        if self.pick is not None:
            usual = self.began + ticks(self.routes.elements[self.pick.name].seconds)
            tick = max(tick, usual if self.pick.scheduled is None else self.pick.scheduled.end)
        for pick in self.picks:
            usual = max(tick, pick.not_before) + ticks(self.routes.elements[pick.name].seconds)
            tick = usual if pick.scheduled is None else pick.scheduled.end
        return tick

    def add(self, way: Iterable[str | Pick]) -> None:
        self.picks += tuple(Pick(each) if isinstance(each, str) else each for each in way)

    def schedule(self, index: int, pick: Pick, scheduled: Scheduled, tick: int) -> None:
        self.picks = (*self.picks[:index], pick._replace(scheduled=scheduled), *self.picks[index + 1 :])
        self.cues = (*(cue for cue in self.cues if cue.closes >= tick - 1), *scheduled.cues)

    def keep(self, count: int) -> None:
        """Drop all but the first `count` picks, with their cues."""
        dropped = {cue for pick in self.picks[count:] if pick.scheduled for cue in pick.scheduled.cues}
        self.picks, self.cues = self.picks[:count], tuple(cue for cue in self.cues if cue not in dropped)

    def take_back(self) -> None:
        """Drop the last pick."""
        self.keep(max(0, len(self.picks) - 1))

    def overrule(self) -> None:
        """Drop the picks that a routine has queued."""
        self.keep(sum(not pick.is_prompted for pick in self.picks))

    def clear(self) -> None:
        self.keep(0)

    def begin_next(self, here: Spot, tick: int) -> None:
        pick, self.picks = self.picks[0], self.picks[1:]
        self.pick, self.began, self.going_to = pick, tick, after(self.routes.elements[pick.name], here)
        self.begun += 1

    def finish(self, has_failed: bool) -> None:
        self.pick = None
        if has_failed:
            self.picks, self.cues = (), ()
