"""This module works out how fresh an element is to the judges, after all that they have been shown."""

from collections import Counter
from collections.abc import Mapping, Sequence

from components.definitions.elements import Element
from components.definitions.rules import Clicks, Round, Rules
from components.events import ALIKE, OVERUSED, REPEAT


def round_scale(round_: Round | None, element: Element | None) -> float:
    """Return the factor that the round gives an element's tags and family. An unnamed mount has neither."""
    if round_ is None:
        return 1.0
    if element is None or not (round_.tags or round_.families):
        return round_.untagged
    scales = [round_.tags[tag] for tag in element.tags if tag in round_.tags]
    scales += [scale for family, scale in round_.families.items() if family == element.family]
    return max(scales, default=round_.untagged)


def _is_asked_for(round_: Round | None, element: Element) -> bool:
    if round_ is None or not (round_.tags or round_.families):
        return False
    return round_scale(round_, element) > round_.untagged


def fair_share(rules: Rules, division: str) -> float:
    """Return the share of a routine that one family may have before the judges tire of it."""
    style = next((style for name, style in rules.divisions.items() if name == division), None)
    return max(rules.clicks.family_share, style.family_share if style else 0.0)


def repeat_share(rules: Clicks, times: int, is_immediate: bool) -> float:
    """Return the share of its clicks that an element earns when it has been shown this many times already."""
    if not times:
        return 1.0
    return rules.immediate_repeat if is_immediate else rules.later_repeats[min(times, len(rules.later_repeats)) - 1]


class Seen:
    """Seen holds a routine so far, so that many elements can be weighed against it cheaply."""

    def __init__(
        self, elements: Mapping[str, Element], rules: Rules, round_: Round | None, division: str, history: Sequence[str]
    ) -> None:
        self._elements, self._clicks, self._round = elements, rules.clicks, round_
        self._allowed = fair_share(rules, division) * rules.clicks.memory
        self._times, self._recent = Counter(history), tuple(history[-rules.clicks.memory :])
        self.names, self.last = frozenset(history), history[-1] if history else ""
        self._families = tuple(elements[name].family if name in elements else None for name in self._recent)
        self._looks = {elements[name].look for name in self._times if name in elements}

    def freshness(self, name: str, first: tuple[str, ...] = ()) -> tuple[float, str]:
        """Return the share of its clicks that an element earns if those in `first` land before it, and why."""
        clicks, element, share, note = self._clicks, self._elements.get(name), 1.0, ""
        looks, families = [], self._families
        if first:
            others = [self._elements[each] for each in first]
            looks = [other.look for other in others]
            families = (*families, *[other.family for other in others])[-clicks.memory :]
        if name in self._times or name in first:
            recent = (self._recent + first)[-clicks.memory :]
            share, note = repeat_share(clicks, self._times[name] + first.count(name), recent[-1] == name), REPEAT
            share *= clicks.recent_repeat if name in recent and recent[-1] != name else 1.0
        elif element is not None and (element.look in self._looks or element.look in looks) and clicks.alike < 1:
            share, note = clicks.alike, ALIKE
        if element is None or not element.family or clicks.overused >= 1:
            return share, note
        over = families.count(element.family) - self._allowed  # the landings that its family has too many
        if over <= 0 or _is_asked_for(self._round, element):
            return share, note
        span = clicks.memory * (1 - clicks.family_share)
        return share * (1 - (1 - clicks.overused) * over / span), note or OVERUSED
