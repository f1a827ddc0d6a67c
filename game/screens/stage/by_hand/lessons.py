"""This screen lists the tricks that have a lesson for the player's own hands."""

from functools import partial

from game.play.lessons.by_hand import hand_lessons
from game.screens.shell.app import App
from game.screens.stage.by_hand.lesson import HandLessonPlay
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget

ROWS = 7
PER_PAGE = 2 * ROWS


class HandLessons(Screen):
    fold = 590
    title = "Tricks for your own hands"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.resume()

    def resume(self) -> None:
        done = self.app.profile.records.lessons
        to_do = (at for at, name in enumerate(hand_lessons(self.app.content)) if name not in done)
        self.page_number, self.focus = divmod(next(to_do, 0), PER_PAGE)

    def widgets(self) -> list[Widget]:
        app, names, widgets = self.app, hand_lessons(self.app.content), []
        for index, name in enumerate(self.on_page(names, PER_PAGE)):
            lesson, status = app.content.lessons[name], "done" if name in app.profile.records.lessons else "to do"
            rect = self.at(60 + 590 * (index // ROWS), 104 + 72 * (index % ROWS), 570, 62)
            widgets.append(Widget(rect, lesson.name, partial(self._start, name), status, hint=lesson.description))
        return widgets + [self.pager(self.at(650, 612, 570, 44), len(names), PER_PAGE)] * (len(names) > PER_PAGE)

    def _start(self, name: str) -> None:
        self.app.push(HandLessonPlay(self.app, name))
