"""The game holds still."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.screens.app import App
from game.screens.screen import Screen
from game.screens.widgets import Widget, column
from systems.rendering.canvas import Rect
from systems.rendering.palette import INK, NIGHT, faded

if TYPE_CHECKING:
    from game.screens.play import Play


class Pause(Screen):
    def __init__(self, app: App, play: Play) -> None:
        super().__init__(app)
        self.play = play

    def widgets(self) -> list[Widget]:
        app, row = self.app, column(*self.at(470, 240, 340, 48))
        return [
            Widget(row(), "Resume", app.pop),
            Widget(row(), "Start again", lambda: app.swap(self.play.again(), 2)),
            Widget(row(), "Leave the stage", lambda: app.pop(2)),
        ]

    def update(self, seconds: float) -> None:
        self.repeat_held(seconds)

    def draw(self) -> None:
        canvas = self.canvas
        self.play.draw()
        canvas.flush()
        canvas.box(Rect(-2, -2, canvas.width + 4, canvas.height + 4), faded(NIGHT, 0.86), 0)
        canvas.text("Paused", self.page.centre_x, self.page.y + 180, 48, INK, "display", "centre")
        self.draw_menu()
