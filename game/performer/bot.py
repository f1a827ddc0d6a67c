"""A simulated player. It works the Guided controls, and goes by the same cue as a person would."""

from copy import copy
from typing import Self

from components.command import TICK_RATE, Command, ticks
from components.definitions.content import Content
from components.definitions.players import Bot
from components.definitions.rules import Ladder
from components.string import is_mount
from components.yoyo import HELD, OUT
from game.choices import style_of
from game.performer.catching import Catch
from game.performer.choosing import Choosing, Taste
from game.performer.guided import Guided
from game.performer.routes import HOME, Spot, spot
from game.simulation import Simulation
from systems.chance import normal, split, uniform
from systems.clicker import shown
from systems.ladder import is_settled, present_rung
from systems.music import beat_at

SPIN_DECAY = 24.0  # rad/s^2 that it budgets for; a little more than a mount really costs
WALK_SECONDS = 7.0  # between decisions about where to stand
PACING = (0.45, 0.68)  # shares of a round between which it stops holding back its big tricks
PLENTY = 2.0  # elements for each second of a round, at which it need not hold back
REGROUPING = 1.5  # s for which two yo-yos are steadied after a miss, so that they set off together again
LONGEST_WAIT = 0.15  # s for which it lets a mount hang, so as to land on a beat
OFF_BEAT = 1.2  # s that it would give for a landing on the beat
CHOOSING, CATCHING, WAITING, WALKING = range(4)  # what a draw of chance is for


def steadiest_bot(content: Content) -> Bot:
    return min(content.bots.values(), key=lambda bot: bot.timing_error)


