"""This screen measures how late the sound is heard, and then how late the picture is seen."""

from statistics import median

import numpy as np

from game.audio.effects import effect
from game.audio.instruments import RATE
from game.audio.sources import Clip
from game.audio.synthesis import mix_into
from game.screens.shell.app import App
from game.screens.widgets.progress import draw_dots
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget
from game.storage.settings import DELAYS_MS
from systems.rendering.flat.palette import DIM, GOLD, INK, ZEST

PERIOD, CLICKS = 0.8, 40  # s; long enough that a delay of up to half a second is not taken for an early tap
TAPS = 10
EARLIEST = -0.2  # A tap this many seconds before a knock still belongs to that knock.
MOST_SCATTER = 0.07  # s that the median tap may be from the delay
FIRST_NOTE = 2 * PERIOD  # s; the wait lets a player stop tapping to the knocks
NOTE_SPEED = 400  # points a second
SOUND, PICTURE = "latency_ms", "picture_delay_ms"  # the settings that are measured
ADVICE = {
    SOUND: "First, by ear: tap with each knock that you hear.",
    PICTURE: "Now by eye: tap as each note crosses the line.",
    None: "Saved. You can adjust the delays in Settings.",
}


def _lateness(tap: float) -> float:
    return (tap - EARLIEST) % PERIOD + EARLIEST


def delay_from(taps: list[float]) -> float:
    return median(map(_lateness, taps))


def is_steady(taps: list[float]) -> bool:
    delay = delay_from(taps)
    return median(abs(_lateness(tap) - delay) for tap in taps) <= MOST_SCATTER


class Latency(Screen):
    centred_width = 920
    theme = ""
    title = "Sound and picture delays"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        track = np.zeros((round(PERIOD * CLICKS * RATE), 2), dtype=np.float32)
        for number in range(CLICKS):
            mix_into(track, effect("knock"), number * PERIOD, 2.5)
        self._clip = Clip(track)
        self._start()

    def _start(self) -> None:
        self._measure(SOUND if self.app.speakers.working else PICTURE)

    def _measure(self, setting: str | None) -> None:
        self.measuring, self._remark = setting, ""
        self.clock = -FIRST_NOTE if setting == PICTURE else -PERIOD / 2
        self.taps: list[float] = []
        self.focus = 0

    def widgets(self) -> list[Widget]:
        # The first button does nothing at the end, since the player's next tap is already on its way.
        tap = Widget(self.at(520, 470, 240, 70), "Tap", self._tap if self.measuring else None, is_quiet=True)
        again = Widget(self.at(520, 552, 240, 46), "Start again", self._start)
        return [tap, again, Widget(self.at(520, 606, 240, 46), "Done", self.app.pop)]

    def _tap(self) -> None:
        if self.measuring is None or self.clock < EARLIEST:
            return
        self.taps.append(self.clock - self.app.clock.overrun)
        if len(self.taps) < TAPS:
            return
        if is_steady(self.taps):
            least, most = DELAYS_MS
            self.app.set(**{self.measuring: max(least, min(most, round(1000 * delay_from(self.taps))))})
            self._measure(PICTURE if self.measuring == SOUND else None)
        else:
            self.taps, self._remark = [], "Those taps were too uneven to measure. Keep going."

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.clock += seconds
        is_knocking = self.measuring == SOUND and self.clock >= 0
        self.app.speakers.follow(self._clip, self.clock % (PERIOD * CLICKS) if is_knocking else None)

    def draw_content(self) -> None:
        canvas, x, y, settings = self.canvas, self.page.centre_x, self.page.y, self.app.settings
        canvas.text(ADVICE[self.measuring], x, y + 130, 24, INK, align="centre")
        no_sound = "" if self.app.speakers.working else "There is no sound device, so only the picture is measured."
        canvas.text(self._remark or no_sound, x, y + 164, 17, GOLD, align="centre")
        if self.measuring == PICTURE:
            self._draw_notes()
        if self.measuring:
            draw_dots(canvas, self.at(471, 301, 338, 22), len(self.taps), TAPS)
        for across, label, setting in ((-150, "SOUND", SOUND), (150, "PICTURE", PICTURE)):
            colour = ZEST if self.measuring in (setting, None) else DIM
            canvas.text(label, x + across, y + 366, 14, DIM, "bold", "centre")
            canvas.text(f"{getattr(settings, setting)} ms", x + across, y + 408, 44, colour, "display", "centre")

    def _draw_notes(self) -> None:
        canvas, lane, line = self.canvas, self.at(190, 196, 900, 80), self.page.centre_x
        canvas.panel(lane)
        canvas.line((line, lane.y + 6), (line, lane.bottom - 6), 4, INK)
        nearest = round(self.clock / PERIOD)
        for number in range(max(0, nearest - 2), nearest + 3):
            x = line + (number * PERIOD - self.clock) * NOTE_SPEED
            if lane.x + 20 < x < lane.right - 20:
                canvas.disc((x, lane.centre_y), 16, ZEST)
