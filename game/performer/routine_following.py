"""A RoutineFollower queues a routine a few seconds ahead, and rejoins it after a miss or the player's own choice."""

from copy import copy
from math import fsum
from typing import Self

from components.command import TICK_RATE, ticks
from components.definitions.routines import RoutinePlan, RoutineStep
from components.music import Music
from components.string import IN_HAND
from game.performer.budget import seconds_of_music, seconds_of_spin
from game.performer.pilot import HORIZON, Pilot
from game.performer.planner import AT_ONCE, Pick
from game.performer.routes import HOME, Spot, after
from systems.music import tick_of

PATIENCE = ticks(0.8)  # how long a player who has departed from the routine has to choose again
LATEST = ticks(0.25)  # how late the routine may be at the step where it rejoins
BEHIND = ticks(0.5)  # A routine that is later than this stops waiting for the grid, until it has caught up.
SWING = ticks(0.75)  # A step that is due this soon after a throw has ended uses the throw's swing.


def pick_of(step: RoutineStep, music: Music) -> Pick:
    return Pick(step.element, AT_ONCE if step.beat is None else tick_of(music, step.beat), step.push, is_prompted=True)


def _picks_of(plan: RoutinePlan, pilot: Pilot) -> tuple[Pick, ...]:
    """Return a pick for each step. A swing cannot wait for the grid, so the throw before it waits in its place."""
    music, elements = pilot.simulation.music, pilot.routes.elements
    picks = [pick_of(step, music)._replace(step=index) for index, step in enumerate(plan.steps)]
    for index in range(1, len(picks)):
        throw, following = picks[index - 1 : index + 1]
        if throw.name not in elements or following.name not in elements:
            continue
        element = elements[throw.name]
        is_due_soon = following.not_before <= throw.not_before + ticks(element.seconds) + SWING
        if element.start == IN_HAND and element.end == "" and is_due_soon:
            picks[index - 1] = throw._replace(then=following.name)
    return tuple(picks)


