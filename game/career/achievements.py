"""A player's progress is worked out entirely from their journal, so there is nothing else to save."""

from collections import defaultdict
from itertools import pairwise

from components.definitions.careers import Career, CareerEvent
from components.definitions.content import Content
from game.career.events import event_key
from game.storage.journal import Journal


class Achievements:
    """A player's goals, medals and best places, by event key. Rounds outside any event are under the empty key."""

    def __init__(self, journal: Journal) -> None:
        self.goals: defaultdict[str, set[str]] = defaultdict(set)
        self.medals: defaultdict[str, int] = defaultdict(int)
        self.places: dict[str, int] = {}
        for result in journal.results:
            self.goals[result.event].update(result.goals)
            self.medals[result.event] = max(self.medals[result.event], result.medals)
        for placing in journal.placings:
            self.places[placing.event] = min(placing.place, self.places.get(placing.event, placing.place))
        self.every_goal: set[str] = set().union(*self.goals.values())

    def stars(self, key: str, event: CareerEvent) -> int:
        goals, medals = self.goals[key].intersection(event.goals), min(self.medals[key], len(event.medals))
        return len(goals) + medals + bool(event.field and self.places.get(key) == 1)

    def stars_in(self, name: str, career: Career, tier: str) -> int:
        return sum(self.stars(event_key(name, event), each) for event, each in career.events_of(tier).items())

    def cleared(self, name: str, career: Career) -> list[str]:
        return [key for key, tier in career.tiers.items() if self.stars_in(name, career, key) >= tier.to_clear]

    def open_tiers(self, name: str, career: Career) -> list[str]:
        """Return the first tier, and each tier that follows a cleared one.

        A tier in which the player has stars stays open too, even if a pack has changed what the one before needs.
        """
        cleared, keys = self.cleared(name, career), list(career.tiers)
        unlocked = {*keys[:1], *(key for before, key in pairwise(keys) if before in cleared)}
        return [key for key in keys if key in unlocked or self.stars_in(name, career, key)]

    def prizes_to_win(self, content: Content) -> set[str]:
        """Return the ids of the palettes that are prizes of tiers which the player has not cleared."""
        won, offered = set(), set()
        for name, career in content.careers.items():
            offered |= {tier.prize for tier in career.tiers.values() if tier.prize}
            won |= {career.tiers[key].prize for key in self.cleared(name, career)}
        return offered - won
