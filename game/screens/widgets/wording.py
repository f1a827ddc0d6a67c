"""This module builds the pieces of text that several screens show."""

import re
from collections.abc import Callable

from components.definitions.content import Content
from game.choices import Setup
from game.storage.paths import path_of


def song_name(content: Content, setup: Setup) -> str:
    return path_of(setup.own_music.file).stem if setup.own_music else content.music[setup.music].name


def with_keys(words: str, key_for: Callable[[str], str]) -> str:
    """Replace each {action} in the words with its key. On a pad, an action with no button belongs to a stick."""
    return re.sub(r"\{(\w+)\}", lambda found: key_for(found[1]) or "the stick", words)
