"""A bot chooses its next element by searching a few elements deep, over a short list at each formation.

Drawing up the lists reads each element a fixed number of times, and the search never sees the rest.
So the cost grows in step with the repertoire, and not as its cube.
"""

from collections.abc import Iterator, Mapping
from operator import itemgetter
from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.elements import MOST_CLICKS
from components.definitions.players import Bot
from components.definitions.rules import Clicks
from game.performer.budget import decay_in
from game.performer.routes import HOME, Routes, Spot
from systems.chance import uniform
from systems.clicker import value_of
from systems.freshness import Seen

LOOK_AHEAD = 3  # elements
SHORT_LIST = 5  # elements from each formation
PER_DESTINATION = 2  # the most of those that may end in one formation, so that the list keeps some ways to elsewhere
RANDOMNESS = 0.25  # the share by which chance may raise an element's appeal, so that no two routines are alike
REGENERATED = 10.0  # s of spare spin that regenerating leaves
TO_REGENERATE = 2.0  # s of spare spin that regenerating needs, or the yo-yo would go out again too weakly
WORTH_RENEWING = 0.4  # Regenerating for less than this share of its clicks is no better than a new throw.

# A trick that the bot is saving, or that would pay nothing, keeps a little worth, since any trick is better than none.
SAVED, STALE = 0.02, 0.005  # shares of its usual worth

# A way is rated by its clicks over its seconds. Each of these drawbacks is counted as so many more seconds.
SPOILING = 3.0  # each click of a saved trick, so that it is not spent on the way to another
MISS_SECONDS = 6.0  # a miss, with the click and the marks that it loses
DULLNESS = 2.0  # each second in which the yo-yo hangs still
WIND_UP = 4.0  # coming off to the open string, from which the next trick has to build up a swing
LOST_SPIN = 1.0  # each second's worth of extra spin that an element uses, since a new throw takes time

RATE = itemgetter(0)
Planned = tuple[str, ...]  # the scoring elements on a way so far
Tally = tuple[float, float, float, float]  # a way's gain, seconds and cost so far, and the second when spin runs out
Rated = tuple[float, tuple[str, ...]]  # what a few elements earn for each second, and those elements


class Option(NamedTuple):
    name: str
    there: Spot
    seconds: float  # until the next can start
    cost: float  # those seconds, with the charges for its drawbacks
    seconds_home: float  # from there
    preference: float  # what the bot's tastes and chance multiply its clicks by
    worth: float  # if it comes next
    renews: bool  # whether it leaves the yo-yo out with fresh spin


class Taste(NamedTuple):
    """Taste holds the inputs that stay the same throughout one decision."""

    content: Content
    routes: Routes
    style: Bot
    clicks: Clicks
    division: str
    saved: frozenset[str] = frozenset()  # the elements that the bot is keeping for later in the round
    odds: Mapping[str, float] = {}  # of landing each element; one that is left out is sure
    scales: Mapping[str, float] = {}  # of each element's worth, by the round's own rules


def first_element(routes: Routes, here: Spot, way: tuple[str, ...]) -> str:
    """Return the way's first element, or from the hand the throw whose swing the second element needs."""
    throws = routes.way_to_start(here, routes.elements[way[1]]) if here == HOME and way[1:] else None
    return throws[0] if throws and not routes.elements[way[0]].clicks else way[0]


