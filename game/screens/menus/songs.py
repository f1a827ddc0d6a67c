"""This screen has a row for each song and a column for each level. One press plays that chart."""

from functools import partial

from game.errors import UserError
from game.performer.timing.cues import LEVELS
from game.play.performance import style_name
from game.play.songs.chart_run import letter_for
from game.play.songs.song_list import Cell, SongList
from game.scoring.scores import shown_score
from game.screens.menus.own_music import OwnMusicScreen
from game.screens.shell.app import App
from game.screens.stage.freestyle import Freestyle
from game.screens.viewer.viewer import Viewer
from game.screens.widgets.progress import draw_bar
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, page_of
from game.storage.records import ASSISTED, SongBest
from systems.rendering.flat.canvas import Rect
from systems.rendering.flat.palette import DIM, INK, NIGHT, PINK, ZEST
from systems.rendering.hud.gauges import clock

ROWS, TOP, PITCH = 8, 146, 57
LEFT, COLUMN = 470, 253  # of the levels
FOLDED_PITCH, FOLDED_COLUMN = 130, 216  # In an upright window, the levels are under the song's name.
ABOUT = {"easy": "Catches only, on one button", "normal": "Launches too, on both hands", "hard": "Every move"}


class SongSelect(Screen):
    fold = 680
    title = "Play a song"
    footer_words = ("Play", "Back")

    def __init__(self, app: App) -> None:
        """Open at the chart that was played last, or else at the usual track."""
        super().__init__(app)
        self.list = SongList(app.profile, app.content)
        self._wanted: Cell | None = None  # a chart that was chosen before it was ready
        self._go_to(app.settings.song or app.content.feel.defaults.music)

    def _go_to(self, key: str) -> None:
        index = next((at for at, song in enumerate(self.list.songs) if song.key == key), 0)
        self.page_number, row = divmod(index, ROWS)
        self.focus = row * len(LEVELS) + LEVELS.index(self.app.settings.level)

    def _cells(self) -> list[Cell]:
        return [(song, level) for song in self.on_page(self.list.songs, ROWS) for level in LEVELS]

    @property
    def _pitch(self) -> int:
        return FOLDED_PITCH if self.is_folded else PITCH

    def _rect(self, index: int) -> Rect:
        row, across = divmod(index, len(LEVELS))
        if self.is_folded:
            return self.at(60 + FOLDED_COLUMN * across, TOP + FOLDED_PITCH * row + PITCH, FOLDED_COLUMN - 9, PITCH)
        return self.at(LEFT + COLUMN * across, TOP + PITCH * row, COLUMN - 9, PITCH - 7)

    def widgets(self) -> list[Widget]:
        y, count = TOP + self._pitch * ROWS + 8, len(self.list.songs)
        left, width = (60, FOLDED_COLUMN) if self.is_folded else (LEFT, COLUMN)
        widgets = [self._widget(self._rect(index), cell) for index, cell in enumerate(self._cells())]
        hint = "Bring any song, and its charts are composed for it."
        widgets.append(Widget(self.at(left, y, width - 9, 44), "Your own music", self._bring, hint=hint))
        pages = page_of(self.at(left + width, y, 2 * width - 9, 44), count, ROWS, self.page_number, self._turn_to)
        return widgets + [pages] * (count > ROWS)

    def _turn_to(self, page: int) -> None:
        """Turn the page, and keep the focus on the pager, whose place in the list depends on the number of rows."""
        self.page_number = page
        self.focus = len(self.widgets()) - 1

    def _bring(self) -> None:
        self._wanted = None
        self.app.push(OwnMusicScreen(self.app))

    def _widget(self, rect: Rect, cell: Cell) -> Widget:
        (song, level), press = cell, partial(self._choose, cell)
        if cell in self.list.faults:
            return Widget(rect, "", press, "no chart", hint=self.list.faults[cell])
        if (chart := self.list.charts.get(cell)) is None:
            share = self.list.progress(cell)
            label = "Starting" if cell == self._wanted else "" if share is None else "Composing"
            hint = "It starts as soon as it is ready." if cell == self._wanted else "Its chart is being composed."
            return Widget(rect, label, press, "waiting" if share is None else f"{share:.0%}", hint=hint)
        rules = self.app.content.rules.get(chart.rules or "")
        round_ = rules.rounds.get(chart.round or "") if rules else None
        hint = f"{song.name} on {level.capitalize()}. "
        if (found := self._best(cell)) is None:
            return Widget(rect, "", press, clock(round_.seconds) if round_ else "Play", hint=hint + song.description)
        best, mark = found
        hint += f"Your best accuracy is {int(100 * best.accuracy)}%."
        return Widget(rect, letter_for(best.accuracy), press, f"{mark}best {shown_score(best.final)}", hint=hint)

    def _best(self, cell: Cell) -> tuple[SongBest, str] | None:
        """Return the best for the way that the player plays now, with a word to mark it if it is not the usual way."""
        (song, level), profile = cell, self.app.profile
        style = style_name("guided", profile.settings, level)
        if best := profile.song_best(song.key, style):
            return best, "assisted " * (ASSISTED in style)
        return (best, "modded ") if (best := profile.song_best(song.key, style, is_modded=True)) else None

    def _choose(self, cell: Cell) -> None:
        self._wanted = None
        if cell in self.list.faults:
            raise UserError(self.list.faults[cell])
        if cell not in self.list.charts:
            self._wanted = cell
            return
        run = self.list.start(cell)
        self.app.set(song=cell[0].key, level=cell[1])
        self.app.push(Freestyle(self.app, run, Viewer))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        cells = self._cells()
        focused = cells[self.focus] if self.focus < len(cells) else None
        self._wanted = self._wanted if self._wanted == focused else None
        self.list.update((focused, *cells))
        if self._wanted is not None and (self._wanted in self.list.charts or self._wanted in self.list.faults):
            with self.app.showing_errors():
                self._choose(self._wanted)

    def resume(self) -> None:
        known = self.list.songs
        self.list.look_again()
        if brought := [song for song in self.list.songs if song not in known]:
            self._go_to(brought[-1].key)

    def leave(self) -> None:
        self.list.stop()

    def draw_content(self) -> None:
        canvas, page = self.canvas, self.page
        for across, level in enumerate(LEVELS):
            x = self._rect(across).centre_x
            canvas.text(level.capitalize(), x, page.y + TOP - 44, 24, INK, "display", "centre")
            canvas.text(ABOUT[level], x, page.y + TOP - 18, 14, DIM, align="centre", room=self._rect(0).width)
        for row, song in enumerate(self.on_page(self.list.songs, ROWS)):
            rect = self.at(60, TOP + self._pitch * row, page.width - 121 if self.is_folded else LEFT - 69, PITCH - 7)
            canvas.panel(rect)
            colour = ZEST if row == self.focus // len(LEVELS) else INK
            canvas.text(song.name, rect.x + 18, rect.centre_y, 24, colour, "display", room=rect.width - 120)
            canvas.text(f"{song.bpm:.0f} bpm", rect.right - 16, rect.centre_y, 16, DIM, align="right")

    def draw_menu(self) -> None:
        super().draw_menu()
        for index, cell in enumerate(self._cells()):
            if (share := self.list.progress(cell)) is not None:
                rect = self._rect(index)
                draw_bar(self.canvas, Rect(rect.x + 12, rect.bottom - 10, rect.width - 24, 4), share, PINK, NIGHT)
