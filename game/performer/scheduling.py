"""Chooses when each queued element starts, and by which script, by forecasting it on the real physics.

Time is never slowed or sped up. An element is only put off, until its landing falls on a beat or a half-beat.
An element that is still far off is worked on for several ticks, so that no frame holds all of its forecasts.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from math import floor
from operator import itemgetter
from typing import NamedTuple

from components.command import ticks
from components.definitions.elements import Element, Script
from components.string import is_mount
from components.yoyo import HELD, plane_of
from game.performer.hands.adapting import variations
from game.performer.hands.cycles import in_time
from game.performer.hands.pushing import script_of
from game.performer.hands.twirls import after_laps, quickened, starts_twirling
from game.performer.planner import AT_ONCE, Pick, Scheduled
from game.performer.resting import resting_script
from game.performer.routes import Routes
from game.performer.timing.chart import EARLIEST, LATEST
from game.performer.timing.cues import Cue, Difficulty
from game.performer.timing.rhythm import Rhythm
from game.simulation import Simulation
from systems.music import beat_seconds, half_beat_at, tick_of_half_beat
from systems.physics.forecast import Forecast, Timeline
from systems.recognition.compiling import compiled

NUDGE = ticks(0.1)  # An element that would be this little late is started sooner, if the hands are free.
TRIES = 4  # Several starting ticks are tried, since waiting changes the swing that an element begins with.
SPEED_TRIES = 2  # This many other speeds of a twirl are tried for each number of laps.
TWIRL_TICKS = ticks(0.4)  # the usual time for which a script twirls before its catch
LAP_TICKS = ticks(0.55)  # the usual time for one lap of a twirl
NEAR_ENOUGH = 0.15  # If a cycle's contacts miss the grid by more half-beats on average, another tempo is tried.
LONGEST_UNWINDING = ticks(2)  # for which a forecast waits for a thrown yo-yo to reach the end of its string
LEAST_NOTICE = ticks(0.3)  # Nobody can react to a note that is shown for less than this.
LONGEST_JOB = ticks(0.5)  # over which the forecasts for one element are spread
EARLIEST_NOTE = ticks(0.5)  # A note can come a little before its element starts, so this much time is allowed for it.


class Attempt(NamedTuple):
    """An Attempt is one way of starting an element, with what came of it in the forecast."""

    start: int
    script: Script
    lands: bool
    rhythm: Rhythm
    after: Forecast


class Rated(NamedTuple):
    """A Rated is an attempt, with the measures by which the best one is chosen."""

    attempt: Attempt
    error: int  # the ticks by which it misses the grid, plus those by which its notes come too soon
    first_vital: int  # the tick of its first vital note


class Job(NamedTuple):
    """A Job is a pick that is being scheduled. Nothing in it is changed, so a pilot's twin can share it."""

    pick: Pick
    base: Forecast  # of the moment when the hands will be free for it
    last_cue: int  # the tick of the latest cue that the player has been given
    is_adaptable: bool
    due: int  # the tick by which it is finished, and from which the player's notice is counted
    attempts: tuple[Attempt, ...] = ()  # so far, in the order in which the search asks for them


class _Postponed(Exception):
    """The search wants more forecasts than this tick has room for."""


