"""The practice screen adds keys for its tools, the author's overlay, and the reloading of packs."""

from collections.abc import Callable

from components.definitions.content import Content
from game.errors import UserError
from game.packs.faults import BrokenPack
from game.packs.installed.watching import PackWatcher
from game.play.practice import PracticeRun
from game.screens.shell.app import App
from game.screens.stage.by_hand.lessons import HandLessons
from game.screens.stage.manual_panel import ManualPanel
from game.screens.stage.overlay import Overlay
from game.screens.stage.play import Play
from game.screens.widgets.widgets import Entry
from systems.rendering.flat.canvas import Rect
from systems.rendering.frame import COLUMN, MARGIN, Frame, Standing


class Practice(Play):
    def __init__(self, app: App, run: PracticeRun) -> None:
        super().__init__(app, run)
        self.run, self.overlay, self.watcher = run, Overlay(), PackWatcher(app.library)

    @property
    def tools(self) -> dict[str, Callable[[], None]]:
        """Return the tools by action. Storing them would make a cycle that keeps old recordings in memory."""
        return {
            "slow": self.run.change_speed,
            "retry": self._retry,
            "ghost": self.run.toggle_ghost_hands,
            "overlay": self._toggle_overlay,
            "save": self._save,
            "learn": self._learn,
        }

    def on_press(self, action: str) -> None:
        if action in self.tools:
            self.tools[action]()
        else:
            super().on_press(action)

    def pause_entries(self) -> list[Entry]:
        labels = {"learn": "Learn a trick"} if self.context == "manual" else {}
        labels |= {
            "slow": f"Speed: {self.run.speed:g}×",
            "retry": "Retry from the last mount",
            "ghost": f"Ghost hands: {'on' if self.run.ghost_hands else 'off'}",
            "overlay": f"Author's overlay: {'on' if self.overlay.shown else 'off'}",
            "save": "Save the last minute",
        }
        keys = {action: self.app.router.prompt(self.context, action) for action in labels}
        return [(labels[action] + f"  ({key})" * bool(key), self.tools[action]) for action, key in keys.items()]

    def _learn(self) -> None:
        self.panel.let_go()
        self.app.push(HandLessons(self.app))

    def draw_over_the_stage(self, frame: Frame) -> None:
        if isinstance(self.panel, ManualPanel):
            self.panel.draw_lessons_key(self.canvas)

    def _toggle_overlay(self) -> None:
        self.overlay.shown = not self.overlay.shown

    def _retry(self) -> None:
        if self.run.retry():
            self.take_hands()
        else:
            self.app.notify("Land a mount first; then this takes you back to it.")

    def _save(self) -> None:
        if self.run.save():
            self.app.notify("Saved the last minute. It is under Replays.")

    def restart(self, content: Content) -> None:
        try:
            fresh = Practice(self.app, self.run.afresh(content))
        except UserError as error:
            self.app.notify(str(error))
            return
        fresh.overlay, fresh.camera.name = self.overlay, self.camera.name
        self.app.swap(fresh)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.overlay.note(self.session.events, self.hands.pilot.string.path)
        if self.run.ghost_hands is not None:
            self.run.ghost_hands.follow(self.hands.pilot, self.panel.pointed_at())
        if self.run.needs_restart:
            self.restart(self.run.content)
        elif self.watcher.has_changed(seconds):
            self._reload()

    def _reload(self) -> None:
        app = self.app
        library = app.packs_on_disk()
        broken = [faults for path, faults in library.left_out.items() if faults != app.library.left_out.get(path)]
        if broken:
            app.notify(f"Not reloaded: {BrokenPack(broken[0])}")
            return
        app.library = library
        app.notices.clear()
        app.notify("Packs reloaded.")
        self.restart(library.content)

    def standing(self) -> Standing:
        more = f"{self.app.router.prompt(self.context, 'pause')} for more"
        footnote = more if self.run.speed == 1 else f"slow motion, {self.run.speed:g}×"
        return super().standing()._replace(footnote=footnote)

    def draw(self) -> None:
        super().draw()
        if self.overlay.shown:
            self.canvas.flush()
            rect = Rect(self.canvas.width - COLUMN - MARGIN, MARGIN + 186, COLUMN, 366)
            self.overlay.draw(self.canvas, rect, self.session.simulation)
