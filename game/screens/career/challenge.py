"""This screen offers a friend's replay as a score to beat."""

from functools import partial

from game.career.challenges import leaderboard_result
from game.career.events import leaderboard_key
from game.play.against_ghost import against_ghost
from game.play.leaderboards import enter_guest, table_of
from game.replay.model import Replay
from game.replay.playback import Playback
from game.scoring.scores import shown_score
from game.screens.career.bests import best_widgets
from game.screens.settings.options import control_widgets
from game.screens.shell.app import App
from game.screens.stage.freestyle import Freestyle
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.waiting import Waiting
from game.screens.widgets.widgets import Widget, column
from game.screens.widgets.wording import song_name
from game.storage.journal import RoundResult
from game.storage.people import FIRST_NAME
from systems.rendering.flat.palette import DIM, GOLD, GOOD, INK, ZEST

OTHER_VERSION = "Only the same version can verify it, so it enters no table."


def open_challenge(app: App, replay: Replay) -> None:
    """Open a replay as a challenge. One from another version cannot enter a table, but can still be played against."""

    def open_it(result: RoundResult) -> None:
        enter_guest(app.profile, result, replay)
        app.push(Challenge(app, replay, result.final))

    if replay.proof is None and replay.body.verdict is not None:
        app.push(Challenge(app, replay, replay.body.verdict.points.final))
    else:
        app.push(Waiting(app, "Checking it, by playing it again…", partial(leaderboard_result, replay), open_it))


class Challenge(Screen):
    fold = 640

    def __init__(self, app: App, replay: Replay, to_beat: float) -> None:
        super().__init__(app)
        self.playback, self.to_beat, self.is_verified = Playback(replay), to_beat, replay.proof is not None
        self.title = "A challenge" + f" from {replay.header.player}" * (replay.header.player != FIRST_NAME)
        self.resume()

    def resume(self) -> None:
        self.table = table_of(self.app.profile, leaderboard_key(self.playback.setup))

    def _play(self) -> None:
        self.app.push(Freestyle(self.app, against_ghost(self.app.profile, self.playback, self.is_verified), Viewer))

    def widgets(self) -> list[Widget]:
        app, row = self.app, column(*self.at(60, 410, 600, 50))
        return [
            Widget(row(), "Play, beside their ghost", self._play),
            Widget(row(), "Watch theirs", lambda: app.push(Viewer(app, self.playback.replay))),
            control_widgets(app, row, self.playback.setup)[0],
            *best_widgets(app, self.at(700, 130, 520, 520), self.table),
        ]

    def draw_content(self) -> None:
        canvas, rect = self.canvas, self.at(60, 110, 600, 284)
        content, setup = self.playback.content, self.playback.setup
        canvas.panel(rect)
        canvas.text(shown_score(self.to_beat), rect.x + 24, rect.y + 70, 96, ZEST, "display", room=380)
        canvas.text("to beat", rect.right - 24, rect.y + 86, 26, DIM, "display", "right")
        where = f"{self.playback.replay.header.title}  ·  {self.playback.rules.name}"
        canvas.text(where, rect.x + 24, rect.y + 152, 22, INK, "display", room=550)
        words = f"You have the same judges, the same song, {song_name(content, setup)}, and the same yo-yo."
        canvas.paragraph(words, rect.x + 24, rect.y + 188, 550, 17, DIM, most=2)
        version = self.playback.replay.header.simulation
        standing = "Verified, and not modded." if self.is_verified else OTHER_VERSION
        colour = GOOD if self.is_verified else GOLD
        canvas.text(f"Version {version}. {standing}", rect.x + 24, rect.y + 254, 17, colour, "bold", room=550)
        self.heading("Bests", 700, 114)
