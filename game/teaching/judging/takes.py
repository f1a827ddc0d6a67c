"""Runs a script in the real simulation, and grades it."""

from itertools import combinations, pairwise
from math import dist, hypot

from components.command import TICK_RATE, Command
from components.definitions.content import Content
from components.definitions.elements import ScriptStep
from components.events import Event, Fact, Happened, Landed, Missed
from components.recognition import Progress, Repertoire
from components.string import is_mount
from components.yoyo import OUT
from game.performer.hands.script import Scripted
from game.simulation import Simulation
from game.staging import formation_at
from game.teaching.judging.grading import LINGER, LONGEST, Grade, Run, Untidiness, judge, pose_error
from game.teaching.judging.nearness import distance_to_end_of_step
from game.teaching.judging.openings import Opening

FIRM_PULL = 12.0  # N
CLEAR_OF_YOYO = 0.07  # m
ELBOW_ROOM = 0.07  # m
DAWDLE = 0.5  # m/s


class Take:
    """One run of a script, with what is needed to grade it."""

    def __init__(self, opening: Opening, name: str) -> None:
        self.simulation: Simulation = opening.simulation.fork()
        self.hands: Scripted = opening.hands.twin(self.simulation)
        self.name, self.began = name, self.simulation.stage.tick
        self.untidiness = Untidiness()
        self.passes: list[int] = []  # ticks at which a loop went round the hand
        self.landed_at: int | None = None
        self.spoiled = ""
        self.nearest = 1.0  # to what the present step is waiting for
        self.progress, patterns = self.simulation.all(Progress)[0], self.simulation.all(Repertoire)[0].by_start
        start = self.simulation.stage.content.elements[name].start
        self.goals = next((pattern.goals for pattern in patterns.get(start, ()) if pattern.element == name), ())
        self.unseen = float(sum(goal.times for goal in self.goals))  # how much of the pattern the judges have not seen

    def _follow_pattern(self, events: list[Event]) -> None:
        """An event just outside the pattern's bounds counts for nearly one."""
        attempt = next((each for each in self.progress.attempts if each.pattern.element == self.name), None)
        left = self.goals[attempt.goal :] if attempt else self.goals
        unseen = float(sum(goal.times for goal in left) - (attempt.seen if attempt else 0))
        self.unseen = min(self.unseen, unseen)
        for event in events if left else ():
            if isinstance(event, Happened) and event.kind == left[0].event and left[0].sense in (0, event.sense):
                bound = left[0].least if event.value < left[0].least else left[0].most
                beyond = max(left[0].least - event.value, event.value - left[0].most) / max(0.03, abs(bound) / 4)
                self.unseen = min(self.unseen, unseen - 0.5 - 0.45 / (1 + beyond)) if beyond > 0 else self.unseen

    def _is_harmless(self, landing: Landed) -> bool:
        """A combo's bonus is; and so is a nameless move on the way through a trick, which then pays the difference."""
        elements = self.simulation.stage.content.elements
        seen = elements.get(landing.element)
        return seen is not None and (bool(seen.parts) or (elements[self.name].named and not seen.named))

    def tick(self) -> None:
        simulation, hands = self.simulation, self.hands
        before = self._places()
        events = simulation.step(Command(hands.commands()))
        if events:
            self._follow_pattern(events)
        for event in events:
            if isinstance(event, Landed) and event.element == self.name:
                self.landed_at = event.tick if self.landed_at is None else self.landed_at
            elif isinstance(event, Missed) or (
                isinstance(event, Landed) and event.clicks and not self._is_harmless(event)
            ):
                self.spoiled = f"the judges saw {'a missed ' * isinstance(event, Missed)}{event.element}"
            elif isinstance(event, Happened) and (event.kind, event.yoyo) == (Fact.REGENERATED, hands.string.yoyo):
                self.passes.append(simulation.stage.tick)
            elif isinstance(event, Happened) and event.kind in (Fact.BONKED, Fact.SNAGGED, Fact.GROUNDED, Fact.KNOTTED):
                self.untidiness.blows += event.value if event.kind == Fact.GROUNDED else 1
        self._add_up(dist(before, self._places()))

    def _places(self) -> list[float]:
        """Of the hands that work this string alone."""
        hands = self.simulation.hands
        return [
            place
            for hand in (hands if len(self.simulation.strings) == 1 else [hands[self.hands.string.hand]])
            for place in (hand.x, hand.y)
        ]

    def _add_up(self, moved: float) -> None:
        untidiness, string, yoyo = self.untidiness, self.hands.string, self.hands.yoyo
        untidiness.effort += moved * moved * TICK_RATE
        if not string.wound and not self.hands.grip.cast and not yoyo.on_arm:
            untidiness.slack += string.slack / TICK_RATE
        untidiness.strain += max(0.0, string.tension - FIRM_PULL) / TICK_RATE
        for hand in self.simulation.hands if string.rope else ():
            untidiness.grazing += max(0.0, CLEAR_OF_YOYO - dist((hand.x, hand.y), (yoyo.x, yoyo.y))) / TICK_RATE
        if self.hands.status == "running":
            untidiness.dawdling += (yoyo.state == OUT and hypot(yoyo.vx, yoyo.vy) < DAWDLE) / TICK_RATE
        elif is_mount(string.path):
            untidiness.sway += yoyo.vx * yoyo.vx / TICK_RATE
        if string.contacts:
            for pair in combinations([(yoyo.x, yoyo.y), *((hand.x, hand.y) for hand in self.simulation.hands)], 2):
                untidiness.crowding += max(0.0, ELBOW_ROOM - dist(*pair)) / TICK_RATE


def grade(content: Content, name: str, script: tuple[ScriptStep, ...], opening: Opening) -> Grade:
    element, take = content.elements[name], Take(opening, name)
    hands, stage = take.hands, take.simulation.stage
    hands.start(script, opening.throw_speed, element.plane == "front")
    while hands.status == "running" and stage.tick - take.began < LONGEST:
        if not hands.age:
            take.nearest = 1.0
        take.tick()
        if hands.step.until is not None and hands.age % 3 == 0:
            take.nearest = min(take.nearest, distance_to_end_of_step(take.simulation, hands))
        hands.follow()
    is_done, ticks_run = hands.status == "done", stage.tick - take.began
    pose = formation_at(content, element.end, element.plane or "side")
    arms = (hands.throw_arm, hands.free_arm)
    untidy = pose_error(pose, *((arm.goal[0] + arm.landmark[0], arm.goal[1] + arm.landmark[1]) for arm in arms))
    for tick in range(3 * LINGER if is_done else 0):
        if tick < LINGER or take.landed_at is None:
            take.tick()
    spins = (abs(opening.hands.yoyo.spin), abs(hands.yoyo.spin))
    take.untidiness.spin_lost = spins[0] - spins[1] if all(spins) else 0.0
    run = Run(
        steps_left=0 if is_done else len(script) - hands.index + 2 * take.nearest,
        ticks=ticks_run,
        landed_at=None if take.landed_at is None else take.landed_at - take.began,
        quickest_pass=min((later - earlier for earlier, later in pairwise(take.passes)), default=None),
        is_at_end=hands.string.path == element.end,
        unseen=take.unseen,
        pose_error=untidy,
        untidiness=take.untidiness,
        spoiled=take.spoiled,
    )
    result = judge(element, run)
    return result if is_done else result._replace(note=f"step {hands.index + 1} ended at {hands.string.path!r}")
