"""Content is everything that the loaded packs define, merged and checked."""

from functools import cached_property
from typing import Annotated

from msgspec import Meta

from components.definitions.base import Definition, Entry
from components.definitions.careers import Career, Goal
from components.definitions.combos import Combo
from components.definitions.elements import Element, Formation
from components.definitions.gear import Physics, YoyoModel
from components.definitions.lessons import Lesson
from components.definitions.looks import Outfit, Palette, Venue
from components.definitions.music import Track
from components.definitions.players import Bot, Feel
from components.definitions.routines import RoutinePlan
from components.definitions.rules import Rules

MOST_ENTRIES = 2_000  # of one kind, in all packs together
AT_MOST = Meta(max_length=MOST_ENTRIES)


class Content(Definition, frozen=True, dict=True):
    """Content holds the entries by id, in load order. Formation ids in elements have been replaced by paths."""

    physics: Physics
    feel: Feel
    yoyos: Annotated[dict[str, YoyoModel], AT_MOST]
    formations: Annotated[dict[str, Formation], AT_MOST]
    elements: Annotated[dict[str, Element], AT_MOST]
    rules: Annotated[dict[str, Rules], AT_MOST]
    music: Annotated[dict[str, Track], AT_MOST]
    bots: Annotated[dict[str, Bot], AT_MOST]
    rivals: Annotated[dict[str, Bot], AT_MOST]
    lessons: Annotated[dict[str, Lesson], AT_MOST]
    outfits: Annotated[dict[str, Outfit], AT_MOST] = {}
    stages: Annotated[dict[str, Venue], AT_MOST] = {}
    palettes: Annotated[dict[str, Palette], AT_MOST] = {}
    routines: Annotated[dict[str, RoutinePlan], AT_MOST] = {}
    combos: Annotated[dict[str, Combo], AT_MOST] = {}
    careers: Annotated[dict[str, Career], AT_MOST] = {}
    goals: Annotated[dict[str, Goal], AT_MOST] = {}

    @cached_property
    def survivors(self) -> dict[str, str]:
        """Return the element that replaces each merged id. An id that some pack defines is that pack's own."""
        elements = self.elements
        return {old: name for name, each in elements.items() for old in each.replaces if old not in elements}

    @property
    def players(self) -> dict[str, Bot]:
        """Return every simulated player. A bot hides a rival that has the same id."""
        return self.rivals | self.bots

    def present_id(self, element: str) -> str:
        return self.survivors.get(element, element)

    def counts_as(self, landed: str, wanted: str) -> bool:
        """Return whether two elements have the same pattern, so that the one that was landed stands in for both."""
        one, other = self.elements.get(landed), self.elements.get(wanted)
        if one is None or other is None:
            return False
        return (one.patterns, one.plane, one.together) == (other.patterns, other.plane, other.together)


# A pack has a folder of entries for each of these kinds.
KINDS: dict[str, type[Entry]] = {
    "yoyos": YoyoModel,
    "formations": Formation,
    "elements": Element,
    "rules": Rules,
    "music": Track,
    "bots": Bot,
    "rivals": Bot,
    "lessons": Lesson,
    "outfits": Outfit,
    "stages": Venue,
    "palettes": Palette,
    "routines": RoutinePlan,
    "combos": Combo,
    "careers": Career,
    "goals": Goal,
}
# These have no bearing on what a Command does, so no replay holds them.
NOT_IN_REPLAYS = tuple(kind for kind in KINDS if kind not in ("yoyos", "formations", "elements", "rules", "music"))
SINGLES: dict[str, type[Entry]] = {"physics": Physics, "feel": Feel}  # Each is one file at the root of a pack.
