"""This screen searches for new moves from one formation. Those that the player keeps go into a pack of their own."""

from functools import partial

from game.authoring.exploring.exploration import Exploration
from game.authoring.exploring.finds import FoundMove, Start, id_of, known_as, label_of, name_of, save_find
from game.background.workers import cores
from game.errors import UserError
from game.packs.installed.own import FINDS, own_pack
from game.screens.shell.app import App
from game.screens.widgets.progress import draw_bar
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, column
from systems.rendering.flat.palette import CYAN, DIM, INK, NIGHT

SECONDS = 60.0
ROWS = 11


class Exploring(Screen):
    title = "Explore"

    def __init__(self, app: App, start: Start) -> None:
        super().__init__(app)
        self.exploration = Exploration(app.content, start, SECONDS, 0, cores())
        self.share, self.note = 0.0, "starting"
        self.finds: list[FoundMove] = []
        self.kept: set[str] = set()  # The ids of the finds that have been kept.
        self._has_failed = False

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._has_failed:
            return
        search = self.exploration
        try:
            self.share, self.note = search.update()
            new = (find for find in search.finds() if not known_as(search.content, search.start, find))
            # Rows keep their places as more arrive, or a press could keep the wrong one.
            self.finds += [find for find in new if find.is_reliable and find not in self.finds]
        except UserError as error:
            self.note, self._has_failed = str(error), True

    def _keep(self, find: FoundMove) -> None:
        file = save_find(self.exploration.content, self.exploration.start, find, own_pack(FINDS))
        self.kept.add(id_of(self.exploration.content, self.exploration.start, find))
        self.app.turn_on(FINDS)
        self.app.notify(f"It is in the trick book, and in {file}" if file else "You have that one already.")

    def widgets(self) -> list[Widget]:
        row, search = column(*self.at(60, 190, 620, 38), gap=4), self.exploration
        rows = [Widget(row(), "Done" if search.is_over else "Stop", self.app.pop)]
        for find in self.finds[:ROWS]:
            is_kept = id_of(search.content, search.start, find) in self.kept
            value = "kept" if is_kept else f"{find.path}, {find.seconds:.1f} s, lands {find.landed} of {find.trials}"
            rows.append(Widget(row(), name_of(search.content, search.start, find), partial(self._keep, find), value))
        return rows

    def leave(self) -> None:
        self.exploration.stop()

    def draw_content(self) -> None:
        canvas, search, bar = self.canvas, self.exploration, self.at(60, 150, 620, 10)
        here = label_of(search.content, search.start, search.start.path)
        canvas.text(f"One move from {here}: {self.note}", bar.x, bar.y - 26, 20, INK, room=1160)
        draw_bar(canvas, bar, self.share, CYAN, NIGHT)
        advice = (
            "Thousands of random hand movements are tried on the real physics, and the tidiest are polished. "
            "Choose one to keep it. It then counts as an element, so your rounds are marked as modded."
        )
        canvas.paragraph(advice, bar.right + 60, bar.y + 56, 480, 18, DIM)
