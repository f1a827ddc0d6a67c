"""This window behaves alike on every desktop in its keys, input times, sizes in points, dropped files and quitting.

It reaches under pyglet in several places, which is one reason why that is pinned to one version.
"""

import ctypes
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from time import monotonic
from typing import Any

import arcade
import pyglet
from pyglet.image import ImageData

from game.controls.layouts import SYMBOLS, X11_GROUP, X11_OFFSET, Layout, windows_layout, x11_layout
from game.screens.shell.event_loop import close_in_place_of_terminating, take_every_event
from game.screens.shell.work_area import centred, fitted, work_area
from systems.rendering.flat.icon import icon

IS_X11, IS_MAC = sys.platform.startswith("linux") and not arcade.headless, sys.platform == "darwin"
MORE_KINDS = 1  # a flag of XdndEnter
STAMP_WRAP = 2**32  # ms, after which the stamps of X11 and Windows start again from 0
USUAL_RATE = 60.0  # Hz, of a display that does not say


def fastest_rate(screens: Iterable[Any]) -> float:
    """Return the refresh rate of the fastest screen, in Hz. Vertical sync holds a window to the one that it is on."""
    rates = [USUAL_RATE]
    for screen in screens:
        with suppress(Exception):  # Virtual and remote screens have no modes, and each system fails in its own way.
            rates.append(float(screen.get_mode().rate))
    return max(rates)


@cache
def icons() -> list[ImageData]:
    sizes = (256,) if IS_MAC else (16, 24, 32, 48, 64)  # pixels
    return [ImageData(size, size, "RGBA", icon(size).tobytes(), pitch=-4 * size) for size in sizes]


class DesktopWindow(arcade.Window):
    layout = Layout()
    _key_state = 0
    _stamp: int | None = None  # ms, of the X11 key or button event that is being handled

    def _create(self) -> None:
        self._file_drops = True  # pyglet's own switch, which arcade's constructor does not pass on
        self._down: dict[int, int | None] = {}  # symbols, by X11 key code
        if sys.platform == "win32":  # Otherwise the taskbar can take the window for Python's, and show that icon.
            ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID("YoyoFreestyle.Game")
        super()._create()
        if not arcade.headless:
            self.set_icon(*icons())  # X11 makes a new window at each change to or from fullscreen.

    def set_vsync(self, vsync: bool) -> None:
        """Keep vertical sync in a window on Windows too. pyglet turns it off there, and frames then come unevenly."""
        super().set_vsync(vsync)
        if sys.platform == "win32":
            self.context.set_vsync(self.vsync)

    def on_layout(self) -> None:
        """React to a change of keyboard layout. Subclasses override this."""

    def read_layout(self) -> None:
        before, self.layout = self.layout, x11_layout(self, self._key_state) if IS_X11 else windows_layout()
        if self.layout != before:
            self.on_layout()

    def place_of(self, symbol: int) -> int:
        return symbol if IS_X11 else self.layout.places.get(symbol, symbol)

    def age_of_input(self) -> float | None:
        """Return the seconds since the key or mouse event that is being handled, by the system's own stamp."""
        if sys.platform == "win32":
            age_ms = (ctypes.windll.kernel32.GetTickCount() - ctypes.windll.user32.GetMessageTime()) % STAMP_WRAP
            return age_ms / 1000
        if IS_MAC:
            cocoapy = import_module("pyglet.libs.darwin.cocoapy")
            event = cocoapy.ObjCClass("NSApplication").sharedApplication().currentEvent()
            return monotonic() - float(event.timestamp()) if event else None
        return None if self._stamp is None else (monotonic() * 1000 - self._stamp) % STAMP_WRAP / 1000

    def dispatch_platform_event(self, event: Any) -> None:
        self._stamp = event.xkey.time  # Key and button events both keep their time here. No other stamp is used.
        super().dispatch_platform_event(event)

    def dispatch_platform_event_view(self, event: Any) -> None:
        self._stamp = event.xkey.time
        super().dispatch_platform_event_view(event)

    def _event_text_symbol(self, event: Any) -> tuple[str | None, int | None]:
        """Name an X11 key by its position. It is released under the symbol that it was pressed with, despite Shift."""
        from pyglet.libs.x11 import xlib

        text, symbol = super()._event_text_symbol(event)
        code, state = event.xkey.keycode, event.xkey.state
        if state & X11_GROUP != self._key_state:
            self._key_state = state & X11_GROUP
            self.read_layout()
        symbol = SYMBOLS.get(code - X11_OFFSET, symbol)
        if event.type == xlib.KeyPress:
            return text, self._down.setdefault(code, symbol)
        return text, self._down.pop(code, symbol)

    def _event_drag_enter(self, event: Any) -> None:
        """Accept an X11 drag. pyglet raises if one offers three kinds of data or fewer, which are then in the event."""
        source, flags, *kinds = event.xclient.data.l
        if flags & MORE_KINDS:
            super()._event_drag_enter(event)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = source, flags >> 24
            self._xdnd_format = files if files in kinds else None

    def _event_drag_drop(self, event: Any) -> None:
        """Ignore an X11 drop that is not files, on which pyglet would raise."""
        if self._xdnd_format:
            super()._event_drag_drop(event)

    def forget_keys(self) -> None:
        """Forget the held keys. Otherwise one released in another window would stay held, and seem to repeat."""
        self._down.clear()
        getattr(self, "pressed_keys", set()).clear()

    @property
    def _screen_units_per_point(self) -> float:
        return 1.0 if IS_MAC else self.get_pixel_ratio()

    def resize_to(self, points: tuple[int, int]) -> None:
        size = fitted(points, work_area(self), self._screen_units_per_point)
        if size != self.get_size():
            ratio = self.get_pixel_ratio() if IS_X11 else 1.0  # On X11, pyglet gives points but takes pixels.
            self.set_size(round(size[0] * ratio), round(size[1] * ratio))

    def move_to_the_middle(self) -> None:
        if not IS_X11:  # There the window manager chooses the place.
            self.set_location(*centred(self.get_size(), work_area(self), self._screen_units_per_point))

    def use_every_pixel(self) -> None:
        """Draw on the whole window. A viewport rounded to whole points can lose a row and a column."""
        width, height = self.get_framebuffer_size()
        screen, whole = self.ctx.screen, (0, 0, width, height)
        if screen._viewport != whole:
            screen._viewport = whole
            screen.use(force=True)

    def fill_the_screen(self, is_on: bool) -> None:
        self.set_fullscreen(is_on)
        self.forget_keys()  # X11 makes a new window, so a release that was on its way to the old one never comes.
        if not is_on and self._windowed_size is not None:
            self.resize_to(self._windowed_size)

    def mend_event_loop(self) -> None:
        loop = pyglet.app.platform_event_loop
        take_every_event(loop, sys.platform)
        if IS_MAC:
            close_in_place_of_terminating(loop, lambda: self.dispatch_event("on_close"))
