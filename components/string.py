"""A string, and the notation for the way it is laced.

A path lists what the string touches between the slipknot and the axle: T and F for the index
fingers of the throw hand and the free hand, H and G for their thumbs, and Y for the yo-yo's own
gap. Each letter takes one sign for each turn, + being anticlockwise for a right-handed player.
While a counterweight is out of the hand, the path starts with W.
"""

import re
from dataclasses import dataclass

from components.yoyo import HELD, OUT

FINGERS = 4  # bodies 2h and 2h + 1 are hand h's index finger and thumb; the yo-yos follow
FIRST_WEIGHT = 8  # and then their counterweights
RIGS = ("slipknot", "offstring", "counterweight")  # what is at the ends of a string
TIED_ON, YOYO_OFF, WEIGHT_FREE = 0, 1, 2  # which end is loose just now
IN_HAND = "in-hand"  # stands for the path while the yo-yo is held
LOST = "lost"  # and this while it is off its string
ANY_MOUNT = "any-mount"  # as the start of a pattern: every path with a Y in it
CONTACT = re.compile(r"W|[THFGY](\++|-+|0)")

Contacts = tuple[tuple[int, int], ...]  # (body, turns) of each place where the string touches


@dataclass(slots=True)
class String:
    yoyo: int  # entity
    hand: int  # the side that wears the slipknot
    sense: int  # 1, or -1 if it is played as a mirror image
    length: float
    wound: float
    contacts: Contacts = ()
    path: str = IN_HAND
    slack: float = 0.0
    tension: float = 0.0  # N at the slipknot
    sweep: float = 0.0  # rad that the last run has turned through since the throw
    pivot_x: float = 0.0  # the finger that the yo-yo hangs from
    pivot_y: float = 0.0
    loose_end: int = TIED_ON
    start: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # place and velocity of the slipknot or the weight
    revision: int = -1  # the kernel's count of changes to the contacts, when they were last read


def path_of(state: int, contacts: Contacts, hand: int, sense: int, loose_end: int) -> str:
    """A pinched contact that has unwound takes a 0."""
    if state != OUT:
        return IN_HAND if state == HELD else LOST
    letters = "FGTH" if hand else "THFG"
    spelled = [
        (letters[body] if body < FINGERS else "Y") + (("+" if turns * sense > 0 else "-") * abs(turns) or "0")
        for body, turns in contacts
    ]
    return " ".join(["W", *spelled] if loose_end == WEIGHT_FREE else spelled)


def is_path(text: str) -> bool:
    return text in ("", IN_HAND, ANY_MOUNT) or all(CONTACT.fullmatch(contact) for contact in text.split(" "))


def is_mount(path: str) -> bool:
    return "Y" in path


def starts_for(path: str) -> tuple[str, ...]:
    """The ways in which a pattern can name this path as its start."""
    return (path, ANY_MOUNT) if is_mount(path) else (path,)
