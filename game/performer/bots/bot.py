"""A bot is a simulated player that uses the same Guided controls and cues as a person."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Self

from msgspec.structs import replace

from components.command import TICK_RATE, Command, ticks
from components.definitions.combos import KIT_SIZE
from components.definitions.content import Content
from components.definitions.counts import Target
from components.definitions.players import Bot, Level
from components.definitions.routines import RoutinePlan
from components.definitions.rules import Ladder
from components.yoyo import OUT
from game.choices import style_of
from game.performer.bots.answering import has_done_enough, only_tricks_count, way_to_answer
from game.performer.bots.choosing import Choosing, Taste, first_element
from game.performer.bots.flicking import flick, go_home_if_late, is_choice_due, ticks_to_choose
from game.performer.bots.objectives import (
    equalising_scales,
    has_no_use_for_combos,
    next_objective,
    pays_for_time,
    scales_for,
    should_bank,
    targets_of,
    tricks_wanted,
    wants_longer_throw,
    wants_to_linger,
)
from game.performer.bots.saving import saved_now, savings_for
from game.performer.bots.signature import signature_due
from game.performer.budget import LAST_BIND, seconds_available, seconds_of_music, slipping_spin
from game.performer.guided import Guided
from game.performer.kit import combo_of_call, play_combo
from game.performer.planner import AT_ONCE, Pick
from game.performer.routes import HOME, Spot
from game.performer.timing.cues import Cue, Difficulty
from game.performer.timing.odds import odds_of
from game.simulation import Simulation
from systems.chance import normal, split, uniform
from systems.clicker import seen_in, shown
from systems.ladder import is_settled, present_rung
from systems.music import half_beat_at, tick_of_half_beat

WALK_SECONDS = 21.0  # between decisions about where to stand
DOUBT = 0.4  # how much one failure lowers the odds that a bot gives an element
CALLED_BEFORE = 0.25  # A trick's appeal is multiplied by this for each earlier call that it was in.
WILDEST = 5  # the most standard deviations by which a press can be early
LAST_MOMENT = 1.0  # s of spin that a bot keeps in reserve when it is paid for a long sleep
WORTH_A_STRING = 20.0  # s of music that must remain for a change of string to pay
REST = ticks(0.25)  # how long a bot that has found nothing to throw waits before it plans again
CHOOSING, CATCHING, WAITING, WALKING, SAVING = range(5)  # what a draw of chance is for


class Plan(NamedTuple):
    """A Plan is the one element that a bot has decided to queue next."""

    tick: int  # at which to start it
    name: str
    is_pushed: bool = False
    then: str | None = None


def steadiest_bot(content: Content) -> Bot:
    return min(content.bots.values(), key=lambda bot: bot.timing_error)


class BotPlayer:
    def __init__(
        self,
        simulation: Simulation,
        style: Bot,
        seed: int,
        plan: RoutinePlan | None = None,
        goals: Sequence[Target] = (),
        level: Level = "normal",
        called: Sequence[str] = (),
    ) -> None:
        """Make a bot that performs `plan`, if any, and then improvises.

        The bot gives priority to `goals`, and keeps off the tricks that have been `called` earlier in a match.
        """
        guided = Guided(simulation, level=level)
        self._take_controls(guided if plan is None else guided.perform(plan))
        # A kit has too few combos for a match of different calls. A bot that reads the kit also sees when the
        # round has no use for it. Either way, the bot picks single elements instead.
        sees_no_use = style.chooses == "combos" and has_no_use_for_combos(self.round_state.round)
        if only_tricks_count(self.round_state) or sees_no_use:
            style = replace(style, chooses="elements")
        self.style, self.seed = style, split(seed, 1000)
        self._goals, self._targets = goals, (*goals, *targets_of(self.round_state.round))
        self._scales = scales_for(self.round_state, list(self.routes.elements))
        for name in called:
            self._scales[name] = CALLED_BEFORE * self._scales.get(name, 1.0)
        self._can_walk = style_of(self.round_state.rules, self.round_state.division).strings == ("slipknot",)
        self._savings = savings_for(self.round_state, self.routes, split(self.seed, SAVING))
        inputs, elements = self.pilot.feel.inputs, self.routes.elements
        self._usual_odds = {name: odds_of(each, inputs, style.timing_error) for name, each in elements.items()}
        self._plan: Plan | None = None
        self._rests_until = self.round_state.tick
        self._tried: tuple[str, ...] = ()
        self._signatures = 0  # how often the bot has begun its signature combo
        self._flicks, self._flicks_at = 0, AT_ONCE  # the flicks so far, and the tick of the next if that is known
        if style.chooses == "elements":  # A bot that picks each element needs less notice of its notes.
            self.pilot.difficulty = Difficulty(level, notice=ticks(style.reaction))

    def _take_controls(self, guided: Guided) -> None:
        self.guided, self.pilot, self.buttons = guided, guided.pilot, guided.buttons
        self.simulation, self.round_state = self.pilot.simulation, self.pilot.round_state
        self.yoyo, self.routes = self.pilot.yoyo, self.pilot.routes

    def twin(self, simulation: Simulation) -> Self:
        twin = copy(self)
        twin._take_controls(self.guided.twin(simulation))
        return twin

    def command(self) -> Command:
        pilot, timing = self.pilot, self.guided.timing
        if (cue := timing.next) is not None:
            self._watch_cue(cue)
        if not pilot.planner.is_busy and self.round_state.phase != "count-in":
            self._decide()
        if self.round_state.tick % 4 == 0:
            if self.style.chooses != "elements":
                self._work_the_kit()
            self._roam()
        return self.guided.command()

    def _watch_cue(self, cue: Cue) -> None:
        now, timing, deviation = self.round_state.tick, self.guided.timing, self.style.timing_error * TICK_RATE
        if now >= cue.tick - WILDEST * deviation:
            music = self.simulation.music
            aim = tick_of_half_beat(music, round(half_beat_at(music, cue.tick))) if self.style.by_ear else cue.tick
            moment = aim + deviation * normal(self.seed, CATCHING, len(timing.marks))
            if now >= moment:
                timing.play(cue, moment)

    def _work_the_kit(self) -> None:
        now = self.round_state.tick
        if go_home_if_late(self.guided) or not is_choice_due(self.guided) or self.pilot.is_stuck():
            self._flicks_at = AT_ONCE
        elif self._flicks_at == AT_ONCE:
            self._flicks_at = now + ticks_to_choose(self.style, split(self.seed, WAITING, self._flicks))
        elif now >= self._flicks_at:
            call = () if self._flicks else self.round_state.call  # The first flick answers the call.
            if not (call and play_combo(self.pilot, combo_of_call(self.pilot, call))):
                flick(self.guided, self.slot_to_flick(self._flicks), tricks_wanted(self.pilot, self._goals))
            self._flicks, self._flicks_at = self._flicks + 1, AT_ONCE

    def slot_to_flick(self, number: int) -> int | None:
        """Return the slot of a flick that is made without looking, or None if the bot reads the kit first."""
        return int(KIT_SIZE * uniform(self.seed, CHOOSING, number)) if self.style.chooses == "at-random" else None

    def _roam(self) -> None:
        """Walk about the stage. Starting or stopping jolts the yo-yo, so only a bot with one tied yo-yo walks."""
        if not self._can_walk:
            return
        walk = max(0, self.round_state.tick) // ticks(WALK_SECONDS)
        goal = self.style.roaming * (uniform(self.seed, WALKING, walk) * 0.2 + 0.2) * self.round_state.rules.stage.width
        gap = (goal if walk % 2 else -goal) - self.simulation.stance.x
        self.buttons.step = 0 if abs(gap) < 0.4 or self.round_state.tick < 0 else 1 if gap > 0 else -1

    def _decide(self) -> None:
        pilot, yoyo = self.pilot, self.yoyo
        is_stuck = pilot.is_stuck() or pilot.is_stranded()
        cannot_bind = pilot.is_knotted() and yoyo.state == OUT and abs(yoyo.spin) < slipping_spin(pilot)
        if is_stuck or cannot_bind or (pilot.is_spent() and abs(yoyo.spin) < yoyo.gear.grip_spin * 1.1):
            self.buttons.reset()
        elif self.round_state.tick < self._rests_until or self.style.chooses != "elements":
            return
        elif pilot.is_ready() and (self.guided.follower is None or self.guided.follower.is_over):
            if self._plan is None and self._play_signature():
                return
            self._plan = self._plan or self._make_plan()
            if self._plan is None and pilot.here() == HOME:
                self._rests_until = self.round_state.tick + REST
            if self._plan and self.round_state.tick >= self._plan.tick:
                _, name, is_pushed, then = self._plan
                pilot.choose(Pick(name, is_pushed=is_pushed, power=self.style.power, then=then))
                self._tried, self._plan = (*self._tried, name), None

    def _play_signature(self) -> bool:
        """Queue the signature combo if it is due. Goals and calls come before it."""
        is_free = not (self._goals or self.round_state.call or only_tricks_count(self.round_state))
        combo = signature_due(self.pilot, self.style, self._signatures) if is_free else None
        self._signatures += combo is not None
        return combo is not None and play_combo(self.pilot, combo)

    def _make_plan(self) -> Plan | None:
        here, state, now = self.pilot.here(), self.round_state, self.round_state.tick
        if state.round is not None and state.round.ladder is not None:
            return self._plan_rung(here, state.round.ladder)
        if here.path == "" and self.pilot.why_failed and len(self.simulation.strings) > 1:
            return self._plan_home(here)  # Only a new throw puts two yo-yos back in step.
        if has_done_enough(self.pilot):
            return self._plan_home(here)
        if (answer := way_to_answer(self.pilot, here, seconds_available(self.pilot, 0.0), self._tried)) is not None:
            return Plan(now, answer[0], then=next(iter(answer[1:]), None)) if answer else self._plan_home(here)
        if pays_for_time(state.round) and state.round is not None and not state.round.technical:
            return self._plan_lingering(here, seconds_available(self.pilot, self.style.spin_margin))
        if wants_to_linger(self.pilot, self._goals):
            return self._plan_lingering(here, seconds_available(self.pilot, 0.0))
        is_stretching = wants_longer_throw(self.pilot, self._goals)
        budget = seconds_available(self.pilot, 0.0 if is_stretching else self.style.spin_margin)
        if self._targets and (found := next_objective(self.pilot, self._targets, here, budget)):
            way, target = found
            return Plan(now, way[0], target.count == "big" and not way[1:]) if way else self._plan_home(here)
        is_banking = not is_stretching and should_bank(self.pilot, self.style.timing_error)
        plan = None if is_banking else self._improvise(here, budget)
        if plan is None and self._needs_new_string():
            self.buttons.reset()
            return None
        plan = plan or self._plan_home(here)
        if plan is None and here != HOME and self.pilot.string.path == "" and self.pilot.is_spent():
            self.buttons.reset()
        return plan

    def _needs_new_string(self) -> bool:
        """Return whether knots leave even a fresh throw no spare spin, so a new string is worth its deduction."""
        credits = self.simulation.log.credits
        is_fresh = bool(credits) and credits[-1].landing.element in self.routes.choices(HOME)
        return is_fresh and self.pilot.is_knotted() and seconds_of_music(self.pilot) > WORTH_A_STRING

    def _plan_home(self, here: Spot) -> Plan | None:
        return Plan(self.round_state.tick, way[0]) if (way := self.routes.way_home(here)) else None

    def _plan_lingering(self, here: Spot, budget: float) -> Plan | None:
        """Plan a plain throw, which is left hanging until there is only just enough spin or music to get home."""
        plain = self.round_state.content.feel.throws.plain
        throws = [name for name in (plain, *self.routes.choices(HOME)) if name in self.routes.elements]
        if here == HOME:
            return Plan(self.round_state.tick, throws[0]) if throws and budget > 0 else None
        return self._plan_home(here) if budget < self.routes.seconds(self.routes.way_home(here)) + LAST_MOMENT else None

    def _improvise(self, here: Spot, budget: float) -> Plan | None:
        state, now, history = self.round_state, self.round_state.tick, shown(self.simulation.log)
        taste = Taste(state.content, self.routes, self.style, state.rules.clicks, state.division)
        taste = taste._replace(saved=saved_now(self._savings, state), odds=self._odds(history), scales=self._scales)
        if scales := equalising_scales(self.pilot, self._goals):
            # A goal of many landings needs the quickest tricks, so every landing has to appeal equally. The scales
            # cancel the differences in clicks. The bot's likes would still favour long tricks, so they are dropped.
            taste = taste._replace(style=replace(self.style, likes={}), scales=scales)
        # A bot hesitates only in a mount or in the hand, because a swing will not wait.
        start = now + (here.path != "") * ticks(self.style.hesitation * 2 * uniform(self.seed, WAITING, now, 0))
        music = seconds_of_music(self.pilot) - LAST_BIND
        way = Choosing(taste, seen_in(state, history), budget, music, split(self.seed, CHOOSING, now)).best_way(here)
        then = way[1] if here == HOME and way[1:] else None
        return Plan(start, first_element(self.routes, here, way), then=then) if way else None

    def _odds(self, history: list[str]) -> dict[str, float]:
        """Return the odds of landing each element, which are lower for those that the bot has failed in this round."""
        lost = Counter(name for name in self._tried if self.routes.elements[name].clicks) - Counter(history)
        usual = self._usual_odds
        return usual | {name: usual[name] / (1 + DOUBT * times * times) for name, times in lost.items()}

    def _plan_rung(self, here: Spot, ladder: Ladder) -> Plan | None:
        log = self.simulation.log
        rung = present_rung(ladder, log)
        name = rung and rung.element
        way = self.routes.way_home(here)
        if name and name in self.routes.elements and not is_settled(self.round_state.content, log, name):
            to_start = self.routes.way_to_start(here, self.routes.elements[name])
            way = way if to_start is None else (*to_start, name)
        elif here == HOME:
            way = self.routes.choices(HOME)  # Nothing more can be done on this rung, so any throw uses up the try.
        return Plan(self.round_state.tick, way[0]) if way else None
