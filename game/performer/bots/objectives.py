"""This module works out what a round's own rules, or a goal, require of a bot besides clicks."""

from collections.abc import Iterator, Sequence
from math import inf

from components.definitions.counts import Target
from components.definitions.rules import Round
from components.round import RoundState
from game.performer.budget import LAST_BIND, seconds_of_music
from game.performer.pay import history_by_then
from game.performer.pilot import Pilot
from game.performer.routes import Spot, Way
from game.scoring.judging import record_of
from systems.clicker import shown
from systems.counting import counted, counted_this_throw, is_wanted, pot_of
from systems.freshness import round_scale

FINALE_SECONDS = 6.0  # A bot sets up its last trick when this much music is left.
BANKING_ERROR = 0.3  # s; a bot banks its pot once its timing error times the pot's landings is more than this


def scales_for(state: RoundState, names: Sequence[str]) -> dict[str, float]:
    """Return the factor by which the round's rules multiply each element's worth."""
    round_, content = state.round, state.content
    if round_ is None:
        return {}
    scales = {name: round_scale(round_, content.elements[name]) for name in names}
    for paid, sign in ((round_.scores, 1), (round_.penalties, -1)):
        for what in paid.values():
            if what.is_narrowed and what.count != "misses":
                factor = max(0, 1 + sign * what.each)
                scales |= {name: scales[name] * factor for name in names if is_wanted(what, content, name)}
    return scales


def targets_of(round_: Round | None) -> list[Target]:
    """Return the round's requirements. If clicks earn nothing, add a target with no end for each thing that pays."""
    if round_ is None:
        return []
    paid = [what for what in round_.scores.values() if not round_.technical and what.count != "misses"]
    endless = (Target(count=it.count, element=it.element, tag=it.tag, family=it.family, at_least=inf) for it in paid)
    return [*round_.required.values(), *endless]


def pays_for_time(round_: Round | None) -> bool:
    return round_ is not None and any(what.count == "seconds-out" for what in round_.scores.values())


def has_no_use_for_combos(round_: Round | None) -> bool:
    """Return whether the round asks for set tricks, or for a long sleep."""
    return round_ is not None and (round_.ladder is not None or (pays_for_time(round_) and not round_.technical))


def tricks_wanted(pilot: Pilot, targets: Sequence[Target]) -> set[str]:
    """Return the elements that are not yet landed or queued, and would bring an unmet target nearer."""
    if not targets:  # This may be practice, which has no record.
        return set()
    record = record_of(pilot.simulation)
    unmet = [it for it in targets if it.is_narrowed and counted(it, record) < it.least]
    wanted = {name for it in unmet for name in pilot.routes.elements if is_wanted(it, pilot.content, name)}
    return wanted and wanted - set(history_by_then(pilot))


def should_bank(pilot: Pilot, timing_error: float) -> bool:
    streak = pilot.round_state.round.streak if pilot.round_state.round else None
    return streak is not None and pot_of(streak, record_of(pilot.simulation)).landings * timing_error > BANKING_ERROR


def wants_longer_throw(pilot: Pilot, targets: Sequence[Target]) -> bool:
    """Return whether a target that is counted within one throw is unmet, and so is worth the last of the spin."""
    if not (per_throw := [it for it in targets if it.per_throw]):
        return False
    record = record_of(pilot.simulation)
    return any(max(counted(it, record), counted_this_throw(it, record)) < it.least for it in per_throw)


def equalising_scales(pilot: Pilot, targets: Sequence[Target]) -> dict[str, float]:
    """Return factors that make every landing worth the same, or none unless a target needs many more landings.

    Such a target counts either the landings in one throw, or the different elements in the round.
    """
    if not targets:
        return {}
    record, plain = record_of(pilot.simulation), [each for each in targets if not each.is_narrowed]
    needs_variety = any(it.count == "different" and not it.per_throw and counted(it, record) < it.least for it in plain)
    if not needs_variety and not wants_longer_throw(pilot, [each for each in plain if each.count == "landings"]):
        return {}
    # An element that renews the spin keeps its full worth, since it makes the throw last longer.
    elements = pilot.routes.elements.items()
    return {name: 1 / each.clicks for name, each in elements if each.clicks and not each.regenerates}


def wants_to_linger(pilot: Pilot, targets: Sequence[Target]) -> bool:
    """Return whether one throw still has to stay out for some time, which it does best with no tricks."""
    return wants_longer_throw(pilot, [each for each in targets if each.count == "seconds-out"])


def next_objective(pilot: Pilot, targets: Sequence[Target], here: Spot, budget: float) -> tuple[Way, Target] | None:
    """Return the quickest way to an element that advances a target. An empty way means to do nothing more."""
    for target in (each for each in targets if each.is_narrowed or each.count == "big"):
        if target.count == "finale" and seconds_of_music(pilot) > FINALE_SECONDS + LAST_BIND:
            continue
        is_met = counted(target, record_of(pilot.simulation)) >= target.least
        if is_met and target.count == "finale":
            return (), target
        ways = [] if is_met else [each for each in _ways_to(pilot, target, here) if each[1] <= budget]
        if ways:
            return min(ways)[2], target
    return None


def _ways_to(pilot: Pilot, target: Target, here: Spot) -> Iterator[tuple[int, float, Way]]:
    """Yield (times shown or missed, seconds until the yo-yo is home, way) for each element that the target counts."""
    routes, log = pilot.routes, pilot.simulation.log
    before = [*shown(log), *(miss.element for miss in log.misses)]
    for name, element in routes.elements.items():
        if is_wanted(target, pilot.content, name) and (element.push or target.count != "big"):
            start = routes.way_to_start(here, element)
            if start is not None:
                way = (*start, name)
                yield before.count(name), routes.seconds_until_home(way, here), way
