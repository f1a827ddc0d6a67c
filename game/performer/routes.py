"""This module treats formations and elements as a map, and finds what can be done and the ways between spots."""

from collections import deque
from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.elements import SETTLING_SECONDS, Element, Loop, suits
from components.definitions.rules import Style
from components.string import IN_HAND, is_mount, side_by_side, starts_for
from components.yoyo import Gear
from game.packs.loading import plain_content
from game.performer.hands.pacing import stretched

RISK_SECONDS = 0.6  # In choosing the easiest way, each click of difficulty counts as this many seconds.
NO_RISK_SECONDS = 100.0  # This replaces RISK_SECONDS for a way that should avoid all risk.
LEAST_LIP = 0.001  # m of inner rim that a cup needs, or a thumb slides out from under it

Way = tuple[str, ...]  # the ids of elements, each of which starts where the one before it ends


class Spot(NamedTuple):
    """A Spot is where a string is on the map. In the hand the plane is None, since it is still to be chosen."""

    path: str
    plane: str | None
    loop: Loop | None = None  # that the hands keep up; the judges see only an open string


HOME = Spot(IN_HAND, None)


def spot(path: str, plane: str | None, loop: Loop | None = None) -> Spot:
    return HOME if path == IN_HAND else Spot(path, plane, loop)


def after(element: Element, before: Spot) -> Spot:
    return spot(element.end, before.plane or element.plane or "side", element.loop_after)


def fits(element: Element, here: Spot) -> bool:
    is_there = element.start in starts_for(here.path) and element.loop_before == here.loop
    return is_there and suits(element.plane, here.plane)


class Itinerary(NamedTuple):
    """An Itinerary lists some elements in order, each after the easiest way to its start."""

    way: Way
    is_whole: bool  # If not, the way stops short of an element that cannot be done.


class Exit(NamedTuple):
    """An Exit is an element that can be done from some spot, with what follows from doing it."""

    name: str
    there: Spot
    difficulty: int  # in clicks, with half of its parts'
    seconds_home: float  # from there, with time to settle after each element


class Abilities(NamedTuple):
    """Abilities are what matters about a yo-yo in deciding which elements it can do."""

    responsive: bool
    tips: str  # the fingertips and thumbs that its cups can rest on


def abilities_of(gear: Gear) -> Abilities:
    return Abilities(gear.responsive, "TF" * (gear.cup_radius > 0) + "HG" * (gear.cup_lip >= LEAST_LIP))


