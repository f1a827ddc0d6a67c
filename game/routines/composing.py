"""This module composes routines. A bot proposes each element, and the real physics says where it would land."""

from collections.abc import Iterator

from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.players import Bot
from game.performer.bots.choosing import Choosing, Taste, first_element
from game.performer.bots.saving import saved_now, savings_for
from game.performer.budget import LAST_BIND, seconds_available, seconds_of_music
from game.performer.pilot import Pilot
from game.performer.planner import Pick
from game.performer.routes import HOME
from game.performer.timing.odds import odds_of
from game.routines.stepping import PlayedStep, play_step
from systems.chance import split
from systems.clicker import seen_in, shown
from systems.statistics import is_on_beat

TRIED = 4  # the most proposals that are compared at each step
SPAN = 5.0  # s that a proposal is taken to last, in working out how much a delay lowers its rate
OFF_BEAT = 1.5  # A landing that is off the beat counts as a delay of this many seconds.
PUSH_ODDS = 0.995  # An element is pushed only if the player would still land it this often.
LONGEST_WAY_HOME = 6  # elements
LEAST_SPIN_MARGIN = 0.42  # A routine keeps at least this reserve of spin, since a player's rough catches use some.


def composed(pilot: Pilot, style: Bot, seed: int) -> Iterator[PlayedStep]:
    """Yield steps for a player of this style, from wherever the pilot is to the end of the round."""
    state, routes = pilot.round_state, pilot.routes
    odds = {name: odds_of(each, pilot.feel.inputs, style.timing_error) for name, each in routes.elements.items()}
    taste = Taste(pilot.content, routes, replace(style, hesitation=0.0), state.rules.clicks, state.division, odds=odds)
    then, savings = None, savings_for(state, routes, seed)
    while pilot.round_state.phase != "over":
        taste = taste._replace(saved=saved_now(savings, pilot.round_state))
        played = _off_the_swing(pilot, then, style) or _best_next(pilot, taste, split(seed, pilot.planner.begun))
        played = played or _homeward(pilot, style)
        if played is None:
            return
        yield played
        pilot, then = played.after, played.pick.then


def _off_the_swing(pilot: Pilot, name: str | None, style: Bot) -> PlayedStep | None:
    """Play the element that a throw was timed for. It follows straight on, as it will on the stage."""
    if name is None or name not in pilot.choices():
        return None
    played = play_step(pilot, Pick(name, is_hurried=True), style.power)
    return played if played.seen and _is_clean(pilot, played) and _gets_home(played.after, style) else None


def _best_next(pilot: Pilot, taste: Taste, seed: int) -> PlayedStep | None:
    here, style = pilot.here(), taste.style
    budget = seconds_available(pilot, max(LEAST_SPIN_MARGIN, style.spin_margin))
    seen = seen_in(pilot.round_state, shown(pilot.simulation.log))
    ways = Choosing(taste, seen, budget, seconds_of_music(pilot) - LAST_BIND, seed).ways(here)
    rated: list[tuple[float, PlayedStep]] = []
    for rate, way in ways:
        if rate <= 0 or (rated and (len(rated) == TRIED or rate <= max(each for each, _ in rated))):
            break
        element = pilot.routes.elements[name := first_element(pilot.routes, here, way)]
        played = _tried(pilot, name, style, way[1] if here == HOME and way[1:] else None)
        if played.seen is not None and _is_clean(pilot, played):
            delay = (played.end - max(0, pilot.round_state.tick)) / TICK_RATE - element.seconds
            is_in_time = is_on_beat(pilot.simulation.music, played.seen, pilot.round_state.rules.evaluation.beat_window)
            delay += OFF_BEAT * bool(element.clicks and not is_in_time)
            rated.append((rate * SPAN / (SPAN + max(0.0, delay)), played))
    best_first = (played for _, played in sorted(rated, key=lambda each: -each[0]))
    return next((played for played in best_first if _gets_home(played.after, style)), None)


def _gets_home(pilot: Pilot, style: Bot) -> bool:
    """Return whether the yo-yo really gets home. The spin budget is an estimate, and a dead yo-yo ends a routine."""
    for _ in range(LONGEST_WAY_HOME):
        if pilot.here() == HOME or (played := _homeward(pilot, style)) is None:
            break
        pilot = played.after
    return pilot.here() == HOME


def _tried(pilot: Pilot, name: str, style: Bot, then: str | None) -> PlayedStep:
    element, inputs = pilot.routes.elements[name], pilot.feel.inputs
    if not element.clicks:
        return play_step(pilot, Pick(name, then=then), style.power)
    if element.push and odds_of(element, inputs, style.timing_error, inputs.pushed_share) >= PUSH_ODDS:
        played = play_step(pilot, Pick(name, is_pushed=True), style.power)
        if played.seen is not None and element.is_big(played.seen.size, pilot.string.length):
            return played
    return play_step(pilot, Pick(name), style.power)


def _is_clean(before: Pilot, played: PlayedStep) -> bool:
    after = played.after
    return after.failures == before.failures and after.simulation.log.misses == before.simulation.log.misses


def _homeward(pilot: Pilot, style: Bot) -> PlayedStep | None:
    here = pilot.here()
    for way in () if here == HOME else (pilot.routes.way_home(here), pilot.routes.sure_way_home(here)):
        played = play_step(pilot, Pick(way[0]), style.power) if way else None
        if played is not None and played.after.here() != here and _is_clean(pilot, played):
            return played
    return None
