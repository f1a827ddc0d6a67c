"""This module plays one step of a routine with perfect inputs, from the state that the earlier steps left."""

from typing import NamedTuple

from components.command import Command, ticks
from components.definitions.content import Content
from components.definitions.routines import RoutineStep
from components.events import Landed
from game.choices import Setup
from game.performer.pilot import Pilot
from game.performer.planner import Pick
from game.performer.timing.cues import Difficulty
from game.staging import build
from systems.music import beat_at
from systems.physics.runner import KEEP_UPRIGHT

VERDICT_TICKS = ticks(0.7)  # after the hands have finished, in which the judges may still call the element


class PlayedStep(NamedTuple):
    """A PlayedStep is a pick that has been played in a fork, with what came of it."""

    pick: Pick
    start: int  # tick
    seen: Landed | None  # the landing, if the judges saw one
    worth: float
    after: Pilot  # as it is when the step has just finished

    @property
    def landing(self) -> int | None:
        return None if self.seen is None else self.seen.tick

    @property
    def end(self) -> int:
        return self.after.round_state.tick

    def step(self) -> RoutineStep:
        beat = beat_at(self.after.simulation.music, self.start)
        return RoutineStep(self.pick.name, round(beat, 2), self.pick.is_pushed)


def upright_command(pilot: Pilot) -> Command:
    return pilot.act(lean=KEEP_UPRIGHT)


def advance(pilot: Pilot) -> None:
    pilot.simulation.step(upright_command(pilot))
    pilot.think()


def play_step(before: Pilot, pick: Pick, power: float) -> PlayedStep:
    """Play one pick in a fork, leaving `before` unchanged."""
    pilot = before.twin(before.simulation.fork()).follow([pick], power)
    pilot.think()
    return _played_out(before, pilot, pick)


def rest_of_step(pilot: Pilot) -> PlayedStep:
    """Play the element that is under way to its end in a fork, with nothing after it."""
    fork = idle_fork(pilot)
    assert fork.planner.pick is not None
    pick = fork.planner.pick._replace(scheduled=None)
    fork.think()
    return _played_out(pilot, fork, pick, is_begun=True)


def idle_fork(pilot: Pilot) -> Pilot:
    """Return a fork with an empty queue. It gives no notice of cues, since a routine's are known well ahead."""
    fork = pilot.twin(pilot.simulation.fork())
    fork.planner.clear()
    fork.difficulty = fork.difficulty and fork.difficulty._replace(notice=0)
    return fork


def _played_out(before: Pilot, pilot: Pilot, pick: Pick, is_begun: bool = False) -> PlayedStep:
    """Run `pilot` to the end of its pick. A late verdict is awaited in a fork, so the next step is not held up."""
    while pilot.planner.is_busy and pilot.round_state.phase != "over" and (pilot.planner.pick or not pilot.is_stuck()):
        advance(pilot)
    pilot.planner.clear()
    if not is_begun and pilot.planner.begun == before.planner.begun:
        return PlayedStep(pick, pilot.round_state.tick, None, 0.0, pilot)
    later = pilot
    for _ in range(VERDICT_TICKS if pilot.failures == before.failures else 0):
        if _verdict(later, pick.name)[0] is not None:
            break
        advance(later := pilot.twin(pilot.simulation.fork()) if later is pilot else later)
    return PlayedStep(pick, pilot.planner.began, *_verdict(later, pick.name), pilot)


def _verdict(pilot: Pilot, name: str) -> tuple[Landed | None, float]:
    credits = [credit for credit in pilot.simulation.log.credits[-16:] if credit.landing.tick > pilot.planner.began]
    landings = (credit.landing for credit in credits)
    landing = next((each for each in landings if pilot.content.counts_as(each.element, name)), None)
    return landing, sum(credit.worth for credit in credits)


def pilot_in_time(content: Content, setup: Setup) -> Pilot:
    """Return a pilot at the start of a round, who lands on the beat as a player's hands do."""
    pilot = Pilot(build(content, setup))
    pilot.difficulty = Difficulty()
    return pilot
