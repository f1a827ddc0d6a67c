"""A Trial really plays a combo from a fresh throw, as one flick does, and says what came of it."""

from math import fsum
from typing import NamedTuple

from components.command import TICK_RATE, Command, ticks
from components.definitions.combos import Combo
from components.definitions.content import Content
from components.definitions.players import Level
from components.music import BEATS_PER_BAR
from game.choices import Setup
from game.performer.guided import Guided
from game.performer.kit import play_combo
from game.performer.offers import ON_THE_GRID, offer_of
from game.routines.stepping import VERDICT_TICKS
from game.staging import build
from systems.chance import normal
from systems.music import beat_at

USUAL_BAR = 2.0  # s, at 120 beats a minute
LONGEST = ticks(120)


class Verdict(NamedTuple):
    fault: str  # It is empty if every element landed, and the yo-yo then came home.
    at_fault: int | None = None  # the index of the element to blame, if it is one of the combo's own
    clicks: float = 0.0  # This and the lengths leave out the way to the combo and the way home.
    seconds: float = 0.0
    bars: float = 0.0  # of the music that it was tried to
    spin_needed: float = 0.0  # as a share of what a fresh throw has to spare


def bars_of(content: Content, combo: Combo) -> int:
    """Estimate the nearest whole number of bars at 120 beats a minute, without playing the combo."""
    known = [content.elements[name] for name in combo.elements if name in content.elements]
    return max(1, round(fsum(element.seconds + ON_THE_GRID for element in known) / USUAL_BAR))


def clicks_of(content: Content, name: str) -> int:
    """Return the clicks of an element and its parts, before any rule about repeats. An unknown element has none."""
    element = content.elements.get(name)
    return 0 if element is None else element.clicks + sum(content.elements[part].clicks for part in element.parts)


class Trial:
    """The owner either steps the simulation with `command`, or calls `advance`."""

    def __init__(
        self, content: Content, setup: Setup, combo: Combo, level: Level = "normal", error: float = 0.0
    ) -> None:
        """Queue the combo in a new simulation. `error` is the standard deviation of the presses, in seconds."""
        self.setup, self.combo, self._error = setup, combo, error
        self.simulation = build(content, setup)
        self._guided = Guided(self.simulation, level=level)
        pilot = self._pilot = self._guided.pilot
        self._offer = offer_of(pilot, combo)
        play_combo(pilot, combo)
        self._way = pilot.planner.queue
        self._lead_in = len(self._way) - len(combo.elements)
        self._began = 0  # the tick at which the hands were free for the combo's first element
        self._ended: int | None = None
        self._failed: int | None = None  # an index into the way
        self._idle = 0

    @property
    def index(self) -> int:
        """Return the index of the element that was begun last. It is negative on the way to the combo."""
        return self._pilot.planner.begun - self._lead_in - 1

    @property
    def has_ended(self) -> bool:
        """Return whether the combo itself is over. The way home comes after that."""
        return self._ended is not None

    @property
    def is_over(self) -> bool:
        return self._idle > VERDICT_TICKS or self._pilot.round_state.tick > LONGEST

    def command(self) -> Command:
        pilot, timing = self._pilot, self._guided.timing
        planner, now = pilot.planner, pilot.round_state.tick
        if (cue := timing.next) is not None:
            stray = self._error * normal(self.setup.seed, len(timing.marks)) if self._error else 0.0
            if now >= (moment := cue.tick + stray * TICK_RATE):
                timing.play(cue, moment)
        if self.index < 0 and (planner.pick is not None or not self._lead_in):
            self._began = now
        if self._ended is None and (not planner.is_busy or (planner.pick is None and pilot.is_stuck())):
            self._ended = now
            if pilot.failures or planner.begun < len(self._way):
                self._failed = max(0, planner.begun - 1)
            pilot.go_home()
        self._idle = 0 if planner.is_busy and not pilot.is_stuck() else self._idle + 1
        return self._guided.command()

    def advance(self, most: int = 2 * LONGEST, until: int | None = None) -> None:
        """Play at most this many ticks. Stop early at the end, or when the element at the index `until` begins."""
        for _ in range(most):
            if self.is_over or (until is not None and self.index >= until):
                return
            self.simulation.step(self.command())

    def verdict(self) -> Verdict:
        """Play whatever is left, and return the outcome."""
        self.advance()
        pilot, log, content = self._pilot, self.simulation.log, self._pilot.content
        if missing := [name for name in self.combo.elements if name not in content.elements]:
            return Verdict(f"it needs {missing[0]}, which no loaded pack has")
        if self._offer is None:
            return Verdict("it cannot be played with this yo-yo under these rules")
        if self._ended is None:  # The yo-yo died in the middle of an element.
            self._ended, self._failed = pilot.round_state.tick, max(0, pilot.planner.begun - 1)
        seen = [credit.landing.element for credit in log.credits]
        for index, name in enumerate(self._way):
            element, own = content.elements[name], index - self._lead_in if index >= self._lead_in else None
            match = next((at for at, each in enumerate(seen) if content.counts_as(each, name)), None)
            if index == self._failed:
                return Verdict(f"{element.name} does not land", own)
            if element.clicks and match is None:
                return Verdict(f"the judges do not see {element.name}", own)
            seen = seen[match + 1 :] if element.clicks and match is not None else seen
        is_clean = not (pilot.failures or pilot.is_knotted() or pilot.is_stuck() or log.misses)
        music = self.simulation.music
        return Verdict(
            "" if is_clean else "the yo-yo does not get home cleanly afterwards",
            clicks=fsum(credit.worth for credit in log.credits if self._began < credit.landing.tick <= self._ended),
            seconds=(self._ended - max(0, self._began)) / TICK_RATE,
            bars=(beat_at(music, self._ended) - beat_at(music, max(0, self._began))) / BEATS_PER_BAR,
            spin_needed=self._offer.spin_needed,
        )
