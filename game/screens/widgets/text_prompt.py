"""This screen asks for a line of text, which is typed, or picked from a keyboard on the screen."""

from collections.abc import Callable
from functools import partial

from game.errors import UserError
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget
from systems.rendering.flat.palette import INK, ZEST

ROWS = ("1234567890", "abcdefghij", "klmnopqrst", "uvwxyz-'.!")
LONGEST = 60


class TextPrompt(Screen):
    centred_width = 860

    def __init__(self, app: App, title: str, text: str, answer: Callable[[str], None]) -> None:
        super().__init__(app)
        self.title, self.text, self._answer = title, text, answer
        self._is_capital = False

    def widgets(self) -> list[Widget]:
        rows = [row.upper() if self._is_capital else row for row in ROWS]
        keys = [
            Widget(self.at(240 + 80 * across, 250 + 64 * down, 72, 56), letter, partial(self.on_text, letter))
            for down, row in enumerate(rows)
            for across, letter in enumerate(row)
        ]
        others: tuple[Entry, ...] = (
            ("Done", self._finish),
            ("Space", partial(self.on_text, " ")),
            ("Capitals", partial(setattr, self, "_is_capital", not self._is_capital)),
            ("Backspace", self._backspace),
            ("Clear", partial(setattr, self, "text", "")),
        )
        return [*(Widget(self.at(240 + 160 * at, 514, 152, 56), *each) for at, each in enumerate(others)), *keys]

    def on_input(self, name: str) -> bool:
        """Keep Space and Backspace for typing, so that they do not act as menu keys."""
        if name == "key:BACKSPACE":
            self._backspace()
        return name in ("key:SPACE", "key:BACKSPACE")

    def on_text(self, text: str) -> None:
        self.text = (self.text + "".join(filter(str.isprintable, text))).lstrip()[:LONGEST]

    def _backspace(self) -> None:
        self.text = self.text[:-1]

    def _finish(self) -> None:
        """Close, and hand over the text. If it is refused, open again so that the player can correct it."""
        self.app.pop()
        try:
            self._answer(self.text.strip())
        except UserError:
            self.app.push(self)
            raise

    def draw_content(self) -> None:
        canvas, rect = self.canvas, self.at(240, 150, 792, 68)
        canvas.panel(rect)
        end = rect.x + 24 + canvas.text(self.text, rect.x + 20, rect.centre_y, 28, INK, "bold", room=rect.width - 50)
        canvas.line((end, rect.y + 16), (end, rect.bottom - 16), 2, ZEST)
