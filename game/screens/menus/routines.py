"""This screen lists the routines, and starts a new one."""

from functools import partial
from pathlib import Path

from components.definitions.routines import RoutinePlan
from game.audio.song_library import remembered
from game.routines.drafting import blank, with_music_of
from game.routines.files import Kept, every_routine
from game.routines.fitting import is_music_missing, missing_from
from game.screens.menus.own_music import OwnMusicScreen
from game.screens.routines.editor import RoutineEditor
from game.screens.settings.options import option_widgets
from game.screens.shell.app import App
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.question import Question
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry, Widget, choice, column
from game.screens.widgets.wording import song_name
from systems.rendering.flat.canvas import Rect
from systems.rendering.hud.gauges import clock

ROWS = 11


class Routines(Screen):
    fold = 600
    title = "Routines"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.round = ""
        self.resume()

    def resume(self) -> None:
        self._missing: dict[str, str] = {}  # What each routine lacks. Looking for a song is too slow for every frame.

    def widgets(self) -> list[Widget]:
        app, left, row = self.app, column(*self.at(60, 202, 560, 46)), column(*self.at(660, 140, 560, 40), gap=4)
        kept = list(every_routine(app.content).items())
        rounds = app.content.rules[app.profile.setup(app.content).rules].rounds
        freestyles = [(key, f"{each.name}, {clock(each.seconds)}") for key, each in rounds.items() if not each.ladder]
        self.round = self.round if self.round in dict(freestyles) else freestyles[0][0] if freestyles else ""
        self.page_number = min(self.page_number, max(0, len(kept) - 1) // ROWS)
        return [
            Widget(self.at(60, 140, 560, 54), "Compose a new routine", self._begin if freestyles else None),
            choice(left(), "Round", freestyles or [("", "none")], self.round, partial(setattr, self, "round")),
            *option_widgets(app, left),
            Widget(left(), "Your own music", lambda: app.push(OwnMusicScreen(app))),
            *(self._row(row(), *each) for each in self.on_page(kept, ROWS)),
            self.pager(row(), len(kept), ROWS),
        ]

    def _row(self, rect: Rect, key: str, kept: Kept) -> Widget:
        if (plan := kept.plan) is None:
            name = kept.file.name if kept.file else ""
            return Widget(rect, name, partial(self.app.notify, kept.fault), "has a fault", hint=kept.fault)
        if key not in self._missing:
            self._missing[key] = missing_from(self.app.content, plan, self.app.settings.own_music)
        missing = self._missing[key]
        value = "incomplete" if missing else f"{'yours, ' * bool(kept.file)}{plan.division}, {len(plan.steps)} steps"
        return Widget(rect, plan.name, partial(self._open, plan, kept.file), value, hint=missing or plan.description)

    def _begin(self) -> None:
        app, setup = self.app, self.app.profile.setup(self.app.content, self.round)
        self._open(blank(setup, f"My {song_name(app.content, setup)}"), None)

    def _open(self, plan: RoutinePlan, file: Path | None) -> None:
        app = self.app
        if is_music_missing(app.content, plan, app.settings.own_music):
            app.push(self.question_about_music(plan, file))
        else:
            self._edit(plan, file)

    def _edit(self, plan: RoutinePlan, file: Path | None) -> None:
        app = self.app
        if missing := missing_from(app.content, plan, app.settings.own_music):
            app.notify(f"{missing}.")
        app.push(RoutineEditor(app, app.profile.draft(app.content, plan, file), Viewer))

    def question_about_music(self, plan: RoutinePlan, file: Path | None) -> Question:
        """Return the question to ask when a routine's song is missing. Its music changes only if the player says so."""
        app, setup = self.app, self.app.profile.setup(self.app.content)

        def relink() -> None:
            draft = app.profile.draft(app.content, with_music_of(plan, setup), file)
            draft.save()
            app.push(RoutineEditor(app, draft, Viewer))

        answers: list[Entry] = [("Bring its song", lambda: app.push(OwnMusicScreen(app)))]
        if remembered(app.settings.own_music, str(plan.music), plan.song):
            answers.append(("Open it without sound", partial(self._edit, plan, file)))
        answers.append((f"Put it to {song_name(app.content, setup)} instead", relink))
        words = (
            f"{plan.name} was composed to {plan.music}, which cannot be found. "
            "Bring that song again, from anywhere and under any name, and the routine will know it."
        )
        return Question(app, "Its music is missing", words, answers)

    def draw_content(self) -> None:
        self.heading("A new one", 60, 120)
        self.heading("Edit, rehearse or perform", 660, 120)