class Choosing:
    """This class makes one decision. `budget` is the seconds of spin or music, and `music` of the music alone."""

    def __init__(self, taste: Taste, seen: Seen, budget: float, music: float, seed: int) -> None:
        self._taste, self._seen, self._budget, self._music, self._seed = taste, seen, budget, music, seed
        self._values = [value_of(taste.clicks, clicks) for clicks in range(MOST_CLICKS + 1)]
        self._saved = taste.saved - seen.names
        self._options: dict[Spot, list[tuple[float, Option]]] = {}
        self._lists: dict[Spot, list[Option]] = {}
        self._ratings: dict[str, tuple[float, float, float]] = {}

    def best_way(self, here: Spot) -> tuple[str, ...]:
        """Return the few elements that earn most for their time, and leave enough time to get home."""
        return self._search(here, (), LOOK_AHEAD, (0.0, 0.0, 0.0, self._budget))[1]

    def ways(self, here: Spot) -> list[Rated]:
        """Return the best way that starts with each element of the short list, in order of falling rate."""
        return sorted(self._onward(here, (), LOOK_AHEAD, (0.0, 0.0, 0.0, self._budget)), key=RATE, reverse=True)

    def _search(self, here: Spot, planned: Planned, depth: int, so_far: Tally) -> Rated:
        gain, _, cost, _ = so_far
        if not depth and (onward := self._appealing(here)):
            # At the end of the search, the best next option is counted too, so that a dead end rates lower.
            appeal, option = onward[0]
            return (gain + appeal) / (cost + option.cost + 1), ()
        stopping: Rated = (gain / (cost + 1), ())
        return max((stopping, *self._onward(here, planned, depth, so_far)), key=RATE) if depth else stopping

    def _onward(self, here: Spot, planned: Planned, depth: int, so_far: Tally) -> Iterator[Rated]:
        (gain, seconds, cost, budget), elements = so_far, self._taste.content.elements
        looks = [elements[name].look for name in planned]
        for name, there, its_seconds, its_cost, seconds_home, preference, worth, renews in self._short_list(here):
            over = seconds + its_seconds
            lasts = min(over + REGENERATED, self._music) if renews and seconds <= budget else budget
            if over + seconds_home > lasts:
                continue
            element = elements[name]
            # Its worth is worked out again only if the way so far could make it a repeat or a similar move.
            if planned and (element.parts or element.look in looks or name == self._seen.last):
                worth = self._worth(name, planned)
            tally = (gain + preference * worth, over, cost + its_cost, lasts)
            later = (*planned, *element.parts, name) if element.clicks and depth > 1 else planned
            rate, rest = self._search(there, later, depth - 1, tally)
            yield rate, (name, *rest)

    def _short_list(self, here: Spot) -> list[Option]:
        if here not in self._lists:
            listed: list[Option] = []
            for _, option in sorted(self._appealing(here), key=self._promise, reverse=True):
                if [other.there for other in listed].count(option.there) < PER_DESTINATION:
                    listed.append(option)
                if len(listed) == SHORT_LIST:
                    break
            self._lists[here] = listed
        return self._lists[here]

    def _promise(self, first: tuple[float, Option]) -> float:
        """Rate an option together with its best successor, since throwing or dismounting earns nothing itself."""
        appeal, option = first
        for more, other in self._appealing(option.there)[:2]:
            if other.name != option.name:
                return (appeal + more) / (option.cost + other.cost + 1)
        return appeal / (option.cost + 1)

    def _appealing(self, here: Spot) -> list[tuple[float, Option]]:
        """Return every option from here with its appeal, in order of falling appeal per second."""
        if here not in self._options:
            found = [(option.preference * option.worth, option) for option in self._options_from(here)]
            self._options[here] = sorted(found, key=lambda each: each[0] / (each[1].cost + 1), reverse=True)
        return self._options[here]

    def _options_from(self, here: Spot) -> Iterator[Option]:
        routes, style, budget = self._taste.routes, self._taste.style, self._budget
        for name, there, difficulty, seconds_home in routes.exits(here):
            element = routes.elements[name]
            seconds = element.seconds + style.hesitation
            renews = element.regenerates and self._renews(name, here, there)
            if difficulty > style.hardest or seconds + seconds_home > (self._music if renews else budget):
                continue
            cost, preference, worth = self._ratings.get(name) or self._rate(name, seconds)
            cost += WIND_UP * (there.path == "" and here != HOME and not (renews or there.loop))
            yield Option(name, there, seconds, cost, seconds_home, preference, worth, renews)

    def _rate(self, name: str, seconds: float) -> tuple[float, float, float]:
        """Return an element's cost, preference and worth, and keep them, since they are the same from every spot."""
        routes, likes, odds = self._taste.routes, self._taste.style.likes, self._taste.odds.get(name, 1.0)
        element = routes.elements[name]
        preference = odds * (1 + RANDOMNESS * uniform(self._seed, routes.numbers[name]))
        cost = seconds + (1 - odds) * MISS_SECONDS + DULLNESS * element.hangs
        cost += LOST_SPIN * (decay_in(element.plane) - 1) * seconds
        if name in self._saved:
            cost += SPOILING * element.clicks
        for word in likes:
            preference *= likes[word] if word in element.tags or word == element.family else 1.0
        self._ratings[name] = cost, preference, self._worth(name, ())
        return self._ratings[name]

    def _renews(self, name: str, here: Spot, there: Spot) -> bool:
        """Return whether there is enough spin to regenerate, and that is better than a new throw."""
        is_fresh = self._worth(name, ()) >= WORTH_RENEWING * self._taste.content.elements[name].clicks
        return is_fresh and HOME not in (here, there) and self._budget >= TO_REGENERATE

    def _worth(self, name: str, planned: Planned) -> float:
        """Return what the judges would pay for an element. The bot's `variety` says how much it minds a repeat."""
        content, _, style, _, division, _, _, scales = self._taste
        element, worth = content.elements[name], 0.0
        if element.clicks and element.division == division:
            lost = (1 - self._seen.freshness(name, planned)[0]) * (1 - STALE)
            worth = self._values[element.clicks] * (1 - style.variety * lost) * scales.get(name, 1.0)
            worth *= SAVED if name in self._saved else 1.0
        for part in element.parts:
            worth += self._worth(part, planned)
        return worth
