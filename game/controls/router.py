"""The Router turns presses of inputs into presses of actions, and gives every press exactly one release."""

from collections.abc import Mapping
from typing import Protocol

from pyglet.window import key

from game.controls.bindings import MENU, bound, device_of, label
from game.controls.layouts import SYMBOLS, Layout

Stick = tuple[float, float]


class Listener(Protocol):
    context: str

    def on_input(self, name: str) -> bool:
        """Return True to take the raw input, so that it does not also become an action."""

    def on_press(self, action: str) -> None: ...

    def on_release(self, action: str) -> None: ...


def key_name(symbol: int) -> str:
    """Return a key's input name. With Shift down, X11 can report a letter as its capital."""
    symbol = ord(chr(symbol).lower()) if ord("A") <= symbol <= ord("Z") else symbol
    name = key.symbol_string(symbol)
    return "key:" + ("ENTER" if name == "RETURN" else str(symbol) if name.startswith("user_key") else name)


class Router:
    def __init__(self, changes: Mapping[str, str]) -> None:
        self.device = "key"  # the one last used, which the prompts follow
        self.sticks: dict[str, Stick] = {"left": (0.0, 0.0), "right": (0.0, 0.0)}
        self.is_shifted = False  # whether Shift was down at the latest key press
        self.down: set[str] = set()  # the inputs that are physically down, which `forget` does not clear
        self._held: dict[str, tuple[Listener, str]] = {}
        self._legends: dict[str, str] = {}
        self._pad_labels: dict[str, str] = {}
        self._places: dict[str, str] = {}
        self._printed: dict[str, str] = {}
        self.rebind(changes)

    def use_layout(self, layout: Layout) -> None:
        self._legends = {key_name(place): legend for place, legend in layout.legends.items() if legend.strip()}
        self._places = {key_name(symbol): key_name(place) for symbol, place in layout.places.items()}
        known = {chr(symbol).upper(): key_name(symbol) for symbol in SYMBOLS.values()}
        self._printed = {name: known[legend] for name, legend in self._legends.items() if legend in known}

    def use_pad_labels(self, labels: dict[str, str]) -> None:
        self._pad_labels = labels

    def shortcut(self, name: str) -> str:
        """Name a key by what is printed on it, as an editor's shortcuts do. Z is "undo"; Y and Shift+Z are "redo".

        A key with a character that US keyboards lack, as in Russian, keeps its US name unless another key has that.
        """
        name = self._printed.get(name, "" if name in self._printed.values() else name)
        return {"key:Z": "redo" if self.is_shifted else "undo", "key:Y": "redo"}.get(name, name)

    def label(self, name: str) -> str:
        """Return what is printed on the key or button."""
        return self._legends.get(name) or self._pad_labels.get(name) or label(name)

    def rebind(self, changes: Mapping[str, str]) -> None:
        self.changes = {action: self._by_position(name) for action, name in changes.items()}
        self._inputs: dict[tuple[str, str], dict[str, str]] = {}

    def _by_position(self, name: str) -> str:
        """Resolve a binding such as `symbol:W` to whichever key has that symbol in the present layout."""
        as_key = name.replace("symbol:", "key:", 1)
        return name if as_key == name else self._places.get(as_key, as_key)

    def _inputs_for(self, context: str, device: str) -> dict[str, str]:
        if (context, device) not in self._inputs:
            self._inputs[context, device] = bound(context, device, self.changes)
        return self._inputs[context, device]

    def prompt(self, context: str, action: str) -> str:
        if context == "menu":
            names = (name for name, does in MENU.items() if does == action and name.startswith(self.device))
            return self.label(next(names))
        name = self._inputs_for(context, self.device).get(action)
        return self.label(name) if name else ""

    def press(self, name: str, listener: Listener) -> None:
        self.device = device_of(name)
        self.release(name)
        self.down.add(name)
        if not listener.on_input(name) and (action := self._action_of(name, listener.context)) is not None:
            self.hold(name, action, listener)

    def _action_of(self, name: str, context: str) -> str | None:
        if context == "menu":
            return MENU.get(name)
        return next(
            (action for action, used in self._inputs_for(context, device_of(name)).items() if used == name), None
        )

    def take_up_held(self, listener: Listener) -> None:
        """Give the listener the release of each input that is still down, with no new press."""
        for name in self.down:
            if (action := self._action_of(name, listener.context)) is not None:
                self._held[name] = (listener, action)

    def hold(self, name: str, action: str, listener: Listener) -> None:
        self._held[name] = (listener, action)
        listener.on_press(action)

    def release(self, name: str) -> None:
        self.down.discard(name)
        if name in self._held:
            listener, action = self._held.pop(name)
            listener.on_release(action)

    def is_held(self, action: str) -> bool:
        return bool(self._held) and any(held == action for _, held in self._held.values())

    def axis(self, less: str, more: str) -> int:
        return self.is_held(more) - self.is_held(less) if self._held else 0

    def forget(self) -> None:
        """Drop all held inputs with no release, since letting go of a throw into a pause must not throw."""
        self._held.clear()
        self.sticks = dict.fromkeys(self.sticks, (0.0, 0.0))
