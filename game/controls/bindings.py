"""This module binds inputs to actions. An input has a name such as `key:SPACE`, `pad:a` or `mouse:left`."""

from collections.abc import Mapping
from functools import cache

SLOTS = 9

# Menus keep these whatever is rebound, so that a player can always find the way back.
MENU = {
    "key:UP": "up", "key:DOWN": "down", "key:LEFT": "left", "key:RIGHT": "right",
    "key:ENTER": "confirm", "key:NUM_ENTER": "confirm", "key:SPACE": "confirm", "key:ESCAPE": "back",
    "pad:dpup": "up", "pad:dpdown": "down", "pad:dpleft": "left", "pad:dpright": "right",
    "pad:stickup": "up", "pad:stickdown": "down", "pad:stickleft": "left", "pad:stickright": "right",
    "pad:a": "confirm", "pad:b": "back", "pad:start": "back",
}  # fmt: skip

# Each action has a label, a key and a pad input. Shift is never used, since five taps of it open a dialog on Windows.
PRACTICE = {
    "slow": ("Slow motion", "F1", ""),
    "retry": ("Retry from the last mount", "BACKSPACE", "rightstick"),
    "ghost": ("Ghost hands", "F2", ""),
    "overlay": ("Author's overlay", "F3", ""),
    "save": ("Save the last minute", "F5", "leftstick"),
}
GUIDED = {
    "action": ("Throw and catch", "SPACE", "a"),
    "note_left": ("Note: hand on the left", "Q", "leftshoulder"),
    "note_right": ("Note: hand on the right", "E", "rightshoulder"),
    "swing_left": ("Swing left", "LEFT", "stickleft"),
    "swing_right": ("Swing right", "RIGHT", "stickright"),
    "bind": ("Bind", "B", "b"),
    "tug": ("Tug", "T", "x"),
    "step_left": ("Step left", "A", "dpleft"),
    "step_right": ("Step right", "D", "dpright"),
    "reset": ("Rewind or change", "R", "y"),
    "camera": ("Camera", "C", "back"),
    "pause": ("Pause", "ESCAPE", "start"),
    "flick_up": ("Flick up", "I", "flickup"),
    "flick_down": ("Flick down", "K", "flickdown"),
    "flick_left": ("Flick left", "J", "flickleft"),
    "flick_right": ("Flick right", "L", "flickright"),
    "hard": ("Second four combos; push", "W", "righttrigger"),
    "take_back": ("Take back a pick", "X", "stickdown"),
    "list": ("Numbered list", "TAB", "dpup"),
    "action_too": ("Throw and catch, too", "mouse:right", ""),
    "page": ("More elements", "_0", "dpdown"),
    "lean_left": ("Lean left", "U", ""),
    "lean_right": ("Lean right", "O", ""),
    **PRACTICE,
    **{f"slot{number}": (f"Element {number}", f"_{number}", "") for number in range(1, SLOTS + 1)},
}

MANUAL = {
    "action": ("Throw and catch", "SPACE", "a"),
    "free_finger": ("Free finger in", "mouse:left", "rightshoulder"),
    "throw_finger": ("Throw finger in", "mouse:right", "leftshoulder"),
    "catch": ("Catch the newest run", "TAB", "righttrigger"),
    "catch_first": ("Catch the first run", "Q", "x"),
    "spread": ("Spread the hands", "E", "lefttrigger"),
    "hand_left": ("Throw hand left", "A", ""),
    "hand_right": ("Throw hand right", "D", ""),
    "hand_up": ("Throw hand up", "W", ""),
    "hand_down": ("Throw hand down", "S", ""),
    "lean_left": ("Lean left", "Z", "dpup"),
    "lean_right": ("Lean right", "X", "dpdown"),
    "step_left": ("Step left", "LEFT", "dpleft"),
    "step_right": ("Step right", "RIGHT", "dpright"),
    "tug": ("Tug", "T", ""),
    **{action: GUIDED[action] for action in ("bind", "reset", "camera", "pause")},
    **PRACTICE,
    "cast": ("Cast the slack", "F", ""),
    "slip": ("Slip a loop off", "G", ""),
    "learn": ("Learn a trick, in Practice", "L", ""),
}

