"""Who has the controls."""

from collections.abc import Callable
from functools import partial

from game.screens.shell.app import App
from game.screens.widgets.asking import Asking
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from systems.rendering.flat.palette import DIM


def ask_for_a_name(app: App, key: str | None, then: Callable[[str], None]) -> None:
    """Of a new player, unless a key is given. `then` is given the key."""
    title, now = ("A new name", app.profile.everyone[key]) if key else ("What is their name?", "")
    app.push(Asking(app, title, now, lambda typed: then(app.profile.give_name(typed, key))))


class Players(Screen):
    title = "Players"

    def _choose(self, key: str) -> None:
        self.app.become(self.app.profile.other(key))
        self.app.profile.make_current()

    def widgets(self) -> list[Widget]:
        app, own = self.app, self.app.profile.key
        people = [
            Widget(
                self.at(60 + 600 * (at // 8), 140 + 56 * (at % 8), 560, 48),
                name,
                partial(self._choose, key),
                "playing" if key == own else " ",
            )
            for at, (key, name) in enumerate(list(app.profile.everyone.items())[:16])
        ]
        return [
            *people,
            Widget(self.at(60, 606, 276, 48), "New player", partial(ask_for_a_name, app, None, self._choose)),
            Widget(self.at(344, 606, 276, 48), "Change my name", partial(ask_for_a_name, app, own, self._choose)),
        ]

    def draw_content(self) -> None:
        words = "Each has their own career, scores, look and keys. Packs, music, routines and replays are shared."
        self.canvas.text(words, self.page.x + 60, self.page.y + 108, 18, DIM)
