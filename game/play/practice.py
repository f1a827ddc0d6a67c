"""Practice has no clock, and offers slow motion, retries, ghost hands and saving the last minute."""

from components.command import ticks
from components.definitions.content import Content
from components.definitions.players import Level
from components.events import Landed
from components.pose import Pose
from components.string import is_mount
from components.yoyo import HELD
from game.choices import Setup, complete
from game.performer.ghost import Ghost
from game.performer.styles import Hands
from game.play.performance import Performance
from game.play.profile import Profile
from game.recording.recording import PRACTICE_TICKS
from game.replay.making import replay_of
from game.replay.model import MOST_TICKS
from game.session import LONGEST_FRAME, Bookmark, Session
from systems.rendering.scene import Moment

# After this long, practice starts afresh once the yo-yo is in hand, so that memory stays flat.
LONGEST_PRACTICE = ticks(10 * 60)


class PracticeRun(Performance):
    speeds = (1.0, 0.5, 0.25)

    def __init__(
        self,
        profile: Profile,
        content: Content,
        setup: Setup,
        control: str,
        session: Session | None = None,
        level: Level | None = None,
    ) -> None:
        super().__init__(profile, content, setup, control, session, level=level)
        self.ghost_hands: Ghost | None = None
        self._last_mount: tuple[Bookmark, Hands] | None = None
        self._earlier: Session | None = None  # the session before a restart, while the last minute includes part of it

    def advance(self, seconds: float) -> list[Moment]:
        if self.session.round_state.tick > MOST_TICKS - ticks(LONGEST_FRAME):
            return []  # A replay that was taken over at its very end must not grow past the limit.
        moments, session = super().advance(seconds), self.session
        if is_mount(self.hands.pilot.string.path) and any(isinstance(event, Landed) for event in session.events):
            bookmark = session.bookmark()
            self._last_mount = (bookmark, self.hands.twin(bookmark.simulation))
        if session.round_state.tick > PRACTICE_TICKS:
            self._earlier = None
        return moments

    def ghost_pose(self) -> Pose | None:
        return (self.ghost_hands and self.ghost_hands.pose()) or super().ghost_pose()

    def toggle_ghost_hands(self) -> None:
        self.ghost_hands = None if self.ghost_hands else Ghost()

    def retry(self) -> bool:
        """Go back to the last mount with new `hands`, and return whether there was one."""
        if self._last_mount is None:
            return False
        bookmark, hands = self._last_mount
        self._keep_tally()
        self.session.go_back_to(bookmark)
        self._tally_from_here()
        self.hands = self.session.performer = hands.twin(self.session.simulation)
        self.hands.pilot.planner.clear()
        return True

    def save(self) -> bool:
        """Keep the last minute as a replay, and return whether it is on the disk yet."""
        sessions = filter(None, (self._earlier, self.session))
        replays = (replay_of(each, self.profile.name, self.style) for each in sessions)
        files = [self.profile.save_replay(replay, keep=True) for replay in replays]
        return all(file not in self.profile.saver.failures for file in files)

    @property
    def needs_restart(self) -> bool:
        pilot, tick = self.hands.pilot, self.session.round_state.tick
        is_home = pilot.yoyo.state == HELD and pilot.planner.current is None
        return (tick > LONGEST_PRACTICE and is_home) or tick > MOST_TICKS - ticks(60)

    def afresh(self, content: Content) -> "PracticeRun":
        """Return a new run with this content. Raise UserError if the content lacks what is being practised with."""
        setup = complete(content, self.setup.choices())
        fresh = PracticeRun(self.profile, content, setup, self.control, level=self.level)
        fresh.speed, fresh.ghost, fresh.ghost_hands = self.speed, self.ghost, self.ghost_hands and Ghost()
        fresh._earlier = self.session
        return fresh
