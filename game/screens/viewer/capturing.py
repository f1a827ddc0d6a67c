"""This screen makes an element from a passage of a replay, in a background process."""

from itertools import count
from pathlib import Path

from components.definitions.content import Content
from game.authoring.capture import capture
from game.background.worker import report
from game.background.workers import Workers
from game.errors import UserError
from game.packs.installed.own import CAPTURES, own_pack, save_entry
from game.replay.model import Replay
from game.replay.playback import Playback
from game.screens.shell.app import App
from game.screens.widgets.progress import draw_spinner
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from systems.rendering.flat.palette import INK

CAPTURE_SECONDS = 25.0


def capture_into(file: Path, content: Content, replay: Replay, span: tuple[int, int]) -> str:
    """Capture the span as an element, save it in the file, and return a message for the player."""
    try:
        text, taught = capture(content, Playback(replay), span, file.stem, CAPTURE_SECONDS, report)
        if taught.landed < taught.trials / 2:  # An unreliable element would still change how later rounds are judged.
            raise UserError("no script was found that does it reliably; try a shorter loop, round one clean trick")
        save_entry(file, text)
    except UserError as error:
        return f"No element was made: {error}."
    return f"Its script landed {taught.landed} of {taught.trials} fresh trials. Rename it and set its clicks in {file}"


class Capturing(Screen):
    title = "Making an element"

    def __init__(self, app: App, replay: Replay, span: tuple[int, int]) -> None:
        super().__init__(app)
        files = (own_pack(CAPTURES) / "elements" / f"capture-{number}.toml" for number in count(1))
        self._workers, file = Workers(), next(file for file in files if not file.exists())
        self._search = self._workers.submit(capture_into, file, app.content, replay, span)
        self.outcome, self._age = "", 0.0

    def widgets(self) -> list[Widget]:
        return [Widget(self.at(60, 300, 240, 48), "Done" if self.outcome else "Cancel", self.app.pop)]

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._age += seconds
        if not self.outcome and self._search.done():
            failure = self._search.exception()
            self.outcome = f"No element was made: {failure}." if failure else self._search.result()
            self.app.turn_on(CAPTURES)

    def leave(self) -> None:
        self._workers.stop()

    def draw_content(self) -> None:
        waiting = (
            f"Searching for a script that does the same from any throw. It takes up to {CAPTURE_SECONDS:.0f} seconds."
        )
        canvas, card = self.canvas, self.at(60, 120, 1160, 156)
        canvas.panel(card)
        canvas.paragraph(self.outcome or waiting, card.x + 24, card.y + 36, card.width - 48, 22, INK, most=4)
        if not self.outcome:
            draw_spinner(canvas, (card.centre_x, card.y + 104), 24, self._age)
