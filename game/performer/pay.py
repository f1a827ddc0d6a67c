"""This module works out what an element would earn if it were chosen now and landed."""

from collections.abc import Sequence

from components.round import RoundState
from game.performer.pilot import Pilot
from systems.clicker import seen_in, shown, value_of
from systems.freshness import Seen, round_scale


def history_by_then(pilot: Pilot) -> list[str]:
    """Return what the judges will have seen once the player's own picks have all landed."""
    planner, log, elements = pilot.planner, pilot.simulation.log, pilot.routes.elements
    history, due = shown(log), [pick.name for pick in planner.picks if not pick.is_prompted]
    if planner.current is not None:
        judged = {credit.landing.element for credit in log.credits[-8:] if credit.landing.tick > planner.began}
        history += [name for name in _landings(pilot.round_state, planner.current) if name not in judged]
    return history + [each for name in due if name in elements for each in _landings(pilot.round_state, name)]


def _landings(state: RoundState, name: str) -> list[str]:
    elements = state.content.elements
    return [each for each in (*elements[name].parts, name) if elements[each].clicks]


def would_pay(state: RoundState, history: Sequence[str], *names: str) -> float:
    """Return what these elements and their parts would earn in turn, after all that the judges take off."""
    return _pay_after(state, seen_in(state, history), names)


def _pay_after(state: RoundState, seen: Seen, names: Sequence[str]) -> float:
    rules, total = state.rules.clicks, 0.0
    landings = tuple(each for name in names for each in _landings(state, name))
    weighed: tuple[str, ...] = ()
    for name in landings:
        element = state.content.elements[name]
        scale = round_scale(state.round, element) * (1 if element.division == state.division else rules.out_of_division)
        total += value_of(rules, element.clicks) * seen.freshness(name, weighed)[0] * scale
        weighed += (name,) * bool(scale)
    return total


class Prices:
    """Prices gives the answers of `would_pay` for one round, and keeps them until the history changes."""

    def __init__(self, state: RoundState) -> None:
        self._state, self._history, self._seen = state, list[str](), seen_in(state, ())
        self._known: dict[tuple[str, ...], float] = {}

    def would_pay(self, history: list[str], *names: str) -> float:
        if history != self._history:
            self._history, self._seen, self._known = history, seen_in(self._state, history), {}
        if names not in self._known:
            self._known[names] = _pay_after(self._state, self._seen, names)
        return self._known[names]