class Scheduler:
    """A Scheduler schedules one pick at a time. With no `difficulty`, it gives no cues and ignores the music."""

    def __init__(self, simulation: Simulation, routes: Routes, difficulty: Difficulty | None) -> None:
        self._simulation, self._routes, self._difficulty = simulation, routes, difficulty
        self._state, self._music = simulation.round_state, simulation.music
        self._inputs = self._state.content.feel.inputs

    def due(self, base: Forecast, pick: Pick) -> int:
        """Return the tick by which to schedule a pick. It is now, unless a delay would cost the player no notice."""
        now = self._state.tick
        if self._difficulty is None:
            return now
        spare = max(base.tick, pick.not_before) - EARLIEST_NOTE - self._difficulty.notice - now
        return now + max(0, min(spare, LONGEST_JOB))

    def work_on(self, job: Job) -> Job | Scheduled:
        """Make one more attempt, or all that remain if the job is due.

        The search runs from its beginning each time, and is handed the attempts that it has already made.
        """
        self._now, self._made, self._asked = job.due, job.attempts, 0
        self._most = len(job.attempts) + 1 if self._state.tick < job.due else None
        try:
            return self._search(job.base, job.pick, job.last_cue, job.is_adaptable)
        except _Postponed:
            return job._replace(attempts=self._made)

    def forecast(self, is_under_way: bool, before: Sequence[Pick]) -> Forecast:
        """Return how things will stand when the element under way and the scheduled picks are over."""
        simulation = self._simulation
        forecast = Forecast(simulation.kernel, simulation.watcher, simulation.runner, self._state.tick)
        if is_under_way:
            forecast.finish_script()
            self._rest(forecast)
        self._wait_until_ready(forecast)
        for pick in before:
            assert pick.scheduled is not None
            self._begin(forecast, pick, pick.scheduled.start, pick.scheduled.script)
            forecast.finish_script()
            self._rest(forecast)
            self._wait_until_ready(forecast)
        return forecast

    def _rest(self, forecast: Forecast) -> None:
        if forecast.is_looping:
            return
        yoyo = forecast.yoyo
        path, plane = self._routes.lacing(forecast.paths), plane_of(yoyo.front, yoyo.tilt)
        forecast.start(resting_script(self._state.content, self._routes, path, plane, yoyo.wound, yoyo.loose_end))

    def _wait_until_ready(self, forecast: Forecast) -> None:
        latest = forecast.tick + (0 if forecast.is_looping else LONGEST_UNWINDING)
        while forecast.yoyo.state != HELD and forecast.yoyo.wound and forecast.tick < latest:
            forecast.wait_until(forecast.tick + 1)
        if forecast.yoyo.state == HELD:
            forecast.wait_until(max(0, self._state.tick + max(hand.busy_ticks for hand in self._simulation.hands)))

    def _begin(self, forecast: Forecast, pick: Pick, start: int, script: Script) -> None:
        forecast.wait_until(max(start, forecast.tick))
        speed = (pick.power or 0.0) * self._state.physics.hardest_throw
        forecast.start(script, speed, self._routes.elements[pick.name].plane == "front")

    def _attempt(self, base: Forecast, pick: Pick, start: int, script: Script) -> Attempt:
        """Return the job's next attempt, which is forecast only if an earlier tick has not made it already."""
        if self._asked == self._most:
            raise _Postponed
        if self._asked == len(self._made):
            self._made += (self._new_attempt(base, pick, start, script),)
        self._asked += 1
        return self._made[self._asked - 1]

    def _new_attempt(self, base: Forecast, pick: Pick, start: int, script: Script) -> Attempt:
        element, after = self._routes.elements[pick.name], copy(base)
        self._begin(after, pick, start, script)
        timeline = after.perform(compiled(*element.patterns), is_two_handed=bool(element.together))
        rhythm = Rhythm(element, script, timeline, self._simulation.strings[0].hand)
        return Attempt(start, script, _lands(element, timeline), rhythm, after)

    def _in_time(self, base: Forecast, pick: Pick, start: int, written: Script) -> Attempt | None:
        """Return the version of a cycle that lands with its contacts nearest to half-beats, if any version lands.

        A pass may fit the music at two lengths, and only one of them may put every contact on the grid.
        """
        half_beat, landed = beat_seconds(self._music, start) / 2, dict[int, tuple[float, Attempt]]()
        for script in in_time(written, half_beat):
            length = sum(ticks(step.seconds) for step in script)
            if length not in landed and (attempt := self._attempt(base, pick, start, script)).lands:
                landed[length] = attempt.rhythm.mean_grid_error(half_beat), attempt
                if landed[length][0] <= NEAR_ENOUGH:
                    break
        return min(landed.values(), key=itemgetter(0))[1] if landed else None

    def _first_that_lands(self, base: Forecast, pick: Pick, start: int, is_adaptable: bool) -> Attempt:
        """Return the first version of the script that lands from this swing, or else the script as it is written.

        A cycle is tried at the music's tempo first, and keeps its own only if it would not land at that.
        """
        element = self._routes.elements[pick.name]
        written = script_of(element, pick.is_pushed)
        is_timed = element.keeps_time and is_adaptable and self._difficulty is not None
        if is_timed and (timed := self._in_time(base, pick, start, written)):
            return timed
        first = self._attempt(base, pick, start, written)
        if first.lands or not is_adaptable or (first.rhythm.is_recognised and self._difficulty is None):
            return first
        others = variations(first.script, base.yoyo.state == HELD, is_mount(base.path))
        return next((each for script in others if (each := self._attempt(base, pick, start, script)).lands), first)

    def _correction(self, tick: int, spare: int) -> tuple[int, int]:
        """Return how far a tick is off the grid, and the ticks by which to move it to put it on.

        The move is a delay, unless the tick is only a little late and can be made up to `spare` ticks sooner.
        """
        number = floor(half_beat_at(self._music, tick - EARLIEST + 0.5))
        late, early = tick - tick_of_half_beat(self._music, number), tick_of_half_beat(self._music, number + 1) - tick
        if late <= LATEST:
            return 0, 0
        sooner = min(late, spare)
        return min(late - LATEST, early + EARLIEST), -sooner if late - sooner <= LATEST and late <= NUDGE else early

    def _aim(self, attempt: Attempt, pick: Pick) -> int | None:
        """Return the tick that should fall on a half-beat, or None if the element is not to be put off.

        A throw has no such tick of its own, so it takes that of the element which uses its swing.
        """
        if pick.is_hurried or self._routes.elements[pick.name].loop_before:  # Loops keep their own time.
            return None
        aim = attempt.rhythm.aim
        if aim is None and pick.then is not None and attempt.lands and attempt.after.path == "":
            self._rest(later := copy(attempt.after))
            self._wait_until_ready(later)
            following, script = Pick(pick.then), self._routes.elements[pick.then].script
            return self._attempt(later, following, later.tick, script).rhythm.aim
        return aim

    def _cues(self, attempt: Attempt, pick: Pick, after: int) -> tuple[Cue, ...]:
        assert self._difficulty is not None
        leniency = self._difficulty.leniency * (self._inputs.pushed_share if pick.is_pushed else 1.0)
        difficulty = Difficulty("easy" if pick.is_homeward else self._difficulty.level, leniency)
        return attempt.rhythm.cues(pick.name, self._music, self._inputs, difficulty, after)

    def _notice_lacking(self, base: Forecast, attempt: Attempt, pick: Pick, free: int) -> tuple[int, int]:
        """Return the ticks of notice that an attempt lacks, and the tick of its first vital note.

        No vital note may come before the tick `free`. A trick that can wait must also give a person notice of its
        other notes, so that it has the same notes however late it is chosen.
        """
        assert self._difficulty is not None
        cues, notice = self._cues(attempt, pick, AT_ONCE // 2), self._difficulty.notice
        if (vital := next((cue.tick for cue in cues if cue.is_vital), None)) is None:
            return 0, -AT_ONCE
        is_patient = notice >= LEAST_NOTICE and _can_wait(base)
        return max(0, free - vital, is_patient * (self._now + notice - cues[0].tick)), vital

    def _attempts(self, base: Forecast, first: Attempt, pick: Pick, free: int, is_adaptable: bool) -> Iterator[Rated]:
        """Yield other starts, until one lands on the grid with no vital note before the tick `free`."""
        attempt, start, tries = first, first.start, TRIES
        while True:
            too_soon, first_vital = self._notice_lacking(base, attempt, pick, free)
            aim, spare = self._aim(attempt, pick), 0 if too_soon else start - base.tick
            error, wait = (0, 0) if aim is None else self._correction(aim + too_soon, spare)
            yield Rated(attempt, error + too_soon, first_vital)
            may_do_better = not attempt.lands and (first.lands or pick.is_prompted)
            if not (tries := tries - 1) or not (error + too_soon or may_do_better):
                return
            start += wait + too_soon or ticks(beat_seconds(self._music, start) / 2)
            attempt = self._attempt(base, pick, start, attempt.script)
            if is_adaptable and first.lands and not attempt.lands and too_soon:  # The wait cannot be avoided.
                attempt, is_adaptable, tries = self._first_that_lands(base, pick, start, True), False, TRIES

    def _rated(self, base: Forecast, attempt: Attempt, pick: Pick, free: int) -> tuple[Rated, int]:
        """Return an attempt's rating, and the ticks by which its aim must move to be on the nearest half-beat."""
        (too_soon, first_vital), aim = self._notice_lacking(base, attempt, pick, free), self._aim(attempt, pick)
        if aim is None or too_soon:
            return Rated(attempt, too_soon and too_soon + LAP_TICKS, first_vital), 0
        middle, error = (EARLIEST + LATEST) // 2, self._correction(aim, 0)[0]
        nearest = tick_of_half_beat(self._music, round(half_beat_at(self._music, aim - middle))) + middle
        return Rated(attempt, error, first_vital), nearest - aim if error else 0

    def _laps(self, base: Forecast, first: Attempt, pick: Pick, free: int) -> Iterator[Rated]:
        """Yield ways out of a twirl, at other speeds and then after more laps, until one lands on the grid."""
        for laps in range(TRIES):
            written, by = after_laps(first.script, laps), 1.0
            for tries in range(1 + SPEED_TRIES):
                script = quickened(written, by) if tries else written
                attempt = self._attempt(base, pick, first.start, script) if laps or tries else first
                rated, wait = self._rated(base, attempt, pick, free)
                yield rated
                if attempt.lands and not rated.error:
                    return
                if not wait:
                    break
                by *= 1 - wait / (TWIRL_TICKS + laps * LAP_TICKS)

    def _search(self, base: Forecast, pick: Pick, last_cue: int, is_adaptable: bool) -> Scheduled:
        first = self._first_that_lands(base, pick, max(base.tick, pick.not_before), is_adaptable)
        if self._difficulty is None:
            return Scheduled(pick.not_before, first.script, first.after.tick)
        notice = self._difficulty.notice
        if not _can_wait(base):
            notice = min(notice, ticks(self._inputs.notice_seconds))
        free, soonest = (max(last_cue + 1, self._now + each) for each in (notice, min(notice, LEAST_NOTICE)))
        best, _, first_vital = min(
            self._laps(base, first, pick, free)
            if starts_twirling(first.script)
            else self._attempts(base, first, pick, free, is_adaptable),
            key=lambda each: (each.first_vital < soonest, not each.attempt.lands, each.error),
        )
        # An element that follows straight on does so whenever the one before it really ends.
        start = best.start if best.start > base.tick else AT_ONCE
        cues = self._cues(best, pick, max(soonest, min(free, first_vital)) - 1)
        return Scheduled(start, best.script, best.after.tick, cues)


def _can_wait(forecast: Forecast) -> bool:
    """Return whether the next element can be put off. A swing on the open string would die meanwhile."""
    is_kept_going = forecast.is_looping or forecast.is_twirling
    return bool(forecast.yoyo.state == HELD) or is_kept_going or is_mount(forecast.path)


def _lands(element: Element, timeline: Timeline) -> bool:
    """Return whether the forecast lands the element. An element that is made of others has only to run cleanly."""
    return timeline.is_clean and (timeline.landing is not None or bool(element.parts))
