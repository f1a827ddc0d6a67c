"""A string, and the notation for the way it is laced.

A path lists what the string touches between the slipknot and the axle: T and F for the index
fingers of the throw hand and the free hand, H and G for their thumbs, and Y for the yo-yo's own
gap. Each letter takes one sign for each turn, + being anticlockwise for a right-handed player.
"""

import re
from dataclasses import dataclass

from components.hand import sense_of
from components.yoyo import HELD, OUT

FINGERS = 4  # bodies 2h and 2h + 1 are hand h's index finger and thumb; the yo-yos follow
IN_HAND = "in-hand"  # stands for the path while the yo-yo is held
LOST = "lost"  # and this while it is off its string
ANY_MOUNT = "any-mount"  # as the start of a pattern: every path with a Y in it
CONTACT = re.compile(r"[THFGY](\++|-+|0)")

Contacts = tuple[tuple[int, int], ...]  # (body, turns) of each place where the string touches


@dataclass(slots=True)
class String:
    yoyo: int  # entity
    hand: int  # the side that wears the slipknot
    length: float
    wound: float
    contacts: Contacts = ()
    path: str = IN_HAND
    slack: float = 0.0
    tension: float = 0.0  # N at the slipknot
    sweep: float = 0.0  # rad that the last run has turned through since the throw
    pivot_x: float = 0.0  # the finger that the yo-yo hangs from
    pivot_y: float = 0.0
    revision: int = -1  # the kernel's count of changes to the contacts, when they were last read


def spell(contacts: Contacts, hand: int) -> str:
    """The path of a string worn on `hand`. A pinched contact that has unwound takes a 0."""
    letters = "FGTH" if hand else "THFG"
    return " ".join(
        (letters[body] if body < FINGERS else "Y") + (("+" if turns * sense_of(hand) > 0 else "-") * abs(turns) or "0")
        for body, turns in contacts
    )


def path_of(state: int, contacts: Contacts, hand: int) -> str:
    return spell(contacts, hand) if state == OUT else IN_HAND if state == HELD else LOST


def is_path(text: str) -> bool:
    return text in ("", IN_HAND, ANY_MOUNT) or all(CONTACT.fullmatch(contact) for contact in text.split(" "))


def is_mount(path: str) -> bool:
    return "Y" in path


def starts_for(path: str) -> tuple[str, ...]:
    """The ways in which a pattern can name this path as its start."""
    return (path, ANY_MOUNT) if is_mount(path) else (path,)