class Routes:
    """Routes holds the elements that have a script and suit the gear in hand, in the order of their slots."""

    def __init__(self, content: Content, yoyo: Abilities, division: str, style: Style, stretch: float = 1.0) -> None:
        def is_playable(name: str, element: Element) -> bool:
            if any(step.tip and step.tip not in yoyo.tips for step in element.script):
                return False
            if element.yoyo is not None:  # It needs only the right gear, so it can be done in any division.
                suits_gear = (
                    content.yoyos[element.yoyo].responsive == yoyo.responsive and style.strings[0] == "slipknot"
                )
                return suits_gear and (len(style.strings) > 1 or not element.together)
            return element.division == division or name in style.borrows

        ordered = sorted(content.elements.items(), key=lambda item: (item[1].order, item[0]))
        playable = ((name, each) for name, each in ordered if each.script and is_playable(name, each))
        self.elements = {name: stretched(each, stretch) for name, each in playable}
        base = plain_content().elements
        # The elements whose scripts are not the base pack's, and so were not tuned along with those that lead to them.
        self.from_packs = {name for name, each in ordered if name not in base or each.script != base[name].script}
        self.ends = {element.end for element in self.elements.values()}
        self.survivors = content.survivors
        self.numbers = {name: number for number, name in enumerate(self.elements)}
        self._starting: dict[str, list[str]] = {}
        for name, element in self.elements.items():
            self._starting.setdefault(element.start, []).append(name)
        self._content, self.is_mirrored = content, style.mirrored
        self._exits: dict[Spot, list[Exit]] = {}
        self._lead_ins: dict[tuple[Spot, str, str | None, Loop | None], Way | None] = {}
        self._choices: dict[Spot, tuple[str, ...]] = {}
        self._steps: dict[tuple[Spot, float], list[tuple[str, Spot, float]]] = {}
        self._ways: dict[tuple[Spot, float], dict[Spot, Way]] = {}

    def lacing(self, paths: Sequence[str]) -> str:
        """Return the strings' paths side by side if some element starts from that, and otherwise the first one's."""
        return both if paths[1:] and (both := side_by_side(paths)) in self._starting else paths[0]

    def choices(self, here: Spot) -> tuple[str, ...]:
        if here not in self._choices:
            near = (name for start in starts_for(here.path) for name in self._starting.get(start, ()))
            fitting = (name for name in near if fits(self.elements[name], here))
            self._choices[here] = tuple(sorted(fitting, key=self.numbers.__getitem__))
        return self._choices[here]

    def exits(self, here: Spot) -> list[Exit]:
        """Return the choices after which there is a way home, leaving out any that only goes home and earns nothing."""
        if here not in self._exits:
            self._exits[here] = []
            for name in self.choices(here):
                element = self.elements[name]
                way_home = self.way_home(there := after(element, here))
                if way_home if there != HOME else element.clicks:
                    parts = sum(self._content.elements[part].clicks for part in element.parts)
                    seconds_home = self.seconds_until_home((), there)
                    self._exits[here].append(Exit(name, there, element.clicks + parts // 2, seconds_home))
        return self._exits[here]

    def _steps_from(self, here: Spot, risk: float) -> list[tuple[str, Spot, float]]:
        """Return each choice with its end and its cost, except those made of parts, which lead to the same end."""
        if (here, risk) not in self._steps:
            elements = ((name, self.elements[name]) for name in self.choices(here))
            self._steps[here, risk] = [
                (name, after(each, here), each.lands_after + risk * each.clicks)
                for name, each in elements
                if not each.parts
            ]
        return self._steps[here, risk]

    def ways_from(self, here: Spot, risk: float = RISK_SECONDS) -> dict[Spot, Way]:
        """Return the easiest way to every reachable spot, easiest first, by Dijkstra's algorithm."""
        if (here, risk) not in self._ways:
            ways: dict[Spot, Way] = {}
            frontier: list[tuple[float, Way, Spot]] = [(0.0, (), here)]
            while frontier:
                cost, way, there = heappop(frontier)
                if there in ways:
                    continue
                ways[there] = way
                for name, end, step in self._steps_from(there, risk):
                    if end not in ways:
                        heappush(frontier, (cost + step, (*way, name), end))
            self._ways[here, risk] = ways
        return self._ways[here, risk]

    def way_to_start(self, here: Spot, element: Element) -> Way | None:
        """Return the easiest way to the element's start, or from the hand the throw whose swing it needs."""
        throw = self.elements.get(element.opens_with or "")
        if here == HOME and throw is not None and fits(throw, HOME) and fits(element, after(throw, HOME)):
            return (element.opens_with or "",)
        if (key := (here, element.start, element.plane, element.loop_before)) not in self._lead_ins:
            ways = self.ways_from(here).items()
            self._lead_ins[key] = next((way for there, way in ways if fits(element, there)), None)
        return self._lead_ins[key]

    def itinerary(self, names: Iterable[str], here: Spot = HOME) -> Itinerary:
        way: Way = ()
        for name in names:
            element = self._content.elements.get(name)
            lead_in = None if element is None else self.way_to_start(here, element)
            if lead_in is None or name not in self.elements:
                return Itinerary(way + (lead_in or ()), False)
            way, here = (*way, *lead_in, name), self.end_of((*lead_in, name), here)
        return Itinerary(way, True)

    def end_of(self, way: Iterable[str], here: Spot) -> Spot:
        for name in way:
            here = after(self.elements[name], here)
        return here

    def seconds_until_home(self, way: Way, here: Spot) -> float:
        """Return how long this way and then the way home take, with time to settle after each element."""
        whole = (*way, *self.way_home(self.end_of(way, here)))
        return self.seconds(whole) + SETTLING_SECONDS * len(whole)

    def way_home(self, here: Spot) -> Way:
        return self.ways_from(here).get(HOME, ())

    def sure_way_home(self, here: Spot) -> Way:
        """Return a way home that uses elements with no timed input wherever possible."""
        return self.ways_from(here, NO_RISK_SECONDS).get(HOME, ())

    def way_to_a_mount(self) -> Way:
        """Return the way from the hand to the easiest mount, which is empty if there is none."""
        return next((way for there, way in self.ways_from(HOME).items() if is_mount(there.path)), ())

    def seconds(self, way: Way) -> float:
        total = 0.0  # The built-in `sum` rounds floats differently from Python 3.12 on.
        for name in way:
            total += self.elements[name].lands_after
        return total


_recent: deque[tuple[Content, tuple[object, ...], Routes]] = deque(maxlen=6)


def routes_of(content: Content, yoyo: Gear, division: str, style: Style, stretch: float = 1.0) -> Routes:
    """Return cached Routes, so that pilots with the same elements and gear share the ways already found."""
    gear = (abilities_of(yoyo), division, style, stretch)
    for earlier, its_gear, routes in _recent:
        if earlier.elements is content.elements and earlier.yoyos is content.yoyos and its_gear == gear:
            return routes
    _recent.appendleft((content, gear, Routes(content, *gear)))
    return _recent[0][2]
