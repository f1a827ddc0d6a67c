"""The first screen."""

from math import pi

from game.screens.about import About
from game.screens.bench import Bench
from game.screens.round_picker import RoundPicker, practice
from game.screens.screen import Screen
from game.screens.widgets import Widget, column
from systems.rendering.palette import DIM, INK, NIGHT, PINK, ZEST, faded


class Title(Screen):
    def widgets(self) -> list[Widget]:
        app = self.app
        row = column(*self.at(60, 250, 330, 44)[:4], gap=7)
        return [
            Widget(
                row(),
                "Play a round",
                lambda: app.push(RoundPicker(app)),
                hint="A timed freestyle to music, before the judges.",
            ),
            Widget(row(), "Practice", lambda: app.push(practice(app)), hint="No clock, and nothing at stake."),
            Widget(
                row(),
                "Physics bench",
                lambda: app.push(Bench(app)),
                hint="Experiments on the same kernel that you play on.",
            ),
            Widget(row(), "About", lambda: app.push(About(app)), hint="What is modelled, and what is guessed."),
            Widget(row(), "Quit", app.pop),
        ]

    def back(self) -> None:
        self.focus = len(self.widgets()) - 1

    def draw(self) -> None:
        self.app.backdrop.draw(self.page.x + 850)
        self.draw_menu()

    def draw_content(self) -> None:
        canvas, x, y = self.canvas, self.page.x + 60, self.page.y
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
