"""The command line opens the game through these functions. They import screens only once there is a window."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from components.command import TICK_RATE
from components.definitions.looks import CameraName, QualityName
from components.definitions.players import Level
from components.definitions.routines import RoutinePlan
from game.packs.faults import BrokenPack
from game.packs.loading import Library
from game.performer.kit import Kit
from game.replay.model import Replay
from game.screens.shell.opening import open_window
from game.session import Session


def play(
    library: Library,
    extra_packs: Sequence[Path],
    changes: dict[str, Any],
    sound: bool,
    routine: RoutinePlan | None = None,
    level: Level | None = None,
    kit: Kit | None = None,
) -> Session | None:
    """Run the game, and return its last session. `changes` override the saved Setup until the player chooses again."""
    window = open_window(library, extra_packs, sound)
    from game.screens.menus.round_picker import play_screen_for
    from game.screens.menus.title import Title
    from game.screens.menus.welcome import welcome_if_new
    from game.screens.shell.window import run

    app = window.app
    app.profile.asked_for = {name: value for name, value in changes.items() if name != "round"}
    app.profile.asked_routine, app.profile.asked_level, app.profile.asked_kit = routine, level, kit
    for faults in library.left_out.values():
        app.notify(f"A pack was left out: {BrokenPack(faults)}")
    if sound and not app.speakers.working:
        app.notify("No sound device was found; playing in silence.")

    def start() -> None:
        app.push(Title(app))
        if "round" in changes:
            app.push(play_screen_for(app, changes["round"]))
        elif not (changes or routine or kit):
            welcome_if_new(app)

    run(window, start)
    return app.last_session


def watch(library: Library, replay: Replay, sound: bool) -> None:
    window = open_window(library, sound=sound)
    from game.screens.shell.window import run
    from game.screens.viewer.viewer import Viewer

    run(window, lambda: window.app.push(Viewer(window.app, replay)))


class PictureOptions(NamedTuple):
    camera: CameraName
    size: tuple[int, int]
    has_hud: bool
    quality: QualityName | None  # None leaves the choice to the game.


def projector(library: Library, replay: Replay, picture: PictureOptions) -> Callable[[float, float], Image.Image]:
    """Return a function that draws the replay with no display, given a tick and the seconds since its last frame."""
    window = open_window(library, offscreen=True)
    from game.screens.viewer.viewer import Viewer
    from systems.rendering.quality import LEVELS

    viewer = Viewer(window.app, replay, audible=False)
    viewer.mods.finish()
    viewer.camera.name = picture.camera
    if picture.quality is not None:
        window.app.view.quality = LEVELS[picture.quality]

    def frame_at(tick: float, seconds: float) -> Image.Image:
        speed = min(1.0, abs(tick - viewer.tick) / TICK_RATE / seconds)
        viewer.seek(tick)
        viewer.follow(seconds, speed)
        return window.photograph(partial(viewer.draw_picture, picture.has_hud), picture.size)

    return frame_at
