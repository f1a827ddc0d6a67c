"""A simulated person chooses combos from the kit, using only what the screen shows."""

from collections.abc import Sequence, Set

from components.command import TICK_RATE, ticks
from components.definitions.players import Bot
from game.performer.budget import seconds_of_music, seconds_of_spin
from game.performer.guided import Guided
from game.performer.kit import is_combo_waiting, play_combo
from game.performer.offers import RISKS, Offer, offers_of
from game.performer.routes import HOME
from systems.chance import uniform

LOOKS_UP = ticks(2.5)  # A player starts to choose this long before the queue runs out.
NEW_THROW = 3.0  # s in which nothing scores, between the last trick of one throw and the first of the next
LAST_CALL = 3.0  # s before the end of the round, at which anyone goes home
GOAL_CLICKS = 8.0  # extra clicks that a combo is valued at if it has a trick that a goal wants
LOW_GAUGE = 5.0  # s of spin, under which even someone who reads nothing else goes home


def best_offer(offers: Sequence[Offer], is_home: bool, wanted: Set[str] = frozenset()) -> Offer | None:
    """Return the offer that pays most for its time, or None if a new throw would be better."""

    def rate(offer: Offer) -> float:
        danger = RISKS[offer.risk - 1]
        pay = offer.pay + GOAL_CLICKS * (not wanted.isdisjoint(offer.way))
        return pay * (1 - danger) / (offer.seconds + NEW_THROW * (danger + (offer.spin_needed > 1)))

    best = max(offers, key=rate, default=None)
    return best if best is not None and (best.spin_needed <= 1 or is_home) else None


def is_choice_due(guided: Guided) -> bool:
    pilot, now = guided.pilot, guided.pilot.round_state.tick
    is_prompted = guided.follower is not None and not guided.follower.is_over
    return not is_prompted and not is_combo_waiting(pilot) and pilot.planner.free_at(now) - now <= LOOKS_UP


def go_home_if_late(guided: Guided) -> bool:
    """Cut a combo short if the music is about to end, and return whether there is no time for another."""
    pilot = guided.pilot
    is_late = seconds_of_music(pilot) < LAST_CALL
    if is_late and (pilot.destination() != HOME or not all(pick.is_homeward for pick in pilot.planner.picks)):
        pilot.go_home()
    return is_late


def ticks_to_choose(style: Bot, seed: int) -> int:
    return ticks(style.reaction + style.hesitation * (0.5 + uniform(seed, 0)))


def flick(guided: Guided, slot: int | None, wanted: Set[str] = frozenset()) -> None:
    """Flick a slot without reading it, or the best slot if `slot` is None. Go home instead if the spin is low."""
    pilot, now = guided.pilot, guided.pilot.round_state.tick
    is_home = pilot.destination() == HOME
    if slot is None:
        best = best_offer([offer for offer in offers_of(pilot, guided.kit) if offer], is_home, wanted)
        combo = best and best.combo
    else:
        left = seconds_of_spin(pilot, 0.0) - (pilot.planner.free_at(now) - now) / TICK_RATE
        combo = guided.kit[slot] if is_home or left > LOW_GAUGE else None
    if not (combo and play_combo(pilot, combo)):
        pilot.queue_way_home()
