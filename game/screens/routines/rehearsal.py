"""This screen loops a passage of a routine on the stage until the player leaves."""

from game.play.rehearsal import RehearsalRun
from game.screens.shell.app import App
from game.screens.stage.play import Play
from game.screens.widgets.widgets import Entry
from systems.rendering.frame import Standing


class Rehearsal(Play):
    def __init__(self, app: App, run: RehearsalRun) -> None:
        super().__init__(app, run)
        self.run = run

    def pause_entries(self) -> list[Entry]:
        return [(f"Speed: {self.run.speed:g}×", self.run.change_speed)]

    def on_press(self, action: str) -> None:
        tools = {"slow": self.run.change_speed, "retry": self.run.start_again}
        if action in tools:
            tools[action]()
        else:
            super().on_press(action)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.hands is not self.run.hands:
            self.take_hands()

    def standing(self) -> Standing:
        slow = f", at {self.run.speed:g}×" * (self.run.speed != 1)
        footnote = f"{self.run.clean} clean of {self.run.times}{slow}"
        return super().standing()._replace(title="Rehearsal", footnote=footnote)
