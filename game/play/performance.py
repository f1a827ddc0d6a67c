"""A Performance is a person playing on the stage. A round uses it as it is; practice and lessons extend it."""

from collections.abc import Callable

from components.command import Command, HandCommand
from components.definitions.content import Content
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from components.pose import Pose
from game.choices import Setup
from game.performer.guided import Guided
from game.performer.kit import with_call
from game.performer.styles import Hands, control_for, hands_of
from game.performer.timing.grades import Graded
from game.play.profile import Profile
from game.play.results import Occasion, RoundOutcome, record_result, score_to_beat
from game.recording.recording import Recording
from game.replay.playback import Playback
from game.session import Session
from game.simulation import Simulation
from game.staging import build
from game.storage.records import ASSISTED, with_level
from game.storage.settings import Settings
from systems.rendering.scene import Moment


class Motionless:
    """This performer keeps the hands where they are."""

    def __init__(self, last: Command) -> None:
        right, left = last.hands
        self._command = Command((HandCommand(right.x, right.y), HandCommand(left.x, left.y)))

    def command(self) -> Command:
        return self._command


def style_name(control: str, settings: Settings, level: Level | None = None) -> str:
    """Return the name that a score is filed under, with its level. Wider windows or a slower game are assisted."""
    is_assisted = settings.game_speed < 1 or (settings.leniency > 1 and control == "guided")
    return (with_level(control, level or settings.level) if control == "guided" else control) + ASSISTED * is_assisted


class Performance:
    speeds: tuple[float, ...] = (1.0, 0.75, 0.5)  # what `change_speed` cycles through

    def __init__(
        self,
        profile: Profile,
        content: Content,
        setup: Setup,
        control: str,
        session: Session | None = None,
        plan: RoutinePlan | None = None,
        level: Level | None = None,
    ) -> None:
        """Start a performance, or take over a `session` where it is. A `plan` is always played Guided."""
        self.profile, self.content, self.setup, self.plan = profile, content, setup, plan
        self.control = "guided" if plan else control_for(content.rules[setup.rules], setup.division, control)
        self.level = level or profile.settings.level  # It stays the same to the end, and in another try.
        self.style = style_name(self.control, profile.settings, self.level)
        # The game's speed is fixed now, so that a round cannot be slowed without being marked as assisted.
        self.pace = profile.settings.game_speed
        simulation = session.simulation if session else build(content, setup)
        self.hands: Hands = self._make_hands(simulation)
        if isinstance(self.hands, Guided):
            self.hands.kit = with_call(profile.kit(content, setup.division), self.hands.pilot)
        self.session = session or Session(simulation, setup, self.hands)
        self.session.performer = self.hands
        self.speed = 1.0
        self.ghost: Playback | None = None  # a replay to play against
        self.occasion = Occasion(profile.name)
        self.on_frame: Callable[[Recording], None] | None = None  # is called before each frame is drawn
        self._tally_from_here()

    def _make_hands(self, simulation: Simulation) -> Hands:
        """Return new controls. Making them stops any script that the simulation's hands were following."""
        hands = hands_of(simulation, self.control, self.profile.settings.leniency, self.level)
        return hands.perform(self.plan) if self.plan and isinstance(hands, Guided) else hands

    @property
    def is_assisted(self) -> bool:
        return self.style.endswith(ASSISTED)

    @property
    def marks(self) -> tuple[Graded, ...]:
        return self.hands.timing.marks if isinstance(self.hands, Guided) else ()

    def advance(self, seconds: float) -> list[Moment]:
        moments = self.session.advance(seconds * self.speed * self.pace)
        if self.on_frame is not None and self.session.recording is not None:
            self.on_frame(self.session.recording)
        return moments

    def change_speed(self) -> None:
        self.speed = next((speed for speed in self.speeds if speed < self.speed), self.speeds[0])

    def ghost_pose(self) -> Pose | None:
        return None if self.ghost is None else self.ghost.pose(self.session.round_state.tick + max(0, self.ghost.first))

    def again(self) -> "Performance":
        again = Performance(self.profile, self.content, self.setup, self.control, plan=self.plan, level=self.level)
        again.ghost, again.occasion = self.ghost, self.occasion
        return again

    def best_so_far(self) -> float | None:
        """Return the unmodded score that this round has to beat to be a new best."""
        if self.occasion.is_borrowed and not self.occasion.has_table:
            return None
        return score_to_beat(self.profile, self.setup, self.style, self.occasion.has_table, False)

    def give_up(self) -> None:
        """Run the rest of the round with the hands still."""
        self.session.performer = Motionless(self.session.round_state.command)
        while self.session.round_state.phase != "over":
            self.session.tick()

    def finish(self) -> RoundOutcome:
        """Record and return the outcome of a round that is over."""
        return record_result(self.profile, self.session, self.style, self.occasion)

    def leave(self) -> None:
        self._keep_tally()

    def _tally_from_here(self) -> None:
        log = self.session.simulation.log
        self._inherited = len(log.credits), len(log.misses)

    def _keep_tally(self) -> None:
        """Add what the player has landed and missed to their records, whether or not the round is over."""
        log, (credits, misses) = self.session.simulation.log, self._inherited
        landed = [credit.landing.element for credit in log.credits[credits:]]
        self.profile.keep_tally(landed, [miss.element for miss in log.misses[misses:]])
