"""This module handles a replay, a pack or a song that is dropped on the window."""

from functools import partial
from pathlib import Path

from game.audio.decoding import SUFFIXES
from game.errors import UserError
from game.packs.installed.installing import install, turned_off_after, twins_of
from game.replay.container import read
from game.screens.career.challenge import open_challenge
from game.screens.menus.own_music import OwnMusicScreen
from game.screens.menus.packs import Packs
from game.screens.shell.app import App
from game.screens.widgets.screen import Screen
from game.screens.widgets.widgets import Widget, column
from systems.rendering.flat.palette import DIM, INK


def take_drop(app: App, path: Path) -> None:
    if path.suffix.lower() == ".yoyo":
        open_challenge(app, read(path))
    elif path.is_dir() or path.suffix.lower() == ".zip":
        twins = twins_of(path, app.extra_packs)
        if twins:
            app.push(SameId(app, path, twins))
        else:
            _install(app, path)
    elif path.suffix.lower() in SUFFIXES:
        app.swap(OwnMusicScreen(app, path), count=isinstance(app.screen, OwnMusicScreen))
    else:
        raise UserError(f"{path.name} is not a pack (a zip or a folder), a replay (.yoyo) or a song.")


def _install(app: App, path: Path, keeps_both: bool = False) -> None:
    change = install(path, keeps_both, app.extra_packs)
    app.set(disabled_packs=turned_off_after(change, app.settings.disabled_packs))
    is_off = change.path.name in app.settings.disabled_packs
    news = change.news + " It stays off until you turn it on." * is_off
    if all(isinstance(screen, Packs) for screen in app.screens[1:]):  # No other screen can cope with new content.
        app.swap(Packs(app, change.path), count=len(app.screens) - 1)
    elif not is_off:
        news += " Open Packs to load it."
    app.notify(news)


class SameId(Screen):
    """This screen asks what to do with a pack whose id is taken. It may be a newer version, or a friend's own work."""

    title = "You have a pack with this id"

    def __init__(self, app: App, source: Path, twins: list[Path]) -> None:
        super().__init__(app)
        self.source, self.twins = source, twins

    def _answer(self, keeps_both: bool) -> None:
        self.app.pop()
        _install(self.app, self.source, keeps_both)

    def _choices(self) -> list[tuple[Widget, str]]:
        row, ours = column(*self.at(60, 330, 280, 56), 16), set(self.twins).isdisjoint(self.app.extra_packs)
        replacing = "Use this for a newer version. Yours is moved aside, and Packs can bring it back."
        keeping = "Use this for somebody else's pack. It gets another id, and yours stays as it is."
        replacing = replacing if ours else "A pack that is given by --pack cannot be replaced."
        return [
            (Widget(row(), "Keep both", partial(self._answer, True)), keeping),
            (Widget(row(), "Replace", partial(self._answer, False) if ours else None), replacing),
            (Widget(row(), "Cancel", self.app.pop), "Nothing is installed."),
        ]

    def widgets(self) -> list[Widget]:
        return [widget for widget, _ in self._choices()]

    def draw_content(self) -> None:
        canvas, x, y = self.canvas, self.page.x + 60, self.page.y
        for top, heading, paths in ((130, "You dropped", [self.source]), (220, "You have", self.twins)):
            self.heading(heading, 58, top)
            canvas.paragraph(", ".join(map(str, paths)), x, y + top + 30, 1160, 20, INK, most=2)
        for widget, words in self._choices():
            canvas.text(words, widget.rect.right + 24, widget.rect.centre_y, 19, DIM, room=850)
