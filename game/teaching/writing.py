"""Puts a script into an element's file, and leaves the rest of the file as its author wrote it."""

from pathlib import Path
from typing import Any

import tomlkit

from game.packs.inline import inline, step_list
from game.storage.files import write_atomically
from game.teaching.knobs import Steps


def element_text(fields: dict[str, Any], pattern: Steps, lands_after: float, script: Steps) -> str:
    head = "".join(f"{key} = {inline(value)}\n" for key, value in fields.items())
    return f"{head}\npattern = {step_list(pattern)}\n\nlands_after = {lands_after}\nscript = {step_list(script)}\n"


def write_script(file: Path, text: str, steps: Steps, lands_after: float) -> None:
    document = tomlkit.parse(text)
    old = document.get("script")
    if isinstance(old, tomlkit.items.Array) and len(old) == len(steps):
        for index, step in enumerate(steps):  # one by one, so that comments between the steps survive
            old[index] = tomlkit.value(inline(step))
    else:
        if not isinstance(old, tomlkit.items.Array):
            document.pop("script", None)
        document["script"] = tomlkit.value(step_list(steps))
    if "lands_after" in document:
        document["lands_after"] = lands_after
        text = tomlkit.dumps(document)
    else:
        before, _, rest = ("\n" + tomlkit.dumps(document)).rpartition("\nscript = ")
        text = f"{before}\nlands_after = {lands_after}\nscript = {rest}"[1:]
    write_atomically(file, text.encode())
