"""A person on the stage. A round is just this; practice and lessons add to it."""

from pathlib import Path
from typing import NamedTuple

from components.definitions.content import Content
from components.definitions.routines import RoutinePlan
from components.pose import Pose
from game.choices import Setup
from game.contest.progress import PLAYER
from game.performer.guided import Guided
from game.performer.styles import Hands, control_for, hands_of
from game.performer.timing.grades import Graded
from game.play.profile import Profile
from game.replay.making import replay_of
from game.replay.model import Replay
from game.replay.playback import Playback
from game.scoring.judging import score_of
from game.scoring.scores import Score, shown_score
from game.session import Session
from game.staging import build
from game.storage.settings import Settings
from systems.rendering.scene import Moment

ASSISTED = " (assisted)"


class Result(NamedTuple):
    score: Score
    replay: Replay
    file: Path | None  # None if it could not be saved
    remark: str


def style_name(control: str, settings: Settings) -> str:
    """What a score is filed under. One with wider windows, or a slower game, is marked and kept apart."""
    is_assisted = settings.game_speed < 1 or (settings.leniency > 1 and control == "guided")
    return control + ASSISTED * is_assisted


class Performance:
    def __init__(
        self,
        profile: Profile,
        content: Content,
        setup: Setup,
        control: str,
        session: Session | None = None,
        plan: RoutinePlan | None = None,
    ) -> None:
        """With a `session`, the player takes over from wherever it has got to. A `plan` is always played Guided."""
        self.profile, self.content, self.setup, self.plan = profile, content, setup, plan
        self.control = "guided" if plan else control_for(content.rules[setup.rules], setup.division, control)
        self.style = style_name(self.control, profile.settings)
        self.pace = profile.settings.game_speed  # as it was at the start, so that no part of a score is unmarked
        simulation = session.simulation if session else build(content, setup)
        self.hands: Hands = hands_of(simulation, self.control, profile.settings.leniency)
        if plan is not None and isinstance(self.hands, Guided):
            self.hands.perform(plan)
        self.session = session or Session(simulation, setup, self.hands)
        self.session.performer = self.hands
        self.speed = 1.0
        self.ghost: Playback | None = None  # a replay to play against
        self._inherited = len(simulation.routine.credits), len(simulation.routine.misses)

    @property
    def is_assisted(self) -> bool:
        return self.style != self.control

    @property
    def marks(self) -> tuple[Graded, ...]:
        return self.hands.timing.marks if isinstance(self.hands, Guided) else ()

    def advance(self, seconds: float) -> list[Moment]:
        return self.session.advance(seconds * self.speed * self.pace)

    def ghost_pose(self) -> Pose | None:
        return None if self.ghost is None else self.ghost.pose(self.session.stage.tick + max(0, self.ghost.first))

    def again(self) -> "Performance":
        again = Performance(self.profile, self.content, self.setup, self.control, plan=self.plan)
        again.ghost = self.ghost
        return again

    def finish(self) -> Result:
        """Of a round that is over: it is scored against par, and its replay and any best score are kept."""
        score, replay = score_of(self.session.simulation, PLAYER), replay_of(self.session, PLAYER, self.style)
        file, best = self.profile.shelve(replay), self.profile.best(self.setup, self.style)
        if self.ghost is not None:  # it was played under the content of that replay, which may not be the player's
            return Result(score, replay, file, "Against a ghost")
        self.profile.keep_score(self.setup, self.style, score)
        remark = "New best!" if best is None or score.final > best.final else f"Your best is {shown_score(best.final)}"
        return Result(score, replay, file, f"Assisted. {remark}" if self.is_assisted else remark)

    def leave(self) -> None:
        """Finished or not, what the player has landed and missed goes into their records."""
        routine, (credits, misses) = self.session.simulation.routine, self._inherited
        landed = [credit.landing.element for credit in routine.credits[credits:]]
        self.profile.keep_tally(landed, [miss.element for miss in routine.misses[misses:]])
