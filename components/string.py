"""A string, and the notation for the way it is laced.

A path lists what the string touches between the slipknot and the axle: T and F for the index
fingers of the throw hand and the free hand, H and G for their thumbs, U and V for their wrists,
and Y for the yo-yo's own gap. Each takes one sign for each turn, + being anticlockwise for a
right-handed player. K, with no sign, is each visit to the hook where the string hangs on itself.
A path starts with W while a counterweight is out of the hand, and with E while an offstring's
free end is on the throw thumb.
"""

import re
from dataclasses import dataclass

from components.yoyo import HELD, OUT

FINGERS = 4  # bodies 2h and 2h + 1 are hand h's index finger and thumb; the yo-yos follow
FIRST_WEIGHT = 8  # and then their counterweights
FIRST_WRIST, FIRST_HOOK, BODIES = 12, 14, 18  # the two wrists, each string's hook, and the count of them all
RIGS = ("slipknot", "offstring", "counterweight")  # what is at the ends of a string
TIED_ON, YOYO_OFF, WEIGHT_FREE, END_ON_THUMB = range(4)  # which end is loose just now
IN_HAND = "in-hand"  # stands for the path while the yo-yo is held
LOST = "lost"  # and this while it is off its string
ANY_MOUNT = "any-mount"  # as the start of a pattern: every path with a Y in it, and no hook
CONTACT = re.compile(r"[WEK]|[THFGUVY](\++|-+|0)")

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
    hook: tuple[float, float] = (0.0, 0.0)
    knots: int = 0
    pinches: int = 0  # a bit for each side whose hand is pinching it
    rope: tuple[tuple[float, float], ...] = ()  # while its slack is flying
    gap: int = -1  # the link of that rope which is in the yo-yo's gap
    revision: int = -1  # the kernel's count of changes to the contacts, when they were last read


def path_of(state: int, contacts: Contacts, hand: int, sense: int, loose_end: int) -> str:
    """A pinched contact that has unwound takes a 0."""
    if state != OUT:
        return IN_HAND if state == HELD else LOST
    letters = letters_of(hand)
    spelled = [
        "K" if body >= FIRST_HOOK else letters[body] + (("+" if turns * sense > 0 else "-") * abs(turns) or "0")
        for body, turns in contacts
    ]
    return " ".join([*{WEIGHT_FREE: "W", END_ON_THUMB: "E"}.get(loose_end, ""), *spelled])


def letters_of(hand: int) -> str:
    """For each body in turn, on a string that this hand wears."""
    return "FGTHYYYYYYYYVUKKKK" if hand else "THFGYYYYYYYYUVKKKK"


def is_path(text: str) -> bool:
    return text in ("", IN_HAND, ANY_MOUNT) or all(CONTACT.fullmatch(contact) for contact in text.split(" "))


def is_mount(path: str) -> bool:
    return "Y" in path


def starts_for(path: str) -> tuple[str, ...]:
    """The ways in which a pattern can name this path as its start."""
    return (path, ANY_MOUNT) if is_mount(path) and "K" not in path else (path,)


def in_plain_words(path: str) -> str:
    """For a player, of a path that has no name."""
    if path in (IN_HAND, LOST, ""):
        return {IN_HAND: "In the hand", LOST: "Off the string", "": "Open string"}[path]
    return "A mount of your own" if is_mount(path) else "Wrapped" if path.strip("WE ") else "A free end"
