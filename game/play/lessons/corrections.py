"""This module compares a player's hands with those that a lesson asked for, and words the difference."""

from collections import Counter
from typing import NamedTuple

from components.string import String
from components.vector import ZERO, Vec
from game.performer.by_hand.advice import centimetres
from game.performer.by_hand.manual import Manual
from game.performer.by_hand.moves import STEERING, Hold

MIRRORED = {"hand_left": "hand_right", "hand_right": "hand_left"}
NOTICEABLE = 0.015  # m from the ghost's hand, beyond which the free hand's place is mentioned
NOTICEABLE_SHARE = 0.15  # A key is mentioned if it was wrong for more than this share of a move.
PUSHED = 0.5  # A stick that is pushed further than this share of its reach counts as a held key.


def mirrored(keys: tuple[str, ...], sense: int) -> tuple[str, ...]:
    """Return a right-handed player's keys, with left and right swapped if `sense` is negative, for a left-hander."""
    return keys if sense > 0 else tuple(MIRRORED.get(key, key) for key in keys)


def held_keys(manual: Manual, only_steering: bool = False) -> list[str]:
    """Return the actions that the player is holding, as a right-handed player has them."""
    moved = (Vec(*manual.throw_place) - Vec(*manual.homes[0])) * (1 / manual.aids.reach)
    keys = [key for key, way in STEERING.items() if moved.dot(Vec(*way)) > PUSHED]
    buttons = {
        "throw_finger": manual.throw_finger, "free_finger": manual.free_finger, "catch": manual.catch_run < 0,
        "catch_first": manual.catch_run > 0, "spread": manual.spreading, "cast": manual.casting,
        "slip": manual.slipping,
    }  # fmt: skip
    return keys if only_steering else keys + [key for key, is_down in buttons.items() if is_down]


class Habits(NamedTuple):
    """Habits count, over the frames of one move, how the player's controls differed from those asked for."""

    wrong_throw: bool = False
    frames: int = 0
    wrong_keys: tuple[str, ...] = ()  # each once for every frame in which it was wrong
    off_by: Vec = ZERO  # string lengths, summed

    def after(self, manual: Manual, hold: Hold) -> "Habits":
        wrong = sorted(set(hold.keys) ^ set(held_keys(manual)))
        off_by = self.off_by + Vec(*manual.free_place) - Vec(*hold.free_hand)
        return Habits(self.wrong_throw, self.frames + 1, (*self.wrong_keys, *wrong), off_by)


def correction(habits: Habits, hold: Hold, throw_keys: tuple[str, ...], string: String) -> str:
    """Return the change that matters most, or nothing if the player did as the ghost does."""

    def named(keys: list[str] | tuple[str, ...]) -> str:
        return " and ".join(f"{{{key}}}" for key in mirrored(tuple(keys), string.sense))

    if habits.wrong_throw:
        return f"Hold {named(throw_keys)} as you throw." if throw_keys else "Move the throw hand only after the throw."
    wrong = [key for key, count in Counter(habits.wrong_keys).items() if count > NOTICEABLE_SHARE * habits.frames]
    if missing := [key for key in wrong if key in hold.keys]:
        return f"Press {named(missing)} sooner, and keep holding."
    if wrong:
        return f"Do not hold {named(wrong)} for this move."
    x, y = habits.off_by * (string.length / max(1, habits.frames))
    ways = ((x, "further in" if x > 0 else "further out"), (y, "lower" if y > 0 else "higher"))
    moves = [f"{centimetres(error)} {way}" for error, way in ways if abs(error) > NOTICEABLE]
    return f"Hold the free hand {' and '.join(moves)}, in the gold ring." if moves else ""
