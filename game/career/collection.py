"""This module works out from a player's journal which combos they have yet to win in a career."""

from collections.abc import Iterator

from components.definitions.careers import CareerEvent
from components.definitions.content import Content
from components.definitions.players import Bot
from game.career.achievements import Achievements
from game.career.events import event_key
from game.storage.journal import Journal


def rival_of(content: Content, event: CareerEvent) -> Bot | None:
    """Return the event's rival, or None if it names none or its field leaves that rival out."""
    return content.players.get(event.rival or "") if event.rival in event.field else None


def _sources(content: Content, journal: Journal) -> Iterator[tuple[str, str, bool]]:
    """Yield each combo that a career gives, with what has to be done for it and whether the player has done that."""
    won, placings = Achievements(journal), journal.placings
    for name, career in content.careers.items():
        open_tiers = won.open_tiers(name, career)
        for key, tier in career.tiers.items():
            for combo in tier.brings:
                yield combo, f"Reach “{tier.name}” in {career.name} to win it.", key in open_tiers
            for event_id, event in career.events_of(key).items():
                if (rival := rival_of(content, event)) and rival.signature:
                    own = (each for each in placings if each.event == event_key(name, event_id))
                    source = f"Beat {rival.name} at {event.name} to win it."
                    yield rival.signature, source, any(each.has_beaten(rival.name) for each in own)


def combos_to_win(content: Content, journal: Journal) -> dict[str, str]:
    """Return each combo that the player lacks, with the first way to win it. Nobody lacks a combo of the first kit."""
    sources, lacking = list(_sources(content, journal)), dict[str, str]()
    held = {name for name, _, is_done in sources if is_done}
    for name, source, _ in sources:
        if name not in held and name in content.combos and content.combos[name].slot is None:
            lacking.setdefault(name, source)
    return lacking
