"""Renders every screen at three sizes into a folder: `python -m tools.screenshots FOLDER [NAME...]`."""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PIL import Image

from components.definitions.players import Bot
from components.string import is_mount
from game.choices import Choices
from game.packs.loading import load
from game.performer.bot import BotPlayer, steadiest_bot
from game.play.lesson import in_order
from game.play.performance import Performance
from game.play.practice import PracticeRun
from game.screens.shell.opening import open_window

if TYPE_CHECKING:
    from game.screens.shell.app import App
    from game.screens.stage.play import Play

SIZES = ((1280, 720), (1920, 1080), (800, 520))


def run_for(app: "App", seconds: float) -> None:
    for _ in range(round(20 * seconds)):
        app.update(0.05)


def hand_to_bot(play: "Play", style: Bot, seed: int) -> BotPlayer:
    bot = BotPlayer(play.session.simulation, style, seed)
    play.performance.hands, play.session.performer = bot.guided, bot
    play.take_hands()
    return bot


def plain_menus() -> list[Any]:
    """Every screen that needs only the app. Imported late: arcade has to be told first that there is no display."""
    import_module("game.screens.menus.title")
    from game.screens.widgets.screen import Screen

    plain = [kind for kind in Screen.__subclasses__() if list(signature(kind).parameters) == ["app"]]
    return sorted(plain, key=lambda kind: kind.__name__)


def menus(app: "App") -> Iterator[str]:
    for kind in plain_menus():
        app.push(screen := kind(app))
        run_for(app, 2.2)
        while getattr(screen, "is_waiting", False):
            app.update(0.01)
        yield kind.__name__.lower()
        app.pop()


def editor(app: "App") -> Iterator[str]:
    from game.screens.menus.script_editor import ScriptEditor

    name = next(
        name for name, each in app.content.elements.items() if is_mount(each.start) and each.catch_window and each.named
    )
    app.push(ScriptEditor(app, name))
    run_for(app, 1.0)
    yield "script-editor"
    app.pop()


def routines(app: "App") -> Iterator[str]:
    from game.screens.routines.editor import RoutineEditor
    from game.screens.viewer.viewer import Viewer

    plan = min(app.content.routines.values(), key=lambda each: abs(len(each.steps) - 25))
    app.push(screen := RoutineEditor(app, app.profile.draft(app.content, plan), Viewer))
    screen.draft.move_to(9)
    run_for(app, 2.5)
    yield "routine-editor"
    for label in ("Rehearse", "Rename"):
        next(each.press for each in screen.widgets() if each.label.startswith(label) and each.press)()
        run_for(app, 1)
        yield label.lower()
        app.pop()
    app.pop()


def stages(app: "App") -> Iterator[str]:
    """A bot plays for the camera."""
    from game.choices import complete
    from game.screens.menus.replays import Replays
    from game.screens.stage.freestyle import Freestyle
    from game.screens.stage.lesson import LessonPlay
    from game.screens.stage.practice import Practice
    from game.screens.viewer.viewer import Viewer

    content, style = app.content, steadiest_bot(app.content)
    app.push(LessonPlay(app, in_order(app.content)[2]))
    run_for(app, 0.3)
    yield "lesson"
    app.swap(rehearsing := Practice(app, PracticeRun(app.profile, content, complete(content, Choices()), "assisted")))
    rehearsing.overlay.shown = True
    rehearsing.hands.pilot.choose(content.feel.throws.throw_side)
    run_for(app, 1)
    yield "practice"
    for division in reversed(next(iter(content.rules.values())).divisions):
        setup = complete(content, Choices(round="prelim", division=division, seed=7))
        play = Freestyle(app, Performance(app.profile, content, setup, "guided"), Viewer)
        pilot = hand_to_bot(play, style, 7).pilot
        app.swap(play)
        run_for(app, 13)
        while play.stage.tick < 3000 and not any(0.08 < cue.to_go < 0.25 for cue in play.cues(play.stage.tick).timed):
            app.update(1 / 60)
        yield f"round-{division}"
    play.camera.name = "close"
    run_for(app, 3)
    while play.stage.tick < 4000 and not (is_mount(pilot.string.path) and abs(pilot.yoyo.vy) < 0.3):
        app.update(1 / 60)
    yield "close"
    play.interrupt()
    yield "pause"
    app.pop()
    while app.screen is play:
        app.update(0.1)
    yield "sheet"
    app.swap(library := Replays(app))
    yield "replays-listed"
    library.on_press("confirm")
    run_for(app, 21)
    yield "viewer"
    app.pop(2)


def contests(app: "App") -> Iterator[str]:
    from game.screens.menus.contest import ContestEntry, ContestScreen

    app.push(ContestEntry(app))
    app.screen.on_press("confirm")
    yield "contest-field"
    hall = app.screen
    assert isinstance(hall, ContestScreen)
    hall.on_press("confirm")
    while not hall.run.results:
        app.update(0.1)
        time.sleep(0.005)
    yield "contest-results"
    app.pop(2)


def every_screen(app: "App", with_contest: bool = True) -> Iterator[str]:
    """Yields a name whenever the app is showing something worth a picture."""
    from game.screens.menus.title import Title

    app.push(Title(app))
    yield from menus(app)
    yield from editor(app)
    yield from routines(app)
    yield from stages(app)
    yield from contests(app) if with_contest else ()


def picture(app: "App", size: tuple[int, int]) -> Image.Image:
    context = app.canvas.context
    target = context.framebuffer(
        color_attachments=[context.texture(size)], depth_attachment=context.depth_texture(size)
    )
    with target.activate():
        app.draw(*size)
        return Image.frombytes("RGB", size, target.read(components=4), "raw", "RGBX", 0, -1)


def main(folder: Path, wanted: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"]:
        app = open_window(load(), offscreen=True).app
        for name in every_screen(app, not wanted or any("contest-" in each for each in wanted)):
            for size in SIZES if not wanted or name in wanted else ():
                picture(app, size).save(folder / f"{name}-{size[0]}.png", compress_level=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:]) if len(sys.argv) > 1 else sys.exit(__doc__)
