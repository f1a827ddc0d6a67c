"""The App holds the stack of screens, and everything that they share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from arcade.gl import Context
from msgspec.structs import replace

from components.definitions.content import Content
from game.audio.song_library import identified
from game.audio.speakers import Speakers
from game.controls.clock import InputClock
from game.controls.layouts import Layout
from game.controls.pads import Pads, Wiring
from game.controls.router import Listener, Router, Stick
from game.errors import UserError
from game.packs.installed.listing import load_installed
from game.packs.loading import Library
from game.play.looks import look_for
from game.play.profile import Profile
from game.screens.shell.backdrop import Backdrop
from game.screens.shell.garbage import collect_as_usual, collect_only_new_garbage
from game.session import Session
from game.storage.settings import Settings
from systems.rendering.flat.canvas import Canvas, Rect, wrap
from systems.rendering.flat.palette import BAD, GOLD, NIGHT
from systems.rendering.portraits import Portraits
from systems.rendering.quality import LEVELS, QualityChooser
from systems.rendering.scene import Look
from systems.rendering.view import StageView

NOTICE_SECONDS = 6.0
MOST_NOTICES = 3
BACKDROP_ROUND = "menus"  # The backdrop uses the stage that lists this name among its rounds.


class Page(Listener, Protocol):
    """A page is what the stack holds. `widgets.screen.Screen` is the only kind, and documents these methods."""

    @property
    def theme(self) -> str | None: ...
    def update(self, seconds: float) -> None: ...
    def draw(self) -> None: ...
    def upright_size(self) -> tuple[float, float] | None: ...
    def minds_stalls(self) -> bool: ...
    def interrupt(self) -> None: ...
    def resume(self) -> None: ...
    def leave(self) -> None: ...
    def unsaved(self) -> str: ...
    def on_text(self, text: str) -> None: ...
    def on_point(self, x: float, y: float) -> None: ...
    def on_click(self, x: float, y: float) -> bool: ...
    def on_unclick(self) -> None: ...
    def on_scroll(self, steps: int) -> None: ...


class App:
    def __init__(self, context: Context, library: Library, extra_packs: Sequence[Path] = ()) -> None:
        self.library, self.extra_packs = library, extra_packs
        self.notices: dict[str, float] = {}  # Each notice's text, and the seconds that it has left.
        self.profile = Profile(self.notify)
        self.profile.note_placings()
        self.profile.set(own_music=identified(self.settings.own_music))
        self.canvas, self.view = Canvas(context), StageView(context)
        self.speakers = Speakers(self.notify)
        self.router, self.clock = Router(self.settings.bindings), InputClock()
        release, use_labels = self.router.release, self.router.use_pad_labels
        wiring = Wiring(self.press, release, self._move, self._unplugged, self.notify, self.catch_up, use_labels)
        self.pads = Pads(wiring, 0.0)
        self.quality_chooser = QualityChooser(context.info.RENDERER)
        self.backdrop = Backdrop(self.canvas, self.view, self.content, self.look_for(BACKDROP_ROUND))
        self.portraits = Portraits(self.canvas, self.view, self.backdrop.session.scene())
        self.screens: list[Page] = []
        self.take_drop: Callable[[Path], None] | None = None  # Handles a file that is dropped on the window.
        self.make_quit_warning: Callable[[], Page] | None = None
        self._quit_warning: Page | None = None
        self.last_session: Session | None = None
        self._apply_settings()

    @property
    def content(self) -> Content:
        return self.library.content

    @property
    def settings(self) -> Settings:
        return self.profile.settings

    def look_for(self, round_: str | None = None, player: str = "", stage: str | None = None) -> Look:
        """Return how the stage and a player look. A player who has a profile on this machine wears their own look."""
        key = next((key for key, name in self.profile.everyone.items() if name == player), None)
        settings = self.profile.other(key).settings if key else self.settings
        settings = replace(settings, stage=stage or self.settings.stage)
        return look_for(self.content, settings, round_, "" if key else player)

    def switch_profile(self, profile: Profile) -> None:
        """Hand the controls to another player, and apply their settings."""
        self.profile = profile
        self._apply_settings()

    def time_frame(self, seconds: float) -> None:
        self.quality_chooser.time(seconds)
        self._apply_quality()

    def _apply_quality(self) -> None:
        self.view.quality = LEVELS[self.settings.quality or self.quality_chooser.level]

    def set(self, **changes: Any) -> None:
        self.profile.set(**changes)
        self._apply_settings()

    def _apply_settings(self) -> None:
        settings = self.settings
        self.router.rebind(settings.bindings)
        self.pads.dead_zone, self.backdrop.look = settings.dead_zone, self.look_for(BACKDROP_ROUND)
        self._apply_quality()
        self.speakers.music_volume, self.speakers.effects_volume = settings.music_volume, settings.effects_volume
        self.speakers.delay = settings.latency_ms / 1000

    def use_layout(self, layout: Layout) -> None:
        self.router.use_layout(layout)
        self._apply_settings()

    def turn_on(self, pack: str) -> None:
        """Enable a pack that has just been written to, and load the packs again."""
        self.set(disabled_packs=tuple(each for each in self.settings.disabled_packs if each != pack))
        self.library = self.packs_on_disk()

    def packs_on_disk(self) -> Library:
        return load_installed(self.extra_packs, self.settings.disabled_packs)

    def notify(self, text: str) -> None:
        self.notices[text] = NOTICE_SECONDS

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Catch a UserError, and show its message as a notice."""
        try:
            yield
        except UserError as error:
            self.notify(str(error))

    # ---- The stack. The game ends when it is empty. ----

    @property
    def screen(self) -> Page:
        return self.screens[-1]

    def push(self, screen: Page) -> None:
        self.router.forget()
        self.speakers.hush()
        self.screens.append(screen)

    def pop(self, count: int = 1) -> None:
        self.router.forget()
        self.speakers.hush()
        collect_as_usual()
        for _ in range(min(count, len(self.screens))):
            self.screens.pop().leave()
        if self.screens:
            self.screen.resume()

    def swap(self, screen: Page, count: int = 1) -> None:
        self.pop(count)
        self.push(screen)

    def unsaved(self) -> str:
        """Say what quitting now would lose. It is empty if nothing would be lost."""
        return " ".join(filter(None, (self.profile.saver.summary(), *(each.unsaved() for each in self.screens))))

    def quit(self) -> None:
        """Close every screen. If that would lose work, warn the player instead, unless the warning is showing."""
        is_warned = bool(self.screens) and self.screen is self._quit_warning
        if is_warned or not any(each.unsaved() for each in self.screens):
            self.pop(len(self.screens))  # Closing a screen can hand in a turn, whose save may fail in its turn.
        self.profile.saver.retry()
        if not is_warned and self.unsaved() and self.make_quit_warning is not None:
            self._quit_warning = self.make_quit_warning()
            self.push(self._quit_warning)

    # ---- What the window reports ----

    def catch_up(self, age: float | None) -> None:
        """Run the game up to the moment of an input that is about to be handled, and is `age` seconds old."""
        if seconds := self.clock.time_until_input(age):
            self.update(seconds)

    def press(self, name: str) -> None:
        if self.screens:
            self.router.press(name, self.screen)

    def _move(self, side: str, stick: Stick) -> None:
        self.router.sticks[side] = stick
        if stick != (0.0, 0.0):
            self.router.device = "pad"

    def _unplugged(self) -> None:
        self.router.device = "key"
        self.router.down.clear()
        self.notify("The gamepad was unplugged.")
        self.interrupt()

    def drop(self, path: Path) -> None:
        if self.screens and self.take_drop is not None:
            self.interrupt()
            with self.showing_errors():
                self.take_drop(path)

    def interrupt(self) -> None:
        self.router.forget()
        if self.screens:
            self.screen.interrupt()

    def update(self, seconds: float) -> None:
        if self.screens and self.screen.minds_stalls():
            collect_only_new_garbage()
        else:
            collect_as_usual()
        self.profile.saver.update(seconds)
        if self.notices:
            self.notices = {text: left - min(seconds, 0.1) for text, left in self.notices.items() if left > 0}
        if self.screens:
            self.screen.update(seconds)
        themes = (each.theme for each in reversed(self.screens) if each.theme is not None)
        self.speakers.theme(next(themes, "title"), seconds)

    def draw(self, pixels_across: int, pixels_down: int) -> None:
        canvas = self.canvas
        canvas.begin(pixels_across, pixels_down, self.screen.upright_size() if self.screens else None)
        self.portraits.render_next()
        if self.screens:
            self.screen.draw()
        canvas.flush()
        if unsaved := self.profile.saver.summary():
            canvas.box(strip := Rect(-2, -2, canvas.width + 4, 26), BAD, 0)
            words = f"Not saved yet; trying again. {unsaved}"
            canvas.text(words, strip.centre_x, 12, 15, NIGHT, "bold", "centre", canvas.width - 20)
        y = 130.0
        for text in list(self.notices)[-MOST_NOTICES:]:
            rect = Rect(canvas.width / 2 - 310, y, 620, 16 + 21 * min(4, len(wrap(text, 590 / 15))))
            canvas.panel(rect, GOLD)
            canvas.paragraph(text, rect.x + 15, y + 19, 590, 15, NIGHT, most=4)
            y = rect.bottom + 6
        canvas.flush()
