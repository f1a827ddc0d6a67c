"""The ways in which the command line opens the game. Screens are imported only once there is a window."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from components.definitions.players import Bot
from game.packs.faults import BrokenPack
from game.packs.loading import Library
from game.screens.opening import open_window
from game.session import Session
from game.staging import Setup


def play(library: Library, extra_packs: Sequence[Path], changes: dict[str, Any], sound: bool) -> Session | None:
    """`changes` are fields of a Setup. They outrank the saved settings until the player chooses again."""
    window = open_window(library, extra_packs, sound)
    from game.screens.play import Play
    from game.screens.round_picker import chosen_setup
    from game.screens.title import Title
    from game.screens.window import run

    app = window.app
    app.asked_for = {name: value for name, value in changes.items() if name != "round"}
    for faults in library.left_out.values():
        app.notify(f"A pack was left out: {BrokenPack(faults)}")
    if sound and not app.speakers.working:
        app.notify("No sound device was found; playing in silence.")

    def start() -> None:
        app.push(Title(app))
        if "round" in changes:
            app.push(Play(app, chosen_setup(app, changes["round"])))

    run(window, start)
    return app.last_session


def watch_bot(library: Library, setup: Setup, bot: Bot, sound: bool) -> None:
    window = open_window(library, sound=sound)
    from game.screens.play import Play
    from game.screens.window import run

    run(window, lambda: window.app.push(Play(window.app, setup, bot)))
