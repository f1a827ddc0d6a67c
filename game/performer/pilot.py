"""A Pilot works through a plan of elements, keeping a planner and a script runner in step.

A Pilot by itself gives a demonstration, and never mistimes a catch. Each control style adds the player to one.
"""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple, Self

from msgspec.structs import replace

from components.command import Command, ticks
from components.definitions.elements import ScriptStep, Until
from components.string import BESIDE, WEIGHT_FREE, YOYO_OFF, is_mount
from components.yoyo import HELD, LOOSE, OUT
from game.choices import style_of
from game.performer.hands.pacing import stretch_of
from game.performer.hands.pushing import script_of
from game.performer.hands.script import Offset, ScriptedHands
from game.performer.loops import pass_seconds
from game.performer.planner import AT_ONCE, Pick, Planner
from game.performer.resting import resting_script
from game.performer.routes import Spot, routes_of, spot
from game.performer.scheduling import Job, Scheduler
from game.performer.timing.cues import Difficulty
from game.simulation import Simulation
from systems.music import beat_seconds

Jerks = tuple[int, int]  # the `scrape` of the right hand and of the left
STEADY: Jerks = (0, 0)
STRANDED = ticks(0.6)  # A lacing with no way home is given this long to fall off the fingers.
HORIZON = ticks(2.5)  # A pick is scheduled this long before the hands will be free for it.
FRAME = ticks(1 / 60)  # A pick that can wait gets one forecast in each of these.
# This step always times out, so the element fails.
FUMBLE = ScriptStep(
    fingers="", pinch="", cast=False, grind="", tip="", brake=0.2, via=("*",), until=Until(after=1), timeout=0.5,
    both=0.0,
)  # fmt: skip
SPILL = replace(FUMBLE, throw_hand=(-0.55, 0.15), free_hand=(0.55, 0.0), seconds=0.12)  # The string snaps straight.
TUG = (
    ScriptStep(throw_hand=(-0.1, -0.05), seconds=0.1, brake=0.1),
    ScriptStep(throw_hand=(-0.1, 0.12), seconds=0.1, brake=0.1, action="tug", via=("*",)),
)


class Pending(NamedTuple):
    """A Pending is an unfinished job. It is dropped if the pick or the difficulty that it was begun for changes."""

    job: Job
    queued: Pick
    difficulty: Difficulty | None


