"""This module tries elements on the real physics, starting from a wound yo-yo."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from components.command import ticks
from components.definitions.content import Content
from components.events import Landed, Missed
from game.choices import Choices, Setup, complete, style_of
from game.errors import look_up
from game.performer.pilot import Pilot
from game.performer.routes import Routes, routes_of
from game.staging import build
from systems.chance import scatter
from systems.physics.gear import gear_of

LONGEST_ELEMENT = ticks(20)
AFTERMATH = ticks(1.0)  # for which the judges keep watching once the hands have finished

Observer = Callable[[Pilot], None]


class Trial(NamedTuple):
    recognised: list[str]
    missed: list[str]
    path: str = ""  # of the string, once the hands have rested
    is_adapted: bool = False  # whether a script had to be varied to make it land


def varied(content: Content, setup: Setup, vary: float, seed: int) -> tuple[Content, Setup, float]:
    """Scatter the string's length, friction and drag by half of `vary`, and the throw's power by all of it."""
    kernel = content.physics.kernel
    friction = min(2.0, kernel.finger_friction * (1 + vary / 2 * scatter(seed, 0)))
    drag = min(10.0, kernel.rope_drag * (1 + vary / 2 * scatter(seed, 3)))
    physics = replace(content.physics, kernel=replace(kernel, finger_friction=friction, rope_drag=drag))
    length = max(0.7, min(1.1, setup.string_length * (1 + vary / 2 * scatter(seed, 1))))
    power = content.feel.usual_power * (1 + vary * scatter(seed, 2))
    return replace(content, physics=physics), replace(setup, string_length=length), power


def setup_to_perform(content: Content, elements: Sequence[str], choices: Choices) -> Setup:
    """Return a Setup with the chosen yo-yo, or else the first that an element needs, in the best-fitting division."""
    asked = [look_up("element", content.elements, name).yoyo for name in elements]
    choices = replace(choices, yoyo=choices.yoyo or next(filter(None, asked), None))
    divisions = dict.fromkeys(content.elements[name].division for name in elements) or [choices.division]
    options = [complete(content, replace(choices, division=division)) for division in divisions]
    return max(options, key=lambda option: len(_routes(content, option).elements.keys() & elements))


def _routes(content: Content, setup: Setup) -> Routes:
    style = style_of(content.rules[setup.rules], setup.division)
    gear = gear_of(content.yoyos[setup.yoyo], content.physics, setup.string_length)
    return routes_of(content, gear, setup.division, style)


def routes_for(content: Content, elements: Sequence[str], choices: Choices) -> Routes:
    return _routes(content, setup_to_perform(content, elements, choices))


def obstacle(content: Content, elements: Sequence[str], choices: Choices) -> str:
    """Return why the elements cannot all be attempted, or "" if they can."""
    routes = routes_for(content, elements, choices)
    for count, name in enumerate(elements, 1):
        if not content.elements[name].script:
            return f"{name} has no script; `yoyo teach` finds one"
        if name not in routes.elements:
            return f"{name} needs another yo-yo, or another division"
        if not routes.itinerary(elements[:count]).is_whole:
            return f"no element leads to where {name} starts"
    return ""


def perform(
    pilot: Pilot,
    plan: Sequence[str],
    power: float,
    observe: Observer | None = None,
    step: Callable[[], object] | None = None,
) -> Trial:
    """Perform the plan with no gaps between elements. A caller that records passes `step` to make each tick."""
    trial = Trial([], [])
    pilot.follow(plan)
    idle = 0
    for _ in range(LONGEST_ELEMENT * len(plan) + AFTERMATH):
        pilot.power = power
        step() if step else pilot.simulation.step(pilot.command())
        for event in pilot.round_state.events:
            if isinstance(event, Landed | Missed):
                (trial.recognised if isinstance(event, Landed) else trial.missed).append(event.element)
        if observe is not None:
            observe(pilot)
        idle = 0 if pilot.planner.is_busy else idle + 1
        if idle == AFTERMATH:
            break
    return trial._replace(path=pilot.here().path, is_adapted=pilot.adapted > 0)


def staged(
    content: Content, elements: Sequence[str], choices: Choices, vary: float, seed: int
) -> tuple[Pilot, Setup, list[str], float]:
    """Return a pilot with a wound yo-yo, its Setup, the way through the elements, and the power to throw with."""
    content, setup, power = varied(content, setup_to_perform(content, elements, choices), vary, seed)
    pilot = Pilot(build(content, setup))
    return pilot, setup, list(pilot.routes.itinerary(elements).way), power


def try_elements(
    content: Content,
    elements: Sequence[str],
    choices: Choices,
    vary: float = 0.0,
    seed: int = 0,
    observe: Observer | None = None,
    as_written: str | None = None,
) -> Trial:
    """Perform the elements once. The script of the element `as_written` gets no help from the pilot."""
    pilot, _, plan, power = staged(content, elements, choices, vary, seed)
    pilot.as_written = as_written
    return perform(pilot, plan, power, observe)
