"""The base pack, for the tools that measure its elements and write down what they find."""

import re

from game.packs.inline import inline
from game.packs.loading import BASE, load

CONTENT = load().content


def set_key(element: str, key: str, value: object) -> None:
    """On a line of its own above `lands_after`. A value that is empty or 0 is left out."""
    file = BASE / "elements" / f"{element}.toml"
    text = re.sub(rf"(?m)^{key} = .*\n", "", file.read_text(encoding="utf-8"))
    line = f"\n{key} = {inline(value)}" if value else ""
    file.write_text(text.replace("\nlands_after", f"{line}\nlands_after", 1), encoding="utf-8")
