"""This screen binds any action to any key or button."""

from functools import partial

from game.controls.bindings import CONTEXTS, bound, rebound
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice

NAMES = {"guided": "Guided", "manual": "Free and Assisted", "viewer": "Replay viewer"}
COLUMNS, FEWEST_ROWS = 3, 10
HOW_TO_BIND = "Choose an action, and then press its new key or button. If that is in use, they swap. Esc cancels."
LISTEN_SECONDS = 5.0  # every button of a pad can be bound, so none can mean "cancel"


class Rebinding(Screen):
    fold = 680
    title = "Keys and buttons"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.shown, self.listening_for, self._left = next(iter(CONTEXTS)), "", 0.0

    def widgets(self) -> list[Widget]:
        app = self.app
        inputs = [bound(self.shown, device, app.router.changes) for device in ("key", "pad")]
        show = partial(setattr, self, "shown")
        widgets = [choice(self.at(60, 92, 480, 40), "For", list(NAMES.items()), self.shown, show)]
        columns, width, height = (2, 320, 1040) if self.is_folded else (COLUMNS, 380, 470)
        rows = max(FEWEST_ROWS, -(-len(CONTEXTS[self.shown]) // columns))
        for index, (action, (name, _, _)) in enumerate(CONTEXTS[self.shown].items()):
            rect = self.at(
                60 + (width + 10) * (index // rows),
                146 + height / rows * (index % rows),
                width,
                min(38, height / rows - 4),
            )
            value = " / ".join(app.router.label(each[action]) or "–" for each in inputs)
            value = "press it now…" if action == self.listening_for else value
            widgets.append(Widget(rect, name, partial(self._listen, action), value, hint=HOW_TO_BIND))
        return [
            *widgets,
            Widget(self.at(60, 152 + height, 300, 42), "Restore the defaults", lambda: app.set(bindings={})),
        ]

    def _listen(self, action: str) -> None:
        self.listening_for, self._left = action, LISTEN_SECONDS

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._left -= seconds
        self.listening_for = self.listening_for if self._left > 0 else ""

    def on_input(self, name: str) -> bool:
        action, self.listening_for = self.listening_for, ""
        if action and (name != "key:ESCAPE" or action in ("pause", "leave")):
            self.app.set(bindings=rebound(self.app.router.changes, self.shown, action, name))
        return bool(action)
