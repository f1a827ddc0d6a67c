"""In a round with a `call`, a bot goes for the tricks that it has to answer, and knows when it has done enough."""

from functools import partial

from components.round import RoundState
from game.performer.budget import LAST_BIND, seconds_of_music
from game.performer.kit import combo_of_call, way_through
from game.performer.pilot import Pilot
from game.performer.routes import HOME, Spot, Way
from game.scoring.judging import record_of
from systems.counting import tricks_called, tricks_matched

MOST_FAILURES = 2  # A bot that can earn points in other ways gives a called trick up after this many tries.


def only_tricks_count(state: RoundState) -> bool:
    """Return whether letters decide the match and a score cannot save one, so that more tricks only add risk."""
    rule = state.round and state.round.call
    return bool(rule and rule.letters and rule.answer == "match")


def has_done_enough(pilot: Pilot) -> bool:
    state = pilot.round_state
    if state.round is None or state.round.call is None or not only_tricks_count(state):
        return False
    record, rule = record_of(pilot.simulation), state.round.call
    is_call_full = len(tricks_called(record)) >= rule.tricks
    return all(tricks_matched(record)) and (is_call_full or (bool(state.call) and not rule.chain))


def way_to_answer(pilot: Pilot, here: Spot, budget: float, tried: tuple[str, ...]) -> Way | None:
    """Return a way to the called tricks that are still to be landed, or None if the bot can reach none of them.

    The way is empty if the yo-yo has to come home for more spin first. `tried` has every element begun so far.
    """
    state, routes = pilot.round_state, pilot.routes
    if not state.call or state.round is None or (rule := state.round.call) is None:
        return None
    matched = tricks_matched(record_of(pilot.simulation))
    due = [name for name, is_done in zip(state.call, matched, strict=True) if not is_done]
    if rule.answer != "beat" and rule.letters:  # Nothing less than the whole call is of any use.
        return way_through(routes, here, combo_of_call(pilot, due, here)) or None

    seconds = partial(routes.seconds_until_home, here=here)
    hopes = [name for name in due[: 1 if rule.in_order else None] if tried.count(name) < MOST_FAILURES]
    ways = [way for name in hopes if (way := way_through(routes, here, combo_of_call(pilot, [name], here)))]
    quickest = min(ways, key=seconds, default=None)
    if quickest is None or seconds(quickest) <= budget:
        return quickest
    return None if here == HOME or budget >= seconds_of_music(pilot) - LAST_BIND else ()
