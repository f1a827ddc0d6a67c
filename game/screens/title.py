"""The first screen."""

from collections.abc import Callable
from math import pi

from game.screens.about import About
from game.screens.app import App
from game.screens.bench import Bench
from game.screens.choices import chosen_setup
from game.screens.contest import ContestEntry
from game.screens.lessons import LessonPlay, Lessons, in_order
from game.screens.packs import Packs
from game.screens.practice import Practice
from game.screens.replays import Replays
from game.screens.round_picker import RoundPicker
from game.screens.screen import Screen
from game.screens.settings import SettingsScreen
from game.screens.trick_book import TrickBook
from game.screens.widgets import Widget, column
from systems.rendering.canvas import Rect
from systems.rendering.palette import DIM, INK, NIGHT, PINK, ZEST, faded


def _practice(app: App) -> Screen:
    return Practice(app, app.content, chosen_setup(app), app.settings.control)


class Title(Screen):
    def widgets(self) -> list[Widget]:
        app, row = self.app, column(*self.at(60, 240, 340, 42), gap=6)

        def opens(screen: Callable[[App], Screen]) -> Callable[[], None]:
            return lambda: app.push(screen(app))

        is_new = not app.records.value.lessons and not app.records.value.best and app.content.lessons
        first = (
            [
                Widget(
                    row(), "Start here", self._first_lesson, hint="From your first throw to a mount, in a few minutes."
                )
            ]
            if is_new
            else []
        )
        lessons = [] if is_new else [("Lessons", Lessons)]
        widgets = [
            *first,
            Widget(row(), "Play a round", opens(RoundPicker), hint="A timed freestyle to music, before the judges."),
            Widget(row(), "Contest", opens(ContestEntry), hint="Round by round against a field of rivals."),
            Widget(row(), "Practice", opens(_practice), hint="No clock, with slow motion, ghost hands and retries."),
        ]
        small = [
            *lessons,
            ("Trick book", TrickBook),
            ("Replays", Replays),
            ("Settings", SettingsScreen),
            ("Packs", Packs),
            ("Physics bench", Bench),
            ("About", About),
        ]
        top = row().y + 6
        for index, (label, action) in enumerate(
            [*((label, opens(screen)) for label, screen in small), ("Quit", app.pop)]
        ):
            widgets.append(
                Widget(Rect(self.page.x + 60 + 173 * (index // 4), top + 44 * (index % 4), 167, 38), label, action)
            )
        return widgets

    def _first_lesson(self) -> None:
        self.app.push(Lessons(self.app))
        self.app.push(LessonPlay(self.app, in_order(self.app)[0]))

    def back(self) -> None:
        self.focus = len(self.widgets()) - 1

    def draw(self) -> None:
        self.app.backdrop.draw(self.page.x + 850)
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, x, y = self.canvas, self.page.x + 60, self.page.y
        canvas.box(
            Rect(-2, y + 650, canvas.width + 4, canvas.height - y - 648), faded(NIGHT, 0.0), 0, foot=faded(NIGHT, 1.6)
        )
        for offset, colours in ((4, (faded(NIGHT, 0.7),) * 2), (0, (INK, ZEST))):
            width = canvas.text("YO-YO", x + offset, y + 84 + offset, 84, colours[0], "display")
            canvas.text("FREESTYLE", x + offset, y + 154 + offset, 62, colours[1], "display")
        centre = (x + width + 60, y + 84)
        canvas.line((centre[0], 0), centre, 2.5, ZEST)
        canvas.disc(centre, 32, PINK)
        canvas.arc(
            centre, 19, 5, INK, self.app.backdrop.session.seconds * 5 * (not self.app.look.reduced_motion), 1.3 * pi
        )
        canvas.disc(centre, 6, INK)
        canvas.text("Every trick is really performed.", x + 2, y + 208, 20, DIM)
