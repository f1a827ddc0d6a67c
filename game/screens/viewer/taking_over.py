"""This screen simulates a replay up to a moment, a little in each frame, and then hands the yo-yo to the player."""

from time import perf_counter

from game.play.practice import PracticeRun
from game.replay.model import Replay
from game.replay.resuming import resuming_as_practice
from game.screens.shell.app import App
from game.screens.stage.practice import Practice
from game.screens.widgets.progress import draw_bar
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from systems.rendering.flat.palette import INK, ZEST

WORK_SECONDS = 0.025  # The time spent simulating in each frame.
SLICE_TICKS = 60  # The ticks that are simulated between two looks at the clock.


class TakingOver(Screen):
    centred_width = 860

    def __init__(self, app: App, replay: Replay, tick: int) -> None:
        super().__init__(app)
        self.resuming = resuming_as_practice(replay, tick)

    def widgets(self) -> list[Widget]:
        return [Widget(self.at(540, 430, 200, 48), "Cancel", self.app.pop)]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        app, resuming, deadline = self.app, self.resuming, perf_counter() + WORK_SECONDS
        while resuming.ticks_left and perf_counter() < deadline:
            resuming.advance(SLICE_TICKS)
        if not resuming.ticks_left:
            session = resuming.session
            run = PracticeRun(app.profile, session.round_state.content, session.setup, app.settings.control, session)
            app.swap(Practice(app, run))

    def draw_content(self) -> None:
        canvas, page, bar, share = self.canvas, self.page, self.at(340, 370, 600, 12), self.resuming.share
        canvas.text(f"Playing up to that moment… {share:.0%}", page.centre_x, page.y + 325, 24, INK, "bold", "centre")
        draw_bar(canvas, bar, share, ZEST)