class BotPlayer:
    def __init__(self, simulation: Simulation, style: Bot, seed: int) -> None:
        self._take_controls(Guided(simulation))
        self.style, self.seed = style, split(seed, 1000)
        self._plan: tuple[int, str] | None = None  # the tick at which to start an element
        self._press: tuple[int | None, int] = (None, 0)  # a cue, and the ticks by which it will be late for it

    def _take_controls(self, guided: Guided) -> None:
        self.guided, self.pilot, self.buttons = guided, guided.pilot, guided.buttons
        self.simulation, self.stage = self.pilot.simulation, self.pilot.stage
        self.yoyo, self.routes = self.pilot.yoyo, self.pilot.routes

    def twin(self, simulation: Simulation) -> Self:
        twin = copy(self)
        twin._take_controls(self.guided.twin(simulation))
        return twin

    def command(self) -> Command:
        pilot = self.pilot
        if pilot.catch is not None:
            self._watch_cue(pilot.catch)
        elif not pilot.planner.is_busy and self.stage.phase != "count-in":
            self._decide()
        if self.stage.tick % 4 == 0:
            self._keep_upright()
            self._roam()
        return self.guided.command()

    def _watch_cue(self, catch: Catch) -> None:
        if catch.cue is None or catch.pressed is not None:
            return
        if catch.cue != self._press[0]:
            self._press = (catch.cue, ticks(self.style.timing_error * normal(self.seed, CATCHING, catch.cue)))
        if self.stage.tick >= catch.cue + self._press[1]:
            self.buttons.press()

    def _keep_upright(self) -> None:
        lean, buttons = self.yoyo.lean, self.buttons
        if abs(lean) > self.style.lean_tolerance:
            buttons.lean = -1 if lean > 0 else 1
        elif lean * buttons.lean >= 0:
            buttons.lean = 0

    def _roam(self) -> None:
        """Setting off or stopping is a push to one side, which only a single tied string can take."""
        if style_of(self.stage.rules, self.stage.division).strings != ("slipknot",):
            return
        leg = max(0, self.stage.tick) // ticks(WALK_SECONDS)
        goal = self.style.roaming * (uniform(self.seed, WALKING, leg // 3) * 0.2 + 0.2) * self.stage.rules.stage.width
        gap = (goal if leg // 3 % 2 else -goal) - self.simulation.stance.x
        self.buttons.step = 0 if abs(gap) < 0.4 or self.stage.tick < 0 else 1 if gap > 0 else -1

    def _decide(self) -> None:
        pilot, yoyo = self.pilot, self.yoyo
        if (
            pilot.is_lost()
            or pilot.is_split()
            or (pilot.is_knotted() and yoyo.state == OUT and abs(yoyo.spin) < self._knotted_grip())
            or yoyo.stalled
            or (pilot.is_spent() and abs(yoyo.spin) < yoyo.gear.grip_spin * 1.1)
        ):
            self.buttons.reset()
        elif pilot.is_ready():
            self._plan = self._plan or self._make_plan()
            if self._plan and self.stage.tick >= self._plan[0]:
                pilot.power = self.style.power
                pilot.choose(self._plan[1])
                self._plan = None

    def _knotted_grip(self) -> float:
        """The spin under which a bind will slip."""
        return self.yoyo.gear.grip_spin * (1 + self.stage.content.physics.kernel.knot_grip * self.pilot.string.knots)

    def _make_plan(self) -> tuple[int, str] | None:
        here = spot(self.pilot.string.path, self.yoyo.plane)
        if self.stage.round is not None and self.stage.round.ladder is not None:
            return self._plan_rung(here, self.stage.round.ladder)
        stage = self.stage
        taste = Taste(stage.content, self.routes, self.style, stage.rules.clicks, stage.division, self._boldness())
        seed = split(self.seed, CHOOSING, stage.tick)
        now, history = stage.tick, shown(self.simulation.routine)
        # A swing will not wait.
        start = now + (here.path != "") * ticks(self.style.hesitation * 2 * uniform(self.seed, WAITING, now, 0))
        if here.path == "" and self.pilot.why_failed and len(self.simulation.strings) > 1:
            start += ticks(REGROUPING)
        is_musical = is_mount(here.path) and uniform(self.seed, WAITING, now, 1) < self.style.musicality

        def delay(name: str) -> float:
            wait = self._wait_for_beat(start, name)
            return OFF_BEAT if wait is None else wait

        way = Choosing(taste, history, self._seconds_in_hand(), seed, delay if is_musical else None).best_way(here)
        if way:
            return start + is_musical * ticks(self._wait_for_beat(start, way[0]) or 0.0), self._opening(here, way)
        way = self.routes.way_home(here)
        if not way and here != HOME and self.pilot.string.path == "" and self.pilot.is_spent():
            self.buttons.reset()
        return (self.stage.tick, way[0]) if way else None

    def _plan_rung(self, here: Spot, ladder: Ladder) -> tuple[int, str] | None:
        routine = self.simulation.routine
        rung = present_rung(ladder, routine)
        name = rung and rung.element
        way = self.routes.way_home(here)
        if name in self.routes.elements and not is_settled(self.stage.content, routine, str(name)):
            to_start = self.routes.way_to_start(here, self.routes.elements[str(name)])
            way = way if to_start is None else (*to_start, str(name))
        elif here == HOME:
            way = self.routes.choices(HOME)  # any throw uses up the try
        return (self.stage.tick, way[0]) if way else None

    def _seconds_in_hand(self) -> float:
        """Until either the spin or the music runs out."""
        yoyo, round_ = self.yoyo, self.stage.round
        spin = abs(yoyo.spin) - max(yoyo.climb_spin, self._knotted_grip()) * (1 + self.style.spin_margin)
        seconds = 60.0 if yoyo.state == HELD else spin / SPIN_DECAY
        return seconds if round_ is None else min(seconds, round_.seconds - self.stage.tick / TICK_RATE - 2.0)

    def _boldness(self) -> float:
        """A round that would use up much of its repertoire is paced, so that there is something left for its end."""
        round_ = self.stage.round
        if round_ is None or len(self.routes.elements) > PLENTY * round_.seconds:
            return 1.0
        return max(0.0, min(1.0, (self.stage.tick / ticks(round_.seconds) - PACING[0]) / (PACING[1] - PACING[0])))

    def _opening(self, here: Spot, way: tuple[str, ...]) -> str:
        """From the hand, the throw whose swing the next element is meant to use."""
        throws = self.routes.way_to_start(here, self.routes.elements[way[1]]) if here == HOME and way[1:] else None
        return throws[0] if throws and not self.routes.elements[way[0]].clicks else way[0]

    def _wait_for_beat(self, start: int, name: str) -> float | None:
        """Seconds by which to put it off, so that it lands within the window of a beat. None if that is too long."""
        music, leeway = self.simulation.music, self.stage.rules.evaluation.beat_window / 2
        beat = beat_at(music, start + ticks(self.routes.elements[name].lands_after - leeway))
        wait = max(0.0, -beat % 1 * 60 / music.bpm - 2 * leeway)
        return wait if wait <= LONGEST_WAIT else None
