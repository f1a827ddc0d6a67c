"""Free and Assisted control: the player moves both hands. Only throwing and going home are left to scripts."""

from math import sqrt

from components.command import TICK_RATE, Command
from components.definitions.elements import Element, ScriptStep
from components.events import Missed
from components.string import is_mount
from components.yoyo import OUT
from game.performer.arms import Point
from game.performer.guided import Guided
from game.simulation import Simulation
from game.staging import formation_at

NOTICEABLE_ERROR = 0.025  # m between the hands


class Manual(Guided):
    """Controls set the attributes below between ticks. Places are in string lengths, for a right-handed player."""

    def __init__(self, simulation: Simulation, assisted: bool) -> None:
        super().__init__(simulation, sure_catch=True)
        self.assisted, self.aids = assisted, self.feel.hands
        self.throw_place, self.free_place = self.aids.throw_home, self.aids.free_home
        self.throw_finger = self.free_finger = self.spreading = False
        self.catch_run = 0
        self._spread = 0.0
        self._popped = False  # the governor has ended this spread
        self._cushion = [0.0] * 4  # added to the places of the two hands
        self._cushion_goal = [0.0] * 4
        self._mounted_as = ""
        self._gap_at_wrap, self._last_path, self._tried_to_catch = 0.0, "", False

    def let_go(self) -> None:
        """Fingers stay as they are, or every pause would drop the mount."""
        super().let_go()
        self.spreading, self.catch_run = False, 0

    def command(self) -> Command:
        self._take_notes()
        if self.current is not None or self.queue or self.hands.status == "running" or self.yoyo.state != OUT:
            return super().command()
        self._resting_at = self._here()
        self._spread_hands()
        if self.assisted:
            self._cushion_landing()
        shifts, half = self._cushion, self._spread if self.throw_place[0] < self.free_place[0] else -self._spread
        throw = (self.throw_place[0] + shifts[0] - half, self.throw_place[1] + shifts[1] + 0.6 * self._spread)
        free = (self.free_place[0] + shifts[2] + half, self.free_place[1] + shifts[3] + 0.6 * self._spread)
        self.hands.steer(self._step(), throw, free)
        reset, self._reset = self._reset, 0
        return Command(self.hands.commands(0, self.lean), self.step, reset)

    def _rest(self) -> None:
        if self.yoyo.state == OUT and not self.string.wound:
            self.hands.start(())
        else:
            super()._rest()

    def _spread_hands(self) -> None:
        aids = self.aids
        self._popped = self.spreading and (self._popped or (self.assisted and self.yoyo.vy > aids.pop_speed))
        change = aids.spread_speed / TICK_RATE
        wanted = aids.spread if self.spreading and not self._popped else 0.0
        self._spread += max(-change / 2, min(change, wanted - self._spread))

    def _cushion_landing(self) -> None:
        """As a mount lands, the hands give way into its pose. The player's own movement then counts from there."""
        path = self.string.path
        pose = formation_at(self.content, path, self.yoyo.plane) if is_mount(path) else None
        if pose is not None and path != self._mounted_as:
            places = zip((*pose.throw_hand, *pose.free_hand), (*self.throw_place, *self.free_place), strict=True)
            self._cushion_goal, self._mounted_as = [wanted - now for wanted, now in places], path
        elif not path:
            self._cushion_goal, self._mounted_as = [0.0] * 4, ""
        rate = 1 / (self.aids.cushion_seconds * TICK_RATE)
        self._cushion = [now + (goal - now) * rate for now, goal in zip(self._cushion, self._cushion_goal, strict=True)]

    def _step(self) -> ScriptStep:
        path, aids = self.string.path, self.aids
        held = {"T": self.throw_finger, "F": self.free_finger}
        kept = self.assisted and bool(self._mounted_as)
        fingers = "".join(name if down else name.lower() if kept else "" for name, down in held.items())
        if not self.assisted or self.string.wound:
            return ScriptStep(fingers=fingers, catch=self.catch_run)
        if is_mount(path):
            return ScriptStep(fingers=fingers, catch=self.catch_run, brake=0.0 if self.spreading else aids.brake)
        if self._mounted_as:
            return ScriptStep(fingers=fingers, catch=self.catch_run, track=aids.track)
        speeds = aids.two_finger_pace if self.throw_finger else aids.pace
        wraps = min(len(self.string.contacts), len(speeds) - 1)
        return ScriptStep(fingers=fingers, catch=self.catch_run, pace=speeds[wraps] if self.free_finger else None)

    def _take_notes(self) -> None:
        path = self.string.path
        if path != self._last_path:
            if len(path) > len(self._last_path) and not is_mount(path) and "++" not in path:
                self._gap_at_wrap = _gap(*((hand.x, hand.y) for hand in self.simulation.hands))
            if is_mount(path):
                self.why_failed = ""
            if not self._last_path:
                self._tried_to_catch = False
            self._last_path = path
        self._tried_to_catch = self._tried_to_catch or bool(self.catch_run)
        for event in self.stage.events:
            if isinstance(event, Missed):
                self.why_failed = self._diagnose(event)

    def _diagnose(self, miss: Missed) -> str:
        """Against how the element's own script holds the hands."""
        missed = self.content.elements[miss.element]
        similar = (
            self.routes.elements[name] for name in self.routes.choices(self._resting_at._replace(path=missed.start))
        )
        gap = next(filter(None, map(landing_gap, (missed, *similar))), None)
        if gap is None:
            return miss.reason
        if not self._tried_to_catch:
            return "the catch was not held"
        error = self._gap_at_wrap - gap * self.string.length
        if missed.start or abs(error) < NOTICEABLE_ERROR:
            return miss.reason
        return f"hands {abs(error) * 100:.0f} cm too {'wide' if error > 0 else 'close'}"


def _gap(a: Point, b: Point) -> float:
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]))


def landing_gap(element: Element) -> float | None:
    """Between the hands, as its script has them for its first landing."""
    throw = free = None
    for step in element.script:
        throw, free = step.throw_hand or throw, step.free_hand or free
        if step.catch and throw and free:
            return _gap(throw, free)
    return None
