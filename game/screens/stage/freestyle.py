"""A timed round, from the count-in to its score sheet."""

from collections.abc import Callable, Sequence

from game.contest.progress import PLAYER
from game.performer.trials import itinerary
from game.play.performance import Performance
from game.replay.model import Replay
from game.scoring.judging import score_of
from game.scoring.scores import Card, shown_score
from game.screens.shell.app import App
from game.screens.stage.play import Play
from game.screens.stage.sheet import Sheet
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Entry
from systems.ladder import present_rung
from systems.rendering.canvas import Rect
from systems.rendering.frame import Standing
from systems.rendering.palette import DIM, PANEL, ZEST

BOW_SECONDS = 1.2  # between the end of a round and its score sheet


class Freestyle(Play):
    def __init__(self, app: App, performance: Performance, viewer: Callable[[App, Replay], Screen]) -> None:
        """`viewer` is what its replay is opened in. It is passed in, since the viewer leads back here."""
        super().__init__(app, performance)
        self._viewer, self._bowing = viewer, 0.0
        self._provisional: tuple[int, float] = (-1, 0.0)  # worked out again only when there has been a click

    def again(self) -> "Freestyle":
        return Freestyle(self.app, self.performance.again(), self._viewer)

    def pause_entries(self) -> list[Entry]:
        return [("Start again", lambda: self.app.swap(self.again(), 2))]

    def field_so_far(self) -> Sequence[Card]:
        return ()

    def standing(self) -> Standing:
        routine, round_ = self.session.simulation.routine, self.stage.round
        if round_ is not None and round_.ladder is not None:
            return (
                super()
                .standing()
                ._replace(footnote=f"{routine.rungs.count(True)} passed, {routine.rungs.count(False)} missed")
            )
        if self._provisional[0] != (seen := len(routine.credits) + len(routine.misses)):
            self._provisional = (seen, score_of(self.session.simulation, PLAYER, self.field_so_far()).technical)
        return super().standing()._replace(footnote=f"technical {shown_score(self._provisional[1])}, provisional")

    def draw(self) -> None:
        super().draw()
        ladder, pilot = self.stage.round.ladder if self.stage.round else None, self.hands.pilot
        rung = ladder and present_rung(ladder, self.session.simulation.routine)
        if rung and self.stage.phase == "playing":
            way = itinerary(pilot.routes, pilot.content, [str(rung.element)])
            steps = "  ›  ".join([*(pilot.content.elements[name].name for name in way), "bring it home"])
            rect = Rect(self.canvas.width / 2 - 330, 56, 660, 60)
            self.canvas.box(rect, PANEL, 12)
            self.canvas.text(rung.name, rect.centre_x, rect.y + 20, 22, ZEST, "display", "centre")
            self.canvas.text(steps, rect.centre_x, rect.y + 44, 15, DIM, align="centre", room=rect.width - 24)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._bowing += seconds * (self.stage.phase == "over")
        if self._bowing >= BOW_SECONDS:
            self.finish()
            self.app.speakers.play("applause")

    def finish(self) -> None:
        app, result = self.app, self.performance.finish()
        buttons: list[Entry] = [
            ("Again", lambda: app.swap(self.again())),
            ("Replay", lambda: app.push(self._viewer(app, result.replay))),
            ("Done", app.pop),
        ]
        assert self.stage.round is not None
        routine = self.session.simulation.routine
        app.swap(
            Sheet(app, self.stage.rules, self.stage.round, routine, result.score, result.remark, buttons, is_own=True)
        )
