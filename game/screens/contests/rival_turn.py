"""This screen shows a rival's turn in a match, with the other players waiting on the stage."""

from math import floor

from components.command import TICK_RATE
from game.audio.stage_sounds import StageSounds
from game.contest.matches import Match
from game.replay.model import Replay
from game.replay.playback import Playback
from game.scoring.judging import counts_of
from game.scoring.scores import Card, score
from game.screens.contests.scoreboard import Live, draw_scoreboard, height_of, live_of, with_onlookers
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.screens.stage.layout import UPRIGHT_SIZE, fit_camera
from game.screens.viewer.overlays import standing_at
from game.screens.widgets.screen import Screen
from systems.rendering.camera import Camera
from systems.rendering.schedule import JUDGED, render

BOW_SECONDS = 1.0
FOOT = 50  # units that the footer takes


class RivalTurn(Screen):
    theme = ""
    footer_words = ("Skip", "Skip")

    def __init__(self, app: App, match: Match, replay: Replay, stage: str | None = None) -> None:
        """`match` is as it stood before the turn."""
        super().__init__(app)
        self.match, self.playback = match, Playback(replay)
        self.tick = float(max(self.playback.first, -TICK_RATE // 2))
        look = with_onlookers(self, app.look_for(self.playback.setup.round, replay.header.player, stage), match)
        self.picture = StagePicture(app.canvas, app.view, look, Camera("play", is_steady=True))
        self.sounds = StageSounds(app.speakers, self.playback.content, self.playback.setup, app.notify)
        self._live: tuple[int, Live | None] = (-1, None)  # with the number of moments that it was worked out from

    def upright_size(self) -> tuple[float, float]:
        return UPRIGHT_SIZE

    def on_press(self, action: str) -> None:
        if action in ("confirm", "back"):
            self.back()

    def on_click(self, x: float, y: float) -> bool:
        self.back()
        return True

    def update(self, seconds: float) -> None:
        playback, before = self.playback, self.tick
        self.tick += min(seconds, 0.25) * TICK_RATE
        tick = min(playback.last, floor(self.tick))
        is_heard = tick < playback.last and self.sounds.is_ready(self.tick / TICK_RATE)
        heard, spin = self.tick / TICK_RATE if is_heard else None, playback.pose(tick).yoyos[0].spin
        self.sounds.play(playback.between(before, self.tick), heard, spin)
        self.picture.follow(playback.pose(tick - 1), playback.pose(tick), seconds)
        if self.tick >= playback.last + BOW_SECONDS * TICK_RATE:
            self.back()

    def live(self) -> Live:
        """Return how the turn stands. Marks and deductions come in only at the end."""
        playback, (seen_before, live) = self.playback, self._live
        seen = len(playback.between(playback.first - 1, self.tick)) + (self.tick >= playback.last)
        if live is None or seen != seen_before:
            record, whole = playback.record(self.tick), playback.score()
            assert whole is not None
            clicks = zip(whole.card.clicks, playback.tally(self.tick)[0], strict=False)
            card = Card(player="", clicks=dict(clicks), counts=counts_of(record))
            so_far = score(card, whole.best, record.rules, record.round)
            live = live_of(self.match, record, (whole if self.tick >= playback.last else so_far).final)
            self._live = (seen, live)
        return live

    def draw(self) -> None:
        canvas, playback, tick = self.canvas, self.playback, min(self.tick, self.playback.last)
        frame = self.picture.frame(playback.scene(tick)._replace(since_end=(self.tick - tick) / TICK_RATE))
        standing = standing_at(playback, tick)
        frame.standing = standing._replace(board=standing.board._replace(tallies=()), score=self.live().points)
        fit_camera(self.picture.camera, canvas.width, canvas.height, height_of(self.match) + 12, FOOT)
        render(frame, JUDGED)
        canvas.flush()
        draw_scoreboard(self, self.match, self.live())
        self.draw_footer(f"{playback.replay.header.player} is playing. Skipping changes nothing in the result.")
