"""Renders every screen at three sizes into a folder: `python -m tools.screenshots FOLDER [PART...]`.

Given any of menus, editor, combos, routines, stages, contests, modes and warnings, it renders only those, at one size.
"""

import os
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace
from PIL import Image

from components.definitions.players import Bot
from components.definitions.routines import RoutinePlan
from components.string import is_mount
from game.choices import Choices, complete
from game.contest.progress import enter
from game.packs.loading import load
from game.performer.bots.bot import BotPlayer, steadiest_bot
from game.play.lessons.by_hand import hand_lessons
from game.play.lessons.guided import in_order
from game.play.performance import Performance
from game.play.practice import PracticeRun
from game.replay.container import read
from game.replay.store import find
from game.screens.shell.opening import open_window
from game.storage.files import home, write_file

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
    """List the screens that need only the app. They are imported late, once arcade knows that there is no display."""
    import_module("game.screens.menus.title")
    import_module("game.screens.menus.welcome")
    from game.screens.widgets.screen import Screen

    def is_plain(kind: type) -> bool:
        needed = [name for name, each in signature(kind).parameters.items() if each.default is each.empty]
        return needed == ["app"] and not kind.__subclasses__()

    plain = filter(is_plain, Screen.__subclasses__())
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
    from game.screens.menus.book.script_editor import ScriptEditor

    fitting = (name for name, each in app.content.elements.items() if is_mount(each.start) and each.catch_window)
    app.push(ScriptEditor(app, next(name for name in fitting if app.content.elements[name].named)))
    run_for(app, 1.0)
    yield "script-editor"
    app.pop()


def combos(app: "App") -> Iterator[str]:
    from game.screens.routines.combos.builder import ComboBuilder

    combo = next(each for each in app.content.combos.values() if each.division == "1A" and each.slot == 4)
    app.push(ComboBuilder(app, app.profile.practice_setup(app.content, combo.division), combo))
    run_for(app, 1.5)
    yield "combo-builder"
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
    """Show the screens of the stage, with a bot playing."""
    from game.screens.menus.replays import Replays
    from game.screens.stage.by_hand.lesson import HandLessonPlay
    from game.screens.stage.freestyle import Freestyle
    from game.screens.stage.lesson import LessonPlay
    from game.screens.stage.practice import Practice
    from game.screens.viewer.viewer import Viewer

    content, style = app.content, steadiest_bot(app.content)
    app.push(LessonPlay(app, in_order(app.content)[2]))
    run_for(app, 0.3)
    yield "lesson"
    app.swap(HandLessonPlay(app, hand_lessons(content)[0]))
    run_for(app, 2.7)
    yield "hand-lesson"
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
        state = play.round_state
        while state.tick < 3000 and not any(10 < cue.tick - state.tick < 30 for cue in pilot.planner.cues):
            app.update(1 / 60)
        yield f"round-{division}"
    play.camera.name = "close"
    run_for(app, 3)
    while play.round_state.tick < 4000 and not (is_mount(pilot.string.path) and abs(pilot.yoyo.velocity.y) < 0.3):
        app.update(1 / 60)
    yield "close"
    play.interrupt()
    yield "pause"
    app.pop()
    while app.screen is play:
        app.update(0.1)
    run_for(app, 4)
    yield "marks"
    app.pop()
    yield "sheet"
    app.swap(library := Replays(app))
    yield "replays-listed"
    library.on_press("confirm")
    run_for(app, 21)
    yield "viewer"
    app.pop(2)


def play_turn(app: "App", style: Bot) -> None:
    """Leave the introduction, and have a bot play the first twelve seconds of the turn."""
    app.pop()
    play_for_a_while(app, style)


def play_for_a_while(app: "App", style: Bot) -> None:
    from game.screens.stage.play import Play

    assert isinstance(app.screen, Play)
    hand_to_bot(app.screen, style, 1)
    run_for(app, 12)


def ceremonies(app: "App", prefix: str) -> Iterator[str]:
    """Show each ceremony that comes, until it is somebody's turn or the contest is over."""
    from game.screens.ceremony.ceremony import Ceremony
    from game.screens.contests.hall import ContestScreen
    from game.screens.routines.combos.offer import ComboOffer

    def is_settled() -> bool:
        return isinstance(hall := app.screen, ContestScreen) and (hall.run.is_players_turn or hall.run.heat is None)

    while not is_settled():
        if isinstance(ceremony := app.screen, Ceremony):
            run_for(app, ceremony.lasts + 2)
            yield f"{prefix}-{type(ceremony).__name__.lower()}"
            app.pop(app.screen is ceremony)
        elif isinstance(app.screen, ComboOffer):
            run_for(app, 1)
            yield f"{prefix}-prize"
            app.pop()
        else:
            app.update(0.1)
            time.sleep(0.002)


