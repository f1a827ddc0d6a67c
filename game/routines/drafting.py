"""This module makes whole routines, either composed from nothing or transcribed from a replay."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import cast

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import Division, Element
from components.definitions.players import Bot
from components.definitions.routines import MOST_STEPS, RoutinePlan
from components.events import Landed
from game.choices import Setup, round_of
from game.errors import UserError
from game.performer.pilot import Pilot
from game.performer.planner import Pick
from game.performer.routes import HOME, Routes, fits
from game.replay.playback import Playback
from game.routines.composing import composed
from game.routines.fitting import setup_of
from game.routines.predicting import Prediction
from game.routines.stepping import PlayedStep, pilot_in_time, play_step
from systems.chance import split

DRAFTS = 3  # This many routines are composed, and the best is kept.
ON_TIME = 4  # ticks by which a landing may be sooner than the replay's


def blank(setup: Setup, name: str) -> RoutinePlan:
    division = cast(Division, setup.division)
    plan = RoutinePlan(name=name[:60], division=division, rules=setup.rules, round=setup.round, yoyo=setup.yoyo)
    return with_music_of(plan, setup)


def with_music_of(plan: RoutinePlan, setup: Setup) -> RoutinePlan:
    own = setup.own_music
    return replace(plan, music=own.file if own else setup.music, song=own.digest if own else "")


def composed_steps(content: Content, setup: Setup, style: Bot, seed: int) -> Iterator[PlayedStep]:
    return islice(composed(pilot_in_time(content, setup), style, seed), MOST_STEPS)


def compose(content: Content, setup: Setup, style: Bot, name: str, drafts: int = DRAFTS) -> tuple[RoutinePlan, float]:
    """Return the best of several composed routines, and the score that it is predicted to earn."""
    if (round_ := round_of(content, setup)) is None or round_.ladder is not None:
        raise UserError(f"{setup.round} sets its own tricks, so there is no routine to compose; choose a freestyle")

    def draft(number: int) -> tuple[RoutinePlan, float]:
        steps = tuple(each.step() for each in composed_steps(content, setup, style, split(setup.seed, number)))
        plan = replace(blank(setup, name), power=style.power, steps=steps)
        return plan, Prediction(content, setup, plan).finished().final

    return max(map(draft, range(drafts)), key=lambda each: each[1])


def from_replay(content: Content, playback: Playback, name: str) -> RoutinePlan:
    """Transcribe a replay into a routine under the loaded content, with which it will be performed."""
    setup = setup_of(content, blank(playback.setup, name))
    landings = [credit.landing for credit in playback.log().credits]
    early = playback.first * (playback.round is None)  # A practice's last minute is moved to the song's start.
    plan = _transcribed(content, setup, [each._replace(tick=each.tick - max(0, early)) for each in landings], name)
    if not plan.steps:
        raise UserError("nothing was landed in this replay that could be a step of a routine")
    return plan


def _transcribed(content: Content, setup: Setup, landings: Sequence[Landed], name: str) -> RoutinePlan:
    """Return a routine that repeats each landing at its time. Leave out misses, and bridge the gaps they leave."""
    pilot, plan = pilot_in_time(content, setup), blank(setup, name)
    for landing in whole_motions(pilot.routes, landings):
        if pilot.round_state.phase == "over":
            break
        for way in _ways_to(pilot, pilot.routes.elements[landing.element]):
            played = _landed_after(pilot, way, landing, plan.power)
            if played and len(plan.steps) + len(played) <= MOST_STEPS:
                pilot, plan = played[-1].after, replace(plan, steps=(*plan.steps, *(each.step() for each in played)))
                break
    return plan


def _ways_to(pilot: Pilot, element: Element) -> Iterator[tuple[str, ...]]:
    """Yield the nearest way to the element, and then a way through a new throw in case this one is spent."""
    routes, here = pilot.routes, pilot.here()
    if (nearest := () if fits(element, here) else routes.way_to_start(here, element)) is not None:
        yield nearest
    if (home := routes.way_home(here)) and (afresh := routes.way_to_start(HOME, element)) is not None:
        yield (*home, *afresh)


def _landed_after(pilot: Pilot, way: tuple[str, ...], landing: Landed, power: float) -> list[PlayedStep]:
    """Play the way and then the landed element. Return the steps, or none if any of them fails."""
    played, failures = [], pilot.failures
    for name in way:
        played.append(play_step(pilot, Pick(name), power))
        pilot = played[-1].after
    is_pushed = pilot.routes.elements[landing.element].is_big(landing.size, pilot.string.length)
    last = play_step(pilot, pick := Pick(landing.element, is_pushed=is_pushed), power)
    if last.landing is not None and landing.tick - last.landing > ON_TIME:
        later = play_step(pilot, pick._replace(not_before=last.start + landing.tick - last.landing), power)
        last = last if later.landing is None else later
    return [*played, last] if last.after.failures == failures else []


def whole_motions(routes: Routes, landings: Sequence[Landed]) -> list[Landed]:
    """Return the landings without combos, and without the shorter elements that a longer one passed through."""
    kept: list[Landed] = []
    for stored in landings:
        landing = stored._replace(element=routes.survivors.get(stored.element, stored.element))
        element = routes.elements.get(landing.element)
        if element is None or element.parts:
            continue
        owed = element.clicks - landing.clicks
        while owed > 0 and kept:
            owed -= kept.pop().clicks
        last = routes.elements[kept[-1].element] if kept else None
        if last and not last.clicks and last.start == element.start != last.end:
            kept.pop()  # The judges see the start of a hop as leaving the string, which is not a step of its own.
        kept.append(landing)
    return kept
