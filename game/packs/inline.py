"""TOML as our own content files lay it out."""

import json
from collections.abc import Iterable
from typing import Any


def inline(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {inline(item)}" for key, item in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(inline, value)) + "]"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")  # which JSON allows bare, and TOML does not


def step_list(steps: Iterable[dict[str, Any]]) -> str:
    """One step a line."""
    return "[\n" + "".join(f"    {inline(step)},\n" for step in steps) + "]"