VIEWER = {
    "play": ("Play or pause", "SPACE", "a"),
    "rewind": ("Scrub back", "LEFT", "stickleft"),
    "forward": ("Scrub on", "RIGHT", "stickright"),
    "frame_back": ("One frame back", "COMMA", "dpleft"),
    "frame_on": ("One frame on", "PERIOD", "dpright"),
    "slower": ("Slower", "DOWN", "dpdown"),
    "faster": ("Faster", "UP", "dpup"),
    "next_miss": ("Next miss", "N", "y"),
    "mark": ("Mark a loop", "L", "x"),
    "camera": GUIDED["camera"],
    "overlays": ("Inputs and graphs", "O", "rightshoulder"),
    "menu": ("More", "ENTER", "start"),
    "leave": ("Leave", "ESCAPE", "b"),
    "orbit_left": ("Orbit left", "A", ""),
    "orbit_right": ("Orbit right", "D", ""),
    "orbit_up": ("Orbit up", "W", ""),
    "orbit_down": ("Orbit down", "S", ""),
    "nearer": ("Orbit nearer", "E", "righttrigger"),
    "further": ("Orbit further", "Q", "lefttrigger"),
}

CONTEXTS = {"guided": GUIDED, "manual": MANUAL, "viewer": VIEWER}

LABELS = {
    "key:SPACE": "Space", "key:ESCAPE": "Esc", "key:LEFT": "◄", "key:RIGHT": "►", "key:UP": "▲", "key:DOWN": "▼",
    "key:LSHIFT": "Shift", "key:COMMA": ",", "key:PERIOD": ".",
    "pad:leftshoulder": "LB", "pad:rightshoulder": "RB", "pad:lefttrigger": "LT", "pad:righttrigger": "RT",
    "pad:leftstick": "L3", "pad:rightstick": "R3",
    "pad:stickleft": "L◄", "pad:stickright": "L►", "pad:stickup": "L▲", "pad:stickdown": "L▼",
    "pad:dpleft": "D◄", "pad:dpright": "D►", "pad:dpup": "D▲", "pad:dpdown": "D▼",
    "pad:flickleft": "R◄", "pad:flickright": "R►", "pad:flickup": "R▲", "pad:flickdown": "R▼",
    "mouse:left": "LMB", "mouse:right": "RMB", "mouse:middle": "MMB",
}  # fmt: skip


def device_of(name: str) -> str:
    return "pad" if name.startswith("pad:") else "key"


@cache
def label(name: str) -> str:
    bare = name.partition(":")[2]
    return LABELS.get(name) or (f"#{bare}" if bare.isdigit() else bare.strip("_").replace("_", " ").title())


def bound(context: str, device: str, changes: Mapping[str, str]) -> dict[str, str]:
    """Return each action's input on `key` (with the mouse) or `pad`. `changes` is keyed context.device.action."""
    inputs, taken = {}, {name for key, name in changes.items() if key.startswith(f"{context}.{device}.")}
    for action, (_, key, pad) in CONTEXTS[context].items():
        usual = key if device == "key" else pad
        usual = usual if ":" in usual or not usual else f"{device}:{usual}"
        # A default is left out if the player's settings, which may be older, use its input for another action.
        inputs[action] = changes.get(f"{context}.{device}.{action}", "" if usual in taken else usual)
    return inputs


def rebound(changes: Mapping[str, str], context: str, action: str, name: str) -> dict[str, str]:
    """Bind an input to an action. Any action that had the input gets this one's old input in exchange."""
    device = device_of(name)
    before = bound(context, device, changes)
    swapped = {f"{context}.{device}.{other}": before[action] for other, used in before.items() if used == name}
    return {**changes, **swapped, f"{context}.{device}.{action}": name}
