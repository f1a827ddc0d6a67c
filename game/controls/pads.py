"""This module reads gamepads by pyglet's events. Its polled values are inverted on some pads, and stale on all."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from math import hypot
from time import time
from typing import Any, NamedTuple

import pyglet

from game.controls.mappings import BACKENDS, UNKNOWN, labels_of, mapping_for
from game.controls.router import Stick
from game.controls.wheel import way_towards

PRESSED, RELEASED = 0.42, 0.28  # of an axis; the gap between them turns jitter into one press
FLICKED = 0.6  # further than a stick overshoots as it springs back


class Wiring(NamedTuple):
    press: Callable[[str], None]
    release: Callable[[str], None]
    move: Callable[[str, Stick], None]
    unplugged: Callable[[], None]
    notify: Callable[[str], None]
    catch_up: Callable[[float | None], None]  # is told the age of each press or release, just before it
    use_labels: Callable[[dict[str, str]], None]  # is told what is printed on the pad that is being used


def past_dead_zone(x: float, y: float, zone: float) -> Stick:
    """Rescale a stick to rise smoothly from the dead zone's edge and never exceed 1, even on a diagonal."""
    length = hypot(x, y)
    if length <= zone:
        return 0.0, 0.0
    scale = min(1.0, (length - zone) / (1 - zone)) / length
    return x * scale, y * scale


def age_of_event(pad: Any) -> float | None:
    """Return the seconds since the event that a pad is reporting. Only Linux stamps them, with the time of day."""
    events = getattr(pad.device, "_event_queue", None)
    return time() - events[-1].time.tv_sec - events[-1].time.tv_usec / 1e6 if events else None


def pyglet_input() -> Any:
    if pyglet.options.headless:  # with no display, pyglet.input only imports after this
        __import__("pyglet.window.xlib")
    return __import__("pyglet.input").input


def find_manager() -> Any:
    """Return pyglet's controller manager, or None if the system has no input devices to look at."""
    try:
        inputs = pyglet_input()
        backend: Any = import_module(f"pyglet.input.{BACKENDS[sys.platform]}")
        backend.get_mapping = partial(mapping_for, inputs.controller)
        return inputs.ControllerManager()
    except (OSError, ImportError, AttributeError, KeyError):
        return None


class Pads:
    def __init__(self, wiring: Wiring, dead_zone: float) -> None:
        self.wiring, self.dead_zone = wiring, dead_zone
        self.connected: list[Any] = []
        self._down: dict[str, Any] = {}  # the pad that is holding each input down
        self._tilted: set[tuple[Any, str]] = set()  # the sticks that are outside the dead zone, each with its pad
        self._signed_triggers: set[tuple[Any, str]] = set()
        self._manager: Any = None

    def watch(self, manager: Any) -> None:
        self._manager = manager  # pyglet keeps only weak references to the manager and to its handlers.
        if manager is not None:
            manager.push_handlers(on_connect=self.on_connect, on_disconnect=self.on_disconnect)
            for pad in manager.get_controllers():
                self.on_connect(pad)

    def on_connect(self, pad: Any) -> None:
        if pad in self.connected:
            return
        if pad.name == UNKNOWN:
            self.wiring.notify(
                f"{pad.device.name or 'A gamepad'} cannot be used, since its buttons are not known. "
                "Try its Xbox mode, or see Gamepads in the manual."
            )
            return
        try:
            pad.open()
        except Exception as error:  # each backend has exceptions of its own
            self.wiring.notify(f"A gamepad could not be opened: {error}")
            return
        self.connected.append(pad)
        self.wiring.use_labels(labels_of(pad.name))
        pad.push_handlers(self)

    def on_disconnect(self, pad: Any) -> None:
        if pad not in self.connected:
            return
        self.connected.remove(pad)
        pad.remove_handlers(self)
        with suppress(Exception):  # it is gone already
            pad.close()
        self._down.clear()
        self.wiring.unplugged()

    def rumble(self, strength: float, seconds: float) -> None:
        for pad in self.connected:
            with suppress(Exception):  # many pads cannot
                pad.rumble_play_weak(strength, seconds)

    def _switch(self, pad: Any, name: str, amount: float) -> None:
        if amount >= PRESSED and name not in self._down:
            self._down[name] = pad
            self.wiring.use_labels(labels_of(pad.name))
            self.wiring.catch_up(age_of_event(pad))
            self.wiring.press(f"pad:{name}")
        elif amount <= RELEASED and self._down.get(name) is pad:
            del self._down[name]
            self.wiring.catch_up(age_of_event(pad))
            self.wiring.release(f"pad:{name}")

    def _cross(self, pad: Any, prefix: str, x: float, y: float) -> None:
        for way, amount in (("left", -x), ("right", x), ("up", y), ("down", -y)):
            self._switch(pad, prefix + way, amount)

    def on_button_press(self, pad: Any, name: str) -> None:
        self._switch(pad, name, 1)

    def on_button_release(self, pad: Any, name: str) -> None:
        self._switch(pad, name, 0)

    def on_dpad_motion(self, pad: Any, way: Any) -> None:
        self._cross(pad, "dp", way.x, way.y)

    def on_stick_motion(self, pad: Any, name: str, place: Any) -> None:
        stick = past_dead_zone(place.x, place.y, self.dead_zone)
        if any(stick):
            self._tilted.add((pad, name))
        elif (pad, name) in self._tilted:
            self._tilted.remove((pad, name))
        else:
            return  # The jitter of an idle pad must not centre the stick of the pad that is being played.
        self.wiring.move(name.removesuffix("stick"), stick)
        if name == "leftstick":
            self._cross(pad, "stick", *stick)
        else:
            self._flick(pad, *stick)

    def _flick(self, pad: Any, x: float, y: float) -> None:
        """Press one flick direction at a time, and keep it until the stick has come back."""
        length, held = hypot(x, y), next((name for name in self._down if name.startswith("flick")), None)
        if held is not None or length >= FLICKED:
            self._switch(pad, held or f"flick{way_towards(x, y)}", length)

    def on_trigger_motion(self, pad: Any, name: str, value: float) -> None:
        # pyglet ignores an axis's minimum, so a signed trigger rests at -0.5 and ends at 0.5.
        if value < -0.05:
            self._signed_triggers.add((pad, name))
        self._switch(pad, name, value + 0.5 * ((pad, name) in self._signed_triggers))
