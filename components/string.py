"""This module defines a string, and the notation for the way it is laced.

A path lists what the string touches between the slipknot and the axle: T and F for the index
fingers of the throw hand and the free hand, H and G for their thumbs, U and V for their wrists,
Y for the yo-yo's own gap, and O for that of the other hand's yo-yo.
Each takes one sign for each turn, + being anticlockwise for a
right-handed player. K, with no sign, is each visit to the hook where the string hangs on itself or on another.
A path starts with W while a counterweight is out of the hand, and with E while an offstring's
free end is on the throw thumb. N is the neck, A and B are the upper arms and L and M the thighs,
with the throw side first. R comes before the contacts while the throw hand is behind the back.
Two strings that differ are written side by side, with " | " between.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from components.bodies import letter_of
from components.vector import ZERO, Vec
from components.yoyo import HELD, OUT

Rig = Literal["slipknot", "offstring", "counterweight"]  # what is at the ends of a string
RIGS: tuple[Rig, ...] = get_args(Rig)  # in the order of the kernel's YyRig
TIED_ON, YOYO_OFF, WEIGHT_FREE, END_ON_THUMB = range(4)  # which end is loose just now
IN_HAND = "in-hand"  # stands for the path while the yo-yo is held
LOST = "lost"  # stands for the path while the yo-yo is off its string
ANY_MOUNT = "any-mount"  # as the start of a pattern: every path with a Y in it, and no hook or body
ON_THE_BODY = frozenset("RNABLM")  # the letters of a path that needs more of the performer than the hands
BESIDE = " | "  # between the paths of two strings
CONTACT = re.compile(r"[WEKR]|[THFGUVYONABLM](\++|-+|0)")

Contacts = tuple[tuple[int, int], ...]  # (body, turns) of each place where the string touches


@dataclass(slots=True)
class String:
    """This component is one string. A field with the name of a channel in kernel.h is copied from it each tick."""

    yoyo: int  # entity
    hand: int  # the side that wears the slipknot
    sense: int  # 1, or -1 if it is played as a mirror image
    length: float
    wound: float = 1.0  # as a share of its length
    slack: float = 0.0
    pivot: Vec = ZERO
    loose_end: int = TIED_ON
    knots: int = 0
    flying: bool = False
    revision: int = -1  # the kernel's count of changes to the lacing
    contacts: Contacts = ()
    path: str = IN_HAND


def path_of(state: int, contacts: Contacts, hand: int, sense: int, loose_end: int, slot: int, behind: int) -> str:
    """Spell the path of a recorded pose. A pinched contact that has unwound takes a 0."""
    if state != OUT:
        return IN_HAND if state == HELD else LOST
    letters = ((letter_of(body, hand, slot), turns) for body, turns in contacts)
    spelled = [each if each == "K" else each + ("-+"[turns * sense > 0] * abs(turns) or "0") for each, turns in letters]
    return " ".join([*{WEIGHT_FREE: "W", END_ON_THUMB: "E"}.get(loose_end, ""), *"R" * behind, *spelled])


def is_path(text: str) -> bool:
    return text in ("", IN_HAND, ANY_MOUNT) or all(CONTACT.fullmatch(contact) for contact in text.split(" "))


def is_mount(path: str) -> bool:
    return "Y" in path or "O" in path


def side_by_side(paths: Iterable[str]) -> str:
    """Return the one path that all the strings have, or else each of theirs."""
    return BESIDE.join(dict.fromkeys(paths))


def starts_for(path: str) -> tuple[str, ...]:
    """Return the ways in which a pattern can name this path as its start."""
    is_plain = "K" not in path and BESIDE not in path and ON_THE_BODY.isdisjoint(path)
    return (path, ANY_MOUNT) if is_mount(path) and is_plain else (path,)


def in_plain_words(path: str) -> str:
    """Describe to a player a path that has no name."""
    if path in (IN_HAND, LOST, ""):
        return {IN_HAND: "In the hand", LOST: "Off the string", "": "Open string"}[path]
    if path == "R":
        return "Behind the back"
    return "A mount of your own" if is_mount(path) else "Wrapped" if path.strip("WE ") else "A free end"
