"""This module suggests a combo for each trick that a goal asks for. The Show me button uses it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, cast

from components.definitions.careers import Goal
from components.definitions.combos import Combo
from components.definitions.content import Content
from components.definitions.counts import Target
from components.definitions.elements import Division
from systems.counting import is_wanted


class Lead(NamedTuple):
    """A Lead is a combo that helps with one of a goal's needs."""

    need: Target
    name: str  # the combo's id, or empty if the combo was made for the goal and has not been saved
    combo: Combo
    tricks: tuple[str, ...]  # the combo's elements that count towards the need


def trick_needs(goal: Goal) -> list[Target]:
    """Return the needs that ask for a trick, or for a kind of trick."""
    return [need for need in goal.needs if need.is_narrowed and need.least and need.count != "misses"]


def tricks_for(content: Content, need: Target, elements: Iterable[str]) -> tuple[str, ...]:
    """Return the elements and their parts that count towards the need. A finale counts only the last that scores."""
    known = [name for name in elements if name in content.elements]
    if need.count == "finale":
        known = [name for name in known if content.elements[name].clicks][-1:]
    landed = (each for name in known for each in (*content.elements[name].parts, name))
    return tuple(dict.fromkeys(name for name in landed if is_wanted(need, content, name)))


def lead_for(
    content: Content, need: Target, division: str, combos: Mapping[str, Combo], slots: Iterable[str]
) -> Lead | None:
    """Return the combo that does most for the need. A tie goes to one in the kit's `slots`, then to the shortest.

    A named trick that is in none of the combos is offered as a combo by itself, since no element is ever locked.
    """
    carried = set(slots)
    leads = [Lead(need, name, combo, tricks_for(content, need, combo.elements)) for name, combo in combos.items()]

    def merit(lead: Lead) -> tuple[float, bool, int]:
        return min(need.least, len(lead.tricks)), lead.name in carried, -len(lead.combo.elements)

    if best := max((lead for lead in leads if lead.tricks), key=merit, default=None):
        return best
    name = content.present_id(need.element or "")
    if (element := content.elements.get(name)) is None or not element.script:
        return None
    alone = Combo(
        name=element.name, description=element.description, division=cast(Division, division), elements=(name,)
    )
    return Lead(need, "", alone, (name,))
