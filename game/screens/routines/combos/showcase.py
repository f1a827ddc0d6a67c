"""A Showcase plays a combo over and over in the middle of a screen, and says what it would earn."""

from components.command import ticks
from components.definitions.combos import Combo
from game.choices import Setup
from game.performer.pilot import Pilot
from game.routines.combos.trying import Trial, Verdict
from game.screens.shell.app import App
from game.screens.shell.stage_picture import StagePicture
from game.session import Session
from game.staging import build
from systems.rendering.flat.canvas import Canvas, Rect
from systems.rendering.flat.palette import BAD, DIM, GOOD, INK, ZEST

WORK = ticks(1.0)  # Each frame simulates this many ticks for the prediction, and as many for the next showing.
REST = 0.6  # s between showings


def draw_combo_card(canvas: Canvas, rect: Rect, combo: Combo) -> None:
    canvas.panel(rect)
    canvas.text(combo.name, rect.x + 16, rect.y + 22, 24, ZEST, "display", room=rect.width - 32)
    canvas.paragraph(combo.description, rect.x + 16, rect.y + 48, rect.width - 32, 15, DIM, most=2)


class Showcase:
    def __init__(self, app: App, setup: Setup, performer: str = "") -> None:
        """`performer` names the rival who shows the combo, if the player does not."""
        self.app, self.setup = app, setup
        self.picture = StagePicture(app.canvas, app.view, app.look_for(player=performer))
        self.verdict: Verdict | None = None  # It is None until the prediction is done.
        self._wanted: tuple[tuple[str, ...], int] = ((), 0)
        self._combo: Combo | None = None
        self._predicting: Trial | None = None
        self._next: Trial | None = None  # It is being played ahead to where its showing starts.
        self._shown: Trial | None = None
        self._rested = 0.0
        self._stand_still()

    def _stand_still(self) -> None:
        simulation = build(self.app.content, self.setup)
        self.session, self._shown = Session(simulation, self.setup, Pilot(simulation), recorded=False), None

    def _trial(self) -> Trial | None:
        combo = self._combo
        return None if combo is None else Trial(self.app.content, self.setup, combo, self.app.settings.level)

    @property
    def playing(self) -> int | None:
        """Return the index of the element that is being shown."""
        return None if self._shown is None or self._next or self._shown.has_ended else self._shown.index

    def show(self, combo: Combo | None, first: int = 0) -> None:
        """Show a combo from the element at the index `first`, unless that is being shown already."""
        wanted = (combo.elements if combo else (), first)
        if wanted == self._wanted:
            return
        self._combo = combo
        if wanted[0] != self._wanted[0]:
            self.verdict, self._predicting = None, self._trial()
        self._wanted, self._next = wanted, self._trial()
        if combo is None:
            self._stand_still()

    def update(self, seconds: float) -> None:
        if self._predicting is not None:
            self._predicting.advance(WORK)
            if self._predicting.is_over:
                self.verdict, self._predicting = self._predicting.verdict(), None
        self._rested = self._rested + seconds if self._shown is not None and self._shown.has_ended else 0.0
        if self._next is None and self._rested > REST:
            self._next = self._trial()
        if (trial := self._next) is not None:
            trial.advance(WORK, until=self._wanted[1])
            if trial.is_over or trial.index >= self._wanted[1]:
                self.session = Session(trial.simulation, self.setup, trial, recorded=False)
                self._shown, self._next, self._rested = trial, None, 0.0
        self.session.advance(seconds)
        self.picture.follow(self.session.trail[-2], self.session.trail[-1], seconds)

    def draw_stage(self, rect: Rect) -> None:
        self.picture.draw_within(rect, self.session.scene()._replace(energy=0.0))

    def draw_prediction(self, rect: Rect, otherwise: str) -> None:
        """Draw the figures and whether it lands, or the words `otherwise` if there is no combo."""
        canvas, verdict = self.app.canvas, self.verdict
        canvas.panel(rect)
        if self._combo is None:
            canvas.paragraph(otherwise, rect.x + 16, rect.y + 24, rect.width - 32, 16, DIM, most=3)
            return
        figures = ("…",) * 3 if verdict is None else ("–",) * 3
        if verdict is not None and verdict.seconds:
            figures = (f"{verdict.clicks:.3g}", f"{verdict.bars:.1f}", f"{verdict.spin_needed:.0%}")
        bpm = self.session.simulation.music.bpm
        labels = ("clicks", f"bars at {bpm:.0f} bpm", "of a throw's spin")
        for at, (figure, label) in enumerate(zip(figures, labels, strict=True)):
            x = rect.x + rect.width * (2 * at + 1) / 6
            canvas.text(figure, x, rect.y + 24, 28, ZEST if at == 0 else INK, "display", "centre")
            canvas.text(label, x, rect.y + 50, 14, DIM, align="centre")
        if verdict is not None:
            words = f"{verdict.fault[:1].upper()}{verdict.fault[1:] or 'It lands from a fresh throw'}."
            colour = BAD if verdict.fault else GOOD
            canvas.text(words, rect.centre_x, rect.y + 76, 15, colour, "bold", "centre", rect.width - 24)
