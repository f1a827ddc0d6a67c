"""Everything that the loaded packs define, merged and checked."""

from components.definitions.base import Entry, Table
from components.definitions.elements import Element, Formation
from components.definitions.gear import Physics, YoyoModel
from components.definitions.lessons import Lesson
from components.definitions.music import Track
from components.definitions.players import Bot, Feel
from components.definitions.rules import Rules


class Content(Table, frozen=True):
    """Entries by id, in load order. Every place in an element is a path by now, never a formation's id."""

    physics: Physics
    feel: Feel
    yoyos: dict[str, YoyoModel]
    formations: dict[str, Formation]
    elements: dict[str, Element]
    rules: dict[str, Rules]
    music: dict[str, Track]
    bots: dict[str, Bot]
    rivals: dict[str, Bot]
    lessons: dict[str, Lesson]


# A pack has a folder for each of these kinds, and at most one file at its root for each of the next.
KINDS: dict[str, type[Entry]] = {
    "yoyos": YoyoModel,
    "formations": Formation,
    "elements": Element,
    "rules": Rules,
    "music": Track,
    "bots": Bot,
    "rivals": Bot,
    "lessons": Lesson,
}
SINGLES: dict[str, type[Entry]] = {"physics": Physics, "feel": Feel}
