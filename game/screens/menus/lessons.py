"""This screen lists the lessons, and shows which are done."""

from collections.abc import Callable
from functools import partial

from game.play.lessons.guided import in_order
from game.screens.shell.app import App
from game.screens.stage.by_hand.lessons import HandLessons
from game.screens.stage.lesson import LessonPlay
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget

ABOUT_HANDS = "Move the hands yourself, with the mouse and keys or the sticks. Ghost hands show each trick."


class Lessons(Screen):
    fold = 590
    title = "Lessons"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        to_do = (at for at, name in enumerate(in_order(app.content)) if name not in app.profile.records.lessons)
        self.focus = next(to_do, 0)

    def widgets(self) -> list[Widget]:
        app, names = self.app, in_order(self.app.content)
        rows = max(7, len(names) // 2 + 1)
        entries: list[tuple[str, Callable[[], None], str, str]] = []
        for name in names:
            lesson, status = app.content.lessons[name], "done" if name in app.profile.records.lessons else "to do"
            entries.append((lesson.name, partial(self._start, name), status, lesson.description))
        entries.append(("Your own hands", self._open_hand_lessons, "►", ABOUT_HANDS))
        widgets = []
        for index, (label, press, status, hint) in enumerate(entries):
            rect = self.at(60 + 590 * (index // rows), 104 + 546 / rows * (index % rows), 570, 546 / rows - 10)
            widgets.append(Widget(rect, label, press, status, hint=hint))
        return widgets

    def _open_hand_lessons(self) -> None:
        self.app.push(HandLessons(self.app))

    def _start(self, name: str) -> None:
        self.app.push(LessonPlay(self.app, name))
