"""This module works out how the movement of the player's hands affects a catch or a slip."""

from typing import Literal

from components.definitions.players import FreeHands
from components.string import is_mount
from components.vector import Vec

Slip = Literal["slip", "slip-through", "take-back"]


def catch_offset(aids: FreeHands, fastest: Vec, held_seconds: float, is_assisted: bool) -> int:
    """Return how far a strand is off the gap's middle. That grows with time and with hand speed, in m/s."""
    offset = min(aids.roughest_catch, aids.catch_drift * held_seconds + aids.catch_shake * fastest.length())
    return round(100 * offset * (aids.steadying if is_assisted else 1)) * (1 if fastest.x >= 0 else -1)


def slip_for(path: str, finger: str, began_hooked: bool) -> Slip:
    """Return the kind of slip. It cannot change during a press, or a held button would undo each slip."""
    if began_hooked:
        return "take-back"
    contacts = [contact[0] for contact in path.split()]
    has_gone_through = is_mount(path) and contacts[0] == "Y" and contacts[-1] == finger and contacts.count(finger) > 1
    return "slip-through" if has_gone_through else "slip"