class RoutineFollower:
    def __init__(self, pilot: Pilot, plan: RoutinePlan, first: int = 0) -> None:
        self.pilot, self.plan = pilot, plan
        self.is_on_track = True
        self._picks = _picks_of(plan, pilot)
        self._next = first  # the step to be queued next
        self.furthest = first  # Nothing that the follower has done so far depends on a step after this one.
        self._queued: tuple[int, ...] = ()  # for each pick that has not begun, the step that it is or leads to
        self._begun, self._failures, self._resume_at = pilot.planner.begun, pilot.failures, AT_ONCE

    def twin(self, pilot: Pilot) -> Self:
        twin = copy(self)
        twin.pilot = pilot
        return twin

    def switch_to(self, plan: RoutinePlan) -> None:
        """Go on with an edited plan, whose steps up to `furthest` are unchanged."""
        self.plan, self._picks = plan, _picks_of(plan, self.pilot)

    @property
    def index(self) -> int:
        """Return the index of the first step that has not been begun."""
        return self._queued[0] if self._queued else self._next

    @property
    def is_over(self) -> bool:
        return self.index >= len(self._picks)

    def update(self) -> None:
        """Queue the next element if one is due. Call this once a tick."""
        pilot, planner, now = self.pilot, self.pilot.planner, self.pilot.round_state.tick
        self._notice_departure()
        if self._next >= len(self._picks) or now < self._resume_at or len(planner.picks) > len(self._queued):
            return
        if planner.picks and (planner.picks[-1].scheduled is None or planner.free_at(now) > now + HORIZON):
            return
        if pilot.is_stuck() or (planner.pick is None and not planner.picks and not self._can_start()):
            return
        if (pick := self._next_pick(planner.destination(pilot.here(), with_prompted=True))) is not None:
            self._queued += (self._next - self.is_on_track,)
            planner.add([pick._replace(power=self.plan.power)])
        self.furthest = max(self.furthest, self._next)

    def _can_start(self) -> bool:
        return self.pilot.is_ready() or self.pilot.round_state.phase == "count-in"

    def _notice_departure(self) -> None:
        """Leave the routine if an element has failed, or if the player has chosen or dropped one."""
        pilot, planner = self.pilot, self.pilot.planner
        if planner.begun != self._begun:
            self._begun, self._queued = planner.begun, self._queued[1:]
        has_failed, self._failures = pilot.failures != self._failures, pilot.failures
        prompted = sum(pick.is_prompted for pick in planner.picks)
        is_players = prompted < len(planner.picks) or (planner.pick is not None and not planner.pick.is_prompted)
        if is_players or has_failed or prompted < len(self._queued):
            self._next = self._queued[prompted] if prompted < len(self._queued) else self._next
            self._queued, self.is_on_track = self._queued[:prompted], False
            self._resume_at = pilot.round_state.tick + (0 if has_failed else PATIENCE)

    def _next_pick(self, there: Spot) -> Pick | None:
        """Return the next step, or else an element on the way back to the routine, or else one on the way home."""
        routes = self.pilot.routes
        follows_on = self.is_on_track and self._picks[self._next].name in routes.choices(there)
        index, way = (self._next, ()) if follows_on else self._way_back(there)
        self._next, self.is_on_track = index, False
        if index < len(self._picks):
            name = (*way, self._picks[index].name)[0]
            if self._can_afford(name, there):
                self._next, self.is_on_track = index + (not way), not way
                return Pick(name, is_prompted=True) if way else self._timed(index)
            self._next = len(self._picks) if there == HOME else index  # In the hand, only the music can have run out.
        home = routes.sure_way_home(there)
        return Pick(home[0], is_prompted=True) if home else None

    def _timed(self, index: int) -> Pick:
        """Return a step's pick, which is hurried if it uses a throw's swing or the routine is running late."""
        pick, planner = self._picks[index], self.pilot.planner
        before = planner.picks[-1] if planner.picks else planner.pick
        if before is not None and before.then == pick.name:
            return pick._replace(not_before=AT_ONCE, is_hurried=True)
        is_behind = AT_ONCE < pick.not_before < planner.free_at(self.pilot.round_state.tick) - BEHIND
        return pick._replace(is_hurried=is_behind)

    def _way_back(self, there: Spot) -> tuple[int, tuple[str, ...]]:
        """Return the index of the first step that can be reached in time, and the way to where it starts."""
        routes, picks = self.pilot.routes, self._picks
        free = self.pilot.planner.free_at(self.pilot.round_state.tick + ticks(self.pilot.feel.inputs.notice_seconds))
        for index in range(self._next, len(picks)):
            pick = picks[index]
            if pick.name not in routes.elements or AT_ONCE < pick.not_before < free - LATEST:
                continue
            way = routes.way_to_start(there, routes.elements[pick.name])
            arrival = free + ticks(fsum(routes.elements[name].seconds for name in way or ()))
            if way is not None and (pick.not_before == AT_ONCE or arrival <= pick.not_before + LATEST):
                return index, way
        return len(picks), ()

    def _can_afford(self, name: str, there: Spot) -> bool:
        """Return whether spin and music would remain to get home. What leads home is always affordable."""
        pilot, routes = self.pilot, self.pilot.routes
        if routes.sure_way_home(there)[:1] == (name,) or (there != HOME and not routes.elements[name].clicks):
            return True
        way = (name, *routes.way_home(after(routes.elements[name], there)))
        planner, now = pilot.planner, pilot.round_state.tick
        needed = (planner.free_at(now) - now) / TICK_RATE + routes.seconds(way)
        is_new_throw = there == HOME or any(routes.elements[each].start == IN_HAND for each in planner.queue)
        return needed <= seconds_of_music(pilot) and (is_new_throw or needed <= seconds_of_spin(pilot, 0.0))
