"""Writes elements into a pack. A script goes into a file with the rest left as its author wrote it."""

from pathlib import Path
from typing import Any

import tomlkit

from game.errors import Unusable
from game.packs.inline import inline, step_list
from game.packs.pack import ID
from game.storage.files import write_atomically
from game.teaching.knobs import Steps


def element_text(fields: dict[str, Any], pattern: Steps, lands_after: float, script: Steps) -> str:
    head = "".join(f"{key} = {inline(value)}\n" for key, value in fields.items())
    return f"{head}\npattern = {step_list(pattern)}\n\nlands_after = {lands_after}\nscript = {step_list(script)}\n"


def _with_line_above_script(text: str, line: str) -> str:
    """At the very top, if the key is not spelt in the usual way."""
    before, key, rest = ("\n" + text).rpartition("\nscript = ")
    return f"{before}\n{line}{key}{rest}"[1:] if key else f"{line}\n{text}"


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
        text = _with_line_above_script(tomlkit.dumps(document), f"lands_after = {lands_after}")
    write_atomically(file, text.encode())


def destination(folder: Path, name: str) -> Path:
    if not ID.fullmatch(name) or name != name.lower() or len(name) > 60:
        raise Unusable(f"{name!r} is not an id; use small letters and hyphens, as in my-trick")
    file = folder / "elements" / f"{name}.toml"
    if file.exists():
        raise Unusable(f"{file} is there already; choose another id")
    return file
