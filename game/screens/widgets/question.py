"""This screen asks the player to choose among a few answers before the game goes on."""

from collections.abc import Callable, Sequence
from functools import partial

from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget, column
from systems.rendering.flat.palette import INK


class Question(Screen):
    centred_width = 860

    def __init__(self, app: App, title: str, words: str, answers: Sequence[Entry], refusal: str = "Cancel") -> None:
        """The question closes before an answer is acted on. `refusal` labels the last answer, which does nothing."""
        super().__init__(app)
        self.title, self.words, self._answers, self._refusal = title, words, answers, refusal

    def _answer(self, act: Callable[[], None]) -> None:
        self.app.pop()
        act()

    def widgets(self) -> list[Widget]:
        row = column(*self.at(340, 400, 600, 50))
        answers = [Widget(row(), label, partial(self._answer, act)) for label, act in self._answers]
        return [*answers, Widget(row(), self._refusal, self.back)]

    def draw_content(self) -> None:
        self.canvas.panel(rect := self.at(240, 200, 800, 180))
        self.canvas.paragraph(self.words, rect.x + 24, rect.y + 34, rect.width - 48, 20, INK, most=5)
