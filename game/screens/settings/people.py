"""This screen chooses, adds, renames and removes players."""

from collections.abc import Callable
from functools import partial

from game.screens.shell.app import App
from game.screens.widgets.question import Question
from game.screens.widgets.screen import Screen
from game.screens.widgets.text_prompt import TextPrompt
from game.screens.widgets.widgets import Widget
from systems.rendering.flat.palette import DIM


def ask_for_a_name(app: App, key: str | None, then: Callable[[str], None]) -> None:
    """Ask for the name of a new player, or of the player `key`. Then call `then` with the player's key."""
    title, now = ("A new name", app.profile.everyone[key]) if key else ("The new player's name", "")
    app.push(TextPrompt(app, title, now, lambda typed: then(app.profile.household.give_name(typed, key))))


class Players(Screen):
    fold = 600
    title = "Players"

    def _choose(self, key: str) -> None:
        self.app.switch_profile(self.app.profile.other(key))
        self.app.profile.household.make_current(key)

    def _ask_to_remove(self) -> None:
        app, household = self.app, self.app.profile.household
        words = (
            f"The player “{app.profile.name}” will be taken off every list and table. "
            "Their files are kept, and you can bring them back."
        )

        def remove() -> None:
            household.remove(app.profile.key)
            self._choose(household.current)

        app.push(Question(app, "Remove a player", words, [("Remove this player", remove)]))

    def widgets(self) -> list[Widget]:
        app, own = self.app, self.app.profile.key
        household, people = app.profile.household, []
        for at, (key, name) in enumerate(list(app.profile.everyone.items())[:16]):
            rect = self.at(60 + 600 * (at // 8), 140 + 56 * (at % 8), 560, 48)
            people.append(Widget(rect, name, partial(self._choose, key), "playing" if key == own else " ", face=name))
        remove = self._ask_to_remove if len(people) > 1 else None
        undo = [
            Widget(self.at(944, 606, 276, 48), f"Bring back “{name}”", partial(household.bring_back, key))
            for key, name in list(household.removed.items())[-1:]
        ]
        return [
            *people,
            Widget(self.at(60, 606, 276, 48), "New player", partial(ask_for_a_name, app, None, self._choose)),
            Widget(self.at(344, 606, 276, 48), "Change my name", partial(ask_for_a_name, app, own, self._choose)),
            Widget(self.at(660, 606, 276, 48), "Remove me", remove),
            *undo,
        ]

    def draw_content(self) -> None:
        words = "Everyone has their own career, scores, look and keys. Packs, music, routines and replays are shared."
        self.canvas.paragraph(words, self.page.x + 60, self.page.y + 100, self.page.width - 120, 18, DIM, most=2)
