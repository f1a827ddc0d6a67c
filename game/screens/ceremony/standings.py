"""The scores of a round come in one at a time, and each finds its place in the table."""

from collections.abc import Collection, Sequence

from game.scoring.scores import Score, shown_final
from game.screens.ceremony.ceremony import Ceremony
from game.screens.shell.app import App
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import BAD, CYAN, DIM, GOLD, INK, PANEL, RAISED, faded

FIRST, SLOWEST, IN_ALL = 0.4, 0.7, 6.0  # s


class Standings(Ceremony):
    lingers = 3.0

    def __init__(self, app: App, title: str, scores: Sequence[Score], people: Collection[str], through: int) -> None:
        """`scores` are best first, and so many go `through`. Rivals come in by name, and people last."""
        super().__init__(app)
        self.title, self.scores, self.people, self.through = title, scores, people, through
        order = sorted((each.card.player for each in scores), key=lambda name: (name in people, name))
        pitch = min(SLOWEST, IN_ALL / max(1, len(scores)))
        self.times = {name: FIRST + pitch * number + 0.5 * (name in people) for number, name in enumerate(order)}
        self.lasts = max(self.times.values(), default=0.0) + 0.6
        self.cues = [(at, "count" if name in people else "zip") for name, at in self.times.items()]

    def draw_content(self) -> None:
        pitch, above = min(64.0, 560 / max(1, len(self.scores))), 0.0
        most = max((each.final for each in self.scores), default=0.0)
        for score in self.scores:
            if shown := self.arrived(self.times[score.card.player]):
                rect = self.at(200 + 260 * (1 - shown), 104 + pitch * above, 880, pitch * 0.9)
                place = score.place if self.age >= self.lasts else round(above) + 1
                self._draw_row(rect, score, place, shown * max(0.0, score.final) / (most if most > 0 else 1))
            above += shown
        if 0 < self.through < min(len(self.scores), above):
            cut = self.at(120, 104 + pitch * (self.through - 0.05), 1040, 0)
            self.canvas.line((cut.x, cut.y), (cut.right, cut.y), 2, BAD)
            self.canvas.text("THE CUT", cut.right, cut.y - 12, 13, BAD, "bold", "right")

    def _draw_row(self, rect: Rect, score: Score, place: int, share: float) -> None:
        canvas, is_person, size = self.canvas, score.card.player in self.people, min(26.0, rect.height * 0.55)
        colour, figure = GOLD if is_person else CYAN, shown_final(score, 2)
        canvas.box(rect, RAISED if is_person else PANEL, 10)
        canvas.box(rect._replace(width=max(8.0, rect.width * share)), faded(colour, 0.2), 10)
        canvas.text(str(place), rect.x + 34, rect.centre_y, size, DIM, "display", "centre")
        canvas.text(
            score.card.player, rect.x + 72, rect.centre_y, size, GOLD if is_person else INK, "display", room=600
        )
        canvas.text(figure, rect.right - 20, rect.centre_y, size, INK, "display", "right")
