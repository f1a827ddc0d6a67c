"""Whole routines: composed from nothing, or taken down from a replay."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from components.definitions.content import Content
from components.definitions.elements import Division
from components.definitions.players import Bot
from components.definitions.routines import MOST_STEPS, RoutinePlan
from components.events import Landed
from game.choices import Setup, round_of
from game.errors import Unusable
from game.performer.pilot import Pilot
from game.performer.planner import Pick
from game.performer.routes import Routes, fits
from game.replay.playback import Playback
from game.routines.composing import composed
from game.routines.fitting import stage_of
from game.routines.predicting import Prediction
from game.routines.stepping import play_in_time, play_step
from game.staging import build
from systems.chance import split

DRAFTS = 3  # of which the best is kept
ON_TIME = 4  # ticks by which a landing may be sooner than the replay's


def blank(setup: Setup, name: str) -> RoutinePlan:
    music = setup.own_music.file if setup.own_music else setup.music
    division = cast(Division, setup.division)
    return RoutinePlan(
        name=name[:60], division=division, music=music, rules=setup.rules, round=setup.round, yoyo=setup.yoyo
    )


def compose(content: Content, setup: Setup, style: Bot, name: str, drafts: int = DRAFTS) -> tuple[RoutinePlan, float]:
    """With the score that it is predicted to earn."""
    if (round_ := round_of(content, setup)) is None or round_.ladder is not None:
        raise Unusable(f"{setup.round} sets its own tricks, so there is no routine to compose; choose a freestyle")

    def draft(number: int) -> tuple[RoutinePlan, float]:
        steps = tuple(each.step() for each in composed(Pilot(build(content, setup)), style, split(setup.seed, number)))
        plan = replace(blank(setup, name), power=style.power, steps=steps[:MOST_STEPS])
        return plan, Prediction(content, setup, plan).finished().final

    return max(map(draft, range(drafts)), key=lambda each: each[1])


def from_replay(content: Content, playback: Playback, name: str) -> RoutinePlan:
    """With the content that is loaded now, which is what it will be performed with."""
    setup = stage_of(content, blank(playback.setup, name))
    landings = [credit.landing for credit in playback.routine().credits]
    early = playback.first * (playback.round is None)  # the last minute of a practice is moved to the start of the song
    plan = _taken_down(content, setup, [each._replace(tick=each.tick - max(0, early)) for each in landings], name)
    if not plan.steps:
        raise Unusable("nothing was landed in this replay that could be a step of a routine")
    return plan


def _taken_down(content: Content, setup: Setup, landings: Sequence[Landed], name: str) -> RoutinePlan:
    """What the judges saw, each landing when it did. Misses are left out, and the gaps that they leave are bridged."""
    pilot, plan = Pilot(build(content, setup)), blank(setup, name)
    routes = pilot.routes
    for landing in _whole_motions(routes, landings):
        element = routes.elements[landing.element]
        way = () if fits(element, pilot.here()) else routes.way_to_start(pilot.here(), element)
        if way is None or pilot.stage.phase == "over" or len(plan.steps) + len(way) >= MOST_STEPS:
            continue
        for each in way:
            played = play_step(pilot, Pick(each), plan.power)
            pilot, plan = played.after, replace(plan, steps=(*plan.steps, played.step()))
        pick = Pick(landing.element, is_pushed=element.is_big(landing.size, pilot.string.length))
        played = play_in_time(pilot, pick, plan.power, partial(_too_soon, landing.tick))
        if played.after.failures == pilot.failures:
            pilot, plan = played.after, replace(plan, steps=(*plan.steps, played.step()))
    return plan


def _too_soon(due: int, landing: int) -> int:
    return due - landing if due - landing > ON_TIME else 0


def _whole_motions(routes: Routes, landings: Sequence[Landed]) -> list[Landed]:
    """An element may be paid in instalments, as the shorter ones that it passes through. A combo is only its parts."""
    kept: list[Landed] = []
    for landing in landings:
        element = routes.elements.get(landing.element)
        if element is None or element.parts:
            continue
        owed = element.clicks - landing.clicks
        while owed > 0 and kept:
            owed -= kept.pop().clicks
        kept.append(landing)
    return kept
