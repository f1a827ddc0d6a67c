"""A bot with a signature combo opens with it, and tries once more if it is dropped."""

from components.definitions.combos import Combo
from components.definitions.players import Bot
from game.performer.bots.objectives import has_no_use_for_combos
from game.performer.budget import LAST_BIND, seconds_of_music
from game.performer.offers import offer_of
from game.performer.pilot import Pilot
from game.performer.routes import HOME
from systems.clicker import shown

MOST_TRIES = 2


def signature_due(pilot: Pilot, style: Bot, tries: int) -> Combo | None:
    """Return the bot's signature combo if the bot should play it now. It does not if the rules would pay nothing."""
    state = pilot.round_state
    combo = state.content.combos.get(style.signature or "")
    if combo is None or combo.division != state.division or tries >= MOST_TRIES or pilot.here() != HOME:
        return None
    if has_no_use_for_combos(state.round):
        return None
    offer, landed = offer_of(pilot, combo), shown(pilot.simulation.log)
    if offer is None or not offer.pay or offer.seconds > seconds_of_music(pilot) - LAST_BIND:
        return None
    return combo if any(state.content.elements[name].clicks and name not in landed for name in combo.elements) else None
