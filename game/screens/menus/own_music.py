"""This screen lets the player bring a piece of music, and correct the beat that was found in it."""

from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from components.command import TICK_RATE
from components.definitions.music import LATEST_START, OwnMusic
from game.audio.decoding import decode, songs_in
from game.audio.own_music import FEWEST_TAPS, TEMPOS, Song, beat_of, doubts_about, hear, tapped, with_bars_moved
from game.audio.song_identity import digest_of
from game.audio.song_library import key_of, known
from game.audio.sources import Clip
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.waiting import Waiting
from game.screens.widgets.widgets import Widget, choice, column, slider
from game.storage.files import home
from game.storage.paths import name_of, path_of
from systems.music import beat_at, own_music
from systems.rendering.flat.palette import DIM, INK, LINE, ZEST

ABOUT_BARS = "Use this if the first light is not on the first beat of each bar. The beats stay where they are."
PREVIEW_SECONDS = 45
LONGEST_TAP_GAP = 1.5  # After this many seconds with no tap, the taps so far are used.


class OwnMusicScreen(Screen):
    theme = ""
    title, fold = "Your own music", 660

    def __init__(self, app: App, dropped: Path | None = None) -> None:
        super().__init__(app)
        found = [*([dropped] if dropped else []), *sorted(songs_in(home() / "music"))]
        asked = [app.profile.asked_for["own_music"].file] if "own_music" in app.profile.asked_for else []
        brought = [own.file for own in app.settings.own_music.values() if path_of(own.file).is_file()]
        self.files = list(dict.fromkeys([*map(name_of, found), *brought, *asked]))
        self.file = self.files[0] if self.files else ""
        self.own: OwnMusic | None = None
        self._song: Song | None = None
        self._clip: Clip | None = None
        self._clock, self._digest = 0.0, ""
        self._taps: list[float] = []

    def _choose(self, file: str) -> None:
        self.app.speakers.hush()
        self.file, self.own, self._song, self._clip, self._taps = file, None, None, None, []

    def _listen(self) -> None:
        self._clock, self._taps = 0.0, []
        if self._song is None:
            self.app.push(Waiting(self.app, "Listening…", partial(hear, path_of(self.file)), self._take))

    def _take(self, song: Song) -> None:
        self._digest = digest_of(path_of(self.file))
        self._song, self._clip = song, Clip(0.5 * decode(path_of(self.file), PREVIEW_SECONDS))
        self._keep(known(self.app.settings.own_music, path_of(self.file)) or beat_of(song))
        for doubt in doubts_about(song, self.own) if self.own else ():
            self.app.notify(f"{doubt[0].upper()}{doubt[1:]}.")

    def _keep(self, own: OwnMusic) -> None:
        self.own, songs = replace(own, digest=self._digest), self.app.settings.own_music
        key = key_of(songs, self.own)
        self.app.set(own_music={**songs, key: self.own}, music=key)

    def _detect(self) -> None:
        if self._song is not None:
            self._keep(beat_of(self._song))

    def _move_bars(self, beats: int) -> None:
        if self.own is not None:
            self._keep(with_bars_moved(self.own, beats))

    def _tap(self) -> None:
        self._taps.append(self._clock)

    def widgets(self) -> list[Widget]:
        if not self.files:
            return [Widget(self.at(60, 200, 240, 46), "Look again", lambda: self.app.swap(OwnMusicScreen(self.app)))]
        row, own = column(*self.at(60, 190, 620, 48)), self.own
        widgets = [
            choice(row(), "File", [(file, path_of(file).name) for file in self.files], self.file, self._choose),
            Widget(row(), "Find its beat and use it" if own is None else "Hear it from the start", self._listen),
        ]
        if own is not None:
            hint = f"At least {FEWEST_TAPS} taps, and then stop. More is better."
            start, starts = own.first_beat, (0, min(LATEST_START, own.first_beat + 2), 0.01)

            def change(**changes: Any) -> None:
                self._keep(replace(own, **changes))

            widgets += [
                Widget(row(), "Tap along to correct it", self._tap, hint=hint, is_quiet=True),
                slider(row(), "Tempo", own.bpm, (*TEMPOS, 0.1), f"{own.bpm:.1f}", lambda to: change(bpm=to, bars=())),
                slider(row(), "First beat", start, starts, f"{start:.2f} s", lambda to: change(first_beat=to)),
                Widget(row(), "Bars start", None, "a beat sooner or later", self._move_bars, hint=ABOUT_BARS),
                Widget(row(), "Find its beat again", self._detect, hint="This undoes your corrections."),
            ]
        return widgets

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._clip is not None:
            self._clock = (self._clock + seconds) % float(self._clip.duration)
            self.app.speakers.follow(self._clip, self._clock + self.app.speakers.delay)
        if self._song is not None and self._taps and not 0 <= self._clock - self._taps[-1] < LONGEST_TAP_GAP:
            own, self._taps = tapped(self._song, self._taps), []
            if own:
                self._keep(own)
            else:
                self.app.notify(f"Tap at least {FEWEST_TAPS} times, on the beat.")

    def draw_content(self) -> None:
        canvas, page, own = self.canvas, self.page, self.own
        words = "Drop a song on this window, start the game with --music FILE, or put songs here:"
        y = canvas.paragraph(words, page.x + 60, page.y + 112, page.width - 120, 18, DIM)
        canvas.text(str(home() / "music"), page.x + 60, y + 4, 18, INK, "bold", room=page.width - 120)
        if own is not None:
            rect, beat = self.at(720, 190, 500, 272), beat_at(own_music(own, 1), self._clock * TICK_RATE)
            canvas.panel(rect)
            canvas.text(f"{own.bpm:.1f} bpm", rect.centre_x, rect.y + 64, 48, ZEST, "display", "centre")
            found = f"{len(own.sections)} sections" + "; the tempo changes" * bool(own.bars)
            canvas.text(found, rect.centre_x, rect.y + 112, 17, DIM, align="centre")
            for number in range(4):
                is_now = beat >= 0 and int(beat) % 4 == number
                centre = (rect.centre_x + 90 * (number - 1.5), rect.y + 176)
                canvas.disc(centre, 18 + 14 * (1 - beat % 1) * is_now, ZEST if is_now else LINE)
