"""A player carries a kit of combos. This module fills the kit's slots, and queues a combo."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from components.definitions.combos import KIT_SIZE, Combo
from game.performer.pilot import Pilot
from game.performer.planner import Pick, Planner
from game.performer.routes import HOME, Routes, Spot, after, fits

Kit = tuple[Combo | None, ...]  # by slot: up, right, down and left, and then the same with the modifier


def kit_of(combos: Mapping[str, Combo], division: str, chosen: Sequence[str] = ()) -> Kit:
    """Return the chosen combos by slot, or else the kit that a new player is given. An unknown id is an empty slot."""
    own = {name: combo for name, combo in combos.items() if combo.division == division}
    usual = {combo.slot: combo for combo in own.values()}
    slots = [own.get(name) for name in chosen] or [usual.get(slot + 1) for slot in range(KIT_SIZE)]
    return (*slots, *(None,) * KIT_SIZE)[:KIT_SIZE]


def combo_of_call(pilot: Pilot, tricks: Sequence[str], here: Spot = HOME) -> Combo:
    """Return the called tricks as a combo.

    Where the order matters and a trick does not follow on, an element that earns nothing is put before it if one
    leads there. That saves a new throw.
    """
    round_, routes, names = pilot.round_state.round, pilot.routes, []
    for name in tricks:
        if (element := routes.elements.get(name)) is not None:
            if round_ and round_.call and round_.call.in_order and here != HOME and not fits(element, here):
                free = (each for each in routes.exits(here) if not each.difficulty)
                names += [each.name for each in free if fits(element, each.there)][:1]
            here = after(element, here)
        names.append(name)
    return Combo(name="The call", elements=tuple(names))


def with_call(kit: Kit, pilot: Pilot) -> Kit:
    """Return the kit with the tricks that this turn has to answer, if any, in its first slot."""
    call = pilot.round_state.call
    return (combo_of_call(pilot, call), *kit[1:]) if call else kit


def way_through(routes: Routes, here: Spot, combo: Combo) -> tuple[str, ...]:
    """Return the combo's elements after the easiest way to its start. The result is empty if it cannot be done."""
    return _whole_way(routes, here, combo.elements)


@lru_cache(maxsize=512)
def _whole_way(routes: Routes, here: Spot, elements: tuple[str, ...]) -> tuple[str, ...]:
    way, is_whole = routes.itinerary(elements, here)
    return way if is_whole else ()


def is_combo_waiting(pilot: Pilot) -> bool:
    """Return whether a combo is queued behind whatever is under way. There is room for only one."""
    return any(pick.opens is not None for pick in pilot.planner.picks)


def drop_waiting_combo(planner: Planner) -> None:
    planner.overrule()
    planner.keep(next((at for at, pick in enumerate(planner.picks) if pick.opens is not None), len(planner.picks)))


def play_combo(pilot: Pilot, combo: Combo) -> bool:
    """Queue a combo, in place of any that is still waiting, and return whether it can be done."""
    planner = pilot.planner
    drop_waiting_combo(planner)
    way = way_through(pilot.routes, pilot.destination(), combo)
    planner.add(
        Pick(name, then=then, opens=None if at else combo, power=1.0)
        for at, (name, then) in enumerate(zip(way, (*way[1:], None), strict=False))
    )
    return bool(way)
