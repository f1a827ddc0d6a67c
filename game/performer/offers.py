"""An Offer is what a slot of the kit shows. This module works out each combo's pay, length, spin and risk."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from components.command import TICK_RATE
from components.definitions.combos import Combo
from components.definitions.players import Inputs
from components.string import IN_HAND
from game.performer.budget import decay_in, seconds_of_music, seconds_of_spin
from game.performer.kit import way_through
from game.performer.pay import Prices, history_by_then
from game.performer.pilot import Pilot
from game.performer.routes import HOME, Routes, Spot, after
from game.performer.timing.odds import odds_of

THROW_SECONDS = 13.0  # of spin that a fresh throw has to spare; it is 14 in 1A and 11 in 4A
ON_THE_GRID = 0.1  # s that an element waits for its half-beat, on average
SPIN_MARGIN = 0.25  # the reserve for the player's rough notes, as a share of the least spin that gets home
ORDINARY_ERROR = 0.038  # s, the deviation of a practised person's presses
RISKS = (0.0, 0.05, 0.12, 0.22, 0.35)  # for each risk from 1 to 5, the least chance that such a person drops it


class Offer(NamedTuple):
    """An Offer says what a combo would pay and cost if it were chosen now."""

    combo: Combo
    way: tuple[str, ...]  # the elements that lead to its start, and then its own
    pay: float  # the clicks that the judges would give for the elements that land before the music ends
    seconds: float
    spin_needed: float  # as a share of what will be left to spare; above 1, the yo-yo would not get home afterwards
    risk: int  # from 1 to 5; see RISKS
    fits_music: bool  # whether it and the way home would be over before the round is


class Leg(NamedTuple):
    """A Leg is one element of a way. Its fields are all in seconds."""

    fresh_spin: float  # the spare spin that it gives if it is a throw, and otherwise 0
    seconds: float
    seconds_home: float  # from where it ends


class Course(NamedTuple):
    """A Course holds the facts about a way that do not change during a round, so that they can be cached."""

    legs: tuple[Leg, ...]
    seconds: float
    risk: int


@lru_cache(maxsize=512)
def _odds(routes: Routes, name: str, inputs: Inputs, widening: float) -> float:
    return odds_of(routes.elements[name], inputs, ORDINARY_ERROR, widening)


@lru_cache(maxsize=512)
def _course(routes: Routes, here: Spot, way: tuple[str, ...], inputs: Inputs, widening: float) -> Course:
    legs, odds = [], 1.0
    for name in way:
        element, is_throw = routes.elements[name], here == HOME or bool(here.loop)  # A loop renews its spin.
        here, odds = after(element, here), odds * _odds(routes, name, inputs, widening)
        fresh = is_throw * THROW_SECONDS / decay_in(element.plane)
        legs.append(Leg(fresh, element.seconds, routes.seconds(routes.way_home(here))))
    seconds = fsum(leg.seconds + ON_THE_GRID for leg in legs)
    return Course(tuple(legs), seconds, sum(1 - odds >= least for least in RISKS))


def _in_time(routes: Routes, way: tuple[str, ...], left: float) -> Iterator[str]:
    """Yield the elements of a way that would land within so many seconds."""
    for name in way:
        element = routes.elements[name]
        if min(element.lands_after, element.seconds) < left:
            yield name
        left -= element.seconds + ON_THE_GRID


def _spin_needed(course: Course, spare: float, used: float) -> float:
    """Return the largest share of the spare spin that is needed to get home from any point of a course.

    `spare` is the seconds of spin that there are now, and `used` is how many of them the queue will take first.
    """
    needed = 0.0
    for fresh, seconds, seconds_home in course.legs:
        if fresh:
            spare, used = fresh, 0.0
        used = used + seconds + ON_THE_GRID
        needed = max(needed, (used + seconds_home) / max(0.1, spare))
    return needed


def offers_of(pilot: Pilot, combos: Sequence[Combo | None], prices: Prices | None = None) -> list[Offer | None]:
    """Return the offer of each combo, or None for an empty slot and for a combo that cannot be done.

    A caller that asks often can keep its own `prices`, so that a pay is not worked out twice.
    """
    would_pay = (prices or Prices(pilot.round_state)).would_pay
    routes, planner, now = pilot.routes, pilot.planner, pilot.round_state.tick
    here, history, music = pilot.destination(), history_by_then(pilot), seconds_of_music(pilot)
    widening = pilot.difficulty.widening if pilot.difficulty else 1.0
    busy, spare = (planner.free_at(now) - now) / TICK_RATE, seconds_of_spin(pilot, SPIN_MARGIN)
    if any(routes.elements[name].start == IN_HAND for name in (planner.current, *planner.queue) if name):
        spare = THROW_SECONDS

    def offer(combo: Combo | None) -> Offer | None:
        if combo is None or not (way := way_through(routes, here, combo)):
            return None
        course = _course(routes, here, way, pilot.feel.inputs, widening)
        pay = would_pay(history, *_in_time(routes, way, music - busy))
        needed = _spin_needed(course, spare, busy)
        fits_music = busy + course.seconds + course.legs[-1].seconds_home <= music
        return Offer(combo, way, pay, course.seconds, needed, course.risk, fits_music)

    return [offer(combo) for combo in combos]


def offer_of(pilot: Pilot, combo: Combo) -> Offer | None:
    return offers_of(pilot, [combo])[0]
