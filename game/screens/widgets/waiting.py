"""This screen is shown while another process does something that takes a moment."""

from collections.abc import Callable
from typing import Generic, TypeVar

from game.background.workers import Workers
from game.screens.shell.app import App
from game.screens.widgets.progress import draw_spinner
from game.screens.widgets.screen import Screen
from systems.rendering.flat.palette import INK

T = TypeVar("T")


class Waiting(Screen, Generic[T]):
    def __init__(self, app: App, words: str, work: Callable[[], T], then: Callable[[T], None]) -> None:
        """Start `work`, which has to be picklable. `then` gets its result, or the player is told its UserError."""
        super().__init__(app)
        self.words, self._then, self._age = words, then, 0.0
        self._workers = Workers()
        self._job = self._workers.submit(work)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._age += seconds
        if self._job.done():
            self.app.pop()
            with self.app.showing_errors():
                self._then(self._job.result())

    def leave(self) -> None:
        self._workers.stop()

    def draw_content(self) -> None:
        page = self.page
        draw_spinner(self.canvas, (page.centre_x, page.y + 310), 30, self._age)
        self.canvas.text(self.words, page.centre_x, page.y + 390, 24, INK, "bold", "centre", 1100)
