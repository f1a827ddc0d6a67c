"""Loads and edits the base pack, and parses the arguments, for the tools that measure it."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Iterable

from game.packs.loading import BASE, load
from game.packs.toml_writing import revised

CONTENT = load().content
DAWDLE = 0.5  # m/s below which a yo-yo hardly moves


def chosen_elements(description: str | None, default: Iterable[str]) -> list[str]:
    """Return the ids on the command line, or else the default ones. An unknown id ends the tool at once."""
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("ids", nargs="*", metavar="ID", help="an element; with none, every one that the tool suits")
    names = parser.parse_args().ids
    if unknown := [name for name in names if name not in CONTENT.elements]:
        parser.error(f"the base pack has no element {', '.join(unknown)}")
    return names or list(default)


def seed_parser(description: str | None, seeds: int) -> ArgumentParser:
    """Return a parser of `[FIRST_SEED [SEEDS]]`, whose results are `first_seed` and `seeds`."""
    parser = ArgumentParser(description=description, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("first_seed", nargs="?", type=int, default=0)
    parser.add_argument("seeds", nargs="?", type=int, default=seeds, help="how many to play")
    return parser


def set_key(element: str, key: str, value: object) -> None:
    """Set a key, which goes above `lands_after` if it is new. A value that is empty or 0 is left out."""
    file = BASE / "elements" / f"{element}.toml"
    text = revised(file.read_text(encoding="utf-8"), {key: value or None}, above="lands_after")
    file.write_text(text, encoding="utf-8", newline="\n")
