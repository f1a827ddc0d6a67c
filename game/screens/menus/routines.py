"""The routines that there are, and the start of a new one."""

from functools import partial
from pathlib import Path

from components.definitions.routines import RoutinePlan
from game.routines.drafting import blank
from game.routines.files import Kept, every_routine
from game.routines.fitting import missing_from
from game.screens.menus.own_music import OwnMusicScreen
from game.screens.routines.editor import RoutineEditor
from game.screens.settings.options import option_widgets
from game.screens.shell.app import App
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, choice, column, page_of
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import DIM
from systems.rendering.hud.gauges import clock

ROWS = 11


class Routines(Screen):
    title = "Routines"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.page_number, self.round = 0, ""

    def widgets(self) -> list[Widget]:
        app, left, row = self.app, column(*self.at(60, 202, 560, 46)), column(*self.at(660, 140, 560, 40), gap=4)
        kept = list(every_routine(app.content).values())
        rounds = app.content.rules[app.profile.setup(app.content).rules].rounds
        freestyles = [(key, f"{each.name}, {clock(each.seconds)}") for key, each in rounds.items() if not each.ladder]
        self.round = self.round if self.round in dict(freestyles) else freestyles[0][0] if freestyles else ""
        self.page_number = min(self.page_number, max(0, len(kept) - 1) // ROWS)
        return [
            Widget(self.at(60, 140, 560, 54), "Compose a new routine", self._begin if freestyles else None),
            choice(left(), "Round", freestyles or [("", "none")], self.round, partial(setattr, self, "round")),
            *option_widgets(app, left),
            Widget(left(), "Your own music", lambda: app.push(OwnMusicScreen(app))),
            *(self._row(row(), each) for each in kept[self.page_number * ROWS :][:ROWS]),
            page_of(row(), len(kept), ROWS, self.page_number, partial(setattr, self, "page_number")),
        ]

    def _row(self, rect: Rect, kept: Kept) -> Widget:
        if (plan := kept.plan) is None:
            name = kept.file.name if kept.file else ""
            return Widget(rect, name, partial(self.app.notify, kept.fault), "has a fault", hint=kept.fault)
        missing = missing_from(self.app.content, plan)
        value = "incomplete" if missing else f"{'yours, ' * bool(kept.file)}{plan.division}, {len(plan.steps)} steps"
        return Widget(rect, plan.name, partial(self._open, plan, kept.file), value, hint=missing or plan.description)

    def _begin(self) -> None:
        app, setup = self.app, self.app.profile.setup(self.app.content, self.round)
        song = Path(setup.own_music.file).stem if setup.own_music else app.content.music[setup.music].name
        self._open(blank(setup, f"My {song}"), None)

    def _open(self, plan: RoutinePlan, file: Path | None) -> None:
        app = self.app
        if missing := missing_from(app.content, plan):
            app.notify(f"{missing}.")
        app.push(RoutineEditor(app, app.profile.draft(app.content, plan, file), Viewer))

    def draw_content(self) -> None:
        self.canvas.text("A NEW ONE", self.page.x + 62, self.page.y + 120, 14, DIM, "bold")
        self.canvas.text("EDIT, REHEARSE OR PERFORM", self.page.x + 662, self.page.y + 120, 14, DIM, "bold")
