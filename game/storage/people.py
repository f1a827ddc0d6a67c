"""This module lists the players on this machine. The first has the home folder itself, as in the first release."""

import re
from itertools import count
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from components.definitions.base import Name
from game.errors import UserError
from game.storage.files import home
from game.storage.saves import Saved

PEOPLE_FILE = "profiles.json"
FIRST, FIRST_NAME = "1", "You"
MOST_PEOPLE, LONGEST_NAME = 16, 24
KEY = re.compile(r"^[0-9]{1,6}\Z")  # A key is a number, so that a player's name never has to be a folder's.
Key = Annotated[str, Meta(pattern=KEY.pattern)]


class People(Saved, frozen=True, kw_only=True):
    format: int = 2
    names: Annotated[dict[Key, Name], Meta(max_length=1000)] = {}
    current: Key = FIRST
    removed: Annotated[tuple[Key, ...], Meta(max_length=1000)] = ()  # their files stay, so that they can come back


def folder_of(key: str) -> Path:
    return home() if key == FIRST else home() / "profiles" / key


def known(people: People) -> dict[str, str]:
    """Return names by key. A player's folder that is not in the list, perhaps from another machine, counts too."""
    found = sorted(path.name for path in (home() / "profiles").glob("*") if KEY.match(path.name) and path.is_dir())
    return {FIRST: FIRST_NAME} | {key: f"Player {key}" for key in found if key != FIRST} | people.names


def everyone(people: People) -> dict[str, str]:
    """Return the names of those who have not been removed. If all have been, return the first player's."""
    names = known(people)
    return {key: name for key, name in names.items() if key not in people.removed} or {FIRST: names[FIRST]}


def current_of(people: People) -> str:
    """Return the key of whoever played last, or of the first player if they have been removed."""
    names = everyone(people)
    return people.current if people.current in names else next(iter(names))


def check_room(people: People) -> None:
    if len(everyone(people)) >= MOST_PEOPLE:
        raise UserError(f"There is room for {MOST_PEOPLE} players.")


def next_key(people: People) -> str:
    """Return an unused key. A removed player's key is never used again, since saved contests may still name it."""
    check_room(people)
    taken = known(people)
    return next(key for key in map(str, count(2)) if key not in taken)


def checked_name(people: People, key: str, typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise UserError(f"A name has from 1 to {LONGEST_NAME} letters.")
    if any(other != key and taken.casefold() == name.casefold() for other, taken in everyone(people).items()):
        raise UserError(f"Somebody is called {name} already.")
    return name


def with_name(people: People, key: str, name: str) -> People:
    return replace(people, names=people.names | {key: name})
