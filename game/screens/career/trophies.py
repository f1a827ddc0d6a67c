"""This screen shows shelves with a cup for each podium finish, the newest first."""

from itertools import zip_longest
from math import ceil

from components.definitions.careers import MEDALS
from game.career.achievements import Achievements
from game.screens.career.goals import Goals
from game.screens.career.progress import ProgressScreen
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from game.storage.journal import Journal, Placing
from systems.rendering.flat.awards import draw_cup, draw_medal, draw_star, metal_of
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import INK, NIGHT, PAPER, RAISED, from_hex

CUPS, PITCH = 21, 168  # The cups on a page, and the distance from one shelf to the next.
SHELF = from_hex("#ffcf87")


def cups_of(journal: Journal) -> list[Placing]:
    """Return the placings that earn a cup. Only the best place in each event does, and last place never does."""
    best: dict[str, Placing] = {}
    for placing in sorted(journal.placings, key=lambda each: each.place):
        if placing.place <= len(MEDALS) and placing.place < placing.of:
            best.setdefault(placing.event or placing.contest, placing)
    return sorted(best.values(), key=lambda each: each.date, reverse=True)


class Trophies(Screen):
    title, fold = "Trophies", 680

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.cups = cups_of(app.profile.journal)
        self.medals = list(Achievements(app.profile.journal).medals.values())

    def widgets(self) -> list[Widget]:
        app, y = self.app, self.page.height - (140 if self.is_folded else 100)
        pages = self.pager(self.at(476, y, 240, 42), len(self.cups), CUPS)
        return [
            Widget(self.at(60, y, 200, 42), "Your progress", lambda: app.push(ProgressScreen(app))),
            Widget(self.at(268, y, 200, 42), "Open goals", lambda: app.push(Goals(app))),
            *[pages] * (len(self.cups) > CUPS),
        ]

    def draw_content(self) -> None:
        canvas, page = self.canvas, self.page
        for rank in range(len(MEDALS)):
            x, count = page.right - 120 - 100 * rank, self.medals.count(rank + 1)
            draw_medal(canvas, (x, page.y + 60), 15, rank, bool(count))
            canvas.text(str(count), x + 24, page.y + 58, 24, INK, "display")
        across, width = 4 if self.is_folded else 7, page.width - 120
        for shelf in range(ceil(CUPS / across)):
            plank = self.at(60, 216 + PITCH * shelf, width, 44)
            canvas.panel(Rect(plank.x + 8, plank.y - 124, width - 16, 130), RAISED, 4, 0)
            canvas.panel(plank, SHELF, 4)
            canvas.box(Rect(plank.x + 3, plank.y + 3, width - 6, 3), PAPER, 1)
        for at, cup in zip_longest(range(CUPS), self.on_page(self.cups, CUPS)):
            x, y = page.x + 60 + width * (at % across + 0.5) / across, page.y + 217 + PITCH * (at // across)
            if cup is None:
                if self.cups or at >= across:  # The first shelf of an empty cabinet has words on it.
                    draw_star(canvas, (x, y - 58), 20, is_won=False)
                continue
            draw_cup(canvas, (x, y), min(114.0, 86 + 3 * cup.of) - 12 * (cup.place - 1), metal_of(cup.place))
            canvas.text(cup.title, x, y + 15, 14, NIGHT, "bold", "centre", 156)
            canvas.text(f"{cup.place} of {cup.of}  ·  {cup.date[:10]}", x, y + 31, 12, NIGHT, align="centre", room=156)
        if not self.cups:
            words = "Finish in the first three of an event or a contest, and its cup will stand here."
            canvas.text(words, page.centre_x, page.y + 156, 20, INK, align="centre", room=width - 30)