class Pilot:
    """The owner calls `command` once a tick, and the other methods between ticks."""

    def __init__(self, simulation: Simulation, holds_poses: bool = True) -> None:
        """Make a pilot. Unless `holds_poses` is true, the pilot leaves a sleeping yo-yo to the player."""
        self._attach_to(simulation)
        self.holds_poses = holds_poses
        state = simulation.round_state
        style = style_of(state.rules, state.division)
        self.routes = routes_of(self.content, self.yoyo.gear, state.division, style, stretch_of(state))
        self.planner = Planner(self.routes)
        self.hands.reset()
        self.failures = 0  # of scripts, so far
        self.power = self.feel.usual_power  # of the next throw
        self.why_failed = ""  # why the last element failed, or empty
        self.as_written: str | None = None  # An element whose script is being judged, and so is never adapted.
        self.adapted = 0  # How many elements so far were performed by a variation of their script.
        self.difficulty: Difficulty | None = None  # With none, there are no cues and nothing waits for the music.
        self._pending: Pending | None = None
        self._rest()

    def _attach_to(self, simulation: Simulation) -> None:
        self.simulation, self.round_state = simulation, simulation.round_state
        self.yoyo, self.string = simulation.yoyos[0], simulation.strings[0]
        self.hands = ScriptedHands(simulation)
        self.second_hands = ScriptedHands(simulation, 1) if len(simulation.strings) > 1 else None
        self.content, self.feel = self.round_state.content, self.round_state.content.feel

    def twin(self, simulation: Simulation) -> Self:
        """Return a copy that is at the same point of the same plan, in a fork of the simulation."""
        twin = copy(self)
        twin._attach_to(simulation)
        twin.planner = copy(self.planner)
        return twin

    # ---- Planning ----

    def here(self) -> Spot:
        path = self.routes.lacing([string.path for string in self.simulation.strings])
        return spot(path, self.yoyo.plane, self.hands.loop)

    def destination(self) -> Spot:
        return self.planner.destination(self.here())

    def choices(self) -> tuple[str, ...]:
        """Return the elements that can follow whatever is under way or queued."""
        return self.routes.choices(self.destination())

    def choose(self, element: str | Pick) -> bool:
        name = element if isinstance(element, str) else element.name
        queued = sum(not pick.is_prompted for pick in self.planner.picks)
        if name not in self.choices() or queued >= self.feel.queue_length:
            return False
        self.planner.overrule()
        self.planner.add([element])
        return True

    def follow(self, way: Iterable[str | Pick], power: float | None = None) -> Self:
        """Queue a whole way at once, ignoring the limit on the queue's length."""
        self.planner.add(way)
        self.power = self.power if power is None else power
        return self

    def go_home(self) -> None:
        """Replace the queue with a way home, which starts once the element under way is over."""
        self.planner.clear()
        self.queue_way_home()

    def queue_way_home(self) -> None:
        """Go home once everything that is queued is over."""
        self.follow(Pick(name, is_homeward=True) for name in self.routes.sure_way_home(self.destination()))

    def fumble(self, why: str, was_a_catch: bool = False) -> None:
        """Make the hands lose whatever they hold. An offstring yo-yo is lost only if it was being caught."""
        self.planner.clear()
        self.why_failed, self.failures = why, self.failures + (self.planner.pick is None)
        step, string = FUMBLE, self.string
        if string.loose_end == YOYO_OFF:  # Hands that tried to steady it would whirl it round.
            step = replace(SPILL if was_a_catch else FUMBLE, brake=0.0)
        elif string.loose_end == WEIGHT_FREE or self.yoyo.gear.responsive:  # Neither comes back into the hand.
            step = replace(FUMBLE, action="release" if string.loose_end == WEIGHT_FREE else "let-pass")
        if self.hands.script[:1] != (step,):
            self.hands.start((step,))

    def tug(self) -> None:
        if self.hands.loop is not None:
            self.go_home()
        elif self.planner.current is None and self.string.path == "":
            self.hands.start(TUG)

    def hand_over(self) -> None:
        """Note that the player is moving the hands, so that the pilot does not go back to a pose."""
        self._resting_at = self.here()

    # ---- How things stand ----

    def is_lost(self) -> bool:
        return any(yoyo.state == LOOSE for yoyo in self.simulation.yoyos)

    def is_split(self) -> bool:
        """Return whether two strings have been left in different formations, from which no element leads on."""
        paths = {string.path for string in self.simulation.strings}
        can_be_tugged = self.yoyo.gear.responsive and not self.is_lost()
        return len(paths) > 1 and self.planner.current is None and not can_be_tugged and BESIDE not in self.here().path

    def has_drooped(self) -> bool:
        """Return whether a flat yo-yo has been left where no element can keep it going."""
        is_asleep_flat = self.yoyo.state == OUT and not self.string.wound and self.yoyo.plane == "horizontal"
        return is_asleep_flat and not self.planner.is_busy and not self.routes.choices(self.here())

    def is_stuck(self) -> bool:
        """Return whether play can go on only after a reset."""
        return self.is_lost() or self.is_split() or self.yoyo.stalled or self.has_drooped()

    def is_stranded(self) -> bool:
        """Return whether the string has stayed in a lacing with no way home, though the fingers have let go."""
        is_settled = not self.planner.is_busy and self.hands.status != "running" and self.hands.age > STRANDED
        return is_settled and is_mount(self.string.path) and not self.routes.way_home(self.here())

    def is_knotted(self) -> bool:
        return any(string.knots for string in self.simulation.strings)

    def is_spent(self) -> bool:
        """Return whether the yo-yo is asleep with too little spin to climb the string."""
        return self.yoyo.state == OUT and not self.string.wound and abs(self.yoyo.spin) < self.yoyo.climb_spin

    def is_ready(self) -> bool:
        """Return whether an element could begin now."""
        if self.yoyo.state == HELD:
            if any(yoyo.state != HELD for yoyo in self.simulation.yoyos):
                return False
            return self.round_state.phase != "count-in" and not self.simulation.hands[self.string.hand].busy_ticks
        return not self.string.wound or self.hands.loop is not None

    # ---- What the hands do ----

    def command(self, swing: int = 0, lean: int = 0, step: int = 0, reset: int = 0) -> Command:
        self.think()
        return self.act(swing, lean, step, reset)

    def think(self) -> None:
        """Look at what the last tick did, and go on to the next step or the next element."""
        self.hands.follow()
        if self.hands.status != "running" or self.planner.pick is None:
            self._carry_on()
        elif self._has_picks_to_schedule():
            self._schedule_ahead()

    def act(
        self, swing: int = 0, lean: int = 0, step: int = 0, reset: int = 0, offset: Offset = 0, scrape: Jerks = STEADY
    ) -> Command:
        is_free_to_swing = swing and not self.planner.is_busy and self.yoyo.state == OUT
        push = swing * self.string.sense * self.feel.swing_reach if is_free_to_swing else 0.0
        right, left = self.hands.commands(offset, lean, push)
        if scrape != STEADY:
            right, left = right._replace(scrape=scrape[0]), left._replace(scrape=scrape[1])
        return Command((right, left), step, reset)

    def _carry_on(self) -> None:
        planner = self.planner
        if planner.pick is not None:
            self.failures += self.hands.status == "failed"
            planner.finish(self.hands.status == "failed")
            self._rest()
        self._fetch_partner()
        if self._has_picks_to_schedule():
            self._schedule_ahead()
        if planner.picks and self.round_state.tick >= planner.picks[0].start and self.is_ready():
            self._begin_next()
        elif self.here() != self._resting_at:
            self._rest()

    def _fetch_partner(self) -> None:
        """Tug home a responsive yo-yo that has been left hanging on the second hand."""
        partner = self.second_hands
        if partner is None or partner.status == "running" or not partner.yoyo.gear.responsive:
            return
        if partner.string.path == "" and not partner.string.wound and partner.step.loop is None:
            partner.start(TUG)

    def _has_picks_to_schedule(self) -> bool:
        picks = self.planner.picks
        return self.difficulty is not None and bool(picks) and picks[-1].scheduled is None

    def _schedule_ahead(self) -> None:
        """Work on the first pick that is not yet scheduled, if it will start within the HORIZON."""
        planner, now, pending = self.planner, self.round_state.tick, self._pending
        index = next(at for at, pick in enumerate(planner.picks) if pick.scheduled is None)
        if pending and pending.queued is planner.picks[index] and pending.difficulty == self.difficulty:
            if now >= pending.job.due or now % FRAME == 0:
                self._work_on(index, pending.job)
            return
        before = planner.picks[index - 1] if index else planner.pick
        free = before.scheduled.end if before is not None and before.scheduled is not None else now
        if max(free, planner.picks[index].not_before) <= now + HORIZON:
            job = self._job_for(index)
            self._pending = Pending(job, planner.picks[index], self.difficulty)
            if job.due == now:
                self._work_on(index, job)

    def _job_for(self, index: int) -> Job:
        planner, scheduler = self.planner, Scheduler(self.simulation, self.routes, self.difficulty)
        pick = planner.picks[index]
        pick = pick._replace(power=self.power if pick.power is None else pick.power)
        if self.difficulty is not None:
            self.hands.loop_in(pass_seconds(beat_seconds(self.simulation.music, self.round_state.tick)))
        base = scheduler.forecast(planner.pick is not None, planner.picks[:index])
        last_cue = planner.cues[-1].tick if planner.cues else AT_ONCE
        return Job(pick, base, last_cue, self._is_adaptable(pick), scheduler.due(base, pick))

    def _work_on(self, index: int, job: Job) -> None:
        outcome = Scheduler(self.simulation, self.routes, self.difficulty).work_on(job)
        if isinstance(outcome, Job):
            self._pending = Pending(outcome, self.planner.picks[index], self.difficulty)
        else:
            self._pending = None
            self.planner.schedule(index, job.pick, outcome, self.round_state.tick)

    def _is_adaptable(self, pick: Pick) -> bool:
        """Return whether a pick's script may be varied to make it land.

        It may for a player, but a demonstration shows the base pack's scripts as they are written. A grind may always
        be varied, since the side from which the hand comes depends on the way that the yo-yo spins.
        """
        is_played = self.difficulty is not None or pick.is_homeward or pick.is_prompted
        is_grind = any(step.grind for step in self.routes.elements[pick.name].script)
        return (is_played or is_grind or pick.name in self.routes.from_packs) and pick.name != self.as_written

    def _begin_next(self) -> None:
        planner = self.planner
        if planner.picks[0].name not in self.routes.choices(self.here()):
            planner.clear()  # What was to follow it cannot be done either.
            return
        if planner.picks[0].scheduled is None and self._is_adaptable(planner.picks[0]):
            self._work_on(0, self._job_for(0)._replace(due=self.round_state.tick))
        pick, element = planner.picks[0], self.routes.elements[planner.picks[0].name]
        written = script_of(element, pick.is_pushed)
        script = written if pick.scheduled is None else pick.scheduled.script
        planner.begin_next(self.here(), self.round_state.tick)
        self.why_failed, self.adapted = "", self.adapted + (script != written)
        speed = (self.power if pick.power is None else pick.power) * self.round_state.physics.hardest_throw
        self.hands.start(script, speed, element.plane == "front")
        if self.yoyo.state == HELD:
            self.power = self.feel.usual_power

    def _rest(self) -> None:
        self._resting_at, string = self.here(), self.string
        if self._resting_at.loop is not None:  # A loop cannot wait, so the hands go on with it.
            return
        if not self.holds_poses and self.yoyo.state == OUT and not string.wound:
            self.hands.start(())
        else:
            path, plane = self._resting_at.path, self.yoyo.plane
            self.hands.start(resting_script(self.content, self.routes, path, plane, string.wound, string.loose_end))
