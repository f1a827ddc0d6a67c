"""A simulated person packs a kit for an event from the combos that they have."""

from collections.abc import Mapping, Sequence

from components.definitions.combos import KIT_SIZE, Combo
from components.definitions.content import Content
from game.choices import Setup
from game.performer.bots.flicking import NEW_THROW
from game.performer.offers import RISKS, Offer, offer_of
from game.performer.pay import would_pay
from game.performer.pilot import Pilot
from game.staging import build


def packed(content: Content, setup: Setup, combos: Mapping[str, Combo], first: Sequence[str] = ()) -> list[str]:
    """Return a kit's combo ids, starting with `first`. Each further slot gets the combo that adds clicks fastest."""
    pilot = Pilot(build(content, setup))
    offers = {
        name: offer
        for name, combo in combos.items()
        if combo.division == setup.division
        if (offer := offer_of(pilot, combo))
    }
    chosen = [name for name in dict.fromkeys(first) if name in offers][:KIT_SIZE]
    # A kit that is too short for the round has to be repeated, so being quicker than this is worth nothing.
    slot_seconds = content.rules[setup.rules].rounds[str(setup.round)].seconds / KIT_SIZE + NEW_THROW / 2

    def rate(offer: Offer) -> float:
        elements = [each for name in chosen for one in offers[name].way for each in (*content.elements[one].parts, one)]
        pay = would_pay(pilot.round_state, [name for name in elements if content.elements[name].clicks], *offer.way)
        danger = RISKS[offer.risk - 1]
        return pay * (1 - danger) / (max(offer.seconds, slot_seconds) + NEW_THROW * danger)

    while len(chosen) < min(KIT_SIZE, len(offers)):
        chosen.append(max((name for name in offers if name not in chosen), key=lambda name: rate(offers[name])))
    return chosen
