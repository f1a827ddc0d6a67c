"""What becomes of a file that is dropped on the window."""

from pathlib import Path

from game.audio.decoding import SUFFIXES
from game.errors import Unusable
from game.packs.shelf.installing import install
from game.replay.container import read
from game.screens.career.challenge import take_up
from game.screens.menus.own_music import OwnMusicScreen
from game.screens.menus.packs import Packs
from game.screens.shell.app import App


def take_drop(app: App, path: Path) -> None:
    if path.suffix.lower() == ".yoyo":
        take_up(app, read(path))
    elif path.is_dir() or path.suffix.lower() == ".zip":
        where, news = install(path)
        if all(isinstance(screen, Packs) for screen in app.screens[1:]):  # no other could cope with new content
            app.swap(Packs(app, where), count=len(app.screens) - 1)
        else:
            news += " Open Packs to load it."
        app.notify(news)
    elif path.suffix.lower() in SUFFIXES:
        app.swap(OwnMusicScreen(app, path), count=isinstance(app.screen, OwnMusicScreen))
    else:
        raise Unusable(f"{path.name} is not a pack (a zip or a folder), a replay (.yoyo) or a song.")