def match(app: "App", style: Bot) -> Iterator[str]:
    """Show the first two turns of a match, which are a person's call and a rival's answer."""
    from game.screens.contests.match import MatchScreen

    app.screen.on_press("confirm")
    yield "match"
    app.screen.on_press("confirm")
    play_for_a_while(app, style)
    yield "match-call"
    while not isinstance(app.screen, MatchScreen):
        app.pop()
    yield "match-verdict"
    while isinstance(app.screen, MatchScreen):
        app.update(0.1)
        time.sleep(0.002)
    run_for(app, 8)
    yield "match-answer"
    app.pop(2)


def contests(app: "App", is_brief: bool) -> Iterator[str]:
    """Show an event of the career, a bracket between friends, and the screens that they fill."""
    from game.screens.career.challenge import Challenge
    from game.screens.career.progress import ProgressScreen
    from game.screens.career.tiers import CareerScreen
    from game.screens.career.trophies import Trophies
    from game.screens.contests.entry import GuestPicker
    from game.screens.contests.hall import ContestScreen

    content, style = app.content, steadiest_bot(app.content)
    app.push(CareerScreen(app))
    app.screen.on_press("confirm")
    app.screen.on_press("confirm")
    yield "event-lesson"
    app.screen.on_press("down")
    for name in ("event-field", "event-introduction"):
        app.screen.on_press("confirm")
        run_for(app, 1.5)
        yield name
    play_turn(app, style)
    yield "event-round"
    yield from ceremonies(app, "event")
    for name in ("event-results", "event", "career"):
        yield name
        app.pop()
    guests = [app.profile.household.give_name(name) for name in ("Ada", "Ben")]
    result = app.profile.journal.results[-1]
    challenge = Challenge(app, read(find(result.replay)), result.final)
    for screen in (Trophies(app), ProgressScreen(app), GuestPicker(app, guests), challenge):
        app.push(screen)
        yield f"later-{type(screen).__name__.lower()}"
        app.pop()
    bracket = next(name for name, rules in content.rules.items() if all(r.head_to_head for r in rules.rounds.values()))
    people = {app.profile.everyone[key]: key for key in (app.profile.key, guests[0])}
    app.push(ContestScreen(app, enter(content, complete(content, Choices(rules=bracket)), False, people)))
    yield from () if is_brief else match(app, style)
    yield "bracket"
    app.pop()


def warnings(app: "App") -> Iterator[str]:
    from game.screens.contests.entry import ContestEntry
    from game.screens.contests.saved import SavedContestsScreen
    from game.screens.menus.routines import Routines

    for seed in range(2):
        contest = enter(app.content, complete(app.content, Choices(seed=seed)), False)
        app.profile.keep_contest(replace(contest, has_begun=True))
    for screen in (ContestEntry(app), SavedContestsScreen(app)):
        app.push(screen)
        yield f"warning-{type(screen).__name__.lower()}"
        app.pop()
    app.push(Routines(app).question_about_music(RoutinePlan(name="My routine", music="songs/my song.mp3"), None))
    yield "warning-music"
    app.profile.saver.save("a folder", lambda: write_file(home(), b""))
    app.quit()
    yield "warning-quitting"
    app.profile.saver.failures.clear()
    app.screen.on_press("back")


def modes(app: "App") -> Iterator[str]:
    from game.screens.menus.round_picker import play_screen_for
    from game.screens.stage.play import Play

    for name, rules in app.content.rules.items():
        if rules.mode and len(rules.rounds) == 1:
            app.push(play := play_screen_for(app, next(iter(rules.rounds)), name))
            assert isinstance(play, Play)
            hand_to_bot(play, steadiest_bot(app.content), 2)
            run_for(app, 27)
            yield f"mode-{name}"
            play.performance.give_up()
            run_for(app, 9.5)
            yield f"mode-{name}-sheet"
            app.pop(len(app.screens) - 1)


def every_screen(app: "App", is_brief: bool = False, parts: Collection[str] = ()) -> Iterator[str]:
    """Yield a name whenever the app is showing something worth a picture."""
    from game.screens.menus.title import Title

    app.push(Title(app))
    tours = {"menus": menus(app), "editor": editor(app), "combos": combos(app)}
    tours |= {"routines": routines(app), "stages": stages(app)}
    tours |= {"contests": contests(app, is_brief)} | ({} if is_brief else {"modes": modes(app)})
    tours |= {"warnings": warnings(app)}
    for name in parts or tours:
        yield from tours[name]


def picture(app: "App", size: tuple[int, int]) -> Image.Image:
    context = app.canvas.context
    colour, depth = context.texture(size), context.depth_texture(size)
    target = context.framebuffer(color_attachments=[colour], depth_attachment=depth)
    with target.activate():
        app.draw(*size)
        return Image.frombytes("RGB", size, target.read(components=4), "raw", "RGBX", 0, -1)


def main(folder: Path, wanted: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as os.environ["YOYO_HOME"]:
        app = open_window(load(), offscreen=True).app
        for name in every_screen(app, parts=wanted):
            app.draw(*SIZES[0])
            while app.portraits.wanted:
                app.draw(*SIZES[0])
            for size in SIZES[:1] if wanted else SIZES:
                picture(app, size).save(folder / f"{name}-{size[0]}.png", compress_level=2)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:]) if len(sys.argv) > 1 else sys.exit(__doc__)
