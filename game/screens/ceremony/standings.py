"""The scores of a round come in one at a time, and each finds its place in the table."""

from collections.abc import Collection, Sequence
from math import ceil

from game.scoring.scores import Score, shown_final
from game.screens.ceremony.ceremony import Ceremony
from game.screens.shell.app import App
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, INK, PANEL, RAISED

FIRST = 0.4  # The seconds before the first score comes in.
SLOWEST, IN_ALL = 0.7, 6.0  # The most seconds between two scores, and for all of them.
MOST_ROWS, GAP = 16, 20  # The most rows in one column, and the space between two columns.
READING = 0.3  # Each row beyond the first column keeps the table on screen for this many more seconds.


class Standings(Ceremony):
    lingers = 3.0

    def __init__(
        self, app: App, title: str, scores: Sequence[Score], people: Collection[str], through: int, about: str = ""
    ) -> None:
        """Take the scores best first; `through` is how many advance. Rivals appear by name, and people last.

        `about` explains the figures, if they are the rulebook's points and not the players' own scores.
        """
        super().__init__(app)
        self.title, self.scores, self.people, self.through = title, scores, people, through
        self.about = about
        order = sorted((each.card.player for each in scores), key=lambda name: (name in people, name))
        pitch = min(SLOWEST, IN_ALL / max(1, len(scores)))
        self.times = {name: FIRST + pitch * number + 0.5 * (name in people) for number, name in enumerate(order)}
        self.fold = 680 if len(scores) <= MOST_ROWS else 0
        self.lasts = max(self.times.values(), default=0.0) + 0.6
        self.lingers += READING * max(0, len(scores) - MOST_ROWS) + 3.0 * bool(about)
        self.cues = [(at, "count" if name in people else "zip") for name, at in self.times.items()]

    def _slot(self, above: float) -> Rect:
        """Return the rectangle of the row that has `above` rows above it. A large field runs on in further columns."""
        if self.is_folded:
            pitch = min(90.0, 1120 / max(1, len(self.scores)))
            return self.at(40, 110 + pitch * above, 620, pitch * 0.8)
        columns = max(1, ceil(len(self.scores) / MOST_ROWS))
        rows = max(1, ceil(len(self.scores) / columns))
        pitch, width = min(96.0, 560 / rows), 880 if columns == 1 else (1160 + GAP) / columns - GAP
        across = min(columns - 1, round(above) // rows)
        left = 200 if columns == 1 else 60 + (width + GAP) * across
        return self.at(left, 104 + pitch * (above - rows * across), width, pitch * 0.9)

    def draw_content(self) -> None:
        above, most = 0.0, max((each.final for each in self.scores), default=0.0)
        for score in self.scores:
            if shown := self.arrived(self.times[score.card.player]):
                rect = self._slot(above)
                rect = rect._replace(x=rect.x + 0.3 * rect.width * (1 - shown))
                place = score.place if self.age >= self.lasts else round(above) + 1
                self._draw_row(rect, score, place, shown * max(0.0, score.final) / (most if most > 0 else 1))
            above += shown
        if 0 < self.through < min(len(self.scores), above):
            self._draw_cut(self._slot(self.through - 1))

    def draw_footer(self, hint: str) -> None:
        super().draw_footer(self.about if len(self.scores) <= MOST_ROWS or not self.through else "")

    def _draw_cut(self, last: Rect) -> None:
        """Draw a line under the last row that goes through. Between columns there is no room to name it."""
        canvas, y, reach = self.canvas, last.bottom + last.height / 18, 80 if len(self.scores) <= MOST_ROWS else 6
        canvas.line((last.x - reach, y), (last.right + reach, y), 4, BAD)
        if len(self.scores) <= MOST_ROWS:
            canvas.text("THE CUT", last.right + reach, y - 12, 15, INK, "bold", "right")
        else:
            canvas.text(f"THE CUT: {self.through} GO THROUGH", self.page.x + 60, canvas.height - 28, 15, BAD, "bold")

    def _draw_row(self, rect: Rect, score: Score, place: int, share: float) -> None:
        canvas, is_person, size = (
            self.canvas,
            score.card.player in self.people,
            min(26.0 if self.is_folded else 32.0, rect.height * 0.55),
        )
        colour, figure = GOLD if is_person else CYAN, shown_final(score, 2)
        canvas.panel(rect, RAISED if is_person else PANEL, shadow=2)
        canvas.box(Rect(rect.x + 8, rect.bottom - 7, max(4.0, (rect.width - 16) * share), 4), colour)
        self.portrait(
            score.card.player, (rect.x + 3.4 * size, rect.centre_y), min(1.3 * size, 0.56 * rect.height), colour
        )
        canvas.text(str(place), rect.x + 1.3 * size, rect.centre_y, size, DIM, "display", "centre")
        ink, room = GOLD if is_person else INK, rect.width - 9.4 * size - 20
        canvas.text(score.card.player, rect.x + 4.8 * size, rect.centre_y, size, ink, "display", room=room)
        right = rect.right - 20
        if self.about:
            right -= canvas.text(" pts", right, rect.centre_y + size / 6, size / 2, DIM, "bold", "right") + 2
        canvas.text(figure, right, rect.centre_y, size, INK, "display", "right")
