"""A RehearsalRun repeats a passage of a routine, from the state predicted for that point of the song."""

from msgspec.structs import replace

from components.command import ticks
from game.performer.guided import Guided
from game.performer.pilot import Pilot
from game.play.performance import Performance
from game.play.profile import Profile
from game.routines.editing import Draft
from game.routines.stepping import advance
from game.session import Session
from game.simulation import Simulation
from systems.rendering.scene import Moment

PAUSE = ticks(0.9)  # between one time through and the next
LONGEST_LEAD_IN = ticks(20)


def _pilot_at_lead_in(draft: Draft, first: int) -> Pilot:
    """Return a pilot, in a fork of the prediction, who has just begun the step before `first` if there is one."""
    before = draft.prediction.before(max(0, first - 1))
    pilot = before.twin(before.simulation.fork())
    if first and draft.plan.steps[first - 1].element in pilot.choices():
        draft.prediction.before(first)  # This makes sure that the lead-in has been predicted.
        pilot.follow([draft.prediction.steps[first - 1].played.pick], draft.plan.power).think()
        state, latest = pilot.round_state, before.round_state.tick + LONGEST_LEAD_IN
        while pilot.planner.picks and state.tick < latest and state.phase != "over":
            advance(pilot)
    return pilot


class RehearsalRun(Performance):
    def __init__(self, profile: Profile, draft: Draft, first: int, count: int) -> None:
        """Rehearse `count` steps from `first`. The step before them plays itself, as a lead-in."""
        pilot, plan = _pilot_at_lead_in(draft, first), replace(draft.plan, steps=draft.plan.steps[: first + count])
        guided = Guided(pilot.simulation, profile.settings.leniency, pilot, profile.settings.level)
        self._guided_at_start = guided.perform(plan, first)
        session = Session(pilot.simulation, draft.setup, self._guided_at_start, recorded=False)
        super().__init__(profile, draft.content, draft.setup, "guided", session, plan)
        self._start, self._failures_at_start = session.bookmark(), pilot.failures
        self.clean = self.times = 0  # how often the passage has been played with no failure, and in all
        self.start_again()

    def _make_hands(self, simulation: Simulation) -> Guided:
        """Keep the controls that began the lead-in, since new ones would stop its script."""
        return self._guided_at_start

    def start_again(self) -> None:
        self.session.go_back_to(self._start)
        self.hands = self.session.performer = self._guided = self._guided_at_start.twin(self.session.simulation)
        self._busy_at = self.session.round_state.tick

    def advance(self, seconds: float) -> list[Moment]:
        """Advance the passage. Going back to its start replaces `hands`."""
        guided, state = self._guided, self.session.round_state
        has_failed = guided.pilot.failures > self._failures_at_start
        if not has_failed and (guided.pilot.planner.is_busy or (guided.follower and not guided.follower.is_over)):
            self._busy_at = state.tick
        if state.tick > self._busy_at + PAUSE or state.phase == "over":
            self.clean, self.times = self.clean + (not has_failed), self.times + 1
            self.start_again()
        return super().advance(seconds)

    def leave(self) -> None:
        """Record nothing, since the lead-ins were not the player's own."""
