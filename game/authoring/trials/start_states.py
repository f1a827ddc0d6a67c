"""Makes the states that an element has to start from, by real play from a wound yo-yo on varied gear."""

from collections.abc import Iterator

from components.command import ticks
from components.definitions.content import Content
from components.yoyo import LOOSE
from game.choices import Choices
from game.errors import UserError
from game.performer.hands.script import ScriptedHands
from game.performer.pilot import Pilot
from game.performer.routes import HOME, Routes, after, fits
from game.performer.trials import LONGEST_ELEMENT, staged
from game.simulation import Simulation
from systems.chance import split, uniform
from systems.physics.trials import RolloutStart

VARY = 0.22  # The gear varies more than in the fresh trials that test a script, which leaves a margin.
LONGEST_WAIT = 2.5  # s that a player may hold a formation before choosing


class StartState:
    """A StartState is a moment from which an element is tried. Its simulation is only forked, and never stepped."""

    def __init__(self, simulation: Simulation, throw_speed: float) -> None:
        self.simulation, self.hands, self.throw_speed = simulation, ScriptedHands(simulation), throw_speed
        self.rollout_start = RolloutStart(simulation.kernel, simulation.watcher, simulation.runner, throw_speed)


def approaches(routes: Routes, content: Content, name: str) -> list[tuple[str, ...]]:
    """Return the easiest way to the element's start, and then one way through each element that ends there."""
    element = content.elements[name]
    easiest = routes.way_to_start(HOME, element)
    if easiest is None:
        raise UserError(f"no element with a script leads to where {name} starts ({element.start}); teach one first")
    others = [
        (*way, last)
        for there, way in routes.ways_from(HOME).items()
        for last in routes.choices(there)
        if not routes.elements[last].parts and fits(element, after(routes.elements[last], there))
    ]
    return [easiest, *others] if easiest else [easiest]


def start_states(content: Content, name: str, seed: int, count: int) -> Iterator[StartState]:
    ways: list[tuple[str, ...]] = []
    found = 0
    for attempt in range(4 * count):
        pilot, _, _, power = staged(content, [name], Choices(), VARY, split(seed, attempt))
        simulation = pilot.simulation
        ways = ways or approaches(pilot.routes, content, name)
        way = ways[0] if attempt % 3 == 0 else ways[int(uniform(seed, attempt, 1) * len(ways))]
        wait = ticks(LONGEST_WAIT * uniform(seed, attempt, 2)) if attempt % 2 else 0
        if _arrive(pilot, way, power, wait) and fits(content.elements[name], pilot.here()):
            yield StartState(simulation.rehearsal(), power * content.physics.hardest_throw)
            found += 1
            if found == count:
                return
    if not found:
        raise UserError(f"the elements that lead to where {name} starts never landed; mend them first")


def _arrive(pilot: Pilot, way: tuple[str, ...], power: float, wait: int) -> bool:
    """Play the way until a queued element would start, rest for `wait` ticks, and say whether all went well."""
    pilot.follow(way, power).think()
    for _ in range(LONGEST_ELEMENT * len(way) + wait):
        if not pilot.planner.is_busy and (wait := wait - 1) < 0:
            break
        pilot.simulation.step(pilot.act())
        pilot.think()
    is_out = pilot.yoyo.state != LOOSE and (pilot.string.path != "" or not pilot.string.wound or bool(pilot.hands.loop))
    return is_out and not pilot.failures
