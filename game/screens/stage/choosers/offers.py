"""Offers holds the elements that can be chosen now and their pay, and works them out again only after a change."""

from game.performer.pay import history_by_then, would_pay
from game.performer.pilot import Pilot
from systems.rendering.flat.palette import DIM, GOLD, GOOD, Colour


class Offers:
    def __init__(self, pilot: Pilot) -> None:
        self.pilot = pilot
        self.choices: tuple[str, ...] = ()
        self.page = 0  # This counts page turns, so it can be larger than the number of pages.
        self._priced_at: object = None
        self._history: list[str] = []
        self._prices: dict[str, tuple[str, Colour]] = {}
        self.refresh()

    def refresh(self) -> "Offers":
        pilot, planner = self.pilot, self.pilot.planner
        if (choices := pilot.choices()) != self.choices:
            self.choices, self.page = choices, 0
        if (now := (len(pilot.simulation.log.credits), planner.pick, planner.picks)) != self._priced_at:
            self._priced_at, self._history, self._prices = now, history_by_then(pilot), {}
        return self

    def price(self, name: str) -> tuple[str, Colour]:
        """Return the element's pay as text, and its colour, which is gold if a repeat has cheapened it."""
        if name not in self._prices:
            pay, full = (would_pay(self.pilot.round_state, history, name) for history in (self._history, ()))
            self._prices[name] = (f"+{round(pay, 1):g}" if full else "", GOOD if pay == full else GOLD if pay else DIM)
        return self._prices[name]
