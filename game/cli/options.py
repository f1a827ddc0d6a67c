"""From options that several commands share to what they mean."""

import sys
from argparse import Namespace
from pathlib import Path

from game.cli.outcome import printable
from game.errors import Unusable
from game.packs.faults import BrokenPack
from game.packs.installed import load_installed
from game.packs.loading import Library


def library_for(arguments: Namespace, strict: bool = True) -> Library:
    """A broken pack is reported and left out, unless it was asked for by name and `strict`."""
    library = load_installed(arguments.pack)
    for path, faults in library.left_out.items():
        if strict and path in arguments.pack:
            raise BrokenPack(faults)
        print(printable(f"yoyo: a pack was left out: {BrokenPack(faults)}"), file=sys.stderr)
    return library


def require_suffix(path: Path | None, *suffixes: str) -> None:
    if path is not None and path.suffix.lower() not in suffixes:
        raise Unusable(f"{path} should end in {' or '.join(suffixes)}")


def setup_changes(arguments: Namespace) -> dict[str, object]:
    """The fields of a Setup that were given."""
    names = ("rules", "round", "division", "yoyo", "music", "seed", "string_length", "left_handed")
    return {
        name: value for name in names if (value := getattr(arguments, name, None)) is not None and value is not False
    }
