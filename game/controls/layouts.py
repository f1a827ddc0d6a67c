"""This module identifies keys by position, whatever is printed on them. A key has its US keyboard name.

pyglet reports the symbol that the layout gives, except on macOS, where it reports the position already.
"""

import sys
from ctypes import byref, c_int, create_string_buffer
from typing import Any, NamedTuple

from pyglet.window import key

# The printing keys by their PC scan codes, row by row. X11's key codes are 8 higher.
ROWS = {2: "1234567890-=", 16: "qwertyuiop[]", 30: "asdfghjkl;'`", 43: "\\zxcvbnm,./"}
SYMBOLS = {first + along: ord(letter) for first, row in ROWS.items() for along, letter in enumerate(row)}
X11_OFFSET, X11_SHIFT, X11_GROUP = 8, 1, 0x6000  # the last two are bits of an event's state
SCAN_TO_VIRTUAL, VIRTUAL_TO_CHARACTER = 1, 2  # for MapVirtualKeyW


class Layout(NamedTuple):
    places: dict[int, int] = {}  # for each symbol of this layout, the US symbol of the same key
    legends: dict[int, str] = {}  # what is printed on each key, by its US symbol


def _legend(plain: str, shifted: str) -> str:
    """Return the label for a key. People call a key by its digit, even if that needs Shift."""
    return shifted if shifted.isdigit() else plain.upper() if len(plain.upper()) == 1 else plain


def x11_layout(window: Any, state: int) -> Layout:
    """Return the layout that is in use in this X11 event state."""
    from pyglet.libs.x11 import xlib

    def typed(code: int, modifiers: int) -> str:
        event = xlib.XKeyEvent(type=xlib.KeyPress, display=window._x_display, keycode=code, state=modifiers)
        text, symbol, status = create_string_buffer(32), xlib.KeySym(), c_int()
        count = xlib.Xutf8LookupString(window._x_ic, event, text, len(text) - 1, byref(symbol), byref(status))
        return text.value[:count].decode(errors="ignore")

    layout = Layout({}, {})
    for scan, place in SYMBOLS.items() if window._x_ic else ():
        code = scan + X11_OFFSET
        plain, shifted = (typed(code, state & X11_GROUP | shift) for shift in (0, X11_SHIFT))
        layout.places[ord(plain) if len(plain) == 1 and ord(plain) in key._key_names else key.user_key(code)] = place
        layout.legends[place] = _legend(plain, shifted)
    return layout


def windows_layout() -> Layout:
    layout = Layout({}, {})
    if sys.platform == "win32":
        from pyglet.libs.win32 import _user32
        from pyglet.libs.win32.winkey import chmap, keymap

        for scan, place in SYMBOLS.items():
            virtual = _user32.MapVirtualKeyW(scan, SCAN_TO_VIRTUAL)
            character = _user32.MapVirtualKeyW(virtual, VIRTUAL_TO_CHARACTER)
            layout.places[keymap.get(virtual) or chmap.get(character) or key.user_key(virtual)] = place
            layout.legends[place] = _legend(chr(character & 0xFFFF), chr(virtual) if chr(virtual).isascii() else "")
    return layout
